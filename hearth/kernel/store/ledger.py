"""The cells of a scene and the stack of operations that made them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import BlockEntity, State, StateIds
from hearth.geometry import Box, Frame, Pos, Region, Space
from hearth.geometry.index import BoxIndex
from hearth.geometry.keys import NO_KEYS, Keys, Mask, distinct, key_of
from hearth.geometry.store import Addresses, CellStore
from hearth.kernel.protocol.contract import Claim
from hearth.kernel.store.journal import Journal, Links
from hearth.kernel.store.operations import Cells, Displaced, Operation
from hearth.kernel.store.records import Node, Rank

Indices = NDArray[np.intp]

#: Up to this many cells, a Python set is quicker than numpy.
_FEW = 64


def numbers_in(grid: NDArray[np.int32]) -> list[int]:
    """The distinct owner or operation numbers in some cells, in order and without zero."""
    if len(grid) > _FEW:  # neighbours are mostly alike, so one of each run is far fewer
        grid = np.concatenate([grid[:1], grid[1:][grid[1:] != grid[:-1]]])
    if len(grid) <= _FEW:
        return sorted(set(grid.tolist()) - {0})
    present = np.zeros(int(grid.max()) + 1, np.bool_)
    present[grid] = True
    present[0] = False
    return present.nonzero()[0].tolist()


def any_of(grid: NDArray[np.int32], numbers: Sequence[int]) -> Mask:
    """Which cells have one of some owner or operation numbers, which are in order."""
    if len(numbers) <= 1:
        return np.asarray(grid == numbers[0]) if numbers else np.zeros(grid.shape, np.bool_)
    chosen = np.zeros(numbers[-1] + 2, np.bool_)
    chosen[numbers] = True
    return chosen.take(grid, mode="clip")


def grouped(grid: NDArray[np.int32], numbers: Sequence[int]) -> Iterator[tuple[int, Indices]]:
    """Each of some numbers that occur, in order, with its places. The grid is searched once for them all."""
    places = any_of(grid, numbers).nonzero()[0]
    places = places[grid[places].argsort(kind="stable")]
    ends = grid[places].searchsorted(np.array(numbers, np.int32), side="right").tolist()
    return ((number, places[start:end]) for number, (start, end) in zip(numbers, pairwise([0, *ends]), strict=True))


class Ledger:
    """Lays (applies) and lifts (takes away) operations, unchecked. Rules read blocks from it while building."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.store = CellStore()
        self.data: dict[int, BlockEntity] = {}
        #: By cell: the owners of a shared block, other than the first.
        self.sharers: dict[int, tuple[str, ...]] = {}
        self.operations: dict[int, Operation] = {}
        self.last_id = 0
        #: No operation ranks higher.
        self.highest_rank: Rank = ()
        #: Operation ids: by their writer, by whom they rest on or share with, and by the operation that they cover.
        self.by_component: Links[str, int] = {}
        self.by_target: Links[str, int] = {}
        self.covered_by: Links[int, int] = {}
        #: The ids of alterations, by the number of each component that they gave blocks to.
        self.by_new_owner: Links[int, int] = {}
        self.placed: BoxIndex[Operation] = BoxIndex()
        #: The operations that left some of their cells as they were, by all the cells that they asked for.
        self.incomplete: BoxIndex[Operation] = BoxIndex()
        self.claims: BoxIndex[tuple[Operation, int]] = BoxIndex()
        #: The operations that have a `known` claim.
        self.known_operations: dict[int, Operation] = {}
        #: Blocks replaced so far, by the holder and the number of a permit.
        self.spent: dict[tuple[str, int], int] = {}

    def read(self, keys: Keys) -> StateIds:
        return self.store.state[self.store.addresses(keys)]

    def dense(self, box: Box) -> StateIds:
        return self.store.dense(self.store.state, box)

    def state(self, pos: Pos) -> State:
        return State.of(int(self.store.state[self.store.address(key_of(pos))]))

    def cells(self, keys: Keys) -> Cells:
        return self._cells(self.store.addresses(keys))

    def cells_in(self, frame: Frame, local: Box) -> Cells:
        """The cells of a box in some frame, in the order of its own keys."""
        store, box = self.store, frame.box(local)
        return Cells(
            state=frame.inward(store.dense(store.state, box)).ravel(),
            owner=frame.inward(store.dense(store.owner, box)).ravel(),
            operation=frame.inward(store.dense(store.operation, box)).ravel(),
        )

    def cells_before(self, keys: Keys, rank: Rank) -> Cells:
        """The cells as they would be without the operations of this rank and later."""
        return self.without_later(self.cells(keys), keys.take, rank)

    def without_later(self, cells: Cells, keys_at: Callable[[Indices], Keys], rank: Rank) -> Cells:
        """Undo, in cells that were just read, the operations of a rank and later. `keys_at` gives the cells' keys."""
        while self.highest_rank >= rank:
            later = [n for n in numbers_in(cells.operation) if self.operations[n].rank >= rank]
            if not later:
                break
            for number, covered in grouped(cells.operation, later):
                operation = self.operations[number]
                places = operation.region.keys.searchsorted(keys_at(covered))
                beneath = operation.displaced.cells
                cells.state[covered] = beneath.state[places]
                cells.owner[covered] = beneath.owner[places]
                cells.operation[covered] = beneath.operation[places]
        return cells

    def owners(self, keys: Keys) -> NDArray[np.int32]:
        return self.store.owner[self.store.addresses(keys)]

    def made_by(self, component_id: str) -> list[Operation]:
        return [self.operations[number] for number in sorted(self.by_component.get(component_id, ()))]

    def held_by(self, node: Node) -> Region:
        """The blocks that a component owns or shares now."""
        operations = self.made_by(node.id)
        giving = [*operations, *(self.operations[number] for number in self.by_new_owner.get(node.index, ()))]
        written = distinct(np.concatenate([NO_KEYS, *(operation.region.keys for operation in giving)]))
        held = self.owners(written) == node.index
        sharing = [*operations, *(self.operations[number] for number in self.by_target.get(node.id, ()))]
        shared = [key for operation in sharing for key in operation.sharers if node.id in self.sharers.get(key, ())]
        return Region(distinct(np.append(written[held], np.array(shared, np.int64))) if shared else written[held])

    def claims_near(self, box: Box, before: Rank) -> list[tuple[str, Claim]]:
        """The earlier claims whose bounds overlap a box, each with its claimant, in the order of their ranks."""
        claims = sorted(self.claims.near(box), key=lambda item: (item[0].rank, item[1]))
        return [(op.component, op.claims[number]) for op, number in claims if op.rank < before]

    def known_before(self, rank: Rank) -> list[Space]:
        """The spaces that earlier environments have claimed as `known`."""
        earlier = (operation for operation in self.known_operations.values() if operation.rank < rank)
        return [claim.space for operation in earlier for claim in operation.claims if claim.kind == "known"]

    def lay(self, operation: Operation, owner: int) -> None:
        """Write an operation's cells for an owner, keep what they covered, and index it."""
        journal = self._journal
        keys = operation.region.keys
        addresses = self.store.allocate(keys)
        before = self._cells(addresses)
        owners = (operation.states != 0) * np.int32(owner)
        if operation.owners is not None:
            owners = operation.owners
            for owner in numbers_in(owners):
                journal.link(self.by_new_owner, owner, operation.id)
        if operation.kept is not None:
            owners = np.where(operation.kept, before.owner, owners)
        operation.displaced = Displaced(before, {}, {})
        if operation.data or operation.sharers or ((self.data or self.sharers) and np.count_nonzero(before.owner)):
            self._cover_tables(operation)
        self._write(addresses, before, Cells(operation.states, owners, np.full(len(keys), operation.id, np.int32)))

        journal.assign(self, "last_id", operation.id)
        journal.assign(self, "highest_rank", max(self.highest_rank, operation.rank))
        journal.put(self.operations, operation.id, operation)
        journal.link(self.by_component, operation.component, operation.id)
        journal.file(self.placed, operation, operation.bounds)
        for association in operation.associations:
            journal.link(self.by_target, association.target, operation.id)
        for number in operation.beneath:
            journal.link(self.covered_by, number, operation.id)
        for number, claim in enumerate(operation.claims):
            if claim.kind == "known":
                journal.put(self.known_operations, operation.id, operation)
            journal.file(self.claims, (operation, number), claim.space.bounds)
        self._charge(operation, 1)

    def lift(self, operation: Operation) -> None:
        """Take away an operation that nothing covers, and put back what it displaced."""
        journal = self._journal
        addresses = self.store.addresses(operation.region.keys)
        self._write(addresses, self._cells(addresses), operation.displaced.cells)
        for key in operation.data:
            journal.drop(self.data, key)
        for key in operation.sharers:
            journal.drop(self.sharers, key)
        for key, data in operation.displaced.data.items():
            journal.put(self.data, key, data)
        for key, sharers in operation.displaced.sharers.items():
            journal.put(self.sharers, key, sharers)

        journal.drop(self.operations, operation.id)
        journal.unlink(self.by_component, operation.component, operation.id)
        journal.unfile(self.placed, operation)
        journal.unfile(self.incomplete, operation)
        if operation.owners is not None:
            for owner in numbers_in(operation.owners):
                journal.unlink(self.by_new_owner, owner, operation.id)
        journal.drop(self.known_operations, operation.id)
        for association in operation.associations:
            journal.unlink(self.by_target, association.target, operation.id)
        for number in operation.beneath:
            journal.unlink(self.covered_by, number, operation.id)
        for number in range(len(operation.claims)):
            journal.unfile(self.claims, (operation, number))
        self._charge(operation, -1)

    def update(self, keys: Keys, states: StateIds) -> None:
        """Change properties as the game's neighbour rules do: owner and operation stay."""
        addresses = self.store.addresses(keys)
        before = self._cells(addresses)
        self._write(addresses, before, before._replace(state=states))

    def _cover_tables(self, operation: Operation) -> None:
        """Move the block entities and co-owners of replaced blocks into the operation, and enter its own."""
        displaced = operation.displaced
        replaced = displaced.cells.owner != 0
        if operation.kept is not None:
            replaced &= ~operation.kept
        keys = operation.region.keys[replaced].tolist()
        for key in [*keys, *operation.sharers]:
            if key in self.sharers:
                displaced.sharers[key] = self.sharers[key]
                self._journal.drop(self.sharers, key)
        for key in keys:
            if key in self.data:
                displaced.data[key] = self.data[key]
                self._journal.drop(self.data, key)
        for key, data in operation.data.items():
            self._journal.put(self.data, key, data)
        for key, sharers in operation.sharers.items():
            self._journal.put(self.sharers, key, sharers)

    def _charge(self, operation: Operation, sign: int) -> None:
        for holder, permit, blocks in operation.charges:
            if total := self.spent.get((holder, permit), 0) + sign * blocks:
                self._journal.put(self.spent, (holder, permit), total)
            else:
                self._journal.drop(self.spent, (holder, permit))

    def _cells(self, addresses: Addresses) -> Cells:
        return Cells(self.store.state[addresses], self.store.owner[addresses], self.store.operation[addresses])

    def _write(self, addresses: Addresses, before: Cells, after: Cells) -> None:
        self._journal.on_undo(self._set, addresses, before)
        self._set(addresses, after)

    def _set(self, addresses: Addresses, cells: Cells) -> None:
        self.store.state[addresses], self.store.owner[addresses], self.store.operation[addresses] = cells
