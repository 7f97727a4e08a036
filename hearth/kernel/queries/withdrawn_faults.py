"""Which faults of a rule that sweeps a whole village belong to a component that has withdrawn it, such as a ruin."""

from hearth.blocks import BlockVolume, tables
from hearth.geometry import Pos, shifted
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.store.records import RESTS, Node
from hearth.kernel.store.state import SceneState
from hearth.kernel.store.withdrawals import alterable_whole, withdrawer_of


def withdrawn_by(state: SceneState, blocks: BlockVolume, faults: list[Fault]) -> dict[Fault, str]:
    """Those of some faults that lie in a component which has withdrawn their rule, each with the withdrawer's id."""
    result = {}
    for whole in state.graph.withdrawers if faults else ():
        bearers = _bearers(state, whole)
        for fault in faults:
            for owner in _enclosing(state, blocks, fault.at, bearers) if fault.at else ():
                withdrawer = withdrawer_of(state, owner, fault.rule)
                if withdrawer and alterable_whole(state, owner.id) == whole:
                    result[fault] = withdrawer
    return result


def _bearers(state: SceneState, whole: str) -> set[str]:
    """The ids of the other components that one rests on, such as its footing."""
    parts = {node.id for node in state.graph.subtree(state.graph.nodes[whole])}
    links = (link for part in parts for operation in state.ledger.made_by(part) for link in operation.associations)
    return {link.target for link in links if link.kind == RESTS} - parts


def _enclosing(state: SceneState, blocks: BlockVolume, at: Pos, looking_past: set[str]) -> list[Node]:
    """The owner of a cell's block, such as a barrel. For an open cell, the owners of its floor and its ceiling."""
    x, y, z = at
    floor = state.owner_at(shifted(at, "down"))
    owners = [floor] if floor else []
    for cell in ((x, level, z) for level in range(y, blocks.box.y1 + 1)):
        owner = state.owner_at(cell)
        if owner and owner.id not in looking_past and tables.collides()[blocks.state(cell).id]:
            return [owner] if cell == at else [*owners, owner]
    return owners
