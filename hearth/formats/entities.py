"""Moving the compounds of entities, which are otherwise kept as written."""

import math

from nbtlib import Compound, Double, Int, IntArray, List

from hearth.blocks.entity import Point
from hearth.formats.errors import FormatError
from hearth.formats.nbt import triple
from hearth.geometry import Pos

_TILE = ("TileX", "TileY", "TileZ")
_NEWER_TILE = "block_pos"
#: No painting's centre is further than this from the cell that it hangs in.
_REACH = 3
_WORLD_EDGE = 30_000_000
_UNUSABLE = "an entity lacks a usable id, position or rotation"


def point_of(compound: Compound, name: str = "Pos") -> Point:
    value = compound.get(name, [])
    if not _numbers(value, 3):
        raise FormatError(_UNUSABLE)
    x, y, z = map(float, value)
    return x, y, z


def cell_of(entity: Compound) -> Pos:
    """The cell that it hangs in, or else the one that it stands in."""
    x, y, z = map(math.floor, point_of(entity))
    return _tile(entity) or (x, y, z)


def shifted_entity(entity: Compound, by: Pos) -> Compound:
    x, y, z = (start + step for start, step in zip(point_of(entity), by, strict=True))
    return entity_at(entity, (x, y, z))


def entity_at(entity: Compound, point: Point) -> Compound:
    """A copy at another point. The game discards a hanging entity whose cell is far from its point, so that follows."""
    rotation = entity.get("Rotation")
    if not isinstance(entity.get("id"), str) or not (
        rotation is None or _numbers(rotation, 0) or _numbers(rotation, 2)
    ):
        raise FormatError(_UNUSABLE)
    moved = Compound({**entity, "Pos": List[Double](point)})
    if tile := _tile(entity):
        was = point_of(entity) if "Pos" in entity else point
        if math.dist(was, tile) <= _REACH:
            cell = [n + round(new - old) for n, new, old in zip(tile, point, was, strict=True)]
        else:
            cell = list(tile if math.dist(point, tile) <= _REACH else map(math.floor, point))
        moved.update(
            {_NEWER_TILE: IntArray(cell)} if _NEWER_TILE in entity else zip(_TILE, map(Int, cell), strict=True)
        )
    return moved


def _tile(entity: Compound) -> Pos | None:
    if _NEWER_TILE in entity:
        return triple(entity, _NEWER_TILE)
    if not all(isinstance(entity.get(key), int) for key in _TILE):
        return None
    x, y, z = (int(entity[key]) for key in _TILE)
    return x, y, z


def _numbers(value: object, count: int) -> bool:
    if not isinstance(value, list) or len(value) != count:
        return False
    return all(isinstance(n, int | float) and abs(n) <= _WORLD_EDGE for n in value)
