"""Where a requested component could go, and the ports of others that it would join."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from hearth.geometry import Box, Frame, Pos, Region
from hearth.geometry.keys import COORDINATE_LIMIT, Keys, pos_of
from hearth.kernel.choosing.parameter_choices import ChoiceTree
from hearth.kernel.protocol.component import Offer
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.protocol.outcomes import Incompatible
from hearth.kernel.protocol.ports import Port
from hearth.kernel.protocol.seeds import SeedScope
from hearth.kernel.store.records import Binding, Node, Rank, within
from hearth.kernel.store.requests import Request
from hearth.kernel.store.state import SceneState


class ResolvedPort(NamedTuple):
    """A port in scene coordinates, the reference that led to it and the component that has it."""

    reference: str
    owner: Node
    port: Port


class Spot(NamedTuple):
    """One place at which a component may be tried."""

    frame: Frame
    #: The port attached to, reduced to the one anchor that is used.
    link: ResolvedPort | None = None

    @property
    def binding(self) -> Binding | None:
        if self.link is None:
            return None
        port = self.link.port
        return Binding(self.link.owner.id, port.name, self.frame.box(port.slot), port.inset)


def spots(state: SceneState, request: Request, offers: list[Offer], scope: SeedScope) -> Iterator[Spot | Fault]:
    """Each place in the order of trying, or what rules it out. A regenerated component's old place comes first."""
    pinned = state.pins.get(request.id)
    if not request.hosts:
        if pinned and pinned in request.frames:
            yield Spot(pinned)
        yield from (Spot(frame) for frame in request.frames if frame != pinned)
        return
    links = _hosts(state, request, offers)
    allowed = [link.port.anchors if request.anchors is None else link.port.anchors & request.anchors for link in links]
    ends = list(accumulate(map(len, allowed)))
    if not ends[-1]:
        yield _no_anchor(request, links)
    for link, anchors in zip(links, allowed, strict=True):
        if pinned and anchors.has(pinned.origin) and link.port.frame(pinned.origin) == pinned:
            yield _anchored(state, request, link, pinned.origin)
    ordered = [_in_own_order(link.port, anchors) for link, anchors in zip(links, allowed, strict=True)]
    for number in scope.stream("spots").order(ends[-1]) if ends[-1] > 1 else range(ends[-1]):
        which = bisect(ends, number)
        anchor = pos_of(ordered[which][number - ends[which]])
        if links[which].port.frame(anchor) != pinned:
            yield _anchored(state, request, links[which], anchor)


def offer_mismatch(request: Request, spot: Spot, offer: Offer) -> Fault | None:
    """Why a component with this offer does not fit a spot; None if it does."""
    if spot.link is None:
        why = f"attaches to a port of kind {offer.needs!r}, so use attach() rather than place()"
        return Fault("port.kind", request.id, spot.frame.origin, why) if offer.needs else None
    reference, owner, port = spot.link
    if offer.needs != port.kind:
        why = f"needs a port of kind {offer.needs!r}, and {reference} is of kind {port.kind!r}"
        return Fault("port.kind", request.id, spot.frame.origin, why, owner.id)
    if any(needed > given for needed, given in zip(offer.size, port.slot.size, strict=True)):
        why = f"needs a slot of {offer.size}, and {reference} gives {port.slot.size}"
        return Fault("port.size", request.id, spot.frame.origin, why, owner.id)
    return None


def joined(state: SceneState, request: Request, offer: Offer, choices: ChoiceTree) -> dict[str, ResolvedPort]:
    """The ports that a component is to join, by the names in its offer."""
    if request.joins.keys() != offer.joins.keys():
        why = f"joins {dict(offer.joins) or 'nothing'}, and was given {', '.join(request.joins) or 'no port'}"
        raise Incompatible([Fault("port.kind", request.id, None, why)])
    links = {}
    for name, kind in offer.joins.items():
        fitting = [link for link in _links(state, request.joins[name], request.rank) if link.port.kind == kind]
        if not fitting:
            why = f"joins a port of kind {kind!r}, and {request.joins[name]} offers none"
            raise Incompatible([Fault("port.kind", request.id, None, why)])
        vacant = [link for link in fitting if not is_full(state, link.owner.id, link.port, request.rank)]
        if not vacant:
            raise Incompatible([_port_full(request, fitting[0], None)])
        links[name] = vacant[choices.first(len(vacant))]
    return links


def backed(state: SceneState, owner: Node, port: Port, anchor: Pos, rank: Rank) -> bool:
    """Whether the host still has the block that an anchor relies on."""
    if port.backing is None:
        return True
    keys = Region.of(port.frame(anchor).pos(port.backing)).keys
    holder = state.graph.by_index.get(int(state.ledger.cells_before(keys, rank).owner[0]))
    return holder is not None and within(holder.id, owner.id)


def _no_anchor(request: Request, links: list[ResolvedPort]) -> Fault:
    """The fault for a request that none of its hosts' anchors suits, with a hint of where they are."""
    why = f"{', '.join(link.reference for link in links)} has no anchor"
    at = None
    if request.anchors is not None:
        why += " there"
        asked = request.anchors.bounds
        at = asked.low if asked.volume == 1 else None
        anchors = Box.around(link.port.anchors.bounds for link in links)
        if at and (level := _anchor_in_column(links, at)):
            why += f"; that column has one at y = {level[1]}, and at=(x, z) finds it"
        elif not anchors.empty:
            why += f"; the anchors lie within {anchors}"
    return Fault("port.anchor", request.id, at, why, links[0].owner.id)


def _anchor_in_column(links: list[ResolvedPort], at: Pos) -> Pos | None:
    column = Box(*at, *at).layers(-COORDINATE_LIMIT, COORDINATE_LIMIT)
    return next((anchor for link in links for anchor in link.port.anchors & column), None)


def _in_own_order(port: Port, anchors: Region) -> Keys:
    """The anchors sorted in the port's frame, so that the seed picks the same one however the host is turned."""
    if len(anchors) < 2 or (port.facing == "south" and not port.mirrored):
        return anchors.keys
    return anchors.keys[np.argsort(port.frame((0, 0, 0)).inverse().keys(anchors.keys), kind="stable")]


def _links(state: SceneState, reference: str, rank: Rank) -> list[ResolvedPort]:
    """The ports that a reference names, of those that existed before a rank."""
    offered = state.graph.offered(reference).items()
    return [
        ResolvedPort(name, owner, port)
        for name, (owner, port) in offered
        if owner.rank < rank and not state.displaced_before(owner, rank)
    ]


def _hosts(state: SceneState, request: Request, offers: list[Offer]) -> list[ResolvedPort]:
    """The ports among the request's hosts that are of a kind that it needs. It is refused if there is none."""
    hosts = request.hosts
    if state.edit_queue:  # some that it could have used may have gone since
        hosts = tuple(each for each in hosts if state.graph.port(each) or each in state.graph.nodes) or hosts
    links = [link for reference in hosts for link in _links(state, reference, request.rank)]
    kinds = list(dict.fromkeys(offer.needs for offer in offers))
    if fitting := [link for link in links if link.port.kind in kinds]:
        return fitting
    has = ", ".join(dict.fromkeys(repr(link.port.kind) for link in links)) or "none"
    why = f"needs a port of kind {' or '.join(map(repr, kinds))}, and {', '.join(request.hosts)} offers {has}"
    if kinds == [None]:
        why = "attaches to nothing, so use place() rather than attach()"
    raise Incompatible([Fault("port.kind", request.id, None, why)])


def _anchored(state: SceneState, request: Request, link: ResolvedPort, anchor: Pos) -> Spot | Fault:
    """The spot at one anchor, or the reason why that anchor cannot be used."""
    reference, owner, port = link
    if is_full(state, owner.id, port, request.rank):
        return _port_full(request, link, anchor)
    if not backed(state, owner, port, anchor, request.rank):
        return Fault(
            "port.anchor", request.id, anchor, f"{reference} has lost the block that bears this anchor", owner.id
        )
    frame = port.frame(anchor)
    if port.inset and (rival := slot_taken(state, owner.id, frame.box(port.slot), request.rank)):
        return Fault("port.slot", request.id, anchor, f"{rival} has taken this part of {owner.id}", rival)
    return Spot(frame, ResolvedPort(reference, owner, port.with_anchors(Region.of(anchor), port.facing, port.mirrored)))


def _earlier(state: SceneState, guests: Iterable[str], rank: Rank) -> list[Node]:
    nodes = (state.graph.nodes[guest] for guest in sorted(guests))
    return [node for node in nodes if node.rank < rank and not state.displaced_before(node, rank)]


def slot_taken(state: SceneState, host: str, slot: Box, rank: Rank) -> str | None:
    """The earlier guest, if any, that is set into part of a slot."""
    rivals = _earlier(state, state.graph.inset_slots.near(slot), rank)
    return next((rival.id for rival in rivals if rival.binding and rival.binding.host == host), None)


def is_full(state: SceneState, host: str, port: Port, rank: Rank) -> bool:
    """Whether earlier guests have used up a port's capacity."""
    if port.capacity is None:
        return False
    return len(_earlier(state, state.graph.guests(host, port.name), rank)) >= port.capacity


def later_rivals(state: SceneState, node: Node) -> list[Node]:
    """The later guests that a regenerated one may have crowded out."""
    graph = state.graph
    rivals = graph.inset_slots.near(node.binding.slot) if node.binding and node.binding.inset else []
    for link in graph.outgoing.get(node.id, ()):
        if (port := graph.nodes[link.target].contract.port(link.port)) and port.capacity is not None:
            rivals += graph.guests(link.target, link.port)
    return [graph.nodes[rival] for rival in rivals if graph.nodes[rival].rank > node.rank]


def _port_full(request: Request, link: ResolvedPort, at: Pos | None) -> Fault:
    why = f"{link.reference} is full: it takes {link.port.capacity}"
    return Fault("port.capacity", request.id, at, why, link.owner.id)
