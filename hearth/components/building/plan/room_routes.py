"""Reserves each room's walking routes and places its main piece of furniture, before the windows are planned."""

import numpy as np

from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.room_layout import PlannedRoom
from hearth.components.building.plan.shell import Shell
from hearth.components.furniture.arranging import Floorspace
from hearth.components.furniture.purpose import piece_of
from hearth.kernel import Stream


def reserve_routes(shell: Shell, room: PlannedRoom, stream: Stream) -> None:
    """Give a room its `space`, in which a route joins all its doors and stairs."""
    box = room.box.grown(1, 0, 0)
    air = np.pad(room.air, ((1, 1), (0, 0), (1, 1)))
    walls = shell.solid(box) | shell.party[shell.window(box)]
    room.space = space = Floorspace(air, walls, air[:, 0], (box.x0, box.z0))
    space.block(room.blocked)
    if room.purpose.main and (main := piece_of(room.purpose.main[0])).central:
        # Its aisle is the first route, which the others join.
        space.ways = dict.fromkeys(room.doorsteps)
        spot = next(space.spots_for(main, stream), None)
        space.ways = dict.fromkeys(space.aisle_to(spot) if spot else ())
        if spot:
            space.take(spot)
    if not all(space.connect(doorstep) for doorstep in room.doorsteps):
        raise BuildingPlanFailed("building.routes", f"the doors and stairs of the {room.purpose.name} block each other")


def place_main_piece(room: PlannedRoom, earlier: int, stream: Stream) -> None:
    """Place the first of a room's main pieces that fits.

    After `earlier` rooms of the same purpose it starts further down the list, so that the rooms differ.
    """
    space, purpose = room.space, room.purpose
    first = earlier % max(1, len(purpose.main) - 1)
    pieces = purpose.main[first:] + purpose.main[:first]
    assert space
    placed = any(purpose.works_by_fire or spot.piece.central for spot in space.spots)
    tries = ((piece_of(piece), cramped) for cramped in (False, True) for piece in pieces)
    if purpose.main and not placed and not any(space.place(piece, stream, cramped) for piece, cramped in tries):
        name = piece_of(purpose.main[-1]).name
        raise BuildingPlanFailed(
            "building.furniture", f"the {purpose.name} of {room.volume.name} has no space for its {name}"
        )
