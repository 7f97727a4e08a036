"""Checking a whole scene on its blocks, the same way whether it was generated or reloaded."""

from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, replace
from typing import NamedTuple

import numpy as np

from hearth.blocks import BlockVolume, State, tables
from hearth.blocks.existing_terrain import column_unchanged, spread_breaches, surface_at
from hearth.geometry import Box, Pos, Region, shifted
from hearth.geometry.keys import offset, unpack
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.protocol.refusal_wording import listed
from hearth.kernel.protocol.rules import Check, Rule
from hearth.kernel.queries.withdrawn_faults import withdrawn_by
from hearth.kernel.store.given_up import GIVEN_UP, PRESERVED, TOUCH_UP_TYPE, given_up_by
from hearth.kernel.store.state import SceneState
from hearth.kernel.store.watches import Watch, in_order
from hearth.kernel.writing.checking import all_faults_of
from hearth.kernel.writing.claims import unmet
from hearth.kernel.writing.existing_land import original_blocks
from hearth.kernel.writing.known_faults import KnownFaults
from hearth.phrases import counted


class Unverified(NamedTuple):
    """A requirement whose rule is not in the set, so that nothing can be said of it."""

    rule: str
    component: str


@dataclass(frozen=True)
class Report:
    """What validation found. It is `ok` only if nothing is faulty or unverified."""

    faults: tuple[Fault, ...] = ()
    unverified: tuple[Unverified, ...] = ()
    #: The faults that existing land had already, and those that a prefab came with. They do not count against it.
    inherited: tuple[Fault, ...] = ()
    _: KW_ONLY
    #: The faults that a touch-up or a ruin has stated that it causes, each `against` that one. Nor do these count.
    given_up: tuple[Fault, ...] = ()

    @property
    def ok(self) -> bool:
        return not (self.faults or self.unverified)

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        lines = []
        if self.faults:
            lines += [f"{counted(len(self.faults), 'fault')}:", listed(self.faults)]
        if self.unverified:
            rules = ", ".join(sorted({each.rule for each in self.unverified}))
            lines.append(f"unverified, for want of the rules: {rules}")
        lines = lines or ["valid"]
        if self.given_up:
            lines += ["given up:", listed([f"{each} (by {each.against})" for each in self.given_up])]
        return "\n".join(lines)


def validate(state: SceneState, blocks: BlockVolume) -> Report:
    """Check every requirement, claim and whole-scene rule on some blocks, and set apart the inherited faults."""
    watches = in_order(watch for watches in state.watches.by_node.values() for watch in watches)
    by_watch = {watch: all_faults_of(state, watch, blocks) for watch in watches}
    faults = [fault for own in by_watch.values() for fault in own]
    faults += whole_scene_faults(state, state.rules.values(), blocks)
    for operation in sorted(state.ledger.operations.values(), key=lambda operation: operation.rank):
        node = state.graph.nodes[operation.component]
        if operation.claims and not state.displaced(node):
            faults += [fault for claim in operation.claims for fault in unmet(state, node, claim, blocks)]
    faults += [*_excess_writes(state), *_unrecorded(state, blocks)]
    unknown = [watch for watch in watches if watch.rule is None and not state.displaced(watch.node)]
    unverified = dict.fromkeys(Unverified(watch.requirement.rule, watch.node.id) for watch in unknown)
    swept = {watch: own for watch, own in by_watch.items() if own and watch.rule and watch.rule.sweeps}
    inherited = _inherited(state, blocks, faults, swept)
    known = KnownFaults(state.graph.nodes.values())
    own = [each for each in dict.fromkeys(faults) if each not in inherited and not known.cover(each.rule, each.at)]
    not_demanded = [fault for watch, found in swept.items() if not watch.requirement.demanded for fault in found]
    excused = withdrawn_by(state, blocks, not_demanded) | given_up_by(state, own)
    given_up = [replace(fault, against=excused[fault]) for fault in own if fault in excused]
    return Report(
        tuple(fault for fault in own if fault not in excused),
        tuple(unverified),
        (*inherited, *known.listed()),
        given_up=(*given_up, *_intrusions(state)),
    )


def _intrusions(state: SceneState) -> Iterator[Fault]:
    """Where touch-ups have changed what was to stay as it is. No rule can see that from the blocks."""
    for node in state.graph.members(""):
        if node.type == TOUCH_UP_TYPE:
            for rule, component, at in node.contract.fact(GIVEN_UP) or ():
                if rule == PRESERVED:
                    yield Fault(rule, component, at, "was to stay as it is, and has been changed by hand", node.id)


def _inherited(
    state: SceneState, blocks: BlockVolume, faults: list[Fault], swept: dict[Watch, list[Fault]]
) -> dict[Fault, None]:
    """Those of the faults that the existing land had already. `swept` has those of rules with `sweeps`."""
    original = original_blocks(state, blocks.box, blocks.outside) if faults else None
    if original is None:
        return {}
    before = {(fault.rule, fault.at) for fault in whole_scene_faults(state, state.rules.values(), original)}
    before |= spread_breaches(blocks, before, {(fault.rule, fault.at) for fault in faults})
    excused = {fault for watch, own in swept.items() for fault in _excused(state, watch, own, original, blocks)}
    return dict.fromkeys(fault for fault in faults if fault in excused or (fault.rule, fault.at) in before)


def _excused(
    state: SceneState, watch: Watch, faults: list[Fault], original: BlockVolume, blocks: BlockVolume
) -> list[Fault]:
    """Those of a sweeping rule's faults that the land had, or that lie in empty cells of unchanged columns."""
    assert watch.rule
    located = [(fault, fault.at) for fault in faults if fault.at]
    untouched = [(fault, at) for fault, at in located if column_unchanged(original, blocks, at)]
    needed = watch.requirement
    marks = {name: Region.of(surface_at(original, at) for at in cells) for name, cells in needed.marks.items()}
    check = Check(
        blocks=original, space=needed.space, marks=marks, terms=needed.terms, node=watch.node, structure=state.structure
    )
    before = {at for at, _ in watch.rule.findings(check)}
    if any(at in before for cells in marks.values() for at in cells):  # the rule could not even start there
        return [fault for fault, _ in untouched]
    old = [fault for fault, at in located if at in before and original.state(at) == blocks.state(at)]
    return old + [fault for fault, at in untouched if not original.state(at).id]


def whole_scene_faults(state: SceneState, rules: Iterable[Rule], blocks: BlockVolume) -> list[Fault]:
    if blocks.box.empty:
        return []
    check = Check(blocks=blocks, space=blocks.box, marks={}, terms={}, node=None, structure=state.structure)
    findings = [(rule, at, why) for rule in rules if rule.everywhere for at, why in rule.findings(check)]
    return [Fault(rule.id, _responsible(state, at), at, why) for rule, at, why in findings]


def _responsible(state: SceneState, at: Pos | None) -> str:
    """The owner of a block; for air, of the block beneath."""
    for pos in (at, shifted(at, "down")) if at else ():
        if owner := state.owner_at(pos):
            return owner.id
    return ""


def _excess_writes(state: SceneState) -> Iterator[Fault]:
    """Recorded writes beyond an envelope or a permit's limit."""
    for operation in state.ledger.operations.values():
        envelope = state.graph.nodes[operation.component].allowance.envelope
        if envelope is None or envelope.encloses(operation.region.bounds):
            continue
        if beyond := operation.region - operation.swept - envelope:
            yield Fault("authority.envelope", operation.component, beyond[0], f"wrote outside its envelope, {envelope}")
    for (holder, number), spent in sorted(state.ledger.spent.items()):
        node = state.graph.nodes[holder]
        permit = node.contract.permits[number]
        if permit.limit is not None and spent > permit.limit:
            why = f"replaced {spent} blocks to {permit.purpose}, and may replace {permit.limit}"
            yield Fault("authority.limit", holder, node.frame.origin, why)


def _unrecorded(state: SceneState, blocks: BlockVolume) -> Iterator[Fault]:
    """Blocks that are not what the last operation on their cell wrote: one fault for each component concerned."""
    box = Box.around([blocks.box, *(operation.region.bounds for operation in state.ledger.operations.values())])
    recorded = np.zeros(box.size, np.uint16)
    shift = offset(*box.low)
    for _, operation in sorted(state.ledger.operations.items()):
        x, y, z = unpack(operation.region.keys - shift)
        recorded[x, y, z] = operation.states
    actual = blocks.dense(box)
    kinds = tables.block_ids()
    differing = Region.from_mask(kinds.take(recorded) != kinds.take(actual), box.low)
    owners = state.ledger.owners(differing.keys)
    for number in sorted(set(owners.tolist())):
        cells = differing.where(owners == number)
        x0, y0, z0 = cells[0]
        was = State.of(recorded[x0 - box.x0, y0 - box.y0, z0 - box.z0]).name
        why = f"{blocks.state(cells[0]).name} stands where {was} was written, by no permitted operation"
        more = f"; so do {len(cells) - 1} more" if len(cells) > 1 else ""
        yield Fault("authority.unrecorded", _responsible(state, cells[0]), cells[0], why + more)
