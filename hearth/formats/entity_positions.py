"""Reading and changing the position in an entity's NBT. Its other tags are kept as written."""

import math

from nbtlib import Compound, Double, Int, IntArray, List

from hearth.blocks.entity import Point
from hearth.blocks.registry import NAMESPACE
from hearth.formats.encoding.nbt import triple
from hearth.formats.errors import FormatError
from hearth.geometry import Box, Pos

_TILE = ("TileX", "TileY", "TileZ")
_NEWER_TILE = "block_pos"
#: No painting's centre is further than this from the cell that it hangs in.
_REACH = 3
_PAINTING_FACING_SOUTH = 0
_PAINTING_FACING_WEST = 1
_WORLD_EDGE = 30_000_000
_UNUSABLE = "an entity lacks a usable id, position or rotation"


def point_of(compound: Compound, name: str = "Pos") -> Point:
    value = compound.get(name, [])
    if not _is_number_list(value, 3):
        raise FormatError(_UNUSABLE)
    x, y, z = map(float, value)
    return x, y, z


def cell_of(entity: Compound) -> Pos:
    """Return the cell that an entity hangs in, or else the one that it stands in."""
    x, y, z = map(math.floor, point_of(entity))
    return _tile(entity) or (x, y, z)


def hanging_cell(entity: Compound) -> Pos:
    """Return the cell that a painting or an item frame hangs in, also if it names none."""
    return _tile(entity) or _cell_for_centre(entity, point_of(entity))


def shifted_entity(entity: Compound, by: Pos) -> Compound:
    x, y, z = (start + step for start, step in zip(point_of(entity), by, strict=True))
    return entity_at(entity, (x, y, z))


def entity_at(entity: Compound, point: Point) -> Compound:
    """Copy an entity to another point.

    The cell of a hanging entity is moved with it, because the game discards one whose cell is far from its point.
    """
    rotation = entity.get("Rotation")
    usable_rotation = rotation is None or _is_number_list(rotation, 0) or _is_number_list(rotation, 2)
    if not isinstance(entity.get("id"), str) or not usable_rotation:
        raise FormatError(_UNUSABLE)
    moved = Compound({**entity, "Pos": List[Double](point)})
    if tile := _tile(entity):
        was = point_of(entity) if "Pos" in entity else point
        if math.dist(was, tile) <= _REACH:
            cell = [n + round(new - old) for n, new, old in zip(tile, point, was, strict=True)]
        else:
            cell = list(tile if math.dist(point, tile) <= _REACH else _cell_for_centre(entity, point))
        if _NEWER_TILE in entity:
            moved[_NEWER_TILE] = IntArray(cell)
        else:
            moved.update(zip(_TILE, map(Int, cell), strict=True))
    return moved


def within_box(entities: list[Compound], box: Box, world_corner: Pos) -> list[Compound]:
    """Make positions count from a box's low corner, if they seem to be in world coordinates, as some tools write."""

    def count_inside(shift: Pos) -> int:
        points = ([n - step for n, step in zip(point_of(each), shift, strict=True)] for each in entities)
        return sum(all(0 <= n <= side for n, side in zip(point, box.size, strict=True)) for point in points)

    x, y, z = world_corner
    if count_inside(world_corner) >= max(1, count_inside((0, 0, 0))):
        return [shifted_entity(entity, (-x, -y, -z)) for entity in entities]
    return entities


def _cell_for_centre(entity: Compound, point: Point) -> Pos:
    """Return the cell that an entity centred on a point hangs in.

    A painting of even size has its centre between cells, and hangs from the lower and the left one.
    """
    x, y, z = map(math.floor, point)
    if entity["id"].removeprefix(NAMESPACE) != "painting":
        return x, y, z
    facing = next((entity[key] for key in ("facing", "Facing") if isinstance(entity.get(key), int)), None)
    if facing == _PAINTING_FACING_SOUTH:
        x = math.ceil(point[0]) - 1
    elif facing == _PAINTING_FACING_WEST:
        z = math.ceil(point[2]) - 1
    return x, math.ceil(point[1]) - 1, z


def _tile(entity: Compound) -> Pos | None:
    if _NEWER_TILE in entity:
        return triple(entity, _NEWER_TILE)
    if not all(isinstance(entity.get(key), int) for key in _TILE):
        return None
    x, y, z = (int(entity[key]) for key in _TILE)
    return x, y, z


def _is_number_list(value: object, count: int) -> bool:
    if not isinstance(value, list) or len(value) != count:
        return False
    return all(isinstance(n, int | float) and abs(n) <= _WORLD_EDGE for n in value)
