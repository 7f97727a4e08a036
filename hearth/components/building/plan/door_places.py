"""Joining the rooms: stairs where a level has no other way in, then the doors that make the best tree."""

from collections.abc import Iterator
from typing import NamedTuple

from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.room_layout import PlannedRoom
from hearth.components.building.plan.shell import Shell
from hearth.components.building.plan.spec import BuildingSpec
from hearth.components.building.plan.stair_places import StairPlanner, Stairway, reachable
from hearth.components.furniture.arranging import AROUND, Column
from hearth.geometry import Pos
from hearth.kernel import Stream

#: Steps along the wall, and heights.
_DOOR_AND_JAMBS = ((-1, 0), (-1, 1), (0, 0), (0, 1), (0, 2), (1, 0), (1, 1))
#: What a door costs for each private, shut or cramped side, and what it saves between rooms that belong together.
_PRIVATE, _SHUT, _CRAMPED, _LIKED, _WISHED = 12, 6, 1.5, 8, 99


class Doorway(NamedTuple):
    at: Pos
    one: PlannedRoom
    other: PlannedRoom
    #: The step from the door into `other`.
    step: Column

    @property
    def sides(self) -> tuple[tuple[PlannedRoom, Column], tuple[PlannedRoom, Column]]:
        (x, _, z), (dx, dz) = self.at, self.step
        return (self.one, (x - dx, z - dz)), (self.other, (x + dx, z + dz))

    @property
    def open(self) -> bool:
        """Between rooms that anyone passes through, an arch does without a door."""
        return all(room.purpose.public and not room.purpose.shut for room in (self.one, self.other))


def join_rooms(
    spec: BuildingSpec, shell: Shell, rooms: list[PlannedRoom], stream: Stream
) -> tuple[list[Stairway], list[Doorway]]:
    possible = list(_possible(shell, rooms))
    planner = StairPlanner(shell, rooms, spec.stairs, stream)
    for volume in shell.volumes:
        for level in volume.levels[1:] if not volume.open else ():
            ends: Iterator[set[PlacedVolume | None]] = (
                {door.one.volume, door.other.volume}
                for door in possible
                if door.one.level == level
                and (door.one.purpose.public or door.other.purpose.public or volume.kind != "tower")
            )
            if level <= 0 or {volume, volume.parent} not in ends:
                planner.climb(volume, level)

    group = {room: room for room in rooms}

    def root(room: PlannedRoom) -> PlannedRoom:
        while group[room] is not room:
            room = group[room]
        return room

    for stairway in planner.stairways:
        group[root(stairway.lower)] = root(stairway.upper)
    doors: list[Doorway] = []
    wanted = [set(pair) for pair in spec.adjacent]
    for *_, door in sorted((_cost(door, wanted) + stream.fraction(), n, door) for n, door in enumerate(possible)):
        names = {door.one.purpose.name, door.other.purpose.name}
        if (root(door.one) is not root(door.other) or names in wanted) and _usable(door):
            group[root(door.one)] = root(door.other)
            wanted = [pair for pair in wanted if pair != names]
            for room, column in door.sides:
                room.doorsteps.append(column)
                room.openings += [
                    door.at,
                    (door.at[0], door.at[1] + 1, door.at[2]),
                    (door.at[0], door.at[1] + 2, door.at[2]),
                ] * door.open
            doors.append(door)
    if wanted:
        raise BuildingPlanFailed(
            "building.adjacency", f"finds no wall for a door between {' and '.join(sorted(wanted[0]))}"
        )
    for room in rooms:
        if root(room) is not root(rooms[0]):
            raise BuildingPlanFailed(
                "building.doors", f"finds no way into the {room.purpose.name} of {room.volume.name}"
            )
    return planner.stairways, doors


def _possible(shell: Shell, rooms: list[PlannedRoom]) -> Iterator[Doorway]:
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
    cost -= _LIKED * (a.name in b.beside or b.name in a.beside) + _WISHED * ({a.name, b.name} in wanted)
    # Near the end of a wall a door leaves the rest for furniture, but one in the very corner is cramped.
    for room, (x, z) in door.sides:
        cost += _CRAMPED * (sum((x + dx, z + dz) not in room.floor for dx, dz in AROUND) > 1)
    return cost


def _usable(door: Doorway) -> bool:
    return all(
        room.vacant(column) and reachable(room, set(), [column, *room.doorsteps]) > 2 for room, column in door.sides
    )
