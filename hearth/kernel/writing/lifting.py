"""Taking operations off the scene while an edit spreads, so that earlier work can change beneath them."""

from collections.abc import Iterable
from itertools import takewhile

from hearth.geometry import Box, Region, Space
from hearth.geometry.region import common
from hearth.kernel.store.ledger import numbers_in
from hearth.kernel.store.lookups import alert_askers
from hearth.kernel.store.operations import Operation
from hearth.kernel.store.records import Node, Rank, lineage
from hearth.kernel.store.state import SceneState
from hearth.kernel.writing.block_updates import update_neighbours


def lift(state: SceneState, operations: Iterable[Operation]) -> None:
    """Lift some operations and all that cover them or rest on them, and schedule each to be laid again."""
    ledger, edit_queue = state.ledger, state.edit_queue
    assert edit_queue
    numbers = {operation.id for operation in operations}
    front = list(numbers)
    while front:
        above = set(ledger.covered_by.get(front.pop(), ())) - numbers
        numbers |= above
        front += above
    lifted = [ledger.operations[number] for number in sorted(numbers, reverse=True)]
    revived = {node.id: node for operation in lifted for node in displaced_by(state, operation)}
    for operation in lifted:
        ledger.lift(operation)
        edit_queue.add(state.graph.nodes[operation.component], operation)
        alert_readers(state, operation)
        for watch in state.watches.touched(operation.region):
            state.watches.doubt(watch)
    if lifted:
        edit_queue.disturbed.append(
            update_neighbours(ledger, Region.of(*(operation.region for operation in lifted)).keys)
        )
    for node in revived.values():  # its claims and requirements had lapsed, and others may have built there since
        alert_askers(state, node)
        make_way(state, node.rank, [claim.space for claim in node.contract.claims if claim.kind != "known"])
        for watch in state.watches.by_node.get(node.id, ()):
            state.watches.doubt(watch)


def displaced_by(state: SceneState, operation: Operation) -> list[Node]:
    """The components, and their ancestors, of which nothing is left beneath an operation."""
    owners = (state.graph.by_index[number] for number in numbers_in(operation.displaced.cells.owner))
    return [node for owner in owners for node in takewhile(state.displaced, state.graph.lineage(owner.id))]


def doubt_links(state: SceneState, nodes: list[Node]) -> None:
    """Put in doubt the requirements about links of the parents and hosts of some components that are going."""
    ends = [node.parent for node in nodes]
    ends += [link.target for node in nodes for link in state.graph.outgoing.get(node.id, ())]
    for each in {each for end in ends for each in lineage(end)}:
        for watch in state.watches.by_node.get(each, ()):
            if watch.bounds.empty:
                state.watches.doubt(watch)


def make_way(state: SceneState, rank: Rank, spaces: list[Space]) -> None:
    """Lift the later operations whose cells or claims meet any of the spaces."""
    near = state.ledger.placed.near(Box.around(space.bounds for space in spaces))
    lift(state, [operation for operation in near if operation.rank > rank and _meets(operation, spaces)])
    lift_incomplete(state, rank, spaces)


def lift_incomplete(state: SceneState, rank: Rank, spaces: list[Space]) -> None:
    """Lift the later operations that left a cell in any of the spaces as it was, and might now write it.

    Those are the optional cells that were taken or claimed, and air that was written on air.
    """
    wanting = []
    for operation in state.ledger.incomplete.near(Box.around(space.bounds for space in spaces)):
        if operation.rank > rank and operation.effect:
            wanted = operation.effect.region
            if any(common(wanted, space) - operation.region for space in spaces):
                wanting.append(operation)
    lift(state, wanting)


def alert_readers(state: SceneState, operation: Operation) -> None:
    """Schedule a review of every later component that read where an operation has come or gone."""
    assert state.edit_queue
    for reader, _ in state.graph.cell_readers.near(operation.bounds):
        if (node := state.graph.nodes[reader]).rank > operation.rank:
            state.edit_queue.add(node)


def _meets(operation: Operation, spaces: list[Space]) -> bool:
    theirs = [operation.region, *(claim.space for claim in operation.claims)]
    return any(
        one.overlaps(other) if isinstance(one, Box) and isinstance(other, Box) else common(one, other)
        for one in theirs
        for other in spaces
    )
