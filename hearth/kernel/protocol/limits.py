"""Bounds on size and effort."""

from dataclasses import dataclass, fields

from hearth.geometry import Box
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.protocol.outcomes import Incompatible, OutOfBudget
from hearth.ranges import check_number, check_whole


@dataclass(frozen=True)
class Limits:
    """How large a scene may grow and how hard the kernel searches. Reaching a limit refuses; nothing is clipped.

    - `width`, `height`, `volume`: the scene's box: its extent along x or z, its extent along y, and its cells.
    - `depth`, `components`: how deeply components nest, and how many there are.
    - `spots`, `draws`, `rebuilds`: for one component, the positions tried, the contracts at each, and of those the
      retries after building has begun.
    - `attempts`, `writes`: the negotiations and the cells written in one request, failed attempts included.
    - `regenerations`: the components regenerated after one edit.
    - `ban_refusals`: the designs given up in one request because they need a banned block that has no substitute.
    """

    width: int = 2048
    height: int = 384
    volume: int = 64_000_000
    depth: int = 32
    components: int = 500_000
    spots: int = 48
    draws: int = 16
    rebuilds: int = 3
    attempts: int = 400_000
    writes: int = 200_000_000
    regenerations: int = 20_000
    ban_refusals: int = 12

    def __post_init__(self) -> None:
        for limit in fields(self):
            check_number(f"Limits({limit.name}=...)", getattr(self, limit.name), 0)
        check_whole("Limits(draws=...)", self.draws, 1)

    def admits(self, box: Box) -> bool:
        """Whether a scene may be as large as a box."""
        width, height, depth = box.size
        return max(width, depth) <= self.width and height <= self.height and width * height * depth <= self.volume

    def fit(self, box: Box, component: str) -> None:
        """Refuse a box that is larger than a scene may be."""
        if not self.admits(box):
            width, height, depth = box.size
            why = (
                f"{width} x {height} x {depth} blocks is past the limit of {self.width} wide, "
                f"{self.height} high and {self.volume:,} in volume"
            )
            raise Incompatible([Fault("limits.extent", component, box.low, why)])


class Budget:
    """The effort spent on one request. Rolling back does not refund it."""

    def __init__(self, limits: Limits) -> None:
        #: How many writes were refused for want of a substitute for a banned block.
        self.ban_refusals = 0
        self._limits = limits
        self._spent: dict[str, int] = {}

    def spend(self, limit: str, component: str, amount: int = 1) -> None:
        """Count some effort against one of the limits, and refuse once the total is past it."""
        self._spent[limit] = self._spent.get(limit, 0) + amount
        self.allow(limit, component, self._spent[limit])

    def allow(self, limit: str, component: str, reached: int) -> None:
        """Refuse if a number is past one of the limits."""
        most = getattr(self._limits, limit)
        if reached > most:
            raise OutOfBudget([Fault(f"limits.{limit}", component, None, f"needs more than Limits({limit}={most})")])
