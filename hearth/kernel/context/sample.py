"""The result of reading some cells, and the test of whether it is out of date."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import UNKNOWN, State, StateIds, transformed
from hearth.blocks.neighbours.likeness import alike
from hearth.geometry import Box, Pos, Region, Space
from hearth.geometry.keys import Keys, Mask, distinct, offset, pack, pos_of, unpack
from hearth.geometry.region import common
from hearth.kernel.context.viewpoint import Viewpoint
from hearth.kernel.protocol.contract import Claim
from hearth.kernel.store.ledger import Indices, any_of, grouped, numbers_in
from hearth.kernel.store.operations import Cells
from hearth.kernel.store.records import parent_of, within
from hearth.kernel.store.withdrawals import alterable_whole
from hearth.kernel.writing.consent import grants_of


def _name(state_id: int) -> str:
    return "unknown space" if state_id == UNKNOWN else State.of(state_id).text.removeprefix("minecraft:")


class Sample:
    """What lies in some cells. Arrays are indexed `[x, y, z]` for a box, and follow the order of a region."""

    def __init__(self, view: Viewpoint, space: Space) -> None:
        self.space = space
        self._view = view
        self._bounds = view.frame.box(space.bounds)
        self._shape = space.size if isinstance(space, Box) else (len(space),)
        #: Each question that was asked, so that `change` can ask it again.
        self._answers: dict[tuple[Callable[..., Mask], tuple[Hashable, ...]], Mask] = {}
        self._cells = self._seen()
        self._owners = numbers_in(self._cells.owner)

    def _seen(self) -> Cells:
        """Read the cells. An empty one outside every `known` claim gets the state `UNKNOWN`."""
        view, ledger = self._view, self._view.state.ledger
        if isinstance(self.space, Box):
            cells = ledger.without_later(ledger.cells_in(view.frame, self.space), self._keys_at, view.rank)
        else:
            cells = ledger.cells_before(view.frame.keys(self.space.keys), view.rank)
        known = ledger.known_before(view.rank)
        if not any(isinstance(space, Box) and space.encloses(self._bounds) for space in known):
            is_known = np.zeros(self._shape, np.bool_)
            for space in known:
                self._mark(is_known, space)
            cells.state[(cells.state == 0) & ~is_known.ravel()] = UNKNOWN
        return cells

    def _keys_at(self, places: Indices) -> Keys:
        """The keys, in scene coordinates, of the cells at some places in the sample."""
        if isinstance(self.space, Region):
            return self._view.frame.keys(self.space.keys[places])
        return self._view.frame.keys(pack(*np.unravel_index(places, self._shape)) + offset(*self.space.low))

    def _mark(self, mask: Mask, placed: Space) -> None:
        """Set a mask's cells that lie in a space, which is given in scene coordinates."""
        if not placed.bounds.overlaps(self._bounds):
            return
        own, back = self.space, self._view.frame.inverse()
        if isinstance(own, Region):
            mask |= placed.holds(self._view.frame.keys(own.keys))
        elif isinstance(placed, Box):
            x0, y0, z0, x1, y1, z1 = back.box(placed).clipped(own).moved(-own.x0, -own.y0, -own.z0)
            mask[x0 : x1 + 1, y0 : y1 + 1, z0 : z1 + 1] = True
        else:
            mask[unpack(back.keys((placed & self._bounds).keys) - offset(*own.low))] = True

    @cached_property
    def states(self) -> StateIds:
        """State ids, turned into the component's frame; `UNKNOWN` outside every environment."""
        return transformed(self._cells.state.copy(), self._view.frame.inverse()).reshape(self._shape)

    @property
    def free(self) -> Mask:
        """The cells that hold no block and that no claim keeps from this component."""
        free: Mask = (self._cells.owner == 0).reshape(self._shape) & ~self.claimed()
        return free

    def claimed(self, *kinds: str) -> Mask:
        """The cells that a claim keeps from this component: one of some kinds, or of any."""
        avoided = self._view.state.avoided_claims(self._bounds, self._view.allowance.id)
        return self._ask(Sample._claimed, *kinds) | self._bound_by(avoided, kinds)

    def granting(self, purpose: str) -> Mask:
        """The blocks whose owners grant a purpose, such as `EXCAVATE`."""
        return self._ask(Sample._granting, purpose).copy()

    def part_of(self, kind: str) -> Mask:
        """The blocks of components of a kind, and of their descendants."""
        return self._ask(Sample._part_of, kind).copy()

    def wholly(self, cells: Mask) -> Mask:
        """All the blocks of the components that own any of some cells."""
        return self._ask(Sample._wholly, np.packbits(cells).tobytes()).copy()

    def alterable(self) -> tuple[list[str], NDArray[np.int32]]:
        """Whose blocks in this sample the component that took it may rework with `Build.alter`.

        Returns their ids, and an array shaped like the sample with each cell's index among those ids. The index is -1
        for air, and for blocks that are not parts of the nearest enclosing component that grants `ALTER`.
        """
        self._ask(Sample._alterable)
        numbers = self._alterable_owners()
        places = np.full(max(self._owners, default=0) + 1, -1, np.int32)
        places[numbers] = range(len(numbers))
        by_index = self._view.state.graph.by_index
        return [by_index[number].id for number in numbers], places[self._cells.owner].reshape(self._shape)

    def change(self) -> tuple[Pos, str] | None:
        """Where the scene would now give another answer than it did, and how."""
        now = Sample(self._view, self.space)
        then = self._cells.state
        states = now._cells.state
        for n in np.flatnonzero(then != states).tolist():
            if not alike(int(then[n]), int(states[n])):
                return self._pos(n), f"it read {_name(then[n])} where there is now {_name(states[n])}"
        for (question, arguments), answer in self._answers.items():
            differing = np.flatnonzero(now._ask(question, *arguments) != answer)
            if len(differing):
                return self._pos(differing[0]), "the claims, grants or owners that it read have changed"
        return None

    def _pos(self, place: int) -> Pos:
        return pos_of(self._keys_at(np.array([place], np.intp))[0])

    def _ask(self, question: Callable[..., Mask], *arguments: Hashable) -> Mask:
        if (question, arguments) not in self._answers:
            self._answers[question, arguments] = question(self, *arguments)
        return self._answers[question, arguments]

    def _claimed(self, *kinds: str) -> Mask:
        return self._bound_by(self._view.state.ledger.claims_near(self._bounds, self._view.rank), kinds)

    def _bound_by(self, claims: list[tuple[str, Claim]], kinds: tuple[str, ...]) -> Mask:
        """The cells in which any of some claims binds the reader."""
        allowance, state = self._view.allowance, self._view.state
        held = np.zeros(self._shape, np.bool_)
        regions = []
        for claimant, claim in claims:
            exempt = (kinds and claim.kind not in kinds) or allowance.exempt(claimant, claim)
            if exempt or state.displaced_before(state.graph.nodes[claimant], self._view.rank):
                continue
            if claim.kind == "reserve" and any(within(binding.host, claimant) for binding in allowance.bindings):
                cells = common(claim.space, self._bounds)
                regions.append(cells.keys[allowance.barred(claimant, claim, cells.keys)])
            elif isinstance(claim.space, Box):
                self._mark(held, claim.space)
            else:
                regions.append(claim.space.keys)
        if regions:  # they are many and small, and so are marked together
            self._mark(held, Region(distinct(np.concatenate(regions))))
        return held

    def _granting(self, purpose: str) -> Mask:
        state = self._view.state
        anywhere = []
        within_spaces = {}
        for number in self._owners:
            spaces = [
                grant.space for _, grant in grants_of(state, state.graph.by_index[number]) if grant.purpose == purpose
            ]
            if any(space is None for space in spaces):
                anywhere.append(number)
            elif spaces:
                within_spaces[number] = spaces
        granted = any_of(self._cells.owner, anywhere)
        for number, places in grouped(self._cells.owner, list(within_spaces)) if within_spaces else ():
            keys = self._keys_at(places)
            granted[places] = np.any(
                [space.holds(keys) for space in within_spaces[number] if space is not None], axis=0
            )
        return granted.reshape(self._shape)

    def _wholly(self, packed: bytes) -> Mask:
        owners = self._cells.owner
        cells = np.unpackbits(np.frombuffer(packed, np.uint8), count=len(owners)).astype(np.bool_)
        return any_of(owners, numbers_in(owners[cells])).reshape(self._shape)

    def _alterable_owners(self) -> list[int]:
        state = self._view.state
        whole = alterable_whole(state, parent_of(self._view.allowance.id))
        nodes = sorted((state.graph.by_index[number] for number in self._owners), key=lambda node: node.rank)
        return [node.index for node in nodes if whole and alterable_whole(state, node.id) == whole]

    def _alterable(self) -> Mask:
        return any_of(self._cells.owner, sorted(self._alterable_owners())).reshape(self._shape)

    def _part_of(self, kind: str) -> Mask:
        nodes = self._view.state.graph.by_index
        of_kind = [n for n in self._owners if kind in nodes[n].allowance.kinds]
        return any_of(self._cells.owner, of_kind).reshape(self._shape)
