"""Arbitrary sets of cells."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import numpy as np

from hearth.geometry.box import MOST_CELLS, NOWHERE, Box, array_shape
from hearth.geometry.directions import Pos
from hearth.geometry.keys import (
    AROUND,
    COORDINATE_LIMIT,
    KEY_MARGIN,
    NO_KEYS,
    Keys,
    Mask,
    among,
    corners,
    distinct,
    key_of,
    offset,
    pack,
    pos_of,
    unpack,
)

#: In cells. A region up to this size is scanned whole, which is quicker than narrowing the search first.
_SMALL_REGION = 1000
#: Cells converted at a time, so that the work stays in the processor's cache.
_PIECE = 1 << 14
_INTEGER_TYPES = (int, np.integer)


class Region:
    """An immutable set of cells. Make one with `Region.of` or `Region.from_mask`.

    `|`, `&` and `-` combine it with a region or a box, and `len`, `in` and indexing work. It iterates over (x, y, z) in
    the same order on every platform: by x, then y, then z. Cells lie within 1,000,000 blocks of the origin.
    """

    __slots__ = ("_bounds", "keys")

    def __init__(self, keys: Keys = NO_KEYS, bounds: Box | None = None) -> None:
        """Wrap keys that are already sorted and distinct; `Region.of` takes anything."""
        self.keys = keys
        self._bounds = bounds

    @classmethod
    def of(cls, *parts: Space | Pos | Iterable[Pos]) -> Region:
        """The union of boxes, regions, positions and collections of positions."""
        if len(parts) == 1:
            return _as_region(parts[0])
        return cls(distinct(np.concatenate([NO_KEYS, *(_as_region(part).keys for part in parts)])))

    @classmethod
    def from_mask(cls, mask: Mask, low: Pos) -> Region:
        """The cells that are true in an array indexed `[x, y, z]`, whose first cell is at the position `low`."""
        _, height, depth = mask.shape
        keys = mask.ravel().nonzero()[0].astype(np.int64, copy=False)
        # Each index into the flat array is turned into a key in place.
        for start in range(0, len(keys), _PIECE):
            places = keys[start : start + _PIECE]
            rows = places // depth
            places += rows * (offset(0, 1, 0) - depth) + rows // height * offset(1, -height, 0) + key_of(low)
        return cls(keys)

    @property
    def bounds(self) -> Box:
        """The smallest box that contains the region."""
        if self._bounds is None:
            self._bounds = Box(*corners(self.keys)) if len(self.keys) else NOWHERE
        return self._bounds

    def has(self, pos: Pos) -> bool:
        """Whether the cell (x, y, z) is in the region."""
        key = key_of(pos)
        index = int(self.keys.searchsorted(key))
        return index < len(self.keys) and int(self.keys[index]) == key

    def holds(self, keys: Keys) -> Mask:
        """For each cell key, whether that cell is in the region."""
        return among(keys, self.keys)

    def span(self, box: Box) -> slice:
        """A slice of `keys` that includes every cell inside `box`. Keys are sorted by x, so only x narrows it."""
        if len(self.keys) <= _SMALL_REGION:
            return slice(0, None)
        ends = pack([box.x0, box.x1 + 1], -COORDINATE_LIMIT, -COORDINATE_LIMIT)
        return slice(*self.keys.searchsorted(ends).tolist())

    def mask(self, box: Box) -> Mask:
        """A boolean array over `box`, indexed `[x, y, z]`, that is true at the region's cells."""
        x, y, z = unpack((self & box).keys)
        mask = np.zeros(array_shape(box), np.bool_)
        mask[x - box.x0, y - box.y0, z - box.z0] = True
        return mask

    def where(self, chosen: Mask) -> Region:
        """The cells for which `chosen`, a boolean array with one entry for each cell in order, is true."""
        return Region(self.keys[chosen])

    def moved(self, dx: int = 0, dy: int = 0, dz: int = 0) -> Region:
        """The region moved east, up and south by these numbers of blocks."""
        if max(abs(dx), abs(dy), abs(dz)) > KEY_MARGIN and self:
            # A key that leaves its range would wrap round into another cell.
            moved = self.bounds.moved(dx, dy, dz)
            if max(map(abs, moved)) > COORDINATE_LIMIT + KEY_MARGIN:
                raise ValueError(f"{moved} is more than {COORDINATE_LIMIT:,} blocks from the origin")
        return Region(self.keys + offset(dx, dy, dz), self._bounds and self._bounds.moved(dx, dy, dz))

    def swept(self, box: Box) -> Region:
        """The union of the region moved by every offset in `box`.

        For example, `Box(0, 0, 0, 0, 2, 0)` adds the two cells above each cell.
        """
        if len(self) * box.volume > MOST_CELLS:
            raise ValueError(f"{len(self):,} cells swept by {box} are past the limit of {MOST_CELLS:,} in one array")
        return Region(distinct(self.keys + (box.keys - key_of((0, 0, 0)))[:, None]))

    def with_neighbours(self) -> Region:
        """The region and the cells that share a face with it."""
        return Region(distinct(self.keys + AROUND[:, None]))

    def __or__(self, other: Space) -> Region:
        return Region.of(self, other)

    def __and__(self, other: Space) -> Region:
        if isinstance(other, Region) and len(other) < len(self):
            return other & self
        if isinstance(other, Box) and other.encloses(self.bounds):
            return self
        keys = self.keys[self.span(other.bounds)]
        return Region(keys[other.holds(keys)])

    def __sub__(self, other: Space) -> Region:
        return self.where(~other.holds(self.keys))

    def __contains__(self, pos: Pos) -> bool:
        return self.has(pos)

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, index: int) -> Pos:
        return pos_of(self.keys[index])

    def __iter__(self) -> Iterator[Pos]:
        return map(pos_of, self.keys.tolist())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Region) and np.array_equal(self.keys, other.keys)

    def __hash__(self) -> int:
        return hash(self.keys.tobytes())

    def __repr__(self) -> str:
        return f"Region({len(self)} cells in {self.bounds})" if self else "Region()"


Space = Box | Region


def common(a: Space, b: Space) -> Region:
    """The cells in both spaces. Only the overlapping part of a box is ever listed."""
    shared = a.bounds.clipped(b.bounds)
    if shared.empty:
        return Region()
    if isinstance(a, Region):
        return a if isinstance(b, Box) and shared == a.bounds else a & b
    if isinstance(b, Region):
        return common(b, a) if len(b) < shared.volume else Region.of(shared) & b
    return Region.of(shared)


def _as_region(part: Space | Pos | Iterable[Pos]) -> Region:
    """Convert a box, a position or a collection of positions to a region."""
    if isinstance(part, Region):
        return part
    if isinstance(part, Box):
        return Region(part.keys, NOWHERE if part.empty else part)
    items = list(part)
    if items and isinstance(items[0], _INTEGER_TYPES):
        key = key_of(items)  # type: ignore[arg-type]
        pos = pos_of(key)
        return Region(np.array([key], np.int64), Box(*pos, *pos))
    if items and isinstance(items[0], float):
        raise TypeError(f"a position is three whole numbers (x, y, z), not {part!r}")
    return Region(np.array(sorted(set(map(key_of, items))), np.int64))  # type: ignore[arg-type]
