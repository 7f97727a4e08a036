"""Checking writes against the claims of others, and new claims against what is already there."""

from collections.abc import Iterator

import numpy as np

from hearth.blocks import BlockSource, tables
from hearth.geometry import Box, Region
from hearth.geometry.keys import among, pos_of
from hearth.geometry.region import common
from hearth.kernel.protocol.contract import Claim
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.protocol.refusal_wording import claim_in_the_way
from hearth.kernel.store.ledger import Indices, numbers_in
from hearth.kernel.store.records import Allowance, Node, Rank
from hearth.kernel.store.state import SceneState


def _near(state: SceneState, box: Box, component_id: str, rank: Rank) -> list[tuple[str, Claim]]:
    return state.ledger.claims_near(box, rank) + state.avoided_claims(box, component_id)


def claims_against(
    state: SceneState, allowance: Allowance, region: Region, rank: Rank
) -> Iterator[tuple[str, Claim, Indices]]:
    """The claims that bind a component in a region: each with its claimant and the places of those cells."""
    for claimant, claim in _near(state, region.bounds, allowance.id, rank):
        if not allowance.exempt(claimant, claim):
            span = region.span(claim.space.bounds)
            places = allowance.barred(claimant, claim, region.keys[span]).nonzero()[0]
            if len(places) and not state.displaced_before(state.graph.nodes[claimant], rank):
                yield claimant, claim, places + span.start


def claim_fault(writer: str, claimant: str, claim: Claim, key: int) -> Fault:
    return Fault(f"claim.{claim.kind}", writer, pos_of(key), claim_in_the_way(claimant, claim.kind), claimant)


def overlaps(state: SceneState, node: Node, claim: Claim, rank: Rank) -> Iterator[Fault]:
    """Where a new claim on space reaches into another's reserve."""
    if claim.kind not in ("clear", "reserve"):
        return
    for claimant, other in _near(state, claim.space.bounds, node.id, rank):
        if other.kind == "reserve" and not node.allowance.exempt(claimant, other):
            keys = common(claim.space, other.space).keys
            keys = keys[node.allowance.barred(claimant, other, keys)]
            if len(keys) and not state.displaced_before(state.graph.nodes[claimant], rank):
                yield claim_fault(node.id, claimant, other, keys[0])


def unmet(state: SceneState, node: Node, claim: Claim, blocks: BlockSource) -> Iterator[Fault]:
    """Where the blocks are not what a claim says: a missing support, or something in a clear space."""
    if claim.kind not in ("clear", "support"):
        return
    keys = claim.space.keys
    empty = tables.air().take(blocks.read(keys))
    vacant = np.count_nonzero(empty)
    if claim.kind == "support":
        if vacant:
            yield Fault("claim.support", node.id, pos_of(keys[empty][0]), "has nothing to rest on here")
        return
    if vacant == len(keys):
        return
    keys = keys[~empty]
    owners = state.ledger.owners(keys)
    allowed = [n for n in numbers_in(owners) if state.graph.by_index[n].allowance.exempt(node.id, claim)]
    intruding = np.flatnonzero(~among(owners, np.array(allowed, np.int32)))
    if len(intruding):
        at = pos_of(keys[intruding[0]])
        owner = state.graph.by_index.get(int(owners[intruding[0]]))
        why = f"needs this cell clear, and it holds {blocks.state(at).name}" + (f" of {owner.id}" if owner else "")
        yield Fault("claim.clear", node.id, at, why, owner.id if owner else "")
