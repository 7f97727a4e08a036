"""Random runs of requests: the indexes always equal a rebuild, a refusal changes nothing, and an edited scene equals
one that is freshly built.
"""

from collections import Counter, defaultdict

from fresh import contents, freshly_built, has_spared_a_neighbour
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from toys import (
    Asker,
    Panel,
    Pile,
    Pit,
    Post,
    Slab,
    Tuft,
    anchors_of,
    everything,
    group,
    height_of_the_sky,
    pane,
    ports_of_ground,
    tint,
    tint_in_a_preview,
    tint_in_a_sketch,
    toy,
)

from hearth import Box, Claim, Contract, Frame, Grant, Permit, Refused, Scene, arrange, between, one_of, scatter
from hearth.formats import Schematic
from hearth.geometry.keys import pos_of
from hearth.kernel import ADJUST, SHARE
from hearth.kernel.queries.structure import state_of
from hearth.persistence.companion import read_companion, write_companion
from hearth.rules import STANDARD_RULES, solid

SIZE = 7
BEAM = Box(0, 0, 0, 2, 0, 0)


def hut(build, glazed):
    wall = build.place("wall", Panel(between(4, 6)))
    build.expose("slots", f"{wall}:slots")
    if glazed:
        build.attach("window", pane(), wall)
    with build.optional():
        build.attach("post", Post(), "land")
    if not build.has("post"):
        build.adorn((0, 4, 0), "glowstone")


FREE = [
    Pile(),
    Panel(between(4, 6)),
    Panel(6, facts={"tint": "red"}),
    Panel(6, facts={"tint": "blue"}),
    Asker(height_of_the_sky),
    Asker(ports_of_ground),
    Asker(anchors_of("n1:slots")),
    group(hut, glazed=one_of(True, False)),
    arrange(a=Panel(between(4, 5)), b=toy(Contract(BEAM), stone=BEAM)),
    scatter(one_of(Tuft(), Tuft(tall=True), Post()), between(2, 6), minimum=2),
    toy(
        Contract(permits=[Permit(SHARE), Permit("clear")], grants=[Grant(SHARE), Grant(ADJUST), Grant("fell")]),
        oak_log=BEAM,
    ),
    toy(Contract(permits=[Permit("fell"), Permit("excavate", limit=3), Permit("clear")]), air=Box(0, -1, 0, 2, 0, 0)),
    toy(Contract(claims=[Claim("clear", BEAM)], obligations=[solid(BEAM.moved(dy=-1))])),
    toy(Contract(claims=[Claim("reserve", BEAM)])),
    group(lambda build: build.adjust((0, 0, 0), axis="x"), Contract(permits=[Permit(ADJUST)])),
    group(lambda build: build.adorn(BEAM.grown(1), "poppy"), Contract(grants=[Grant("clear")])),
    toy(Contract(permits=[Permit("excavate"), Permit("clear")], grants=[Grant("fell")]), water=(0, -1, 0)),
    toy(Contract(permits=[Permit("fell")]), oak_fence=(0, -1, 0)),
]
ATTACHED = [Post(), Tuft(), Tuft(tall=True), Pit(between(0, 1)), pane(), pane("glass_pane")]
ATTACHED += [Asker(tint, "opening"), *(Asker(each, "ground") for each in (tint, tint_in_a_preview, tint_in_a_sketch))]
LANDS = [Slab(SIZE, 2), Slab(SIZE, 3), Slab(SIZE, 2, sky=24, facts={"tint": "red"}), Slab(SIZE, 3, facts={"tint": 1})]

numbers = st.integers(0, 10**6)
columns = st.tuples(st.integers(1, 4), st.integers(1, 4))


class Requests(RuleBasedStateMachine):
    @initialize(seed=numbers)
    def start(self, seed):
        self.scene, self.made, self.spared = Scene(seed), 0, False
        self.scene.place("land", Slab(SIZE, between(2, 3)))

    def attempt(self, request):
        before = everything(self.scene)
        self.made += 1
        try:
            request(f"n{self.made}")
        except Refused:
            assert everything(self.scene) == before

    def some(self, number):
        ids = list(self.scene.nodes)
        return ids[number % len(ids)]

    @rule(part=st.sampled_from(FREE), at=columns, lift=st.sampled_from([1, 1, 1, 4]), turns=st.integers(0, 1))
    def place(self, part, at, lift, turns):
        frame = Frame((at[0], self.scene.nodes["land"].parameters["top"] + lift, at[1]), turns)
        self.attempt(lambda name: self.scene.place(name, part, frame))

    @rule(part=st.sampled_from(ATTACHED), at=st.none() | columns)
    def attach(self, part, at):
        self.attempt(lambda name: self.scene.attach(name, part, list(self.scene.nodes), at))

    @precondition(lambda self: len(self.scene.nodes) > 1)
    @rule(number=numbers)
    def remove(self, number):
        if self.some(number) != "land":
            self.attempt(lambda _: self.scene.remove(self.some(number)))

    @rule(number=numbers, choice=numbers)
    def replace(self, number, choice):
        node = self.scene.nodes[self.some(number)]
        parts = LANDS if node.id == "land" else ATTACHED if node.binding else FREE
        self.attempt(lambda _: self.scene.replace(node.id, parts[choice % len(parts)]))

    @rule(number=numbers, seed=numbers)
    def reseed(self, number, seed):
        self.attempt(lambda _: self.scene.reseed(self.some(number), seed))

    @rule(number=numbers)
    def abandon_a_transaction(self, number):
        def request(name):
            with self.scene.transaction():
                self.scene.reseed(self.some(number), number)
                self.scene.attach(name, Post(), "land")
                self.scene.place("flood", toy(water=(0, 30, 0)))

        self.attempt(request)

    @invariant()
    def the_cells_equal_the_operations_laid_in_the_order_of_their_ranks(self):
        state, blocks, sharers = state_of(self.scene), {}, {}
        for operation in sorted(state.ledger.operations.values(), key=lambda operation: operation.rank):
            for n, key in enumerate(operation.region.keys.tolist()):
                if operation.kept is None or not operation.kept[n]:
                    blocks[pos_of(key)] = operation.component if operation.states[n] else None
                    sharers.pop(pos_of(key), None)
                if key in operation.sharers:
                    sharers[pos_of(key)] = operation.sharers[key]
        owners = {pos: owner for pos, owner in blocks.items() if owner}
        keys = state.ledger.store.filled()
        assert owners == {
            pos_of(key): state.graph.by_index[n].id for key, n in zip(keys, state.ledger.owners(keys), strict=True)
        }
        assert sharers == {pos_of(key): each for key, each in state.ledger.sharers.items()}
        held = defaultdict(set)
        for pos, owner in owners.items():
            for each in (owner, *sharers.get(pos, ())):
                held[each].add(pos)
        assert dict(held) == {each: cells for each in self.scene.nodes if (cells := set(self.scene.cells(each)))}

    @invariant()
    def the_indexes_equal_a_rebuild(self):
        state = state_of(self.scene)
        graph, ledger, watches = state.graph, state.ledger, state.watches
        nodes, operations = list(graph.nodes.values()), list(ledger.operations.values())
        links = [link for each in graph.outgoing.values() for link in each]

        def pairs(index):
            return {(key, item) for key, items in index.items() for item in items}

        assert graph.by_index == {node.index: node for node in nodes} and set(state.requests) == set(graph.nodes)
        assert pairs(graph.children) == {(node.parent, node.id) for node in nodes}
        assert pairs(graph.incoming) == {(link.target, link) for link in links}
        assert {(link.source, link.target) for link in links} == {(n.id, n.binding.host) for n in nodes if n.binding}
        assert all(graph.nodes[link.target].contract.port(link.port) for link in links)
        assert graph.ports.boxes == {(n.id, port.name): port.anchors.bounds for n in nodes for port in n.contract.ports}
        assert graph.inset_slots.boxes == {n.id: n.binding.slot for n in nodes if n.binding and n.binding.inset}
        reads = [(node.id, read) for node in nodes for read in node.dependencies]
        backed = {(n.id, n.dependencies[0]) for n in nodes if n.binding and n.dependencies[0].seen.backing}
        assert set(graph.cell_readers.boxes) == {pair for pair in reads if not (pair[1].port or pair[1].query)} | backed
        assert set(ledger.incomplete.boxes) <= set(operations)
        assert pairs(graph.askers) == {(read.query, reader) for reader, read in reads if read.query}
        assert pairs(graph.port_readers) == {(each, reader) for reader, read in reads if read.port for each in read.on}

        assert pairs(ledger.by_component) == {(op.component, op.id) for op in operations}
        assert pairs(ledger.by_target) == {(link.target, op.id) for op in operations for link in op.associations}
        assert pairs(ledger.covered_by) == {(number, op.id) for op in operations for number in op.beneath}
        assert {*ledger.by_component, *ledger.by_target} <= set(graph.nodes) and set(ledger.covered_by) <= set(
            ledger.operations
        )
        assert ledger.placed.boxes == {op: op.bounds for op in operations if not op.bounds.empty}
        claims = Counter((op.component, op.claims[n].kind) for op, n in ledger.claims.boxes)
        assert claims == Counter((node.id, claim.kind) for node in nodes for claim in node.contract.claims)
        spent = Counter()
        for charge in (charge for op in operations for charge in op.charges):
            spent[charge.holder, charge.permit] += charge.blocks
        assert ledger.spent == spent
        assert set(watches.in_force.boxes) == {
            w for each in watches.by_node.values() for w in each if not w.bounds.empty
        }
        assert set(watches.by_node) <= set(graph.nodes) and not (watches.doubtful or watches.owed)

    @invariant()
    def the_scene_is_valid_apart_from_hanging_toys(self):
        assert [fault for fault in self.scene.validate().faults if fault.rule != "blocks.floating"] == []

    @invariant()
    def edited_equals_freshly_built(self):
        if self.scene.edits[-1].verb in ("remove", "replace", "reseed"):
            self.spared |= has_spared_a_neighbour(self.scene)
            assert self.spared or contents(self.scene) == contents(freshly_built(self.scene))

    def teardown(self):
        if hasattr(self, "scene"):
            volume = self.scene.volume()
            home = volume.moved(*(-n for n in volume.box.low))
            stored = read_companion(write_companion(self.scene), Schematic(home, "", 3955, []), STANDARD_RULES)
            assert list(stored.nodes) == list(self.scene.nodes)
            assert all(stored.cells(each) == self.scene.cells(each) for each in stored.nodes)


TestRequests = Requests.TestCase
TestRequests.settings = settings(max_examples=60, stateful_step_count=30)
