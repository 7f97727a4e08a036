"""An unbounded grid of cells, allocated a chunk at a time."""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from hearth.geometry.box import NOWHERE, Box
from hearth.geometry.keys import X_SHIFT, Y_SHIFT, Keys, distinct, key_of, operands, unpack

Addresses = NDArray[np.int64]
_Number = TypeVar("_Number", bound=np.generic)

_CHUNK_CELLS = 16 * 16 * 16
#: Keys handled at a time, so that the work stays in the processor's cache.
_PIECE = 1 << 14
_WITHIN_CHUNK = 15 << X_SHIFT | 15 << Y_SHIFT | 15
# One multiplication lines up the low four bits of x, y and z; its other terms fall outside those twelve.
_GATHERED = X_SHIFT - 8
_GATHER = 1 + (1 << _GATHERED + 4 - Y_SHIFT) + (1 << _GATHERED)
_ADDRESSING = operands(_WITHIN_CHUNK, _GATHER, _GATHERED, _CHUNK_CELLS - 1)


class CellStore:
    """Three numbers for each cell: its block state, its owner and the operation that last wrote it.

    The chunks lie end to end in flat arrays, so any set of cells is read or written by one indexing call.
    The first chunk stays zero and stands for all that were never allocated.
    """

    def __init__(self) -> None:
        self.state = np.zeros(8 * _CHUNK_CELLS, np.uint16)
        self.owner = np.zeros(8 * _CHUNK_CELLS, np.int32)
        self.operation = np.zeros(8 * _CHUNK_CELLS, np.int32)
        self._start_of: dict[int, int] = {}
        # The same mapping as sorted arrays, ending with a sentinel key that no chunk has.
        self._chunks = np.array([np.iinfo(np.int64).max], np.int64)
        self._starts = np.zeros(1, np.int64)

    def address(self, key: int) -> int:
        """The index at which to read one cell in the three arrays."""
        inner = key & _WITHIN_CHUNK
        return self._start_of.get(key - inner, 0) + (inner * _GATHER >> _GATHERED & _CHUNK_CELLS - 1)

    def addresses(self, keys: Keys) -> Addresses:
        """The indices at which to read cells in the three arrays."""
        return self._in_pieces(keys, self._addresses)

    def allocate(self, keys: Keys) -> Addresses:
        """The indices at which to write cells. This may replace the three arrays, so call it before taking one."""
        return self._in_pieces(keys, self._allocate)

    def _in_pieces(self, keys: Keys, work: Callable[[Keys], Addresses]) -> Addresses:
        if keys.size <= _PIECE:
            return work(keys)
        flat, addresses = keys.ravel(), np.empty(keys.size, np.int64)
        for start in range(0, keys.size, _PIECE):
            addresses[start : start + _PIECE] = work(flat[start : start + _PIECE])
        return addresses.reshape(keys.shape)

    def _addresses(self, keys: Keys) -> Addresses:
        within_chunk, gather, gathered, last_cell = _ADDRESSING
        inner = keys & within_chunk
        chunks = keys - inner
        places = self._chunks.searchsorted(chunks)
        addresses: Addresses = self._starts[places]
        addresses[self._chunks[places] != chunks] = 0
        addresses += inner * gather >> gathered & last_cell
        return addresses

    def _allocate(self, keys: Keys) -> Addresses:
        addresses = self._addresses(keys)
        if not len(keys) or addresses.item(addresses.argmin()) >= _CHUNK_CELLS:
            return addresses
        missing = keys[addresses < _CHUNK_CELLS]
        chunks = distinct(missing & ~_WITHIN_CHUNK)
        starts = (np.arange(len(chunks), dtype=np.int64) + len(self._chunks)) * _CHUNK_CELLS
        self._grow_to(int(starts[-1]) + _CHUNK_CELLS)
        places = self._chunks.searchsorted(chunks)
        self._chunks = np.insert(self._chunks, places, chunks)
        self._starts = np.insert(self._starts, places, starts)
        self._start_of.update(zip(chunks.tolist(), starts.tolist(), strict=True))
        return self._addresses(keys)

    def dense(self, numbers: NDArray[_Number], box: Box) -> NDArray[_Number]:
        """One of the three arrays over a box, indexed `[x, y, z]`."""
        grid = np.zeros(box.size, numbers.dtype)
        cubes = numbers.reshape(-1, 16, 16, 16)
        xs = _chunk_slices(box.x0, box.x1)
        ys = _chunk_slices(box.y0, box.y1)
        zs = _chunk_slices(box.z0, box.z1)
        start_of = self._start_of.get
        origin = key_of((0, 0, 0))
        for (x, to_x, from_x), (y, to_y, from_y) in product(xs, ys):
            row = origin + (x << X_SHIFT) + (y << Y_SHIFT)
            for z, to_z, from_z in zs:
                if start := start_of(row + z):
                    grid[to_x, to_y, to_z] = cubes[start // _CHUNK_CELLS, from_x, from_y, from_z]
        return grid

    def bounds(self) -> Box:
        """The box around the cells whose state is not zero. This visits the whole store, as `filled` does."""
        cubes = self.state[_CHUNK_CELLS : len(self._chunks) * _CHUNK_CELLS].reshape(-1, 16, 16, 16) != 0
        rows = cubes.any(axis=3)
        if not rows.any():
            return NOWHERE
        lows = unpack(np.array(list(self._start_of), np.int64))
        steps = np.arange(16, dtype=np.int64)
        # For each chunk, which of its 16 planes along x, along y and along z hold a block.
        used = rows.any(axis=2), rows.any(axis=1), cubes.reshape(-1, 256, 16).any(axis=1)
        x, y, z = ((low[:, None] + steps)[np.asarray(each)] for low, each in zip(lows, used, strict=True))
        return Box(int(x.min()), int(y.min()), int(z.min()), int(x.max()), int(y.max()), int(z.max()))

    def filled(self) -> Keys:
        """Every cell whose state is not zero, in order."""
        used = np.flatnonzero(self.state[: len(self._chunks) * _CHUNK_CELLS]).astype(np.int64)
        chunk_at = np.array([0, *self._start_of], np.int64)
        inner = (used >> 8 & 15) << X_SHIFT | (used >> 4 & 15) << Y_SHIFT | used & 15
        return np.sort(chunk_at[used // _CHUNK_CELLS] + inner)

    def _grow_to(self, cells: int) -> None:
        if cells > len(self.state):
            size = max(cells, 2 * len(self.state))
            self.state = _extended(self.state, size)
            self.owner = _extended(self.owner, size)
            self.operation = _extended(self.operation, size)


@lru_cache(maxsize=256)
def _chunk_slices(low: int, high: int) -> list[tuple[int, slice, slice]]:
    """For each chunk that a range crosses: its start, and their overlap as a slice of the range and of the chunk."""
    ends = [(start, max(start, low), min(start + 16, high + 1)) for start in range(low & ~15, high + 1, 16)]
    return [(start, slice(a - low, b - low), slice(a - start, b - start)) for start, a, b in ends if a < b]


def _extended(numbers: NDArray[_Number], size: int) -> NDArray[_Number]:
    """A copy filled up to `size` with zeros. Unlike `np.pad`, this does not touch the new memory."""
    longer = np.zeros(size, numbers.dtype)
    longer[: len(numbers)] = numbers
    return longer
