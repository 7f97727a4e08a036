"""Typed keys for the facts of a contract."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

_T = TypeVar("_T")


def _unchanged(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class Fact(Generic[_T]):
    """The name of a fact, with the type of its value. Contracts and files hold the value as JSON.

    State one with `Contract(facts=HEIGHT.stating(7))`, and join several with `|`. Read it with `site.fact(HEIGHT)` or
    `contract.fact(HEIGHT)`. A value that is not JSON already needs `encode` and `decode`.
    """

    name: str
    encode: Callable[[_T], Any] = _unchanged
    decode: Callable[[Any], _T] = _unchanged

    def stating(self, value: _T | None) -> dict[str, Any]:
        """The entry for `Contract.facts`. None gives no entry."""
        return {} if value is None else {self.name: self.encode(value)}

    def read(self, facts: Mapping[str, Any]) -> _T | None:
        """The decoded value among some facts; None if they lack it."""
        data = facts.get(self.name)
        if data is None:
            return None
        try:
            return self.decode(data)
        except (AttributeError, KeyError, TypeError) as error:
            raise TypeError(f"the fact {self.name!r} cannot be read from {data!r}: {error}") from error
