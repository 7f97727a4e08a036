"""Joins the rooms: stairs where a level has no other way in, then the cheapest doors that connect them all."""

from collections.abc import Iterator
from typing import NamedTuple

from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.places.stair_places import StairPlanner, Stairway, reachable
from hearth.components.building.plan.room_layout import PlannedRoom
from hearth.components.building.plan.shell import Shell
from hearth.components.building.plan.spec import BuildingSpec
from hearth.components.furniture.arranging import AROUND, Column
from hearth.geometry import Pos

#: The cells that must be wall for a door to fit, as steps along the wall and heights.
_DOOR_AND_JAMBS = ((-1, 0), (-1, 1), (0, 0), (0, 1), (0, 2), (1, 0), (1, 1))

# The costs by which doors are chosen.
#: For each side that opens into a private room.
_PRIVATE = 12
#: If either room is `shut`.
_SHUT = 6
#: For each side that opens into the very corner of a room.
_CRAMPED = 1.5
#: Saved if one room has the other in its `beside`.
_BESIDE = 8
#: Saved if the two are a pair in the program's `adjacent`.
_ADJACENT = 99


class Doorway(NamedTuple):
    """A door or arch between two rooms. `at` is its lowest cell."""

    at: Pos
    one: PlannedRoom
    other: PlannedRoom
    #: The step from the door into `other`.
    step: Column

    @property
    def sides(self) -> tuple[tuple[PlannedRoom, Column], tuple[PlannedRoom, Column]]:
        """Each room, with the column that is stood in on that side."""
        (x, _, z), (dx, dz) = self.at, self.step
        return (self.one, (x - dx, z - dz)), (self.other, (x + dx, z + dz))

    @property
    def open(self) -> bool:
        """Whether it is an arch with no door, as it is between two public rooms."""
        return all(room.purpose.public and not room.purpose.shut for room in (self.one, self.other))


def join_rooms(spec: BuildingSpec, shell: Shell, rooms: list[PlannedRoom]) -> tuple[list[Stairway], list[Doorway]]:
    """The stairs and the inner doors, with which every room can be reached."""
    possible = list(_possible_doors(shell, rooms))
    planner = StairPlanner(spec, shell, rooms)
    for volume in shell.volumes:
        for level in volume.levels[1:]:
            if level <= 0 or not _opens_from_parent(volume, level, possible):
                planner.climb(volume, level)
    return planner.stairways, _choose_doors(spec, rooms, planner.stairways, possible)


def _opens_from_parent(volume: PlacedVolume, level: int, possible: list[Doorway]) -> bool:
    """Whether a door can lead to an upper level from the volume that it joins. In a tower, one side must be public."""
    return any(
        door.one.level == level
        and {door.one.volume, door.other.volume} == {volume, volume.parent}
        and (not volume.traits.upright or door.one.purpose.public or door.other.purpose.public)
        for door in possible
    )


def _choose_doors(
    spec: BuildingSpec, rooms: list[PlannedRoom], stairways: list[Stairway], possible: list[Doorway]
) -> list[Doorway]:
    """Cheapest first, take each door that joins two rooms not yet connected, or a pair in `adjacent`."""
    group = {room: room for room in rooms}

    def root(room: PlannedRoom) -> PlannedRoom:
        while group[room] is not room:
            room = group[room]
        return room

    for stairway in stairways:
        group[root(stairway.lower)] = root(stairway.upper)
    doors: list[Doorway] = []
    wanted = [set(pair) for pair in spec.adjacent]
    pairs = dict.fromkeys((door.one, door.other) for door in possible)
    streams = {(one, other): one.stream(f"door to {other.box.low}") for one, other in pairs}
    costs = {door: _cost(door, wanted) + streams[door.one, door.other].fraction() for door in possible}
    for door in sorted(possible, key=costs.__getitem__):
        names = {door.one.purpose.name, door.other.purpose.name}
        if (root(door.one) is not root(door.other) or names in wanted) and _usable(door):
            group[root(door.one)] = root(door.other)
            wanted = [pair for pair in wanted if pair != names]
            x, y, z = door.at
            for room, column in door.sides:
                room.doorsteps.append(column)
                if door.open:
                    room.openings += [(x, y, z), (x, y + 1, z), (x, y + 2, z)]
            doors.append(door)
    if wanted:
        pair = " and ".join(sorted(wanted[0]))
        raise BuildingPlanFailed("building.adjacency", f"finds no wall for a door between {pair}")
    for room in rooms:
        if root(room) is not root(rooms[0]):
            why = f"finds no way into the {room.purpose.name} of {room.volume.name}"
            raise BuildingPlanFailed("building.doors", why)
    return doors


def _possible_doors(shell: Shell, rooms: list[PlannedRoom]) -> Iterator[Doorway]:
    """Each place where one block of wall lies between the floors of two rooms."""
    standing = {(x, room.box.y0, z): room for room in rooms for x, z in room.floor}
    for (x, y, z), room in standing.items():
        for dx, dz in ((1, 0), (0, 1)):
            other = standing.get((x + 2 * dx, y, z + 2 * dz))
            if other and other is not room:
                frame = ((x + dx + n * dz, y + height, z + dz + n * dx) for n, height in _DOOR_AND_JAMBS)
                if all(map(shell.is_wall, frame)):
                    yield Doorway((x + dx, y, z + dz), room, other, (dx, dz))


def _cost(door: Doorway, wanted: list[set[str]]) -> float:
    a, b = door.one.purpose, door.other.purpose
    cost = float(_PRIVATE * ((not a.public) + (not b.public)) + _SHUT * (a.shut or b.shut))
    cost -= _BESIDE * (a.name in b.beside or b.name in a.beside) + _ADJACENT * ({a.name, b.name} in wanted)
    # Near the end of a wall a door leaves the rest for furniture, but one in the very corner is cramped.
    for room, (x, z) in door.sides:
        cost += _CRAMPED * (sum((x + dx, z + dz) not in room.floor for dx, dz in AROUND) > 1)
    return cost


def _usable(door: Doorway) -> bool:
    """Whether both sides of a door are vacant floor, joined to the room's other doors and stairs."""
    return all(
        room.vacant(column) and reachable(room, set(), [column, *room.doorsteps]) > 2 for room, column in door.sides
    )
