"""Settling domains, and remembering failed combinations so that a retry is a different one."""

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
from hearth.kernel.protocol.refusal_wording import quoted
from hearth.kernel.protocol.seeds import SeedScope, Stream

Condition = Callable[[Any], bool] | None

#: Values in a domain whose every value must be put to a condition.
_MOST_TESTED = 100_000
_COUNTS = f"a count cannot be negative, or above {MOST_REPEATS:,}"


class Trail:
    """The tree of choices made while placing one component at one position."""

    def __init__(self) -> None:
        self.attempt = 0
        self._path: tuple[int, ...] = ()
        self._settled: tuple[int, ...] = ()
        self._widths: list[int] = []
        self._spent: dict[tuple[int, ...], list[int]] = {}

    def pick(self, stream: Stream, weights: Sequence[float] | None, total: int, feasible: Sequence[int]) -> int:
        """One of the feasible options that still has an untried continuation."""
        spent, feasible = self._spent.get(self._path, ()), self._settled[len(self._path) :][:1] or feasible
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
        options = self._settled[len(self._path) :][:1] or range(total)
        self._path += (next(index for index in options if index not in spent),)
        self._widths.append(len(options))
        return self._path[-1]

    def settle(self) -> None:
        """Rule out every other value for the choices made so far."""
        self._settled, self._widths = self._path, [1] * len(self._widths)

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
        trail: Trail,
        enclosing: Callable[[str | None], SeedScope],
    ) -> None:
        self.chosen: dict[str, Any] = {}
        self._id, self._component = component_id, component
        self._scope, self._trail, self._enclosing = scope, trail, enclosing

    def choose(self, name: str, param: Any, where: Condition = None, because: str = "") -> Any:
        """The parameter's value. Once settled it stays, and a later condition can only refuse it."""
        kinds = plain_types(type(self._component), name)  # type: ignore[arg-type]  # classes are hashable

        def checked(value: Any) -> bool:
            number = isinstance(value, Integral) and (int in kinds or float in kinds)
            # To Python True is 1, so Terrain(water=True) would flood up to y = 1.
            if not (isinstance(value, kinds) or number) or (isinstance(value, bool) and number and bool not in kinds):
                wanted = " or ".join(kind.__name__ for kind in kinds).replace("NoneType", "None")
                raise TypeError(f"{type(self._component).__name__}({name}=...) takes {wanted}, not {quoted(value)}")
            return not where or where(value)

        value = self._resolve(name, self.chosen.get(name, param), checked if kinds and where else where, because)
        if kinds and not where:
            checked(value)
        self.chosen[name] = value
        return value

    def _resolve(self, name: str, param: Any, where: Condition, because: str) -> Any:
        match param:
            case Options():
                return self._resolve(f"{name}.", self._option(name, param, where, because), where, because)
            case Dependent():
                source = param.on
                settled = (
                    self.choose(source, self.chosen[source] if source in self.chosen else self._field(source))
                    if isinstance(source, str)
                    else self._resolve(f"{name}<", source, None, "")
                )
                return self._resolve(name, param.derive(settled), where, because)
            case Shared():
                # A fresh trail: others rely on this draw, so a retry here must not change it.
                common = Chooser(self._id, self._component, self._enclosing(param.within), Trail(), self._enclosing)
                value = common.choose(f"shared {param.name}", param.domain)
            case Repeat():
                count = self._resolve(f"{name}#", param.count, lambda n: 0 <= n <= MOST_REPEATS, _COUNTS)
                value = tuple(self._resolve(f"{name}#{n}", param.item, None, "") for n in range(count))
            case dict() if _has_domain(param):
                value = {key: self._resolve(f"{name}[{key}]", item, None, "") for key, item in param.items()}
            case list() | tuple() if _has_domain(param):
                items = [(item, self._resolve(f"{name}#{n}", item, None, "")) for n, item in enumerate(param)]
                value = tuple(one for item, drawn in items for one in (drawn if isinstance(item, Repeat) else [drawn]))
            case _:
                value = param
        if where and not where(value):
            raise self._refusal(f"{name.rstrip('.#')}={quoted(value)} cannot be kept", because)
        return value

    def _field(self, name: str) -> Any:
        if name not in self._component.parameters:
            raise ValueError(f"depends({name!r}, ...) names no parameter of {self._component.type}")
        return self._component.parameters[name]

    def _option(self, name: str, domain: Options[Any], where: Condition, because: str) -> Any:
        values = domain.values
        feasible: Sequence[int] = range(len(values))
        if where:
            if len(values) > _MOST_TESTED:
                parameter = f"{name.rstrip('.#')}={quoted(domain)}"
                raise ValueError(f"{parameter} is past the limit of {_MOST_TESTED:,} values to test")
            feasible = [n for n, value in enumerate(values) if isinstance(value, Domain) or where(value)]
        if not feasible:
            raise self._refusal(f"no value of {name.rstrip('.#')}={quoted(domain)} can be used", because)
        stream = self._scope.stream("choice", name, self._trail.attempt)
        return values[self._trail.pick(stream, domain.weights, len(values), feasible)]

    def _refusal(self, what: str, because: str) -> Incompatible:
        return Incompatible([Fault("contract.parameter", self._id, None, f"{what}: {because}" if because else what)])
