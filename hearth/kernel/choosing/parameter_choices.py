"""Drawing values from domains, and remembering failed combinations so that a retry is a different one."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import accumulate
from numbers import Integral
from typing import Any

from hearth.kernel.protocol.component import Component, plain_types
from hearth.kernel.protocol.domains import MOST_REPEATS, Dependent, Domain, Options, Repeat, Shared
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.protocol.outcomes import Incompatible
from hearth.kernel.protocol.refusal_wording import short_repr
from hearth.kernel.protocol.seeds import SeedScope, Stream

Condition = Callable[[Any], bool] | None

#: The most values that a domain may have if each must be tested by a condition.
_MOST_TESTED = 100_000
_COUNTS = f"a count cannot be negative, or above {MOST_REPEATS:,}"


class ChoiceTree:
    """The tree of choices made while placing one component at one position."""

    def __init__(self) -> None:
        self.attempt = 0
        #: The option taken at each choice of this attempt.
        self._path: tuple[int, ...] = ()
        #: The first choices, where `keep_choices` has fixed them.
        self._kept: tuple[int, ...] = ()
        #: How many options each choice of this attempt had.
        self._widths: list[int] = []
        #: For the choices up to some point: the next options with which every continuation has failed.
        self._spent: dict[tuple[int, ...], list[int]] = {}

    def pick(self, stream: Stream, weights: Sequence[float] | None, total: int, feasible: Sequence[int]) -> int:
        """One of the feasible options that still has an untried continuation."""
        spent = self._spent.get(self._path, ())
        feasible = self._kept_option() or feasible
        # Drawing among all options first keeps the result steady when only the others' feasibility changes.
        index = weighted(stream, weights, range(total))
        if index in spent or index not in feasible:
            index = weighted(stream, weights, feasible)
            while index in spent:
                index = feasible[(feasible.index(index) + 1) % len(feasible)]
        self._path += (index,)
        self._widths.append(len(feasible))
        return index

    def first(self, total: int) -> int:
        """The earliest of some options, listed best first, that still has an untried continuation."""
        spent = self._spent.get(self._path, ())
        options = self._kept_option() or range(total)
        self._path += (next(index for index in options if index not in spent),)
        self._widths.append(len(options))
        return self._path[-1]

    def keep_choices(self) -> None:
        """Rule out every other value for the choices made so far."""
        self._kept = self._path
        self._widths = [1] * len(self._widths)

    def _kept_option(self) -> tuple[int, ...]:
        """The only option for the next choice, if it is fixed; otherwise empty."""
        return self._kept[len(self._path) :][:1]

    @property
    def has_alternatives(self) -> bool:
        return any(width > 1 for width in self._widths)

    def backtrack(self) -> bool:
        """Record that the current combination failed. False once every combination has."""
        path, widths = self._path, self._widths
        self._path, self._widths = (), []
        self.attempt += 1
        while path:
            spent = self._spent.setdefault(path[:-1], [])
            spent.append(path[-1])
            if len(spent) < widths.pop():
                return True
            path = path[:-1]
        return False


def weighted(stream: Stream, weights: Sequence[float] | None, indices: Sequence[int]) -> int:
    """One of the indices, each as likely as its weight."""
    if weights is None:
        return stream.pick(indices)
    totals = list(accumulate(weights[index] for index in indices))
    return indices[min(bisect(totals, stream.fraction() * totals[-1]), len(indices) - 1)]


def _has_domain(value: object) -> bool:
    if isinstance(value, list | tuple | dict):
        return any(map(_has_domain, value.values() if isinstance(value, dict) else value))
    return isinstance(value, Domain)


class Chooser:
    """Draws the parameters of one component, each from a stream of its own name."""

    def __init__(
        self,
        component_id: str,
        component: Component,
        scope: SeedScope,
        choices: ChoiceTree,
        enclosing: Callable[[str | None], SeedScope],
    ) -> None:
        self.chosen: dict[str, Any] = {}
        self._id = component_id
        self._component = component
        self._scope = scope
        self._choices = choices
        self._enclosing = enclosing

    def choose(self, name: str, param: Any, where: Condition = None, because: str = "") -> Any:
        """The parameter's value. Once drawn it stays, and a later condition can only refuse it."""
        kinds = plain_types(type(self._component), name)  # type: ignore[arg-type]  # classes are hashable

        def checked(value: Any) -> bool:
            number = isinstance(value, Integral) and (int in kinds or float in kinds)
            # To Python True is 1, so Terrain(water=True) would flood up to y = 1.
            if not (isinstance(value, kinds) or number) or (isinstance(value, bool) and number and bool not in kinds):
                wanted = " or ".join(kind.__name__ for kind in kinds).replace("NoneType", "None")
                raise TypeError(f"{type(self._component).__name__}({name}=...) takes {wanted}, not {short_repr(value)}")
            return not where or where(value)

        value = self._resolve(name, self.chosen.get(name, param), checked if kinds and where else where, because)
        if kinds and not where:
            checked(value)
        self.chosen[name] = value
        return value

    def _resolve(self, name: str, param: Any, where: Condition, because: str) -> Any:
        """Replace every domain in a parameter by a value. The suffixes of `name` give each draw its own stream."""
        match param:
            case Options():
                return self._resolve(f"{name}.", self._option(name, param, where, because), where, because)
            case Dependent():
                return self._resolve(name, param.derive(self._source_value(name, param.on)), where, because)
            case Shared():
                # A tree of its own: others rely on this draw, so a retry here must not change it.
                common = Chooser(
                    self._id, self._component, self._enclosing(param.within), ChoiceTree(), self._enclosing
                )
                value = common.choose(f"shared {param.name}", param.domain)
            case Repeat():
                count = self._resolve(f"{name}#", param.count, lambda n: 0 <= n <= MOST_REPEATS, _COUNTS)
                value = tuple(self._resolve(f"{name}#{n}", param.item, None, "") for n in range(count))
            case dict() if _has_domain(param):
                value = {key: self._resolve(f"{name}[{key}]", item, None, "") for key, item in param.items()}
            case list() | tuple() if _has_domain(param):
                value = self._resolve_items(name, param)
            case _:
                value = param
        if where and not where(value):
            raise self._refusal(f"{name.rstrip('.#')}={short_repr(value)} cannot be kept", because)
        return value

    def _resolve_items(self, name: str, items: Sequence[Any]) -> tuple[Any, ...]:
        """The values of a list's items, with those of a `repeat` spliced in."""
        values: list[Any] = []
        for number, item in enumerate(items):
            drawn = self._resolve(f"{name}#{number}", item, None, "")
            values += drawn if isinstance(item, Repeat) else [drawn]
        return tuple(values)

    def _source_value(self, name: str, source: str | Domain[Any]) -> Any:
        """The value that a `depends` is derived from: another parameter's, or a draw of its own."""
        if not isinstance(source, str):
            return self._resolve(f"{name}<", source, None, "")
        if source in self.chosen:
            return self.choose(source, self.chosen[source])
        if source not in self._component.parameters:
            raise ValueError(f"depends({source!r}, ...) names no parameter of {self._component.type}")
        return self.choose(source, self._component.parameters[source])

    def _option(self, name: str, domain: Options[Any], where: Condition, because: str) -> Any:
        values = domain.values
        feasible: Sequence[int] = range(len(values))
        if where:
            if len(values) > _MOST_TESTED:
                parameter = f"{name.rstrip('.#')}={short_repr(domain)}"
                raise ValueError(f"{parameter} is past the limit of {_MOST_TESTED:,} values to test")
            feasible = [n for n, value in enumerate(values) if isinstance(value, Domain) or where(value)]
        if not feasible:
            raise self._refusal(f"no value of {name.rstrip('.#')}={short_repr(domain)} can be used", because)
        stream = self._scope.stream("choice", name, self._choices.attempt)
        return values[self._choices.pick(stream, domain.weights, len(values), feasible)]

    def _refusal(self, what: str, because: str) -> Incompatible:
        return Incompatible([Fault("contract.parameter", self._id, None, f"{what}: {because}" if because else what)])
