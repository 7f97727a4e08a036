"""Tiny components that exercise the kernel without any architecture."""

from dataclasses import dataclass, field

from hearth import (
    Box,
    Claim,
    Component,
    Contract,
    Grant,
    Incompatible,
    Offer,
    Permit,
    Port,
    Region,
    UnknownComponent,
    between,
    encapsulate,
)
from hearth.kernel.queries.structure import state_of


def toy(contract=None, offer=None, type="toy.thing", **writes):
    """A component that puts each named block in the given cells."""

    def compose(build):
        for name, where in writes.items():
            build.put(where, name)

    return encapsulate(type, compose, contract, offer)


def group(compose, contract=None, type="toy.group", offer=None, **parameters):
    return encapsulate(type, compose, contract, offer, **parameters)


@dataclass(frozen=True)
class Slab(Component):
    """Diggable ground from y=0 up to `top`, with a port on its surface."""

    type = "toy.slab"
    size: int = 16
    top: object = 2
    sky: int = 20
    facts: dict = field(default_factory=dict)

    def negotiate(self, site):
        body = Box(0, 0, 0, self.size - 1, site.choose("top", self.top), self.size - 1)
        return Contract(
            body,
            ports=[Port.at("top", "ground", body.layers(body.y1 + 1), backing=(0, -1, 0))],
            claims=[Claim("known", body.grown(0, up=self.sky))],
            grants=[Grant("excavate")],
            facts=self.facts,
            plan=body,
        )

    def realise(self, build, plan):
        build.put(plan, "dirt")


@dataclass(frozen=True)
class Post(Component):
    """Stands on the ground, which it claims as its support."""

    type = "toy.post"
    height: object = field(default_factory=lambda: between(1, 4))
    block: str = "oak_fence"

    def offer(self):
        return Offer(needs="ground")

    def negotiate(self, site):
        body = Box(0, 0, 0, 0, site.choose("height", self.height) - 1, 0)
        return Contract(
            body,
            ports=[Port.at("tip", "ground", (0, body.y1 + 1, 0), capacity=1, backing=(0, -1, 0))],
            claims=[Claim("support", Box(0, -1, 0, 0, -1, 0))],
            permits=[Permit("clear")],
            grants=[Grant("fell", whole=True)],
            plan=body,
        )

    def realise(self, build, plan):
        build.put(plan, self.block)


@dataclass(frozen=True)
class Tuft(Component):
    type = "toy.tuft"
    tall: bool = False

    def offer(self):
        return Offer(needs="ground")

    def negotiate(self, site):
        return Contract(grants=[Grant("clear")])

    def realise(self, build, plan):
        build.put((0, 0, 0), "tall_grass[half=lower]" if self.tall else "short_grass")
        if self.tall:
            build.put((0, 1, 0), "tall_grass[half=upper]")


@dataclass(frozen=True)
class Pit(Component):
    """Digs below a point of the ground."""

    type = "toy.pit"
    radius: object = 1
    purposes: tuple = ("excavate", "clear")
    limit: int | None = None

    def offer(self):
        return Offer(needs="ground")

    def negotiate(self, site):
        hole = Box(0, -1, 0, 0, -1, 0).grown(site.choose("radius", self.radius), up=0, down=0)
        return Contract(permits=[Permit(purpose, limit=self.limit) for purpose in self.purposes], plan=hole)

    def realise(self, build, plan):
        build.put(plan, "air")


@dataclass(frozen=True)
class Pile(Component):
    """Reaches down from its origin to whatever it finds."""

    type = "toy.pile"

    def negotiate(self, site):
        shaft = Box(0, -12, 0, 0, 0, 0)
        firm = Region.from_mask(site.read(shaft).granting("excavate"), shaft.low)
        if not firm or firm.bounds.y1 == 0:
            raise site.refusal("toy.bed", "finds no bed below")
        bed = firm.bounds.y1
        return Contract(claims=[Claim("support", shaft.layers(bed))], plan=shaft.layers(bed + 1, 0))

    def realise(self, build, plan):
        build.put(plan, "oak_log")


@dataclass(frozen=True)
class Panel(Component):
    """A wall with a row of slots."""

    type = "wall.toy"
    length: object = 7
    block: str = "bricks"
    facts: dict = field(default_factory=dict)

    def offer(self):
        return Offer(provides=("opening",))

    def negotiate(self, site):
        body = Box(0, 0, 0, site.choose("length", self.length) - 1, 3, 0)
        slots = Port.at("slots", "opening", Box(1, 1, 0, body.x1 - 2, 1, 0), slot=Box(0, 0, 0, 1, 1, 0), inset=True)
        return Contract(body, ports=[slots], facts=self.facts, plan=body)

    def realise(self, build, plan):
        build.put(plan, self.block)


@dataclass(frozen=True)
class Asker(Component):
    """One block, whose colour follows from the answer to a question about its site. It states the answer as a fact."""

    type = "toy.asker"
    question: object
    needs: str | None = None

    def offer(self):
        return Offer(needs=self.needs)

    def negotiate(self, site):
        answer = repr(self.question(site))
        return Contract(facts={"answer": answer}, plan=("white", "red", "blue")[sum(answer.encode()) % 3])

    def realise(self, build, plan):
        build.put((0, 0, 0), f"{plan}_wool")


def tint(site):
    return site.fact("tint")


def tint_in_a_preview(site):
    return site.preview("inner", Asker(tint)).facts


def tint_in_a_sketch(site):
    return site.sketch("inner/most", Asker(tint)).facts


def height_of_the_sky(site):
    return site.known.y1


def ports_of_ground(site):
    return {name: len(port.anchors) for name, port in site.ports("ground").items()}


def anchors_of(reference):
    def question(site):
        try:
            return len(site.find(reference).anchors)
        except UnknownComponent:
            return None

    return question


def pane(block="glass", cells=None, size=(2, 2, 1)):
    return toy(offer=Offer(needs="opening", size=size), type="window.toy", **{block: cells or Box(0, 0, 0, 1, 1, 0)})


def everything(scene):
    """All that a scene records, in a form that can be compared."""
    state = state_of(scene)
    graph, ledger, watches = state.graph, state.ledger, state.watches
    keys = ledger.store.filled()

    def links(index):
        return {key: set(items) for key, items in index.items()}

    return {
        "cells": (keys.tobytes(), *(grid.tobytes() for grid in ledger.cells(keys))),
        "totals": (int(ledger.store.owner.sum()), int(ledger.store.operation.sum()), ledger.last_id, graph.last_index),
        "tables": [dict(each) for each in (ledger.data, ledger.sharers, ledger.operations, ledger.spent)],
        "nodes": (dict(graph.nodes), dict(graph.by_index), dict(graph.omissions), dict(watches.by_node)),
        "exposed": {node.id: dict(node.exposed) for node in graph.nodes.values()},
        "links": [links(each) for each in (graph.children, graph.outgoing, graph.incoming, graph.port_readers)],
        "askers": links(graph.askers),
        "incomplete": dict(ledger.incomplete.boxes),
        "stack": [links(each) for each in (ledger.by_component, ledger.by_target, ledger.covered_by, watches.owed)],
        "boxes": [dict(each.boxes) for each in (graph.ports, graph.inset_slots, graph.cell_readers, ledger.placed)],
        "claims": (dict(ledger.claims.boxes), dict(watches.in_force.boxes), dict(watches.doubtful)),
        "requests": (set(state.requests), set(state.overrides), list(state.edits), state.extent),
    }


def refused(scene, request, outcome=Incompatible):
    """The faults of a request that must be refused and must leave no trace."""
    before = everything(scene)
    try:
        request()
    except outcome as refusal:
        assert everything(scene) == before
        return refusal.faults
    raise AssertionError("the request was carried out")


def rules_of(faults):
    return {fault.rule for fault in faults}
