"""A function made into a component."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from hearth.kernel.context.build import Build
from hearth.kernel.context.site import Site
from hearth.kernel.protocol.component import Component, Offer
from hearth.kernel.protocol.contract import Contract
from hearth.kernel.protocol.refusal_wording import short_repr


@dataclass(frozen=True)
class _FunctionComponent(Component):
    type: str  # type: ignore[misc]  # each instance has a type of its own
    compose: Callable[..., None] = field(kw_only=True)
    promised: Offer = field(kw_only=True)
    contract: Contract | Callable[..., Contract] = field(kw_only=True)
    arguments: Mapping[str, Any] = field(kw_only=True)

    def offer(self) -> Offer:
        return self.promised

    def negotiate(self, site: Site) -> Contract:
        chosen = {name: site.choose(name, param) for name, param in self.arguments.items()}
        return replace(self.contract(**chosen) if callable(self.contract) else self.contract, plan=chosen)

    def realise(self, build: Build, plan: dict[str, Any]) -> None:
        self.compose(build, **plan)

    @property
    def parameters(self) -> Mapping[str, Any]:
        return self.arguments


def encapsulate(
    type: str,
    compose: Callable[..., None],
    contract: Contract | Callable[..., Contract] | None = None,
    offer: Offer | None = None,
    **parameters: Any,
) -> Component:
    """A component made of a function `compose(build, **parameters)`, which is given a value for each domain.

    `contract` may be a function of the same parameters.
    """
    if not (contract is None or isinstance(contract, Contract) or callable(contract)):
        raise TypeError(f"encapsulate() takes a Contract, as in Contract(Box(...)), not {short_repr(contract)}")
    return _FunctionComponent(
        type, compose=compose, promised=offer or Offer(), contract=contract or Contract(), arguments=parameters
    )
