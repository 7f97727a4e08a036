"""Committing one effect: check that it is allowed, lay it, update its neighbours and check the requirements near it."""

from hearth.geometry import Box, Region, Space
from hearth.geometry.keys import Keys
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.protocol.outcomes import Incompatible
from hearth.kernel.store.lookups import alert_askers
from hearth.kernel.store.operations import Effect, Operation
from hearth.kernel.store.records import Node, Rank
from hearth.kernel.store.state import SceneState
from hearth.kernel.writing import checking
from hearth.kernel.writing.altering import lay_alteration, lay_touch_up
from hearth.kernel.writing.authority import Verdict, check_envelope, without_blocked
from hearth.kernel.writing.block_updates import SUPPORT, Flaw, flaws, update_neighbours
from hearth.kernel.writing.build_limit import check_limits
from hearth.kernel.writing.claims import overlaps, unmet
from hearth.kernel.writing.consent import Consent
from hearth.kernel.writing.known_faults import KnownFaults
from hearth.kernel.writing.lifting import alert_readers, displaced_by, doubt_links, make_way
from hearth.kernel.writing.loose_blocks import FLOATING, cut_loose, left_without_footing
from hearth.kernel.writing.substitution import with_substitutes


def commit(state: SceneState, node: Node, effect: Effect, rank: Rank, again: bool = False) -> None:
    """Write an effect or refuse it; the caller's transaction takes back a refused one. `again` marks a replay."""
    state.budget.spend("writes", node.id, len(effect.region))
    if state.bans and not (again or effect.existing or effect.changes):
        effect = with_substitutes(state, state.bans, node, effect, rank)
    if state.edit_queue is not None:
        # A new block can also matter to those beside it. A replayed one already stood among them.
        spaces: list[Space] = [effect.region if again else effect.region.with_neighbours()]
        make_way(state, rank, spaces + [claim.space for claim in node.contract.claims if effect.first])
    operation = _lay(state, node, without_blocked(state, node, effect, rank), rank)
    operation.effect = effect
    if operation.swept or len(operation.region) < len(effect.region):
        state.journal.file(state.ledger.incomplete, operation, effect.region.bounds)
    _grow_extent(state, operation)
    for claim in operation.claims:
        if faults := [*overlaps(state, node, claim, rank), *unmet(state, node, claim, state.ledger)]:
            raise Incompatible(faults)
    reworks = effect.by_hand or effect.new_owners is not None
    if (reworks or operation.kept is not None) and (gone := displaced_by(state, operation)):
        doubt_links(state, gone)
        for each in gone:
            alert_askers(state, each)
    touched = state.watches.touched(operation.region)
    if not effect.by_hand:
        checking.after_commit(state, node, touched, rank)
    elif again:  # a new touch-up is judged by validating the scene
        for watch in touched:
            state.watches.doubt(watch)
    if state.edit_queue is not None:
        alert_readers(state, operation)


def _lay(state: SceneState, node: Node, effect: Effect, rank: Rank) -> Operation:
    """Lay the effect, leaving out optional cells and sweeping away granted ones until every block can stay."""
    check_envelope(state, node, effect)
    check_limits(state, node, effect)
    if effect.by_hand:
        return lay_touch_up(state, node, effect, rank)
    if effect.new_owners is not None:
        return lay_alteration(state, node, effect, rank)
    journal, ledger = state.journal, state.ledger
    swept = Region()
    while True:
        if swept and state.edit_queue is not None:
            make_way(state, rank, [swept.with_neighbours()])
        verdict = Verdict(state, node, effect, swept, rank)
        if verdict.collateral:
            swept |= verdict.collateral
            continue
        savepoint = journal.savepoint()
        operation = verdict.operation()
        ledger.lay(operation, node.index)
        if effect.existing:
            return operation
        problems = flaws(ledger.read, update_neighbours(ledger, operation.region.keys))
        problems += cut_loose(state, operation) + left_without_footing(state, operation)
        if node.contract.known_faults:
            known = KnownFaults([node])
            problems = [(rule, at, why) for rule, at, why in problems if not known.cover(rule, at)]
        if not problems:
            return operation
        journal.roll_back(savepoint)
        # A flaw that a neighbour already had is not this component's doing.
        old = flaws(ledger.read, (Region.of(at for _, at, _ in problems) - operation.region).keys)
        if len(old) == len(problems) and set(old) == set(problems):
            ledger.lay(operation, node.index)
            update_neighbours(ledger, operation.region.keys)
            return operation
        problems = sorted(set(problems) - set(old))
        effect, stranded = _remedy(state, node, effect, problems)
        swept |= stranded


def _remedy(state: SceneState, node: Node, effect: Effect, problems: list[Flaw]) -> tuple[Effect, Region]:
    """A smaller effect or further cells to sweep, either of which gets rid of some flaws. Otherwise refuse."""
    flawed = Region.of(at for _, at, _ in problems)
    if effect.optional is not None:
        for suspects in (flawed, flawed.with_neighbours()):
            if (dropped := effect.optional & suspects.holds(effect.region.keys)).any():
                return effect.without(dropped), Region()
    unheld = Region.of(at for rule, at, _ in problems if rule in (SUPPORT, FLOATING))
    stranded = _clearable(state, node, (unheld - effect.region).keys)
    if stranded:
        return effect, stranded
    faults = []
    for rule, at, why in problems:
        owner = state.owner_at(at)
        faults.append(Fault(rule, node.id, at, why, owner.id if owner and not effect.region.has(at) else ""))
    raise Incompatible(faults)


def _clearable(state: SceneState, node: Node, keys: Keys) -> Region:
    """Those of some blocks that their owners let this component clear, with all that goes with them."""
    consent = Consent(state, node)
    owners = state.ledger.owners(keys)
    parts = []
    for number in sorted(set(owners.tolist()) - {0}):
        theirs = keys[owners == number]
        taken = consent.may_clear(state.graph.by_index[number], theirs)
        parts.append(Region(theirs[taken.cells]))
        parts += [state.ledger.held_by(each) for whole in taken.wholes for each in state.graph.subtree(whole)]
    return Region.of(*parts)


def _grow_extent(state: SceneState, operation: Operation) -> None:
    """Grow the box around the scene to hold an operation, and refuse if that is past the limits."""
    written = operation.extent
    if state.extent.encloses(written):
        return
    extent = Box.around([state.extent, written])
    if not state.limits.admits(extent):  # removals never shrink the running box, so measure before refusing
        extent = Box.around(each.extent for each in state.ledger.operations.values())
        state.limits.fit(extent, operation.component)
    state.journal.assign(state, "extent", extent)
