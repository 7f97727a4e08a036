"""Dividing each level into rooms of unequal size."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

import numpy as np

from hearth.components.building.plan.entrance import Entrance
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.shell import Shell
from hearth.components.building.plan.spec import BuildingSpec
from hearth.components.furniture.arranging import Column, Floorspace
from hearth.components.furniture.purpose import Purpose
from hearth.geometry import Box, Pos, Region
from hearth.geometry.keys import Mask
from hearth.kernel import Stream

#: What each block costs by which a furnished room is less than comfortable across.
_NARROW, _COMFORTABLE = 1.5, 5
_SAMPLES = 10
#: A room longer than this for its width is awkward; less so if it has no main piece, and is only passed through.
_LONGEST, _CORRIDOR = 1.8, 0.3
_TOO_SMALL, _APART, _CUT_OFF, _WISH_UNMET = 4, 2, 6, 50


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
    #: Where doors and stairs let a player in or out.
    doorsteps: list[Column] = field(default_factory=list)
    #: The cells of its shell that are meant to be open.
    openings: list[Pos] = field(default_factory=list)
    #: The floor with its main pieces, and the ways between the portals.
    space: Floorspace | None = None

    def vacant(self, column: Column) -> bool:
        return column in self.floor and column not in self.blocked


class Partition(NamedTuple):
    volume: PlacedVolume
    level: int
    line: Box
    cells: Region


class _Layout(NamedTuple):
    rooms: list[tuple[Purpose, Box]]
    lines: list[Box]


def divide(
    spec: BuildingSpec, shell: Shell, entrance: Entrance, stream: Stream
) -> tuple[list[PlannedRoom], list[Partition]]:
    planned_rooms, partitions = [], []
    for number, volume in enumerate(shell.volumes):
        for level, purposes in volume.rooms.items():
            top = shell.box.y1 if level == volume.top else volume.ceiling(level) - 1
            box = volume.footprint(level).layers(volume.floor(level) + 1, top)
            air = shell.air[shell.window(box)] & (shell.body[shell.window(box)] == number)
            inside = shell.region(air[:, :1] & air[:, 1:2], box).bounds.layers(0)
            way_in = (entrance.door[0], 0, entrance.door[2] - 1) if volume is entrance.volume and level == 0 else None
            layout = _best_layout(spec, volume, level, purposes, inside, way_in, stream)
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
    spec: BuildingSpec,
    volume: PlacedVolume,
    level: int,
    purposes: list[Purpose],
    inside: Box,
    way_in: Pos | None,
    stream: Stream,
) -> _Layout:
    posts = volume.posts(level, along_x=True), volume.posts(level, along_x=False)
    found: list[tuple[float, int, _Layout]] = []
    for attempt in range(_SAMPLES * 3 if len(purposes) > 1 else 1):
        if found and attempt >= _SAMPLES:
            break
        layout = _split(stream.shuffled(purposes), inside, posts, stream)
        if layout and (
            way_in is None
            or any(
                room is purposes[0] and rect.encloses(Box(*way_in, *way_in).grown(1, 0, 0).clipped(inside))
                for room, rect in layout.rooms
            )
        ):
            found.append((_awkwardness(spec, layout), attempt, layout))
    if not found:
        names = ", ".join(purpose.name for purpose in purposes)
        raise BuildingPlanFailed(
            "building.rooms", f"cannot fit {names} into the {inside.size[0]} x {inside.size[2]} inside {volume.name}"
        )
    return min(found)[2]


def _split(purposes: list[Purpose], rect: Box, posts: tuple[list[int], list[int]], stream: Stream) -> _Layout | None:
    width, _, depth = rect.size
    if len(purposes) == 1:
        return _Layout([(purposes[0], rect)], []) if min(width, depth) >= purposes[0].min_width else None
    count = stream.integer(1, len(purposes) - 1)
    first, second = purposes[:count], purposes[count:]
    by_x = stream.chance(width * width * width / (width * width * width + depth * depth * depth))
    low, high = (rect.x0, rect.x1) if by_x else (rect.z0, rect.z1)
    earliest, latest = low + max(room.min_width for room in first), high - max(room.min_width for room in second)
    if earliest > latest:
        return None
    ideal = low + (high - low) * sum(room.area for room in first) / sum(room.area for room in purposes)
    # On a post line, a partition costs no window.
    at = min(range(earliest, latest + 1), key=lambda line: abs(line - ideal) - 1.3 * (line in posts[not by_x]))
    near, line, far = (
        rect._replace(x0=a, x1=b) if by_x else rect._replace(z0=a, z1=b)
        for a, b in ((low, at - 1), (at, at), (at + 1, high))
    )
    one = _split(first, near, posts, stream)
    other = one and _split(second, far, posts, stream)
    return _Layout(one.rooms + other.rooms, [line, *one.lines, *other.lines]) if one and other else None


def _neighbours(layout: _Layout) -> Iterator[tuple[int, int]]:
    for (a, (_, one)), (b, (_, other)) in combinations(enumerate(layout.rooms), 2):
        if any(one.moved(dx, 0, dz).clipped(other).volume >= 2 for dx, dz in ((2, 0), (-2, 0), (0, 2), (0, -2))):
            yield from ((a, b), (b, a))


def _awkwardness(spec: BuildingSpec, layout: _Layout) -> float:
    rooms, cost = [purpose for purpose, _ in layout.rooms], 0.0
    pairs = list(_neighbours(layout))
    met = {(rooms[a].name, rooms[b].name) for a, b in pairs}
    names = {room.name for room in rooms}
    for number, (purpose, rect) in enumerate(layout.rooms):
        short, long = sorted(rect.size[::2])
        cost += max(0, long / short - _LONGEST) * (1 if purpose.main else _CORRIDOR)
        cost += _NARROW * max(0, _COMFORTABLE - short) * (purpose.min_width > 2 and bool(purpose.main))
        cost += _TOO_SMALL * max(0, 1 - rect.volume / purpose.area)
        cost += _APART * sum(other in names and (purpose.name, other) not in met for other in purpose.beside)
        cost += _CUT_OFF * (not purpose.public and not any(a == number and rooms[b].public for a, b in pairs))
    return cost + _WISH_UNMET * sum(set(pair) <= names and pair not in met for pair in spec.adjacent)
