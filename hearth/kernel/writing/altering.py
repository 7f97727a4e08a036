"""Writes that change finished work in place: an alteration, which leaves it with its owners, and a touch-up."""

import numpy as np

from hearth.blocks import BlockEntity, State
from hearth.geometry import Region
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.protocol.outcomes import Incompatible
from hearth.kernel.store.ledger import numbers_in
from hearth.kernel.store.operations import Effect, Operation
from hearth.kernel.store.records import ROOT, Node, Rank, lineage, within
from hearth.kernel.store.state import SceneState
from hearth.kernel.store.watches import in_order
from hearth.kernel.store.withdrawals import alterable_whole, is_withdrawn, refresh_promises, withdrawals_from
from hearth.kernel.writing import checking
from hearth.kernel.writing.block_updates import flaws, update_neighbours
from hearth.kernel.writing.claims import claim_fault, claims_against, unmet

#: The verbs of their operations.
ALTERATION = "alter"
TOUCH_UP = "touch_up"


def lay_touch_up(state: SceneState, node: Node, effect: Effect, rank: Rank) -> Operation:
    """Write exactly the cells that were asked for. `editing/touch_ups` judges the result."""
    operation = _operation(state, node, effect, rank, TOUCH_UP)
    state.ledger.lay(operation, node.index)
    update_neighbours(state.ledger, operation.region.keys)
    return operation


def lay_alteration(state: SceneState, node: Node, effect: Effect, rank: Rank) -> Operation:
    """Write an effect and assign its blocks, or refuse it. The caller's transaction takes back a refused one."""
    ledger = state.ledger
    keys = effect.region.keys
    operation = _operation(state, node, effect, rank, ALTERATION)
    whole = alterable_whole(state, node.id)
    owners = ledger.owners(keys)
    for number in numbers_in(owners):
        _require_consent(state, node, whole, state.graph.by_index[number].id, effect.region.where(owners == number))
    shared = {key: ledger.sharers[key] for key in keys.tolist() if key in ledger.sharers}
    for key, co_owners in shared.items():
        for co_owner in co_owners:
            _require_consent(state, node, whole, co_owner, Region(np.array([key], np.int64)))
    standing = set(keys[effect.states != 0].tolist())
    operation.sharers = {key: co_owners for key, co_owners in shared.items() if key in standing}
    operation.data = _kept_data(state, effect)
    _assign_owners(state, node, whole, effect, operation)

    flawed_before = flaws(ledger.read, effect.region.with_neighbours().keys)
    ledger.lay(operation, node.index)
    flawed = flaws(ledger.read, update_neighbours(ledger, keys))
    faults = [Fault(rule, node.id, at, why) for rule, at, why in flawed if (rule, at, why) not in flawed_before]
    for claimant_id, claim in ledger.claims_near(effect.region.bounds, rank):
        claimant = state.graph.nodes[claimant_id]
        if claim.kind in ("clear", "support"):
            broken = [each for each in unmet(state, claimant, claim, ledger) if each.at and effect.region.has(each.at)]
            if broken and not state.displaced(claimant):
                faults += broken
    if faults:
        raise Incompatible(faults)
    return operation


def check_altered(state: SceneState, node: Node, altered: Region) -> None:
    """Check at once what an alteration may have broken, so that it is the one to try again and not what it altered."""
    whole = alterable_whole(state, node.id)
    owed = (watch for scope in lineage(node.parent) for watch in state.watches.owed.get(scope, ()))
    near = [*state.watches.touched(altered), *(watch for watch in owed if watch.bounds.overlaps(altered.bounds))]
    checking.require_all(state, in_order(watch for watch in near if within(watch.node.id, whole)), node.id)


def start_withdrawals(state: SceneState, node: Node) -> None:
    """Bring a new component's withdrawals into force.

    What they take is checked one last time, so that the same attempts succeed and fail as without them.
    """
    whole = alterable_whole(state, node.id)
    if whole == ROOT:
        why = "withdraws promises, which takes an enclosing component that grants ALTER"
        raise Incompatible([Fault("authority.alter", node.id, node.frame.origin, why)])
    state.journal.link(state.graph.withdrawers, whole, node.id)
    owed = in_order(watch for scope in lineage(node.parent) for watch in state.watches.owed.get(scope, ()))
    going = [watch for watch in owed if is_withdrawn(watch.requirement, withdrawals_from(state, watch.node))]
    checking.require_all(state, going)
    refresh_promises(state, whole)


def _operation(state: SceneState, node: Node, effect: Effect, rank: Rank, verb: str) -> Operation:
    return Operation(
        id=state.ledger.last_id + 1,
        component=node.id,
        rank=rank,
        verb=verb,
        region=effect.region,
        states=effect.states,
        data=effect.data,
        claims=tuple(node.contract.claims) if effect.first else (),
        beneath=tuple(numbers_in(state.ledger.cells(effect.region.keys).operation)),
    )


def _require_consent(state: SceneState, node: Node, whole: str, other: str, cells: Region) -> None:
    if whole == ROOT or other not in state.graph.nodes or alterable_whole(state, other) != whole:
        why = f"may not alter {other}: the nearest component that grants ALTER must be the same for both"
        raise Incompatible([Fault("authority.alter", node.id, cells[0], why, other)])


def _assign_owners(state: SceneState, node: Node, whole: str, effect: Effect, operation: Operation) -> None:
    """Give each block of an operation to its new owner, who must be allowed a block in that cell."""
    keys = effect.region.keys
    was_empty = state.ledger.read(keys) == 0
    operation.owners = (effect.states != 0) * np.int32(node.index)
    beneath = dict.fromkeys(operation.beneath)
    for owner_id, cells in (effect.new_owners or {}).items():
        _require_consent(state, node, whole, owner_id, cells)
        owner = state.graph.nodes[owner_id]
        written = [each.id for each in state.ledger.made_by(owner_id)]
        if not written:
            raise Incompatible([Fault("authority.alter", node.id, cells[0], f"{owner_id} has no blocks to alter")])
        # So that the alteration is lifted before the new owner is.
        beneath |= dict.fromkeys(written)
        theirs = cells.holds(keys) & (effect.states != 0)
        operation.owners[theirs] = owner.index
        if added := effect.region.where(theirs & was_empty):
            for claimant, claim, barred in claims_against(state, owner.allowance, added, operation.rank):
                raise Incompatible([claim_fault(node.id, claimant, claim, added.keys[barred[0]])])
    operation.beneath = tuple(beneath)


def _kept_data(state: SceneState, effect: Effect) -> dict[int, BlockEntity]:
    """The block entities that still fit their blocks, such as that of a furnace which has gone out."""
    data = state.ledger.data
    cells = zip(effect.region.keys.tolist(), effect.states.tolist(), strict=True)
    return {key: data[key] for key, state_id in cells if key in data and data[key].fits(State.of(state_id))}
