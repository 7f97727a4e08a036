"""All that a component is given in order to negotiate: its place, its surroundings and its randomness."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from functools import cached_property, partial, reduce
from typing import Any, TypeVar, overload

from hearth.blocks import State, block
from hearth.geometry import Box, Frame, Pos
from hearth.geometry.keys import key_of
from hearth.kernel.choosing.candidates import Candidate, Part, by_cost, candidates
from hearth.kernel.choosing.parameter_choices import ChoiceTree, Chooser
from hearth.kernel.context.spots import ResolvedPort, Spot
from hearth.kernel.context.view import View, port_dependency
from hearth.kernel.protocol.component import check_declared, kind_of
from hearth.kernel.protocol.contract import Contract
from hearth.kernel.protocol.domains import Domain
from hearth.kernel.protocol.facts import Fact
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.protocol.outcomes import Exhausted, Incompatible, OutOfBudget, Refused
from hearth.kernel.protocol.ports import Port
from hearth.kernel.protocol.refusal_wording import short_repr
from hearth.kernel.protocol.seeds import SeedScope, Stream
from hearth.kernel.store import lookups
from hearth.kernel.store.records import ROOT, Allowance, Binding, Node, Preview, parent_of
from hearth.kernel.store.requests import Override, Request, checked_name, frame_at, scope_of, with_preview
from hearth.kernel.store.state import SceneState
from hearth.kernel.writing.obstacles import obstacle_at

_T = TypeVar("_T")


class Site(View):
    """A component's view, in its own frame. If what it reads here changes, the component is generated again."""

    def __init__(
        self,
        state: SceneState,
        request: Request,
        candidate: Candidate,
        spot: Spot,
        *,
        joins: Mapping[str, ResolvedPort],
        scope: SeedScope,
        choices: ChoiceTree,
        outer: Site | None = None,
    ) -> None:
        #: The component's path in the scene.
        self.id = request.id
        #: A `PartEdit` for each edit so far of a child whose contract has `stands_for`, oldest first.
        self.part_edits = request.part_edits
        key_of(spot.frame.origin)  # raises if it is too far out
        self._candidate = candidate
        self._spot = spot
        self._joins = joins
        self._scope = scope
        self._choices = choices
        #: The site of the component that is previewing or sketching this one.
        self._outer = outer
        self._previews: dict[str, Preview] = dict(request.preview.inner) if request.preview else {}
        self._facts: dict[str, Any] = {}
        kind = kind_of(candidate.component.type)
        # A bound method would tie the site into a cycle, which only the collector could free.
        self._enclosing: Callable[[str | None], SeedScope] = partial(_enclosing, state, self.id, kind, scope, outer)
        self._chooser = Chooser(self.id, candidate.component, scope, choices, self._enclosing)
        if request.preview:
            self._chooser.chosen.update(request.preview.chosen)
        links = [spot.link, *joins.values()] if spot.link else joins.values()
        dependencies = outer._dependencies if outer else [port_dependency(*link) for link in links]
        self._binding = spot.binding
        above = outer._allowance if outer else _allowance_of(state, parent_of(self.id))
        join_slots = [
            Binding(owner.id, port.name, port.region.bounds, inset=False) for _, owner, port in joins.values()
        ]
        allowance = above.of_child(self.id, kind, self._binding, *join_slots)
        for constraint in candidate.constraints:
            allowance = allowance.inside(constraint.within and spot.frame.box(constraint.within))
        super().__init__(state, spot.frame, allowance, request.rank, dependencies=dependencies, contact=True)

    @property
    def overview(self) -> View:
        """The same view for planning. If what is read through it changes, the component is only checked again."""
        self._depends_on_position = True
        return View(
            self._state, self.frame, self._allowance, self._rank, dependencies=self._dependencies, contact=False
        )

    @property
    def room(self) -> Box | None:
        """The space that the ancestors' envelopes and `constrain` leave; None if they set no bound."""
        self._depends_on_position = True
        return self._allowance.envelope and self.frame.inverse().box(self._allowance.envelope)

    @property
    def within(self) -> Box | None:
        """The box that `constrain` gives this component itself. Unlike `room`, it is the same wherever it is tried."""
        boxes = [each.within for each in self._candidate.constraints if each.within]
        return reduce(Box.clipped, boxes) if boxes else None

    @cached_property
    def port(self) -> Port:
        """The port that the component is attached to: its origin is the anchor, and `port.slot` its space."""
        if self._spot.link is None:
            raise ValueError(f"{self.id} is attached to no port; what needs one cannot be previewed")
        self._depends_on_position = True
        return self._spot.link.port.placed(self.frame.inverse())

    def joined(self, name: str) -> Port:
        """The port that was given for one of the `joins` in the component's offer."""
        self._depends_on_position = True
        return self._joins[name].port.placed(self.frame.inverse())

    @overload
    def choose(
        self, name: str, param: Domain[_T], where: Callable[[_T], bool] | None = None, because: str = ""
    ) -> _T: ...
    @overload
    def choose(
        self, name: str, param: _T | Domain[_T], where: Callable[[_T], bool] | None = None, because: str = ""
    ) -> _T: ...
    def choose(self, name: str, param: Any, where: Callable[[Any], bool] | None = None, because: str = "") -> Any:
        """Draw a parameter's value among those that pass `where`. A locked value that fails is refused, not changed."""
        return self._chooser.choose(name, param, where, because)

    def random(self, purpose: str) -> Stream:
        """A stream for details that need no second try. The same purpose always gives the same numbers."""
        return self._scope.stream("random", purpose)

    @overload
    def fact(self, name: Fact[_T]) -> _T | None: ...
    @overload
    def fact(self, name: str) -> Any: ...
    def fact(self, name: str | Fact[Any]) -> Any:
        """The nearest fact of some name, from the host upward or else from the parent upward; None without one.

        A plain name gives the JSON value, and a `Fact` the decoded one.
        """
        if isinstance(name, Fact):
            return name.read({name.name: self.fact(name.name)})
        if name not in self._facts:
            self._facts[name] = self._outer.fact(name) if self._outer else self._read_fact(name)
        return self._facts[name]

    def _read_fact(self, name: str) -> Any:
        starts = (self._binding.host if self._binding else ROOT, parent_of(self.id))
        holder = lookups.fact_holder(self._state, name, starts)
        ask = partial(lookups.fact, self._state, name, starts)
        return self._asked(f"fact {name}", ask, (holder.id,) if holder else ())

    def fit(self, box: Box) -> None:
        """Refuse a box that is larger than a scene may be, before anything of that size is computed."""
        self._state.limits.fit(box, self.id)

    def substitute(self, what: str | State) -> State | None:
        """The block itself or, if the scene bans it, its likeliest substitute or None. Only a planner needs to ask."""
        state, bans = block(what), self._state.bans
        if bans and bans.mask[state.id]:
            return next(iter(bans.options(state, "south")), None)
        return state

    def refusal(self, rule: str, why: str, at: Pos | None = None) -> Incompatible:
        """The error to raise when the component cannot stand here with the values that it has chosen."""
        return Incompatible([Fault(rule, self.id, self.frame.pos(at or (0, 0, 0)), why)])

    def blocked(self, rule: str, why: str, at: Pos) -> Incompatible:
        """Like `refusal`, for a cell that is not free: the reason goes on to name the claim or block, and its owner."""
        cell = self.frame.pos(at)
        obstacle = obstacle_at(self._state, self._allowance, cell, self._rank)
        if obstacle is None:
            return self.refusal(rule, why, at)
        return Incompatible([Fault(rule, self.id, cell, f"{why}: {obstacle.description}", obstacle.owner)])

    def preview(
        self,
        name: str,
        part: Part,
        at: Pos | Frame = (0, 0, 0),
        facing: str = "south",
        facts: Mapping[str, Any] | None = None,
    ) -> Contract:
        """The contract that a child would accept. Placed later under the same name, it keeps these choices.

        `facts` are those that this component is going to state.
        """
        frame = frame_at(at, facing)
        request = with_preview(Request(f"{self.id}/{checked_name(name)}", part, self._rank), self._previews)
        request = self._state.overrides.get(request.id, Override()).applied(request)
        scope = scope_of(request, self._scope)
        spot = Spot(self.frame.then(frame))

        def site_for(candidate: Candidate, choices: ChoiceTree) -> Site:
            site = Site(self._state, request, candidate, spot, joins={}, scope=scope, choices=choices, outer=self)
            site._facts.update(facts or {})
            return site

        options = _in_order(request, scope, site_for)
        site = site_for(options[self._choices.first(len(options))], self._choices)
        contract = site._negotiate()
        self._previews[name] = Preview(part, site._candidate, site._chooser.chosen, site._previews)
        return contract.placed(frame)

    def sketch(self, path: str, part: Part, facts: Mapping[str, Any] | None = None, edited: bool = True) -> Contract:
        """The first contract that a descendant, such as `inn/building`, would accept, in its own frame.

        Unlike a preview it binds nothing, so the descendant can be edited without this component's being replanned.
        `facts` are those that this component is going to state. Without `edited`, edits of the descendant are ignored.
        """
        scope = self._scope
        request = Request(self.id, part, self._rank)
        for name in path.split("/"):
            request = Request(f"{request.id}/{checked_name(name)}", part, self._rank)
            if edited:
                request = self._state.overrides.get(request.id, Override()).applied(request)
            scope = scope_of(request, scope)

        def site_for(candidate: Candidate, choices: ChoiceTree) -> Site:
            site = Site(
                self._state, request, candidate, Spot(self.frame), joins={}, scope=scope, choices=choices, outer=self
            )
            site._dependencies = []  # what it reads here is not what it will read where it stands
            site._facts.update(facts or {})
            return site

        options = _in_order(request, scope, site_for)
        choices = ChoiceTree()
        while True:
            try:
                return site_for(options[choices.first(len(options))], choices)._negotiate()
            except OutOfBudget:
                raise
            except Refused as refusal:
                if not choices.backtrack():
                    raise
                draws = self._state.limits.draws
                if choices.attempt >= draws:
                    why = f"stopped with choices untried at Limits(draws={draws})"
                    raise Exhausted([*refusal.faults, Fault("limits.draws", request.id, None, why)]) from refusal

    def former(self, name: str) -> Node | None:
        """The child of this name as it was before the edit in progress, so that a choice can be made as before.

        Editing one wing of a house builds the whole house again, and its plot too, which asks for its former footing.
        The result is None in a first build, and in any edit but that of a component whose contract has `stands_for`.
        """
        return self._state.former.get(f"{self.id}/{name}")

    def first(self, count: int) -> int:
        """The earliest of so many options, listed best first, with which no attempt has failed yet."""
        return self._choices.first(count)

    @property
    def attempt(self) -> int:
        """How many attempts at this position have failed."""
        return self._choices.attempt

    def settle(self) -> None:
        """Keep the choices made so far, whatever fails later: for a plan that is too slow to repeat for every draw."""
        self._choices.keep_choices()

    def _negotiate(self) -> Contract:
        """Get the component's contract, check its shape and apply the conditions of `constrain`."""
        component = self._candidate.component
        self._state.budget.spend("attempts", self.id)
        self._state.budget.allow("depth", self.id, len(self._allowance.kinds))
        if not component.type:
            raise TypeError(f"{type(component).__name__} needs a `type`, such as 'window.casement'")
        check_declared(type(component))
        try:
            contract = component.negotiate(self)
        except TypeError as error:
            if name := self._domain_named_in(error):
                advice = f"give a plain value, or choose one in negotiate with site.choose({name!r}, self.{name})"
                raise TypeError(f"{type(component).__name__} cannot use {name} as a domain; {advice}") from error
            raise
        if not isinstance(contract, Contract):
            raise TypeError(f"{type(component).__name__}.negotiate must return a Contract, not {short_repr(contract)}")
        contract.check(component.type)
        for constraint in self._candidate.constraints:
            contract = constraint.applied(contract, self.id)
        return contract

    def _domain_named_in(self, error: TypeError) -> str | None:
        """The parameter, still a domain, whose class Python names in an error such as that of `self.height - 1`."""
        for name, param in self._candidate.component.parameters.items():
            if (
                isinstance(param, Domain)
                and name not in self._chooser.chosen
                and f"'{type(param).__name__}'" in str(error)
            ):
                return name
        return None


def _enclosing(
    state: SceneState, site_id: str, own_kind: str, scope: SeedScope, outer: Site | None, kind: str | None
) -> SeedScope:
    """The scope of the nearest component of a kind, from a site outward; that of the scene if there is none."""
    if kind is None:
        return state.scope("")
    if kind == own_kind:
        return scope
    if outer:
        return outer._enclosing(kind)
    ancestors = state.graph.lineage(parent_of(site_id))
    return state.scope(next((node.id for node in ancestors if node.kind == kind), ""))


def _allowance_of(state: SceneState, component_id: str) -> Allowance:
    return state.graph.nodes[component_id].allowance if component_id else Allowance()


def _in_order(request: Request, scope: SeedScope, site_for: Callable[[Candidate, ChoiceTree], Site]) -> list[Candidate]:
    """The candidates of a previewed or sketched part, in the order in which placing it would try them."""
    options = [request.preview.candidate] if request.preview else candidates(request.part, scope)
    if any(option.slack < math.inf for option in options):
        return [
            options[n] for n in by_cost([(option.slack, _cost(site_for(option, ChoiceTree()))) for option in options])
        ]
    return options


def _cost(site: Site) -> float:
    try:
        return site._negotiate().cost
    except OutOfBudget:
        raise
    except Refused:
        return math.inf
