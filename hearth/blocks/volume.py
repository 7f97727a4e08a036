"""Plain blocks without owners, as files hold them and rules read them."""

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
from hearth.geometry.keys import X_SHIFT, Y_SHIFT, Keys, key_of

Read = Callable[[Keys], StateIds]

# As arrays, with which numpy computes sooner than with an `int`.
_X_SHIFT: Keys = np.array(X_SHIFT, np.int64)
_Y_SHIFT: Keys = np.array(Y_SHIFT, np.int64)
_COORDINATE: Keys = np.array((1 << Y_SHIFT) - 1, np.int64)


class BlockSource(Protocol):
    """The protocol of anything whose blocks can be read, such as a `BlockVolume`."""

    def read(self, keys: Keys) -> StateIds:
        """The state ids of some cell keys, in an array of the same shape."""

    def dense(self, box: Box) -> StateIds:
        """The state ids in a box, indexed `[x, y, z]` from its low corner."""

    def state(self, pos: Pos) -> State:
        """The state of one cell; air outside the known space."""


@dataclass(eq=False)
class BlockVolume:
    """The blocks of a box, with their block entities and entities.

    `states` is a `uint16` array of state ids, indexed `[x, y, z]` from the low corner of `box`. `block_entities` is
    keyed by position. Positions are in the same coordinates as `box`. `outside` is the id that `dense` gives beyond the
    box: 0 for air, or `UNKNOWN`.
    """

    box: Box
    states: StateIds
    block_entities: dict[Pos, BlockEntity] = field(default_factory=dict)
    entities: tuple[Entity, ...] = ()
    outside: int = 0

    def __post_init__(self) -> None:
        if self.states.shape != self.box.size:
            raise ValueError(f"the box {self.box} needs states of shape {self.box.size}, not {self.states.shape}")
        self.states = np.ascontiguousarray(self.states, np.uint16)

    def read(self, keys: Keys) -> StateIds:
        """The state ids of some cell keys, with `outside` for those beyond the volume."""
        if not self.states.size:
            return np.full(keys.shape, self.outside, np.uint16)
        width, height, depth = self.states.shape
        # Below the low corner in y or z, the subtraction borrows and leaves a number far too large.
        within = keys - key_of(self.box.low)
        x = within >> _X_SHIFT
        y = within >> _Y_SHIFT & _COORDINATE
        z = within & _COORDINATE
        inside = (within >= 0) & (x < width) & (y < height) & (z < depth)
        ids = self.states.take(((x * height + y) * depth + z).astype(np.intp, copy=False), mode="clip")
        return np.where(inside, ids, np.uint16(self.outside))

    def dense(self, box: Box) -> StateIds:
        """A new array of the state ids in any box, indexed `[x, y, z]`, with `outside` beyond the volume."""
        states = np.full(array_shape(box), self.outside, np.uint16)
        shared = box.clipped(self.box)
        if not shared.empty:
            states[slices(shared, box)] = self.states[slices(shared, self.box)]
        return states

    def state(self, pos: Pos) -> State:
        """The `State` of one cell. Unknown cells and those beyond the volume give air."""
        state_id = self.states[self._index(pos)] if self.box.has(pos) else UNKNOWN
        return AIR if state_id == UNKNOWN else State.of(state_id)

    @property
    def count(self) -> int:
        """How many cells hold a block other than air."""
        return int(np.count_nonzero(~air()[self.states] & (self.states != UNKNOWN)))

    def moved(self, dx: int = 0, dy: int = 0, dz: int = 0) -> BlockVolume:
        """The volume moved east, up and south by these numbers of blocks. The two share their array of states."""
        frame = Frame((dx, dy, dz))
        return replace(
            self,
            box=self.box.moved(dx, dy, dz),
            block_entities={frame.pos(pos): data for pos, data in self.block_entities.items()},
            entities=tuple(entity.transformed(frame) for entity in self.entities),
        )

    def with_blocks(self, changes: Mapping[Pos, State | str]) -> BlockVolume:
        """A copy with the blocks at some positions replaced. Their neighbours are not updated.

        A block entity is kept only if the new block can carry it.
        """
        states = self.states.copy()
        block_entities = dict(self.block_entities)
        for pos, spec in changes.items():
            if not self.box.has(pos):
                raise ValueError(f"{pos} is outside the volume, which spans {self.box}")
            state = block(spec)
            states[self._index(pos)] = state.id
            if pos in block_entities and not block_entities[pos].fits(state):
                del block_entities[pos]
        return replace(self, states=states, block_entities=block_entities)

    def digest(self) -> str:
        """The SHA-256 of the size, states, block entities and entities, in hex.

        It does not depend on the volume's position, the order of its entities or the platform.
        """
        used = np.zeros(UNKNOWN + 1, np.bool_)
        used[self.states] = True
        palette = sorted(("" if n == UNKNOWN else State.of(n).text, n) for n in np.flatnonzero(used).tolist())
        ranks = np.zeros(UNKNOWN + 1, "<u2")
        ranks[[state_id for _, state_id in palette]] = np.arange(len(palette), dtype=np.uint16)
        local = at_origin(self)
        header = canonical_text(
            self.states.shape,
            [text for text, _ in palette],
            sorted((pos, data.canonical(local.state(pos))) for pos, data in local.block_entities.items()),
            sorted(entity.canonical() for entity in local.entities),
        )
        return hashlib.sha256(header.encode() + ranks[self.states].tobytes()).hexdigest()

    def _index(self, pos: Pos) -> Pos:
        return pos[0] - self.box.x0, pos[1] - self.box.y0, pos[2] - self.box.z0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BlockVolume) and self.box == other.box and self.digest() == other.digest()


def at_origin(volume: BlockVolume) -> BlockVolume:
    """The same blocks with their low corner at (0, 0, 0), as files hold them."""
    return volume.moved(-volume.box.x0, -volume.box.y0, -volume.box.z0)
