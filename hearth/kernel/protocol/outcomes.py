"""What can go wrong, and how sure the kernel is of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from hearth.geometry import Pos

_SHOWN = 5


@dataclass(frozen=True)
class Fault:
    """A broken condition: which rule, whose, where and why. `against` is the other party to a conflict."""

    rule: str
    component: str
    at: Pos | None
    why: str
    against: str = ""

    def __str__(self) -> str:
        place = f" at {self.at}" if self.at else ""
        return f"[{self.rule}] {self.component or 'scene'}{place}: {self.why}"


def listed(faults: tuple[Fault, ...]) -> str:
    """The first few faults, one to a line."""
    lines = [f"  {fault}" for fault in faults[:_SHOWN]]
    if len(faults) > _SHOWN:
        lines.append(f"  and {len(faults) - _SHOWN} more")
    return "\n".join(lines)


class Refused(Exception):
    """A request that was not carried out. The scene is as it was before."""

    outcome: ClassVar[str] = "refused"
    #: The requests made of the scene, as data, ending with the one that was refused.
    requests: tuple[Mapping[str, Any], ...] = ()

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(dict.fromkeys(faults))
        if not self.faults:
            raise ValueError("a refusal needs at least one fault")
        super().__init__(self.faults)

    def __str__(self) -> str:
        return f"{self.outcome}:\n{listed(self.faults)}"


class Incompatible(Refused):
    """Every permitted choice was tried with this seed, and each breaks one of the listed conditions."""

    outcome = "incompatible"


class Exhausted(Refused):
    """The search stopped at a limit with choices left untried. A solution may exist."""

    outcome = "exhausted"


class OutOfBudget(Exhausted):
    """A limit on the whole request ran out, so trying an alternative is of no use."""
