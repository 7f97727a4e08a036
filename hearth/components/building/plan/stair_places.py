"""Decides where each indoor flight of stairs goes, with its headroom, its well in the floor above and its rail."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

from hearth.components.building.forms.built_in_stairs import STAIRS, Flight, flights
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.room_layout import PlannedRoom
from hearth.components.building.plan.shell import Shell
from hearth.components.furniture.arranging import AROUND, Column
from hearth.geometry import Frame, Pos
from hearth.kernel import Stream

#: How many of the best places are tried for one kind of stair.
_PLACES_TRIED = 14
#: The share of a room's remaining floor that must still be reachable once a stair is in it.
_REACHABLE_SHARE = 0.75
#: In cells: a loft with a smaller footprint gets a ladder before any stair is tried.
_SMALL_LOFT = 64
#: In cells: a room with less floor is a poor place for a stair.
_SMALL_ROOM = 24
#: What a place costs in such a room, or in one that works by a fire. Each cell of wall beside a stair saves 1.
_POOR_ROOM_COST = 6
#: The most that chance adds to a place's cost.
_RANDOM_COST = 1.2


@dataclass(eq=False)
class Stairway:
    """A flight as placed between two rooms, with the columns of the rail round its well."""

    shape: Flight
    frame: Frame
    lower: PlannedRoom
    upper: PlannedRoom
    rail: list[Column]


class _Offsets(NamedTuple):
    """A flight that is turned and mirrored, as offsets from the cell where it starts."""

    solid: list[Pos]
    clear: list[Pos]
    #: The columns that it takes from the lower room, and from the upper.
    columns: list[Column]
    well: list[Column]
    arrival: Column


@cache
def _offsets(shape: Flight, turns: int, mirrored: bool) -> _Offsets:
    frame = Frame((0, 0, 0), turns, mirrored)
    solid = [frame.pos(pos) for pos in (*(step.at for step in shape.steps), *shape.newel)]
    return _Offsets(
        solid=solid,
        clear=[frame.pos(pos) for pos in shape.headroom],
        columns=list(dict.fromkeys(pos[::2] for pos in solid if pos[::2] != (0, 0))),
        well=[frame.pos(pos)[::2] for pos in shape.well],
        arrival=frame.pos(shape.arrival)[::2],
    )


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
    """Adds flights one by one, each clear of those before it. `wanted` is the kind that the program asks for."""

    def __init__(self, shell: Shell, rooms: list[PlannedRoom], wanted: str | None, stream: Stream) -> None:
        self._shell = shell
        self._rooms = rooms
        self._wanted = wanted
        self._stream = stream
        #: The steps and the headroom of the flights so far.
        self._solid: set[Pos] = set()
        self._clear: set[Pos] = set()
        self.stairways: list[Stairway] = []

    def climb(self, volume: PlacedVolume, level: int) -> None:
        """Add a flight that joins a level to the one below it."""
        below = [room for room in self._rooms if room.volume is volume and room.level == level - 1]
        above = [room for room in self._rooms if room.volume is volume and room.level == level]
        rise = volume.floor(level) - volume.floor(level - 1)
        forms = self._forms(volume, level, loft=all(room.purpose.loft for room in above))
        for strict, form in product((True, False), forms):
            options = sorted(self._options(flights(form, rise), below, above, strict), key=lambda option: option[0])
            if any(self._take(stairway) for _, stairway in options[:_PLACES_TRIED]):
                return
        why = f"finds no space for {self._wanted or 'any'} stairs up to level {level} of {volume.name}"
        raise BuildingPlanFailed("building.stairs", why)

    def _forms(self, volume: PlacedVolume, level: int, loft: bool) -> list[str]:
        """The kinds of stair to try, in order. A ladder is among them only for a `loft` at the very top."""
        if self._wanted:
            return [self._wanted]
        tower = volume.traits.upright
        weights = {name: kind.weight_in_tower if tower else kind.weight_in_house for name, kind in STAIRS.items()}
        forms = []
        while weights:
            forms.append(self._stream.weighted(weights))
            del weights[forms[-1]]
        if loft and level == volume.top and (volume.attic or tower):
            small = volume.footprint(level).volume < _SMALL_LOFT
            forms.insert(0 if small else len(forms), "ladder")
        return forms

    def _options(
        self, shapes: tuple[Flight, ...], below: list[PlannedRoom], above: list[PlannedRoom], strict: bool
    ) -> Iterator[tuple[float, Stairway]]:
        """Each place where a flight has floor at both ends, with its cost.

        With `strict`, only those that run along walls, and between public rooms if a level has any.
        """
        if strict:
            below = [room for room in below if room.purpose.public] or below
            above = [room for room in above if room.purpose.public] or above
        upper_at = {column: room for room in above for column in room.floor if column not in room.blocked}
        mirrors = (False, True) if shapes[0].turns else (False,)
        for lower, shape, turns, mirrored in product(below, shapes, range(4), mirrors):
            _, _, columns, well, (arrival_x, arrival_z) = _offsets(shape, turns, mirrored)
            poorness = lower.purpose.works_by_fire + (len(lower.floor) < _SMALL_ROOM)
            for x, z in lower.floor:
                upper = upper_at.get((x + arrival_x, z + arrival_z))
                if upper is None or (x, z) in lower.blocked:
                    continue
                taken_below = ((x + dx, z + dz) for dx, dz in columns)
                if not all(column in lower.floor and column not in lower.doorsteps for column in taken_below):
                    continue
                taken_above = ((x + dx, z + dz) for dx, dz in well)
                if not all(upper.vacant(column) and column not in upper.doorsteps for column in taken_above):
                    continue
                along_walls = sum(
                    (x + dx + a, z + dz + b) not in lower.floor for dx, dz in (*columns, (0, 0)) for a, b in AROUND
                )
                if strict and along_walls < (3 if shape.newel else len(columns) - 1):
                    continue
                cost = _RANDOM_COST * self._stream.fraction() - along_walls + _POOR_ROOM_COST * poorness
                yield cost, Stairway(shape, Frame((x, lower.box.y0, z), turns, mirrored), lower, upper, rail=[])

    def _take(self, stairway: Stairway) -> bool:
        """Add a flight, unless it meets a wall, roof or other flight, or cuts off part of a room."""
        shape, frame = stairway.shape, stairway.frame
        lower, upper = stairway.lower, stairway.upper
        x, y, z = frame.origin
        offsets = _offsets(shape, frame.turns, frame.mirrored)
        solid = [(x + dx, y + dy, z + dz) for dx, dy, dz in offsets.solid]
        clear = [(x + dx, y + dy, z + dz) for dx, dy, dz in offsets.clear]
        columns = [(x + dx, z + dz) for dx, dz in offsets.columns]
        well = [(x + dx, z + dz) for dx, dz in offsets.well]
        arrival = (x + offsets.arrival[0], z + offsets.arrival[1])
        floor_y = upper.box.y0 - 1

        if not (self._clear.isdisjoint(solid) and self._solid.isdisjoint([*solid, *clear])):
            return False
        if not all(pos[1] == floor_y or self._shell.is_air(pos) for pos in (*solid, *clear)):
            return False
        if shape.form == "ladder":
            backed = all(self._shell.is_wall(frame.pos((2, height, 0))) for height in range(len(shape.steps)))
            if not (backed and lower.vacant(columns[0])):
                return False
            rail = []
        else:
            rail = _rail(upper, well, top_step=frame.pos(shape.steps[-1].at)[::2], arrival=arrival)
        left_below = len(lower.floor) - len(lower.blocked) - len(columns)
        if reachable(lower, set(columns), [(x, z), *lower.doorsteps]) < left_below * _REACHABLE_SHARE:
            return False
        left_above = len(upper.floor) - len(upper.blocked) - len(well) - len(rail)
        if reachable(upper, {*well, *rail}, [arrival, *upper.doorsteps]) < max(3, left_above * _REACHABLE_SHARE):
            return False

        for earlier in self.stairways:  # a flight that starts where another ends takes the place of its rail
            if earlier.upper is lower:
                earlier.rail = [each for each in earlier.rail if each not in columns]
        self._solid.update(solid)
        self._clear.update(clear)
        lower.blocked.update(dict.fromkeys(columns))
        upper.blocked.update(dict.fromkeys((*well, *rail)))
        lower.doorsteps.append((x, z))
        upper.doorsteps.append(arrival)
        for room in (lower, upper):
            room.openings += [(a, floor_y, b) for a, b in well]
        stairway.rail = rail
        self.stairways.append(stairway)
        return True


def _rail(upper: PlannedRoom, well: list[Column], top_step: Column, arrival: Column) -> list[Column]:
    """The columns round a well that get a fence. The top step and all doorsteps are left open."""
    beside = dict.fromkeys((x + dx, z + dz) for x, z in well if (x, z) != top_step for dx, dz in AROUND)
    kept_open = {*well, arrival, *upper.doorsteps}
    rail = [each for each in beside if upper.vacant(each) and each not in kept_open]
    # Fences join only side to side, so an open corner would leave a lone post.
    return rail + [each for each in _corners(rail) if upper.vacant(each) and each not in kept_open]


def _corners(rail: list[Column]) -> list[Column]:
    """The columns that would join two posts which touch only at a corner."""
    pairs = ((one, other) for one in rail for other in rail if abs(one[0] - other[0]) == abs(one[1] - other[1]) == 1)
    return [corner for corner in dict.fromkeys((one[0], other[1]) for one, other in pairs) if corner not in rail]
