"""What stands out from the shell: balconies, outside stairs, terraces and dormers."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from hearth.components.building.forms.built_in_stairs import outside_flight
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.room_layout import PlannedRoom
from hearth.components.building.plan.shell import Shell
from hearth.components.building.plan.spec import UpperDoorSpec
from hearth.components.building.plan.stair_places import reachable
from hearth.geometry import SIDES, Box, Frame, Region

#: In blocks: the greatest drop of an outside stair.
_LONGEST_FLIGHT = 9
#: What a bridge needs before a door, from the cell outside it.
BRIDGE_CLEARANCE = Box(-2, -4, 0, 2, 2, 8)
SIDES_FRONT_FIRST = ("south", "east", "west", "north")


class OuterDoor(NamedTuple):
    """A door from an upper room. Its frame is at the threshold, and faces out."""

    #: What the program calls it; empty if it is the style's.
    name: str
    frame: Frame
    #: How far a balcony reaches to each side; None for a door on to a flat roof.
    reach: tuple[int, int] | None
    #: The way along x, 1 or -1, in which stairs go down from a balcony; 0 for none.
    descent: int = 0
    #: Whether it opens on to the air, for a bridge.
    landing: bool = False


def wall_frames(volume: PlacedVolume, level: int, side: str) -> list[Frame]:
    """A frame at the middle of each full bay of a wall, just above the floor; the most central first."""
    rect, along_x = volume.footprint(level), side in ("north", "south")
    posts = volume.posts(level, along_x)
    middles = sorted(volume.bay_middles(level, along_x), key=lambda n: abs(2 * n - posts[0] - posts[-1]))
    line, y = {"south": rect.z1, "north": rect.z0, "east": rect.x1, "west": rect.x0}[side], volume.floor(level) + 1
    return [Frame.at((n, y, line) if along_x else (line, y, n), side) for n in middles]


def _room_behind(shell: Shell, rooms: list[PlannedRoom], frame: Frame) -> PlannedRoom | None:
    x, y, z = frame.pos((0, 0, -1))
    if not all(shell.is_wall(frame.pos((dx, dy, 0))) for dx in (-1, 0, 1) for dy in (0, 1, 2)):
        return None
    candidates = (room for room in rooms if room.box.y0 == y and room.vacant((x, z)))
    for room in candidates:
        if room.space.connect((x, z)) if room.space else reachable(room, set(), [(x, z), *room.doorsteps]):
            return room
    return None


def _open(shell: Shell, room: PlannedRoom, frame: Frame) -> None:
    """Keep both sides of a door free."""
    room.doorsteps.append(frame.pos((0, 0, -1))[::2])
    shell.extra[shell.window(frame.box(Box(0, 0, 1, 0, 1, 1)))] = True


def plan_balcony(
    name: str, shell: Shell, rooms: list[PlannedRoom], frames: list[Frame], long: bool
) -> OuterDoor | None:
    for frame in frames:
        if shell.is_outdoors(frame.box(Box(-2, -1, 1, 2, 1, 2))) and (room := _room_behind(shell, rooms, frame)):
            reach = [2, 2]
            for end, sign in enumerate((-1, 1)):
                while long and reach[end] < 6:
                    x = sign * (reach[end] + 1)
                    if not (
                        shell.is_wall(frame.pos((x, 0, 0))) and shell.is_outdoors(frame.box(Box(x, -1, 1, x, 1, 2)))
                    ):
                        break
                    reach[end] += 1
            shell.extra[shell.window(frame.box(Box(-reach[0], -1, 1, reach[1], 0, 2)))] = True
            _open(shell, room, frame)
            return OuterDoor(name, frame, (reach[0], reach[1]))
    return None


def plan_upper_door(name: str, feature: UpperDoorSpec, shell: Shell, rooms: list[PlannedRoom]) -> OuterDoor:
    volumes = [volume for volume in shell.volumes if not volume.open and feature.on in (None, volume.name)]
    for volume in sorted(volumes, key=lambda volume: -volume.top):
        level = volume.top if feature.storey is None else feature.storey
        for frame in wall_frames(volume, level, feature.side) if level in volume.levels else ():
            way = frame.box(BRIDGE_CLEARANCE.moved(dz=1))
            if shell.is_outdoors(way) and (room := _room_behind(shell, rooms, frame)):
                _open(shell, room, frame)
                shell.reserve(Region.of(frame.box(BRIDGE_CLEARANCE._replace(z1=2).moved(dz=1))))
                return OuterDoor(name, frame, None, landing=True)
    raise BuildingPlanFailed("building.door", f"finds no free upper wall for {name}")


def plan_outside_stair(
    name: str, shell: Shell, rooms: list[PlannedRoom], frames: list[Frame], lane: Box, backing: int
) -> OuterDoor | None:
    """A balcony on the first upper floor, with a flight that goes down along the wall and keeps out of a lane.

    The wall must go on for `backing` blocks from the door.
    """
    for frame, way in product(frames, (1, -1)):
        drop = frame.origin[1]
        flight = frame.region(outside_flight(drop, way).space)
        backed = all(shell.is_wall(frame.pos((way * x, -drop, 0))) for x in range(backing))
        if (
            drop <= _LONGEST_FLIGHT
            and backed
            and not flight & lane
            and shell.is_outdoors(flight.bounds.layers(0, drop - 2))
        ):
            door = shell.is_free(flight) and plan_balcony(name, shell, rooms, [frame], long=False)
            if door:
                shell.reserve(flight)
                return door._replace(descent=way)
    return None


def balcony_frames(volumes: list[PlacedVolume], on: object) -> list[Frame]:
    chosen = [volume for volume in volumes if not volume.open and on in (None, volume.name)]
    walls = [
        (volume, level, side) for side in SIDES_FRONT_FIRST for volume in chosen for level in range(volume.top, 0, -1)
    ]
    return [frame for wall in walls for frame in wall_frames(*wall)]


def plan_terraces(shell: Shell, rooms: list[PlannedRoom]) -> Iterator[tuple[PlacedVolume, OuterDoor]]:
    """A door on to each flat roof that lies level with a neighbour's upper floor."""
    for volume in shell.volumes:
        if volume.roof.decked and not volume.roof.solid:
            deck, level = volume.footprint(volume.top).grown(-1, 0, 0), volume.top + 1
            joined = (other for other in shell.volumes if other.parent is volume or other is volume.parent)
            higher = [other for other in joined if other.top >= level]
            for frame in (frame for other in higher for side in SIDES for frame in wall_frames(other, level, side)):
                x, _, z = frame.pos((0, 0, 1))
                free = deck.has((x, 0, z)) and shell.is_outdoors(frame.box(Box(0, 0, 1, 0, 1, 2)))
                if free and (room := _room_behind(shell, rooms, frame)):
                    _open(shell, room, frame)
                    yield volume, OuterDoor("", frame, None)
                    break
