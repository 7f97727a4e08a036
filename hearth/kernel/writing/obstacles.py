"""Finding out who is in a component's way, so that a refusal can name them."""

from typing import NamedTuple

from hearth.blocks import State
from hearth.geometry import Pos, Region
from hearth.kernel.protocol.refusal_wording import block_in_the_way, claim_in_the_way
from hearth.kernel.store.records import Allowance, Rank
from hearth.kernel.store.state import SceneState
from hearth.kernel.writing.claims import claims_against


class Obstacle(NamedTuple):
    owner: str
    description: str


def obstacle_at(state: SceneState, allowance: Allowance, at: Pos, rank: Rank) -> Obstacle | None:
    """The earliest claim that binds a component in a cell, or else the block there; None if the cell is free."""
    cell = Region.of(at)
    for claimant, claim, _ in claims_against(state, allowance, cell, rank):
        return Obstacle(claimant, claim_in_the_way(claimant, claim.kind))
    before = state.ledger.cells_before(cell.keys, rank)
    if owner := state.graph.by_index.get(int(before.owner[0])):
        return Obstacle(owner.id, block_in_the_way(owner.id, State.of(before.state[0]).name))
    return None
