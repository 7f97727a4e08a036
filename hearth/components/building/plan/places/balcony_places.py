"""Decides where the doors out of upper rooms go: on to balconies, outside stairs, flat roofs and bridges."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from hearth.components.building.forms.outside_flight import outside_flight
from hearth.components.building.plan.entrance import Entrance
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.placed_volume import PlacedVolume, volumes_named
from hearth.components.building.plan.places.stair_places import reachable
from hearth.components.building.plan.room_layout import PlannedRoom
from hearth.components.building.plan.shell import Shell
from hearth.components.building.plan.spec import BuildingSpec, UpperDoorSpec
from hearth.geometry import SIDES, Box, Frame, Region

#: In blocks: the greatest drop of an outside stair.
_LONGEST_FLIGHT = 9
#: What a bridge needs before a door, from the cell outside it.
BRIDGE_CLEARANCE = Box(-2, -4, 0, 2, 2, 8)
#: The part of that, from the door itself, that the building keeps clear.
BRIDGE_START = BRIDGE_CLEARANCE._replace(z1=2).moved(dz=1)
#: The sides of a building, from most to least in view.
SIDES_FRONT_FIRST = ("south", "east", "west", "north")
#: In blocks from its door: how far a balcony reaches to each side, at least and at most.
_SHORTEST_REACH = 2
_LONGEST_REACH = 6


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
    y = volume.floor(level) + 1
    return [
        Frame.at(run.cell(middle, y), side)
        for run in volume.runs(level, side)
        for middle in sorted(volume.bay_middles(run), key=lambda middle: abs(2 * middle - run.low - run.high))
    ]


def _room_behind(shell: Shell, rooms: list[PlannedRoom], frame: Frame) -> PlannedRoom | None:
    """The room that a door at a frame would serve, if the wall can hold one and a route leads to it."""
    x, y, z = frame.pos((0, 0, -1))
    if not all(shell.is_wall(frame.pos((dx, dy, 0))) for dx in (-1, 0, 1) for dy in (0, 1, 2)):
        return None
    for room in rooms:
        if room.box.y0 == y and room.vacant((x, z)):
            # Once a room's routes are reserved, the door needs one of its own.
            joined = room.space.connect((x, z)) if room.space else reachable(room, set(), [(x, z), *room.doorsteps])
            if joined:
                return room
    return None


def _reserve_door(shell: Shell, room: PlannedRoom, frame: Frame) -> None:
    """Keep both sides of a door free."""
    room.doorsteps.append(frame.pos((0, 0, -1))[::2])
    shell.extra[shell.window(frame.box(Box(0, 0, 1, 0, 1, 1)))] = True


def open_door(shell: Shell, rooms: list[PlannedRoom], frame: Frame) -> bool:
    """Reserve a door at a frame, if it would serve a room, and return whether it did."""
    room = _room_behind(shell, rooms, frame)
    if room:
        _reserve_door(shell, room, frame)
    return room is not None


def plan_balconies(spec: BuildingSpec, shell: Shell, rooms: list[PlannedRoom], entrance: Entrance) -> list[OuterDoor]:
    """The balcony over the front door, if that is its cover, and those that the program asks for."""
    wanted = [(name, balcony_frames(shell.volumes, balcony.on), balcony.stairs) for name, balcony in spec.balconies]
    if entrance.cover == "balcony":
        frames = wall_frames(entrance.volume, 1, "south")
        above = [frame for frame in frames if abs(frame.origin[0] - entrance.door[0]) <= 1]
        wanted.insert(0, (spec.porch or "", above, False))
    doors = []
    for name, frames, stairs in wanted:
        if stairs:
            door = plan_outside_stair(name, shell, rooms, frames, entrance.lane, backing=3)
        else:
            door = plan_balcony(name, shell, rooms, frames, long=True)
        if door:
            doors.append(door)
        elif name:
            what = f"{name} and its stairs" if stairs else name
            raise BuildingPlanFailed("building.balcony", f"finds no free upper wall for {what}")
    return doors


def plan_balcony(
    name: str, shell: Shell, rooms: list[PlannedRoom], frames: list[Frame], long: bool
) -> OuterDoor | None:
    """A balcony at the first of the frames that can have one. A `long` one runs as far along the wall as it can."""
    for frame in frames:
        if shell.is_outdoors(frame.box(Box(-2, -1, 1, 2, 1, 2))) and (room := _room_behind(shell, rooms, frame)):
            left, right = (_reach(shell, frame, way) if long else _SHORTEST_REACH for way in (-1, 1))
            shell.extra[shell.window(frame.box(Box(-left, -1, 1, right, 0, 2)))] = True
            _reserve_door(shell, room, frame)
            return OuterDoor(name, frame, (left, right))
    return None


def _reach(shell: Shell, frame: Frame, way: int) -> int:
    """How far from its door a balcony can run one way, with wall behind it and nothing in its path."""
    for reach in range(_SHORTEST_REACH, _LONGEST_REACH):
        x = way * (reach + 1)
        if not (shell.is_wall(frame.pos((x, 0, 0))) and shell.is_outdoors(frame.box(Box(x, -1, 1, x, 1, 2)))):
            return reach
    return _LONGEST_REACH


def plan_upper_door(name: str, door: UpperDoorSpec, shell: Shell, rooms: list[PlannedRoom]) -> OuterDoor:
    """A door for a bridge, in the highest volume that has space before it."""
    for volume in sorted(volumes_named(shell.volumes, door.on), key=lambda volume: -volume.top):
        level = volume.top if door.storey is None else door.storey
        if level not in volume.levels:
            continue
        for frame in wall_frames(volume, level, door.side):
            clearance = frame.box(BRIDGE_CLEARANCE.moved(dz=1))
            if shell.is_outdoors(clearance) and (room := _room_behind(shell, rooms, frame)):
                _reserve_door(shell, room, frame)
                shell.reserve(Region.of(frame.box(BRIDGE_START)))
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
    """Every bay of an upper wall that might take a balcony: the front first, and higher before lower."""
    frames = []
    for side, volume in product(SIDES_FRONT_FIRST, volumes_named(volumes, on)):
        for level in range(volume.top, 0, -1):
            frames += wall_frames(volume, level, side)
    return frames


def plan_terraces(shell: Shell, rooms: list[PlannedRoom]) -> Iterator[tuple[PlacedVolume, OuterDoor]]:
    """Each flat roof that lies level with an upper floor of a joined volume, with a door on to it."""
    for volume in shell.volumes:
        if volume.roof.decked and not volume.roof.solid and (door := _terrace_door(shell, rooms, volume)):
            yield volume, door


def plan_doors_to_own_terraces(shell: Shell, rooms: list[PlannedRoom]) -> Iterator[OuterDoor]:
    """A door from each top storey that is cut back, on to the terrace that this leaves."""
    for volume in shell.volumes:
        for frame in wall_frames(volume, volume.top, volume.terrace) if volume.terrace else ():
            if room := _room_behind(shell, rooms, frame):
                _reserve_door(shell, room, frame)
                yield OuterDoor("", frame, None)
                break


def _terrace_door(shell: Shell, rooms: list[PlannedRoom], volume: PlacedVolume) -> OuterDoor | None:
    deck = volume.footprint(volume.top).grown(-1, 0, 0)
    level = volume.top + 1
    joined = (other for other in shell.volumes if other.parent is volume or other is volume.parent)
    higher = [other for other in joined if other.top >= level]
    for other, side in product(higher, SIDES):
        for frame in wall_frames(other, level, side):
            x, _, z = frame.pos((0, 0, 1))
            free = deck.has((x, 0, z)) and shell.is_outdoors(frame.box(Box(0, 0, 1, 0, 1, 2)))
            if free and (room := _room_behind(shell, rooms, frame)):
                _reserve_door(shell, room, frame)
                return OuterDoor("", frame, None)
    return None
