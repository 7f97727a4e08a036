"""A scene's records as JSON and two arrays. `decoding` reads them back.

docs/reference/formats.md describes the format.

A node has `id`, `type`, `frame` (origin, quarter turns, mirrored), `scope`, `rank`, `revision`, `parameters`, `offer`,
`contract`, `binding`, `exposed`, `links`, `dependencies`, `cause` and `omissions`. A contract has the fields of
`Contract` but `plan`. An operation has `id`, `component`, `rank`, `verb`, `cells`, `kept`, `new_owners`, `swept`,
`sharers`, `claims`, `charges`, `links` and `beneath`. Empty fields are left out.
"""

from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import State
from hearth.geometry import Box, Space
from hearth.geometry.keys import NO_KEYS, Keys, pos_of
from hearth.kernel import Contract, Fault, Node, Port, Requirement
from hearth.kernel.store.ledger import numbers_in
from hearth.kernel.store.operations import Operation
from hearth.kernel.store.records import ROOT
from hearth.kernel.store.state import SceneState

Json = dict[str, Any]


def _sparse(**fields: Any) -> Json:
    """Return the fields that are not empty. Most records use only a few of theirs."""
    return {name: value for name, value in fields.items() if value or type(value) in (int, float)}


class Encoder:
    """Encodes a scene as `document`, `cells` and `states`."""

    def __init__(self, state: SceneState) -> None:
        self._state = state
        self._cells: list[Keys] = [NO_KEYS]
        self._count = 0
        operations = [operation for _, operation in sorted(state.ledger.operations.items())]
        written = np.concatenate([np.empty(0, np.uint16), *(operation.states for operation in operations)])
        used = np.flatnonzero(np.bincount(written))
        nodes = sorted(state.graph.nodes.values(), key=lambda node: node.rank)

        #: For each cell of each operation in turn, an index into the palette.
        self.states: NDArray[np.uint16] = used.searchsorted(written).astype("<u2")
        self.document: Json = {
            "palette": [State.of(state_id).text for state_id in used.tolist()],
            "edits": [edit._asdict() for edit in state.edits],
            "omissions": self._omissions(ROOT),
            "nodes": [self._node(node) for node in nodes],
            "operations": [self._operation(operation) for operation in operations],
        }
        if state.without:
            self.document["without"] = state.without
            self.document["swaps"] = [[*swap, does_the_job] for swap, does_the_job in sorted(state.swaps.items())]
        #: The keys of all regions end to end, each as its difference from the one before.
        self.cells: Keys = np.diff(np.concatenate(self._cells), prepend=np.int64(0)).astype("<i8")

    def _space(self, space: Space | None) -> list[int] | Json | None:
        if space is None or isinstance(space, Box):
            return space and [int(side) for side in space]
        self._cells.append(space.keys)
        self._count += len(space)
        return {"start": self._count - len(space), "count": len(space)}

    def _node(self, node: Node) -> Json:
        offer = node.offer
        binding = node.binding
        return _sparse(
            id=node.id,
            type=node.type,
            frame=node.frame,
            scope=node.scope,
            rank=node.rank,
            revision=node.revision,
            parameters=dict(node.parameters),
            offer=_sparse(
                needs=offer.needs,
                size=offer.size,
                joins=dict(offer.joins),
                provides=offer.provides,
                guarantees=offer.guarantees,
            ),
            contract=self._contract(node.contract),
            binding=binding and binding._asdict(),
            exposed=node.exposed,
            links=[(link.kind, link.target, link.port) for link in self._state.graph.outgoing.get(node.id, ())],
            dependencies=[
                _sparse(
                    on=read.on, space=self._space(read.space), contact=read.contact, port=read.port, query=read.query
                )
                for read in node.dependencies
            ],
            cause=node.cause and _sparse(why=node.cause.why, source=node.cause.source, at=node.cause.at),
            omissions=self._omissions(node.id),
        )

    def _contract(self, contract: Contract) -> Json:
        return _sparse(
            envelope=self._space(contract.envelope),
            ports=[self._port(port) for port in contract.ports],
            claims=[
                _sparse(kind=each.kind, space=self._space(each.space), admits=each.admits) for each in contract.claims
            ],
            permits=[
                _sparse(purpose=each.purpose, space=self._space(each.space), limit=each.limit)
                for each in contract.permits
            ],
            grants=[
                _sparse(purpose=each.purpose, space=self._space(each.space), whole=each.whole)
                for each in contract.grants
            ],
            invariants=[self._requirement(each) for each in contract.invariants],
            obligations=[self._requirement(each) for each in contract.obligations],
            facts=dict(contract.facts),
            cost=contract.cost or None,
            bounds=self._space(contract.bounds),
            existing=bool(contract.existing),
            airborne=bool(contract.airborne),
            world_heights=contract.world_heights,
            withdrawals=[asdict(each) for each in contract.withdrawals],
            includes=list(contract.includes),
            stands_for=contract.stands_for,
            known_faults=[
                {"rule": each.rule, "cells": self._space(each.cells), "why": each.why} for each in contract.known_faults
            ],
        )

    def _port(self, port: Port) -> Json:
        return _sparse(
            name=port.name,
            kind=port.kind,
            anchors=self._space(port.anchors),
            facing=port.facing,
            slot=self._space(port.slot),
            inset=port.inset,
            capacity=port.capacity,
            backing=port.backing,
            terms=dict(port.terms),
            mirrored=port.mirrored,
        )

    def _requirement(self, requirement: Requirement) -> Json:
        return _sparse(
            rule=requirement.rule,
            space=self._space(requirement.space),
            marks={name: self._space(cells) for name, cells in requirement.marks.items()},
            terms=dict(requirement.terms),
            scope=requirement.scope,
        )

    def _operation(self, operation: Operation) -> Json:
        kept = None
        if operation.kept is not None and operation.kept.any():
            kept = operation.region.where(operation.kept)
        return _sparse(
            id=operation.id,
            component=operation.component,
            rank=operation.rank,
            verb=operation.verb,
            cells=self._space(operation.region),
            kept=self._space(kept),
            new_owners=self._new_owners(operation),
            swept=self._space(operation.swept or None),
            sharers=[(pos_of(key), owners) for key, owners in sorted(operation.sharers.items())],
            claims=bool(operation.claims),
            charges=operation.charges,
            links=[(link.kind, link.target) for link in operation.associations],
            beneath=operation.beneath,
        )

    def _new_owners(self, operation: Operation) -> Json:
        """For an alteration, the cells that each component got."""
        owners = operation.owners
        if owners is None:
            return {}
        nodes = self._state.graph.by_index
        return {nodes[n].id: self._space(operation.region.where(owners == n)) for n in numbers_in(owners)}

    def _omissions(self, parent: str) -> list[Json]:
        return [_fault(omission.fault) for omission in self._state.graph.omissions.get(parent, ())]


def _fault(fault: Fault) -> Json:
    return _sparse(rule=fault.rule, component=fault.component, at=fault.at, why=fault.why, against=fault.against)
