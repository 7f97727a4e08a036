"""Searching a save for land that suits a village: finished, dry, gentle and not built on."""

import math
import os
from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import StateIds, tables
from hearth.formats import FormatError
from hearth.formats.anvil.chunks import SavedChunk
from hearth.formats.anvil.regions import REGION_SIDE, Place
from hearth.formats.anvil.sections import SIDE
from hearth.formats.anvil.world import Gaps, World
from hearth.formats.saved_area import Corners
from hearth.geometry.keys import COORDINATE_LIMIT, Mask

#: The sides of the squares that are tried, in chunks, each with what its smallness costs.
#: A square's cost is otherwise the share of it that is of no use to a village.
_SQUARES = {8: 0.0, 7: 0.04, 6: 0.12, 5: 0.25}
#: In blocks.
SMALLEST_SIDE = SIDE * min(_SQUARES)
#: A square that costs more is not suggested.
_MAX_COST = 0.7
#: For each chunk between a square and the centre of the search. It ranks squares, but rules none out.
_DISTANCE_COST = 0.004
#: A chunk with something built in it costs as much as this many of water.
_BUILT_COST = 5.0
#: And so one that is unfinished or cannot be read.
_GAP_COST = 16.0
#: Trees are felled, but open land is better.
_WOODED_COST = 0.15
#: Slopes are judged in patches of this many blocks a side.
_PATCH = 8
#: A patch is of full use if it rises no more than the first, in blocks, and of none from the second.
_GENTLE, _STEEP = 2, 7
#: Buildings need this many blocks between the ground and the build limit.
_HEADROOM = 32
#: Every third chunk each way is looked at first, so that a sea is crossed quickly.
_SAMPLE_STEP = 3
#: How much worse than the best square those samples may be.
_SAMPLE_SLACK = 0.1
#: A chunk takes some milliseconds. The search stops after the first number if it has found land, else the second.
_ENOUGH_CHUNKS, _MAX_CHUNKS = 1000, 3000
_MAX_REGIONS = 36

_NATURAL_GROUND = (
    *("stone", "granite", "diorite", "andesite", "deepslate", "tuff", "calcite", "dripstone_block", "*_ore"),
    *("gravel", "sand", "red_sand", "sandstone", "red_sandstone", "clay", "snow_block", "terracotta"),
    *(f"{colour}_terracotta" for colour in ("white", "orange", "yellow", "brown", "red", "light_gray")),
)
_WILD_GROWTH = (
    *("snow", "bamboo", "cactus", "*azalea", "moss_carpet", "lily_pad", "cocoa", "bee_nest", "pumpkin", "melon"),
    *("*mushroom_block", "mushroom_stem", "mangrove_roots", "pointed_dripstone", "mossy_cobblestone"),
)
_WILD_HAZARDS = ("*ice", "lava", "powder_snow", "magma_block", "bedrock")


class Land(NamedTuple):
    """What one chunk offers."""

    cost: float
    #: What most of it is, such as "water".
    kind: str
    biome: str | None = None


class Prospect(NamedTuple):
    #: The best square, as x, z, x, z; None if none suits a village.
    area: Corners | None
    #: The finished chunks of that square, or else all that were looked at.
    chunks: dict[Place, Land]
    #: As x, z, if the save says.
    spawn: tuple[int, int] | None
    #: Whether the search ended before the save did.
    partial: bool
    notices: list[str]

    @property
    def biomes(self) -> Counter[str]:
        return Counter(land.biome for land in self.chunks.values() if land.biome)


def prospect(path: str | os.PathLike[str]) -> Prospect:
    """Search outward from the spawn; or, if the save names none, from the middle of its fullest region."""
    world = World(path)
    spawn = world.spawn()
    search = _Search(world, (spawn[0] / SIDE, spawn[1] / SIDE) if spawn else _busiest(world))
    square = search.best_square()
    if not square and not search.partial:
        search.look_at_the_rest()
    looked_at = {place: land for place, land in search.seen.items() if land}
    notices = [*world.notices, *search.gaps.faults()]
    if not square:
        return Prospect(None, looked_at, spawn, search.partial, notices)
    chunks = {place: looked_at[place] for place in square if place in looked_at}
    return Prospect(corners_around(square[0], square[-1]), chunks, spawn, search.partial, notices)


def corners_around(first: Place, last: Place) -> Corners:
    return SIDE * first[0], SIDE * first[1], SIDE * (last[0] + 1) - 1, SIDE * (last[1] + 1) - 1


def largest_square(chunks: list[Place]) -> Corners:
    """Among some chunks, of which there is at least one."""
    sides: dict[Place, int] = {}
    for x, z in sorted(chunks):
        sides[x, z] = 1 + min(sides.get(before, 0) for before in ((x - 1, z), (x, z - 1), (x - 1, z - 1)))
    (x, z), side = max(sides.items(), key=lambda each: each[1])
    return corners_around((x - side + 1, z - side + 1), (x, z))


def _busiest(world: World) -> tuple[float, float]:
    files = world.regions.files
    places = list(world.regions.places(max(files, key=lambda region: files[region].stat().st_size))) or [(0, 0)]
    return sum(x + 0.5 for x, _ in places) / len(places), sum(z + 0.5 for _, z in places) / len(places)


class _Search:
    """Reads each chunk at most once, and only while a square that holds it may still be the best."""

    def __init__(self, world: World, centre: tuple[float, float]) -> None:
        self._world, self._centre = world, centre
        regions = [region for region, file in world.regions.files.items() if file.stat().st_size]
        regions.sort(key=lambda region: self._distance((REGION_SIDE * region[0], REGION_SIDE * region[1]), REGION_SIDE))
        places = (place for region in regions[:_MAX_REGIONS] for place in world.regions.places(region))
        self._listed = {place for place in places if SIDE * (max(map(abs, place)) + 1) <= COORDINATE_LIMIT}
        self.seen: dict[Place, Land | None] = {}
        self.gaps = Gaps()
        self.partial = len(regions) > _MAX_REGIONS

    def best_square(self) -> list[Place]:
        """Its chunks, from the north-west one to the south-east one; none if no square suits."""
        best, least = list[Place](), math.inf
        candidates = (
            (self._distance((x, z), side), -side, x, z)
            for (x, z), side in product(self._listed, _SQUARES)
            if (x + side - 1, z + side - 1) in self._listed
        )
        for distance, negated_side, x, z in sorted(candidates):
            if _DISTANCE_COST * distance >= least:
                break
            if len(self.seen) >= (_ENOUGH_CHUNKS if best else _MAX_CHUNKS):
                self.partial = True
                break
            side = -negated_side
            allowed = min(_MAX_COST, least - _DISTANCE_COST * distance) - _SQUARES[side]
            if (cost := self._cost(range(x, x + side), range(z, z + side), allowed)) < allowed:
                best = list(product(range(x, x + side), range(z, z + side)))
                least = cost + _SQUARES[side] + _DISTANCE_COST * distance
        return best

    def look_at_the_rest(self) -> None:
        """So that a small save can be described in full."""
        if len(self._listed) > _ENOUGH_CHUNKS:
            self.partial = True
        for place in sorted(self._listed, key=lambda place: (self._distance(place, 1), place))[:_ENOUGH_CHUNKS]:
            self._chunk_cost(place)

    def _distance(self, corner: Place, side: int) -> float:
        return math.dist((corner[0] + side / 2, corner[1] + side / 2), self._centre)

    def _cost(self, xs: range, zs: range, allowed: float) -> float:
        """The mean cost of a square's chunks; infinite as soon as it looks set to pass what is allowed."""
        sampled = list(product(xs[-xs[0] % _SAMPLE_STEP :: _SAMPLE_STEP], zs[-zs[0] % _SAMPLE_STEP :: _SAMPLE_STEP]))
        if sum(min(1.0, self._chunk_cost(place)) for place in sampled) > (allowed + _SAMPLE_SLACK) * len(sampled):
            return math.inf
        places, total = sorted(product(xs, zs), key=lambda place: place not in self.seen), 0.0
        for place in places:
            total += self._chunk_cost(place)
            if total >= allowed * len(places):
                return math.inf
        return total / len(places)

    def _chunk_cost(self, place: Place) -> float:
        if place in self._listed and place not in self.seen:
            try:
                self.seen[place] = _judged(self._world.chunk(place))
            except FormatError as error:
                self.seen[place] = None
                self.gaps.note(place, error)
        land = self.seen.get(place)
        return land.cost if land else _GAP_COST


@cache
def _wooded() -> Mask:
    return tables.leaves() | tables.named("*_log", "bamboo")


@cache
def _surface() -> Mask:
    """What lies under the plants. Blocks that 1.21.1 lacks are mostly plants too."""
    growth = _wooded() | tables.named(*_WILD_GROWTH)
    return (tables.collides() | tables.wet() | tables.named(*_WILD_HAZARDS)) & ~growth


@cache
def _ground() -> Mask:
    return tables.soil() | tables.named(*_NATURAL_GROUND)


@cache
def _hazards() -> Mask:
    return tables.wet() | tables.named(*_WILD_HAZARDS)


def _judged(chunk: SavedChunk) -> Land:
    heights, states = chunk.tops(_surface())
    biome = chunk.surface_biome()
    if not states.any():
        return Land(1.0, "empty space, with no ground")
    dry = _ground()[states] | _is_sheet(heights, states)
    if (~dry & ~_hazards()[states] & (states != 0)).any():
        return Land(_BUILT_COST, "land that is built on", biome)
    if heights.min() + _HEADROOM > chunk.ceiling:
        return Land(1.0, f"land too near the build limit of y {chunk.ceiling}", biome)
    patches = heights.reshape(SIDE // _PATCH, _PATCH, SIDE // _PATCH, _PATCH)
    gentleness = np.clip((_STEEP - np.ptp(patches, axis=(1, 3))) / (_STEEP - _GENTLE), 0, 1)
    dryness = dry.reshape(patches.shape).mean(axis=(1, 3))
    wooded = _wooded()[chunk.tops(_surface() | _wooded())[1]].mean()
    cost = 1 - float((gentleness * dryness * dryness).mean() * (1 - _WOODED_COST * wooded))
    if dry.mean() < 0.5:
        return Land(cost, "water or ice", biome)
    return Land(cost, "steep land" if gentleness.mean() < 0.5 else "good land", biome)


def _is_sheet(heights: NDArray[np.int32], states: StateIds) -> bool:
    """Whether it is an even layer of one block, as a superflat world is."""
    state = states[0, 0]
    return bool(tables.full_cube()[state] and not _hazards()[state] and (states == state).all() and not np.ptp(heights))
