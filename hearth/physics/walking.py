"""Where a player can walk without jumping, dropping, crouching or getting wet.

- The body is 0.6 blocks wide and 58/32 high, and is tested against the game's collision boxes.
- Places lie every half block in x and z. Moves run along those axes, never diagonally.
- A step is at most 19/32 up or down, with headroom above the higher place at both ends.
- Doors and gates count as open, with the open leaf in the way. Iron doors stay as they are, and so do trapdoors, except
  a wooden or copper one directly above a ladder.
- Ladders can be climbed, and so can an opened trapdoor that faces the same way as the ladder beneath. The player holds
  on level with the top of each such cell, and gets there from at most one block below.
- Water gives no footing and no way through. A waterlogged block carries the player only if its top is above 28/32.
- Harmful blocks, portals and `UNKNOWN` are never entered, stood on or overhung at the level of the feet. Doors,
  scaffolding and big dripleaves are never stood on. `hearth.physics.obstacles` has the lists.

The model is stricter than the game. It does not find a route that needs a jump, a drop, wading, vines or scaffolding, a
gap that the half-block grid misses, or a ladder whose lowest rung hangs over a pit. Within one cell, all that lies
between the lowest and the highest box under the body counts as filled. Redstone opens nothing.
"""

from __future__ import annotations

import heapq
from collections import defaultdict
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import BlockSource, BlockVolume, StateIds, block, tables
from hearth.geometry import Box, Pos, Region, Space
from hearth.geometry.keys import Mask, among, distinct, key_of, offset, pack, pos_of, unpack
from hearth.physics.block_use import usable_from
from hearth.physics.graph import Indices, group_labels
from hearth.physics.obstacles import BLOCK, opened
from hearth.physics.stances import ABOVE, BELOW, STEP_HEIGHT, find_stances, find_steps

#: A cell of bare ground counts for this many of a roof or deck, so that a large roof is not taken for the street.
_GROUND_WEIGHT = 8


class WalkMap:
    """The walkable areas of a box. Every move is reversible, so each stance belongs to exactly one area.

    The player's body stays within the box's columns. The floor beneath the box and the ceiling above it are read too.
    """

    def __init__(self, blocks: BlockSource, box: Box) -> None:
        if box.empty:
            raise ValueError(f"cannot walk in the empty box {box}")
        self.blocks, self.box = blocks, box
        self._read = box.grown(0, up=ABOVE, down=BELOW)
        self._states, climbable = opened(blocks.dense(self._read))
        stances = find_stances(self._states, climbable)
        areas = group_labels(len(stances.feet), find_steps(stances, climbable))

        # Only the stances in the middle of a cell are kept. Those on its edges were needed only to connect them.
        i, k = np.divmod(stances.column, stances.row)
        middle = np.flatnonzero((i | k) & 1 == 0)
        x, z = i[middle] // 2, k[middle] // 2
        feet = stances.feet[middle]
        keys = pack(x, feet // BLOCK, z) + offset(*self._read.low)
        order = np.argsort(keys, kind="stable")
        self._keys, self._areas = keys[order], areas[middle][order]
        #: How far the feet are above the floor of their cell.
        self._lift = feet[order] % BLOCK

    def reach(self, start: Pos) -> Reach:
        """The area that a player can walk from `start`, the cell of the feet. It is false if no one can stand there."""
        return Reach(self, self._areas_at(start)[:1])

    def areas(self) -> list[Reach]:
        """The areas that lie at least partly under open sky, largest first.

        Size is the number of cells with nothing overhead. Bare ground outweighs roofs, and leaves count for nothing.
        """
        areas, floors = self._under_sky()
        sizes = np.bincount(areas, np.where(_bare_ground()[floors], _GROUND_WEIGHT, 1))
        return [Reach(self, [area]) for area in np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)].tolist()]

    def outdoors(self) -> Reach:
        """The largest area together with all that have open soil, since a player crosses rough land by jumping."""
        areas, floors = self._under_sky()
        largest = [area for reach in self.areas()[:1] for area in reach._areas]
        return Reach(self, [*largest, *areas[tables.soil()[floors]].tolist()])

    def _under_sky(self) -> tuple[Indices, StateIds]:
        """The area and the floor of each stance with nothing overhead."""
        x, y, z = unpack(self._keys - offset(*self._read.low))
        solid = tables.collides().take(self._states)
        highest = solid.shape[1] - 1 - solid[:, ::-1].argmax(axis=1)
        floor_y = y - (self._lift == 0)
        floor = self._states[x, floor_y, z]
        counted = (highest[x, z] <= floor_y) & ~tables.leaves()[floor]
        return self._areas[counted], floor[counted]

    def _areas_at(self, pos: Pos) -> list[int]:
        """The areas of the stance in a cell and of one at most a step below its floor, in that order."""
        areas = []
        for key, least_lift in ((key_of(pos), 0), (key_of(pos) - offset(0, 1, 0), BLOCK - STEP_HEIGHT)):
            index = int(self._keys.searchsorted(key))
            if index < len(self._keys) and self._keys[index] == key and self._lift[index] >= least_lift:
                areas.append(int(self._areas[index]))
        return areas


class Reach:
    """One or more walkable areas of a `WalkMap`."""

    def __init__(self, walk_map: WalkMap, areas: list[int]) -> None:
        self._map, self._areas = walk_map, frozenset(areas)
        self._usable: dict[Pos, bool] = {}

    def __bool__(self) -> bool:
        return bool(self._areas)

    def has(self, pos: Pos) -> bool:
        """Whether the player gets to stand in the middle of a cell, or at most 0.6 below its floor.

        So a slab or a dirt path can be named by its own cell or by the air above. The middle of a stair is its upper
        step: name the cell above it.
        """
        return not self._areas.isdisjoint(self._map._areas_at(pos))

    @cached_property
    def cells(self) -> Region:
        """The cells that hold the player's feet."""
        return Region(distinct(self._map._keys[self._stances]))

    def nearest(self, pos: Pos) -> Pos | None:
        """The reached cell closest to a goal, which is where a blocked walk ends."""
        if not self:
            return None
        x, y, z = (axis - goal for axis, goal in zip(unpack(self.cells.keys), pos, strict=True))
        return self.cells[int((x * x + y * y + z * z).argmin())]

    def can_use(self, pos: Pos) -> bool:
        """Whether the player can walk to within reach and sight of a block, and nothing on top keeps it shut."""
        if pos not in self._usable:
            self._usable[pos] = usable_from(self._map.blocks, self._feet, pos)
        return self._usable[pos]

    @cached_property
    def _feet(self) -> NDArray[np.float64]:
        x, y, z = unpack(self._map._keys[self._stances])
        return np.array([x + 0.5, y + self._map._lift[self._stances] / BLOCK, z + 0.5]).T  # each axis in one piece

    @cached_property
    def _stances(self) -> Indices:
        return np.flatnonzero(among(self._map._areas, np.array(sorted(self._areas), np.intp)))


def confined_walk(blocks: BlockSource, space: Space) -> WalkMap:
    """A map for walking within a space alone: no floor lies below it, and all else around it is solid."""
    box = space.bounds.grown(0, up=ABOVE, down=BELOW)
    inside = Region.of(space).mask(box)
    beneath = ~np.logical_or.accumulate(inside, axis=1) & inside.any(axis=1, keepdims=True)
    states = np.where(beneath, 0, block("barrier").id).astype(np.uint16)
    states[inside] = blocks.read(space.keys)
    return WalkMap(BlockVolume(box, states), space.bounds)


def shortest_walk(blocks: BlockSource, box: Box, start: Pos, goals: Box) -> list[Pos]:
    """The cells in whose middle a player stands on the way from `start` to the nearest cell of `goals`, in order.

    They are named as for `Reach.has`. There are none if there is no way.
    """
    read = box.grown(0, up=ABOVE, down=BELOW)
    states, climbable = opened(blocks.dense(read))
    stances = find_stances(states, climbable)
    steps = defaultdict(list)
    for ones, others in find_steps(stances, climbable):
        for one, other in zip(ones.tolist(), others.tolist(), strict=True):
            steps[one].append(other)
            steps[other].append(one)
    i, k = np.divmod(stances.column, stances.row)
    # A stance is named by the cell that holds the feet, or by the cell above if they are at most a step below it.
    y = (stances.feet + STEP_HEIGHT) // BLOCK
    cells = pack(i // 2, y, k // 2) + offset(*read.low)
    in_middle = (i | k) & 1 == 0
    costs = np.where(in_middle, 1, 2).tolist()  # so that it keeps to the middle of the cells
    arrived = (in_middle & goals.holds(cells)).tolist()
    starts = in_middle & ((cells == key_of(start)) | (cells == key_of(start) + offset(0, 1, 0)))
    queue = [(0, first, first) for first in np.flatnonzero(starts).tolist()]
    before: dict[int, int] = {}
    while queue:
        cost, stance, previous = heapq.heappop(queue)
        if stance in before:
            continue
        before[stance] = previous
        if arrived[stance]:
            walk = [stance]
            while before[walk[-1]] != walk[-1]:
                walk.append(before[walk[-1]])
            return [pos_of(cells[each]) for each in reversed(walk) if in_middle[each]]
        for other in steps[stance]:
            heapq.heappush(queue, (cost + costs[other], other, stance))
    return []


@cache
def _bare_ground() -> Mask:
    return tables.soil() | tables.named("dirt_path", "gravel", "sand", "red_sand", "snow", "snow_block", "stone")
