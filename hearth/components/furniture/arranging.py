"""Finds places for furniture on a room's floor, around walking routes that stay free."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from copy import copy
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count, takewhile
from typing import NamedTuple

import numpy as np

from hearth.components.furniture.piece import Furniture, access_to
from hearth.geometry import SIDES, STEP, Frame
from hearth.geometry.keys import Mask
from hearth.kernel import Stream
from hearth.toolkit.stamps import Stamp

Column = tuple[int, int]

#: The steps in x and z to a column's four neighbours.
AROUND = tuple((STEP[side][0], STEP[side][2]) for side in SIDES)
#: In blocks: the height that a player needs.
_HEADROOM = 2
#: In blocks: how far the first row of seats is from the wall behind the main piece.
_FIRST_ROW = 4
#: In blocks. Two of one small piece that stood nearer than this would look like a mistake.
_TWINS_APART = 4
#: What a step of a route costs, where one block out from a wall costs 1. Furniture stands in the dearer places.
_ALONG_A_WALL = 1.7
_IN_THE_MIDDLE = 1.3


class PiecePlace(NamedTuple):
    """Where a piece stands: the column of its stamp's origin, and the way that it faces."""

    piece: Furniture
    column: Column
    facing: str


class _Shape(NamedTuple):
    """A piece turned one way, as offsets: how high it stands, how high a wall it needs behind, and where it is used."""

    body: list[tuple[int, int, int]]
    back: list[tuple[int, int, int]]
    access: list[Column]
    #: Those of `back` from which something hangs.
    hung_from: list[tuple[int, int, int]]


def _shape(piece: Furniture, facing: str) -> _Shape:
    return _turned(piece.stamp, piece.freestanding, facing)


@lru_cache(maxsize=1024)
def _turned(stamp: Stamp, free: bool, facing: str) -> _Shape:
    frame = Frame.at((0, 0, 0), facing)
    tops = {(x, z): y + 1 for x, y, z in stamp.words}

    def turn(x: int, z: int) -> Column:
        return frame.pos((x, 0, z))[::2]

    # Two high is a table with something on it, which may stand at a window; three would cover one.
    hung = {x for (x, y, z), word in stamp.words.items() if z == 0 and _hangs(word)}
    back = [(*turn(x, -1), top if top > 2 or x in hung else 1) for (x, z), top in tops.items() if z == 0]
    body = [(*turn(*column), max(top, _HEADROOM)) for column, top in tops.items()]
    hung_from = [(*turn(x, -1), tops[x, 0]) for x in sorted(hung)]
    return _Shape(body, [] if free else back, [turn(x, z) for x, _, z in access_to(stamp)], hung_from)


def _hangs(word: str) -> bool:
    """Whether a stamp's word is a block that needs the wall behind it."""
    return any(kind in word for kind in ("tripwire_hook", "banner", "wall_sign", "wall_torch", "ladder", "face=wall"))


class Floorspace:
    """One room's floor. The masks are indexed `[x, y, z]` from `low`, whose y is the floor's top."""

    def __init__(self, open_cells: Mask, walls: Mask, floor: Mask, low: Column) -> None:
        heights = np.logical_and.accumulate(open_cells, axis=1).sum(axis=1) * floor
        self._height = _by_column(heights * (heights >= _HEADROOM), low)
        self._wall = _by_column(np.logical_and.accumulate(walls, axis=1).sum(axis=1), low)
        self._middle: tuple[float, float] = (low[0] + (floor.shape[0] - 1) / 2, low[1] + (floor.shape[1] - 1) / 2)
        #: For each column beside a wall: the facings that put one's back to it, with the wall's height.
        self._backs: dict[Column, list[tuple[str, int]]] = {}
        for side, (dx, dz) in zip(SIDES, AROUND, strict=True):
            for (x, z), height in self._wall.items():
                self._backs.setdefault((x + dx, z + dz), []).append((side, height))
        #: The columns of a slanting or curved wall, which only one end of a piece can touch.
        self._steps = _steps_among(self._wall, self._height)
        edge = [column for column in self._height if column in self._backs]
        self._step_cost = dict.fromkeys(((x + a, z + b) for x, z in edge for a, b in AROUND), 1.0)
        self._step_cost.update(dict.fromkeys(edge, _ALONG_A_WALL))
        #: The columns on which nothing stands yet, in a fixed order.
        self.free = dict.fromkeys(self._height)
        #: Those that must stay free.
        self.ways: dict[Column, None] = {}
        self.spots: list[PiecePlace] = []
        #: The second row before each piece at a wall, where no other such piece may stand.
        self._kept_open: set[Column] = set()

    def copy(self) -> "Floorspace":
        """A floor on which pieces can be tried without changing this one."""
        twin = copy(self)
        twin.free = dict(self.free)
        twin.ways = dict(self.ways)
        twin.spots = list(self.spots)
        twin._kept_open = set(self._kept_open)
        return twin

    def block(self, columns: Iterable[Column]) -> None:
        """Take some columns out of the free floor."""
        for column in columns:
            self.free.pop(column, None)

    def backed(self, columns: Iterable[Column], height: int = 1) -> list[tuple[Column, str]]:
        """Each column and facing that has, behind it, a wall with no opening up to some height."""
        return [(column, side) for column in columns for side, wall in self._backs.get(column, ()) if wall >= height]

    def connect(self, column: Column, avoid: Iterable[Column] = ()) -> bool:
        """Reserve a way from a column to those that are already reserved, keeping off the walls where it can."""
        way = self._way(column, set(avoid))
        self.ways.update(dict.fromkeys(way or ()))
        return way is not None

    def spots_for(self, piece: Furniture, stream: Stream) -> Iterator[PiecePlace]:
        """Where a piece would fit: a free-standing one nearest the middle, and others against any wall."""
        columns = [column for column in self.free if column not in self.ways]
        if piece.in_rows:
            spots = self._before_the_main_piece(piece)
        elif piece.freestanding:
            spots = self._in_the_open(piece, columns, stream)
        else:
            backed = self.backed(columns)
            spots = (backed[n] for n in stream.order(len(backed)))
            if self._steps:
                spots = iter(sorted(spots, key=lambda spot: not self.is_flush(PiecePlace(piece, *spot))))
            if piece.central:
                spots = iter(sorted(spots, key=lambda spot: self._central_cost(piece, *spot)))
        return (
            PiecePlace(piece, column, facing) for column, facing in spots if self._fits(_shape(piece, facing), column)
        )

    def is_flush(self, spot: PiecePlace) -> bool:
        """Whether a piece would have wall behind the whole of it."""
        return self._is_backed(_shape(spot.piece, spot.facing).back, spot.column)

    def take(self, spot: PiecePlace) -> bool:
        """Stand a piece at a spot, unless that leaves no way to it."""
        shape, (x, z) = _shape(spot.piece, spot.facing), spot.column
        body = [(x + dx, z + dz) for dx, dz, _ in shape.body]
        access = [(x + dx, z + dz) for dx, dz in shape.access]
        ways = dict(self.ways)
        if not all(self.connect(column, body) for column in reversed(access)):
            self.ways = ways
            return False
        self.block(body)
        self.spots.append(spot)
        return True

    def aisle_to(self, spot: PiecePlace) -> list[Column]:
        """The free columns in a straight line out from the middle of a piece."""
        frame = Frame.at((spot.column[0], 0, spot.column[1]), spot.facing)
        box = spot.piece.stamp.bounds
        line = (frame.pos((box.x1 // 2, 0, z))[::2] for z in count(box.z1 + 1))
        return list(takewhile(self.free.__contains__, line))

    def place(self, piece: Furniture, stream: Stream, cramped: bool = False) -> PiecePlace | None:
        """Stand a piece at the first spot that works. One at a wall keeps two rows open before it, unless `cramped`."""
        twins = [spot.column for spot in self.spots if spot.piece == piece and len(piece.stamp.feet) == 1]
        for spot in self.spots_for(piece, stream):
            (x, z), (dx, _, dz) = spot.column, STEP[spot.facing]
            if any(abs(x - a) + abs(z - b) < _TWINS_APART for a, b in twins):
                continue
            beyond = [(x + a + dx, z + b + dz) for a, b in _shape(piece, spot.facing).access]
            if (cramped or piece.freestanding or all(column in self.free for column in beyond)) and self.take(spot):
                self._kept_open.update(() if piece.freestanding or cramped else beyond)
                return spot
        return None

    def _central_cost(self, piece: Furniture, column: Column, facing: str) -> float:
        """How poor a spot is for a central piece. The best is the middle of an end wall, far from the way in."""
        x, _, z = Frame.at((column[0], 0, column[1]), facing).pos((piece.stamp.bounds.x1 // 2, 0, 0))
        dx, _, dz = STEP[facing]
        middle_x, middle_z = self._middle
        door_x, door_z = next(iter(self.ways), column)
        aside = abs((x - middle_x) * dz + (z - middle_z) * dx)
        depth = abs((x - middle_x) * dx + (z - middle_z) * dz)
        return 2 * aside - depth - 0.2 * (abs(x - door_x) + abs(z - door_z))

    def _before_the_main_piece(self, piece: Furniture) -> Iterator[tuple[Column, str]]:
        """Spots in rows before the main piece, on both sides of the aisle that leads to it."""
        for main, (x, z), facing in self.spots[:1]:
            frame = Frame.at((x, 0, z), facing)
            aisle = main.stamp.bounds.x1 // 2
            for row in range(_FIRST_ROW, len(self._height), 2):
                if frame.pos((aisle, 0, row + 1))[::2] not in self._height:
                    return
                for across in (aisle + 1, aisle - piece.stamp.bounds.size[0]):
                    yield frame.pos((across, 0, row))[::2], facing

    def _in_the_open(self, piece: Furniture, columns: list[Column], stream: Stream) -> Iterator[tuple[Column, str]]:
        """Spots that are off the routes and touch no other piece, nearest the middle of the room first."""
        a, b = self._middle
        spots = []
        for facing in stream.shuffled(("south", "east")):
            offsets = [(dx, dz) for dx, dz, _ in _shape(piece, facing).body]
            dx, dz = ((min(axis) + max(axis)) / 2 for axis in zip(*offsets, strict=True))
            spots += [(abs(x + dx - a) + abs(z + dz - b), (x, z), facing, offsets) for x, z in columns]
        for _, column, facing, offsets in sorted(spots, key=lambda spot: spot[0]):
            body = [(column[0] + dx, column[1] + dz) for dx, dz in offsets]
            if self.ways.keys().isdisjoint(body):
                near = ((x + dx, z + dz) for x, z in body for dx, dz in AROUND)
                if all(each in self.free or each in self._wall for each in near):
                    yield column, facing

    def _fits(self, shape: _Shape, column: Column) -> bool:
        x, z = column
        for dx, dz, top in shape.body:
            at = (x + dx, z + dz)
            if at not in self.free or at in self.ways or self._height[at] < top:
                return False
            if shape.back and at in self._kept_open:
                return False
        on_a_slant = bool(self._steps) and any((x + dx, z + dz) in self._steps for dx, dz, _ in shape.back)
        backed = self._is_backed(shape.hung_from if on_a_slant else shape.back, column)
        return backed and all((x + dx, z + dz) in self.free for dx, dz in shape.access)

    def _is_backed(self, walls: list[tuple[int, int, int]], column: Column) -> bool:
        return all(self._wall.get((column[0] + dx, column[1] + dz), 0) >= top for dx, dz, top in walls)

    def _way(self, start: Column, avoid: set[Column]) -> list[Column] | None:
        """The cheapest route over free floor from a column to any reserved route, or None."""
        came_from: dict[Column, Column | None] = {}
        front: list[tuple[float, Column, Column]] = [(0, start, start)] if start in self.free else []
        while front:
            cost, column, before = heappop(front)
            if column in came_from:
                continue
            came_from[column] = None if column == start else before
            if column in self.ways or not self.ways:
                way = [column]
                while step := came_from[way[-1]]:
                    way.append(step)
                return way
            for dx, dz in AROUND:
                step = (column[0] + dx, column[1] + dz)
                if step in self.free and step not in avoid and step not in came_from:
                    heappush(front, (cost + self._step_cost.get(step, _IN_THE_MIDDLE), step, column))
        return None


def _steps_among(walls: Container[Column], floor: Iterable[Column]) -> set[Column]:
    """The columns of wall that have floor on two sides and touch another such at a corner."""
    sides = Counter((x + dx, z + dz) for x, z in floor for dx, dz in AROUND)
    jutting = {column for column, number in sides.items() if number > 1 and column in walls}
    return {(x, z) for x, z in jutting if any((x + dx, z + dz) in jutting for dx in (1, -1) for dz in (1, -1))}


def _by_column(values: np.ndarray[tuple[int, ...], np.dtype[np.int64]], low: Column) -> dict[Column, int]:
    """The values of a grid that are not 0, by column."""
    x, z = np.nonzero(values)
    return dict(zip(zip((x + low[0]).tolist(), (z + low[1]).tolist(), strict=True), values[x, z].tolist(), strict=True))
