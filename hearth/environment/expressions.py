"""Expressions: an operator and its arguments, which compare by value and print as they were written."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from typing import Any, Generic, ParamSpec, TypeVar, get_type_hints

from hearth.environment.parameters import conformed

_P = ParamSpec("_P")
_E = TypeVar("_E", bound="Expression")

#: The spelling of an operator that follows its first argument and a dot.
METHOD = "."
#: How tightly Python binds each sign. Calls and methods bind tighter than all.
_BINDING = {"|": 1, "&": 2, "+": 3, "-": 3, "*": 4, "/": 4}
_TIGHTEST = 5


class Operator(Generic[_P, _E]):
    """Calling it checks the arguments and makes an expression; `function` says what that expression means."""

    def __init__(self, kind: type[_E], function: Callable[..., Any], spelling: str = "", skipped: int = 0) -> None:
        self.kind, self.function, self.spelling = kind, function, spelling
        self.name = function.__name__.lstrip("_")
        self.__doc__ = function.__doc__
        self.__signature__ = inspect.Signature(list(inspect.signature(function).parameters.values())[skipped:])
        self._hints = get_type_hints(function, include_extras=True)
        if bare := [name for name in self.__signature__.parameters if name not in self._hints]:
            raise TypeError(f"the operator {self.name} needs a type annotation on {', '.join(bare)}")

    def __call__(self, *args: _P.args, **kwargs: _P.kwargs) -> _E:
        try:
            bound = self.__signature__.bind(*args, **kwargs)
        except TypeError as error:
            raise TypeError(f"{self.name}(): {error}") from None
        bound.apply_defaults()
        arguments = {
            name: conformed(value, self._hints[name], f"{self.name}({name}=...)")
            for name, value in bound.arguments.items()
        }
        return self.kind(self, arguments)

    def __repr__(self) -> str:
        return f"<operator {self.name}>"


@dataclass(frozen=True, eq=False, repr=False)
class Expression:
    """An immutable tree of operators. Two are equal when they are written alike."""

    operator: Operator[..., Any]
    arguments: Mapping[str, Any]
    #: A digest of the whole tree, so that comparing never walks it.
    _key: bytes = field(init=False)

    # Without this, `numpy.float64(2) * field` would be numpy's to work out.
    __array_ufunc__ = None

    def __post_init__(self) -> None:
        # Two operators may share a name, so the key is good only within this process.
        text = f"{id(self.operator)}{_identity(tuple(self.arguments.values()))}"
        object.__setattr__(self, "_key", blake2b(text.encode(), digest_size=16).digest())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Expression) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __deepcopy__(self: _E, memo: object) -> _E:
        return self

    def __repr__(self) -> str:
        return self.expression

    @cached_property
    def expression(self) -> str:
        """The Python that makes it."""
        texts: dict[Expression, str] = {}
        for part in parts_of(self):
            texts[part] = _written(part, texts)
        return texts[self]


class Description(Expression):
    """An expression whose operator runs once, as it is written, and gives a plain value: its `meaning`."""

    meaning: Any

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "meaning", self.operator.function(**self.arguments))


def describes(kind: type[_E], spelling: str = "") -> Callable[[Callable[_P, Any]], Operator[_P, _E]]:
    """Make a function into an operator of a kind of `Description`."""
    return lambda function: Operator(kind, function, spelling)


def parts_of(whole: Expression) -> list[Expression]:
    """Each distinct subexpression once, after its operands. A loop, since a sum of many terms is a deep tree."""
    done: dict[Expression, None] = {}
    pending = [whole]
    while pending:
        waiting = [each for each in _operands(tuple(pending[-1].arguments.values())) if each not in done]
        if waiting:
            pending += reversed(waiting)
        else:
            done[pending.pop()] = None
    return list(done)


def _operands(value: object) -> Iterator[Expression]:
    if isinstance(value, Expression):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from _operands(item)


def _identity(value: object) -> str:
    if isinstance(value, Expression):
        return value._key.hex()
    if isinstance(value, tuple):
        return f"({','.join(map(_identity, value))})"
    return repr(int(value) if isinstance(value, float) and value.is_integer() else value)


def _written(part: Expression, texts: Mapping[Expression, str]) -> str:
    def text(value: object, binding: int = 0) -> str:
        if isinstance(value, tuple):
            return f"({', '.join(map(text, value))}{',' * (len(value) == 1)})"
        if not isinstance(value, Expression):
            return repr(value)
        loose = _BINDING.get(value.operator.spelling, _TIGHTEST) < binding
        return f"({texts[value]})" if loose else texts[value]

    operator, given = part.operator, list(part.arguments.items())
    if binding := _BINDING.get(operator.spelling):
        return f"{text(given[0][1], binding)} {operator.spelling} {text(given[1][1], binding + 1)}"
    owner = f"{text(given.pop(0)[1], _TIGHTEST)}." if operator.spelling == METHOD else ""
    shown, named = [], False
    for name, value in given:
        parameter = operator.__signature__.parameters[name]
        # A bare number among several arguments says little, so it is named, like all that follow it.
        named |= parameter.default is not parameter.empty or parameter.kind is parameter.KEYWORD_ONLY
        named |= isinstance(value, int | float) and len(given) > 1 and not owner
        if value != parameter.default:
            shown.append(f"{name}={text(value)}" if named else text(value))
    return f"{owner}{operator.name}({', '.join(shown)})"
