"""The faults that components declare in their contracts. They are reported apart, and refuse nothing."""

from collections.abc import Iterable

from hearth.geometry import Pos
from hearth.kernel.protocol.contract import KnownFault
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.store.records import Node


class KnownFaults:
    """The known faults of some components."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        self._declared: list[tuple[str, KnownFault]] = [
            (node.id, known) for node in nodes for known in node.contract.known_faults
        ]

    def cover(self, rule: str, at: Pos | None) -> bool:
        """Whether a fault of a rule in a cell has been declared."""
        return at is not None and any(known.rule == rule and known.cells.has(at) for _, known in self._declared)

    def listed(self) -> list[Fault]:
        """One fault for each declaration, at its first cell."""
        return [Fault(known.rule, owner, known.cells[0], known.why) for owner, known in self._declared]
