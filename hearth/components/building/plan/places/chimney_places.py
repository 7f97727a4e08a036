"""Decides where each chimney goes: a hearth against a room's outer wall, and a stack outside it."""

from typing import NamedTuple

import numpy as np

from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.massing.scale import humble_top
from hearth.components.building.plan.roof_surface import NONE
from hearth.components.building.plan.room_layout import PlannedRoom
from hearth.components.building.plan.room_routes import piece_for
from hearth.components.building.plan.shell import NO_VOLUME, Shell
from hearth.components.building.plan.spec import BuildingSpec
from hearth.components.furniture.arranging import PiecePlace
from hearth.geometry import OPPOSITE, Box, Frame, Region
from hearth.kernel import Stream

#: A building with more rooms than this gets a second chimney that the program did not ask for.
_ROOMS_FOR_ONE_CHIMNEY = 6
#: In blocks above the top of the room's walls: the lowest and the highest that a stack may end.
_LOWEST_TOP = 4
_HIGHEST_TOP = 14
#: The space that is kept for the pot, from the top of the stack.
_POT = Box(-1, 1, 0, 1, 2, 2)


class PlannedChimney(NamedTuple):
    """A stack in its own frame: the origin is at the foot of the wall behind the fire, and it faces out."""

    name: str
    volume: PlacedVolume
    frame: Frame
    cells: Region
    #: The heights of the hearth's floor, of the two shoulders and of the top.
    heights: tuple[int, int, int, int]
    #: Whether it is the flue of a small house, one block thick, with one shoulder.
    slender: bool = False


def plan_chimneys(
    spec: BuildingSpec, shell: Shell, rooms: list[PlannedRoom], stream: Stream, on_front: bool
) -> list[PlannedChimney]:
    """The chimneys that the program asks for; or, if it asks for none, those that the style adds.

    Only one that it asks for may stand on the front, and only if `on_front`.
    """
    # Rooms that work by a fire come first, then those that have one.
    candidates = sorted(
        (room for room in rooms if room.level == 0),
        key=lambda room: (not room.purpose.works_by_fire, not room.purpose.fire),
    )
    chimneys = [_asked_chimney(name, serves, shell, candidates, on_front) for name, serves in spec.chimneys]
    if not spec.chimneys and stream.chance(spec.style.chimneys):
        most = 2 if len(rooms) > _ROOMS_FOR_ONE_CHIMNEY else 1
        for room in candidates:
            wanted = room.purpose.fire and not room.volume.traits.upright and len(chimneys) < most
            if wanted and (chimney := _add_chimney("", shell, room, on_front=False)):
                chimneys.append(chimney)
    return chimneys


def _asked_chimney(
    name: str, serves: str | None, shell: Shell, rooms: list[PlannedRoom], on_front: bool
) -> PlannedChimney:
    for room in rooms:
        if serves in (None, room.purpose.name) and (chimney := _add_chimney(name, shell, room, on_front)):
            return chimney
    which = f"the {serves}" if serves else "any room"
    raise BuildingPlanFailed("building.chimney", f"finds no outer wall of {which} for {name}")


def _add_chimney(name: str, shell: Shell, room: PlannedRoom, on_front: bool) -> PlannedChimney | None:
    """Put a hearth in a room and reserve its stack. None if the room has one already, or no wall suits."""
    space = room.space
    assert space
    if any(not spot.piece.central for spot in space.spots):
        return None
    stream = room.stream("chimney")
    fire = piece_for(room, room.purpose.fire or "hearth")
    slender = room.small or room.volume.small
    for spot in sorted(filter(space.is_flush, space.spots_for(fire, stream)), key=lambda spot: _place_cost(room, spot)):
        if OPPOSITE[spot.facing] == "south" and not on_front:
            continue
        middle = fire.stamp.bounds.x1 // 2 if slender else 1
        x, _, z = Frame.at((spot.column[0], 0, spot.column[1]), spot.facing).pos((middle, 0, -1))
        frame = Frame.at((x, 0, z), OPPOSITE[spot.facing])
        if slender:  # like a place on the front, a flue that makes a low house tall is a last resort
            chimney = _flue(name, shell, room, frame, stream, keep_low=not on_front)
        else:
            chimney = _stack(name, shell, room, frame)
        if chimney and space.take(spot):
            shell.cut_out(frame.region(chimney.cells))
            shell.cut_out(Region.of(frame.pos((0, chimney.heights[-1] + 1, 1))))
            if not slender:
                shell.reserve(Region.of(frame.box(_POT.moved(dy=chimney.heights[-1]))))
            return chimney
    return None


def _place_cost(room: PlannedRoom, spot: PiecePlace) -> float:
    """How bad a stack would look behind a hearth: best on a gable, near its middle, and worst on the front."""
    side, middle = OPPOSITE[spot.facing], room.volume.rect.centre
    off_centre = abs(spot.column[0] - middle[0]) if side in ("north", "south") else abs(spot.column[1] - middle[2])
    return 8 * (side == "south") + 4 * (not room.volume.is_gable(side)) + 0.5 * abs(off_centre - 1)


def _flue(
    name: str, shell: Shell, room: PlannedRoom, frame: Frame, stream: Stream, keep_low: bool
) -> PlannedChimney | None:
    """A slender stack that clears the roof beside it, or None if it would meet another part or be too tall."""
    hearth = room.box.y0
    if not shell.is_outdoors(frame.box(Box(0, 0, 1, 0, hearth + 1, 1))):
        return None
    around = shell.window(frame.box(Box(-1, shell.box.y0, 0, 1, shell.box.y1, 1)))
    built = (shell.body[around] != NO_VOLUME) | (shell.shape[around] != NONE)
    top = shell.box.y0 + int(np.flatnonzero(built.any(axis=(0, 2))).max()) + 1
    shaft = frame.box(Box(0, 0, 1, 0, top + 1, 1))
    at = shell.window(shaft)
    if (shell.extra[at] | (shell.body[at] != NO_VOLUME)).any() or not shell.own.encloses(shaft):
        return None
    if keep_low and room.volume.small and top + 1 > humble_top(room.volume):
        return None
    shoulder = hearth + 1
    sides = [Box(x, 0, 1, x, shoulder, 1) for x in stream.shuffled((-1, 1))]
    free = [side for side in sides if shell.is_outdoors(frame.box(side))]
    cells = Region.of(Box(0, hearth, 0, 0, shoulder, 0), Box(0, 0, 1, 0, top, 1), *free[:1])
    return PlannedChimney(name, room.volume, frame, cells, (hearth, shoulder, shoulder, top), slender=True)


def _stack(name: str, shell: Shell, room: PlannedRoom, frame: Frame) -> PlannedChimney | None:
    """A stack that clears the roofs round it, or None if it would meet another part or be too tall."""
    hearth = room.box.y0
    if not shell.is_outdoors(frame.box(Box(-1, 0, 1, 1, hearth + 1, 2))):
        return None
    around = shell.window(frame.box(Box(-1, 0, -1, 2, shell.box.y1, 2)))
    built = (shell.body[around] != NO_VOLUME) | (shell.shape[around] != NONE)
    highest = int(np.flatnonzero(built.any(axis=(0, 2))).max())
    top = max(highest + 1, room.volume.plate + _LOWEST_TOP)
    low = hearth + 2
    high = max(low + 2, top - 3)
    cells = Region.of(
        Box(-1, hearth, 0, 1, hearth + 2, 0),
        Box(-1, 0, 1, 1, low, 1),
        Box(0, 0, 1, 1, high, 1),
        Box(0, 0, 1, 0, top, 1),
        [(-1, low + 1, 1), (1, high + 1, 1)],
    )
    shaft = shell.window(frame.box(Box(-1, 0, 1, 1, top, 1)))
    obstacles = shell.air[shaft] | shell.extra[shaft] | (shell.body[shaft] != NO_VOLUME)
    if top > room.volume.plate + _HIGHEST_TOP or obstacles.any():
        return None
    return PlannedChimney(name, room.volume, frame, cells, (hearth, low, high, top))
