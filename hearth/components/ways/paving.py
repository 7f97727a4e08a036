"""Turning treads, which are columns with a walking height, into the blocks and claims of a path or square."""

from collections.abc import Iterable
from typing import NamedTuple

from hearth.blocks import StateIds
from hearth.blocks.families import cut_from, shaped
from hearth.environment import CLEAR, EXCAVATE, FELL, Ground
from hearth.environment.ground import watery
from hearth.environment.routing import HEADROOM, Earthwork, Grader, Tread, surface_y
from hearth.geometry import Box, Pos, Region
from hearth.geometry.keys import pack, unpack
from hearth.kernel import Build, Claim, Permit, Site
from hearth.styles import Palette
from hearth.toolkit.gradients import blend

_LEVELLED = Earthwork(cut=3, fill=3)


def level_treads(site: Site, ground: Ground, cells: Iterable[Pos]) -> list[Tread]:
    """The treads of a level floor under y = 0. Raises a refusal where the ground does not allow one."""
    grader = Grader(ground, _LEVELLED)
    treads = [(x, z, 0) for x, _, z in cells]
    for x, z, level in treads:
        column = ground.index(x, z)
        if ground.found[column] and not ground.unobstructed[column]:
            raise site.blocked("paving.ground", "needs open ground", ground.obstacle_in(column))
        if grader.cost((x, z, level)) is None:
            why = "needs dry ground within 3 of its level"
            if ground.vacant[column]:
                why += f"; here it is at y = {site.frame.pos((x, int(ground.height[column]), z))[1]}"
            raise site.refusal("paving.ground", why, (x, -1, z))
    return treads


def flagstones(cells: Region, palette: Palette, seed: int) -> StateIds:
    """A paving block for each cell. The pattern depends only on the column, so it continues across steps."""
    x, _, z = unpack(cells.keys)
    return blend(palette.paving, pack(x, 0, z), low=0, high=0, seed=seed, roughness=len(palette.paving))


class Paving(NamedTuple):
    """The cells that some treads need."""

    #: The full blocks that are walked on.
    surface: Region
    #: The slabs that are walked on.
    steps: Region
    #: The masonry between those and the ground.
    fill: Region
    #: The ground that it all rests on.
    bed: Region
    #: The ground above its headroom, in a deep cutting.
    cutting: Region

    @classmethod
    def of(cls, treads: Iterable[Tread], ground: Ground) -> "Paving":
        surface: list[Pos] = []
        steps: list[Pos] = []
        fill: list[Pos] = []
        bed: list[Pos] = []
        cutting: list[Pos] = []
        states = ground.sample.states
        low = ground.box.y0
        hollow = ((states == 0) | watery()[states]) & ~ground.obstacles
        loose = ground.cover & ~ground.obstacles
        for x, z, level in treads:
            i, k = ground.index(x, z)
            y = surface_y(level)
            height = int(ground.height[i, k])
            firm = min(height, y - 1)
            while firm > low and hollow[i, firm - low, k]:  # through a cave, to its floor
                firm -= 1
            (steps if level % 2 else surface).append((x, y, z))
            fill += [(x, below, z) for below in range(firm + 1, y)]
            top = height
            while top < ground.box.y1 and loose[i, top + 1 - low, k]:  # or a pumpkin would be left floating
                top += 1
            cutting += [(x, above, z) for above in range(y + HEADROOM + 1, top + 1) if height > y]
            # It has no bed over the floor of a world, or over a cave that is protected or very deep.
            if firm < low or ground.cover[i, firm - low, k]:
                bed.append((x, firm, z))
        return cls(*map(Region.of, (surface, steps, fill, bed, cutting)))

    @property
    def headroom(self) -> Region:
        return (self.surface | self.steps).swept(Box(0, 1, 0, 0, HEADROOM, 0))

    @property
    def cells(self) -> Region:
        return Region.of(self.surface, self.steps, self.fill, self.bed, self.headroom, self.cutting)

    @property
    def permits(self) -> list[Permit]:
        return [Permit(EXCAVATE, self.cells), Permit(CLEAR), Permit(FELL)]

    def claims(self, occupied: Region) -> list[Claim]:
        return [Claim("clear", self.headroom - occupied), Claim("support", self.bed)]

    @property
    def laid(self) -> Region:
        return Region.of(self.surface, self.steps, self.fill)

    def lay(self, build: Build, palette: Palette, stone: Region | None = None) -> None:
        """Write the blocks: a dirt path, but for the cells in `stone`."""
        seed = build.site.random("paving").seed
        stone = stone or Region()
        build.put(self.headroom | self.cutting, "air")
        bounds = self.fill.bounds
        build.put(self.fill, blend(palette.base, self.fill.keys, low=bounds.y0, high=bounds.y1 + 4, seed=seed))
        build.put(self.surface, "dirt_path")
        build.put(self.steps, "oak_slab")
        flags = self.surface & stone
        build.put(flags, flagstones(flags, palette, seed))
        # A flight of steps is all of one stone, or it looks like rubble.
        tread = next((name for name in palette.paving[::-1] if cut_from(name, "slab")), "cobblestone")
        steps = self.steps & stone
        build.put(flags & steps.swept(Box(-1, -1, -1, 1, 0, 1)), tread)
        build.put(steps, shaped((tread,), "slab"))
