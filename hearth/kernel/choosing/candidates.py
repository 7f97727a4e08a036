"""`select` and `constrain`, and unwrapping them into the plain components that placement tries."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from hearth.geometry import Box, Frame
from hearth.kernel.choosing.parameter_choices import weighted
from hearth.kernel.protocol.component import Component, Offer
from hearth.kernel.protocol.contract import Contract, Requirement
from hearth.kernel.protocol.domains import Domain, Options
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.protocol.outcomes import Incompatible
from hearth.kernel.protocol.refusal_wording import short_repr
from hearth.kernel.protocol.seeds import SeedScope, Stream

#: What can be placed: a component, or `one_of` several.
Part: TypeAlias = Component | Domain[Component]


@dataclass(frozen=True)
class Selection(Component):
    """What `select` returns."""

    type = "selection"
    options: tuple[Part, ...]
    slack: float

    def offer(self) -> Offer:
        """What every option offers."""
        offers = [candidate.component.offer() for candidate in candidates(self, SeedScope.root(0))]
        first, *others = offers
        width, height, depth = map(min, zip(*(offer.size for offer in offers), strict=True))
        return Offer(
            needs=first.needs if all(other.needs == first.needs for other in others) else None,
            size=(width, height, depth),
            joins=first.joins,
            provides=tuple(kind for kind in first.provides if all(kind in other.provides for other in others)),
            guarantees=tuple(rule for rule in first.guarantees if all(rule in other.guarantees for other in others)),
        )


@dataclass(frozen=True)
class Constrained(Component):
    """What `constrain` returns."""

    type = "constrained"
    part: Part
    within: Box | None
    require: tuple[Requirement, ...]
    where: Callable[[Contract], bool] | None
    because: str

    def offer(self) -> Offer:
        inner = offer_of(self.part)
        return replace(inner, guarantees=(*inner.guarantees, *(requirement.rule for requirement in self.require)))

    def applied(self, contract: Contract, component_id: str) -> Contract:
        """The contract with the tighter envelope and the further obligations. It is refused if it fails `where`."""
        if self.where and not self.where(contract):
            raise Incompatible([Fault("contract.constraint", component_id, None, self.because)])
        envelope = contract.envelope
        if self.within:
            envelope = envelope.clipped(self.within) if envelope else self.within
        demanded = (replace(each, demanded=True) for each in self.require)
        return replace(contract, envelope=envelope, obligations=(*contract.obligations, *demanded))


def select(*options: Part, slack: float = math.inf) -> Component:
    """Whichever option fits the site. The seed picks among those that cost at most `slack` more than the cheapest."""
    if not options or not slack >= 0:
        raise ValueError("select() needs at least one option, and a slack of 0 or more")
    return Selection(options, slack)


def constrain(
    part: Part,
    *require: Requirement,
    within: Box | None = None,
    where: Callable[[Contract], bool] | None = None,
    because: str = "its contract does not meet the condition given to constrain()",
) -> Component:
    """The same component with further obligations, a tighter envelope or a test of its contract, in its own frame."""
    Contract(within, obligations=require).check("constrain()")
    return Constrained(part, within and Frame().box(within), require, where, because)


class Candidate(NamedTuple):
    """One plain component that a part may turn out to be."""

    component: Component
    constraints: tuple[Constrained, ...] = ()
    #: How much more than the cheapest candidate it may cost and still keep its place in the order.
    slack: float = math.inf


def by_cost(priced: list[tuple[float, float]]) -> list[int]:
    """The order for options given as slack and cost: those within their slack of the cheapest, then by cost."""
    least = min((cost for _, cost in priced), default=0.0)
    ranked = [(least if cost <= least + slack else cost, n) for n, (slack, cost) in enumerate(priced)]
    return [n for _, n in sorted(ranked)]


def offer_of(part: Part) -> Offer:
    """What a part offers; for several options, what they all do."""
    return part.offer() if isinstance(part, Component) else Selection((part,), math.inf).offer()


def candidates(part: Part, scope: SeedScope) -> list[Candidate]:
    """The plain components that a part stands for, in the order that the seed prefers."""
    if isinstance(part, Selection | Constrained) or not isinstance(part, Component):
        return _unwrapped(part, scope.stream("candidates"))
    return [Candidate(part)]


def _unwrapped(part: object, stream: Stream) -> list[Candidate]:
    match part:
        case Selection():
            unwrapped = _shuffled(part.options, None, stream)
            return [candidate._replace(slack=min(candidate.slack, part.slack)) for candidate in unwrapped]
        case Constrained():
            return [each._replace(constraints=(*each.constraints, part)) for each in _unwrapped(part.part, stream)]
        case Options():
            return _shuffled(part.values, part.weights, stream)
        case Component():
            return [Candidate(part)]
        case type() if issubclass(part, Component):
            raise TypeError(f"{part.__name__} is a class; write {part.__name__}() to make a component of it")
    raise TypeError(
        f"only a component or one_of() components can be placed, not {short_repr(part)}; arrange() takes others"
    )


def _shuffled(options: Sequence[object], weights: Sequence[float] | None, stream: Stream) -> list[Candidate]:
    left = list(range(len(options)))
    unwrapped = []
    while left:
        index = weighted(stream, weights, left)
        left.remove(index)
        unwrapped += _unwrapped(options[index], stream)
    return unwrapped
