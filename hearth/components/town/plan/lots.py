"""Sharing out the ground along the streets: in terraces, and for buildings that stand apart."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from hearth.components.common.lot_facts import ROW_END
from hearth.components.plots.building_outline import Outline
from hearth.components.survey.ground_maps import Column, GroundMaps, columns_of
from hearth.components.survey.view_direction import Numbers
from hearth.environment.ground import Heights
from hearth.geometry import SIDES, STEP, Box, Frame
from hearth.geometry.keys import Mask

#: The most by which the kerb may swerve along one house, and by which the ground may rise and fall behind it.
_SWERVE, _RISE, _FALL = 3, 5, 6
#: A terrace goes no further than this into ground that is worse than where it began.
_STRAGGLE = 28
_WIDENING, _OUTWARD = 7, (("x0", -1), ("x1", 1), ("z0", -1))
#: A place that has failed so many buildings is not tried again, or the cost would grow with the square of the town.
_MISFITS = 16
_LEAST = Box(-4, 0, -12, 4, 0, 0)


class Kerb(NamedTuple):
    """A column beside a street, from which a house would face it."""

    at: Column
    facing: str

    @property
    def frame(self) -> Frame:
        return Frame.at((self.at[0], 0, self.at[1]), self.facing)


class TownLot(NamedTuple):
    """In the columns of the land. The origin of its frame is the place of its door or, in a terrace, of its corner."""

    frame: Frame
    #: In that frame: its ground, and that between there and the street.
    ground: Box
    apron: Box
    #: The column of the street before it.
    street: Column
    #: All that its building may take if it is drawn again, where that is more than its ground.
    grounds: Box | None = None

    @property
    def area(self) -> Box:
        return self.frame.box(self.ground)


class Frontages:
    """`levels` is the y at which one stands on each street."""

    def __init__(self, land: GroundMaps, streets: Mask, levels: Heights, closed: Mask) -> None:
        self._land, self._levels = land, levels
        self._whole = Box(0, 0, 0, land.shape[0] - 1, 0, land.shape[1] - 1)
        self.taken: Mask = closed | streets | ~land.dry | (land.shore < 2) | ~land.has(*land.columns, 3)
        self._misfits = Counter[Kerb]()
        self._kerbs: dict[Kerb, None] = {}
        for facing in SIDES:
            dx, _, dz = STEP[facing]
            before = np.roll(streets, (-dx, -dz), axis=(0, 1)) & np.roll(streets, (-2 * dx, -2 * dz), axis=(0, 1))
            self._kerbs |= dict.fromkeys(Kerb((x, z), facing) for x, z in np.argwhere(before & ~self.taken).tolist())

    def by_cost(self, cost: Numbers) -> list[Kerb]:
        """Those with a finite cost, the cheapest last."""
        return sorted((kerb for kerb in self._kerbs if cost[kerb.at] < np.inf), key=lambda kerb: -cost[kerb.at])

    def take(self, lot: TownLot, margin: int = 0) -> None:
        self.taken[columns_of(lot.frame.box(Box.around([lot.ground, lot.apron]).grown(margin)))] = True

    def widened(self, lots: list[TownLot], held: Mask) -> list[TownLot]:
        """Share out the ground beside and behind some lots, a strip to each in turn. `held` is what none may have."""
        held, boxes = held.copy(), [lot.ground for lot in lots]
        for _, (number, lot), (edge, step) in product(range(_WIDENING), enumerate(lots), _OUTWARD):
            line = getattr(boxes[number], edge) + step
            strip = lot.frame.box(boxes[number]._replace(**{f"{edge[0]}0": line, f"{edge[0]}1": line}))
            if self._whole.encloses(strip) and not held[columns_of(strip)].any():
                held[columns_of(strip)], boxes[number] = True, boxes[number]._replace(**{edge: line})
        return [lot._replace(grounds=box) for lot, box in zip(lots, boxes, strict=True)]

    def free_standing(self, kerbs: list[Kerb], outline: Outline, setback: int) -> Iterator[TownLot]:
        """At each of some kerbs, from the last. Those behind which nothing could stand any more are dropped."""
        gap = max(0, outline.reserve.z1) + setback
        for number in range(len(kerbs) - 1, -1, -1):
            kerb = kerbs[number]
            if self._misfits[kerb] > _MISFITS or not self._is_free((frame := kerb.frame).box(_LEAST.moved(dz=-2))):
                del kerbs[number]
                continue
            door, street = frame.then(Frame((0, 0, -gap))), frame.pos((0, 0, 1))[::2]
            lot = TownLot(door, outline.reserve.layers(0), Box(-1, 0, 0, 1, 0, gap - 1), street)
            if self._suits(lot) and self._is_free(door.box(Box(0, 0, 0, 0, 0, gap))):
                yield lot
            else:
                self._misfits[kerb] += 1

    def terrace(
        self, seed: Kerb, widths: Callable[[], list[int]], depth: int, most: int, cost: Numbers
    ) -> list[TownLot]:
        """Up to `most` houses from west to east, as seen in their frames. `widths` gives those to try for the next."""
        if not self._is_free(seed.frame.box(_LEAST)):
            return []
        lots: list[TownLot] = []
        ends: dict[int, Kerb] = {1: seed, -1: seed}
        while ends and len(lots) < most:
            side = min(ends, key=lambda side: cost[ends[side].at])
            tried = (self._next_house(ends[side], side, width, depth, not lots) for width in widths())
            if (found := next(filter(None, tried), None)) and cost[ends[side].at] <= cost[seed.at] + _STRAGGLE:
                lots.insert(len(lots) if side > 0 else 0, found[0])
                ends[side] = found[1]
            else:
                del ends[side]
        if lots:
            lots[0] = lots[0]._replace(ground=lots[0].ground._replace(x0=-ROW_END))
            lots[-1] = lots[-1]._replace(ground=lots[-1].ground._replace(x1=lots[-1].ground.x1 + ROW_END))
        return lots

    def _next_house(self, start: Kerb, side: int, width: int, depth: int, first: bool) -> tuple[TownLot, Kerb] | None:
        """With the kerb at its far wall. It stands back to where the street comes nearest."""
        frame, kerb, depths = start.frame, start, [0]
        for step in range(1, width):
            options = ((z, Kerb(frame.pos((side * step, 0, z))[::2], start.facing)) for z in _near(depths[-1]))
            if not (found := next((each for each in options if each[1] in self._kerbs), None)):
                return None
            depths.append(found[0])
            kerb = found[1]
        if (swerve := max(depths) - min(depths)) > _SWERVE:
            return None
        corner = frame.then(Frame((min(0, side * (width - 1)), 0, min(depths))))
        street = frame.pos((side * (width // 2), 0, depths[width // 2] + 1))[::2]
        lot = TownLot(corner, Box(0, 0, 1 - depth, width - 1, 0, 0), Box(0, 0, 0, width - 1, 0, swerve), street)
        west, east = (ROW_END * (first or side == each) for each in (-1, 1))
        beside = lot.ground._replace(x0=-west, x1=width - 1 + east, z1=-2)
        return (lot, kerb) if self._suits(lot) and self._is_free(corner.box(beside)) else None

    def _suits(self, lot: TownLot) -> bool:
        if not self._is_free(area := lot.area):
            return False
        ground, level = self._land.floor[columns_of(area)], self._levels[lot.street]
        return bool(level - _FALL <= ground.min() and ground.max() <= level + _RISE)

    def _is_free(self, box: Box) -> bool:
        return self._whole.encloses(box) and not self.taken[columns_of(box)].any()


def _near(depth: int) -> tuple[int, int, int]:
    return depth, depth - 1, depth + 1
