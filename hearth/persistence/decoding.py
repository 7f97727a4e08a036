"""Rebuilding a scene's records from stored data. Nothing that the data names is imported or run."""

from typing import Any

import numpy as np

from hearth.blocks import BlockVolume, StateIds, block, tables
from hearth.formats.limits import MAX_CELLS
from hearth.geometry import Box, Frame, Pos, Region, Space
from hearth.geometry.keys import Keys, key_of
from hearth.kernel import Claim, Contract, Fault, Grant, KnownFault, Node, Offer, Permit, Port, Requirement, Withdrawal
from hearth.kernel.protocol.component import kind_of
from hearth.kernel.store.operations import Charge, Operation
from hearth.kernel.store.records import (
    ROOT,
    Allowance,
    Association,
    Binding,
    Cause,
    Dependency,
    Edit,
    Omission,
    parent_of,
)
from hearth.kernel.store.state import SceneState
from hearth.kernel.writing.altering import ALTERATION
from hearth.persistence.encoding import Json


def _pos(data: Any) -> Pos:
    x, y, z = map(int, data)
    return x, y, z


def _ints(data: Any) -> tuple[int, ...]:
    return tuple(map(int, data))


class Decoder:
    """Fills an empty scene from a companion's data. Malformed data raises a built-in error, such as `KeyError`."""

    def __init__(self, state: SceneState, cells: Keys) -> None:
        self._state = state
        self._keys = np.cumsum(cells, dtype=np.int64)

    def restore(self, document: Json, indices: StateIds, volume: BlockVolume) -> None:
        state = self._state
        states = np.array([block(text).id for text in document["palette"]], np.uint16)[indices]
        state.without = tuple(map(str, document.get("without", ())))
        state.swaps = {(block(old).name, block(new).name): bool(does) for old, new, does in document.get("swaps", ())}
        with state.journal.transaction():
            state.edits += [Edit(each["verb"], each["component"], each["detail"]) for each in document["edits"]]
            self._omit(ROOT, document["omissions"])
            for data in document["nodes"]:
                self._add_node(data)
            start = 0
            for data in document["operations"]:
                operation = self._operation(data, states[start:])
                state.ledger.lay(operation, state.graph.nodes[operation.component].index)
                start += len(operation.region)
            self._take_final_states(volume)

    def _take_final_states(self, volume: BlockVolume) -> None:
        """Take the final states from the schematic, since the operations do not record updates by neighbours."""
        ledger = self._state.ledger
        keys = ledger.store.filled()
        final = volume.read(keys)
        kinds = tables.block_ids()
        if len(keys) != np.count_nonzero(volume.states) or (kinds[final] != kinds[ledger.read(keys)]).any():
            raise ValueError("its operations do not add up to the blocks of the schematic")
        ledger.update(keys, final)
        ledger.data.update({key_of(pos): data for pos, data in volume.block_entities.items()})

    def _any_space(self, data: Any) -> Space:
        return self._region(data) if isinstance(data, dict) else Box(*_ints(data))

    def _space(self, data: Any) -> Space:
        """Decode a space whose cells may be listed later, and so must be limited in size."""
        space = self._any_space(data)
        if space.bounds.volume > MAX_CELLS:
            raise ValueError(f"a space is past the limit of {MAX_CELLS:,} cells")
        return space

    def _region(self, data: Json) -> Region:
        keys = self._keys[data["start"] :][: data["count"]]
        if len(keys) != data["count"] or (keys[1:] <= keys[:-1]).any():
            raise ValueError("a region's cells are missing or out of order")
        return Region(keys)

    def _add_node(self, data: Json) -> None:
        graph = self._state.graph
        node_id = str(data["id"])
        origin, turns, mirrored = data["frame"]
        contract = self._contract(data.get("contract", {}))
        binding = None
        if bound := data.get("binding"):
            binding = Binding(graph.nodes[bound["host"]].id, bound["port"], Box(*_ints(bound["slot"])), bound["inset"])
        if node_id in graph.nodes:
            raise ValueError(f"two components are named {node_id!r}")
        above = graph.nodes[parent_of(node_id)].allowance if "/" in node_id else Allowance()
        node = Node(
            id=node_id,
            type=data["type"],
            frame=Frame(_pos(origin), int(turns), bool(mirrored)),
            scope=data["scope"],
            rank=_ints(data["rank"]),
            allowance=above.of_child(node_id, kind_of(data["type"]), binding).inside(contract.envelope),
            parameters=data.get("parameters", {}),
            offer=_offer(data["offer"]),
            contract=contract,
            binding=binding,
            exposed=dict(data.get("exposed", {})),
            dependencies=[self._dependency(each) for each in data.get("dependencies", ())],
            revision=data["revision"],
        )
        if any(not target.startswith(f"{node_id}/") for target in node.exposed.values()):
            raise ValueError(f"{node_id} exposes a port that does not belong to a descendant")
        if cause := data.get("cause"):
            node.cause = Cause(node_id, cause["why"], cause.get("source", ""), _at(cause))
        for kind, target, port in data.get("links", ()):
            graph.associate(Association(kind, node_id, graph.nodes[target].id, port))
        graph.add(node)
        self._state.watches.register(graph.lineage(node_id))
        self._omit(node_id, data.get("omissions", ()))

    def _dependency(self, data: Json) -> Dependency:
        on = tuple(data.get("on", ()))
        return Dependency(
            on=on,
            space=self._space(data["space"]),
            contact=data.get("contact", False),
            port=data.get("port", ""),
            query=data.get("query", ""),
        )

    def _contract(self, data: Json) -> Contract:
        def optional_space(each: Json) -> Space | None:
            return self._any_space(each["space"]) if "space" in each else None

        return Contract(
            envelope=Box(*_ints(data["envelope"])) if "envelope" in data else None,
            ports=tuple(self._port(each) for each in data.get("ports", ())),
            claims=tuple(
                Claim(each["kind"], self._space(each["space"]), tuple(each.get("admits", ())))
                for each in data.get("claims", ())
            ),
            permits=tuple(
                Permit(each["purpose"], optional_space(each), each.get("limit")) for each in data.get("permits", ())
            ),
            grants=tuple(
                Grant(each["purpose"], optional_space(each), each.get("whole", False))
                for each in data.get("grants", ())
            ),
            invariants=tuple(self._requirement(each) for each in data.get("invariants", ())),
            obligations=tuple(self._requirement(each) for each in data.get("obligations", ())),
            facts=data.get("facts", {}),
            cost=data.get("cost", 0.0),
            bounds=Box(*_ints(data["bounds"])) if "bounds" in data else None,
            existing=data.get("existing", False),
            airborne=data.get("airborne", False),
            world_heights=tuple(data["world_heights"]) if "world_heights" in data else None,
            withdrawals=tuple(
                Withdrawal(tuple(each["keeps"]), each["kind"], each["because"]) for each in data.get("withdrawals", ())
            ),
            includes=tuple(map(str, data.get("includes", ()))),
            stands_for=str(data.get("stands_for", "")),
            known_faults=tuple(
                KnownFault(str(each["rule"]), self._region(each["cells"]), str(each["why"]))
                for each in data.get("known_faults", ())
            ),
        )

    def _port(self, data: Json) -> Port:
        return Port(
            name=data["name"],
            kind=data["kind"],
            anchors=self._region(data["anchors"]),
            facing=data["facing"],
            slot=Box(*_ints(data["slot"])),
            inset=data.get("inset", False),
            capacity=data.get("capacity"),
            backing=_pos(data["backing"]) if "backing" in data else None,
            terms=data.get("terms", {}),
            mirrored=data.get("mirrored", False),
        )

    def _requirement(self, data: Json) -> Requirement:
        marks = {name: self._region(cells) for name, cells in data.get("marks", {}).items()}
        return Requirement(
            rule=data["rule"],
            space=self._space(data["space"]),
            marks=marks,
            terms=data.get("terms", {}),
            scope=data.get("scope"),
        )

    def _operation(self, data: Json, states: StateIds) -> Operation:
        nodes = self._state.graph.nodes
        region = Region.of(self._space(data["cells"]))
        node = nodes[data["component"]]
        if data["id"] <= self._state.ledger.last_id:
            raise ValueError("its operations are out of order")
        owners = None
        if data["verb"] == ALTERATION:
            owners = np.zeros(len(region), np.int32)
            for owner, cells in dict(data.get("new_owners", {})).items():
                owners[self._region(cells).holds(region.keys)] = nodes[owner].index
        return Operation(
            id=int(data["id"]),
            component=node.id,
            rank=_ints(data["rank"]),
            verb=data["verb"],
            region=region,
            states=states[: len(region)],
            kept=self._region(data["kept"]).holds(region.keys) if "kept" in data else None,
            owners=owners,
            swept=self._region(data["swept"]) if "swept" in data else Region(),
            sharers={
                key_of(_pos(at)): tuple(nodes[each].id for each in owners) for at, owners in data.get("sharers", ())
            },
            claims=tuple(node.contract.claims) if data.get("claims") else (),
            charges=tuple(Charge(nodes[holder].id, n, blocks) for holder, n, blocks in data.get("charges", ())),
            associations=tuple(Association(kind, node.id, nodes[target].id) for kind, target in data.get("links", ())),
            beneath=_ints(data.get("beneath", ())),
        )

    def _omit(self, parent: str, faults: list[Json]) -> None:
        for each in faults:
            fault = Fault(
                rule=each["rule"],
                component=each.get("component", ""),
                at=_at(each),
                why=each.get("why", ""),
                against=each.get("against", ""),
            )
            self._state.graph.omit(Omission(parent, fault))


def upgrade_format_1(document: Json) -> None:
    """Format 1 had facts in place of the fields `existing` and `airborne`, and took any true value for yes."""
    for node in document["nodes"]:
        contract = node.get("contract", {})
        facts = contract.get("facts", {})
        contract.update(existing=bool(facts.get("found")), airborne=bool(facts.get("airborne")))


def _at(data: Json) -> Pos | None:
    return _pos(data["at"]) if "at" in data else None


def _offer(data: Json) -> Offer:
    provides = tuple(data.get("provides", ()))
    guarantees = tuple(data.get("guarantees", ()))
    return Offer(
        needs=data.get("needs"),
        size=_pos(data["size"]),
        joins=data.get("joins", {}),
        provides=provides,
        guarantees=guarantees,
    )
