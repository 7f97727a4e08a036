"""Adds a village's streets to its network: the main street, the roads out, a bridge, lanes and tracks."""

from contextlib import AbstractContextManager, suppress
from itertools import islice
from math import hypot

import numpy as np

from hearth.components.settlement.plan.bridge_sites import LANDING, Crossing, crossings
from hearth.components.settlement.plan.landmark_site import landmark_lots
from hearth.components.settlement.plan.lots import Lot
from hearth.components.settlement.plan.organisations import HAMLET, VillageCore
from hearth.components.settlement.plan.roads import Router
from hearth.components.settlement.plan.square_layout import lay_square, place_amenities
from hearth.components.settlement.plan.village_spec import LANDMARK, VillageSpec
from hearth.components.survey.ground_maps import Column, GroundMaps, Point, SitePlanFailed
from hearth.components.survey.view_direction import Outlook
from hearth.components.ways.street_grading import Network
from hearth.environment.masks import averaged, distance_to, spread
from hearth.geometry import STEP, Frame
from hearth.geometry.keys import Mask
from hearth.kernel import Stream

#: In columns: half the width of each kind of street.
_MAIN_STREET_HALF_WIDTH = 2.6
_RING_HALF_WIDTH = 2.0
_ROAD_HALF_WIDTH = 1.6
_LANE_HALF_WIDTH = 1.5
_TRACK_HALF_WIDTH = 1.3
#: A radius that takes in a column and its eight neighbours, so at least one column of the router's grid.
_AROUND = 1.5

_PAVED_ROAD_LENGTH = 5  # columns from the core
_EXITS_APART = 60  # columns between the places at which two roads leave the land

_CROSSINGS_CONSIDERED = 100
_CROSSINGS_ROUTED = 3
_CROSSINGS_APART = 8  # columns
#: A village that already has a road gets a bridge only within this many columns of its centre.
_FARTHEST_BRIDGE = 68

_FARTHEST_BANK = 46  # columns from the centre to the end of a path to the water
_LONGEST_PATH_TO_WATER = 18  # points of a route
_LONGEST_FARM_TRACK = 22  # points of a route
_STEEPEST_FARMLAND = 0.22  # rise over run
_FARMLAND_SERVED = 12  # columns from a street
#: The share of the ground round the end of a farm track that must be unserved farmland.
_LEAST_FARMLAND_SHARE = 0.55
#: A new lane ends this many columns from all streets and lots, where this share of the ground is fit to build on.
_NEW_LANE_CLEARANCE = 16
_NEW_LANE_BUILDABLE_SHARE = 0.6


class VillageStreets:
    """The streets of one plan. A street is only added if it can be graded and walked to from the square."""

    def __init__(self, land: GroundMaps, core: VillageCore, spec: VillageSpec, router: Router) -> None:
        self.land = land
        self.core = core
        self.spec = spec
        self._router = router
        self.network = Network(land)
        #: The columns that new streets keep off.
        self.obstacles = spec.pinned_columns(land)
        #: The village's bridge, if it has one.
        self.crossing: Crossing | None = None
        #: The columns at which roads leave the land.
        self.exits: list[Column] = []
        #: Every street is joined to one of these: a column beside the well, and one beyond the bridge.
        self._anchors = [(core.square[0] + 2, core.square[1])]

    def avoid(self, columns: Mask) -> None:
        """Keep all later streets off some columns."""
        self.obstacles = self.obstacles | columns

    def tentatively(self) -> AbstractContextManager[None]:
        """Take back the streets that are added inside the `with` block if it raises `SitePlanFailed`."""
        return self.network.tentatively(self._anchors)

    def reachable(self, avoided: Mask) -> Mask:
        """Return the columns that a new lane might reach from the streets so far."""
        return self._router.within_reach(self.network.walkable, avoided | self.network.holes)

    def lay_core(self, outlook: Outlook, stream: Stream) -> dict[str, Frame]:
        """Lay the square, the main street and any green. Return the frames of the things on the square."""
        land, core, network = self.land, self.core, self.network
        with self.tentatively():
            if core.green:
                x, z = land.columns
                dx = np.abs(x - core.centre[0])
                dz = np.abs(z - core.centre[1])
                network.holes |= (np.maximum(dx, dz) <= core.green) & (dx + dz <= 2 * core.green - 3)  # an octagon
            y = lay_square(network, core, len(self.spec.outlines), stream)
            network.stone |= network.add(core.line, _RING_HALF_WIDTH if core.green else _MAIN_STREET_HALF_WIDTH)
            amenities = place_amenities(network, core, outlook, y, stream)
            blocked = network.mask & (self.obstacles | ~land.dry)
            if blocked.any() or (network.holes & ~land.dry).any():
                at = tuple(np.argwhere(blocked | network.holes)[0])
                raise SitePlanFailed("settlement.heart", f"has no open ground for a {core.organisation}", at)
        return amenities

    def lay_roads(self) -> None:
        """Lay the road that the program asks for, or one from each end of the main street, and perhaps a bridge."""
        network = self.network
        wanted_exit = self.spec.road
        core_columns = network.mask.copy()
        if not wanted_exit:
            for end in self.core.ends:
                self._lay_road_from(end, core_columns)
        elif line := self._route(network.walkable, self._around(wanted_exit)):
            self._lay_road([*line, wanted_exit])
        if not (wanted_exit and self.exits):
            self._lay_bridge()
        if not self.exits:
            why = "finds no way for a road to leave; road=False does without one"
            raise SitePlanFailed("settlement.road", why, wanted_exit or self.core.centre)
        network.stone |= network.mask & (distance_to(core_columns, _PAVED_ROAD_LENGTH) < _PAVED_ROAD_LENGTH)

    def lay_any_road(self) -> None:
        """Lay one road from any street to the edge of the land, or else over a bridge. There may be no way."""
        if line := self._route(self.network.walkable, self._router.edge):
            self._lay_road(line)
        if not self.exits and self.core.organisation != HAMLET:
            self._lay_bridge()

    def lay_way_to_landmark(self, outlook: Outlook) -> Lot | None:
        """Lay a paved lane to high ground for the landmark, and return the lot there, if there is one."""
        network = self.network
        if LANDMARK not in self.spec.outlines or LANDMARK in self.spec.pinned:
            return None
        before = network.mask.copy()
        closed = self.obstacles | network.mask | network.holes
        for lot in landmark_lots(self.land, outlook, closed, self.spec.outlines[LANDMARK]):
            with suppress(SitePlanFailed):
                self.lay_lane_to_door(LANDMARK, lot)
                network.stone |= network.mask & ~before
                self.avoid(lot.columns(self.land))
                return lot
        return None

    def lay_lane_to_door(self, name: str, lot: Lot) -> None:
        """Lay a lane to the front of a building whose lot is fixed, or raise `SitePlanFailed`."""
        dx, _, dz = STEP[lot.facing]
        gap = max(0, self.spec.outlines[name].reserve.z1) + 4
        front = (lot.door[0] + dx * gap, lot.door[1] + dz * gap)
        line = self._route(self.network.walkable, self._around(front), lot.columns(self.land))
        if not (line and self._try_street([*line, front], _LANE_HALF_WIDTH)):
            raise SitePlanFailed("settlement.lane", f"finds no way for a lane to {name}", front)

    def lay_lane_to_open_ground(self, taken: Mask) -> bool:
        """Lay and grade a lane to the nearest good ground that no street serves. Return whether there was a way."""
        unserved = distance_to(self.network.mask | taken, _NEW_LANE_CLEARANCE) == _NEW_LANE_CLEARANCE
        goals = unserved & (self.land.buildable_share > _NEW_LANE_BUILDABLE_SHARE)
        line = self._route(self.network.walkable, goals, taken) if goals.any() else None
        if not (line and self._try_street(line, _LANE_HALF_WIDTH, taken)):
            return False
        self.network.grade()
        return True

    def lay_lane_between_houses(self, end: Column, houses: Mask) -> bool:
        """Lay and grade a lane to a column, keeping off the houses. Return whether there was a way."""
        line = self._route(self.network.walkable, self._around(end), houses)
        if not (line and self._try_street([*line, end], _LANE_HALF_WIDTH, spread(houses))):
            return False
        self.network.grade()
        return True

    def lay_path_to_water(self) -> None:
        """Lay a short path to a low bank, if there is one near the centre."""
        land = self.land
        bank = land.stroke([self.core.centre], _FARTHEST_BANK) & land.dry & (land.shore == 4)
        bank &= land.floor - land.waterline <= 2
        line = self._route(self.network.walkable, bank) if bank.any() else None
        if line and 1 < len(line) <= _LONGEST_PATH_TO_WATER:
            self._try_street(line, _LANE_HALF_WIDTH)

    def lay_farm_track(self, outlook: Outlook) -> None:
        """Lay a track towards the widest level ground that no street serves, so that it can be farmed."""
        land, network = self.land, self.network
        unserved = land.reached_from(network.mask) & (land.slope < _STEEPEST_FARMLAND) & (land.shore > 3)
        unserved &= distance_to(network.mask | self.obstacles, _FARMLAND_SERVED) == _FARMLAND_SERVED
        share = averaged(np.pad(unserved, 1), _FARMLAND_SERVED)[1:-1, 1:-1] * unserved
        # Ground in front of the village counts for up to half as much again.
        ahead, _ = outlook.ahead_and_aside(*land.columns)
        x, z = np.unravel_index((share * (1 + ahead.clip(-40, 40) / 80)).argmax(), land.shape)
        if share[x, z] <= _LEAST_FARMLAND_SHARE:
            return
        if line := self._route(network.walkable, land.stroke([(int(x), int(z))], 3)):
            self._try_street(line[:_LONGEST_FARM_TRACK], _TRACK_HALF_WIDTH)

    def _around(self, column: Column) -> Mask:
        return self.land.stroke([column], _AROUND)

    def _route(self, starts: Mask, goals: Mask, also_avoided: Mask | None = None) -> list[Point] | None:
        obstacles = self.obstacles | self.network.holes | self.network.bays
        if also_avoided is not None:
            obstacles |= also_avoided
        return self._router.route(starts & ~spread(self.network.bays, 3), goals, obstacles)

    def _try_street(self, line: list[Point], half_width: float, avoided: Mask | None = None) -> bool:
        """Add a street if it can be graded and walked, and return whether it was added."""
        try:
            with self.tentatively():
                self.network.add(line, half_width, self.obstacles if avoided is None else avoided)
        except SitePlanFailed:
            return False
        return True

    def _lay_road_from(self, end: Column, core_columns: Mask) -> None:
        """Lay a road from one end of the main street to the edge of the land, if there is a way."""
        land, centre = self.land, self.core.centre
        start = self._around(end)
        # The second road must not double back beside the first.
        clearance = 8 if self.exits else 3
        avoided = spread(self.network.mask, clearance) & ~land.stroke([end], 14) & ~(core_columns & start)
        # Neither may come back past the square, where the houses will stand.
        avoided |= land.stroke([centre], hypot(*np.subtract(end, centre)) - 5)
        goals = self._router.edge
        if self.exits:
            goals = goals & ~land.stroke(list(self.exits), _EXITS_APART)
        if line := self._route(start, goals, avoided):
            self._lay_road([end, *line])

    def _lay_road(self, line: list[Point]) -> None:
        if self._try_street(line, _ROAD_HALF_WIDTH):
            self._record_exit(line[-1])

    def _record_exit(self, end: Point) -> None:
        """Count a road's end as an exit only if it was laid: on a shore, the last columns may have been cut off."""
        column = int(end[0]), int(end[1])
        if self.network.walkable[column]:
            self.exits.append(column)

    def _lay_bridge(self) -> None:
        """Lay a road over the first crossing that has a route from the streets and another on to the edge."""
        centre = self.core.centre
        tried: list[Column] = []
        for crossing in islice(crossings(self.land, centre), _CROSSINGS_CONSIDERED):
            x, z = crossing.near
            if self.exits and abs(x - centre[0]) + abs(z - centre[1]) > _FARTHEST_BRIDGE:
                continue
            if any(abs(x - other_x) + abs(z - other_z) < _CROSSINGS_APART for other_x, other_z in tried):
                continue
            if self._has_space_for(crossing):
                tried.append(crossing.near)
                if self._try_bridge(crossing) or len(tried) == _CROSSINGS_ROUTED:
                    return

    def _has_space_for(self, crossing: Crossing) -> bool:
        """Return whether a bridge and its landings are clear, and far enough from the streets to reach their level."""
        land, network = self.land, self.network
        blocked = self.obstacles | land.barred | network.bays | network.holes
        if (crossing.deck(land) & (blocked | network.mask)).any():
            return False
        for end in (crossing.near, crossing.far):
            if (land.stroke([crossing.beyond(end, 1), crossing.beyond(end, LANDING)], 2) & blocked).any():
                return False
        x, z = crossing.beyond(crossing.near, 1)
        distance = np.abs(land.columns[0] - x) + np.abs(land.columns[1] - z)
        half_steps = np.abs(network.levels - 2 * crossing.y)
        return not (network.pinned & (half_steps > (distance - 2).clip(0))).any()

    def _try_bridge(self, crossing: Crossing) -> bool:
        """Add a bridge with the roads on both banks, and return whether that was possible."""
        network = self.network
        wanted_exit = self.spec.road
        deck = crossing.deck(self.land)
        near_bank, near_road = (crossing.beyond(crossing.near, steps) for steps in (1, LANDING))
        far_bank, far_road = (crossing.beyond(crossing.far, steps) for steps in (1, LANDING))
        to_bridge = self._route(network.walkable, self._around(near_road), deck)
        if not to_bridge:
            return False
        goals = self._around(wanted_exit) if wanted_exit else self._router.edge
        onward = self._route(self._around(far_road), goals, deck | spread(network.mask, 4))
        if not onward:
            return False
        if wanted_exit:
            onward.append(wanted_exit)
        try:
            with network.tentatively([*self._anchors, far_bank]):
                network.holes |= deck
                network.add([*to_bridge, near_road, near_bank], _ROAD_HALF_WIDTH, self.obstacles)
                network.add([far_bank, far_road, *onward], _ROAD_HALF_WIDTH, self.obstacles)
                for bank in (near_bank, far_bank):
                    landing = self._around(bank) & ~deck
                    network.pin(landing, crossing.y)
                    network.stone |= spread(landing, 2) & network.mask
        except SitePlanFailed:
            return False
        self.crossing = crossing
        self._anchors.append(far_bank)
        self._record_exit(onward[-1])
        return True
