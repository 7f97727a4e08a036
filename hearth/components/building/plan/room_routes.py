"""Reserves each room's walking routes and places the furniture that it must have, before the windows are planned."""

from operator import itemgetter

import numpy as np

from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.room_layout import PlannedRoom
from hearth.components.building.plan.shell import Shell
from hearth.components.furniture.arranging import Floorspace
from hearth.components.furniture.piece import Furniture
from hearth.components.furniture.purpose import piece_of
from hearth.components.furniture.small_rooms import compact
from hearth.kernel import Stream

#: How many times the pieces that a room must have are arranged afresh, before the plan is given up.
_ARRANGEMENTS = 8
#: How many of the first `pieces` of a small room are planned with its main piece.
_MOST_WANTED = 2


def reserve_routes(shell: Shell, room: PlannedRoom, stream: Stream) -> None:
    """Give a room its `space`, in which a route joins all its doors and stairs."""
    box = room.box.grown(1, 0, 0)
    air = np.pad(room.air, ((1, 1), (0, 0), (1, 1)))
    walls = shell.solid(box) | shell.party[shell.window(box)]
    room.space = space = Floorspace(air, walls, air[:, 0], (box.x0, box.z0))
    space.block(room.blocked)
    if room.purpose.main and (main := piece_for(room, room.purpose.main[0])).central:
        # Its aisle is the first route, which the others join.
        space.ways = dict.fromkeys(room.doorsteps)
        spot = next(space.spots_for(main, stream), None)
        space.ways = dict.fromkeys(space.aisle_to(spot) if spot else ())
        if spot:
            space.take(spot)
    if not all(space.connect(doorstep) for doorstep in room.doorsteps):
        raise BuildingPlanFailed("building.routes", f"the doors and stairs of the {room.purpose.name} block each other")


def piece_for(room: PlannedRoom, piece: str | Furniture) -> Furniture:
    """A piece in the form that suits the size of a room."""
    return compact(piece) if room.small else piece_of(piece)


def place_main_pieces(room: PlannedRoom, earlier: int, stream: Stream) -> None:
    """Place the first of a room's main pieces that fits, and the pieces that hold what the room `needs`.

    After `earlier` rooms of the same purpose it starts further down the list, so that the rooms differ.
    """
    assert room.space
    # A small room fills up, so its most wanted pieces are planned too, and the arrangement that holds most is kept.
    wanted = _most_wanted(room)
    arranged: list[tuple[list[bool], Floorspace]] = []
    for _ in range(_ARRANGEMENTS):
        space = room.space.copy()
        missing = _place_main(room, space, earlier, stream) or _place_needed(room, space, stream)
        if missing is None:
            present = [spot.piece for spot in space.spots]
            placed = [piece in present or bool(space.place(piece, stream, cramped=True)) for piece in wanted]
            arranged.append((placed, space))
            if all(placed):
                break
    if arranged:
        room.space = max(arranged, key=itemgetter(0))[1]
        return
    assert missing
    why = f"the {room.purpose.name} of {room.volume.name} has no space for its {missing.name}"
    raise BuildingPlanFailed("building.furniture", why)


def _most_wanted(room: PlannedRoom) -> list[Furniture]:
    return [compact(piece) for piece in room.purpose.pieces[:_MOST_WANTED]] if room.small else []


def missing_pieces(room: PlannedRoom) -> list[Furniture]:
    """The most wanted pieces of a small room that have found no place."""
    assert room.space
    return [piece for piece in _most_wanted(room) if all(spot.piece != piece for spot in room.space.spots)]


def _place_main(room: PlannedRoom, space: Floorspace, earlier: int, stream: Stream) -> Furniture | None:
    """Place a main piece, unless the room has one. If none fits, return the last."""
    purpose = room.purpose
    if not purpose.main or any(purpose.works_by_fire or spot.piece.central for spot in space.spots):
        return None
    first = earlier % max(1, len(purpose.main) - 1)
    pieces = [piece_for(room, piece) for piece in purpose.main[first:] + purpose.main[:first]]
    tries = ((piece, cramped) for cramped in (room.small, True) for piece in pieces)
    if any(space.place(piece, stream, cramped) for piece, cramped in tries):
        return None
    return piece_of(purpose.main[-1])


def _place_needed(room: PlannedRoom, space: Floorspace, stream: Stream) -> Furniture | None:
    """For each block that the room needs and still lacks, place a piece that holds it. Return one that does not fit."""
    pieces = [piece_for(room, piece) for piece in room.purpose.pieces]
    for pattern in room.purpose.needs:
        holders = [piece for piece in pieces if piece.holds(pattern)]
        if holders and not any(spot.piece.holds(pattern) for spot in space.spots):
            tries = ((piece, cramped) for cramped in (room.small, True) for piece in holders)
            if not any(space.place(piece, stream, cramped) for piece, cramped in tries):
                return holders[0]
    return None
