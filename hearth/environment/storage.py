"""Expressions to and from JSON. Loading calls only the built-in operators and those that the caller passes."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from hearth.environment import basic_fields, blends, curves, fields, layers_and_ponds, shapes
from hearth.environment.expressions import Expression, Operator, parts_of

_VERSION = 1
_BUILT_IN = {
    each.name: each
    for module in (basic_fields, blends, curves, fields, layers_and_ponds, shapes)
    for each in vars(module).values()
    if isinstance(each, Operator)
}


def to_json(expression: Expression) -> str:
    """Write a field, shape, layer or pond as JSON text, which `from_json` reads.

    The text is a list of steps. A part that is used twice is listed once, and the last step is the whole expression.
    """
    numbers = {part: number for number, part in enumerate(parts_of(expression))}
    steps = [{"operator": _stored_name(part.operator), "arguments": dict(part.arguments)} for part in numbers]
    return json.dumps({"version": _VERSION, "steps": steps}, default=lambda part: {"step": numbers[part]})


def from_json(text: str, operators: Iterable[Operator[..., Any]] = ()) -> Any:
    """Read the field, shape, layer or pond that `to_json` wrote.

    It calls only Hearth's operators and those in `operators`, so pass any of your own that the expression uses. Any
    other operator, and malformed text, raise `ValueError`.
    """
    known = dict(_BUILT_IN)
    for each in operators:
        if known.setdefault(_stored_name(each), each) is not each:
            raise ValueError(f"two operators are named {each.name}; rename one")
    match json.loads(text):
        case {"version": version} if version != _VERSION:
            raise ValueError(f"this Hearth reads expressions of version {_VERSION}, not {version!r}")
        case {"version": _, "steps": [_, *_] as steps}:
            built: list[Expression] = []
            for step in steps:
                built.append(_rebuilt(step, known, built))
            return built[-1]
    raise ValueError("an expression in JSON is an object with a version and at least one step")


def _stored_name(operator: Operator[..., Any]) -> str:
    """An operator's name in JSON. A user's gets a prefix, so that it cannot clash with a built-in one added later."""
    return operator.name if _BUILT_IN.get(operator.name) is operator else f"user.{operator.name}"


def _rebuilt(step: object, known: Mapping[str, Operator[..., Any]], built: list[Expression]) -> Any:
    """The expression for one stored step, given those of the earlier steps."""
    match step:
        case {"operator": str(name), "arguments": dict(arguments)}:
            if name not in known:
                raise ValueError(f"the operator {name!r} is unknown; pass it as from_json(text, operators=[...])")
            try:
                return known[name](**{key: _resolved(value, built) for key, value in arguments.items()})
            except TypeError as error:
                raise ValueError(f"step {len(built)} is wrong: {error}") from None
    raise ValueError(f"step {len(built)} needs an operator and its arguments")


def _resolved(value: object, built: list[Expression]) -> object:
    """A stored argument, with each reference to an earlier step replaced by that step's expression."""
    match value:
        case {"step": int(number)} if 0 <= number < len(built):
            return built[number]
        case dict():
            raise ValueError(f"step {len(built)} refers to {value!r}, which is not an earlier step")
        case list():
            return [_resolved(item, built) for item in value]
    return value
