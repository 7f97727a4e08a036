"""The base class of all components, whether they write blocks or place other components."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import TYPE_CHECKING, Any, ClassVar, Union, get_args, get_origin

import numpy as np

from hearth.blocks import State
from hearth.geometry import Pos
from hearth.kernel.protocol.contract import Contract
from hearth.kernel.protocol.domains import Domain

if TYPE_CHECKING:
    from hearth.kernel.context.build import Build
    from hearth.kernel.context.site import Site


@dataclass(frozen=True)
class Offer:
    """What a component can do, known without a scene. The kernel checks it on every instance."""

    #: The kind of port that it attaches to; None if it is placed freely.
    needs: str | None = None
    #: The smallest slot that it fits.
    size: Pos = (1, 1, 1)
    #: The ports of others that it connects, as the kind wanted under each name.
    joins: Mapping[str, str] = field(default_factory=dict)
    #: The kinds of port that it will have.
    provides: tuple[str, ...] = ()
    #: The ids of rules that its contract, or a descendant's, will require.
    guarantees: tuple[str, ...] = ()


class Component:
    """An immutable description of something to build. Subclasses are frozen dataclasses."""

    #: A dotted name that starts with the kind, such as `window.casement`.
    type: ClassVar[str] = ""

    def __init_subclass__(cls) -> None:
        if "realize" in vars(cls):
            raise TypeError(f"{cls.__name__}.realize would never be called: the method is spelt `realise`")

    def offer(self) -> Offer:
        """Say, without a scene, which port it needs and what it will provide."""
        return Offer()

    def negotiate(self, site: Site) -> Contract:
        """Look at the site, choose the parameters and state the contract, or raise `site.refusal(...)`."""
        return Contract()

    def realise(self, build: Build, plan: Any) -> None:
        """Write blocks and place children, within the contract. `plan` is the contract's."""

    @property
    def parameters(self) -> Mapping[str, Any]:
        """Each parameter's value or domain."""
        return {name: getattr(self, name) for name in getattr(self, "__dataclass_fields__", ()) if name != "type"}


def kind_of(type_name: str) -> str:
    """The first word of a dotted type: `window` for `window.casement`."""
    return type_name.partition(".")[0]


def described(value: object) -> Any:
    """A value as JSON for people to read. Nothing is ever rebuilt from it."""
    match value:
        case None | int() | str():
            return value
        case np.generic():
            return value.item()
        case float():
            return value
        case Component():
            return {"type": value.type, "parameters": described(value.parameters)}
        case dict() | Mapping():
            return {str(key): described(item) for key, item in value.items()}
        case list() | tuple():
            return [described(item) for item in value]
        case State():
            return value.text
        case set() | frozenset():
            return sorted(map(described, value), key=repr)
    # An address would differ from run to run.
    return getattr(value, "__qualname__", None) or re.sub(" at 0x[0-9a-fA-F]+", "", repr(value))


@cache
def plain_types(component: type, name: str) -> tuple[type, ...]:
    """The classes that a parameter's annotation allows besides a domain; empty unless it is a union of classes."""
    annotation = getattr(getattr(component, "__dataclass_fields__", {}).get(name), "type", None)
    options = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else ()
    kinds = tuple(each for each in options if get_origin(each) is not Domain)
    return kinds if all(isinstance(each, type) and each is not Any for each in kinds) else ()


def check_declared(kind: type) -> None:
    """Raise if a subclass sets a field without `@dataclass`, which would silently ignore the new default."""
    if is_dataclass(kind) and "__dataclass_fields__" not in vars(kind):
        for each in fields(kind):
            if each.name in vars(kind) and each.name != "type":
                raise TypeError(f"{kind.__name__} sets {each.name}, and so needs @dataclass(frozen=True)")
