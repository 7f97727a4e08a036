"""Asks a building on a slope for a lower storey, once its plot has chosen the level at which it stands."""

from typing import Any, NamedTuple

import numpy as np

from hearth.components.common.lot_facts import LEAST_FALL, Slope, slope_fact
from hearth.components.common.report_facts import STRUCTURE
from hearth.components.foundations.built_in_footings import Plinth, SteppedFoundation
from hearth.components.foundations.protocol import Footing
from hearth.components.plots.building_outline import Outline, solid_box
from hearth.environment import Ground
from hearth.geometry import Region
from hearth.geometry.keys import unpack
from hearth.kernel import Contract, Part, Refused, Site


class LowerStorey(NamedTuple):
    #: The building's outline with the storey, and the facts from which the building plans it.
    outline: Outline
    facts: dict[str, Any]


def lower_storey(
    site: Site, building: Part, house: Contract, outline: Outline, *, ground: Ground, level: int
) -> LowerStorey | None:
    """Return the building with a lower storey, if the dry ground falls far enough and it takes no more space.

    `ground` is indexed from the door, and `level` is the y at which a visitor stands before it.
    """
    x, _, z = unpack(outline.base.keys)
    under = x - ground.box.x0, z - ground.box.z0
    falls = int(ground.height[under].min()) <= level - LEAST_FALL
    if not falls or ground.flooded[under].any() or house.fact(STRUCTURE) is None:
        return None
    door_x, door_y, door_z = outline.door
    # Water, and whatever stands on the ground, count as land up to the ground floor.
    heights = np.where(ground.unobstructed & ~ground.flooded, ground.height - level, 0) + door_y
    area = outline.reserve.grown(1).layers(0).clipped(ground.box.layers(0))
    rows = tuple(map(tuple, heights[ground.columns(area)].tolist()))
    facts = slope_fact(site, "building", Slope(area.x0 + door_x, area.z0 + door_z, rows))
    try:
        deeper = site.preview("building", building, facts=facts)
    except Refused:
        return None
    new = Outline.of(site, deeper)
    same_place = new.door == outline.door and solid_box(house).layers(0).encloses(solid_box(deeper).layers(0))
    if new.base == outline.base or not same_place:
        return None
    return LowerStorey(new._replace(reserve=outline.reserve.layers(new.reserve.y0, new.reserve.y1)), facts)


def footings_under(base: Region) -> list[Footing]:
    """Return the footings that leave the walls of a lower storey bare, the better first."""
    stepped = SteppedFoundation(base)
    return [stepped, Plinth(base, cut=stepped.cut, fill=stepped.fill)]
