"""The lifecycle of one component: offer, negotiate, realise, commit and finalise, with a bounded search around it."""

import logging
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from hearth.kernel.choosing.candidates import Candidate, by_cost, candidates
from hearth.kernel.choosing.parameter_choices import ChoiceTree
from hearth.kernel.context.build import Build
from hearth.kernel.context.site import Site
from hearth.kernel.context.spots import Spot, joined, later_rivals, offer_mismatch, spots
from hearth.kernel.protocol.component import Offer, described
from hearth.kernel.protocol.contract import Contract
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.protocol.outcomes import Exhausted, Incompatible, OutOfBudget, Refused
from hearth.kernel.store.lookups import alert_askers
from hearth.kernel.store.records import ATTACHED, CONNECTS, Association, Node, Preview, parent_of
from hearth.kernel.store.requests import Request, scope_of
from hearth.kernel.store.state import SceneState
from hearth.kernel.store.withdrawals import trim_promises
from hearth.kernel.writing import checking
from hearth.kernel.writing.altering import start_withdrawals

#: How many faults a refusal holds at most, besides the limits that were hit.
_FAULTS_KEPT = 24
#: Components down to this depth are logged as they are begun, which is how callers show progress.
_LOGGED_DEPTH = 2
_LOG = logging.getLogger("hearth")


class _Draft(NamedTuple):
    """A negotiated contract that has not been built yet."""

    site: Site
    offer: Offer
    contract: Contract


def place(state: SceneState, request: Request, then: Callable[[], None] | None = None) -> None:
    """Carry out a request or refuse it. `then` runs inside each attempt, which fails with it."""
    override = state.overrides.get(request.id)
    if not (override and override.removed):
        if request.id.count("/") < _LOGGED_DEPTH:
            _LOG.info("Placing %s", request.id)
        _Search(state, request, override.applied(request) if override else request, then).run()


class _Search:
    """Tries spots, at each the candidates, and for each the untried combinations of its parameters."""

    def __init__(self, state: SceneState, asked: Request, request: Request, then: Callable[[], None] | None) -> None:
        self._state = state
        #: The request as it was made, and as it is after any edit by the user.
        self._asked = asked
        self._request = request
        self._then = then
        self._scope = scope_of(request, state.scope(parent_of(request.id)))
        self._faults: list[Fault] = []
        #: Why the search did not try everything. If there is any such fault, the outcome is `Exhausted`.
        self._cut_short: dict[Fault, None] = {}
        #: False if the failures so far would be the same at any other spot.
        self._spot_matters = True
        self._follow_ups_failed = 0

    def run(self) -> None:
        state, request = self._state, self._request
        options = [request.preview.candidate] if request.preview else candidates(request.part, self._scope)
        offers = [option.component.offer() for option in options]
        tried = 0
        for spot in spots(state, request, offers, self._scope):
            if isinstance(spot, Fault):
                self._note(Incompatible([spot]))
                continue
            tried += 1
            if tried > state.limits.spots:
                self._stop_at("spots")
                break
            self._spot_matters = False
            for draft in self._drafts(spot, options, offers):
                if self._attempt(draft):
                    if draft.site._choices.has_alternatives or len(options) > 1 or request.has_other_spots:
                        state.unexplored += 1
                    return
            if self._follow_ups_failed > state.limits.rebuilds:
                self._stop_at("rebuilds")
                break
            if not self._spot_matters:
                break
        if self._cut_short:
            raise Exhausted([*self._faults, *self._cut_short])
        raise Incompatible(self._faults)

    def _drafts(self, spot: Spot, options: list[Candidate], offers: list[Offer]) -> Iterator[_Draft]:
        """The contracts of all candidates at a spot: in the seed's order, or by cost where `select` has a slack."""
        series = [self._negotiations(spot, option, offer) for option, offer in zip(options, offers, strict=True)]
        if len(options) == 1 or all(option.slack == math.inf for option in options):
            return chain(*series)
        firsts = [(draft, rest) for rest in series if (draft := next(rest, None))]
        order = by_cost([(draft.site._candidate.slack, draft.contract.cost) for draft, _ in firsts])
        return chain.from_iterable(chain([firsts[n][0]], firsts[n][1]) for n in order)

    def _negotiations(self, spot: Spot, candidate: Candidate, offer: Offer) -> Iterator[_Draft]:
        """Contracts with different choices, each asked for only when the one before has failed."""
        state, request = self._state, self._request
        if fault := offer_mismatch(request, spot, offer):
            self._note(Incompatible([fault]))
            self._spot_matters |= spot.link is not None
            return
        choices = ChoiceTree()
        rebuilds = 0
        for _ in range(state.limits.draws):
            outer, state.current = state.current, None
            site = draft = None
            try:
                links = joined(state, request, offer, choices)
                site = Site(state, request, candidate, spot, joins=links, scope=self._scope, choices=choices)
                draft = _Draft(site, offer, site._negotiate())
                self._spot_matters = True
            except Refused as refusal:
                self._note(refusal)
                # A value that is refused before anything was looked at will be refused everywhere.
                self._spot_matters |= (
                    not site or site._depends_on_position or refusal.faults[0].rule != "contract.parameter"
                )
            finally:
                state.current = outer
            if draft:
                yield draft
                rebuilds += 1
            if not choices.backtrack():
                return
            if rebuilds > state.limits.rebuilds:
                self._stop_at("rebuilds")
                return
        self._stop_at("draws")

    def _attempt(self, draft: _Draft) -> bool:
        """Build a draft. If it is refused, take it back, note why and return False."""
        unexplored = self._state.unexplored
        try:
            with self._state.journal.transaction():
                self._realise(draft)
                if self._then:
                    self._follow_ups_failed += 1
                    self._then()
        except Refused as refusal:
            self._note(refusal)
            if self._state.unexplored > unexplored:
                why = "its finished parts had other choices, and those were not tried"
                self._cut_short[Fault("limits.search", self._request.id, None, why)] = None
            return False
        return True

    def _realise(self, draft: _Draft) -> None:
        state, site = self._state, draft.site
        since = state.journal.clock
        component = site._candidate.component
        node = self._enter(draft)
        build = Build(site, node, partial(place, state))
        outer, state.current = state.current, node.id
        try:
            component.realise(build, draft.contract.plan)
            build._flush()
            state.current = None
            node.parameters = described({**component.parameters, **site._chooser.chosen})
            node.drawn = Preview(self._request.part, site._candidate, site._chooser.chosen, site._previews)
            node.dependencies = list(site._dependencies)
            state.graph.index_dependencies(node)
            checking.finalise(state, node, self._request, since)
        finally:
            state.current = outer

    def _enter(self, draft: _Draft) -> Node:
        """Record the component and its links before it writes anything."""
        state, request = self._state, self._request
        site = draft.site
        state.budget.allow("components", request.id, len(state.graph.nodes) + 1)
        contract = draft.contract.placed(site.frame)
        if contract.facts:
            contract = replace(contract, facts=described(contract.facts))
        if any(port.terms for port in contract.ports):
            contract = replace(
                contract, ports=tuple(replace(port, terms=described(port.terms)) for port in contract.ports)
            )
        if len({port.name for port in contract.ports}) < len(contract.ports):
            raise ValueError(f"the contract of {request.id} has two ports with one name")
        for claim in contract.claims:
            state.limits.fit(claim.space.bounds, request.id)
        node = Node(
            id=request.id,
            type=site._candidate.component.type,
            frame=site.frame,
            scope=self._scope.key.hex(),
            rank=request.rank,
            allowance=site._allowance.inside(contract.envelope),
            offer=draft.offer,
            contract=contract,
            binding=site._binding,
            revision=len(state.edits),
            component=site._candidate.component,
        )
        state.graph.add(node)
        state.journal.put(state.requests, node.id, self._asked)
        trim_promises(state, node)
        if contract.invariants or contract.obligations:
            state.watches.register(state.graph.lineage(node.id))
        if contract.withdrawals:
            start_withdrawals(state, node)
        if node.binding:
            state.graph.associate(Association(ATTACHED, node.id, node.binding.host, node.binding.port))
        for link in site._joins.values():
            state.graph.associate(Association(CONNECTS, node.id, link.owner.id, link.port.name))
        if state.edit_queue:
            alert_askers(state, node)
            for rival in later_rivals(state, node):
                state.edit_queue.add(rival)
        return node

    def _note(self, refusal: Refused) -> None:
        """Keep the faults of a failed attempt for the final refusal."""
        if isinstance(refusal, OutOfBudget):
            raise refusal
        for fault in refusal.faults:
            if isinstance(refusal, Exhausted) and fault.rule.startswith("limits."):
                self._cut_short[fault] = None
            elif len(self._faults) < _FAULTS_KEPT and fault not in self._faults:
                self._faults.append(fault)
        if isinstance(refusal, Exhausted) and not self._cut_short:  # a component's own search gave up
            self._cut_short[refusal.faults[0]] = None

    def _stop_at(self, limit: str) -> None:
        why = f"stopped with choices untried at Limits({limit}={getattr(self._state.limits, limit)})"
        self._cut_short[Fault(f"limits.{limit}", self._request.id, None, why)] = None
