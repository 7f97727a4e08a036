"""Puts substitutes in the place of banned blocks, in an effect that is about to be committed."""

from dataclasses import replace

import numpy as np

from hearth.blocks import UNKNOWN, State, StateIds
from hearth.blocks.swaps import Bans
from hearth.blocks.swaps.bans import no_substitute
from hearth.blocks.swaps.contents import carried_over, swapped_entity
from hearth.blocks.swaps.substitutes import substituted
from hearth.geometry.keys import Keys, Mask
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.protocol.outcomes import Incompatible, OutOfBudget
from hearth.kernel.store.operations import Effect
from hearth.kernel.store.records import Node, Rank
from hearth.kernel.store.state import SceneState

BANNED = "blocks.banned"


def with_substitutes(state: SceneState, bans: Bans, node: Node, effect: Effect, rank: Rank) -> Effect:
    """The effect with no banned block in it. It is refused if it needs one whose job nothing else can do."""

    def earlier(keys: Keys) -> StateIds:
        return state.ledger.cells_before(keys, rank).state

    swapped = effect
    if (banned := bans.mask[effect.states]).any():
        # Only existing land can hold a banned block. Writing the same one there would change nothing, so it stays.
        swapped = effect = effect.without(banned & (earlier(effect.region.keys) == effect.states))
        states = substituted(bans, effect.region.keys, effect.states, earlier, node.frame.direction("south"))
        restored = _as_land_had_it(state, effect, rank)
        states[restored] = effect.states[restored]
        if effect.by_hand:
            _refuse_unasked_substitutes(bans, node, effect, bans.mask[effect.states] & ~restored)
        optional = np.zeros(len(states), np.bool_) if effect.optional is None else effect.optional
        if effect.new_owners is not None:  # an alteration does without, and leaves what is there
            states = np.where(states == UNKNOWN, earlier(effect.region.keys), states).astype(np.uint16)
        if len(lacking := np.flatnonzero((states == UNKNOWN) & ~optional)):
            why = no_substitute(State.of(effect.states[lacking[0]]).name)
            state.budget.ban_refusals += 1
            refusal = OutOfBudget if state.budget.ban_refusals > state.limits.ban_refusals else Incompatible
            raise refusal([Fault(BANNED, node.id, effect.region[int(lacking[0])], why)])
        states[states == UNKNOWN] = 0
        _record(state, bans, effect.states, states)
        swapped = replace(effect, states=states).without(optional & (states == 0) & (effect.states != 0))
    data = {}
    for key, content in swapped.data.items():
        old, new = (State.of(each.states[each.region.keys.searchsorted(key)]) for each in (effect, swapped))
        if carried := carried_over(bans, content, old, new):
            data[key] = carried
    return replace(swapped, data=data, entities=tuple(swapped_entity(bans, each) for each in effect.entities))


def _refuse_unasked_substitutes(bans: Bans, node: Node, effect: Effect, banned: Mask) -> None:
    """A touch-up names its blocks exactly, so only a swap that the user has named may change one."""
    faults = {}
    for state_id, first in zip(*np.unique(effect.states[banned], return_index=True), strict=True):
        name = State.of(state_id).name
        if not bans.has_swap(name):
            why = f"{name} is banned; touch up with another block, or name a swap in the ban, as in {name}=BLOCK"
            faults[name] = Fault(BANNED, node.id, effect.region.where(banned)[int(first)], why)
    if faults:
        raise Incompatible([faults[name] for name in sorted(faults)])


def _as_land_had_it(state: SceneState, effect: Effect, rank: Rank) -> Mask:
    """The cells in which an effect puts back the land's own block, after something else has dug it."""
    lands = [each.rank[:-1] for each in state.ledger.known_operations.values() if each.rank < rank]
    if not lands:
        return np.zeros(len(effect.states), np.bool_)
    *outer, last = max(lands)
    original = state.ledger.cells_before(effect.region.keys, min((*outer, last + 1), rank)).state
    restored: Mask = original == effect.states
    return restored


def _record(state: SceneState, bans: Bans, old: StateIds, new: StateIds) -> None:
    banned = bans.mask[old] & (old != new)
    for old_id, new_id in np.unique(np.column_stack([old[banned], new[banned]]), axis=0).tolist():
        swap = State.of(old_id).name, State.of(new_id).name
        if swap not in state.swaps:
            state.journal.put(state.swaps, swap, dict(bans.substitutes(swap[0])).get(swap[1], False))
