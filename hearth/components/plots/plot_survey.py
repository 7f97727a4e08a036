"""Reads the surroundings of a plot: the ground at its door and under its walls, the plants in its way, its street."""

from dataclasses import replace

import numpy as np

from hearth.components.common.shapes import line
from hearth.components.plots.building_outline import Outline
from hearth.components.plots.door_level import LONGEST_APPROACH
from hearth.components.survey.clearing import CROWN_WIDTH, TREE_HEIGHT, fellable, in_the_way
from hearth.environment import CLEAR, FELL, Ground, survey
from hearth.geometry import Box, Pos, Region
from hearth.geometry.keys import unpack
from hearth.kernel import Site

_DOOR_SEARCH = 320  # blocks above and below the plot's origin in which the ground at the door is looked for
_SURVEY_HEIGHT = 14  # blocks above and below that ground which are surveyed
_FARTHEST_STREET = 48  # blocks
#: In columns before the door: the ground that is cleared whichever way the street lies.
_CLEARED_BEFORE_DOOR = 3


def height_at_door(site: Site, x: int, z: int) -> int:
    """Return the y of the ground or water in one column, or refuse if there is none."""
    known = site.overview.known
    door = Box(x, 0, z, x, 0, z)
    low = max(known.y0, min(-_DOOR_SEARCH, known.y1 - 2 * _DOOR_SEARCH))
    high = max(low, min(known.y1, low + 2 * _DOOR_SEARCH))
    column = survey(site.overview, door.layers(low, high))
    if not column.found[0, 0]:
        raise site.refusal("plot.ground", "finds no ground at its door", door.low)
    return int(column.water[0, 0])


def ground_round_door(site: Site, outline: Outline, door: Pos, felling: bool) -> Ground:
    """Survey the ground under and before a building, indexed as if its door were at (0, 0).

    Refuse if another component has reserved any of the building's ground.
    """
    x, y, z = door
    area = outline.reserve.moved(x, 0, z)
    with_approach = area._replace(z1=max(area.z1, z + LONGEST_APPROACH))
    ground = survey(site.overview, with_approach.layers(y - _SURVEY_HEIGHT, y + _SURVEY_HEIGHT), felling)
    xs, zs = ground.columns(area)
    reserved = (ground.protected & (ground.ys >= ground.height[:, None]))[xs, :, zs]
    if reserved.any():
        dx, dy, dz = np.argwhere(reserved)[0].tolist()
        why = f"needs {area.size[0]} x {area.size[2]} of ground"
        raise site.blocked("claim.reserve", why, (area.x0 + dx, ground.box.y0 + dy, area.z0 + dz))
    return replace(ground, box=ground.box.moved(-x, 0, -z))


def plants_to_clear(site: Site, outline: Outline, door: Pos, street: str | None) -> Region:
    """Return the trees and tall plants on the ground that a footing may change, and on the direct way to a street."""
    x, y, z = door
    front = (x, 0, z + _CLEARED_BEFORE_DOOR)
    way = [(x, 0, z), *line((x, 0, z), front)]
    if street and (anchors := _anchors_of(site, street)):
        street_x, _, street_z = unpack(anchors.keys)
        nearest = anchors[int((np.abs(street_x - x) + np.abs(street_z - z)).argmin())]
        way += line(front, (nearest[0], 0, nearest[2]))
    yard = outline.reserve.moved(x, 0, z).grown(1).layers(0)
    used = Region.of(way).swept(Box(-2, 0, -2, 2, 0, 2)) | yard
    known = site.overview.known
    box = used.bounds.layers(y - _SURVEY_HEIGHT, y + max(TREE_HEIGHT, outline.reserve.y1)).clipped(known)
    sample = site.overview.read(box)
    if not (sample.granting(FELL) | sample.granting(CLEAR)).any():
        return Region()
    ground = survey(site.overview, box.grown(CROWN_WIDTH, up=0, down=0).clipped(known), felling=True)
    trees = Region.from_mask(fellable(ground.sample), ground.box.low)
    return in_the_way(ground, trees, used.mask(ground.box.layers(0))[:, 0])


def nearest_street(site: Site, y: int) -> str | None:
    """Return the name of the street port that is nearest to the plot's origin, if any is near."""
    distances = []
    for name, port in site.overview.ports("street", Box(0, y, 0, 0, y, 0).grown(_FARTHEST_STREET)).items():
        x, _, z = unpack(port.anchors.keys)
        distances.append((int((np.abs(x) + np.abs(z)).min()), name))
    return min(distances)[1] if distances else None


def _anchors_of(site: Site, street: str) -> Region:
    """Return the anchors of a port, or of all the street ports of a component."""
    if ":" in street:
        return site.overview.find(street).anchors
    return Region.of(*(port.anchors for port in site.overview.ports("street", of=street).values()))
