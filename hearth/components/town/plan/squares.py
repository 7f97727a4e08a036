"""Where a town has its market and lesser squares, and what stands on them."""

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

_UNEVEN, _SITES_APART = 4, 20
#: Half the width and half the depth of each thing on a square.
_HALF = {"centre": (1, 1), "bell": (1, 0), "sign": (0, 0), "stall": (2, 1), "tree": (2, 2)}


class TownSquare(NamedTuple):
    centre: Column
    #: Half its extent along x and along z.
    half: tuple[int, int]
    y: int

    def columns(self, land: GroundMaps, margin: int = 0) -> Mask:
        (x, z), (a, b) = self.centre, self.half
        return land.rectangle(x - a - margin, z - b - margin, x + a + margin, z + b + margin)

    def exits(self, stream: Stream) -> list[tuple[Column, Column]]:
        """A start and a heading on each side. They leave like the sails of a mill, so no view runs straight through."""
        (x, z), (a, b), turn = self.centre, self.half, stream.pick((1, -1))
        east, south = turn * (a - 2), turn * (b - 2)
        return [
            ((x + a, z + south), (1, 0)),
            ((x - a, z - south), (-1, 0)),
            ((x - east, z + b), (0, 1)),
            ((x + east, z - b), (0, -1)),
        ]


def market_sites(
    land: GroundMaps, half: tuple[int, int], radius: int, from_water: int, seed: int
) -> Iterator[TownSquare]:
    """Level, dry places with room around them, near the middle and about so far from water; the best first."""
    (a, b), (x, z) = half, land.columns
    size = 2 * a + 1, 2 * b + 1
    if size[0] + 40 > land.shape[0] or size[1] + 40 > land.shape[1]:
        return
    lowest, highest = extremes(land.floor, *size)
    pad = (a, a), (b, b)
    relief = np.pad(highest - lowest, pad, constant_values=99)
    fits = np.pad(window_sums(~land.dry | (land.shore < 4), *size) == 0, pad) & (relief <= _UNEVEN) & land.has(x, z, 30)
    east, south = x - land.shape[0] / 2, z - land.shape[1] / 2
    cost = np.sqrt(east * east + south * south) + 3 * relief + 2 * white(seed, x // 8, z // 8)
    cost += 2 * np.abs(np.pad(extremes(land.shore, *size)[0], pad) - from_water) * land.wet.any()
    cost -= 60 * averaged(np.pad(land.dry & (land.slope < 0.3), 1), radius)[1:-1, 1:-1]
    while fits.any():
        at = np.unravel_index(np.where(fits, cost, np.inf).argmin(), land.shape)
        yield levelled(land, (int(at[0]), int(at[1])), half)
        fits &= ~land.stroke([(int(at[0]), int(at[1]))], _SITES_APART)


def levelled(land: GroundMaps, centre: Column, half: tuple[int, int]) -> TownSquare:
    columns = TownSquare(centre, half, 0).columns(land)
    floors = np.sort(land.floor[columns])
    return TownSquare(centre, half, max(int(floors[len(floors) // 2]), int(land.waterline[columns].max())))


def lesser_square(
    land: GroundMaps, junctions: list[Column], others: list[TownSquare], closed: Mask, apart: float
) -> TownSquare | None:
    """At the first junction that is level, open and far enough from the other squares."""
    for x, z in junctions:
        if all(hypot(x - a, z - b) >= apart for (a, b), _, _ in others):
            columns = TownSquare((x, z), half := (8, 7) if x % 2 else (7, 8), 0).columns(land, 2)
            if not (columns & (closed | ~land.dry | (land.shore < 8))).any() and np.ptp(land.floor[columns]) < _UNEVEN:
                return levelled(land, (x, z), half)
    return None


def furnish(network: Network, square: TownSquare, market: bool, stream: Stream) -> list[tuple[str, Frame]]:
    """Give each thing a bay, clear of the rim, where the houses have their doors."""
    land, (a, b) = network.land, sorted(square.half, reverse=True)
    turned = Frame.at((square.centre[0], 0, square.centre[1]), "south" if square.half[0] == a else "east")
    frame = turned if stream.chance(0.5) else turned.then(Frame.at((0, 0, 0), "north"))
    wished = [(stream.pick(("centre", "tree")), 0, 0, "south")]
    if market:
        rows = [(1 - b + 4, "south"), (b - 5, "north")] if b >= 9 else [(4 - b, "south")]
        stalls = [("stall", x, z, facing) for z, facing in rows for x in range(a - 6, -3, -7)]
        wished = [("centre", 0, 0, "south"), ("tree", 6 - a, 6 - b, "south"), ("bell", 5 - a, b - 5, "east"), *stalls]
        wished.append(("sign", a - 4, 0, "east"))
    placed = []
    for name, x, z, facing in wished:
        (across, deep), at = _HALF[name], frame.then(Frame.at((x, 0, z), facing))
        bay = at.box(Box(-across, 0, -deep, across, 0, deep))
        if not network.bays[bay.x0 - 1 : bay.x1 + 2, bay.z0 - 1 : bay.z1 + 2].any():
            network.bays[columns_of(bay)] = True
            placed.append((name, Frame.at(land.pos(at.origin[::2], square.y), at.facing)))
    return placed
