"""Decides where each indoor flight of stairs goes, with its headroom, its well in the floor above and its rail."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from hearth.components.building.forms.built_in_stairs import STAIRS
from hearth.components.building.forms.checked_flight import CheckedFlight, flights_of
from hearth.components.building.forms.named_form import form_of, title
from hearth.components.building.forms.stair_form import StairForm
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.room_layout import PlannedRoom
from hearth.components.building.plan.shell import Shell
from hearth.components.building.plan.spec import BuildingSpec
from hearth.components.furniture.arranging import AROUND, Column
from hearth.geometry import Frame, Pos, Region
from hearth.kernel import Stream

#: How many of the best places are tried for one kind of stair.
_PLACES_TRIED = 14
#: The share of a room's remaining floor that must still be reachable once a stair is in it.
_REACHABLE_SHARE = 0.75
#: In cells: a loft with a smaller footprint gets a ladder before any stair is tried.
_SMALL_LOFT = 64
#: In cells: a room with less floor is a poor place for a stair, and gets the smallest kind.
_SMALL_ROOM = 24
#: What a place costs in such a room, or in one that works by a fire. Each cell of wall beside a stair saves 1.
_POOR_ROOM_COST = 6
#: The most that chance adds to a place's cost.
_RANDOM_COST = 1.2


@dataclass(eq=False)
class Stairway:
    """A flight as placed between two rooms, with the columns of the rail round its well."""

    shape: CheckedFlight
    frame: Frame
    lower: PlannedRoom
    upper: PlannedRoom
    rail: list[Column]


class _Offsets(NamedTuple):
    """A flight that is turned and mirrored, as offsets from the cell where it starts."""

    solid: list[Pos]
    clear: list[Pos]
    #: The columns that it takes from the lower room, and those of them in which the lower floor is walked on.
    columns: list[Column]
    trodden: list[Column]
    #: The columns that it cuts out of the upper floor, and those together with any others that it takes there.
    well: list[Column]
    above: list[Column]
    #: The columns in which the player is level with the upper floor.
    level: list[Column]
    arrival: Column
    #: How many cells of wall lie beside it when it runs along one.
    wall_wanted: int


@lru_cache(maxsize=1024)
def _offsets(shape: CheckedFlight, turns: int, mirrored: bool) -> _Offsets:
    frame = Frame((0, 0, 0), turns, mirrored)

    def columns_of(cells: Iterable[Pos], but: Pos | None = None) -> list[Column]:
        return list(dict.fromkeys(frame.pos(pos)[::2] for pos in cells if but is None or pos[::2] != but[::2]))

    cells = [*shape.blocks, *shape.path, *shape.trim]
    columns = columns_of((pos for pos in cells if pos[1] < shape.rise), but=(0, 0, 0))
    longest_side = max(Region.of([(x, 0, z) for x, z in columns]).bounds.size)
    return _Offsets(
        solid=[frame.pos(pos) for pos in shape.blocks],
        clear=[frame.pos(pos) for pos in shape.headroom],
        columns=columns,
        trodden=columns_of(pos for pos in shape.path if pos[1] == 0),
        well=columns_of(shape.well),
        above=columns_of([*shape.well, *(pos for pos in cells if pos[1] >= shape.rise)], but=shape.arrival),
        level=columns_of(pos for pos in shape.path if pos[1] == shape.rise),
        arrival=frame.pos(shape.arrival)[::2],
        wall_wanted=min(len(columns) - 1, longest_side),
    )


def _floor_taken(form: StairForm, rise: int) -> float:
    """In cells: the least floor that a form takes from the lower room."""
    return min((len(_offsets(shape, 0, False).columns) for shape in flights_of(form, rise)), default=math.inf)


def reachable(room: PlannedRoom, taken: set[Column], doorsteps: list[Column]) -> int:
    """How many columns can be reached from the doorsteps once some are taken; 0 if the doorsteps are cut apart."""
    seen, front = {doorsteps[0]}, [doorsteps[0]]
    while front:
        x, z = front.pop()
        for dx, dz in AROUND:
            if (step := (x + dx, z + dz)) not in seen and step not in taken and room.vacant(step):
                seen.add(step)
                front.append(step)
    return len(seen) if seen.issuperset(doorsteps) else 0


class StairPlanner:
    """Adds flights one by one, each clear of those before it."""

    def __init__(self, spec: BuildingSpec, shell: Shell, rooms: list[PlannedRoom]) -> None:
        self._spec = spec
        self._shell = shell
        self._rooms = rooms
        #: The steps and the headroom of the flights so far.
        self._solid: set[Pos] = set()
        self._clear: set[Pos] = set()
        self.stairways: list[Stairway] = []

    def climb(self, volume: PlacedVolume, level: int) -> None:
        """Add a flight that joins a level to the one below it."""
        below = [room for room in self._rooms if room.volume is volume and room.level == level - 1]
        above = [room for room in self._rooms if room.volume is volume and room.level == level]
        rise = volume.floor(level) - volume.floor(level - 1)
        stream = volume.stream(f"stairs {level}")
        wanted = self._spec.stairs
        # The compact stair is the last resort: it comes after the others have been tried in every place.
        rounds = [[wanted]] if wanted else [self._forms(volume, below, above, rise, stream), [STAIRS["compact"]]]
        if volume.small and level == volume.top and not wanted:
            # To a sleeping loft, where no stair fits or leaves space for the bed.
            rounds.insert(0 if self._spec.ladders_first else len(rounds), [STAIRS["ladder"]])
        if not (wanted or self._spec.ladders):
            rounds = [[form for form in forms if form is not STAIRS["ladder"]] for forms in rounds]
        for forms in rounds:
            for strict, form in product((True, False), forms):
                places = self._options(flights_of(form, rise), below, above, strict, stream)
                options = sorted(places, key=itemgetter(0))
                if any(self._take(stairway) for _, stairway in options[:_PLACES_TRIED]):
                    return
        if wanted and not flights_of(wanted, rise):
            why = f"needs a rise of {rise} in {volume.name}, for which {title(wanted)} gives no flight"
        else:
            why = f"finds no space for {wanted.name if wanted else 'any'} stairs up to level {level} of {volume.name}"
        raise BuildingPlanFailed("building.stairs", why)

    def _forms(
        self, volume: PlacedVolume, below: list[PlannedRoom], above: list[PlannedRoom], rise: int, stream: Stream
    ) -> list[StairForm]:
        """The style's kinds of stair, in the order in which to try them. A loft at the very top may get a ladder."""
        style = self._spec.style
        weights = dict(style.tower_stairs if volume.traits.upright else style.stairs)
        forms = []
        while weights:
            drawn = stream.weighted(weights)
            del weights[drawn]
            forms.append(form_of(drawn, StairForm, STAIRS))
        if all(len(room.floor) < _SMALL_ROOM for room in below):
            forms = sorted([*forms, STAIRS["compact"]], key=lambda form: _floor_taken(form, rise))
        level = above[0].level
        if all(room.purpose.loft for room in above) and level == volume.top and (volume.attic or volume.traits.upright):
            small = volume.footprint(level).volume < _SMALL_LOFT
            forms.insert(0 if small else len(forms), STAIRS["ladder"])
        return forms

    def _options(
        self,
        shapes: tuple[CheckedFlight, ...],
        below: list[PlannedRoom],
        above: list[PlannedRoom],
        strict: bool,
        stream: Stream,
    ) -> Iterator[tuple[float, Stairway]]:
        """Each place where a flight has floor at both ends, with its cost.

        With `strict`, only those that run along walls, and between public rooms if a level has any.
        """
        if strict:
            below = [room for room in below if room.purpose.public] or below
            above = [room for room in above if room.purpose.public] or above
        upper_at = {column: room for room in above for column in room.floor if column not in room.blocked}
        walls_beside = {room: _walls_beside(room) for room in below}
        usable = {room: {column for column in room.floor if column not in room.doorsteps} for room in below}
        for lower, shape, turns, mirrored in product(below, shapes, range(4), (False, True)):
            if mirrored and shape.size[0] == 1:
                continue  # it is its own mirror image
            offsets = _offsets(shape, turns, mirrored)
            arrival_x, arrival_z = offsets.arrival
            poorness = lower.purpose.works_by_fire + (len(lower.floor) < _SMALL_ROOM)
            for x, z in lower.floor:
                upper = upper_at.get((x + arrival_x, z + arrival_z))
                if upper is None:
                    continue
                taken_below = [(x + dx, z + dz) for dx, dz in offsets.columns]
                if not usable[lower].issuperset(taken_below):
                    continue
                along_walls = sum(map(walls_beside[lower].__getitem__, (*taken_below, (x, z))))
                if strict and along_walls < offsets.wall_wanted:
                    continue
                if not all(lower.vacant((x + dx, z + dz)) for dx, dz in offsets.trodden):
                    continue
                taken_above = ((x + dx, z + dz) for dx, dz in offsets.above)
                if not all(upper.vacant(column) and column not in upper.doorsteps for column in taken_above):
                    continue
                frame = Frame((x, lower.box.y0, z), turns, mirrored)
                if not all(self._shell.is_wall(frame.pos(pos)) for pos in shape.backing):
                    continue
                cost = _RANDOM_COST * stream.fraction() - along_walls + _POOR_ROOM_COST * poorness
                yield cost, Stairway(shape, frame, lower, upper, rail=[])

    def _take(self, stairway: Stairway) -> bool:
        """Add a flight, unless it meets a wall, roof or other flight, or cuts off part of a room."""
        shape, frame = stairway.shape, stairway.frame
        lower, upper = stairway.lower, stairway.upper
        x, y, z = frame.origin
        offsets = _offsets(shape, frame.turns, frame.mirrored)
        solid = [(x + dx, y + dy, z + dz) for dx, dy, dz in offsets.solid]
        clear = [(x + dx, y + dy, z + dz) for dx, dy, dz in offsets.clear]
        columns, well, above, level = (
            [(x + dx, z + dz) for dx, dz in each]
            for each in (offsets.columns, offsets.well, offsets.above, offsets.level)
        )
        arrival = (x + offsets.arrival[0], z + offsets.arrival[1])
        floor_y = upper.box.y0 - 1

        if not (self._clear.isdisjoint(solid) and self._solid.isdisjoint([*solid, *clear])):
            return False
        if not all(pos[1] == floor_y or self._is_air(pos) for pos in (*solid, *clear)):
            return False
        # In a small room a rail would take the floor that its furniture needs.
        rail = _rail(upper, well, level, kept_open={*above, arrival}) if len(upper.floor) >= _SMALL_ROOM else []
        left_below = len(lower.floor) - len(lower.blocked) - len(columns)
        if reachable(lower, set(columns), [(x, z), *lower.doorsteps]) < left_below * _REACHABLE_SHARE:
            return False
        left_above = len(upper.floor) - len(upper.blocked) - len(above) - len(rail)
        if reachable(upper, {*above, *rail}, [arrival, *upper.doorsteps]) < max(3, left_above * _REACHABLE_SHARE):
            return False

        for earlier in self.stairways:  # a flight that starts where another ends takes the place of its rail
            if earlier.upper is lower:
                earlier.rail = [each for each in earlier.rail if each not in columns]
        self._solid.update(solid)
        self._clear.update(clear)
        lower.blocked.update(dict.fromkeys(columns))
        upper.blocked.update(dict.fromkeys((*above, *rail)))
        lower.doorsteps.append((x, z))
        upper.doorsteps.append(arrival)
        for room in (lower, upper):
            room.openings += [(a, floor_y, b) for a, b in well]
        stairway.rail = rail
        self.stairways.append(stairway)
        return True

    def _is_air(self, pos: Pos) -> bool:
        return self._shell.box.has(pos) and self._shell.is_air(pos)


def _walls_beside(room: PlannedRoom) -> dict[Column, int]:
    """For each column of a room's floor, how many of its four neighbours are not floor."""
    return {(x, z): sum((x + dx, z + dz) not in room.floor for dx, dz in AROUND) for x, z in room.floor}


def _rail(upper: PlannedRoom, well: list[Column], level: list[Column], kept_open: set[Column]) -> list[Column]:
    """The columns round a well that get a fence. Doorsteps, and the sides of steps that are `level`, are left open."""
    beside = dict.fromkeys((x + dx, z + dz) for x, z in well if (x, z) not in level for dx, dz in AROUND)
    kept_open = {*kept_open, *upper.doorsteps}
    rail = [each for each in beside if upper.vacant(each) and each not in kept_open]
    # Fences join only side to side, so an open corner would leave a lone post.
    return rail + [each for each in _corners(rail) if upper.vacant(each) and each not in kept_open]


def _corners(rail: list[Column]) -> list[Column]:
    """The columns that would join two posts which touch only at a corner."""
    pairs = ((one, other) for one in rail for other in rail if abs(one[0] - other[0]) == abs(one[1] - other[1]) == 1)
    return [corner for corner in dict.fromkeys((one[0], other[1]) for one, other in pairs) if corner not in rail]
