"""A defensive wall with turrets and gates."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from hearth.blocks import tables
from hearth.components.common.masks import columns_with
from hearth.components.common.palette_lookup import palette_named
from hearth.components.ways.polyline import Course
from hearth.environment import CLEAR, EXCAVATE
from hearth.environment.curves import distance_from
from hearth.environment.ground import Heights
from hearth.environment.masks import beside, extremes, spread
from hearth.environment.routing import HEADROOM
from hearth.geometry import Frame, Region
from hearth.kernel import Build, Claim, Contract, Param, Permit, Site
from hearth.styles import Palette
from hearth.toolkit import side_towards
from hearth.toolkit.gradients import blend
from hearth.toolkit.stamps import Stamp, state_of

#: In columns: the stretch of wall over which its top stays level.
_LEVEL_RUN = 9
#: In blocks: how far the smallest turret rises above the wall.
_TURRET_ABOVE = 3
#: In blocks above the ground: the lanterns in the corners of a wide turret.
_NICHE_HEIGHT = 3
#: In columns.
_BUTTRESS_SPACING = 6
#: By the side of a turret, the ending that turns a stamp's word to face its middle.
_INWARD = {"north": "", "south": "^", "west": ">", "east": "<"}
_TURRET_ROOF = Stamp(
    "ashlar ashlar ashlar / pier - pier / verge verge verge",
    "ashlar ashlar ashlar / - lantern / verge> {roof} verge< / - {roof} / - pier",
    "ashlar ashlar ashlar / pier - pier / verge^ verge^ verge^",
    corner=(-1, 0, -1),
)


class _RampartPlan(NamedTuple):
    masonry: Region
    #: The cells for each word of a stamp.
    finish: dict[str, Region]
    roofs: list[Frame]
    roof: Stamp
    palette: Palette


@dataclass(frozen=True, kw_only=True)
class Rampart(Course):
    """A battlemented wall that follows the ground, with a turret at each corner. Place it after the streets.

    Wherever a street or path crosses its line, it has a gate.

    Place it with no position. `height` is 2 to 12, and `towers`, the turrets' width, is 3, 5 or 7. It crosses no plot
    or wall.
    """

    type = "wall.rampart"
    height: Param[int] = 5
    #: The side of each turret.
    towers: Param[int] = 3

    def negotiate(self, site: Site) -> Contract:
        height = site.choose("height", self.height, lambda height: 2 <= height <= 12, "it is from 2 to 12")
        half = site.choose("towers", self.towers, (3, 5, 7).__contains__, "it is 3, 5 or 7") // 2
        ground = self._surveyed(site, margin=half + 2)
        palette = palette_named(site, self.palette)
        x, z = ground.coordinates
        away = distance_from(np.array(self.through, np.float64), x.astype(np.float64), z.astype(np.float64))
        each_turret = [np.maximum(np.abs(x - a), np.abs(z - b)) <= half for a, b in self.through]
        turrets = np.any(each_turret, axis=0)
        way = columns_with(ground.sample.part_of("path")) & ~ground.unobstructed
        line = (away <= 0.75) | turrets
        gate = spread(way & line, 2) & (away <= 1.5)
        piers = (away <= 1.5) & ((x + z) % _BUTTRESS_SPACING == 0) & ground.unobstructed & ~line & ~gate
        if (obstructed := line & ~way & ~ground.unobstructed).any():
            i, k = np.argwhere(obstructed)[0].tolist()
            obstacle = ground.obstacle_in((i, k))
            raise site.blocked("rampart.ground", "needs open ground, or a street to arch over", obstacle)
        paved = ground.sample.part_of("path") & ~tables.named("*_fence", "*_wall", "lantern")[ground.sample.states]
        surface = np.where(way, np.where(paved, ground.ys, ground.box.y0).max(axis=1), ground.water)
        crest = _highest_nearby(np.where(line, surface, ground.box.y0))
        top = crest + np.where(gate, max(height + 2, HEADROOM + 4), height)
        top = np.where(piers, np.minimum(top - 2, ground.height + height - 1), top)
        top = np.where(turrets, _highest_nearby(np.where(turrets, top, ground.box.y0)) + _TURRET_ABOVE + half - 1, top)
        if half > 1:  # a wide turret on a slope would otherwise have a stepped top
            for turret in each_turret:
                top[turret] = top[turret].max()
        standing = line | piers | gate & (way | ground.unobstructed)
        bottom = np.where(way, crest + HEADROOM + 2, ground.height + 1)
        body = standing[:, None] & (ground.ys >= bottom[:, None]) & (ground.ys <= top[:, None])
        feet = ground.cells(standing & ~way, ground.height)
        merlons = standing & ~turrets & ~piers
        finish = {
            "ashlar": ground.cells(merlons, top) | ground.cells(merlons & ((x + z) % 2 == 0), top + 1),
            "cap": ground.cells(piers | merlons & ((x + z) % 2 == 1), top + 1),
            "lamp": ground.cells(way & line & ~beside(~way).any(axis=0), bottom - 1),
        }
        if half > 1:  # its top overhangs, and trees may take the daylight from the ground below
            corners = np.any([(np.abs(x - a) == half) & (np.abs(z - b) == half) for a, b in self.through], axis=0)
            finish["lantern"] = ground.cells(corners & ~way, surface + _NICHE_HEIGHT)
        roofs = [Frame((a, int(top[ground.index(a, b)]) + 1, b)) for a, b in dict.fromkeys(self.through)]
        masonry = Region.from_mask(body, ground.box.low)
        site.read(masonry | feet)
        roof = _TURRET_ROOF if half == 1 else _tower_top(half)
        plan = _RampartPlan(masonry=masonry, finish=finish, roofs=roofs, roof=roof, palette=palette)
        return Contract(claims=[Claim("support", feet)], permits=[Permit(CLEAR), Permit(EXCAVATE, masonry)], plan=plan)

    def realise(self, build: Build, plan: _RampartPlan) -> None:
        masonry, palette = plan.masonry, plan.palette
        low, high = masonry.bounds.y0, masonry.bounds.y1
        seed = build.site.random("stone").seed
        build.put(masonry, blend(palette.base, masonry.keys, low=low, high=high, seed=seed, roughness=2))
        for word, cells in plan.finish.items():
            build.put(cells & masonry, state_of(word, palette))
            build.adorn(cells - masonry, state_of(word, palette))
        plan.roof.adorn(build, palette, plan.roofs)


@cache
def _tower_top(half: int) -> Stamp:
    """The top of a wide turret: an overhanging platform with a lamp, under a steep pyramid roof on piers."""

    def word(x: int, y: int, z: int) -> str:
        ring = max(abs(x), abs(z))
        rim = half + 1
        inward = _INWARD[side_towards(x, z)]
        if y == -1:
            return f"corbel{inward}" if ring == rim and (x + z) % 2 == 0 else "-"
        if y == 0:
            return "ashlar"
        if y == 1:
            return {rim: "ashlar", 0: "lantern"}.get(ring, "-")
        if y == 2:
            return "pier" if ring == rim and (x + z) % 2 == 0 else "-"
        edge = rim - (y - 2) // 2
        if ring > edge:
            return "pier" if not ring and y == 2 * rim + 4 else "-"
        if ring < edge or y % 2 == 0 or not ring:
            return "{roof}"
        return ("verge" if y == 3 else "tile") + inward

    span = range(-half - 1, half + 2)
    layers = range(-1, 2 * half + 7)
    rows = (" / ".join(" ".join(word(x, y, z) for x in span) for y in layers) for z in span)
    return Stamp(*rows, corner=(span[0], -1, span[0]))


def _highest_nearby(heights: Heights) -> Heights:
    """The greatest height near each column, so that the top of the wall stays level over uneven ground."""
    return extremes(np.pad(heights, _LEVEL_RUN // 2, mode="edge"), _LEVEL_RUN, _LEVEL_RUN)[1]
