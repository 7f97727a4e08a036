"""Decides which volumes of a house on a slope get a storey below their ground floor, in place of a tall blank base."""

from collections.abc import Mapping

import numpy as np

from hearth.components.building.forms.built_in_finishes import FINISHES
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.common.lot_facts import LEAST_FALL, Slope
from hearth.components.furniture.built_in_rooms import PURPOSES
from hearth.components.furniture.small_rooms import for_small_house
from hearth.environment.masks import spread

#: Of the columns round a volume, the least number and share that must lie below the new storey's windows.
_FEWEST_LOW_COLUMNS = 4
_LEAST_LOW_SHARE = 0.15
#: The rooms of a lower storey, the first for the smallest. No bundled program has them, so they renumber no other room.
_ROOMS = ("workroom", "undercroft", "undercroft")
#: In cells, walls included: the footprint that earns each room after the first.
_AREA_FOR_A_ROOM = 90


def exposed_volumes(volumes: list[PlacedVolume], slope: Slope) -> list[str]:
    """The names of the volumes that would show a whole storey of base, those that show the most first."""
    exposure: dict[str, int] = {}
    for volume in volumes:
        if volume.open or volume.traits.passage:
            continue
        box = volume.rect.grown(1, 0, 0)
        built = np.any([other.plan(0, box) for other in volumes], axis=0)
        ring = np.argwhere(spread(volume.plan(0, box)) & ~built).tolist()
        highest = min(volume.floor(-1) + 1, -1 - LEAST_FALL)
        low = sum(slope.height(x + box.x0, z + box.z0) <= highest for x, z in ring)
        if low >= max(_FEWEST_LOW_COLUMNS, _LEAST_LOW_SHARE * len(ring)):
            exposure[volume.name] = low
    return sorted(exposure, key=lambda name: -exposure[name])


def add_lower_storeys(volumes: list[PlacedVolume], names: tuple[str, ...]) -> None:
    """Give each of the named volumes a level under the whole of it. A cellar keeps its rooms, and gains the rest."""
    by_name: Mapping[str, PlacedVolume] = {volume.name: volume for volume in volumes}
    for number, name in enumerate(names):
        volume = by_name[name]
        count = 1 + volume.rect.volume // _AREA_FOR_A_ROOM
        # Only the first volume's is a workroom.
        rooms = [PURPOSES[room] for room in _ROOMS[min(number, 1) :][: 1 if volume.traits.upright else count]]
        if volume.small or volume.rect.volume < _AREA_FOR_A_ROOM:
            rooms = [for_small_house(room) for room in rooms]
        cellar = volume.rooms.get(-1, [])
        above = {level: each for level, each in volume.rooms.items() if level >= 0}
        volume.rooms = {-1: [*cellar, *rooms[len(cellar) :]], **above}
        volume.cellar = None
        volume.finishes[-1] = FINISHES["stone"]
