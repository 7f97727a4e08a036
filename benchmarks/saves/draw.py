"""Draws random areas of fully generated land from saves, spread evenly over their biomes."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path
from random import Random
from typing import NamedTuple

from hearth.formats import FormatError
from hearth.formats.anvil.regions import Place
from hearth.formats.anvil.sections import SIDE
from hearth.formats.anvil.world import World
from hearth.geometry.keys import COORDINATE_LIMIT

SIDES = (128, 128, 128, 128, 112, 96)  # columns, each entry as likely as the next
APART = 64  # columns between the middles of two areas, along x or z
TRIES = 2000  # places tried before a biome counts as used up

Biomes = Mapping[Place, str]


class Area(NamedTuple):
    world: str
    #: Its corner with the least x and z.
    x: int
    z: int
    side: int
    #: The biome of the chunk in its middle.
    biome: str
    #: The village's seed.
    seed: int

    @property
    def corners(self) -> tuple[int, int, int, int]:
        return self.x, self.z, self.x + self.side - 1, self.z + self.side - 1


def finished_chunks(world: Path, cache: Path) -> Biomes:
    """Return the biome of each fully generated chunk. Reading a save is slow, so the answer is kept in `cache`."""
    file = cache / f"{world.name}.json"
    if not file.exists():
        saved = World(world)
        rows: list[tuple[int, int, str]] = []
        for place in (place for region in sorted(saved.regions.files) for place in saved.regions.places(region)):
            with suppress(FormatError):  # unfinished, damaged or too old
                if biome := saved.chunk(place).surface_biome():
                    rows.append((*place, biome))
        cache.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(rows))
    return {(x, z): biome for x, z, biome in json.loads(file.read_text())}


def areas(worlds: Mapping[str, Biomes], seed: int) -> Iterator[Area]:
    """Yield one area from each biome in turn, until none has a place left."""
    random = Random(seed)
    drawn: list[Area] = []
    middles: dict[str, list[tuple[str, Place]]] = defaultdict(list)
    for world, chunks in sorted(worlds.items()):
        for place, biome in sorted(chunks.items()):
            if SIDE * max(map(abs, place)) + max(SIDES) < COORDINATE_LIMIT:  # Hearth builds no further out
                middles[biome].append((world, place))
    while middles:
        for biome in random.sample(sorted(middles), len(middles)):
            side = random.choice(SIDES)
            tries = (_around(*random.choice(middles[biome]), side, biome, random) for _ in range(TRIES))
            if area := next((each for each in tries if _finished(each, worlds) and _apart(each, drawn)), None):
                drawn.append(area)
                yield area
            else:
                del middles[biome]


def _around(world: str, middle: Place, side: int, biome: str, random: Random) -> Area:
    x, z = (SIDE * each + random.randrange(SIDE) - side // 2 for each in middle)
    return Area(world, x, z, side, biome, random.randrange(1_000_000))


def _finished(area: Area, worlds: Mapping[str, Biomes]) -> bool:
    west, north, east, south = (each // SIDE for each in area.corners)
    return all(place in worlds[area.world] for place in product(range(west, east + 1), range(north, south + 1)))


def _apart(area: Area, others: Sequence[Area]) -> bool:
    def distance(other: Area) -> int:
        growth = (area.side - other.side) // 2
        return max(abs(area.x - other.x + growth), abs(area.z - other.z + growth))

    return all(distance(other) >= APART for other in others if other.world == area.world)
