"""Reading the scene as a component may: in its own frame, as things stood at its turn, and on the record."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from hearth.blocks import UNKNOWN, State, StateIds, transformed
from hearth.geometry import Box, Frame, Pos, Region, Space
from hearth.geometry.keys import COORDINATE_LIMIT, Keys, Mask
from hearth.kernel.consent import grants_of
from hearth.kernel.ledger import numbers_in
from hearth.kernel.operations import Cells
from hearth.kernel.ports import Port
from hearth.kernel.records import Dependency, Node, Rank, Standing
from hearth.kernel.state import SceneState

EVERYWHERE = Box(0, 0, 0, 0, 0, 0).grown(COORDINATE_LIMIT)


def cells_seen(state: SceneState, keys: Keys, bounds: Box, rank: Rank) -> Cells:
    """The cells before a rank. Where there is no block and no environment vouches for air, the state is unknown."""
    cells = state.ledger.cells_before(keys, rank)
    unknown = cells.state == 0
    for _, claim in state.ledger.claims_near(bounds, rank):
        if claim.kind == "known":
            if isinstance(claim.space, Box) and claim.space.encloses(bounds):
                return cells
            unknown &= ~claim.space.holds(keys)
    cells.state[unknown] = UNKNOWN
    return cells


class Sample:
    """What lies in some cells. Arrays are indexed `[x, y, z]` for a box, and follow the order of a region."""

    def __init__(self, view: View, space: Space, keys: Keys, cells: Cells) -> None:
        self._view, self._keys, self._cells = view, keys, cells
        self.space = space
        self._shape = space.size if isinstance(space, Box) else (len(space),)

    @cached_property
    def states(self) -> StateIds:
        """State ids, turned into the component's frame; `UNKNOWN` outside every environment."""
        return transformed(self._cells.state, self._view.frame.inverse()).reshape(self._shape)

    @property
    def free(self) -> Mask:
        """The cells that hold no block and that no claim keeps from this component."""
        free: Mask = (self._cells.owner == 0).reshape(self._shape) & ~self.claimed()
        return free

    def claimed(self, *kinds: str) -> Mask:
        """The cells that a claim keeps from this component: one of some kinds, or of any."""
        view, claimed = self._view, np.zeros(self._shape, np.bool_)
        state, back = view._state, view.frame.inverse()
        for claimant, claim in state.ledger.claims_near(view.frame.box(self.space.bounds), view._rank):
            exempt = (kinds and claim.kind not in kinds) or view._standing.exempt(claimant, claim)
            if not exempt and not state.displaced(state.graph.nodes[claimant]):
                part = self._part(back.box(claim.space.bounds))
                keys = self._keys.reshape(self._shape)[part]
                claimed[part] |= view._standing.barred(claimant, claim, keys.ravel()).reshape(keys.shape)
        return claimed

    def granting(self, purpose: str) -> Mask:
        """The blocks whose owners let them go for a purpose."""
        state, owners = self._view._state, self._cells.owner
        granted, anywhere = np.zeros(len(owners), np.bool_), []
        for number in numbers_in(owners):
            for _, grant in grants_of(state, state.graph.by_index[number]):
                if grant.purpose == purpose and grant.space is None:
                    anywhere.append(number)
                elif grant.purpose == purpose and grant.space is not None:
                    places = np.flatnonzero(owners == number)
                    granted[places] |= grant.space.holds(self._keys[places])
        return (granted | np.isin(owners, anywhere)).reshape(self._shape)

    def part_of(self, kind: str) -> Mask:
        """The blocks of components of a kind, and of their descendants."""
        nodes, owners = self._view._state.graph.by_index, self._cells.owner
        return np.isin(owners, [n for n in numbers_in(owners) if kind in nodes[n].standing.kinds]).reshape(self._shape)

    def _part(self, box: Box) -> tuple[slice, ...]:
        if isinstance(self.space, Region):
            return (slice(None),)
        corners = zip(box.low, box.high, self.space.low, strict=True)
        return tuple(slice(max(0, low - start), max(0, high - start + 1)) for low, high, start in corners)


class View:
    """Read-only access to the scene. Nothing that the reader or a later component wrote is in it."""

    def __init__(
        self,
        state: SceneState,
        frame: Frame,
        standing: Standing,
        rank: Rank,
        dependencies: list[Dependency],
        contact: bool,
    ) -> None:
        #: Maps the component's own coordinates to the scene's.
        self.frame = frame
        self._state, self._standing, self._rank = state, standing, rank
        self._dependencies, self._contact = dependencies, contact

    def read(self, space: Space) -> Sample:
        state, placed = self._state, self.frame.space(space)
        state.limits.fit(space.bounds, self._standing.id)
        keys = self.frame.keys(space.keys)
        cells = cells_seen(state, keys, placed.bounds, self._rank)
        owners = tuple(sorted(state.graph.by_index[number].id for number in numbers_in(cells.owner)))
        seen = (keys, cells.state.copy()) if self._contact else None
        self._dependencies.append(Dependency(owners, placed, self._contact, seen=seen))
        return Sample(self, space, keys, cells)

    def block(self, pos: Pos) -> State | None:
        """The state of one cell; None if it is unknown."""
        state_id = self.read(Box(*pos, *pos)).states.item()
        return None if state_id == UNKNOWN else State.of(state_id)

    @property
    def known(self) -> Box:
        """A box around all the space that environments vouch for."""
        claims = self._state.ledger.claims_near(EVERYWHERE, self._rank)
        return self.frame.inverse().box(Box.around(claim.space.bounds for _, claim in claims if claim.kind == "known"))

    def ports(self, kind: str, near: Box | None = None) -> dict[str, Port]:
        """By reference, the ports of a kind whose anchors reach into a box, or all of them."""
        graph, found = self._state.graph, {}
        for node_id, name in sorted(graph.ports.near(self.frame.box(near) if near else EVERYWHERE)):
            node = graph.nodes[node_id]
            port = node.contract.port(name)
            if port and port.kind == kind and node.rank < self._rank and not self._state.displaced(node):
                found[f"{node_id}:{name}"] = self._noted(f"{node_id}:{name}", node, port)
        return found

    def find(self, reference: str) -> Port:
        """One port by its reference, such as `village/inn:entrance`. A composite may ask for its children's."""
        offered = self._state.graph.offered(reference)
        if reference not in offered:
            raise ValueError(f"{reference!r} names no port; it has {', '.join(offered) or 'none'}")
        return self._noted(reference, *offered[reference])

    def _noted(self, reference: str, owner: Node, port: Port) -> Port:
        self._dependencies.append(port_dependency(reference, owner, port, self._contact))
        return port.placed(self.frame.inverse())


def port_dependency(reference: str, owner: Node, port: Port, contact: bool = True) -> Dependency:
    sources = tuple(dict.fromkeys((reference.partition(":")[0], owner.id)))
    return Dependency(sources, port.anchors.bounds, contact, reference, port)
