"""Makes the way from the street to the front door, and the level ground that a player needs to get round.

The door faces south, and the ground's top is at y = -1.
"""

from typing import NamedTuple

import numpy as np

from hearth.blocks import BlockVolume, tables
from hearth.components.common.masks import columns_with, squarely_spread
from hearth.components.prefab.saved_ground import loose_ground
from hearth.components.prefab.settling import on_ground
from hearth.geometry import Box, Pos, Region
from hearth.geometry.keys import Mask
from hearth.physics.walking import shortest_walk
from hearth.rules import accessible
from hearth.rules.bare_blocks import findings_in

#: In blocks: a path needs this much free space above the ground.
_HEADROOM = 4
_WIDEST_WALK_ROUND = 2  # columns


class WayIn(NamedTuple):
    #: The columns that must be level ground.
    plot: Mask
    #: The cell in front of it all, at which a path from the street arrives.
    threshold: Pos
    #: The cells of the ground that become a path.
    path: Region
    #: The cells that a player walks through from the doorstep up to the threshold; none if there is no way.
    walk: list[Pos]


def way_in(volume: BlockVolume, plot: Mask, doorstep: Pos | None) -> WayIn:
    """Lay out the way to a doorstep, or to the middle of a prop, and widen the plot so that all can be reached."""
    box = volume.box
    plot = plot | columns_with(volume.states[:, : 1 - box.y0] != 0)
    if doorstep:
        plot = _with_walk_round(volume, plot, doorstep)
    xs, zs = np.nonzero(plot | columns_with(volume.states[:, : _HEADROOM - box.y0] != 0))
    front = box.z0 + int(zs.max()) + 1
    if doorstep is None:
        return WayIn(plot, (box.x0 + int(xs.min() + xs.max()) // 2, 0, front), Region(), [])
    door_x, _, door_z = doorstep
    front = max(front, door_z + 1)
    walk = shortest_walk(on_ground(volume), box, doorstep, box.layers(0)._replace(z0=front, z1=front))
    threshold = walk.pop() if walk else (door_x, 0, front)
    track = Region.of(walk or Box(door_x, 0, door_z, door_x, 0, front - 1))
    # Beyond the build the path is three wide, like the one that it joins.
    behind_front = np.arange(box.z0, box.z1 + 1) < front
    beyond = ~plot & behind_front
    walked = columns_with((track & box.layers(0)).mask(box))
    paved = walked | squarely_spread(walked & beyond) & beyond
    ground = volume.states[:, -1 - box.y0]
    is_bare = ((ground == 0) | loose_ground()[ground]) & (volume.states[:, -box.y0] == 0)
    path = Region.from_mask((paved & is_bare)[:, None], (box.x0, -1, box.z0))
    return WayIn(plot | squarely_spread(columns_with(track.mask(box))) & behind_front, threshold, path, walk)


def _with_walk_round(volume: BlockVolume, plot: Mask, doorstep: Pos) -> Mask:
    """The plot with level ground at each door, and all round it if there is no other way to a door or a chest."""
    box = volume.box
    doors = (tables.named("*_door") & tables.having("half", "lower"))[volume.states[:, -box.y0]]
    plot = plot | squarely_spread(doors)
    fewest = len(findings_in(accessible, on_ground(volume), start=box.layers(0).low))
    for width in range(_WIDEST_WALK_ROUND + 1):
        wider = squarely_spread(plot, width)
        ground = wider.copy()
        ground[:, int(np.nonzero(wider)[1].max()) + 1 :] = True  # the street
        ground[doorstep[0] - box.x0, doorstep[2] - box.z0 :] = True  # the path
        if len(findings_in(accessible, on_ground(volume, ground), start=box.layers(0).high)) <= fewest:
            return wider
    return plot
