"""Expressions: trees of operators and their arguments, which compare by value and print as Python."""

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
    """A callable that checks its arguments and returns an expression. `function` evaluates that expression."""

    def __init__(self, kind: type[_E], function: Callable[..., Any], spelling: str = "", skipped: int = 0) -> None:
        """`spelling` is a sign, `METHOD`, or empty for a call. Callers omit the first `skipped` parameters."""
        self.kind = kind
        self.function = function
        self.spelling = spelling
        self.name = function.__name__.lstrip("_")
        parameters = list(inspect.signature(function).parameters.values())[skipped:]
        self.__signature__ = inspect.Signature(parameters)
        self.__doc__ = inspect.getdoc(function)
        if self.__doc__:  # help() shows no signature for an instance, so the docstring ends with it
            plain = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
            self.__doc__ += f"\n\nCall it as {self.name}{plain}."
        self._hints = get_type_hints(function, include_extras=True)
        if unannotated := [name for name in self.__signature__.parameters if name not in self._hints]:
            raise TypeError(f"the operator {self.name} needs a type annotation on {', '.join(unannotated)}")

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
    """An immutable tree of operators. Two are equal when they have the same operators and arguments."""

    operator: Operator[..., Any]
    arguments: Mapping[str, Any]
    #: A digest of the whole tree, so that comparing never walks it.
    _key: bytes = field(init=False)

    # Without this, `numpy.float64(2) * field` would be handled by numpy instead of by the field.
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
        """Python source that evaluates to this expression."""
        texts: dict[Expression, str] = {}
        for part in parts_of(self):
            texts[part] = _source_of(part, texts)
        return texts[self]


class Description(Expression):
    """An expression that is evaluated once, when it is created. The result is kept as `meaning`."""

    meaning: Any

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "meaning", self.operator.function(**self.arguments))


def describes(kind: type[_E], spelling: str = "") -> Callable[[Callable[_P, Any]], Operator[_P, _E]]:
    """A decorator that makes a function into an operator returning `kind`, a subclass of `Description`."""
    return lambda function: Operator(kind, function, spelling)


def parts_of(whole: Expression) -> list[Expression]:
    """List each distinct subexpression once, after its operands.

    This is a loop and not a recursion, since a sum of many terms is a deep tree.
    """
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
    """Text that is the same for equal arguments. 2 and 2.0 are equal."""
    if isinstance(value, Expression):
        return value._key.hex()
    if isinstance(value, tuple):
        return f"({','.join(map(_identity, value))})"
    return repr(int(value) if isinstance(value, float) and value.is_integer() else value)


def _source_of(part: Expression, texts: Mapping[Expression, str]) -> str:
    """The Python source of one expression, given that of its operands."""

    def text(value: object, binding: int = 0) -> str:
        if isinstance(value, tuple):
            items = ", ".join(map(text, value))
            return f"({items},)" if len(value) == 1 else f"({items})"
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
