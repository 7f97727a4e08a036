"""Settles where a file's front door, front and ground are, from the user's arguments or else from its blocks."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hearth.blocks import BlockVolume, tables
from hearth.components.prefab.front_door import FrontDoor, door_at, front_door, is_way_in, lower_doors
from hearth.components.prefab.saved_ground import MARGIN, SavedGround, ground_level, saved_ground
from hearth.components.prefab.spaces import Spaces
from hearth.geometry import Box, Frame, Pos, shifted


class Bearings(NamedTuple):
    """Positions are in the file's coordinates."""

    #: The file's blocks with `MARGIN` all round. `spaces` and `saved_ground` are indexed from its low corner.
    box: Box
    spaces: Spaces
    saved_ground: SavedGround
    #: None for a prop.
    door: Pos | None
    front: str
    #: The y of the lowest layer above the ground.
    ground: int

    @property
    def level(self) -> int:
        """The index of that layer."""
        return self.ground - self.box.y0

    @property
    def doorstep(self) -> Pos | None:
        return self.door and shifted(self.door, self.front)


def blocks_of(volume: BlockVolume, name: str) -> Box:
    """The smallest box that holds a volume's blocks. Raises `ValueError` if it has none."""
    filled = ~(tables.air() | tables.named("structure_void"))[volume.states]
    if not filled.any():
        raise ValueError(f"{name} holds no blocks that a prefab keeps")
    x, y, z = (np.flatnonzero(filled.any(axis=others)).tolist() for others in ((1, 2), (0, 2), (0, 1)))
    return Box(x[0], y[0], z[0], x[-1], y[-1], z[-1]).moved(*volume.box.low)


def find_bearings(
    volume: BlockVolume,
    name: str,
    jigsaws: Sequence[tuple[Pos, str]],
    *,
    door: Pos | None,
    ground: int | None,
    front: str | None,
) -> Bearings:
    """Find whichever of `door`, `ground` and `front` is None. Raises `ValueError` if one does not suit the blocks."""
    blocks = blocks_of(volume, name)
    if door and not blocks.has(door):
        raise ValueError(f"door={door} is outside the blocks of {name}, which span {blocks}")
    if ground is not None and not blocks.y0 <= ground <= blocks.y1:
        raise ValueError(f"ground={ground} is outside the layers of {name}, which are {blocks.y0} to {blocks.y1}")
    box = blocks.grown(MARGIN)
    to_file = Frame(box.low)
    to_index = to_file.inverse()
    spaces = Spaces(volume.dense(box))
    land = saved_ground(spaces, has_doors=bool(door or lower_doors(spaces).any()))
    entrance: FrontDoor | None
    if door:
        if not is_way_in(spaces, to_index.pos(door)):
            doors = [to_file.pos((x, y, z)) for x, y, z in np.argwhere(lower_doors(spaces)).tolist()]
            raise ValueError(f"{name} has no door or opening at {door}, but {_found_instead(volume, door, doors)}")
        entrance = door_at(spaces, to_index.pos(door))
        entrance = entrance._replace(facing=front or entrance.facing)
    else:
        entrance = front_door(spaces, land, [(to_index.pos(at), facing) for at, facing in jigsaws], front)

    # A village's street joins a structure by a jigsaw that lies just above the ground.
    street_levels = [y for (_, y, _), _ in jigsaws if blocks.y0 <= y <= blocks.y1]
    if ground is None and street_levels:
        ground = min(street_levels)
    elif ground is None and entrance:
        ground = box.y0 + ground_level(spaces, land, entrance.doorstep)
    elif ground is None:
        ground = box.y0 + land.level if land.found else blocks.y0
    if entrance:
        return Bearings(box, spaces, land, door=to_file.pos(entrance.at), front=entrance.facing, ground=ground)
    return Bearings(box, spaces, land, door=None, front=front or (jigsaws[0][1] if jigsaws else "south"), ground=ground)


def _found_instead(volume: BlockVolume, at: Pos, doors: Sequence[Pos]) -> str:
    """What is in a cell that was given as the door, and what the user may have meant."""
    if not doors:
        return f"{volume.state(at).name}; give the lowest cell of a gap in a wall"
    nearest = min(doors, key=lambda door: sum(abs(a - b) for a, b in zip(door, at, strict=True)))
    return f"{volume.state(at).name}; the nearest door is at {nearest}"
