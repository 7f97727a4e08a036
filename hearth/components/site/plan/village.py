"""One whole plan: the heart, the roads from it, and a lot for every building."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

import numpy as np

from hearth.components.site.outline import Outline
from hearth.components.site.plan.hearts import Heart
from hearth.components.site.plan.land import Column, Land, Point, Unplannable
from hearth.components.site.plan.lots import Lot, Lots
from hearth.components.site.plan.network import Network
from hearth.components.site.plan.roads import Crossing, Router, crossings
from hearth.environment.masks import distance_to, spread
from hearth.geometry import SIDES, STEP, Frame
from hearth.geometry.keys import Mask

_STREET, _ROAD, _LANE, _SQUARE = 2.3, 1.6, 1.5, 6
#: Roads are paved this far from the heart.
_PAVED = 5
_LANES_EACH, _BRIDGE_WITHIN, _JETTY = 2, 46, 13
LANDMARK = "landmark"


class Wishes(NamedTuple):
    outlines: Mapping[str, Outline]
    pinned: Mapping[str, Lot]
    #: Where the road is to leave.
    road: Column | None


class Village:
    """Frames are in the settlement's own coordinates."""

    def __init__(self, land: Land, heart: Heart, wishes: Wishes, router: Router, seed: int) -> None:
        self.land, self.heart, self.wishes, self._router, self.seed = land, heart, wishes, router, seed
        self.network = Network(land)
        self.amenities: dict[str, Frame] = {}
        self.crossing: Crossing | None = None
        self.exits: list[Column] = []
        self._obstacles = np.zeros(land.shape, np.bool_)
        for lot in wishes.pinned.values():
            self._obstacles |= land.rectangle(lot.area.x0, lot.area.z0, lot.area.x1, lot.area.z1)
        self._lay_heart()
        self._lay_roads()
        for name, lot in wishes.pinned.items():
            self._lay_drive(name, lot)
        self.network.grade()
        self.jetty = self._jetty()
        self.lots = self._allot()
        self.lamps = self.network.lamps(avoided=self._obstacles)

    def _lay_heart(self) -> None:
        land, heart, network = self.land, self.heart, self.network
        x, z = heart.square
        if heart.green:
            a, b = np.indices(land.shape, np.int64)
            a, b = np.abs(a - heart.centre[0]), np.abs(b - heart.centre[1])
            network.holes |= (np.maximum(a, b) <= heart.green) & (a + b <= 2 * heart.green - 3)
        square = land.rectangle(x - _SQUARE, z - _SQUARE, x + _SQUARE, z + _SQUARE) & land.stroke(
            [heart.square], _SQUARE + 1.3
        )
        if heart.green:
            square = land.rectangle(x - 4, z - 4, x + 4, z + 4) & land.stroke([heart.square], 5.1)
        network.holes &= ~square
        y = max(int(np.sort(land.floor[square])[square.sum() // 2]), int(land.waterline[square].max()))
        network.pin(square, y)
        network.stone |= square | network.add(heart.line, _LANE if heart.green else _STREET)
        if (blocked := network.mask & (self._obstacles | ~land.dry)).any() or (network.holes & ~land.dry).any():
            raise Unplannable(
                "settlement.heart",
                f"has no open ground for a {heart.organisation}",
                tuple(np.argwhere(blocked | network.holes)[0]),
            )
        along = SIDES[[STEP[side][::2] for side in SIDES].index(heart.axis)]
        middle = Frame.at((x, y, z), along)
        # In the frame of the middle, the street runs along z.
        spots = {
            "centre": ((0, 0), "south", 1, 1),
            "stall": ((5, 0), "west", 2, 1),
            "bell": ((-6, 0), "east", 1, 0),
            "sign": ((-5, 3), "south", 0, 0),
        }
        if heart.green:
            spots = {"centre": spots["centre"], "bell": ((4, 0), "west", 1, 0), "sign": ((3, 3), "south", 0, 0)}
        for name, ((aside, ahead), facing, half_width, half_depth) in spots.items():
            frame = middle.then(Frame.at((aside, 0, ahead), facing))
            (west, _, north), (east, _, south) = (
                frame.pos((-half_width, 0, -half_depth)),
                frame.pos((half_width, 0, half_depth)),
            )
            bay = land.rectangle(min(west, east), min(north, south), max(west, east), max(north, south))
            network.pin(bay, y)
            network.bays |= bay
            self.amenities[name] = frame._replace(origin=land.pos(frame.origin[::2], y))

    def _route(self, starts: Mask, goals: Mask, also: Mask | None = None) -> list[Point] | None:
        obstacles = self._obstacles | self.network.holes | self.network.bays
        return self._router.route(starts, goals, obstacles if also is None else obstacles | also)

    def _lay_roads(self) -> None:
        land, network, wanted = self.land, self.network, self.wishes.road
        heart = network.mask.copy()
        if wanted and (line := self._route(network.walkable, land.stroke([wanted], 1.5))):
            self._lay_road([*line, wanted])
        for end in self.heart.ends if not wanted else ():
            start = land.stroke([end], 1.5)
            # The second road does not double back beside the first.
            others = spread(network.mask, 3 + 5 * bool(self.exits)) & ~land.stroke([end], 14) & ~(heart & start)
            if line := self._route(start, self._router.edge, others):
                self._lay_road([end, *line])
        if not (wanted and self.exits):
            self._lay_bridge()
        if not self.exits:
            raise Unplannable("settlement.road", "finds no way for a road to leave", wanted or self.heart.centre)
        network.stone |= network.mask & (distance_to(heart, _PAVED) < _PAVED)

    def _lay_road(self, line: list[Point]) -> None:
        self.network.add(line, _ROAD)
        self.exits.append((int(line[-1][0]), int(line[-1][1])))

    def _lay_bridge(self) -> None:
        land, network, centre, wanted = self.land, self.network, self.heart.centre, self.wishes.road
        tried: list[Column] = []
        for crossing in islice(crossings(land, centre), 40):
            near, far = crossing.near, crossing.far
            remote = abs(near[0] - centre[0]) + abs(near[1] - centre[1]) > _BRIDGE_WITHIN
            if (
                len(tried) == 3
                or (remote and self.exits)
                or any(abs(near[0] - x) + abs(near[1] - z) < 8 for x, z in tried)
            ):
                continue
            (dx, dz), (west, east), (north, south) = (
                map(abs, crossing.way),
                sorted((near[0], far[0])),
                sorted((near[1], far[1])),
            )
            deck = land.rectangle(west - 2 * dz, north - 2 * dx, east + 2 * dz, south + 2 * dx)
            stubs = [[crossing.beyond(end, 1), crossing.beyond(end, 4)] for end in (near, far)]
            blocked = self._obstacles | land.barred | network.bays | network.holes
            if (deck & (blocked | network.mask)).any() or any(
                (land.stroke(list(stub), 2) & blocked).any() for stub in stubs
            ):
                continue
            tried.append(near)
            to_bridge = self._route(network.walkable, land.stroke([stubs[0][1]], 1.5), deck)
            goal = land.stroke([wanted], 1.5) if wanted else self._router.edge
            onward = to_bridge and self._route(land.stroke([stubs[1][1]], 1.5), goal, deck | spread(network.mask, 4))
            if to_bridge and onward:
                network.holes |= deck
                network.add([*to_bridge, *stubs[0][::-1]], _ROAD)
                self._lay_road([*stubs[1], *onward, *([wanted] if wanted else [])])
                for end in (near, far):
                    landing = land.stroke([crossing.beyond(end, 1)], 1.5) & ~deck
                    network.pin(landing, crossing.y)
                    network.stone |= spread(landing, 2) & network.mask
                self.crossing = crossing
                return

    def _lay_drive(self, name: str, lot: Lot) -> None:
        """A lane to the front of a building that the program has pinned."""
        (dx, _, dz), land = STEP[lot.facing], self.land
        gap = max(0, self.wishes.outlines[name].reserve.z1) + 4
        front = (lot.door[0] + dx * gap, lot.door[1] + dz * gap)
        if not (line := self._route(self.network.walkable, land.stroke([front], 1.5))):
            raise Unplannable("settlement.lane", f"finds no way for a lane to {name}", front)
        self.network.add([*line, front], _LANE)

    def _jetty(self) -> Frame | None:
        """From the street, over a little dry ground at most, into open water."""
        land, network, options = self.land, self.network, []
        for side in SIDES:
            dx, _, dz = STEP[side]
            x, z = np.nonzero(
                network.walkable
                & network.stone
                & (network.levels % 2 == 0)
                & ~np.roll(network.mask, (-dx, -dz), axis=(0, 1))
            )
            inside = land.has(x, z, _JETTY + 4)
            x, z = x[inside], z[inside]
            y, possible = network.levels[x, z] // 2, np.ones(len(x), np.bool_)
            closed = network.mask | land.barred | self._obstacles | spread(network.holes, 4)
            for step in range(1, _JETTY + 1):
                for aside in (-2, 0, 2):
                    at = x + dx * step + dz * aside, z + dz * step + dx * aside
                    possible &= (step == 1 and aside != 0) | ~closed[at] & (land.top[at] <= y + 1) & (
                        y - land.floor[at] < 9
                    )
                    possible &= (step < 7) | land.wet[at] & (y - land.top[at] <= 3) & (y >= land.top[at])
            for n in np.flatnonzero(possible).tolist():
                options.append(
                    (abs(x[n] - self.heart.square[0]) + abs(z[n] - self.heart.square[1]), int(x[n]), int(z[n]), side)
                )
        if not options:
            return None
        _, x0, z0, side = min(options)
        (dx, _, dz), y0 = STEP[side], int(network.levels[x0, z0]) // 2
        network.holes |= (
            land.stroke([(x0 + 3 * dx, z0 + 3 * dz), (x0 + _JETTY * dx, z0 + _JETTY * dz)], 2.9) & ~network.mask
        )
        return Frame.at(land.pos((x0 + dx, z0 + dz), y0), side)

    def fresh_lots(self) -> Lots:
        lots = Lots(self.network, self.heart, self.seed)
        for lot in self.wishes.pinned.values():
            lots.take(lot)
        return lots

    def _allot(self) -> dict[str, Lot]:
        """The pinned buildings, the landmark, and then the largest first. Lanes are added when frontage runs out."""
        outlines, placed, lots = self.wishes.outlines, dict(self.wishes.pinned), self.fresh_lots()
        for name in sorted(outlines, key=lambda name: (name != LANDMARK, -outlines[name].reserve.layers(0).volume)):
            for attempt in range(0 if name in placed else _LANES_EACH + 1):
                if best := lots.ranked(outlines[name], name == LANDMARK, 1):
                    placed[name] = best[0]
                    lots.take(best[0])
                    break
                if attempt == _LANES_EACH or not self._lay_lane(lots.taken):
                    raise Unplannable("settlement.land", f"has no room left for {name}", self.heart.centre)
        self._obstacles = lots.taken
        return placed

    def _lay_lane(self, taken: Mask) -> bool:
        """Out to the nearest good ground that no street serves yet."""
        land, network = self.land, self.network
        goals = (land.room > 0.6) & (distance_to(network.mask | taken, 16) == 16)
        if not (goals.any() and (line := self._route(network.walkable, goals, taken))):
            return False
        network.add(line, _LANE, sparing=taken)
        network.grade()
        return True
