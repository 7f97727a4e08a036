"""The lights of a room."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from hearth.blocks import block, tables
from hearth.components.common.palette_lookup import palette_at
from hearth.geometry import SIDES, STEP, Box, Pos, Region
from hearth.geometry.keys import Mask
from hearth.kernel import Build, Component, Contract, Site

_LAMP_HEIGHT, _BEAM_SPACING = 2, 4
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
        overhead, backing = tables.sturdy("down")[states], tables.full_cube()[states] & ~inside
        for x, z in floor:
            if all(abs(x - a) + abs(z - b) > _REACH for a, b in lamps):
                nearest = sorted(floor, key=lambda cell: (abs(abs(cell[0] - x) + abs(cell[1] - z) - 2), cell))[:16]
                lit = next((cell for cell in nearest if _hang(build, box, free, overhead, *cell)), None)
                lit = lit or next((cell for cell in nearest if _mount(build, box, free, backing, *cell)), None)
                lamps.append((lit[0], lit[1]) if lit else (x, z))

    def _beams(self, build: Build, box: Box, free: Mask, walls: Mask) -> list[tuple[int, int]]:
        if box.size[1] < self.beam_height + 3:
            return []
        y, lamps = self.beam_height + 1, []
        along_z = box.size[0] >= box.size[2]
        level, above, ends = (grid if along_z else grid.T for grid in (free[:, y], free[:, y + 1], walls[:, y]))
        length, frame = level.shape[0] - 2, palette_at(build.site).frame
        count = max(1, (length + 1) // _BEAM_SPACING)
        first = (length + 1 - (count - 1) * _BEAM_SPACING) // 2
        for wished in range(first, first + count * _BEAM_SPACING, _BEAM_SPACING):
            # A beam moves aside for a chimney breast or a stair.
            rows = (row for row in (wished, wished + 1, wished - 1) if 0 < row <= length)
            spans = ((row, _span(level[row], above[row], ends[row])) for row in rows)
            row, run = max(spans, key=lambda span: len(span[1]))
            if len(run) < 3:
                continue
            if above[row].any() and not (above[row - 1] | above[row + 1]).any():
                continue  # it would shut off a dark pocket under the ridge
            cells = [(row, n) if along_z else (n, row) for n in run]
            beam = block(frame)
            build.put(
                [_at(box, x, y, z) for x, z in cells],
                beam.but(axis="z" if along_z else "x") if "axis" in beam else beam,
            )
            for x, z in cells:
                free[x, y, z] = False
            x, z = cells[len(cells) // 2]
            if _hang(build, box, free, np.ones_like(free), x, z):
                lamps.append((x, z))
        return lamps


def _span(free: Mask, open_above: Mask, walls: Mask) -> list[int]:
    """The longest free stretch of a row that can hold a beam: from wall to wall, or from one wall along a ceiling."""
    wall, unceiled = walls.tolist(), open_above.tolist()
    runs = (list(run) for is_free, run in groupby(range(len(free)), free.tolist().__getitem__) if is_free)
    held = (run for run in runs if wall[run[0] - 1] + wall[run[-1] + 1] > any(unceiled[n] for n in run))
    return max(held, key=len, default=[])


def _at(box: Box, x: int, y: int, z: int) -> Pos:
    return x + box.x0, y + box.y0, z + box.z0


def _hang(build: Build, box: Box, free: Mask, overhead: Mask, x: int, z: int) -> bool:
    low = _LAMP_HEIGHT + 1
    top = low + int(np.logical_and.accumulate(free[x, low:, z]).sum())
    if not (low < top <= low + 5 and overhead[x, top, z]):
        return False
    low += top > low + 1  # out of the line of sight, where there is height for it
    build.put(Box.spanning(_at(box, x, low, z), _at(box, x, top - 1, z)), "chain")
    build.put(_at(box, x, low, z), "lantern[hanging=true]")
    free[x, low:top, z] = False
    return True


def _mount(build: Build, box: Box, free: Mask, backing: Mask, x: int, z: int) -> bool:
    for y in (_LAMP_HEIGHT + 1, _LAMP_HEIGHT):
        for side in SIDES:
            if y < free.shape[1] and free[x, y, z] and backing[x - STEP[side][0], y, z - STEP[side][2]]:
                build.put(_at(box, x, y, z), block("wall_torch", facing=side))
                free[x, y, z] = False
                return True
    return False
