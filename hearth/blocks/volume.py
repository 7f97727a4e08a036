"""Blocks without owners: what files hold and what validators read."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from hearth.blocks.block_entity import BlockEntity
from hearth.blocks.classes import air
from hearth.blocks.entity import Entity
from hearth.blocks.frozen_nbt import canonical_text
from hearth.blocks.registry import UNKNOWN, StateIds
from hearth.blocks.state import AIR, State, block
from hearth.geometry import Box, Frame, Pos
from hearth.geometry.box import array_shape, slices
from hearth.geometry.keys import X_SHIFT, Y_SHIFT, Keys, key_of, operands

Read = Callable[[Keys], StateIds]

_X_SHIFT, _Y_SHIFT, _COORDINATE = operands(X_SHIFT, Y_SHIFT, (1 << Y_SHIFT) - 1)


class BlockSource(Protocol):
    """Anything whose blocks can be read."""

    def read(self, keys: Keys) -> StateIds:
        """The states of some cells, in an array of the same shape."""

    def dense(self, box: Box) -> StateIds:
        """The states in a box, indexed `[x, y, z]`."""

    def state(self, pos: Pos) -> State:
        """The state of one cell; air outside the known space."""


@dataclass(eq=False)
class BlockVolume:
    """A box of states, indexed `[x, y, z]` from its low corner. Positions are in the coordinates of the box."""

    box: Box
    states: StateIds
    block_entities: dict[Pos, BlockEntity] = field(default_factory=dict)
    entities: tuple[Entity, ...] = ()
    #: What `read` and `dense` give beyond the box: air or `UNKNOWN`.
    outside: int = 0

    def __post_init__(self) -> None:
        if self.states.shape != self.box.size:
            raise ValueError(f"the box {self.box} needs states of shape {self.box.size}, not {self.states.shape}")
        self.states = np.ascontiguousarray(self.states, np.uint16)

    def read(self, keys: Keys) -> StateIds:
        if not self.states.size:
            return np.full(keys.shape, self.outside, np.uint16)
        width, height, depth = self.states.shape
        # Below the low corner in y or z, the subtraction borrows and leaves a number far too large.
        within = keys - key_of(self.box.low)
        x, y, z = within >> _X_SHIFT, within >> _Y_SHIFT & _COORDINATE, within & _COORDINATE
        inside = (within >= 0) & (x < width) & (y < height) & (z < depth)
        found = self.states.take(((x * height + y) * depth + z).astype(np.intp, copy=False), mode="clip")
        return np.where(inside, found, np.uint16(self.outside))

    def dense(self, box: Box) -> StateIds:
        states = np.full(array_shape(box), self.outside, np.uint16)
        shared = box.clipped(self.box)
        if not shared.empty:
            states[slices(shared, box)] = self.states[slices(shared, self.box)]
        return states

    def state(self, pos: Pos) -> State:
        state_id = self.states[self._index(pos)] if self.box.has(pos) else UNKNOWN
        return AIR if state_id == UNKNOWN else State.of(state_id)

    @property
    def count(self) -> int:
        """How many cells hold a block other than air."""
        return int(np.count_nonzero(~air()[self.states] & (self.states != UNKNOWN)))

    def moved(self, dx: int = 0, dy: int = 0, dz: int = 0) -> BlockVolume:
        """The same blocks elsewhere. The two volumes share their array of states."""
        frame = Frame((dx, dy, dz))
        return replace(
            self,
            box=self.box.moved(dx, dy, dz),
            block_entities={frame.pos(pos): data for pos, data in self.block_entities.items()},
            entities=tuple(entity.transformed(frame) for entity in self.entities),
        )

    def with_blocks(self, changes: Mapping[Pos, State | str]) -> BlockVolume:
        """A copy with some cells changed and no neighbours updated. A block entity stays only where it still fits."""
        states, block_entities = self.states.copy(), dict(self.block_entities)
        for pos, spec in changes.items():
            if not self.box.has(pos):
                raise ValueError(f"{pos} is outside the volume, which spans {self.box}")
            state = block(spec)
            states[self._index(pos)] = state.id
            if pos in block_entities and not block_entities[pos].fits(state):
                del block_entities[pos]
        return replace(self, states=states, block_entities=block_entities)

    def digest(self) -> str:
        """SHA-256 of the content, which is the same wherever the volume lies and on every platform."""
        used = np.zeros(UNKNOWN + 1, np.bool_)
        used[self.states] = True
        palette = sorted(("" if n == UNKNOWN else State.of(n).text, n) for n in np.flatnonzero(used).tolist())
        ranks = np.zeros(UNKNOWN + 1, "<u2")
        ranks[[state_id for _, state_id in palette]] = np.arange(len(palette), dtype=np.uint16)
        home = at_origin(self)
        header = canonical_text(
            self.states.shape,
            [text for text, _ in palette],
            sorted((pos, data.canonical(home.state(pos))) for pos, data in home.block_entities.items()),
            sorted(entity.canonical() for entity in home.entities),
        )
        return hashlib.sha256(header.encode() + ranks[self.states].tobytes()).hexdigest()

    def _index(self, pos: Pos) -> Pos:
        return pos[0] - self.box.x0, pos[1] - self.box.y0, pos[2] - self.box.z0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BlockVolume) and self.box == other.box and self.digest() == other.digest()


def at_origin(volume: BlockVolume) -> BlockVolume:
    """The same blocks with their low corner at (0, 0, 0), as files hold them."""
    return volume.moved(-volume.box.x0, -volume.box.y0, -volume.box.z0)
