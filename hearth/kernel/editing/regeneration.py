"""Removing, replacing or reseeding one component, and carrying the consequences through the scene.

The component's operations are lifted, with every later one in their way. It is generated again, and the lifted
operations are laid back in their first order. A later component is generated again only if something that it read has
changed, its writes no longer fit, or one of its requirements fails.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hearth.geometry import Region
from hearth.geometry.keys import NO_KEYS, distinct
from hearth.kernel.editing.later_neighbours import Reserves, reserves_of_later_siblings, spaces_to_avoid
from hearth.kernel.editing.staleness import changed_read
from hearth.kernel.placement import place
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.protocol.outcomes import Incompatible, OutOfBudget, Refused
from hearth.kernel.store.edit_queue import EditQueue
from hearth.kernel.store.given_up import not_given_up
from hearth.kernel.store.graph import UnknownComponent
from hearth.kernel.store.lookups import alert_askers
from hearth.kernel.store.operations import Operation
from hearth.kernel.store.records import ROOT, Cause, Node, Omission, included_ids, lineage, parent_of, within
from hearth.kernel.store.requests import Override, PartEdit
from hearth.kernel.store.state import SceneState
from hearth.kernel.store.watches import Watch, in_order
from hearth.kernel.store.withdrawals import alterable_whole, refresh_promises
from hearth.kernel.writing import checking
from hearth.kernel.writing.commit import commit
from hearth.kernel.writing.existing_land import new_flaws, restore_existing
from hearth.kernel.writing.known_faults import KnownFaults
from hearth.kernel.writing.lifting import doubt_links, lift, lift_incomplete, make_way


class Change(NamedTuple):
    """What an edit did. Descendants go with their ancestors and are not listed."""

    regenerated: tuple[Cause, ...]
    #: The component, and whatever was attached to it or joined it.
    removed: tuple[str, ...]
    #: Optional components that no longer fit.
    omitted: tuple[Omission, ...]
    #: Components that were looked at again and kept.
    revalidated: tuple[str, ...]


def edit(state: SceneState, component_id: str, override: Override, why: str, grouped: bool) -> Change:
    """Carry out an edit inside the caller's transaction. With `grouped`, broken obligations wait for its end."""
    state.edit_queue = EditQueue(state.journal)
    try:
        return _EditRun(state, state.edit_queue, state.graph[component_id], grouped).run(override, why)
    finally:
        state.edit_queue = None
        state.pins = {}
        state.former = {}


class _EditRun:
    """One edit, and the work that it causes in the rest of the scene."""

    def __init__(self, state: SceneState, edit_queue: EditQueue, target: Node, grouped: bool) -> None:
        self._state = state
        self._queue = edit_queue
        self._grouped = grouped
        self._target = target
        #: Where regeneration starts: the target, or the outermost ancestor that previewed it.
        self._first = target
        self._since = state.journal.clock
        self._causes: list[Cause] = []
        self._removed: list[str] = []
        self._gone: dict[str, None] = {}
        self._omitted: list[Omission] = []
        self._kept: dict[str, None] = {}
        self._parents: dict[str, None] = {}

    def run(self, override: Override, why: str) -> Change:
        state, target = self._state, self._target
        if target.contract.stands_for and target.parent:
            self._edit_part(override, why)
        elif override.removed:
            self._remove(target)
            self._spread()
        else:
            self._override(target.id, override)
            self._regenerate_first(self._climb(Cause(target.id, why), why), self._spread)
        nodes = state.graph.nodes
        kept = sorted(each for each in self._kept if each in nodes and nodes[each].revision < len(state.edits))
        return Change(tuple(self._causes), tuple(self._removed), tuple(self._omitted), tuple(kept))

    def _edit_part(self, override: Override, why: str) -> None:
        """Edit a component that stands for a part of its parent, by generating the parent with its choices kept."""
        state, target = self._state, self._target
        graph = state.graph
        parent = self._first = graph[target.parent]
        for member in (*included_ids(target), *(each.id for each in graph.included(target))):
            if parent_of(member) == parent.id:
                self._forget_edits(member)
        earlier = state.overrides.get(parent.id, Override())
        part_edit = PartEdit(target.contract.stands_for, override.part, override.seed, override.removed)
        edited = earlier._replace(part_edits=(*earlier.part_edits, part_edit), drawn=parent.drawn)
        state.journal.put(state.overrides, parent.id, edited)
        cause = self._climb(Cause(parent.id, f"its part {target.id} {why}", target.id), why)
        state.former = {node.id: node for node in graph.subtree(self._first)}

        def then() -> None:
            state.journal.put(state.overrides, parent.id, edited._replace(drawn=graph[parent.id].drawn))
            for node in state.former.values():
                if node.id not in graph.nodes and within(node.id, parent.id):
                    state.journal.put(self._gone, node.id, None)
                    if node.contract.stands_for:
                        state.journal.append(self._removed, node.id)
            self._spread()

        self._regenerate_first(cause, then)

    def _climb(self, cause: Cause, why: str) -> Cause:
        """Start at the outermost ancestor that planned around what was edited, and return the cause of that."""
        state, target = self._state, self._target
        while state.requests[self._first.id].preview:
            around = f"{self._first.id}, whose part" if target.contract.stands_for else f"{self._first.id}, which"
            cause = Cause(self._first.parent, f"it was planned around {around} {why}", target.id)
            self._first = state.graph[self._first.parent]
        return cause

    def _regenerate_first(self, cause: Cause, then: Callable[[], None]) -> None:
        avoided = spaces_to_avoid(self._state, self._first)
        if not any(self._regenerate_avoiding(self._first, cause, each, then) for each in avoided):
            self._regenerate(self._first, cause, then)

    def _regenerate_avoiding(
        self, node: Node, cause: Cause, avoided: Reserves, then: Callable[[], None] | None = None
    ) -> bool:
        """Try to regenerate a component outside some later reserves, in place or at another spot. False if it fails."""
        state = self._state

        def then_without_avoiding() -> None:
            avoiding, state.avoiding = state.avoiding, None
            try:
                if then:
                    then()
            finally:
                state.avoiding = avoiding

        state.avoiding = node.id, avoided
        try:
            with state.journal.transaction():
                self._regenerate(node, cause, then_without_avoiding)
        except OutOfBudget:
            raise
        except Refused:
            return False
        finally:
            state.avoiding = None
        return True

    def _override(self, component_id: str, override: Override) -> None:
        """Record an edit. Earlier edits inside the component were made to something that is now gone."""
        state = self._state
        earlier = state.overrides.get(component_id, Override())
        self._forget_edits(component_id)
        if not override.removed:
            part = earlier.part if override.part is None else override.part
            seed = earlier.seed if override.seed is None else override.seed
            state.journal.put(state.overrides, component_id, Override(part, seed))
        elif "/" in component_id:
            state.journal.put(state.overrides, component_id, override)

    def _forget_edits(self, component_id: str) -> None:
        state = self._state
        for each in [each for each in state.overrides if within(each, component_id)]:
            state.journal.drop(state.overrides, each)

    def _spread(self) -> None:
        """Work through the queue, and through the requirements in doubt, until nothing is left."""
        while True:
            while task := self._queue.next():
                self._state.journal.put(self._kept, task.node.id, None)
                cause = self._replay(task.node, task.operation) if task.operation else self._review(task.node)
                if cause:
                    self._repair(task.node, cause)
            if not self._mend_one():
                break
        self._check_what_is_left()

    def _review(self, node: Node) -> Cause | None:
        """Why a component must be generated again, if it must. One whose host was removed is removed too."""
        state = self._state
        if any(link.target in self._gone for link in state.graph.outgoing.get(node.id, ())):
            self._remove(node)
            return None
        if not all(dependency.contact for dependency in node.dependencies):
            for watch in state.watches.by_node.get(node.id, ()):
                state.watches.doubt(watch)
        return changed_read(state, node, self._target.id)

    def _replay(self, node: Node, operation: Operation) -> Cause | None:
        """Lay a lifted operation again. If it no longer fits, return why."""
        assert operation.effect
        try:
            with self._state.journal.transaction():
                commit(self._state, node, operation.effect, operation.rank, again=True)
        except OutOfBudget:
            raise
        except Refused as refusal:
            self._queue.add(node, operation)  # so that tearing down knows these cells too
            return self._cause(node, "it no longer fits", refusal.faults[0])
        return None

    def _mend_one(self) -> bool:
        """Check what is in doubt, and regenerate the first component that fails. False if none had to be."""
        state, watches = self._state, self._state.watches
        for watch in [watch for scope, owed in watches.owed.items() if scope != ROOT for watch in owed]:
            watches.enforce(watch)
            watches.doubt(watch)
        for watch in in_order(watch for watch, time in watches.doubtful.items() if time >= self._since):
            faults = checking.faults_of(state, watch, state.ledger)
            state.journal.put(self._kept, watch.node.id, None)
            if not faults:
                watches.trust(watch)
            elif not self._grouped or watch.invariant:
                if not self._may_regenerate(watch):
                    raise Incompatible(faults)
                self._repair(watch.node, self._cause(watch.node, "it no longer holds", faults[0]))
                return True
        return False

    def _may_regenerate(self, watch: Watch) -> bool:
        """What came before the edited component, its ancestors included, is never changed to suit it."""
        return watch.node.rank > self._first.rank and watch.node.revision < len(self._state.edits)

    def _check_what_is_left(self) -> None:
        """Refuse the edit if it has left blocks that cannot stay, or an ancestor without what it offers."""
        state = self._state
        restore_existing(state)
        disturbed = distinct(np.concatenate([NO_KEYS, *self._queue.disturbed]))
        known = KnownFaults(state.graph.nodes.values())
        flaws = new_flaws(state, disturbed)
        faults = [Fault(rule, self._target.id, at, why) for rule, at, why in flaws if not known.cover(rule, at)]
        faults = not_given_up(state, faults)
        for parent in [state.graph.nodes[each] for each in self._parents if each in state.graph.nodes]:
            for name in [name for name, port in parent.exposed.items() if not state.graph.port(port)]:
                state.journal.drop(parent.exposed, name)
            faults += checking.broken_offer(state, parent)
        if faults:
            raise Incompatible(faults)

    def _repair(self, node: Node, cause: Cause) -> None:
        """Generate a component again; failing that, leave it out if it is optional, or else try its parent."""
        state = self._state
        request = state.requests[node.id]
        # One that has to move looks for a vacant place first, or each would push the next out of its own.
        avoided = reserves_of_later_siblings(state, node) if request.optional and len(request.frames) > 1 else []
        if avoided and self._regenerate_avoiding(node, cause, avoided):
            return
        try:
            with state.journal.transaction():
                self._regenerate(node, cause)
        except OutOfBudget:
            raise
        except Refused as refusal:
            parent = state.graph.nodes.get(node.parent)
            if request.optional:
                self._tear_down(node)
                omission = Omission(node.parent, refusal.faults[0])
                state.graph.omit(omission)
                state.journal.append(self._omitted, omission)
            elif parent and parent.rank > self._first.rank:
                self._repair(parent, self._cause(parent, f"its part {node.id} no longer fits", refusal.faults[0]))
            else:
                raise

    def _regenerate(self, node: Node, cause: Cause, then: Callable[[], None] | None = None) -> None:
        state = self._state
        state.budget.spend("regenerations", node.id)
        request = state.requests[node.id]
        for each in state.graph.subtree(node):
            if not within(each.parent, self._target.id) or each.revision == len(state.edits):
                state.pins[each.id] = each.frame
        self._tear_down(node)
        state.journal.append(self._causes, cause)

        def finish() -> None:
            state.graph.nodes[node.id].cause = cause
            if then:
                then()

        try:
            place(state, request, finish)
        except UnknownComponent as missing:
            raise Incompatible([Fault("port.missing", node.id, node.frame.origin, str(missing))]) from missing

    def _remove(self, node: Node) -> None:
        journal = self._state.journal
        journal.append(self._removed, node.id)
        for each in self._state.graph.subtree(node):
            journal.put(self._gone, each.id, None)
        self._override(node.id, Override(removed=True))
        self._tear_down(node)

    def _tear_down(self, root: Node) -> None:
        """Take a component and its descendants out of the scene, and queue all that depended on them."""
        state, graph = self._state, self._state.graph
        nodes = list(graph.subtree(root))
        lift(state, [operation for node in nodes for operation in state.ledger.made_by(node.id)])
        written = Region.of(*(operation.region for node in nodes for operation in self._queue.cancel(node)))
        make_way(state, root.rank, [written.with_neighbours()])
        lift_incomplete(state, root.rank, [claim.space for node in nodes for claim in node.contract.claims])
        doubt_links(state, nodes)
        withdrawn = {node.id: alterable_whole(state, node.id) for node in nodes if node.contract.withdrawals}
        for node in nodes:
            self._queue.cancel(node)
            state.watches.discard(node)
            state.journal.drop(state.requests, node.id)
            graph.discard(node)
        for withdrawer, whole in withdrawn.items():
            state.journal.unlink(graph.withdrawers, whole, withdrawer)
            if whole in graph.nodes:
                refresh_promises(state, whole)
        for node in nodes:
            alert_askers(state, node)
        for reader in {reader for node in nodes for reader in graph.port_readers.get(node.id, ())}:
            self._queue.add(graph.nodes[reader])
        self._parents.update(dict.fromkeys(lineage(root.parent)))

    def _cause(self, node: Node, why: str, fault: Fault) -> Cause:
        return Cause(node.id, f"{why}: {fault.why}", fault.against or self._target.id, fault.at)
