"""`Shell`: the building as grids that say which cells are wall, room or roof, and of which volume.

Volumes merge by subtraction. An earlier volume keeps its cells, a roof loses those inside another volume, and where two
roofs share a cell the fuller block stays. Valleys, and roofs that meet walls, then close by themselves.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.roof_surface import (
    FULL,
    NONE,
    SLAB,
    STAIR,
    TOP_SLAB,
    TOP_STAIR,
    Grid,
    RoofRole,
    RoofSurface,
    roof_surface,
    skirt_surface,
)
from hearth.components.common.groups import largest_group
from hearth.components.common.masks import swollen
from hearth.geometry import SIDES, STEP, Box, Pos, Region
from hearth.geometry.box import columns
from hearth.geometry.keys import Keys, Mask, unpack
from hearth.ranges import WORLD_HEIGHT

NO_VOLUME = -1
#: In blocks: how far the grids reach beyond the walls, and above the highest roof.
_MARGIN = 12
_HEADROOM = 12
#: For each shape of `roof_surface`, its rank when two roofs want one cell.
_FULLNESS = np.array([0, 5, 3, 1, *[4] * 4, *[2] * 4], np.int8)


def _fill_pockets(air: Mask, floors: list[int]) -> None:
    """Take out of each level's air what another volume has cut off from the rest. `floors` index their lowest cells."""
    for low, high in pairwise([*floors, air.shape[1]]):
        level = air[:, low:high]
        standing = level[:, 0] & level[:, 1]
        level &= ~(standing & ~largest_group(standing))[:, None]
        level &= largest_group(level)


class Shell:
    """Grids are indexed `[x, y, z]` from the low corner of `box`, and name a volume by its index in `volumes`."""

    def __init__(self, volumes: list[PlacedVolume]) -> None:
        self.volumes = volumes
        #: Each volume's roof, before it is merged with the others.
        self.surfaces: list[RoofSurface] = []
        for volume in volumes:
            parent_surface = self.surfaces[volumes.index(volume.parent)] if volume.parent else None
            self.surfaces.append(roof_surface(volume, parent_surface, volumes))
        low = min(0, *(volume.floor(volume.levels[0]) for volume in volumes)) - 1
        high = max(
            int(surface.top.max(initial=volume.plate, where=surface.covered))
            for volume, surface in zip(volumes, self.surfaces, strict=True)
        )
        if high > WORLD_HEIGHT:
            why = f"would be {high:,} blocks high, past the limit of {WORLD_HEIGHT}"
            raise BuildingPlanFailed("building.height", why)
        self.box = Box.around(volume.extent for volume in volumes).grown(_MARGIN).layers(low, high + _HEADROOM)
        size = self.box.size
        #: The volume whose walls, floors or rooms fill each cell.
        self.body: Grid = np.full(size, NO_VOLUME, np.int8)
        #: The cells inside rooms.
        self.air: Mask = np.zeros(size, np.bool_)
        #: The volume whose roof is in each cell, and the shape and `RoofRole` of that block.
        self.roof: Grid = np.full(size, NO_VOLUME, np.int8)
        self.shape: Grid = np.zeros(size, np.int8)
        self.role: Grid = np.zeros(size, np.int8)
        #: Cells that chimneys and other later parts have taken, out of a wall or roof or in the open.
        self.extra: Mask = np.zeros(size, np.bool_)
        #: The box in which the building may build: within its lot, and on its own side of any walls that it shares.
        self.own = self.box
        #: The walls that it shares with neighbours, by side and as one mask.
        self.party_walls: dict[str, Region] = {}
        self.party: Mask = np.zeros(size, np.bool_)

        for number, volume in enumerate(volumes):
            if not volume.open:
                self._add_body(number, volume)
        for number, volume in enumerate(volumes):
            self._add_roof(number, self.surfaces[number])
            for level in volume.skirts:
                self._add_roof(number, skirt_surface(volume, level, volumes))
        self._seal_roof()
        for number, volume in enumerate(volumes):
            if not (volume.open or volume.roof.decked or volume.roof.solid):
                self._add_lining(number, self.surfaces[number])
        for side in volumes[0].party:
            self._add_party_wall(side)

    def keep_within(self, box: Box) -> bool:
        """Keep all later parts inside a box, and return whether what is planned so far lies in it."""
        self.own = self.own.clipped(box)
        beyond = self.taken()
        if not self.own.empty:
            beyond[self.window(self.own)] = False
        return not beyond.any()

    def index(self, pos: Pos) -> Pos:
        """The index of a cell in the grids."""
        return pos[0] - self.box.x0, pos[1] - self.box.y0, pos[2] - self.box.z0

    def window(self, box: Box) -> tuple[slice, slice, slice]:
        """The slices of the grids that cover a box."""
        x0, y0, z0 = self.index(box.low)
        x1, y1, z1 = self.index(box.high)
        return slice(max(0, x0), x1 + 1), slice(max(0, y0), y1 + 1), slice(max(0, z0), z1 + 1)

    def region(self, mask: Mask, box: Box) -> Region:
        """The true cells of a mask over `window(box)`."""
        return Region.from_mask(mask, box.clipped(self.box).low)

    def is_air(self, pos: Pos) -> bool:
        return bool(self.air[self.index(pos)])

    def is_wall(self, pos: Pos) -> bool:
        """Whether a cell is wall or floor."""
        at = self.index(pos)
        return self.body[at] != NO_VOLUME and not (self.air[at] or self.shape[at] or self.extra[at])

    def is_outdoors(self, box: Box) -> bool:
        """Whether a box is the building's to use, and nothing is planned in it."""
        return self.own.encloses(box) and not self.taken(self.window(box)).any()

    def is_free(self, cells: Region) -> bool:
        """Like `is_outdoors`, for any cells."""
        return self.own.encloses(cells.bounds) and not self.taken(self._indices(cells)).any()

    def reserve(self, cells: Region) -> None:
        """Take some cells for a later part."""
        self.extra[self._indices(cells)] = True

    def cut_out(self, cells: Region) -> None:
        """Like `reserve`, and also remove any roof from the cells."""
        at = self._indices(cells)
        self.extra[at] = True
        self.shape[at] = NONE
        self.roof[at] = NO_VOLUME

    def _indices(self, cells: Region) -> tuple[Keys, ...]:
        return tuple(axis - low for axis, low in zip(unpack(cells.keys), self.box.low, strict=True))

    def solid(self, box: Box) -> Mask:
        """The cells of a box that are wall or floor."""
        at = self.window(box)
        walls: Mask = (self.body[at] != NO_VOLUME) & ~self.air[at] & (self.shape[at] == NONE) & ~self.extra[at]
        return walls

    def taken(self, at: Any = ...) -> Mask:
        """Where anything is planned: in the whole grid, or under some index of it."""
        planned: Mask = (self.body[at] != NO_VOLUME) | (self.shape[at] != NONE) | self.extra[at]
        return planned

    def bounds(self, cells: Mask | None = None) -> Box:
        """The box around some cells of the grid, or else around all that is planned so far."""
        taken = self.taken() if cells is None else cells
        ends = [
            np.flatnonzero(taken.any(axis=others))[[0, -1]] + self.box.low[axis]
            for axis, others in enumerate(((1, 2), (0, 2), (0, 1)))
        ]
        (x0, x1), (y0, y1), (z0, z1) = (end.tolist() for end in ends)
        return Box(x0, y0, z0, x1, y1, z1)

    def wall_off(self, number: int, strip: Box) -> Region:
        """Turn a volume's air in a strip into wall. The roof's lining above is made full, or air would pass over."""
        at = self.window(strip)
        own = self.body[at] == number
        cells = self.air[at] & own
        self.air[at] &= ~cells
        self.shape[at][own & (self.shape[at] != NONE)] = FULL
        return self.region(cells, strip)

    def _add_body(self, number: int, volume: PlacedVolume) -> None:
        """Add a volume's plinth, walls, floors and rooms, in the cells that no earlier volume has."""
        surface = self.surfaces[number]
        box = Box.around([volume.extent, surface.box]).grown(1).layers(self.box.y0, self.box.y1)
        y = np.arange(box.y0, box.y1 + 1)[:, None]
        body = volume.plan(0, box)[:, None] & (y >= 0) & (y < volume.ground_floor)
        air = np.zeros_like(body)
        at = self.window(box)
        for level in volume.levels:
            plan = volume.plan(level, box)
            floor, ceiling = volume.floor(level), volume.ceiling(level)
            body |= plan[:, None] & (y >= floor) & (y <= ceiling)
            air |= volume.outline(level).inside(box)[:, None] & (y > floor) & (y < ceiling)
        if not volume.roof.decked:
            under = np.full((box.size[0], box.size[2]), volume.plate, np.int64)
            under[columns(surface.box, box)] = np.where(surface.housed, surface.bottom, volume.plate)
            loft = (y >= volume.plate) & (y < under[:, None])
            body |= loft
            if not volume.roof.solid:
                # Where an earlier volume has taken the floor, the loft would be a pocket with no way in.
                floor_is_free = self.body[at][:, volume.floor(volume.top) + 1 - box.y0] == NO_VOLUME
                under_roof = volume.outline(volume.top)._replace(nooks=()).inside(box)
                air |= loft & (under_roof & floor_is_free)[:, None]
        body &= self.body[at] == NO_VOLUME
        air &= body & ~swollen(self.air[at])
        if volume.parent and not all(each.rectangular for each in self.volumes[: number + 1]):
            _fill_pockets(air, [volume.floor(level) + 1 - box.y0 for level in volume.levels])
        self.air[at] |= air
        self.body[at][body] = number

    def _cells(self, surface: RoofSurface) -> Iterator[tuple[tuple[np.ndarray, np.ndarray, np.ndarray], Grid, Grid]]:
        """A roof's top blocks, then its fill, then what hangs beneath: the indices, shapes and roles of each."""
        dx, dy, dz = self.index((surface.box.x0, 0, surface.box.z0))
        x, z = np.nonzero(surface.covered)
        yield (x + dx, surface.top[x, z] + dy, z + dz), surface.shape[x, z], surface.role[x, z]
        for depth in range(1, int((surface.top - surface.bottom).max(initial=0, where=surface.covered)) + 1):
            x, z = np.nonzero(surface.covered & (surface.top - depth >= surface.bottom))
            under_ridge = surface.ridge[x, z] & surface.housed[x, z] & (surface.role[x, z] == RoofRole.TRIM)
            role = np.where(under_ridge, RoofRole.FIELD, surface.role[x, z]).astype(np.int8)
            role[surface.top[x, z] - depth <= surface.plastered[x, z]] = RoofRole.PLASTER
            yield (x + dx, surface.top[x, z] - depth + dy, z + dz), np.full(len(x), FULL, np.int8), role
        x, z = np.nonzero(surface.covered & (surface.soffit != NONE))
        role = np.where(surface.role[x, z] == RoofRole.TRIM, RoofRole.TRIM, RoofRole.LINING).astype(np.int8)
        yield (x + dx, surface.bottom[x, z] - 1 + dy, z + dz), surface.soffit[x, z], role

    def _add_roof(self, number: int, surface: RoofSurface) -> None:
        """Add a roof's blocks, except inside a volume or where another roof has a fuller block."""
        for at, shape, role in self._cells(surface):
            wins = (self.body[at] == NO_VOLUME) & (_FULLNESS[shape] > _FULLNESS[self.shape[at]])
            at = (at[0][wins], at[1][wins], at[2][wins])
            self.roof[at] = number
            self.shape[at] = shape[wins]
            self.role[at] = role[wins]

    def _seal_roof(self) -> None:
        """Make a slab or stair a full block where something stands on it, or where it would leave a room open."""
        x, y, z = np.nonzero(self.shape > FULL)
        shape = self.shape[x, y, z]
        upright = (shape == SLAB) | (shape >= STAIR) & (shape < TOP_STAIR)
        above = self.shape[x, y + 1, z]
        loaded = (self.body[x, y + 1, z] != NO_VOLUME) | (above != NONE) & (above != TOP_SLAB) & (above < TOP_STAIR)
        leaks = np.zeros(len(x), np.bool_)
        for facing, side in enumerate(SIDES):
            leaks |= self.air[x + STEP[side][0], y, z + STEP[side][2]] & (shape != STAIR + facing)
        leaks |= self.air[x, y - 1, z] & ~upright
        filled = upright & loaded | leaks
        self.shape[x[filled], y[filled], z[filled]] = FULL

    def _add_party_wall(self, side: str) -> None:
        """Turn all that lies in the plane of one end into a shared wall through the roof. Remove what lies beyond."""
        rect = self.volumes[0].rect
        x = rect.x0 if side == "west" else rect.x1
        self.own = self.own._replace(x0=x + 1) if side == "west" else self.own._replace(x1=x - 1)
        plane = self.index((x, 0, 0))[0]
        roofed = np.isin(self.roof[plane], [n for n, volume in enumerate(self.volumes) if not volume.open])
        wall = (self.body[plane] != NO_VOLUME) | roofed
        wall[1:] |= roofed[:-1]
        self.party[plane] = wall
        self.party_walls[side] = Region.from_mask(wall[None], (x, self.box.y0, self.box.z0))
        gone = slice(0, plane + 1) if side == "west" else slice(plane, None)
        self.body[gone] = NO_VOLUME
        self.roof[gone] = NO_VOLUME
        self.shape[gone] = NONE
        self.air[gone] = False

    def _add_lining(self, number: int, surface: RoofSurface) -> None:
        """Add the boards under a roof, where they lie over a room and above the walls."""
        x, z = np.nonzero(surface.housed)
        at = (
            x + surface.box.x0 - self.box.x0,
            surface.bottom[x, z] - 1 - self.box.y0,
            z + surface.box.z0 - self.box.z0,
        )
        inside = self.air[at] & (self.body[at] == number) & (surface.bottom[x, z] - 1 > self.volumes[number].plate)
        volume = self.volumes[number]
        if volume.small and volume.attic:  # every column of a small loft is needed to stand in
            inside &= surface.bottom[x, z] - 1 > volume.floor(volume.top) + 2
        at = (at[0][inside], at[1][inside], at[2][inside])
        self.air[at] = False
        self.roof[at] = number
        self.shape[at] = surface.lining[x, z][inside]
        self.role[at] = RoofRole.LINING
