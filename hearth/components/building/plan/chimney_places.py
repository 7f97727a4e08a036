"""The chimneys that rise from the rooms' hearths."""

from typing import NamedTuple

import numpy as np

from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.roof_surface import NONE
from hearth.components.building.plan.room_layout import PlannedRoom
from hearth.components.building.plan.shell import NO_VOLUME, Shell
from hearth.components.building.plan.spec import BuildingSpec
from hearth.components.furniture.arranging import PiecePlace
from hearth.components.furniture.purpose import piece_of
from hearth.geometry import OPPOSITE, Box, Frame, Region
from hearth.kernel import Stream

_MOST_UNASKED = 2
_POT = Box(-1, 1, 0, 1, 2, 2)


class PlannedChimney(NamedTuple):
    """A stack in its own frame: the origin is at the foot of the wall behind the fire, and it faces out."""

    name: str
    frame: Frame
    cells: Region
    #: The heights of the hearth's floor, of the two shoulders and of the top.
    heights: tuple[int, int, int, int]


def plan_chimneys(spec: BuildingSpec, shell: Shell, rooms: list[PlannedRoom], stream: Stream) -> list[PlannedChimney]:
    candidates = sorted(
        (room for room in rooms if room.level == 0),
        key=lambda room: (not room.purpose.works_by_fire, not room.purpose.fire),
    )
    chimneys: list[PlannedChimney] = []
    for name, serves in spec.chimneys:
        fitting = (room for room in candidates if room.purpose.name == serves or serves is None)
        if not (flue := next(filter(None, (_flue(name, shell, room, stream) for room in fitting)), None)):
            raise BuildingPlanFailed(
                "building.chimney", f"finds no outer wall of {f'the {serves}' if serves else 'any room'} for {name}"
            )
        chimneys.append(flue)
    if not spec.chimneys and stream.chance(spec.style.chimneys):
        for room in candidates:
            wanted = (
                room.purpose.fire
                and room.volume.kind != "tower"
                and len(chimneys) < (_MOST_UNASKED if len(rooms) > 6 else 1)
            )
            if wanted and (flue := _flue("", shell, room, stream)):
                chimneys.append(flue)
    return chimneys


def _flue(name: str, shell: Shell, room: PlannedRoom, stream: Stream) -> PlannedChimney | None:
    space = room.space
    assert space
    if any(not spot.piece.central for spot in space.spots):
        return None
    spots = list(space.spots_for(piece_of(room.purpose.fire or "hearth"), stream))
    for spot in sorted(spots, key=lambda spot: _place_cost(room, spot)):
        x, _, z = Frame.at((spot.column[0], 0, spot.column[1]), spot.facing).pos((1, 0, -1))
        frame = Frame.at((x, 0, z), OPPOSITE[spot.facing])
        flue = _stack(name, shell, room, frame)
        if flue and space.take(spot):
            at = tuple(np.array(list(frame.region(flue.cells))).T - np.array(shell.box.low)[:, None])
            shell.extra[at], shell.shape[at], shell.roof[at] = True, NONE, NO_VOLUME
            shell.reserve(Region.of(frame.box(_POT.moved(dy=flue.heights[-1]))))
            return flue
    return None


def _place_cost(room: PlannedRoom, spot: PiecePlace) -> float:
    """A stack looks best on a gable, near its middle, and worst on the front."""
    side, middle = OPPOSITE[spot.facing], room.volume.rect.centre
    off_centre = abs(spot.column[0] - middle[0]) if side in ("north", "south") else abs(spot.column[1] - middle[2])
    return 8 * (side == "south") + 4 * (not room.volume.is_gable(side)) + 0.5 * abs(off_centre - 1)


def _stack(name: str, shell: Shell, room: PlannedRoom, frame: Frame) -> PlannedChimney | None:
    hearth = room.box.y0
    if not shell.is_outdoors(frame.box(Box(-1, 0, 1, 1, hearth + 1, 2))):
        return None
    around = shell.window(frame.box(Box(-1, 0, -1, 2, shell.box.y1, 2)))
    highest = int(
        np.flatnonzero(((shell.body[around] != NO_VOLUME) | (shell.shape[around] != NONE)).any(axis=(0, 2))).max()
    )
    top = max(highest + 1, room.volume.plate + 4)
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
    if top > room.volume.plate + 14 or (shell.air[shaft] | shell.extra[shaft] | (shell.body[shaft] != NO_VOLUME)).any():
        return None
    return PlannedChimney(name, frame, cells, (hearth, low, high, top))
