"""An unbounded grid of cells, allocated a chunk at a time."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from hearth.geometry.keys import X_SHIFT, Y_SHIFT, Keys, distinct, operands

Addresses = NDArray[np.int64]
_Number = TypeVar("_Number", bound=np.generic)

_CHUNK_CELLS = 16 * 16 * 16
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
        # The same mapping as sorted arrays, closed by a key that no chunk has.
        self._chunks = np.array([np.iinfo(np.int64).max], np.int64)
        self._starts = np.zeros(1, np.int64)

    def address(self, key: int) -> int:
        """Where to read one cell."""
        inner = key & _WITHIN_CHUNK
        return self._start_of.get(key - inner, 0) + (inner * _GATHER >> _GATHERED & _CHUNK_CELLS - 1)

    def addresses(self, keys: Keys) -> Addresses:
        """Where to read cells."""
        within_chunk, gather, gathered, last_cell = _ADDRESSING
        inner = keys & within_chunk
        chunks = keys - inner
        found = self._chunks.searchsorted(chunks)
        addresses: Addresses = self._starts[found]
        addresses[self._chunks[found] != chunks] = 0
        addresses += inner * gather >> gathered & last_cell
        return addresses

    def allocate(self, keys: Keys) -> Addresses:
        """Where to write cells. This may replace the three arrays, so call it before naming one."""
        addresses = self.addresses(keys)
        if not len(keys) or addresses.item(addresses.argmin()) >= _CHUNK_CELLS:
            return addresses
        missing = keys[addresses < _CHUNK_CELLS]
        chunks = distinct(missing & ~_WITHIN_CHUNK)
        starts = (np.arange(len(chunks), dtype=np.int64) + len(self._chunks)) * _CHUNK_CELLS
        self._make_room(int(starts[-1]) + _CHUNK_CELLS)
        places = self._chunks.searchsorted(chunks)
        self._chunks, self._starts = np.insert(self._chunks, places, chunks), np.insert(self._starts, places, starts)
        self._start_of.update(zip(chunks.tolist(), starts.tolist(), strict=True))
        return self.addresses(keys)

    def filled(self) -> Keys:
        """Every cell whose state is not zero, in order. This alone visits the whole store."""
        used = np.flatnonzero(self.state[: len(self._chunks) * _CHUNK_CELLS]).astype(np.int64)
        chunk_at = np.array([0, *self._start_of], np.int64)
        inner = (used >> 8 & 15) << X_SHIFT | (used >> 4 & 15) << Y_SHIFT | used & 15
        return np.sort(chunk_at[used // _CHUNK_CELLS] + inner)

    def _make_room(self, cells: int) -> None:
        if cells > len(self.state):
            size = max(cells, 2 * len(self.state))
            self.state, self.owner = _extended(self.state, size), _extended(self.owner, size)
            self.operation = _extended(self.operation, size)


def _extended(numbers: NDArray[_Number], size: int) -> NDArray[_Number]:
    """Unlike padding, this touches none of the new memory."""
    longer = np.zeros(size, numbers.dtype)
    longer[: len(numbers)] = numbers
    return longer
