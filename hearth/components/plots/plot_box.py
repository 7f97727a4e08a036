"""Fits a plot's building into the box that `constrain` gives the whole plot."""

from hearth.components.plots.building_outline import Outline
from hearth.components.plots.plot_survey import height_at_door
from hearth.geometry import Box, Pos
from hearth.kernel import Contract, Incompatible, Site

#: In blocks: with this much of the box behind the origin, a house fits there and its door need not move forward.
_SHALLOWEST_HOUSE = 7
#: In blocks: the most height that some retries give up, since the house may stand above the ground at its door.
_MOST_RAISED = 2


def building_box(site: Site, box: Box) -> Box:
    """Return the box that a plot's building must fit, in the building's frame. A row is left before its door."""
    width, _, depth = box.size
    if box.z0 <= -_SHALLOWEST_HOUSE and box.z1 >= 0:
        depth = 1 - box.z0
    x = min(max(0, box.x0), box.x1)
    z = min(box.z0 + depth - 1, box.z1)
    try:
        level = height_at_door(site, x, z) + 1
    except Incompatible as refusal:
        why = f"finds no ground for its door in {box}; the box counts from the plot's position, and turns with it"
        raise site.refusal("plot.ground", why) from refusal
    raised = site.attempt % (_MOST_RAISED + 1)
    # The footing takes the lowest layer.
    return Box(0, box.y0 - level + 1, 0, width - 1, box.y1 - level - raised, depth - 2)


def door_within(site: Site, box: Box, house: Contract, outline: Outline) -> tuple[int, int]:
    """Return the column nearest to the origin, or to where it was, at which a door puts all its building in a box."""
    assert house.envelope
    door_x, door_y, door_z = outline.door
    needed = Box.around([house.envelope.moved(-door_x, -door_y, -door_z), Box(0, 0, 0, 0, 0, 0)])
    x, _, z = former_threshold(site) or (0, 0, 0)
    x = min(max(x, box.x0 - needed.x0), box.x1 - needed.x1)
    z = min(max(z, box.z0 - needed.z0), box.z1 - needed.z1)
    return x, z


def former_threshold(site: Site) -> Pos | None:
    """Return the cell that was before a plot's entrance, if the plot is planned again for an edit of one wing."""
    footing = site.former("footing")
    return site.frame.inverse().pos(footing.frame.origin) if footing else None
