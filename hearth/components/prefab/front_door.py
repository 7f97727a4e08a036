"""Chooses which door, or which opening, is the front door. Positions are indices into the array of states."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import State, tables
from hearth.components.common.groups import counts, grouped
from hearth.components.prefab.openings import openings
from hearth.components.prefab.saved_ground import MARGIN, SavedGround
from hearth.components.prefab.spaces import FAR, Spaces
from hearth.geometry import OPPOSITE, SIDES, Pos, shifted, turned
from hearth.geometry.keys import Mask

# The points that a door earns.
_FOR_A_LARGE_ROOM = 6.0
_FOR_CLOSING_THE_HOUSE = 2.0
_FOR_A_PAIR = 2.0
_FOR_A_PATH = 1.5
_FOR_A_WAY_THROUGH = 8.0
_FOR_A_STRAIGHT_WAY_OUT = 4.0
_FOR_FACING_LIKE_A_JIGSAW = 3.0
# The points that it loses.
_FOR_IRON = 1.0
#: An opening wins only over doors that are upstairs or lead nowhere.
_FOR_HAVING_NO_DOOR = 10.0
_FOR_EACH_LEVEL_UP_OR_DOWN = 1.5
_FOR_EACH_STEP_FROM_OUTSIDE = 0.1
_FOR_EACH_STEP_FROM_A_JIGSAW = 0.6
_FOR_EACH_STEP_OFF_CENTRE = 0.05

_LARGE_ROOM = 40  # cells of floor
#: A door may be this many blocks above the ground before it loses points.
_USUAL_STEPS = 1
_PATH_LENGTH = 4  # columns before a door in which a path or steps count
_LONGEST_WAY_OUT = 12  # columns
_PATHS = ("dirt_path", "gravel", "coarse_dirt", "*_stairs", "*_slab")


class FrontDoor(NamedTuple):
    #: The lower half of the door, or the lowest cell of the opening.
    at: Pos
    #: The direction from it to the outside.
    facing: str

    @property
    def doorstep(self) -> Pos:
        return shifted(self.at, self.facing)


def lower_doors(spaces: Spaces) -> Mask:
    return np.asarray((tables.named("*_door") & tables.having("half", "lower"))[spaces.states])


def door_at(spaces: Spaces, at: Pos) -> FrontDoor:
    """The door or opening in a cell, facing the side that is nearer to the outside."""
    state = State.of(spaces.states[at])
    sides: Sequence[str] = SIDES
    if state.name.endswith("_door"):
        at = shifted(at, "down") if state["half"] == "upper" else at
        along = [state["facing"], OPPOSITE[state["facing"]]]
        across = [turned(side, 1) for side in along]
        # Builders also set a door sideways and open it, so that it looks shut.
        is_sideways = _leads_through(spaces, at, across[0]) and not _leads_through(spaces, at, along[0])
        sides = across if is_sideways else along[::-1]

    def nearness(side: str) -> tuple[int, bool]:
        return _steps_from_outside(spaces, shifted(at, side)), bool(spaces.roofed[shifted(at, side, 2)])

    return FrontDoor(at, min(sides, key=nearness))


def is_way_in(spaces: Spaces, at: Pos) -> bool:
    """Whether a cell holds a door or a gate, or is a gap to walk through in or beside a wall."""
    if tables.named("*_door", "*_trapdoor", "*_fence_gate")[spaces.states[at]]:
        return True
    has_floor = at[1] == MARGIN or tables.collides()[spaces.states[shifted(at, "down")]]
    near = (shifted(at, side, distance) for side in SIDES for distance in (1, 2))
    has_wall = any(spaces.walls[cell] for cell in near)
    return bool(spaces.roomy[at] and has_floor and has_wall)


def front_door(
    spaces: Spaces, ground: SavedGround, jigsaws: Sequence[tuple[Pos, str]], front: str | None
) -> FrontDoor | None:
    """The likeliest front door or opening on the side `front`, or on any. None if nothing leads inside."""
    doors = [door_at(spaces, (x, y, z)) for x, y, z in np.argwhere(lower_doors(spaces)).tolist()]
    outer = [door for door in doors if _steps_from_outside(spaces, door.doorstep) < FAR]
    gaps = [FrontDoor(at, facing) for at, facing in openings(spaces)]
    candidates = [door for door in (*outer, *gaps) if front in (None, door.facing)]
    if not candidates:
        return None
    lowest = min(door.at[1] for door in candidates)
    rooms = _Rooms(spaces)

    def points(door: FrontDoor) -> float:
        x, y, z = door.at
        level = ground.level_near(x, z) if ground.found else lowest
        off_level = max(level - y, y - level - _USUAL_STEPS, 0)
        by_jigsaws = max((_points_for_jigsaw(door, *jigsaw) for jigsaw in jigsaws), default=0)
        return _points_for_itself(spaces, rooms, door) + by_jigsaws - _FOR_EACH_LEVEL_UP_OR_DOWN * off_level

    return max(candidates, key=points)


def _points_for_jigsaw(door: FrontDoor, at: Pos, facing: str) -> float:
    distance = sum(abs(a - b) for a, b in zip(door.at, at, strict=True))
    return _FOR_FACING_LIKE_A_JIGSAW * (facing == door.facing) - _FOR_EACH_STEP_FROM_A_JIGSAW * distance


class _Rooms:
    """The sizes of the roofed floors, layer by layer."""

    def __init__(self, spaces: Spaces) -> None:
        self._open = spaces.roomy & spaces.roofed
        self._sizes: dict[int, NDArray[np.intp]] = {}

    def size_at(self, pos: Pos) -> int:
        x, y, z = pos
        if y not in self._sizes:
            labels = grouped(self._open[:, y] | self._open[:, y + 1])  # furniture is lower than a wall
            self._sizes[y] = counts(labels)[labels]
        return int(self._sizes[y][x, z])


def _points_for_itself(spaces: Spaces, rooms: _Rooms, door: FrontDoor) -> float:
    states = spaces.states
    behind = shifted(door.at, OPPOSITE[door.facing])
    steps = _steps_from_outside(spaces, door.doorstep)
    along_wall = 0 if door.facing in ("north", "south") else 2
    off_centre = abs(door.at[along_wall] - (states.shape[along_wall] - 1) / 2)
    points = _FOR_A_LARGE_ROOM * min(1, rooms.size_at(behind) / _LARGE_ROOM)
    points -= _FOR_EACH_STEP_FROM_OUTSIDE * steps + _FOR_EACH_STEP_OFF_CENTRE * off_centre
    if _leads_through(spaces, door.at, door.facing):
        points += _FOR_A_WAY_THROUGH
    if _steps_from_outside(spaces, behind) == FAR:
        points += _FOR_CLOSING_THE_HOUSE
    if any(tables.named("*_door")[states[shifted(door.at, turned(door.facing, turns))]] for turns in (1, 3)):
        points += _FOR_A_PAIR
    ahead = (shifted(door.at, door.facing, n) for n in range(1, _PATH_LENGTH + 1))
    if any(tables.named(*_PATHS)[states[x, y - 2 : y, z]].any() for x, y, z in ahead):
        points += _FOR_A_PATH
    name = State.of(states[door.at]).name
    if name == "iron_door":
        points -= _FOR_IRON
    elif not name.endswith("_door"):
        points -= _FOR_HAVING_NO_DOOR
    return float(points + _FOR_A_STRAIGHT_WAY_OUT * _ease_of_way_out(spaces, door))


def _ease_of_way_out(spaces: Spaces, door: FrontDoor) -> float:
    """1 if one can walk straight ahead from a door, a half if that takes a jump, and 0 if something bars the way."""
    states = spaces.states
    barriers = tables.named("*_fence", "*_wall", "*_leaves", "*_pane", "iron_bars")
    ease = 1.0
    at = door.at
    for _ in range(_LONGEST_WAY_OUT):
        x, y, z = at = shifted(at, door.facing)
        floors = np.flatnonzero(tables.collides()[states[x, : y + 1, z]] & ~spaces.roomy[x, : y + 1, z])
        if not len(floors):  # beyond the file's ground
            return ease if y <= MARGIN + _USUAL_STEPS else ease / 2
        at = x, int(floors[-1]) + 1, z
        floor = states[shifted(at, "down")]
        if barriers[floor] or not spaces.roomy[at]:
            return 0.0
        if y - at[1] > 1 or (at[1] > y and not tables.named("*_stairs")[floor]):
            ease = 0.5
    return ease


def _leads_through(spaces: Spaces, at: Pos, side: str) -> bool:
    return all(_has_room(spaces, shifted(at, each)) for each in (side, OPPOSITE[side]))


def _has_room(spaces: Spaces, at: Pos) -> bool:
    is_step = tables.named("*_stairs")[spaces.states[at]]
    return bool(spaces.roomy[at] or (is_step and spaces.roomy[shifted(at, "up")]))


def _steps_from_outside(spaces: Spaces, at: Pos) -> int:
    return int(min(spaces.from_outside[at], spaces.from_outside[shifted(at, "up")]))
