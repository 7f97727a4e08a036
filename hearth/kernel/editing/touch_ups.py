"""Touch-ups: blocks set by hand anywhere in a scene, which break no guarantee that the user has not named."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any, TypeAlias

import numpy as np

from hearth.blocks import BlockEntity, State, block, tables
from hearth.blocks.existing_terrain import is_of_later_version
from hearth.geometry import Box, Frame, Pos, Region
from hearth.geometry.region import common
from hearth.kernel.context.build import Build
from hearth.kernel.context.site import Site
from hearth.kernel.protocol.component import Component
from hearth.kernel.protocol.contract import Contract
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.protocol.outcomes import Incompatible
from hearth.kernel.protocol.refusal_wording import short_repr
from hearth.kernel.store.given_up import GIVEN_UP, PRESERVED, TOUCH_UP_TYPE, Waiver
from hearth.kernel.store.ledger import numbers_in
from hearth.kernel.store.operations import Effect
from hearth.kernel.store.records import Node
from hearth.kernel.store.state import SceneState
from hearth.kernel.writing.altering import TOUCH_UP
from hearth.kernel.writing.block_updates import PAIRS
from hearth.kernel.writing.commit import commit
from hearth.kernel.writing.consent import grants_of
from hearth.kernel.writing.writes import Writes

#: For each cell, box or region: a block, or a block and its block entity.
Blocks: TypeAlias = Mapping[Any, str | State | tuple[str | State, BlockEntity]]

#: The guarantees that are not rules.
_OTHER_GUARANTEES = ("claim.clear", "claim.support", PRESERVED)


class GuaranteesAtStake(Incompatible):
    """A touch-up would break guarantees that it does not give up."""

    def __init__(self, faults: Iterable[Fault], named: Iterable[str] = ()) -> None:
        super().__init__(faults)
        self._needed = sorted({*named, *(fault.rule for fault in self.faults)})

    def __str__(self) -> str:
        lines = [super().__str__()]
        if PAIRS in self._needed:
            lines.append(
                "A bed, door or tall plant is two blocks. Set both, each with all its properties, "
                "as `scene.at(x, y, z).state` shows them."
            )
        return "\n".join([*lines, f"To make this touch-up all the same, pass give_up={self._needed}"])


@dataclass(frozen=True, eq=False)
class TouchUp(Component):
    """Writes an effect over whatever is there. It is never generated again: an edit keeps it or drops it."""

    type = TOUCH_UP_TYPE
    effect: Effect
    give_up: tuple[str, ...]

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"cells": len(self.effect.region), "box": self.effect.region.bounds, "give_up": self.give_up}

    def negotiate(self, site: Site) -> Contract:
        state, cells = site._state, self.effect.region
        if state.edit_queue is not None:
            raise site.refusal("touch_up.stale", "the blocks that it was made on have changed", cells[0])
        # Another touch-up beside it may come and go.
        beside = cells.with_neighbours() - cells
        laid_by = state.ledger.cells(beside.keys).operation
        by_hand = [number for number in numbers_in(laid_by) if state.ledger.operations[number].verb == TOUCH_UP]
        site.read(cells | beside.where(~np.isin(laid_by, by_hand)))
        return Contract(cells.bounds)

    def realise(self, build: Build, plan: None) -> None:
        commit(build._state, build._node, self.effect, build._next_rank())


def touch_up_of(state: SceneState, name: str, blocks: Blocks, give_up: str | Iterable[str]) -> TouchUp:
    """The component for a call of `touch_up`. Raises `TypeError` or `ValueError` for wrong arguments."""
    if not isinstance(blocks, Mapping):
        raise TypeError(f'touch_up() takes blocks by place, as in {{(0, 2, 5): "lantern"}}, not {short_repr(blocks)}')
    writes = Writes()
    for where, what in blocks.items():
        if isinstance(where, str | State):
            raise TypeError(f"the cells come first and then the block, as in {{(0, 0, 0): {str(where)!r}}}")
        if isinstance(where, Box):
            state.limits.fit(where, name)
        spec, data = what if isinstance(what, tuple) and len(what) == 2 else (what, None)
        if not isinstance(spec, str | State):
            raise TypeError(f'a block is a name such as "air", a State, or one of those and its data, not {what!r}')
        writes.add(Region.of(where), block(spec), data, optional=False)
    effect = writes.effect(Frame(), first=False)
    if not effect.region:
        raise ValueError("touch_up() needs at least one cell")
    state.limits.fit(effect.region.bounds, name)
    states = np.where(tables.air()[effect.states], 0, effect.states).astype(np.uint16)
    return TouchUp(replace(effect, states=states, by_hand=True), _checked_guarantees(state, give_up))


def _checked_guarantees(state: SceneState, give_up: str | Iterable[str]) -> tuple[str, ...]:
    names = (give_up,) if isinstance(give_up, str) else tuple(give_up)
    required = (watch.requirement.rule for watches in state.watches.by_node.values() for watch in watches)
    known = sorted({*state.rules, *required, *_OTHER_GUARANTEES})
    for name in names:
        if not isinstance(name, str):
            raise TypeError(f'give_up= takes the ids of rules, such as "seal.enclosed", not {name!r}')
        if name not in known:
            hints = get_close_matches(name, known, 1, 0.4)
            advice = f"did you mean {hints[0]!r}?" if hints else f"there are {', '.join(known)}"
            raise ValueError(f"no guarantee {name!r}; {advice}")
    return tuple(sorted(set(names)))


def intrusions(state: SceneState, name: str, cells: Region) -> list[Fault]:
    """Where a touch-up enters space that is to stay as it is. It is refused for blocks that no undo could put back."""
    ledger = state.ledger
    nodes = state.graph.nodes.values()
    if any(node.contract.existing for node in nodes):
        unread = np.ones(len(cells), np.bool_)
        for space in ledger.known_before((len(state.edits) + 1,)):
            unread &= ~space.holds(cells.keys)
        unread |= is_of_later_version(ledger.read(cells.keys))
        if unread.any():
            why = "Hearth has not read what the saved world holds here, so it cannot be touched up"
            raise Incompatible([Fault("world.unknown", name, cells.where(unread)[0], why)])
    owners = ledger.owners(cells.keys)
    for number in numbers_in(owners):
        owner = state.graph.by_index[number]
        if owner.contract.existing and not any(grants_of(state, owner)):
            at = cells.where(owners == number)[0]
            why = f"this {ledger.state(at).name} is the player's, which Hearth never overwrites; change it in the game"
            raise Incompatible([Fault("world.kept", name, at, why, owner.id)])
    faults = []
    for claimant, claim in ledger.claims_near(cells.bounds, (len(state.edits) + 1,)):
        if claim.kind == "reserve" and _builds_nothing(state, claimant) and (met := common(claim.space, cells)):
            faults.append(Fault(PRESERVED, claimant, met[0], "this space is reserved to stay as it is"))
    return faults


def _builds_nothing(state: SceneState, component_id: str) -> bool:
    """Whether a component's reserve keeps a space as it is, rather than for its own blocks."""
    return not (state.graph.children.get(component_id) or any(op.region for op in state.ledger.made_by(component_id)))


def give_up_broken(
    state: SceneState, node: Node, named: tuple[str, ...], before: list[Fault], intruded: list[Fault]
) -> None:
    """Record what a touch-up has just broken as given up, or refuse it unless all of that is named."""
    after = state.structure.validate()
    old = {_identity(fault) for fault in before}
    broken = [replace(fault, against="") for fault in (*after.faults, *after.given_up) if _identity(fault) not in old]
    if unnamed := [fault for fault in (*intruded, *broken) if fault.rule not in named]:
        raise GuaranteesAtStake(unnamed, {fault.rule for fault in (*intruded, *broken)})
    waivers = [Waiver(fault.rule, fault.component, fault.at) for fault in intruded]
    waivers += dict.fromkeys(_waiver_for(state, fault) for fault in broken)
    state.journal.assign(node, "contract", replace(node.contract, facts=GIVEN_UP.stating(waivers)))


def _identity(fault: Fault) -> tuple[str, str, Pos | None, str]:
    return fault.rule, fault.component, fault.at, fault.why


def _waiver_for(state: SceneState, fault: Fault) -> Waiver:
    """A room gives up its own rule whole. A rule that covers a village or the scene is given up cell by cell."""
    watches = state.watches.by_node.get(fault.component, ())
    own = any(watch.rule and watch.rule.id == fault.rule and not watch.rule.sweeps for watch in watches)
    return Waiver(fault.rule, fault.component, None if own else fault.at)
