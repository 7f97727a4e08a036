"""Working out the height of every column of a street plan, so that it can be walked without a jump."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from hearth.components.survey.ground_maps import EARTHWORK, Column, GroundMaps, Point, SitePlanFailed, windowed
from hearth.environment.ground import Heights
from hearth.environment.masks import beside
from hearth.geometry import Box, Region
from hearth.geometry.keys import Mask, pack
from hearth.physics.graph import group_labels
from hearth.toolkit import columns_along

#: In half blocks: farther than any real level.
_FAR = 1 << 20
#: In columns. If no more than this is cut off from a new street, it is dropped and the street is accepted.
_MOST_CUT_OFF = 6


class Network:
    """The planned streets, as arrays over `land`. A level is the height of the walking surface in half blocks."""

    def __init__(self, land: GroundMaps) -> None:
        self.land = land
        #: The columns of the streets.
        self.mask = np.zeros(land.shape, np.bool_)
        #: Those that are paved with stone.
        self.stone = np.zeros(land.shape, np.bool_)
        #: Those on which something stands, such as a lamp.
        self.bays = np.zeros(land.shape, np.bool_)
        #: Ground that no street may cover.
        self.holes = np.zeros(land.shape, np.bool_)
        self.levels: Heights = np.zeros(land.shape, np.int64)
        self._wanted: Heights = np.floor(2 * land.smooth + 0.5).astype(np.int64)
        #: The columns whose levels are fixed.
        self.pinned = np.zeros(land.shape, np.bool_)

    @property
    def walkable(self) -> Mask:
        return self.mask & ~self.bays

    def window(self, box: Box) -> "Network":
        """A view of the network within a box of columns. Changes to its arrays change this network too."""
        part = windowed(self, box)
        part.land = self.land.window(box)
        return part

    def add(self, line: list[Point], half_width: float, avoid: Mask | None = None) -> Mask:
        """Add a street along a line, on dry ground outside `holes` and `avoid`. Returns its columns."""
        closed = self.holes if avoid is None else self.holes | avoid
        added = self.land.stroke(line, half_width) & self.land.dry & ~closed
        fresh = np.argwhere(added & ~self.mask)
        self.mask |= added
        # A street is level across its width, at the height of its middle line.
        middle = np.array(columns_along(line), np.int64).clip(0, np.subtract(self.land.shape, 1))
        heights = np.floor(2 * self.land.smooth[middle[:, 0], middle[:, 1]] + 0.5).astype(np.int64)
        apart = fresh[:, None] - middle
        self._wanted[fresh[:, 0], fresh[:, 1]] = heights[(apart * apart).sum(axis=2).argmin(axis=1)]
        return added

    def pin(self, columns: Mask, y: int) -> None:
        """Pave some columns, and hold them level."""
        self.mask |= columns
        self.pinned |= columns
        self.levels[columns] = 2 * y

    @contextmanager
    def tentatively(self, joined_to: list[Column]) -> Iterator[None]:
        """Keep the streets that a `with` block adds only if they can be graded and walked to from some columns.

        Otherwise they are removed, and `SitePlanFailed` is raised.
        """
        before = {name: grid.copy() for name, grid in vars(self).items() if isinstance(grid, np.ndarray)}
        try:
            yield
            reached = self._reached(joined_to, self.walkable)
            cut_off = np.argwhere(self.walkable & ~reached)
            if len(cut_off) > _MOST_CUT_OFF:
                raise SitePlanFailed(
                    "street.joined", "would have a street that water or an obstacle cuts in two", tuple(cut_off[0])
                )
            self.mask &= reached | self.bays
            self._graded()
        except SitePlanFailed:
            vars(self).update(before)
            raise

    def _reached(self, starts: list[Column], within: Mask) -> Mask:
        """The columns of a mask that are connected to any of `starts`."""
        columns, neighbours = self._graph(within)
        count = len(columns[0])
        links = [
            (np.flatnonzero(onward < count), onward[onward < count].astype(np.intp)) for onward in neighbours[1::2]
        ]
        groups = np.full(self.land.shape, -1, np.intp)
        groups[columns] = group_labels(count, links)
        return np.isin(groups, [groups[at] for at in starts if self.land.rectangle(*at, *at).any()]) & within

    def grade(self) -> None:
        """Fix the level of every street so far."""
        self.levels, self.pinned = self._graded(), self.mask.copy()

    def _graded(self) -> Heights:
        """Levels that follow the ground, with at most half a block between neighbours."""
        land, mask = self.land, self.mask
        wanted = np.maximum(self._wanted, 2 * land.waterline)
        middle = (self._lowered(wanted, mask) - self._lowered(-wanted, mask)) // 2
        floor = np.where(self.pinned, self.levels, 2 * land.waterline)
        lowest = -self._lowered(-floor, mask)
        highest = self._lowered(self.levels, self.pinned, most=int(np.maximum(middle, lowest)[mask].max(initial=0)))
        levels = np.minimum(np.maximum(middle, lowest), highest)
        # A slab is kept only where it leads up to a higher column.
        idle = (levels % 2 == 1) & (beside(np.where(mask, levels, -_FAR)).max(axis=0) <= levels) & ~self.pinned
        levels = np.where(mask, levels - idle, 0)
        unfit = mask & ((lowest > highest) | (np.abs((levels + 1) // 2 - land.floor) > EARTHWORK))
        if unfit.any():
            x, z = np.argwhere(unfit)[0].tolist()
            raise SitePlanFailed("street.grade", f"would have a street more than {EARTHWORK} from the ground", (x, z))
        if (cutting := mask & ((levels - 1) // 2 <= land.buried)).any():
            x, z = np.argwhere(cutting)[0].tolist()
            raise SitePlanFailed("street.ground", "would have a street that cuts into something buried", (x, z))
        return np.asarray(levels)

    def _lowered(self, values: Heights, sources: Mask, most: int = _FAR) -> Heights:
        """For each column of the streets, the least of a source's value plus the steps from it, up to `most`."""
        columns, neighbours = self._graph(self.mask)
        current = np.append(np.where(sources[columns], values[columns], most), _FAR)
        while True:
            near = current.take(neighbours).min(axis=0) + 1
            if not (near < current[:-1]).any():
                break
            np.minimum(current[:-1], near, out=current[:-1])
        result = np.full(self.land.shape, _FAR, np.int64)
        result[columns] = current[:-1]
        return result

    def _graph(self, mask: Mask) -> tuple[tuple[Heights, ...], Heights]:
        """The columns of a mask, and the numbers of each one's neighbours; one past the last where it has none."""
        columns = np.nonzero(mask)
        numbers = np.full(self.land.shape, len(columns[0]), np.int64)
        numbers[columns] = np.arange(len(columns[0]))
        return columns, beside(numbers)[:, columns[0], columns[1]]

    def cells(self, columns: Mask, above: int) -> Region:
        """The cells at a height above the walked-on block of some columns, in the component's own coordinates."""
        x, z = np.nonzero(columns)
        east, south = self.land.corner
        return Region(np.sort(pack(x + east, (self.levels[columns] - 1) // 2 + above, z + south)))

    def nearest(self, seeds: list[Column]) -> Heights:
        """For each column of the streets, the number of the seed that is the shortest walk away; elsewhere -1."""
        columns, neighbours = self._graph(self.mask)
        numbers = np.full(self.land.shape, -1, np.int64)
        numbers[tuple(np.array(seeds, np.int64).T)] = np.arange(len(seeds))
        current = np.append(numbers[columns], -1)
        while True:
            wider = np.where(current[:-1] < 0, current[neighbours].max(axis=0), current[:-1])
            if (wider == current[:-1]).all():
                break
            current[:-1] = wider
        numbers[columns] = current[:-1]
        return numbers

    def pieces(self, joined_to: list[Column]) -> Iterator[Mask]:
        """The connected pieces of street that contain some columns, each once."""
        seen = np.zeros(self.land.shape, np.bool_)
        for column in joined_to:
            if self.mask[column] and not seen[column]:
                piece = self._reached([column], self.mask)
                seen |= piece
                yield piece
