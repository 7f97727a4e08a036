"""The streets as one graded surface."""

from collections.abc import Iterator

import numpy as np

from hearth.components.site.plan.land import Column, Land, Point, Unplannable
from hearth.components.site.street import EARTHWORK
from hearth.environment.ground import Heights
from hearth.environment.masks import beside
from hearth.geometry.keys import Mask

_FAR = 1 << 20
#: How many steps, along the street and down, a lamp's light carries; and how far from the first dark column one stands.
_LAMP_REACH, _LAMP_LEAD = 11, 6


class Network:
    """Levels are heights of the walking surface in half blocks."""

    def __init__(self, land: Land) -> None:
        self.land = land
        self.mask, self.stone, self.bays = (np.zeros(land.shape, np.bool_) for _ in range(3))
        #: Ground that no street may cover.
        self.holes = np.zeros(land.shape, np.bool_)
        self.levels: Heights = np.zeros(land.shape, np.int64)
        self._pinned = np.zeros(land.shape, np.bool_)

    @property
    def walkable(self) -> Mask:
        return self.mask & ~self.bays

    def add(self, line: list[Point], half_width: float, sparing: Mask | None = None) -> Mask:
        added = (
            self.land.stroke(line, half_width)
            & self.land.dry
            & ~(self.holes if sparing is None else self.holes | sparing)
        )
        self.mask |= added
        return added

    def pin(self, columns: Mask, y: int) -> None:
        """Pave some columns, and hold them level."""
        self.mask |= columns
        self._pinned |= columns
        self.levels[columns] = 2 * y

    def grade(self) -> None:
        """Follow the ground, with at most half a step between neighbours. What is graded stays so."""
        land, mask = self.land, self.mask
        wanted = np.maximum(np.floor(2 * land.smooth + 0.5).astype(np.int64), 2 * land.waterline)
        middle = (self._lowered(wanted, mask) - self._lowered(-wanted, mask)) // 2
        floor = np.where(self._pinned, self.levels, 2 * land.waterline)
        lowest, highest = -self._lowered(-floor, mask), self._lowered(self.levels, self._pinned)
        levels = np.minimum(np.maximum(middle, lowest), highest)
        # A slab only where it leads up to something.
        idle = (levels % 2 == 1) & (beside(np.where(mask, levels, -_FAR)).max(axis=0) <= levels) & ~self._pinned
        levels = np.where(mask, levels - idle, 0)
        unfit = mask & ((lowest > highest) | (np.abs((levels + 1) // 2 - land.floor) > EARTHWORK))
        if unfit.any():
            x, z = np.argwhere(unfit)[0].tolist()
            raise Unplannable("street.grade", f"would have a street more than {EARTHWORK} from the ground", (x, z))
        self.levels, self._pinned = levels, mask.copy()

    def _lowered(self, values: Heights, sources: Mask) -> Heights:
        """For each column of the streets, the least of a source's value plus the steps from it."""
        columns, neighbours = self._graph(self.mask)
        current = np.append(np.where(sources[columns], values[columns], _FAR), _FAR)
        while ((lower := np.minimum(current[:-1], current[neighbours].min(axis=0) + 1)) < current[:-1]).any():
            current[:-1] = lower
        result = np.full(self.land.shape, _FAR, np.int64)
        result[columns] = current[:-1]
        return result

    def _graph(self, mask: Mask) -> tuple[tuple[Heights, ...], Heights]:
        """The columns of a mask, and the numbers of each one's neighbours; one past the last where it has none."""
        columns, numbers = np.nonzero(mask), np.full(self.land.shape, np.count_nonzero(mask), np.int64)
        numbers[columns] = np.arange(len(columns[0]))
        return columns, beside(numbers)[:, columns[0], columns[1]]

    def pieces(self, joined_to: list[Column]) -> Iterator[Mask]:
        """The stretch of street at each of some columns, once each."""
        seen = np.zeros(self.land.shape, np.bool_)
        for column in joined_to:
            if self.mask[column] and not seen[column]:
                start = self.land.rectangle(*column, *column)
                seen |= (piece := self._lowered(np.zeros(self.land.shape, np.int64), start) < _FAR)
                yield piece

    def lamps(self, avoided: Mask) -> list[Column]:
        """Add a bay for a lamp beside the street wherever it is dark, if possible outside some columns."""
        land, way = self.land, self.walkable
        level = beside(np.where(self.mask, self.levels, -_FAR)).max(axis=0)
        flat = (level % 2 == 0) & (level == beside(np.where(self.mask, self.levels, _FAR)).min(axis=0))
        verge = beside(way).any(axis=0) & ~self.mask & land.dry & (np.abs(level // 2 - land.floor) <= EARTHWORK)
        dark, lamps = dict.fromkeys((x, z) for x, z in np.argwhere(way).tolist()), []
        open_way = set(dark)
        while dark:
            first = next(iter(dark))
            beside_it = {
                (x + dx, z + dz): None for x, z in _within(open_way, [first], _LAMP_LEAD) for dx, dz in _AROUND
            }
            options = [
                at for at in beside_it if 0 <= at[0] < land.shape[0] and 0 <= at[1] < land.shape[1] and verge[at]
            ]
            options = [at for at in options if flat[at]] or options
            if not options:  # in the middle of a square, a lamp stands on the paving
                options = [at for at in _within(open_way, [first], 3) if self.levels[at] % 2 == 0][-1:]
            if not options:
                raise Unplannable("street.lamps", "finds no place for a lamp", first)
            options.sort(key=lambda at: (bool(avoided[at]), -(abs(at[0] - first[0]) + abs(at[1] - first[1]))))
            lit, lamp = max(
                ((self._lit_from(at, int(level[at]), open_way), at) for at in options[:5]),
                key=lambda each: (not avoided[each[1]], sum(column in dark for column in each[0])),
            )
            if not self.mask[lamp]:
                self.levels[lamp] = level[lamp] - level[lamp] % 2
            self.mask[lamp] = self.bays[lamp] = True
            verge[lamp] = False
            lamps.append(lamp)
            for column in (first, *lit):
                dark.pop(column, None)
        return lamps

    def _lit_from(self, lamp: Column, level: int, way: set[Column]) -> list[Column]:
        steps = _within(way, [lamp], _LAMP_REACH)
        return [
            at for at, count in steps.items() if count + max(0, level - int(self.levels[at]) + 1) // 2 <= _LAMP_REACH
        ]


_AROUND = ((1, 0), (0, 1), (-1, 0), (0, -1))


def _within(columns: set[Column], starts: list[Column], steps: int) -> dict[Column, int]:
    """The columns that are reached in so many steps, nearest first, and the steps to each."""
    reached, front = dict.fromkeys(starts, 0), starts
    for step in range(1, steps + 1):
        ahead = ((x + dx, z + dz) for x, z in front for dx, dz in _AROUND)
        front = list(dict.fromkeys(at for at in ahead if at in columns and at not in reached))
        reached.update(dict.fromkeys(front, step))
    return reached
