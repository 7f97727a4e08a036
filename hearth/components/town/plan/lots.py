"""Finds lots along a town's streets, for terraces and for free-standing buildings."""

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

_MOST_KERB_BEND = 3  # columns, along one terraced house
_MOST_RISE = 5  # blocks of a lot's ground above its street
_MOST_FALL = 6  # blocks below it
#: A terrace ends where the cost has risen by this much over that at its start.
_MOST_COST_RISE = 28
#: In columns: how much a free-standing lot may be widened on each side and at the back.
_WIDENING = 7
#: Those three edges of its box, each with the step that moves it outward.
_OUTWARD = (("x0", -1), ("x1", 1), ("z0", -1))
#: A kerb is dropped after so many buildings did not fit there. Otherwise the time would grow quadratically.
_MOST_FAILURES = 16
#: In the frame of a kerb: the ground that even the smallest building needs.
_SMALLEST_LOT = Box(-4, 0, -12, 4, 0, 0)


class Kerb(NamedTuple):
    """A column beside a street, and the way in which a house there would face the street."""

    at: Column
    facing: str

    @property
    def frame(self) -> Frame:
        return Frame.at((self.at[0], 0, self.at[1]), self.facing)


class TownLot(NamedTuple):
    """A building's place in a town, in columns of the ground maps."""

    #: Its origin is before the door or, in a terrace, at the left end of the front.
    frame: Frame
    #: In that frame: the building's ground, and the ground between that and the street.
    ground: Box
    apron: Box
    #: The column of the street in front of it.
    street: Column
    #: In that frame: all the ground that the building may take if it is reseeded, where that is more than `ground`.
    widened: Box | None = None

    @property
    def area(self) -> Box:
        return self.frame.box(self.ground)


class TownLotFinder:
    """Keeps track of the ground that is taken, and finds lots on the rest.

    `levels` is the y at which a player stands on each street, and `closed` is what no lot may use.
    """

    def __init__(self, land: GroundMaps, streets: Mask, levels: Heights, closed: Mask) -> None:
        self._land = land
        self._levels = levels
        self._whole = Box(0, 0, 0, land.shape[0] - 1, 0, land.shape[1] - 1)
        self.taken: Mask = closed | streets | ~land.dry | (land.shore < 2) | ~land.has(*land.columns, 3)
        self._failures = Counter[Kerb]()
        #: A dictionary serves as a set with a fixed order.
        self._kerbs: dict[Kerb, None] = {}
        for facing in SIDES:
            dx, _, dz = STEP[facing]
            beside = np.roll(streets, (-dx, -dz), axis=(0, 1)) & np.roll(streets, (-2 * dx, -2 * dz), axis=(0, 1))
            self._kerbs |= dict.fromkeys(Kerb((x, z), facing) for x, z in np.argwhere(beside & ~self.taken).tolist())

    def by_cost(self, cost: Numbers) -> list[Kerb]:
        """Return the kerbs that have a finite cost, the cheapest last."""
        return sorted((kerb for kerb in self._kerbs if cost[kerb.at] < np.inf), key=lambda kerb: -cost[kerb.at])

    def take(self, lot: TownLot, margin: int = 0) -> None:
        self.taken[columns_of(lot.frame.box(Box.around([lot.ground, lot.apron]).grown(margin)))] = True

    def widened(self, lots: list[TownLot], closed: Mask) -> list[TownLot]:
        """Share out the open ground beside and behind some lots, one strip to each in turn, and return them."""
        closed = closed.copy()
        boxes = [lot.ground for lot in lots]
        for _, (number, lot), (edge, step) in product(range(_WIDENING), enumerate(lots), _OUTWARD):
            box = boxes[number]
            line = getattr(box, edge) + step
            strip = box._replace(z0=line, z1=line) if edge == "z0" else box._replace(x0=line, x1=line)
            strip = lot.frame.box(strip)
            if self._whole.encloses(strip) and not closed[columns_of(strip)].any():
                closed[columns_of(strip)] = True
                boxes[number] = box._replace(**{edge: line})
        return [lot._replace(widened=box) for lot, box in zip(lots, boxes, strict=True)]

    def free_standing(self, kerbs: list[Kerb], outline: Outline, setback: int) -> Iterator[TownLot]:
        """Yield the lots on which a building fits, trying `kerbs` from the last.

        Kerbs behind which nothing could stand any more are removed from the list.
        """
        gap = max(0, outline.reserve.z1) + setback
        for number in reversed(range(len(kerbs))):
            kerb = kerbs[number]
            frame = kerb.frame
            if self._failures[kerb] > _MOST_FAILURES or not self._is_free(frame.box(_SMALLEST_LOT.moved(dz=-2))):
                del kerbs[number]
                continue
            door = frame.then(Frame((0, 0, -gap)))
            street = frame.pos((0, 0, 1))[::2]
            lot = TownLot(door, ground=outline.reserve.layers(0), apron=Box(-1, 0, 0, 1, 0, gap - 1), street=street)
            if self._is_usable(lot) and self._is_free(door.box(Box(0, 0, 0, 0, 0, gap))):
                yield lot
            else:
                self._failures[kerb] += 1

    def terrace(
        self, start: Kerb, widths: Callable[[], list[int]], depth: int, most: int, cost: Numbers
    ) -> list[TownLot]:
        """Return the lots of up to `most` houses in a row, from left to right as seen from the street.

        The row grows from `start`, at whichever end is cheaper. `widths` returns the widths to try for the next house.
        """
        if not self._is_free(start.frame.box(_SMALLEST_LOT)):
            return []
        lots: list[TownLot] = []
        ends = {1: start, -1: start}  # right and left
        while ends and len(lots) < most:
            side = min(ends, key=lambda side: cost[ends[side].at])
            tries = (self._next_house(ends[side], side, width, depth, first=not lots) for width in widths())
            house = next(filter(None, tries), None)
            if house and cost[ends[side].at] <= cost[start.at] + _MOST_COST_RISE:
                lot, ends[side] = house
                lots.insert(len(lots) if side > 0 else 0, lot)
            else:
                del ends[side]
        if lots:
            lots[0] = lots[0]._replace(ground=lots[0].ground._replace(x0=-ROW_END))
            lots[-1] = lots[-1]._replace(ground=lots[-1].ground._replace(x1=lots[-1].ground.x1 + ROW_END))
        return lots

    def _next_house(self, start: Kerb, side: int, width: int, depth: int, first: bool) -> tuple[TownLot, Kerb] | None:
        """Return the lot of a house on one side of a kerb, and the kerb at its far wall, if it fits.

        Where the street bends, the house stands back to the kerb's rearmost point.
        """
        frame = start.frame
        kerb = start
        offsets = [0]  # of the kerb at each column of the front, towards the street
        for step in range(1, width):
            for z in (offsets[-1], offsets[-1] - 1, offsets[-1] + 1):
                kerb = Kerb(frame.pos((side * step, 0, z))[::2], start.facing)
                if kerb in self._kerbs:
                    offsets.append(z)
                    break
            else:
                return None
        bend = max(offsets) - min(offsets)
        if bend > _MOST_KERB_BEND:
            return None
        lot = TownLot(
            frame.then(Frame((min(0, side * (width - 1)), 0, min(offsets)))),
            ground=Box(0, 0, 1 - depth, width - 1, 0, 0),
            apron=Box(0, 0, 0, width - 1, 0, bend),
            street=frame.pos((side * (width // 2), 0, offsets[width // 2] + 1))[::2],
        )
        # It may be the last house, and so needs space beside each wall that has no neighbour yet.
        left = ROW_END if first or side < 0 else 0
        right = ROW_END if first or side > 0 else 0
        with_ends = lot.ground._replace(x0=-left, x1=width - 1 + right, z1=-2)
        return (lot, kerb) if self._is_usable(lot) and self._is_free(lot.frame.box(with_ends)) else None

    def _is_usable(self, lot: TownLot) -> bool:
        """Return whether a lot's ground is free, and near enough to the level of its street."""
        area = lot.area
        if not self._is_free(area):
            return False
        ground = self._land.floor[columns_of(area)]
        level = self._levels[lot.street]
        return bool(level - _MOST_FALL <= ground.min() and ground.max() <= level + _MOST_RISE)

    def _is_free(self, box: Box) -> bool:
        return self._whole.encloses(box) and not self.taken[columns_of(box)].any()
