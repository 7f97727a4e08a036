"""Divides each level of each volume into rooms, by trying random splits and keeping the least awkward."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

import numpy as np

from hearth.components.building.plan.entrance import Entrance
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.outlines.level_floor import LevelFloor
from hearth.components.building.plan.shell import Shell
from hearth.components.building.plan.spec import BuildingSpec
from hearth.components.furniture.arranging import Column, Floorspace
from hearth.components.furniture.purpose import Purpose
from hearth.geometry import Box, Pos, Region
from hearth.geometry.keys import Mask
from hearth.kernel import Stream

#: In blocks: a room with a main piece should be at least this wide.
_COMFORTABLE = 5
#: In cells: the most floor of a room that gets compact furniture, in any house and in a small one.
_SMALL_ROOM = 16
_SMALL_IN_SMALL_HOUSE = 48
#: How many layouts are tried for a level. Up to three times as many are, until one works.
_SAMPLES = 10
#: A room should be at most this many times as long as it is wide.
_LONGEST = 1.8
#: In blocks: how far a partition moves from its ideal place to meet a post, where it takes no window's place.
_PULL_OF_A_POST = 1.3
# The costs by which layouts are compared.
#: For each block by which a room is narrower than `_COMFORTABLE`.
_NARROW = 1.5
#: The share of the cost of being too long that a room with no main piece pays.
_CORRIDOR = 0.3
#: Times the share of its `area` that a room lacks.
_TOO_SMALL = 4
#: For a room that is not next to one of its `beside`.
_APART = 2
#: For a private room with no public neighbour.
_CUT_OFF = 6
#: For a pair in the program's `adjacent` that are not neighbours.
_NOT_ADJACENT = 50


@dataclass(eq=False)
class PlannedRoom:
    """A room as planned. Its box starts at the first cell above its floor."""

    purpose: Purpose
    volume: PlacedVolume
    level: int
    box: Box
    air: Mask
    #: The columns in which a player can stand, and those of them that stairs, wells and rails have taken.
    floor: dict[Column, None]
    blocked: dict[Column, None] = field(default_factory=dict)
    #: The columns at which doors and stairs let a player in or out.
    doorsteps: list[Column] = field(default_factory=list)
    #: The cells of its shell that are meant to be open.
    openings: list[Pos] = field(default_factory=list)
    #: The floor with its main pieces, and the ways between its doorsteps.
    space: Floorspace | None = None

    @property
    def small(self) -> bool:
        """Whether it takes the compact form of each piece of furniture."""
        return len(self.floor) <= (_SMALL_IN_SMALL_HOUSE if self.volume.small else _SMALL_ROOM)

    def stream(self, purpose: str) -> Stream:
        """Random numbers for one decision about it."""
        return self.volume.stream(f"{purpose} {self.box.low}")

    def vacant(self, column: Column) -> bool:
        """Whether a column is floor that no stair, well or rail has taken."""
        return column in self.floor and column not in self.blocked


class Partition(NamedTuple):
    """A wall between two rooms of one level. `line` is its footprint."""

    volume: PlacedVolume
    level: int
    line: Box
    cells: Region


class _Layout(NamedTuple):
    """The footprints of one level's rooms, and of the partitions between them."""

    rooms: list[tuple[Purpose, Box]]
    lines: list[Box]


def divide_into_rooms(
    spec: BuildingSpec, shell: Shell, entrance: Entrance
) -> tuple[list[PlannedRoom], list[Partition]]:
    """The rooms of every level, and the partitions between them, which are also added to the shell."""
    planned_rooms, partitions = [], []
    for number, volume in enumerate(shell.volumes):
        for level in volume.rooms:
            top = shell.box.y1 if level == volume.top else volume.ceiling(level) - 1
            box = volume.footprint(level).layers(volume.floor(level) + 1, top)
            air = shell.air[shell.window(box)] & (shell.body[shell.window(box)] == number)
            inside = LevelFloor(box.layers(0), air[:, 0] & air[:, 1]).within(box.layers(0))
            way_in = (entrance.door[0], 0, entrance.door[2] - 1) if volume is entrance.volume and level == 0 else None
            layout = _best_layout(spec, volume, level, inside, way_in, volume.stream(f"rooms {level}"))
            for line in layout.lines:
                strip = line.layers(box.y0, box.y1)
                partitions.append(Partition(volume, level, line, shell.wall_off(number, strip)))
            planned_rooms += [
                _planned_room(shell, number, level, purpose, rect.layers(box.y0, box.y1))
                for purpose, rect in layout.rooms
            ]
    return planned_rooms, partitions


def _planned_room(shell: Shell, number: int, level: int, purpose: Purpose, box: Box) -> PlannedRoom:
    air = shell.air[shell.window(box)] & (shell.body[shell.window(box)] == number)
    height = int(np.flatnonzero(air.any(axis=(0, 2))).max(initial=1)) + 1
    x, z = np.nonzero(air[:, 0] & air[:, 1])
    floor = dict.fromkeys(zip((x + box.x0).tolist(), (z + box.z0).tolist(), strict=True))
    return PlannedRoom(
        purpose, shell.volumes[number], level, box.layers(box.y0, box.y0 + height - 1), air[:, :height], floor
    )


def _best_layout(
    spec: BuildingSpec, volume: PlacedVolume, level: int, inside: LevelFloor, way_in: Pos | None, stream: Stream
) -> _Layout:
    """The least awkward of some random layouts. `way_in` is the cell behind the front door, if this level has it."""
    purposes = volume.rooms[level]
    posts = volume.posts(level, along_x=True), volume.posts(level, along_x=False)
    layouts: list[_Layout] = []
    for attempt in range(_SAMPLES * 3 if len(purposes) > 1 else 1):
        if layouts and attempt >= _SAMPLES:
            break
        layout = _split(stream.shuffled(purposes), inside, posts, stream)
        if layout and (way_in is None or _is_entered_through(layout, purposes[0], way_in, inside.box, volume.small)):
            layouts.append(layout)
    if not layouts:
        names = ", ".join(purpose.name for purpose in purposes)
        width, _, depth = inside.box.size
        raise BuildingPlanFailed(
            "building.rooms", f"cannot fit {names} into the {width} x {depth} inside {volume.name}"
        )
    return min(layouts, key=lambda layout: _awkwardness(spec, layout, inside))


def _is_entered_through(layout: _Layout, first: Purpose, way_in: Pos, inside: Box, small: bool) -> bool:
    """Whether the cell behind the front door is in a room of the first purpose; unless `small`, its neighbours too."""
    around = Box(*way_in, *way_in).grown(0 if small else 1, 0, 0).clipped(inside)
    return any(purpose is first and rect.encloses(around) for purpose, rect in layout.rooms)


def _split(
    purposes: list[Purpose], floor: LevelFloor, posts: tuple[list[int], list[int]], stream: Stream
) -> _Layout | None:
    """Cut a floor in two, in proportion to its rooms' areas, and each half likewise. None if they do not fit."""
    rect = floor.box
    width, _, depth = rect.size
    if len(purposes) == 1:
        return _Layout([(purposes[0], rect)], []) if floor.can_be_a_room(purposes[0].min_width) else None
    count = stream.integer(1, len(purposes) - 1)
    first, second = purposes[:count], purposes[count:]
    # The longer side is much the likelier to be cut.
    by_x = stream.chance(width * width * width / (width * width * width + depth * depth * depth))
    low, high = (rect.x0, rect.x1) if by_x else (rect.z0, rect.z1)
    earliest = low + max(room.min_width for room in first)
    latest = high - max(room.min_width for room in second)
    if earliest > latest:
        return None
    ideal = floor.dividing_line(sum(room.area for room in first) / sum(room.area for room in purposes), by_x)
    post_lines = posts[0] if by_x else posts[1]
    at = min(range(earliest, latest + 1), key=lambda line: abs(line - ideal) - _PULL_OF_A_POST * (line in post_lines))
    near, line, far = (
        rect._replace(x0=a, x1=b) if by_x else rect._replace(z0=a, z1=b)
        for a, b in ((low, at - 1), (at, at), (at + 1, high))
    )
    one = _split(first, floor.within(near), posts, stream)
    other = one and _split(second, floor.within(far), posts, stream)
    return _Layout(one.rooms + other.rooms, [line, *one.lines, *other.lines]) if one and other else None


def _neighbours(layout: _Layout) -> Iterator[tuple[int, int]]:
    """The indices of each two rooms that share two blocks or more of a partition, both ways round."""
    for (a, (_, one)), (b, (_, other)) in combinations(enumerate(layout.rooms), 2):
        if any(one.moved(dx, 0, dz).clipped(other).volume >= 2 for dx, dz in ((2, 0), (-2, 0), (0, 2), (0, -2))):
            yield from ((a, b), (b, a))


def _awkwardness(spec: BuildingSpec, layout: _Layout, floor: LevelFloor) -> float:
    """The sum of a layout's costs."""
    rooms = [purpose for purpose, _ in layout.rooms]
    pairs = list(_neighbours(layout))
    neighbours = {(rooms[a].name, rooms[b].name) for a, b in pairs}
    names = {room.name for room in rooms}
    cost = 0.0
    for number, (purpose, rect) in enumerate(layout.rooms):
        short, long = sorted(rect.size[::2])
        cost += max(0, long / short - _LONGEST) * (1 if purpose.main else _CORRIDOR)
        if purpose.main and purpose.min_width > 2:
            cost += _NARROW * max(0, _COMFORTABLE - short)
        cost += _TOO_SMALL * max(0, 1 - floor.within(rect).area / purpose.area)
        cost += _APART * sum(other in names and (purpose.name, other) not in neighbours for other in purpose.beside)
        if not purpose.public and not any(a == number and rooms[b].public for a, b in pairs):
            cost += _CUT_OFF
    return cost + _NOT_ADJACENT * sum(set(pair) <= names and pair not in neighbours for pair in spec.adjacent)
