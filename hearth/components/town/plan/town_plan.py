"""One whole plan of a town: squares, streets and wall, and a lot for every building."""

from collections.abc import Sequence
from math import fsum

import numpy as np

from hearth.components.survey.ground_maps import Column, GroundMaps, SitePlanFailed, columns_of
from hearth.components.survey.view_direction import Numbers
from hearth.components.town.plan.lots import Frontages, Kerb, TownLot
from hearth.components.town.plan.squares import TownSquare, lesser_square
from hearth.components.town.plan.street_growth import Growth
from hearth.components.town.plan.terraces import terraces
from hearth.components.town.plan.wall_line import TOWER, barring, inside, ring_round, stretches
from hearth.components.town.plan.wishes import CENTRE, TownWishes
from hearth.environment import noise
from hearth.environment.masks import distance_to, spread
from hearth.geometry.keys import Mask
from hearth.kernel import Stream

_HOUSES_TO_A_SQUARE, _SQUARES_APART = 35, 56
#: What a place on a square, a main street or a quay is worth, in blocks nearer the centre.
_ON_A_SQUARE, _ON_A_MAIN_STREET, _UNWALLED = 45, 22, 45
#: Terraces hem a landmark in, so it keeps this much around it in case it is drawn again.
_LEEWAY = 3
_UNEVEN_GROWTH = noise(50, 0.2, octaves=1)


class TownPlan:
    def __init__(self, land: GroundMaps, market: TownSquare, wishes: TownWishes, stream: Stream) -> None:
        self.land, self.wishes, self._stream = land, wishes, stream
        self.squares, self.walls = [market], list[list[Column]]()
        #: The district and lot of each building that stands apart; and each terrace with its district.
        self.apart: dict[str, tuple[str, TownLot]] = {}
        self.terraces: list[tuple[str, dict[str, TownLot]]] = []
        #: The ground of the wall, and of the buildings so far.
        self.walled, self.built = np.zeros(land.shape, np.bool_), np.zeros(land.shape, np.bool_)
        self._within = np.ones(land.shape, np.bool_)
        self.growth = Growth(land, market.centre, 2 * wishes.depth + 6, stream)
        x, z = land.columns
        east, south = x - float(market.centre[0]), z - float(market.centre[1])
        self._remote = np.sqrt(east * east + south * south) * (1 + _UNEVEN_GROWTH(x, z, stream.seed))
        self._lay_streets()
        frontages, cost = self._frontages(), self.cost()
        self._allot_centre(frontages, cost + _UNWALLED * ~self._within)
        self._allot_apart(frontages, wishes.detached, cost, margin=1)
        edge = max([wishes.core, *(self._remote[lot.street] for lot in self.lots.values())])
        self._allot_apart(frontages, wishes.outlying, np.abs(self._remote - edge - 12), margin=5)
        lots = frontages.widened([lot for _, lot in self.apart.values()], self.built | self._frontages().taken)
        self.apart = {
            name: (district, lot) for (name, (district, _)), lot in zip(self.apart.items(), lots, strict=True)
        }

    @property
    def lots(self) -> dict[str, TownLot]:
        terraced = {name: lot for _, lots in self.terraces for name, lot in lots.items()}
        return terraced | {name: lot for name, (_, lot) in self.apart.items()}

    @property
    def paths(self) -> dict[str, str]:
        """Of each building's plot, from the town."""
        paths = {name: f"{district}/{name}" for name, (district, _) in self.apart.items()}
        for number, (district, row) in enumerate(self.terraces, 1):
            paths |= {name: f"{district}/terrace_{number}/{name}" for name in row}
        return paths

    @property
    def paved(self) -> Mask:
        return np.asarray(np.any([square.columns(self.land) for square in self.squares], axis=0))

    @property
    def sprawl(self) -> float:
        """How far the buildings stand from the market. Those that are meant to lie out do not count."""
        lots = [lot for name, lot in self.lots.items() if name not in self.wishes.outlying]
        return fsum(self._remote[lot.area.centre[::2]] for lot in lots)

    @property
    def urban(self) -> Mask:
        """Where the streets are paved, and no field is sown."""
        return np.asarray(self._within & (self._remote < 0.8 * self.wishes.core))

    def district_at(self, at: Column) -> str:
        x, z = self.squares[0].centre
        return self.wishes.district_at(at[0] - x, at[1] - z)

    def _lay_streets(self) -> None:
        land, growth, market, wishes = self.land, self.growth, self.squares[0], self.wishes
        growth.laid |= market.columns(land)
        for start, heading in market.exits(self._stream):
            growth.main_street(start, heading, self.built)
        growth.first_bridge(self.built)
        growth.quays(int(1.2 * wishes.core), market.columns(land, 3))
        # A landmark on the market may be too large for a block, so the lanes go round it.
        self._allot_apart(self._frontages(), wishes.landmarks[:1], self._from_square(market), margin=0)
        by_landmark = spread(self.built, 4)
        ring = ring_round(market.centre, max(wishes.core + 8, 58), self._stream) if wishes.wall else []
        growth.parting |= land.stroke(list(ring), 1)
        growth.bridges(int(0.9 * wishes.core), by_landmark | land.stroke(list(ring), 14))
        closed = [
            by_landmark | growth.bridging.decks | barring(land, ring, axis, axis == growth.across) for axis in (0, 1)
        ]
        growth.lanes(int(1.5 * wishes.radius) + 20, closed)
        if ring:
            self.walls, self._within = stretches(land, ring, ~by_landmark, growth.laid), inside(land, ring)
        for towers in self.walls:
            self.walled |= land.stroke(list(towers), 3.2)
            for x, z in towers:
                self.walled |= land.rectangle(
                    x - TOWER // 2 - 2, z - TOWER // 2 - 2, x + TOWER // 2 + 2, z + TOWER // 2 + 2
                )
        forks = [way.points[0] for way in growth.ways if way.kind == "lane"]
        forks = sorted((at for at in forks if self._remote[at] < 0.8 * wishes.core), key=lambda at: self._remote[at])
        for _ in range(len(wishes.terraced) // _HOUSES_TO_A_SQUARE):
            if square := lesser_square(
                land, forks, self.squares, self.built | self.walled | growth.bridging.decks, _SQUARES_APART
            ):
                self.squares.append(square)

    def _frontages(self) -> Frontages:
        land, levels = self.land, np.floor(self.land.smooth + 0.5).astype(np.int64)
        for square in self.squares:
            levels[square.columns(land, 2)] = square.y
        streets = (self.growth.laid | self.paved) & land.dry & ~self.growth.bridging.decks
        return Frontages(land, streets, levels, self.built | self.walled | self.growth.bridging.decks)

    def cost(self) -> Numbers:
        """Of a door at each column."""
        broad = np.zeros(self.land.shape, np.bool_)
        for way in (way for way in self.growth.ways if way.kind != "lane"):
            broad |= self.land.stroke(list(way.points), 4)
        return np.asarray(self._remote - _ON_A_MAIN_STREET * broad - _ON_A_SQUARE * spread(self.paved))

    def _from_square(self, square: TownSquare) -> Numbers:
        """The north and west sides first, from which a building shows its front to the sun."""
        x, z = self.land.columns
        east, south = x - float(square.centre[0]), z - float(square.centre[1])
        return np.asarray(
            distance_to(square.columns(self.land), 90) + (np.abs(east) + np.abs(south) + east + south) / 8
        )

    def _allot_landmarks(self, frontages: Frontages) -> None:
        """One to each lesser square, and then round again."""
        for number, name in enumerate(self.wishes.landmarks[1:], 1):
            self._allot_apart(frontages, [name], self._from_square(self.squares[number % len(self.squares)]), margin=0)

    def _allot_apart(self, frontages: Frontages, names: Sequence[str], cost: Numbers, margin: int) -> None:
        kerbs = frontages.by_cost(cost)
        for name in names:
            if not (found := self._place_for(name, frontages, kerbs)):
                raise SitePlanFailed("settlement.land", f"has no room left for {name}", self.squares[0].centre)
            self.apart[name] = found
            self.take(frontages, found[1], margin)

    def _place_for(self, name: str, frontages: Frontages, kerbs: list[Kerb]) -> tuple[str, TownLot] | None:
        """A building is drawn from its name and its district's, and so is drawn again if it falls in another."""
        district = self.district_at(kerbs[-1].at) if kerbs else CENTRE
        for last in (False, True):
            outline = self.wishes.outline(district, name)
            if name in self.wishes.landmarks:
                roomy = outline.reserve.grown(_LEEWAY, up=0, down=0)._replace(z1=outline.reserve.z1)
                outline = outline._replace(reserve=roomy)
            lot = next(frontages.free_standing(kerbs, outline, setback=1), None)
            if lot is None or last or self.district_at(lot.street) == district:
                return lot and (district, lot)
            district = self.district_at(lot.street)
        return None

    def _allot_centre(self, frontages: Frontages, cost: Numbers) -> None:
        """Houses close in the market before the lesser landmarks take their places, and then line the streets."""
        wishes, market = self.wishes, spread(self.squares[0].columns(self.land))
        left = len(wishes.terraced)
        rows = terraces(frontages, left, wishes.depth, np.where(market, 0.0, cost.clip(1)), self._stream, within=1)
        self._allot_landmarks(frontages)
        left -= sum(map(len, rows))
        rows += terraces(frontages, left, wishes.depth, cost, self._stream)
        best_first = sorted((lot for row in rows for lot in row), key=lambda lot: cost[lot.frame.origin[::2]])
        if left := len(wishes.terraced) - len(best_first):
            raise SitePlanFailed(
                "settlement.land", f"has no room left for {left} terraced houses", self.squares[0].centre
            )
        names = dict(zip(best_first, wishes.terraced, strict=True))
        self.terraces = [
            (self.district_at(row[len(row) // 2].street), {names[lot]: lot for lot in row}) for row in rows
        ]
        for lot in best_first:
            self.take(frontages, lot, 0)

    def take(self, frontages: Frontages, lot: TownLot, margin: int) -> None:
        frontages.take(lot, margin)
        self.built[columns_of(lot.area)] = True
