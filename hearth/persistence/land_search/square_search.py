"""Searching a save, outward from the spawn, for the square of chunks that suits a village best."""

import math
import os
from collections import Counter
from collections.abc import Mapping
from itertools import islice, product
from typing import NamedTuple

from hearth.components.land.saved.kinds import same_kind_of_block
from hearth.formats import FormatError
from hearth.formats.anvil import read_area
from hearth.formats.anvil.regions import REGION_SIDE, Place
from hearth.formats.anvil.sections import SIDE
from hearth.formats.anvil.world import Gaps, World
from hearth.formats.saved_area import Corners
from hearth.geometry.keys import COORDINATE_LIMIT
from hearth.persistence.land_search.chunk_rating import BUILT_ON, ChunkRating, rate_chunk
from hearth.persistence.land_search.reserved_land import reserved_shares

#: The sides of the squares that are tried, in chunks, each with the extra cost of being that small.
#: A square's cost is otherwise the share of it that is of no use to a village.
_SQUARES = {8: 0.0, 7: 0.04, 6: 0.12, 5: 0.25}
#: In blocks.
SMALLEST_SIDE = SIDE * min(_SQUARES)
#: A square that costs more is not suggested.
_MAX_COST = 0.7
#: For each chunk between a square and the centre of the search. It ranks squares, but rules none out.
_DISTANCE_COST = 0.004
#: For a chunk that is unfinished or cannot be read.
_GAP_COST = 16.0
#: For a chunk that is all reserved for a player's work. It is high since scattered reserves block the land between.
_RESERVED_COST = 3.0
#: A square whose cost rises by less when it is read in full is still taken for the best.
_TOLERANCE = 0.05
#: How many squares may be read in full, at about a second each.
_MAX_FULL_READS = 3
#: Every third chunk each way is looked at first, so that a sea is crossed quickly.
_SAMPLE_STEP = 3
#: How much worse than the best square those samples may be.
_SAMPLE_SLACK = 0.1
#: A chunk takes some milliseconds to read. The search ends after this many if it has found land.
_ENOUGH_CHUNKS = 1000
#: And after this many if it has not.
_MAX_CHUNKS = 3000
#: Regions are taken, the nearest first, until they list this many chunks.
_MAX_LISTED = 36_000


class LandSearchResult(NamedTuple):
    #: The best square, as x, z, x, z; None if none suits a village.
    area: Corners | None
    #: The finished chunks of that square or, if there is none, all the chunks that were rated.
    chunks: dict[Place, ChunkRating]
    #: As x, z, if the save says.
    spawn: tuple[int, int] | None
    #: Whether the search stopped before it had covered the whole save.
    partial: bool
    notices: list[str]

    @property
    def biomes(self) -> Counter[str]:
        return Counter(land.biome for land in self.chunks.values() if land.biome)


def find_building_land(path: str | os.PathLike[str]) -> LandSearchResult:
    """Search outward from the spawn or, if the save names none, from the middle of its largest region file."""
    world = World(path, same_kind_of_block)
    spawn = world.spawn()
    search = _SquareSearch(world, (spawn[0] / SIDE, spawn[1] / SIDE) if spawn else _middle_of_largest_region(world))
    square = search.best_square()
    for _ in range(_MAX_FULL_READS):
        if not square:
            break
        area = read_area(path, _corners_around(square[0], square[-1]))
        if not search.add_reserved(reserved_shares(area)):
            break
        square = search.best_square()
    if not square and not search.partial:
        search.look_at_the_rest()
    looked_at = {place: land for place, land in search.seen.items() if land}
    notices = [*world.notices, *search.gaps.faults()]
    if not square:
        return LandSearchResult(None, looked_at, spawn, search.partial, notices)
    chunks = {place: looked_at[place] for place in square if place in looked_at}
    return LandSearchResult(_corners_around(square[0], square[-1]), chunks, spawn, search.partial, notices)


def _corners_around(first: Place, last: Place) -> Corners:
    return SIDE * first[0], SIDE * first[1], SIDE * (last[0] + 1) - 1, SIDE * (last[1] + 1) - 1


def largest_square(chunks: list[Place]) -> Corners:
    """Return the corners of the largest square made only of the given chunks. There must be at least one."""
    sides: dict[Place, int] = {}
    for x, z in sorted(chunks):
        sides[x, z] = 1 + min(sides.get(before, 0) for before in ((x - 1, z), (x, z - 1), (x - 1, z - 1)))
    (x, z), side = max(sides.items(), key=lambda each: each[1])
    return _corners_around((x - side + 1, z - side + 1), (x, z))


def _middle_of_largest_region(world: World) -> tuple[float, float]:
    files = world.regions.files
    places = list(world.regions.places(max(files, key=lambda region: files[region].stat().st_size))) or [(0, 0)]
    return sum(x + 0.5 for x, _ in places) / len(places), sum(z + 0.5 for _, z in places) / len(places)


class _SquareSearch:
    """Reads each chunk at most once, and only while a square that holds it may still be the best."""

    def __init__(self, world: World, centre: tuple[float, float]) -> None:
        self._world = world
        self._centre = centre
        regions = list(world.regions.files)
        regions.sort(key=lambda region: self._distance((REGION_SIDE * region[0], REGION_SIDE * region[1]), REGION_SIDE))
        places = (place for region in regions for place in world.regions.places(region))
        reachable = (place for place in places if SIDE * (max(map(abs, place)) + 1) <= COORDINATE_LIMIT)
        self._listed = set(islice(reachable, _MAX_LISTED))
        self.seen: dict[Place, ChunkRating | None] = {}
        self._reserved: dict[Place, float] = {}
        self.gaps = Gaps()
        self.partial = len(self._listed) == _MAX_LISTED

    def best_square(self) -> list[Place]:
        """Return the best square's chunks, from north-west to south-east, or an empty list if no square suits."""
        best: list[Place] = []
        best_cost = math.inf
        seen_before = len(self.seen)
        candidates = (
            (self._distance((x, z), side), -side, x, z)
            for (x, z), side in product(self._listed, _SQUARES)
            if (x + side - 1, z + side - 1) in self._listed
        )
        for distance, negated_side, x, z in sorted(candidates):
            if _DISTANCE_COST * distance >= best_cost:
                break
            if len(self.seen) - seen_before >= (_ENOUGH_CHUNKS if best else _MAX_CHUNKS):
                self.partial = True
                break
            side = -negated_side
            allowed = min(_MAX_COST, best_cost - _DISTANCE_COST * distance) - _SQUARES[side]
            if (cost := self._cost(range(x, x + side), range(z, z + side), allowed)) < allowed:
                best = list(product(range(x, x + side), range(z, z + side)))
                best_cost = cost + _SQUARES[side] + _DISTANCE_COST * distance
        return best

    def add_reserved(self, reserved: Mapping[Place, float]) -> bool:
        """Record the reserved share of each chunk of a square. Return whether another square may now be better."""
        rise = (
            sum(share - self._reserved.get(place, 0.0) for place, share in reserved.items())
            * _RESERVED_COST
            / len(reserved)
        )
        self._reserved.update(reserved)
        for place, share in reserved.items():
            if share >= 0.5 and (land := self.seen.get(place)):
                self.seen[place] = land._replace(kind=BUILT_ON)
        return rise > _TOLERANCE

    def look_at_the_rest(self) -> None:
        """Rate the chunks that the search skipped, up to a limit, so that a small save can be described in full."""
        if len(self._listed) > _ENOUGH_CHUNKS:
            self.partial = True
        for place in sorted(self._listed, key=lambda place: (self._distance(place, 1), place))[:_ENOUGH_CHUNKS]:
            self._chunk_cost(place)

    def _distance(self, corner: Place, side: int) -> float:
        return math.dist((corner[0] + side / 2, corner[1] + side / 2), self._centre)

    def _cost(self, xs: range, zs: range, allowed: float) -> float:
        """Return the mean cost of a square's chunks, or infinity as soon as that is likely to exceed `allowed`."""
        sampled = list(product(xs[-xs[0] % _SAMPLE_STEP :: _SAMPLE_STEP], zs[-zs[0] % _SAMPLE_STEP :: _SAMPLE_STEP]))
        if sum(min(1.0, self._chunk_cost(place)) for place in sampled) > (allowed + _SAMPLE_SLACK) * len(sampled):
            return math.inf
        places = sorted(product(xs, zs), key=lambda place: place not in self.seen)
        total = 0.0
        for place in places:
            total += self._chunk_cost(place)
            if total >= allowed * len(places):
                return math.inf
        return total / len(places)

    def _chunk_cost(self, place: Place) -> float:
        if place in self._listed and place not in self.seen:
            try:
                self.seen[place] = rate_chunk(self._world.chunk(place))
            except FormatError as error:
                self.seen[place] = None
                self.gaps.note(place, error)
        land = self.seen.get(place)
        return land.cost + _RESERVED_COST * self._reserved.get(place, 0.0) if land else _GAP_COST
