"""One complete plan of a town: its squares, the lines of its streets and wall, and a lot for every building."""

from collections.abc import Sequence
from math import fsum

import numpy as np

from hearth.components.survey.ground_maps import Column, GroundMaps, SitePlanFailed, columns_of
from hearth.components.survey.view_direction import Numbers
from hearth.components.town.plan.lots import Kerb, TownLot, TownLotFinder
from hearth.components.town.plan.squares import TownSquare, lesser_square
from hearth.components.town.plan.street_growth import StreetGrower
from hearth.components.town.plan.terraces import terraces
from hearth.components.town.plan.town_spec import CENTRE, TownSpec
from hearth.components.town.plan.wall_line import (
    closed_to_lanes,
    columns_under_wall,
    inside_ring,
    wall_ring,
    wall_stretches,
)
from hearth.environment import noise
from hearth.environment.masks import distance_to, spread
from hearth.geometry.keys import Mask
from hearth.kernel import Stream

_HOUSES_PER_SQUARE = 35  # terraced houses for each square besides the market
#: Streets are paved, and squares are added, within this share of the inner radius.
_URBAN_SHARE = 0.8
_SMALLEST_WALL_RADIUS = 58  # columns
#: Distances from the market are scaled by 1 plus this, so that the town is not a circle.
_DISTANCE_NOISE = noise(50, 0.2, octaves=1)

# A cost of 1 is as bad as standing one column further from the market.
_SQUARE_BONUS = 45
_MAIN_STREET_BONUS = 22  # also for a quay, or the approach to a bridge
_OUTSIDE_WALL_COST = 45

#: In columns: terraces hem a landmark in, so it keeps this much beside and behind it in case it is reseeded.
_LANDMARK_MARGIN = 3
#: In columns: how far outlying buildings prefer to stand beyond all the others.
_OUTLYING_GAP = 12


class TownPlan:
    """Plans a town round one market, or raises `SitePlanFailed`. Positions are columns of the ground maps."""

    def __init__(self, land: GroundMaps, market: TownSquare, spec: TownSpec, stream: Stream) -> None:
        self.land = land
        self.spec = spec
        self._stream = stream
        self.market = market
        #: All the squares, the market first.
        self.squares = [market]
        #: The columns of the towers of each stretch of wall.
        self.walls: list[list[Column]] = []
        #: The district and lot of each building that is not in a terrace, by name.
        self.free_standing: dict[str, tuple[str, TownLot]] = {}
        #: The district of each terrace, and the lots of its houses by name.
        self.terraces: list[tuple[str, dict[str, TownLot]]] = []
        self.wall_columns = np.zeros(land.shape, np.bool_)
        self.lot_columns = np.zeros(land.shape, np.bool_)
        self._inside_wall = np.ones(land.shape, np.bool_)
        self.grower = StreetGrower(land, market.centre, block_depth=2 * spec.depth + 6, stream=stream)
        x, z = land.columns
        east = x - float(market.centre[0])
        south = z - float(market.centre[1])
        self._from_market = np.sqrt(east * east + south * south) * (1 + _DISTANCE_NOISE(x, z, stream.seed))

        self._grow_main_streets()
        # A landmark on the market may be too large for a block of houses, so it comes before the lanes.
        self._assign_free_standing(self._new_lot_finder(), spec.landmarks[:1], self._cost_near(market), margin=0)
        self._grow_lanes_and_wall()
        self._add_lesser_squares()
        self._assign_remaining_lots()

    @property
    def lots(self) -> dict[str, TownLot]:
        terraced = {name: lot for _, lots in self.terraces for name, lot in lots.items()}
        return terraced | {name: lot for name, (_, lot) in self.free_standing.items()}

    @property
    def paths(self) -> dict[str, str]:
        """The path of each building's plot below the town, by the building's name."""
        paths = {name: f"{district}/{name}" for name, (district, _) in self.free_standing.items()}
        for number, (district, row) in enumerate(self.terraces, 1):
            paths |= {name: f"{district}/terrace_{number}/{name}" for name in row}
        return paths

    @property
    def square_columns(self) -> Mask:
        return np.asarray(np.any([square.columns(self.land) for square in self.squares], axis=0))

    @property
    def sprawl(self) -> float:
        """The sum of the buildings' distances from the market. Outlying buildings do not count."""
        lots = [lot for name, lot in self.lots.items() if name not in self.spec.outlying]
        return fsum(self._from_market[lot.area.centre[::2]] for lot in lots)

    @property
    def urban(self) -> Mask:
        """The inner town, where all streets are paved and there are no fields."""
        return np.asarray(self._inside_wall & (self._from_market < _URBAN_SHARE * self.spec.inner_radius))

    def district_at(self, at: Column) -> str:
        x, z = self.market.centre
        return self.spec.district_at(at[0] - x, at[1] - z)

    def door_cost(self) -> Numbers:
        """Return the cost of having a door at each column."""
        on_main_street = np.zeros(self.land.shape, np.bool_)
        for street in self.grower.streets:
            if street.kind != "lane":
                on_main_street |= self.land.stroke(list(street.points), 4)
        on_square = spread(self.square_columns)
        return np.asarray(self._from_market - _MAIN_STREET_BONUS * on_main_street - _SQUARE_BONUS * on_square)

    def take(self, finder: TownLotFinder, lot: TownLot, margin: int) -> None:
        """Mark a lot as taken, here and in a finder. The finder also keeps `margin` columns free round it."""
        finder.take(lot, margin)
        self.lot_columns[columns_of(lot.area)] = True

    def _grow_main_streets(self) -> None:
        """Grow the four streets that leave the market, a first bridge, and the quays."""
        grower = self.grower
        grower.columns |= self.market.columns(self.land)
        for start, heading in self.market.exits(self._stream):
            grower.add_main_street(start, heading, self.lot_columns)
        grower.add_first_bridge(self.lot_columns)
        grower.add_quays(int(1.2 * self.spec.inner_radius), self.market.columns(self.land, 3))

    def _grow_lanes_and_wall(self) -> None:
        """Grow further bridges and the lanes, which cross the line of the wall only where it can have a gate."""
        land, grower, spec = self.land, self.grower, self.spec
        by_landmark = spread(self.lot_columns, 4)
        ring = []
        if spec.wall:
            ring = wall_ring(self.market.centre, max(spec.inner_radius + 8, _SMALLEST_WALL_RADIUS), self._stream)
        grower.barriers |= land.stroke(list(ring), 1)
        grower.add_more_bridges(int(0.9 * spec.inner_radius), by_landmark | land.stroke(list(ring), 14))
        closed = [
            by_landmark | grower.bridges.decks | closed_to_lanes(land, ring, axis, gated=axis == grower.cross_axis)
            for axis in (0, 1)
        ]
        grower.add_lanes(int(1.5 * spec.outer_radius) + 20, closed)
        if ring:
            self.walls = wall_stretches(land, ring, ~by_landmark, grower.columns)
            self.wall_columns = columns_under_wall(land, self.walls)
            self._inside_wall = inside_ring(land, ring)

    def _add_lesser_squares(self) -> None:
        """Add squares where lanes branch off in the inner town, those nearest the market first."""
        junctions = [street.points[0] for street in self.grower.streets if street.kind == "lane"]
        junctions = [at for at in junctions if self._from_market[at] < _URBAN_SHARE * self.spec.inner_radius]
        junctions.sort(key=lambda at: self._from_market[at])
        for _ in range(len(self.spec.terraced) // _HOUSES_PER_SQUARE):
            if square := lesser_square(self.land, junctions, self.squares, self._closed()):
                self.squares.append(square)

    def _closed(self) -> Mask:
        return self.lot_columns | self.wall_columns | self.grower.bridges.decks

    def _new_lot_finder(self) -> TownLotFinder:
        land = self.land
        levels = np.floor(land.smooth + 0.5).astype(np.int64)
        for square in self.squares:
            levels[square.columns(land, 2)] = square.y
        streets = (self.grower.columns | self.square_columns) & land.dry & ~self.grower.bridges.decks
        return TownLotFinder(land, streets, levels, self._closed())

    def _cost_near(self, square: TownSquare) -> Numbers:
        """Return the distance from a square, less on its north and west, where a building's front gets the sun."""
        x, z = self.land.columns
        east = x - float(square.centre[0])
        south = z - float(square.centre[1])
        distance = distance_to(square.columns(self.land), 90)
        return np.asarray(distance + (np.abs(east) + np.abs(south) + east + south) / 8)

    def _assign_remaining_lots(self) -> None:
        """Assign lots from the centre outward, and then share the ground that is left among the free-standing ones."""
        spec = self.spec
        finder = self._new_lot_finder()
        cost = self.door_cost()
        self._assign_terraces_and_landmarks(finder, cost + _OUTSIDE_WALL_COST * ~self._inside_wall)
        self._assign_free_standing(finder, spec.detached, cost, margin=1)
        town_edge = max([spec.inner_radius, *(self._from_market[lot.street] for lot in self.lots.values())])
        outlying_cost = np.abs(self._from_market - town_edge - _OUTLYING_GAP)
        self._assign_free_standing(finder, spec.outlying, outlying_cost, margin=5)
        lots = [lot for _, lot in self.free_standing.values()]
        widened = finder.widened(lots, self.lot_columns | self._new_lot_finder().taken)
        for (name, (district, _)), lot in zip(self.free_standing.items(), widened, strict=True):
            self.free_standing[name] = district, lot

    def _assign_terraces_and_landmarks(self, finder: TownLotFinder, cost: Numbers) -> None:
        """Assign the terraces round the market, then the other landmarks, and then the terraces along the streets."""
        spec = self.spec
        wanted = len(spec.terraced)
        market_first = np.where(spread(self.market.columns(self.land)), 0.0, cost.clip(1))
        rows = terraces(finder, wanted, spec.depth, market_first, self._stream, cost_below=1)
        for number, name in enumerate(spec.landmarks[1:], 1):
            square = self.squares[number % len(self.squares)]
            self._assign_free_standing(finder, [name], self._cost_near(square), margin=0)
        rows += terraces(finder, wanted - sum(map(len, rows)), spec.depth, cost, self._stream)
        best_first = sorted((lot for row in rows for lot in row), key=lambda lot: cost[lot.frame.origin[::2]])
        if len(best_first) < wanted:
            why = f"has no space left for {wanted - len(best_first)} terraced houses"
            raise SitePlanFailed("settlement.land", why, self.market.centre)
        names = dict(zip(best_first, spec.terraced, strict=True))
        for row in rows:
            district = self.district_at(row[len(row) // 2].street)
            self.terraces.append((district, {names[lot]: lot for lot in row}))
        for lot in best_first:
            self.take(finder, lot, margin=0)

    def _assign_free_standing(self, finder: TownLotFinder, names: Sequence[str], cost: Numbers, margin: int) -> None:
        """Give each of some buildings the cheapest lot that is left.

        A building's form is drawn from its path, which includes its district. So if its lot turns out to lie in
        another district than was expected, it is drawn and placed once more.
        """
        kerbs = finder.by_cost(cost)
        for name in names:
            district = self.district_at(kerbs[-1].at) if kerbs else CENTRE
            lot = self._cheapest_lot(finder, kerbs, district, name)
            if self.district_at(lot.street) != district:
                district = self.district_at(lot.street)
                lot = self._cheapest_lot(finder, kerbs, district, name)
            self.free_standing[name] = district, lot
            self.take(finder, lot, margin)

    def _cheapest_lot(self, finder: TownLotFinder, kerbs: list[Kerb], district: str, name: str) -> TownLot:
        outline = self.spec.outline(district, name)
        if name in self.spec.landmarks:
            reserve = outline.reserve.grown(_LANDMARK_MARGIN, up=0, down=0)._replace(z1=outline.reserve.z1)
            outline = outline._replace(reserve=reserve)
        if lot := next(finder.free_standing(kerbs, outline, setback=1), None):
            return lot
        raise SitePlanFailed("settlement.land", f"has no space left for {name}", self.market.centre)
