"""One complete plan of a village: its streets, and a lot for every building."""

from math import fsum, hypot, sqrt

from hearth.components.settlement.plan.jetty_site import plan_jetty
from hearth.components.settlement.plan.lot_assignment import assign_lots
from hearth.components.settlement.plan.lots import LotFinder
from hearth.components.settlement.plan.organisations import VillageCore
from hearth.components.settlement.plan.roads import Router
from hearth.components.settlement.plan.village_spec import LANDMARK, VillageSpec
from hearth.components.settlement.plan.village_streets import VillageStreets
from hearth.components.survey.ground_maps import GroundMaps
from hearth.components.survey.view_direction import Outlook
from hearth.components.ways.lamp_spacing import add_lamps
from hearth.kernel import Stream

#: In columns: the houses of a compact village stand this far from its centre on average, times the square root of
#: their number.
_COMPACT_DISTANCE = 12.5
#: A waterfront has houses on one side only, so they may stand this many times further out.
_WATERFRONT_STRETCH = 1.25


class VillagePlan:
    """Plans a village round one core, or raises `SitePlanFailed`. Frames are in the settlement's own coordinates.

    A `cramped` plan is for difficult land. Its houses choose their ground before any road is laid, it may have no
    road, it accepts higher footings, and it leaves out optional buildings that do not fit.
    """

    def __init__(
        self, land: GroundMaps, core: VillageCore, spec: VillageSpec, *, router: Router, seed: int, cramped: bool
    ) -> None:
        self.land = land
        self.core = core
        self.spec = spec
        self.seed = seed
        self.cramped = cramped
        self.outlook = Outlook.of(land, core.centre)
        self.streets = streets = VillageStreets(land, core, spec, router)
        self.network = streets.network

        #: The frames of the well and of the other things on the square, by name.
        self.amenities = streets.lay_core(self.outlook, Stream(seed))
        # Copied now, because the bays of lamps are added later and may lie on a lot.
        self._square_bays = self.network.bays.copy()
        self._landmark_site = None if cramped else streets.lay_way_to_landmark(self.outlook)
        if not spec.roadless and (spec.road or not cramped):
            streets.lay_roads()
        for name, lot in spec.pinned.items():
            streets.lay_lane_to_door(name, lot)
        self.network.grade()

        finder = self.new_lot_finder()
        self.lots = assign_lots(streets, finder, cramped)

        # These streets go round the houses, which would otherwise have to stand back from the square.
        streets.avoid(finder.taken & ~(self.network.mask | self.network.holes | land.barred))
        if cramped and not (spec.road or spec.roadless):
            streets.lay_any_road()
        streets.lay_path_to_water()
        if spec.fields:
            streets.lay_farm_track(self.outlook)
        self.network.grade()
        self.jetty = plan_jetty(self.network, streets.obstacles, core.square)
        self.lamps = add_lamps(self.network, avoided=finder.taken)

    def new_lot_finder(self) -> LotFinder:
        """Return a finder in which only the pinned buildings have taken their lots."""
        finder = LotFinder(self.network, self._square_bays, self.outlook, self._landmark_site, self.seed)
        for lot in self.spec.pinned.values():
            finder.take(lot)
        return finder

    @property
    def sprawl(self) -> float:
        """The houses' mean distance from the centre, scaled so that a compact village of this size scores 1."""
        houses = [lot.area.centre for name, lot in self.lots.items() if name != LANDMARK]
        if not houses:
            return 0
        total = fsum(hypot(x - self.core.centre[0], z - self.core.centre[1]) for x, _, z in houses)
        stretch = _WATERFRONT_STRETCH if self.core.organisation == "waterfront" else 1
        return total / (_COMPACT_DISTANCE * stretch * sqrt(len(houses) + 2) * len(houses))
