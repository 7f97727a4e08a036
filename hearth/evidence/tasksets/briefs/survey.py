"""What a build is, found from its blocks and the bare land alone. Names and companions play no part."""

import json
from collections import Counter
from functools import cached_property

import numpy as np

from hearth.blocks import BlockVolume, tables
from hearth.geometry import SIDES, Box, Pos, Region, shifted
from hearth.geometry.keys import Mask
from hearth.physics import Reach, WalkMap, air_from

#: The fewest cells to stand in that make a room, and that make a storey; and the least rise between two storeys.
ROOM, STOREY, RISE = 4, 6, 3


class Survey:
    """Both volumes are in the land's coordinates."""

    def __init__(self, built: BlockVolume, land: BlockVolume) -> None:
        self.built, self._land, self._box = built, land, Box.around([built.box, land.box])
        self._now, self._was = built.dense(self._box), land.dense(self._box)

    @cached_property
    def changed(self) -> Region:
        return self._where(tables.block_ids()[self._now] != tables.block_ids()[self._was])

    @property
    def cut(self) -> Region:
        return self._where(tables.collides()[self._was] & ~tables.collides()[self._now])

    @property
    def displaced_water(self) -> Region:
        return self._where(tables.wet()[self._was] & ~tables.wet()[self._now])

    @cached_property
    def rooms(self) -> list[Region]:
        """The cells to stand in of each enclosed space that is walked to from open ground. Doors part them."""
        around = self._box.grown(1)
        outdoors = Region.from_mask(air_from(self.built, around, around.high), around.low)
        heads = self._walk.cells.moved(dy=1) - outdoors
        # One who stands in a doorway is in neither room.
        heads = heads.where(~tables.named("*_door", "*_trapdoor")[self.built.read(heads.keys)])
        rooms, within = [], self.changed.bounds.grown(2)
        heads &= Region.of(within)
        while heads:
            air = Region.of(Region.from_mask(air_from(self.built, within, heads[0]), within.low), heads[0])
            rooms.append((heads & air).moved(dy=-1))
            heads -= air
        return [room for room in rooms if len(room) >= ROOM]

    @cached_property
    def indoors(self) -> Region:
        return Region.of(*self.rooms)

    @cached_property
    def houses(self) -> list[Region]:
        """Rooms that doors and hatches join."""
        houses = list(self.rooms)
        for door in self.blocks("*_door"):
            sides = Region.of([shifted(door, side) for side in SIDES])
            if len(joined := [each for each in houses if each & sides]) > 1:
                houses = [each for each in houses if not each & sides] + [Region.of(*joined)]
        return _without_overlaps(houses)

    def storeys(self, house: Region) -> int:
        floors: list[int] = []
        for y, cells in sorted(Counter(y for _, y, _ in house).items()):
            if cells >= STOREY and (not floors or y - floors[-1] >= RISE):
                floors.append(y)
        return len(floors)

    @property
    def height(self) -> int:
        """From the lowest floor indoors to the highest block over a room."""
        if not self.rooms:
            return 0
        over = np.asarray(self.indoors.mask(self._box).any(axis=1))
        return (
            int(np.flatnonzero(self._now.transpose(0, 2, 1)[over].any(axis=0))[-1])
            + 1
            + self._box.y0
            - self.indoors.bounds.y0
        )

    @property
    def land_left(self) -> int:
        """The percentage of the land's columns that are as they were, from its bottom to the sky."""
        return 100 - 100 * len({(x, z) for x, _, z in self.changed}) // (
            self._land.box.size[0] * self._land.box.size[2]
        )

    def blocks(self, pattern: str) -> Region:
        """Those that the build has added."""
        return self.changed.where(tables.named(pattern)[self.built.read(self.changed.keys)])

    def rooms_with(self, pattern: str) -> int:
        """Each block counts for the room whose floor is nearest, if it is close and can be used."""
        found = set()
        for at in self.blocks(pattern) if self.rooms else ():
            distance, number = min((_distance(at, room), number) for number, room in enumerate(self.rooms))
            if number not in found and distance <= 2 and self._walk.can_use(at) and self._sheltered(at, number):
                found.add(number)
        return len(found)

    @property
    def floor_over_water(self) -> int:
        wet = np.asarray((tables.wet()[self._was] & tables.wet()[self._now]).any(axis=1))
        return sum(bool(wet[x - self._box.x0, z - self._box.z0]) for x, _, z in self.indoors)

    @property
    def floor_underground(self) -> int:
        """Where the head of one who stands there would have been in the ground."""
        return int(tables.collides()[self._land.read(self.indoors.moved(dy=1).keys)].sum())

    def entities(self, kind: str) -> int:
        return sum(each.kind.removeprefix("minecraft:") == kind for each in self.built.entities)

    def walks(self, start: Pos, end: Pos) -> bool:
        return self._map.reach(start).has(end)

    def signs(self) -> list[str]:
        """The words on each side of each sign."""
        texts = []
        for at in self.blocks("*_sign"):
            tag = data.nbt(self.built.state(at)) if (data := self.built.block_entities.get(at)) else {}
            for side in (tag.get("front_text"), tag.get("back_text")):
                lines = side.get("messages") if isinstance(side, dict) else None
                texts.append(" ".join(" ".join(map(_words, lines if isinstance(lines, list) else ())).split()))
        return texts

    @cached_property
    def _map(self) -> WalkMap:
        return WalkMap(self.built, self._box.grown(0, up=1))

    @cached_property
    def _walk(self) -> Reach:
        return self._map.outdoors()

    def _sheltered(self, at: Pos, room: int) -> bool:
        """Whether the room's own air touches a block, which a wall between them would prevent."""
        within = self.rooms[room].bounds.grown(4, up=24)
        air = air_from(self.built, within, shifted(self.rooms[room][0], "up"))
        return bool(air[Region.of(at).with_neighbours().mask(within)].any())

    def _where(self, cells: Mask) -> Region:
        return Region.from_mask(cells, self._box.low)


def _distance(at: Pos, room: Region) -> int:
    return int(np.abs(np.array(list(room)) - at).max(axis=1).min())


def _without_overlaps(houses: list[Region]) -> list[Region]:
    """Rooms that lie one above the other are in one house, whatever joins them."""
    merged: list[Region] = []
    for house in houses:
        columns = {(x, z) for x, _, z in house}
        stacked = [any((x, z) in columns for x, _, z in each) for each in merged]
        joined = Region.of(house, *(each for each, same in zip(merged, stacked, strict=True) if same))
        merged = [*(each for each, same in zip(merged, stacked, strict=True) if not same), joined]
    return merged


def _words(line: object) -> str:
    try:
        text = json.loads(str.__str__(line))
    except (TypeError, ValueError, RecursionError):
        return ""
    return str(text.get("text", "") if isinstance(text, dict) else text)
