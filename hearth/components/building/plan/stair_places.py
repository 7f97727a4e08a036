"""Finding room for each flight of stairs, with its headroom, its well and its rail."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

from hearth.components.building.forms.built_in_stairs import Flight, flight
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.room_layout import PlannedRoom
from hearth.components.building.plan.shell import Shell
from hearth.components.furniture.arranging import AROUND, Column
from hearth.geometry import Frame, Pos
from hearth.kernel import Stream

_ENOUGH = 14


@dataclass(eq=False)
class Stairway:
    shape: Flight
    frame: Frame
    lower: PlannedRoom
    upper: PlannedRoom
    rail: list[Column]


@cache
def _oriented(shape: Flight, frame: Frame) -> tuple[list[Pos], list[Pos], list[Column], list[Column], Column]:
    """Offsets of the solid cells, the clear cells, the columns stood in, the well and the arrival."""
    solid = [frame.pos(pos) for pos in (*(step.at for step in shape.steps), *shape.newel)]
    columns = list(dict.fromkeys(pos[::2] for pos in solid if pos[::2] != (0, 0)))
    well = [frame.pos(pos)[::2] for pos in shape.well]
    return solid, [frame.pos(pos) for pos in shape.headroom], columns, well, frame.pos(shape.arrival)[::2]


def reachable(room: PlannedRoom, taken: set[Column], doorsteps: list[Column]) -> int:
    """How much floor is joined to the portals once some columns are taken; 0 if they are cut off from each other."""
    seen, front = {doorsteps[0]}, [doorsteps[0]]
    while front:
        x, z = front.pop()
        for dx, dz in AROUND:
            if (step := (x + dx, z + dz)) not in seen and step not in taken and room.vacant(step):
                seen.add(step)
                front.append(step)
    return len(seen) if seen.issuperset(doorsteps) else 0


class StairPlanner:
    def __init__(self, shell: Shell, rooms: list[PlannedRoom], wanted: str | None, stream: Stream) -> None:
        self._shell, self._rooms, self._wanted, self._stream = shell, rooms, wanted, stream
        self._solid: set[Pos] = set()
        self._clear: set[Pos] = set()
        self.stairways: list[Stairway] = []

    def climb(self, volume: PlacedVolume, level: int) -> None:
        """Join a level to the one below it."""
        below, above = (
            [room for room in self._rooms if room.volume is volume and room.level == n] for n in (level - 1, level)
        )
        rise = volume.floor(level) - volume.floor(level - 1)
        forms = self._forms(volume, level, all(room.purpose.loft for room in above))
        for strict, form in product((True, False), forms):
            shapes = [flight(form, rise, turn) for turn in ((1, 2, 3) if form == "turning" else (0,))]
            options = sorted(self._options(shapes, below, above, strict), key=lambda option: option[0])
            if any(self._take(stairway) for _, stairway in options[:_ENOUGH]):
                return
        raise BuildingPlanFailed(
            "building.stairs", f"finds no room for {self._wanted or 'any'} stairs up to level {level} of {volume.name}"
        )

    def _forms(self, volume: PlacedVolume, level: int, loft: bool) -> list[str]:
        if self._wanted:
            return [self._wanted]
        weights = (
            {"straight": 1.0, "turning": 3.0, "spiral": 3.0}
            if volume.kind == "tower"
            else {"straight": 5.0, "turning": 4.0, "spiral": 0.6}
        )
        forms = []
        while weights:
            forms.append(self._stream.weighted(weights))
            del weights[forms[-1]]
        if loft and level == volume.top and (volume.attic or volume.kind == "tower"):
            small = volume.footprint(level).volume < 64
            forms.insert(0 if small else len(forms), "ladder")
        return forms

    def _options(
        self, shapes: list[Flight], below: list[PlannedRoom], above: list[PlannedRoom], strict: bool
    ) -> Iterator[tuple[float, Stairway]]:
        """With `strict`, only stairs that hug the walls, between rooms that are meant to be passed through."""
        lowers, uppers = (
            [room for room in on_level if room.purpose.public] or on_level if strict else on_level
            for on_level in (below, above)
        )
        upper_at = {column: room for room in uppers for column in room.floor if column not in room.blocked}
        mirrors = (False,) if shapes[0].form in ("straight", "ladder") else (False, True)
        for lower in lowers:
            y = lower.box.y0
            for shape, turns, mirrored in (
                (shape, turns, mirrored) for shape in shapes for turns in range(4) for mirrored in mirrors
            ):
                _, _, columns, well, (ax, az) = _oriented(shape, Frame((0, 0, 0), turns, mirrored))
                for x, z in lower.floor:
                    upper = upper_at.get((x + ax, z + az))
                    if upper is None or (x, z) in lower.blocked:
                        continue
                    if not all(
                        (x + dx, z + dz) in lower.floor and (x + dx, z + dz) not in lower.doorsteps
                        for dx, dz in columns
                    ):
                        continue
                    if not all(
                        upper.vacant((x + dx, z + dz)) and (x + dx, z + dz) not in upper.doorsteps for dx, dz in well
                    ):
                        continue
                    stairway = Stairway(shape, Frame((x, y, z), turns, mirrored), lower, upper, [])
                    along_walls = sum(
                        (x + dx + a, z + dz + b) not in lower.floor for dx, dz in (*columns, (0, 0)) for a, b in AROUND
                    )
                    if strict and along_walls < (3 if shape.newel else len(columns) - 1):
                        continue
                    cost = (
                        1.2 * self._stream.fraction()
                        - along_walls
                        + 6 * (lower.purpose.works_by_fire + (len(lower.floor) < 24))
                    )
                    yield cost, stairway

    def _take(self, stairway: Stairway) -> bool:
        shape, frame, lower, upper = stairway.shape, stairway.frame, stairway.lower, stairway.upper
        (x, y, z), shell = frame.origin, self._shell
        offsets = _oriented(shape, frame._replace(origin=(0, 0, 0)))
        solid, clear = ([(x + dx, y + dy, z + dz) for dx, dy, dz in each] for each in offsets[:2])
        columns, well = ([(x + dx, z + dz) for dx, dz in each] for each in offsets[2:4])
        arrival, floor_y = (x + offsets[4][0], z + offsets[4][1]), upper.box.y0 - 1
        if not (self._clear.isdisjoint(solid) and self._solid.isdisjoint([*solid, *clear])):
            return False
        if not all(pos[1] == floor_y or shell.is_air(pos) for pos in (*solid, *clear)):
            return False
        if shape.form == "ladder":
            backed = all(shell.is_wall(frame.pos((2, height, 0))) for height in range(len(shape.steps)))
            if not (backed and lower.vacant(columns[0])):
                return False
            rail = []
        else:
            top = frame.pos(shape.steps[-1].at)[::2]
            beside = dict.fromkeys((a + dx, b + dz) for a, b in well if (a, b) != top for dx, dz in AROUND)
            kept_open = {*well, arrival, *upper.doorsteps}
            rail = [each for each in beside if upper.vacant(each) and each not in kept_open]
            # Fences join only side to side, so an open corner would leave a lone post.
            rail += [each for each in _corners(rail) if upper.vacant(each) and each not in kept_open]
        before = len(lower.floor) - len(lower.blocked)
        if reachable(lower, set(columns), [(x, z), *lower.doorsteps]) < (before - len(columns)) * 0.75:
            return False
        left = len(upper.floor) - len(upper.blocked) - len(well) - len(rail)
        if reachable(upper, {*well, *rail}, [arrival, *upper.doorsteps]) < max(3, left * 0.75):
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


def _corners(rail: list[Column]) -> list[Column]:
    """The columns that would join two posts which touch only at a corner."""
    pairs = ((one, other) for one in rail for other in rail if abs(one[0] - other[0]) == abs(one[1] - other[1]) == 1)
    return [corner for corner in dict.fromkeys((one[0], other[1]) for one, other in pairs) if corner not in rail]
