"""Lights a room with lanterns on beams and chains, and with torches on walls."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from hearth.blocks import block, tables
from hearth.components.common.palette_lookup import palette_at
from hearth.geometry import SIDES, STEP, Box, Pos, Region
from hearth.geometry.keys import Mask
from hearth.kernel import Build, Component, Contract, Site

#: In blocks above the floor.
_LAMP_HEIGHT = 2
#: In blocks.
_BEAM_SPACING = 4
#: In blocks: the furthest below its ceiling that a lantern hangs.
_LONGEST_CHAIN = 5
#: How many cells are tried for the lamp that is to light a dark one.
_CELLS_TRIED = 16
#: No floor is further than this from a lamp, in steps.
_REACH = 6


@dataclass(frozen=True)
class Lamps(Component):
    """Beams across a room's short span, each with a lantern, and more lights wherever those do not reach."""

    type = "light.lamps"
    interior: Region
    beam_height: int = 3

    def negotiate(self, site: Site) -> Contract:
        return Contract(self.interior.bounds)

    def realise(self, build: Build, plan: None) -> None:
        box = self.interior.bounds.grown(1)
        sample, inside = build.site.read(box), self.interior.mask(box)
        free, states = sample.free & inside, sample.states
        lamps = self._beams(build, box, free, tables.collides()[states] & ~inside)
        floor = np.argwhere(inside[:, 1]).tolist()
        overhead = tables.sturdy("down")[states]
        backing = tables.full_cube()[states] & ~inside
        for x, z in floor:
            if all(abs(x - a) + abs(z - b) > _REACH for a, b in lamps):
                # Two steps away is best, since a lamp there also lights the floor beyond.
                nearest = sorted(floor, key=lambda cell: (abs(abs(cell[0] - x) + abs(cell[1] - z) - 2), cell))
                nearest = nearest[:_CELLS_TRIED]
                lit = next((cell for cell in nearest if _hang_lantern(build, box, free, overhead, *cell)), None)
                lit = lit or next((cell for cell in nearest if _mount_torch(build, box, free, backing, *cell)), None)
                lamps.append((lit[0], lit[1]) if lit else (x, z))

    def _beams(self, build: Build, box: Box, free: Mask, walls: Mask) -> list[tuple[int, int]]:
        """Add the beams and their lanterns, and return the columns of those. The masks are indexed from `box`."""
        if box.size[1] < self.beam_height + 3:
            return []
        y, lamps = self.beam_height + 1, []
        along_z = box.size[0] >= box.size[2]
        level, above, ends = (grid if along_z else grid.T for grid in (free[:, y], free[:, y + 1], walls[:, y]))
        length = level.shape[0] - 2
        frame = palette_at(build.site).frame
        count = max(1, (length + 1) // _BEAM_SPACING)
        first = (length + 1 - (count - 1) * _BEAM_SPACING) // 2
        for ideal in range(first, first + count * _BEAM_SPACING, _BEAM_SPACING):
            # A beam moves aside for a chimney breast or a stair.
            rows = (row for row in (ideal, ideal + 1, ideal - 1) if 0 < row <= length)
            spans = ((row, _span(level[row], above[row], ends[row])) for row in rows)
            row, run = max(spans, key=lambda span: len(span[1]))
            if len(run) < 3:
                continue
            if _would_shut_off(above[row], beside=above[row - 1] | above[row + 1]):
                continue
            cells = [(row, n) if along_z else (n, row) for n in run]
            beam = block(frame)
            build.put(
                [_at(box, x, y, z) for x, z in cells],
                beam.but(axis="z" if along_z else "x") if "axis" in beam else beam,
            )
            for x, z in cells:
                free[x, y, z] = False
            x, z = cells[len(cells) // 2]
            if _hang_lantern(build, box, free, np.ones_like(free), x, z):
                lamps.append((x, z))
        return lamps


def _span(free: Mask, open_above: Mask, walls: Mask) -> list[int]:
    """The longest free stretch of a row that can hold a beam: from wall to wall, or from one wall along a ceiling."""
    wall, no_ceiling = walls.tolist(), open_above.tolist()
    runs = (list(run) for is_free, run in groupby(range(len(free)), free.tolist().__getitem__) if is_free)

    def is_held(run: list[int]) -> bool:
        ends = wall[run[0] - 1], wall[run[-1] + 1]
        return all(ends) or (any(ends) and not any(no_ceiling[n] for n in run))

    return max(filter(is_held, runs), key=len, default=[])


def _would_shut_off(open_above: Mask, beside: Mask) -> bool:
    """Whether a beam would leave a dark pocket under the ridge: free cells above it with none free on either side."""
    stretches = groupby(range(len(open_above)), open_above.tolist().__getitem__)
    return any(is_free and not beside[list(stretch)].any() for is_free, stretch in stretches)


def _at(box: Box, x: int, y: int, z: int) -> Pos:
    return x + box.x0, y + box.y0, z + box.z0


def _hang_lantern(build: Build, box: Box, free: Mask, overhead: Mask, x: int, z: int) -> bool:
    """Hang a lantern over a column, if something above can hold it, and return whether it did."""
    low = _LAMP_HEIGHT + 1
    top = low + int(np.logical_and.accumulate(free[x, low:, z]).sum())
    if not (low < top <= low + _LONGEST_CHAIN and overhead[x, top, z]):
        return False
    if top > low + 1:
        low += 1  # out of the line of sight, where there is height for it
    build.put(Box.spanning(_at(box, x, low, z), _at(box, x, top - 1, z)), "chain")
    build.put(_at(box, x, low, z), "lantern[hanging=true]")
    free[x, low:top, z] = False
    return True


def _mount_torch(build: Build, box: Box, free: Mask, backing: Mask, x: int, z: int) -> bool:
    """Fix a torch to a wall beside a column, if there is one, and return whether it did."""
    for y in (_LAMP_HEIGHT + 1, _LAMP_HEIGHT):
        for side in SIDES:
            if y < free.shape[1] and free[x, y, z] and backing[x - STEP[side][0], y, z - STEP[side][2]]:
                build.put(_at(box, x, y, z), block("wall_torch", facing=side))
                free[x, y, z] = False
                return True
    return False
