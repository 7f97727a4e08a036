"""What a component finds in some cells, and whether it would still find the same."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from hearth.blocks import UNKNOWN, State, StateIds, transformed
from hearth.geometry import Box, Pos, Region, Space
from hearth.geometry.keys import Keys, Mask, pos_of
from hearth.kernel.consent import grants_of
from hearth.kernel.contract import Claim
from hearth.kernel.ledger import numbers_in
from hearth.kernel.operations import Cells
from hearth.kernel.physics import alike
from hearth.kernel.records import Rank
from hearth.kernel.state import SceneState

if TYPE_CHECKING:
    from hearth.kernel.view import View

_SMALL = 512


def _name(state_id: int) -> str:
    return "unknown space" if state_id == UNKNOWN else State.of(state_id).text.removeprefix("minecraft:")


def _cells_seen(state: SceneState, keys: Keys, bounds: Box, rank: Rank) -> Cells:
    """The cells before a rank. Where there is no block and no environment vouches for air, the state is unknown."""
    cells = state.ledger.cells_before(keys, rank)
    unknown = cells.state == 0
    for space in state.ledger.known_before(rank):
        if isinstance(space, Box) and space.encloses(bounds):
            return cells
        if space.bounds.overlaps(bounds):
            unknown &= ~space.holds(keys)
    cells.state[unknown] = UNKNOWN
    return cells


class Sample:
    """What lies in some cells. Arrays are indexed `[x, y, z]` for a box, and follow the order of a region."""

    def __init__(self, view: View, space: Space, keys: Keys) -> None:
        self._view, self._keys, self._bounds = view, keys, view.frame.box(space.bounds)
        self._cells = _cells_seen(view._state, keys, self._bounds, view._rank)
        self._answers: dict[tuple[Callable[..., Mask], tuple[str, ...]], Mask] = {}
        self.space = space
        self._shape = space.size if isinstance(space, Box) else (len(space),)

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
        spared = self._view._state.spared_claims(self._bounds, self._view._standing.id)
        return self._ask(Sample._claimed, *kinds) | self._held(spared, kinds)

    def granting(self, purpose: str) -> Mask:
        """The blocks whose owners let them go for a purpose."""
        return self._ask(Sample._granting, purpose).copy()

    def part_of(self, kind: str) -> Mask:
        """The blocks of components of a kind, and of their descendants."""
        return self._ask(Sample._part_of, kind).copy()

    def wholly(self, cells: Mask) -> Mask:
        """All the blocks of the components that own any of some cells."""
        owners = self._cells.owner
        return np.isin(owners, numbers_in(owners[cells.ravel()])).reshape(self._shape)

    def change(self) -> tuple[Pos, str] | None:
        """Where the scene would now give another answer than it did, and how."""
        now = Sample(self._view, self.space, self._keys)
        then, states = self._cells.state, now._cells.state
        for n in np.flatnonzero(then != states).tolist():
            if not alike(int(then[n]), int(states[n])):
                return pos_of(self._keys[n]), f"it read {_name(then[n])} where there is now {_name(states[n])}"
        for (question, arguments), answer in self._answers.items():
            if len(differing := np.flatnonzero(now._ask(question, *arguments) != answer)):
                return pos_of(self._keys[differing[0]]), "the claims, grants or owners that it read have changed"
        return None

    def _ask(self, question: Callable[..., Mask], *arguments: str) -> Mask:
        if (question, arguments) not in self._answers:
            self._answers[question, arguments] = question(self, *arguments)
        return self._answers[question, arguments]

    def _claimed(self, *kinds: str) -> Mask:
        return self._held(self._view._state.ledger.claims_near(self._bounds, self._view._rank), kinds)

    def _held(self, claims: list[tuple[str, Claim]], kinds: tuple[str, ...]) -> Mask:
        view, held = self._view, np.zeros(self._shape, np.bool_)
        state, back = view._state, view.frame.inverse()
        small = []
        for claimant, claim in claims:
            exempt = (kinds and claim.kind not in kinds) or view._standing.exempt(claimant, claim)
            if exempt or state.displaced(state.graph.nodes[claimant]):
                continue
            # Small claims are many, so they are marked together. A reserve has exceptions of its own.
            if claim.kind != "reserve" and claim.space.bounds.volume <= _SMALL:
                small.append(claim.space)
            else:
                part = self._part(back.box(claim.space.bounds))
                keys = self._keys.reshape(self._shape)[part]
                held[part] |= view._standing.barred(claimant, claim, keys.ravel()).reshape(keys.shape)
        if small:
            cells = back.region(Region.of(*small))
            held |= cells.mask(self.space) if isinstance(self.space, Box) else cells.holds(self.space.keys)
        return held

    def _granting(self, purpose: str) -> Mask:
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

    def _part_of(self, kind: str) -> Mask:
        nodes, owners = self._view._state.graph.by_index, self._cells.owner
        return np.isin(owners, [n for n in numbers_in(owners) if kind in nodes[n].standing.kinds]).reshape(self._shape)

    def _part(self, box: Box) -> tuple[slice, ...]:
        if isinstance(self.space, Region):
            return (slice(None),)
        corners = zip(box.low, box.high, self.space.low, strict=True)
        return tuple(slice(max(0, low - start), max(0, high - start + 1)) for low, high, start in corners)
