"""Lets a component read the scene as it was at its turn, in its own frame. Each read is recorded as a dependency."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from hearth.blocks import UNKNOWN, State
from hearth.geometry import Box, Frame, Pos, Space
from hearth.geometry.box import NOWHERE
from hearth.geometry.keys import COORDINATE_LIMIT, key_of
from hearth.kernel.context.sample import Sample
from hearth.kernel.context.viewpoint import Viewpoint
from hearth.kernel.protocol.contract import Claim
from hearth.kernel.protocol.ports import Port, split_reference
from hearth.kernel.store import lookups
from hearth.kernel.store.graph import UnknownComponent
from hearth.kernel.store.records import Allowance, Dependency, Node, QueryResult, Rank, within
from hearth.kernel.store.state import SceneState

EVERYWHERE = Box(0, 0, 0, 0, 0, 0).grown(COORDINATE_LIMIT)

_T = TypeVar("_T")


class View:
    """Read-only access to the scene. Nothing that the reader or a later component wrote is in it."""

    def __init__(
        self,
        state: SceneState,
        frame: Frame,
        allowance: Allowance,
        rank: Rank,
        *,
        dependencies: list[Dependency],
        contact: bool,
    ) -> None:
        #: Maps the component's own coordinates to the scene's.
        self.frame = frame
        self._state = state
        self._allowance = allowance
        self._rank = rank
        self._dependencies = dependencies
        #: Whether a change in what is read regenerates the component, rather than only checking it again.
        self._contact = contact
        #: Whether anything has been asked whose answer depends on where the component stands.
        self._depends_on_position = False

    def read(self, space: Space) -> Sample:
        """The blocks, claims and grants in some cells."""
        state = self._state
        placed = self.frame.space(space)
        state.limits.fit(space.bounds, self._allowance.id)
        if not placed.bounds.empty:
            key_of(placed.bounds.low)  # raises if it is too far out
            key_of(placed.bounds.high)
        self._depends_on_position = True
        sample = Sample(Viewpoint(state, self.frame, self._allowance, self._rank), space)
        owners = tuple(sorted(state.graph.by_index[number].id for number in sample._owners))
        self._dependencies.append(Dependency(owners, placed, self._contact, seen=sample if self._contact else None))
        return sample

    def block(self, pos: Pos) -> State | None:
        """The state of one cell; None if it is unknown."""
        state_id = self.read(Box(*pos, *pos)).states.item()
        return None if state_id == UNKNOWN else State.of(state_id)

    @property
    def known(self) -> Box:
        """A box around all the space that environments have claimed as `known`."""
        self._depends_on_position = True
        return self.frame.inverse().box(self._asked("known", partial(lookups.known, self._state, self._rank)))

    def ports(self, kind: str, near: Box | None = None, of: str = "") -> dict[str, Port]:
        """By reference, the ports of a kind: all, those that reach into a box, or those within one component."""
        self._depends_on_position = True
        if of:
            self._require(of)
        box = self.frame.box(near) if near else EVERYWHERE
        ports = self._asked(f"ports {kind}", partial(lookups.ports, self._state, kind, box, of, self._rank))
        return {f"{owner}:{name}": self._read_port(f"{owner}:{name}") for owner, name in ports}

    def claims(self, near: Box) -> list[tuple[str, Claim]]:
        """The spaces that earlier components have claimed, such as to keep a doorway clear, if they reach into a box.

        Each is a pair of the claimant's id and its `Claim`. The box and the claims are in this component's frame.
        """
        self._depends_on_position = True
        self._dependencies.append(Dependency((), self.frame.box(near), contact=False))  # so that a change is noticed
        claims = self._asked("claims", partial(lookups.claims, self._state, self.frame.box(near), self._rank))
        back = self.frame.inverse()
        return [(claimant, replace(claim, space=back.space(claim.space))) for claimant, claim in claims]

    def parts(self, component_id: str) -> dict[str, tuple[str, Box]]:
        """What has been built so far of a component and its descendants.

        Maps each one's id to its type and the box round its own blocks, in this component's frame.
        """
        self._depends_on_position = True
        ask = partial(lookups.parts, self._state, component_id, self._rank)
        parts = self._asked(f"component {component_id}", ask)
        back = self.frame.inverse()
        return {each: (kind, box if box.empty else back.box(box)) for each, (kind, box) in parts.items()}

    def find(self, reference: str) -> Port:
        """One port by its reference, such as `village/inn:entrance`. A composite may ask for its children's."""
        self._require(reference)
        offered = self._state.graph.offered(reference)
        if reference not in offered:
            raise ValueError(f"{reference!r} names no port; it has {', '.join(offered) or 'none'}")
        return self._read_port(reference)

    def _require(self, reference: str) -> None:
        """Raise for a component that is not there at this one's turn. What is missing is a dependency too."""
        state = self._state
        component_id = split_reference(reference)[0]
        exists = partial(lookups.exists, state, reference, self._rank)
        own = within(component_id, self._allowance.id)
        if not (own or exists()):
            self._asked(f"component {component_id}", exists)
        if state.graph[component_id].rank > self._rank and not own:
            raise UnknownComponent("earlier component", component_id, ())

    def _asked(self, query: str, ask: Callable[[], _T], on: tuple[str, ...] = ()) -> _T:
        """Answer a query, and record it as a dependency."""
        value = ask()
        seen = QueryResult(value, ask) if self._contact else None
        self._dependencies.append(Dependency(on, NOWHERE, self._contact, query=query, seen=seen))
        return value

    def _read_port(self, reference: str) -> Port:
        """A port in the reader's frame, recorded as a dependency."""
        self._depends_on_position = True
        owner, port = self._state.graph.offered(reference)[reference]
        self._dependencies.append(port_dependency(reference, owner, port, self._contact))
        return port.placed(self.frame.inverse())


def port_dependency(reference: str, owner: Node, port: Port, contact: bool = True) -> Dependency:
    sources = tuple(dict.fromkeys((reference.partition(":")[0], owner.id)))
    return Dependency(sources, port.anchors.bounds, contact, reference, seen=port)
