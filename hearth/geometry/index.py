"""A spatial index, which finds the items near a box without visiting the rest."""

from collections.abc import Hashable, Iterator
from itertools import product
from typing import Generic, TypeVar

from hearth.geometry.box import Box

_Item = TypeVar("_Item", bound=Hashable)

_TILE_SHIFT = 3  # a tile is 2**3 columns each way
_WIDE = 1024  # tiles; a larger item is kept once and tested on every query


class BoxIndex(Generic[_Item]):
    """Items with bounding boxes, listed under each tile of 8 x 8 columns that their box crosses."""

    def __init__(self) -> None:
        self.boxes: dict[_Item, Box] = {}
        self._tiles: dict[tuple[int, int], dict[_Item, Box]] = {}
        self._wide: dict[_Item, Box] = {}

    def add(self, item: _Item, box: Box) -> None:
        self.boxes[item] = box
        if _tile_count(box) > _WIDE:
            self._wide[item] = box
            return
        for tile in _tiles(box):
            self._tiles.setdefault(tile, {})[item] = box

    def remove(self, item: _Item) -> None:
        box = self.boxes.pop(item)
        if self._wide.pop(item, None) is None:
            for tile in _tiles(box):
                del self._tiles[tile][item]

    def near(self, box: Box) -> list[_Item]:
        """The items whose boxes overlap this one, each once and in no promised order."""
        if box.empty or not self.boxes:
            return []
        if _tile_count(box) > len(self._tiles):
            buckets = [self.boxes]
        else:
            buckets = [self._wide, *filter(None, map(self._tiles.get, _tiles(box)))]
        x0, y0, z0, x1, y1, z1 = box
        overlapping = {
            item: None
            for bucket in buckets
            # Indexing is the quickest test: 0 to 2 are the low corner, and 3 to 5 the high one.
            for item, b in bucket.items()
            if b[1] <= y1 and y0 <= b[4] and b[0] <= x1 and x0 <= b[3] and b[2] <= z1 and z0 <= b[5]
        }
        return list(overlapping)


def _tile_count(box: Box) -> int:
    return ((box.x1 - box.x0 >> _TILE_SHIFT) + 1) * ((box.z1 - box.z0 >> _TILE_SHIFT) + 1)


def _tiles(box: Box) -> Iterator[tuple[int, int]]:
    x0, _, z0, x1, _, z1 = box
    return product(range(x0 >> _TILE_SHIFT, (x1 >> _TILE_SHIFT) + 1), range(z0 >> _TILE_SHIFT, (z1 >> _TILE_SHIFT) + 1))
