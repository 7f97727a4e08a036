"""Finds places for a town's market and lesser squares, and for the things that stand on them."""

from collections.abc import Iterator
from math import hypot
from typing import NamedTuple

import numpy as np

from hearth.components.survey.ground_maps import Column, GroundMaps, columns_of
from hearth.components.ways.street_grading import Network
from hearth.environment.hashing import white
from hearth.environment.masks import averaged, extremes, window_sums
from hearth.geometry import Box, Frame
from hearth.geometry.keys import Mask
from hearth.kernel import Stream

_MOST_RELIEF = 4  # blocks under a square
_MARKET_FROM_EDGE = 30  # columns from its middle to the edge of the land
_MARKET_SITES_APART = 20  # columns between the sites that are tried
_SQUARES_APART = 56  # columns

# A cost of 1 is as bad as lying one column further from the middle of the land.
_RELIEF_COST = 3  # for each block
_WATER_DISTANCE_COST = 2  # for each column off the preferred distance
_RANDOM_COST = 2  # at most
_GENTLE_GROUND_BONUS = 60  # if all the ground round it is dry and gentle

#: Half the width and half the depth of each thing on a square.
_HALF_SIZES = {"centre": (1, 1), "bell": (1, 0), "sign": (0, 0), "stall": (2, 1), "tree": (2, 2)}


class TownSquare(NamedTuple):
    centre: Column
    #: Half its extent along x and along z.
    half: tuple[int, int]
    #: The level at which a player stands on it.
    y: int

    def columns(self, land: GroundMaps, margin: int = 0) -> Mask:
        x, z = self.centre
        half_x, half_z = self.half
        return land.rectangle(x - half_x - margin, z - half_z - margin, x + half_x + margin, z + half_z + margin)

    def exits(self, stream: Stream) -> list[tuple[Column, Column]]:
        """Return a street's start and heading on each side. They form a pinwheel, so no view runs straight through."""
        x, z = self.centre
        half_x, half_z = self.half
        turn = stream.pick((1, -1))
        dx, dz = turn * (half_x - 2), turn * (half_z - 2)
        return [
            ((x + half_x, z + dz), (1, 0)),
            ((x - half_x, z - dz), (-1, 0)),
            ((x - dx, z + half_z), (0, 1)),
            ((x + dx, z - half_z), (0, -1)),
        ]


def market_sites(
    land: GroundMaps, half: tuple[int, int], radius: int, from_water: int, seed: int
) -> Iterator[TownSquare]:
    """Yield level, dry places for the market, the best first.

    A good one is near the middle, about `from_water` columns from water, and has gentle ground within `radius`.
    """
    half_x, half_z = half
    size = 2 * half_x + 1, 2 * half_z + 1
    if size[0] + 40 > land.shape[0] or size[1] + 40 > land.shape[1]:
        return
    x, z = land.columns
    # Padding makes the index of a window's corner that of its middle.
    pad = (half_x, half_x), (half_z, half_z)
    lowest, highest = extremes(land.floor, *size)
    relief = np.pad(highest - lowest, pad)
    to_water = np.pad(extremes(land.shore, *size)[0], pad)
    possible = np.pad(window_sums(~land.dry | (land.shore < 4), *size) == 0, pad)
    possible &= (relief <= _MOST_RELIEF) & land.has(x, z, _MARKET_FROM_EDGE)

    east, south = x - land.shape[0] / 2, z - land.shape[1] / 2
    cost = np.sqrt(east * east + south * south) + _RELIEF_COST * relief + _RANDOM_COST * white(seed, x // 8, z // 8)
    if land.wet.any():
        cost += _WATER_DISTANCE_COST * np.abs(to_water - from_water)
    cost -= _GENTLE_GROUND_BONUS * averaged(np.pad(land.dry & (land.slope < 0.3), 1), radius)[1:-1, 1:-1]
    while possible.any():
        best = np.unravel_index(np.where(possible, cost, np.inf).argmin(), land.shape)
        centre = int(best[0]), int(best[1])
        yield _levelled(land, centre, half)
        possible &= ~land.stroke([centre], _MARKET_SITES_APART)


def lesser_square(
    land: GroundMaps, junctions: list[Column], others: list[TownSquare], closed: Mask
) -> TownSquare | None:
    """Return a small square at the first junction that is level, open and far enough from the other squares."""
    for x, z in junctions:
        if any(hypot(x - other.centre[0], z - other.centre[1]) < _SQUARES_APART for other in others):
            continue
        half = (8, 7) if x % 2 else (7, 8)
        columns = TownSquare((x, z), half, y=0).columns(land, margin=2)
        is_open = not (columns & (closed | ~land.dry | (land.shore < 8))).any()
        if is_open and np.ptp(land.floor[columns]) < _MOST_RELIEF:
            return _levelled(land, (x, z), half)
    return None


def _levelled(land: GroundMaps, centre: Column, half: tuple[int, int]) -> TownSquare:
    """Return a square at the median level of its ground, but not below the water nearby."""
    columns = TownSquare(centre, half, y=0).columns(land)
    floors = np.sort(land.floor[columns])
    return TownSquare(centre, half, y=max(int(floors[len(floors) // 2]), int(land.waterline[columns].max())))


def place_amenities(network: Network, square: TownSquare, is_market: bool, stream: Stream) -> list[tuple[str, Frame]]:
    """Reserve a bay for each thing on a square, and return their kinds and frames.

    They keep clear of the rim, where the houses have their doors.
    """
    half_length, half_width = sorted(square.half, reverse=True)
    # In this frame the square's long side runs along x.
    frame = Frame.at((square.centre[0], 0, square.centre[1]), "south" if square.half[0] == half_length else "east")
    if not stream.chance(0.5):
        frame = frame.then(Frame.at((0, 0, 0), "north"))
    middle = stream.pick(("centre", "tree"))
    amenities = _market_amenities(half_length, half_width) if is_market else [(middle, 0, 0, "south")]
    placed = []
    for kind, x, z, facing in amenities:
        half_x, half_z = _HALF_SIZES[kind]
        at = frame.then(Frame.at((x, 0, z), facing))
        bay = at.box(Box(-half_x, 0, -half_z, half_x, 0, half_z))
        if not network.bays[bay.x0 - 1 : bay.x1 + 2, bay.z0 - 1 : bay.z1 + 2].any():
            network.bays[columns_of(bay)] = True
            placed.append((kind, Frame.at(network.land.pos(at.origin[::2], square.y), at.facing)))
    return placed


def _market_amenities(half_length: int, half_width: int) -> list[tuple[str, int, int, str]]:
    """Return the kind, x, z and facing of each thing on the market. A wide market has two rows of stalls."""
    rows = [(5 - half_width, "south"), (half_width - 5, "north")] if half_width >= 9 else [(4 - half_width, "south")]
    return [
        ("centre", 0, 0, "south"),
        ("tree", 6 - half_length, 6 - half_width, "south"),
        ("bell", 5 - half_length, half_width - 5, "east"),
        *(("stall", x, z, facing) for z, facing in rows for x in range(half_length - 6, -3, -7)),
        ("sign", half_length - 4, 0, "east"),
    ]
