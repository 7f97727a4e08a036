"""Reading the scene as a component may: in its own frame, as things stood at its turn, and on the record."""

from __future__ import annotations

from hearth.blocks import UNKNOWN, State
from hearth.geometry import Box, Frame, Pos, Space
from hearth.geometry.keys import COORDINATE_LIMIT, key_of
from hearth.kernel.ports import Port
from hearth.kernel.records import Dependency, Node, Rank, Standing, within
from hearth.kernel.sample import Sample
from hearth.kernel.state import SceneState

EVERYWHERE = Box(0, 0, 0, 0, 0, 0).grown(COORDINATE_LIMIT)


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
        #: Whether anything has been asked whose answer depends on where the component stands.
        self._situated = False

    def read(self, space: Space) -> Sample:
        state, placed = self._state, self.frame.space(space)
        state.limits.fit(space.bounds, self._standing.id)
        for corner in () if placed.bounds.empty else (placed.bounds.low, placed.bounds.high):
            key_of(corner)  # raises if it is too far out
        self._situated = True
        sample = Sample(self, space)
        owners = tuple(sorted(state.graph.by_index[number].id for number in sample._owners))
        self._dependencies.append(Dependency(owners, placed, self._contact, seen=sample if self._contact else None))
        return sample

    def block(self, pos: Pos) -> State | None:
        """The state of one cell; None if it is unknown."""
        state_id = self.read(Box(*pos, *pos)).states.item()
        return None if state_id == UNKNOWN else State.of(state_id)

    @property
    def known(self) -> Box:
        """A box around all the space that environments vouch for."""
        self._situated = True
        return self.frame.inverse().box(
            Box.around(space.bounds for space in self._state.ledger.known_before(self._rank))
        )

    def ports(self, kind: str, near: Box | None = None, of: str = "") -> dict[str, Port]:
        """By reference, the ports of a kind: all, those that reach into a box, or those within one component."""
        graph, found = self._state.graph, {}
        holder = graph[of].id if of else ""
        for node_id, name in sorted(graph.ports.near(self.frame.box(near) if near else EVERYWHERE)):
            node = graph.nodes[node_id]
            port = node.contract.port(name)
            visible = node.rank < self._rank and within(node_id, holder)
            if port and port.kind == kind and visible and not self._state.displaced(node):
                found[f"{node_id}:{name}"] = self._noted(f"{node_id}:{name}", node, port)
        self._situated = True
        return found

    def find(self, reference: str) -> Port:
        """One port by its reference, such as `village/inn:entrance`. A composite may ask for its children's."""
        offered = self._state.graph.offered(reference)
        if reference not in offered:
            raise ValueError(f"{reference!r} names no port; it has {', '.join(offered) or 'none'}")
        return self._noted(reference, *offered[reference])

    def _noted(self, reference: str, owner: Node, port: Port) -> Port:
        self._situated = True
        self._dependencies.append(port_dependency(reference, owner, port, self._contact))
        return port.placed(self.frame.inverse())


def port_dependency(reference: str, owner: Node, port: Port, contact: bool = True) -> Dependency:
    sources = tuple(dict.fromkeys((reference.partition(":")[0], owner.id)))
    return Dependency(sources, port.anchors.bounds, contact, reference, port)
