"""One whole plan: the heart, the roads from it, and a lot for every building."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice
from math import fsum, hypot, sqrt
from typing import NamedTuple

import numpy as np

from hearth.components.plots.building_outline import Outline
from hearth.components.settlement.plan.bridge_sites import Crossing, crossings, plan_jetty
from hearth.components.settlement.plan.landmark_site import eminent_lots
from hearth.components.settlement.plan.lots import EASY, HARD, BuildingRole, Lot, Lots, Terms
from hearth.components.settlement.plan.organisations import HAMLET, Heart
from hearth.components.settlement.plan.roads import Router
from hearth.components.settlement.plan.square_layout import furnish, lay_square
from hearth.components.survey.ground_maps import Column, GroundMaps, Point, SitePlanFailed
from hearth.components.survey.view_direction import Outlook
from hearth.components.ways.lamp_spacing import add_lamps
from hearth.components.ways.street_grading import Network
from hearth.environment.masks import averaged, distance_to, spread
from hearth.geometry import STEP, Frame
from hearth.geometry.keys import Mask
from hearth.kernel import Stream

_STREET, _RING, _ROAD, _LANE, _TRACK = 2.6, 2.0, 1.6, 1.5, 1.3
#: The most bends in a walk to the water, and in a farm lane.
_SHORT_WALK, _LONGEST_LANE = 18, 22
#: Farmland is no steeper than this, and a street serves it so far.
_ARABLE, _SERVED = 0.22, 12
#: Roads are paved this far from the heart.
_PAVED = 5
_LANES_EACH, _BRIDGE_WITHIN, _CROSSINGS, _WALK = 2, 68, 100, 46
#: Two roads leave at least this far apart.
_APART = 60
_CLOSE, _ONE_SIDED = 12.5, 1.25
#: On cramped land: how many lots are tried for a lane of their own, and how many columns from the centre they may lie.
_DRIVES_TRIED = 5
_FARTHEST_LOT = 64
LANDMARK = "landmark"


class VillageWishes(NamedTuple):
    outlines: Mapping[str, Outline]
    pinned: Mapping[str, Lot]
    #: Where the road is to leave.
    road: Column | None
    roadless: bool
    fields: bool
    #: The buildings that may be left out where there is no room for them.
    spare: Sequence[str] = ()

    def taken(self, land: GroundMaps) -> Mask:
        areas = (lot.columns(land) for lot in self.pinned.values())
        return np.asarray(np.any([np.zeros(land.shape, np.bool_), *areas], axis=0))


class Village:
    """Frames are in the settlement's own coordinates.

    A `cramped` plan makes do: its houses choose their ground before any road is laid, it may have no road, it asks
    more of footings, and it leaves out spare buildings.
    """

    def __init__(
        self, land: GroundMaps, heart: Heart, wishes: VillageWishes, router: Router, seed: int, cramped: bool
    ) -> None:
        self.cramped = cramped
        self.land, self.heart, self.wishes, self._router, self.seed = land, heart, wishes, router, seed
        self.network, self.outlook = Network(land), Outlook.of(land, heart.centre)
        #: The height that is kept for the landmark.
        self._eminence: Lot | None = None
        self.amenities: dict[str, Frame] = {}
        self.crossing: Crossing | None = None
        self.exits: list[Column] = []
        #: From these, every street can be walked to: a place beside the well, and one beyond the bridge.
        self._anchors = [(heart.square[0] + 2, heart.square[1])]
        self._obstacles = wishes.taken(land)
        with self.network.tentatively(self._anchors):
            self._lay_heart()
        #: The bays of the square. Those of lamps come later, and may lie on a lot.
        self._furnished = self.network.bays.copy()
        if not cramped:
            self._lay_ascent()
        if not cramped or wishes.road:
            self._lay_roads()
        for name, lot in wishes.pinned.items():
            self._lay_drive(name, lot)
        self.network.grade()
        self.lots, taken = self._allot()
        # This goes round the houses, which would otherwise have to stand back from the square.
        self._obstacles = self._obstacles | taken & ~(self.network.mask | self.network.holes | land.barred)
        if cramped and not (wishes.road or wishes.roadless):
            self._lay_way_out()
        self._lay_walk_to_water()
        self._lay_farm_lane()
        self.network.grade()
        self.jetty = plan_jetty(self.network, self._obstacles, heart.square)
        self.lamps = add_lamps(self.network, avoided=taken)

    def _lay_heart(self) -> None:
        land, heart, network = self.land, self.heart, self.network
        stream = Stream(self.seed)
        if heart.green:
            a, b = land.columns
            a, b = np.abs(a - heart.centre[0]), np.abs(b - heart.centre[1])
            network.holes |= (np.maximum(a, b) <= heart.green) & (a + b <= 2 * heart.green - 3)
        y = lay_square(network, heart, len(self.wishes.outlines), stream)
        network.stone |= network.add(heart.line, _RING if heart.green else _STREET)
        self.amenities = furnish(network, heart, self.outlook, y, stream)
        if (blocked := network.mask & (self._obstacles | ~land.dry)).any() or (network.holes & ~land.dry).any():
            raise SitePlanFailed(
                "settlement.heart",
                f"has no open ground for a {heart.organisation}",
                tuple(np.argwhere(blocked | network.holes)[0]),
            )

    def _route(self, starts: Mask, goals: Mask, also: Mask | None = None) -> list[Point] | None:
        obstacles = self._obstacles | self.network.holes | self.network.bays
        return self._router.route(
            starts & ~spread(self.network.bays, 3), goals, obstacles if also is None else obstacles | also
        )

    def _lay_roads(self) -> None:
        land, network, wanted = self.land, self.network, self.wishes.road
        heart = network.mask.copy()
        if self.wishes.roadless:
            return
        if wanted and (line := self._route(network.walkable, land.stroke([wanted], 1.5))):
            self._lay_road([*line, wanted])
        for end in self.heart.ends if not wanted else ():
            start = land.stroke([end], 1.5)
            # The second road does not double back beside the first.
            others = spread(network.mask, 3 + 5 * bool(self.exits)) & ~land.stroke([end], 14) & ~(heart & start)
            # Nor does either come back past the square, where the houses want to be.
            others |= land.stroke([self.heart.centre], hypot(*np.subtract(end, self.heart.centre)) - 5)
            edge = self._router.edge & ~land.stroke(list(self.exits), _APART) if self.exits else self._router.edge
            if line := self._route(start, edge, others):
                self._lay_road([end, *line])
        if not (wanted and self.exits):
            self._lay_bridge()
        if not self.exits:
            raise SitePlanFailed(
                "settlement.road",
                "finds no way for a road to leave; road=False does without one",
                wanted or self.heart.centre,
            )
        network.stone |= network.mask & (distance_to(heart, _PAVED) < _PAVED)

    def _lay_way_out(self) -> None:
        """One road from any street to the edge, or else over a bridge, if there is a way."""
        if line := self._route(self.network.walkable, self._router.edge):
            self._lay_road(line)
        if not self.exits and self.heart.organisation != HAMLET:
            self._lay_bridge()

    def _lay(self, line: list[Point], half_width: float, sparing: Mask | None = None) -> bool:
        """Add a street if it can be graded and walked."""
        with suppress(SitePlanFailed):
            with self.network.tentatively(self._anchors):
                self.network.add(line, half_width, self._obstacles if sparing is None else sparing)
            return True
        return False

    def _lay_road(self, line: list[Point]) -> None:
        if self._lay(line, _ROAD):
            self._leave_at(line[-1])

    def _leave_at(self, end: Point) -> None:
        """A road is a way out only if its last column was laid: on a shore, that may have been cut off."""
        if self.network.walkable[column := (int(end[0]), int(end[1]))]:
            self.exits.append(column)

    def _lay_bridge(self) -> None:
        land, network, centre, wanted = self.land, self.network, self.heart.centre, self.wishes.road
        tried: list[Column] = []
        for crossing in islice(crossings(land, centre), _CROSSINGS):
            near, far = crossing.near, crossing.far
            remote = abs(near[0] - centre[0]) + abs(near[1] - centre[1]) > _BRIDGE_WITHIN
            if (
                len(tried) == 3
                or (remote and self.exits)
                or any(abs(near[0] - x) + abs(near[1] - z) < 8 for x, z in tried)
            ):
                continue
            deck = crossing.deck(land)
            stubs = [[crossing.beyond(end, 1), crossing.beyond(end, 4)] for end in (near, far)]
            blocked = self._obstacles | land.barred | network.bays | network.holes
            if (deck & (blocked | network.mask)).any() or any(
                (land.stroke(list(stub), 2) & blocked).any() for stub in stubs
            ):
                continue
            rise = np.abs(network.levels - 2 * crossing.y)
            steps = np.abs(land.columns[0] - stubs[0][0][0]) + np.abs(land.columns[1] - stubs[0][0][1])
            if (network.pinned & (rise > (steps - 2).clip(0))).any():
                continue  # too near a street to reach its level
            tried.append(near)
            to_bridge = self._route(network.walkable, land.stroke([stubs[0][1]], 1.5), deck)
            goal = land.stroke([wanted], 1.5) if wanted else self._router.edge
            onward = to_bridge and self._route(land.stroke([stubs[1][1]], 1.5), goal, deck | spread(network.mask, 4))
            if to_bridge and onward:
                beyond = [*stubs[1], *onward, *([wanted] if wanted else [])]
                with suppress(SitePlanFailed):
                    self._lay_over(crossing, deck, [*to_bridge, *stubs[0][::-1]], beyond)
                    return

    def _lay_over(self, crossing: Crossing, deck: Mask, to_bridge: list[Point], beyond: list[Point]) -> None:
        network, far_bank = self.network, crossing.beyond(crossing.far, 1)
        with network.tentatively([*self._anchors, far_bank]):
            network.holes |= deck
            network.add(to_bridge, _ROAD, self._obstacles)
            network.add(beyond, _ROAD, self._obstacles)
            for end in (crossing.near, crossing.far):
                landing = self.land.stroke([crossing.beyond(end, 1)], 1.5) & ~deck
                network.pin(landing, crossing.y)
                network.stone |= spread(landing, 2) & network.mask
        self.crossing = crossing
        self._anchors.append(far_bank)
        self._leave_at(beyond[-1])

    def _lay_drive(self, name: str, lot: Lot) -> None:
        """A lane to the front of a building whose place is settled."""
        (dx, _, dz), land = STEP[lot.facing], self.land
        gap = max(0, self.wishes.outlines[name].reserve.z1) + 4
        front = (lot.door[0] + dx * gap, lot.door[1] + dz * gap)
        line = self._route(self.network.walkable, land.stroke([front], 1.5), lot.columns(land))
        if not (line and self._lay([*line, front], _LANE)):
            raise SitePlanFailed("settlement.lane", f"finds no way for a lane to {name}", front)

    def _lay_walk_to_water(self) -> None:
        land = self.land
        bank = land.stroke([self.heart.centre], _WALK) & land.dry & (land.shore == 4)
        bank &= land.floor - land.waterline <= 2
        if bank.any() and (line := self._route(self.network.walkable, bank)) and 1 < len(line) <= _SHORT_WALK:
            self._lay(line, _LANE)

    def _lay_farm_lane(self) -> None:
        """Out to the broadest level ground that no street serves, if there is any, so that it can be farmed."""
        land, network = self.land, self.network
        if not self.wishes.fields:
            return
        unserved = land.reached_from(network.mask) & (land.slope < _ARABLE) & (land.shore > 3)
        unserved &= distance_to(network.mask | self._obstacles, _SERVED) == _SERVED
        breadth = averaged(np.pad(unserved, 1), _SERVED)[1:-1, 1:-1] * unserved
        ahead, _ = self.outlook.seen(*land.columns)
        x, z = np.unravel_index((breadth * (1 + ahead.clip(-40, 40) / 80)).argmax(), land.shape)
        if breadth[x, z] > 0.55 and (line := self._route(network.walkable, land.stroke([(int(x), int(z))], 3))):
            self._lay(line[:_LONGEST_LANE], _TRACK)

    def _lay_ascent(self) -> None:
        """A paved way up to a height for the landmark."""
        network, before = self.network, self.network.mask.copy()
        if LANDMARK not in self.wishes.outlines or LANDMARK in self.wishes.pinned:
            return
        closed = self._obstacles | network.mask | network.holes
        for lot in eminent_lots(self.land, self.outlook, closed, self.wishes.outlines[LANDMARK]):
            with suppress(SitePlanFailed):
                self._lay_drive(LANDMARK, lot)
                network.stone |= network.mask & ~before
                self._eminence, self._obstacles = lot, self._obstacles | lot.columns(self.land)
                return

    def fresh_lots(self) -> Lots:
        lots = Lots(self.network, self._furnished, self.outlook, self._eminence, self.seed)
        for lot in self.wishes.pinned.values():
            lots.take(lot)
        return lots

    @property
    def sprawl(self) -> float:
        """How far the houses stand from the centre, where 1 is about as far as so many should."""
        houses = [lot.area.centre for name, lot in self.lots.items() if name != LANDMARK]
        total = fsum(hypot(x - self.heart.centre[0], z - self.heart.centre[1]) for x, _, z in houses)
        one_sided = _ONE_SIDED if self.heart.organisation == "waterfront" else 1
        return total / (_CLOSE * one_sided * sqrt(len(houses) + 2) * len(houses)) if houses else 0

    def role_of(self, name: str) -> BuildingRole:
        """On a waterfront, the lowest house may stand over the water."""
        outlines = self.wishes.outlines
        lowest = min(outlines, key=lambda other: outlines[other].reserve.volume)
        wades = name == lowest and self.heart.organisation == "waterfront" and len(outlines) > 3
        return BuildingRole.LANDMARK if name == LANDMARK else BuildingRole.WADER if wades else BuildingRole.HOUSE

    def _allot(self) -> tuple[dict[str, Lot], Mask]:
        """The pinned buildings come first; on cramped land, the spare ones come last."""
        outlines, placed, lots = self.wishes.outlines, dict(self.wishes.pinned), self.fresh_lots()
        spare = self.wishes.spare if self.cramped else ()
        for name in sorted(outlines, key=lambda name: (name in spare, *self._precedence(name))):
            if name in placed:
                continue
            if lot := self._squeezed_in(name, lots, placed) if self.cramped else self._fronting(name, lots):
                placed[name] = lot
                lots.take(lot)
            elif name not in spare:
                width, _, depth = outlines[name].reserve.size
                why = f"has no room left for {name}, which takes {width} x {depth}"
                raise SitePlanFailed("settlement.land", why, self.heart.centre)
        return placed, lots.taken

    def _precedence(self, name: str) -> tuple[bool, int]:
        """The landmark and then the bulkiest; in a hamlet, whichever takes the most ground."""
        reserve = self.wishes.outlines[name].reserve
        if self.heart.organisation == HAMLET:
            return False, -reserve.layers(0).volume
        return name != LANDMARK, -reserve.volume

    def _fronting(self, name: str, lots: Lots) -> Lot | None:
        """A lot on a street. Lanes are added when frontage runs out."""
        for lanes in range(_LANES_EACH + 1):
            if best := lots.ranked(self.wishes.outlines[name], self.role_of(name), 1):
                return best[0]
            if lanes == _LANES_EACH or not self._lay_lane(lots.taken):
                break
        return None

    def _squeezed_in(self, name: str, lots: Lots, placed: Mapping[str, Lot]) -> Lot | None:
        """A lot on a street, or else one with a lane of its own. Hard ground is the last resort."""
        outline, role, land = self.wishes.outlines[name], self.role_of(name), self.land
        houses = self._obstacles.copy()
        for lot in placed.values():
            houses |= lot.walls(land)
        for terms in (EASY, HARD):
            if best := lots.ranked(outline, role, 1, terms):
                return best[0]
            reach = self._router.within_reach(self.network.walkable, spread(houses, 2) | self.network.holes)
            reach &= land.stroke([self.heart.centre], _FARTHEST_LOT)
            for lot, end in lots.unserved(outline, role, _DRIVES_TRIED, terms, reach):
                with suppress(SitePlanFailed):
                    return self._served(name, lots, terms, end, houses | lot.walls(land))
        return None

    def _served(self, name: str, lots: Lots, terms: Terms, end: Column, houses: Mask) -> Lot:
        """Lay a lane to a column, and give the best lot then. The lane is taken back if there is none."""
        network = self.network
        with network.tentatively(self._anchors):
            line = self._route(network.walkable, self.land.stroke([end], 1.5), houses)
            if line and self._lay([*line, end], _LANE, spread(houses)):
                network.grade()
                if best := lots.ranked(self.wishes.outlines[name], self.role_of(name), 1, terms):
                    return best[0]
            raise SitePlanFailed("settlement.lane", f"finds no way for a lane to {name}", end)

    def _lay_lane(self, taken: Mask) -> bool:
        """Out to the nearest good ground that no street serves yet."""
        land, network = self.land, self.network
        goals = (land.room > 0.6) & (distance_to(network.mask | taken, 16) == 16)
        if not (
            goals.any() and (line := self._route(network.walkable, goals, taken)) and self._lay(line, _LANE, taken)
        ):
            return False
        network.grade()
        return True
