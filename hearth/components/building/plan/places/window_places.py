"""Decides where in the outer walls the windows go."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product

from hearth.components.building.forms.wall_finish import is_bare_stone
from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.components.building.plan.low_side import is_above_ground
from hearth.components.building.plan.outlines.wall_runs import BAY
from hearth.components.building.plan.roof_surface import FULL, RoofRole
from hearth.components.building.plan.room_layout import PlannedRoom
from hearth.components.building.plan.shell import NO_VOLUME, Shell
from hearth.components.building.plan.stepped_walls import SteppedFace
from hearth.components.building.plan.wall_faces import WallFace
from hearth.components.common.lot_facts import Slope
from hearth.geometry import SIDES, Box, Frame, Pos, Region, shifted


def plan_windows(plan: BuildingPlan, slope: Slope | None, wide_only: bool) -> None:
    """Fill in the sills of each outer wall above the cellar; on a `slope`, of those below that show, too.

    `wide_only` is whether only windows three wide will be built.
    """
    x, y, z = plan.entrance.door
    door_frame = Box(x, y, z, x, y + 2, z) if plan.entrance.plain else Box(x - 1, y, z, x + 1, y + 2, z)
    planner = _WindowPlanner(plan.shell, _cells_that_hide_windows(plan), door_frame, slope)
    faces = [face for face in plan.faces if face.outer and (face.level >= 0 or slope)]
    for face in faces:
        planner.add_windows(face)
    for side in _blank_sides(faces, wide_only):
        planner.add_one_window(side, wide_only)
    for face in faces:
        _open_arches(face, plan.rooms)
    for stepped in plan.stepped_faces:
        if stepped.level >= 0:
            planner.add_stepped_windows(stepped)


def _blank_sides(faces: list[WallFace], wide_only: bool) -> list[list[WallFace]]:
    """The walls, above the cellar, of each side of a volume that would have no window."""
    sides = defaultdict(list)
    for face in faces:
        if face.level >= 0:
            sides[face.volume, face.side].append(face)

    def has_window(face: WallFace) -> bool:
        return bool(face.wide if wide_only else face.wide or face.narrow or face.gable)

    return [side for side in sides.values() if not any(map(has_window, side))]


def _cells_that_hide_windows(plan: BuildingPlan) -> set[Pos]:
    """The cells indoors that need a wall with no window: tall main pieces, stairs, and the backs of fixtures."""
    cells = {frame.pos((0, 0, -2)) for _, frame in plan.fixtures.values()}
    for stairway in plan.stairways:
        cells.update(stairway.frame.pos(pos) for pos in stairway.shape.blocks)
    for room in plan.rooms:
        assert room.space
        for piece, (x, z), facing in room.space.spots:
            frame = Frame.at((x, room.box.y0, z), facing)
            words = piece.stamp.words
            cells.update(frame.pos(pos) for pos, word in words.items() if pos[1] >= 2 or word == "tripwire_hook")
    return cells


def _open_arches(face: WallFace, rooms: list[PlannedRoom]) -> None:
    """Leave the wide bays of an `airy` room without glass."""
    for room in rooms:
        if room.purpose.airy and room.volume is face.volume and room.level == face.level:
            face.arches += [sill for sill in face.wide if room.box.has(face.frame.pos((sill[0], 0, -1)))]
            for sill in face.arches:
                room.openings += Region.of(face.frame.box(Box(-1, 0, 0, 1, face.window_height - 1, 0).moved(*sill)))


class _WindowPlanner:
    """Finds the sills in a wall. No window goes in front of one of the `hidden` cells indoors.

    Positions are in the wall's frame, and `own` holds the wall's cells in the building's frame.
    """

    def __init__(self, shell: Shell, hidden: set[Pos], door_frame: Box, slope: Slope | None) -> None:
        self._door_frame = door_frame
        self._slope = slope
        #: How far to each side of the front door its frame, or the one block of wall beside a plain one, reaches.
        self._door_margin = 1 if door_frame.size[0] == 1 else 2
        self._shell = shell
        self._hidden = hidden
        self._taken = shell.taken()

    def add_windows(self, face: WallFace) -> None:
        own, volume = set(face.cells), face.volume
        if face.height >= 3 or volume.attic:
            for left, right in face.bays:
                self._add_to_bay(face, own, left, right)
        if face.level == volume.top and volume.is_gable(face.side) and not volume.slant:
            self._add_to_gable(face, own)

    def add_one_window(self, side: list[WallFace], wide: bool) -> None:
        """Give some walls one window between them, at the best of all the places where it fits, if there is any."""
        half_width = 1 if wide else 0
        places = []
        for face in side:
            own = set(face.cells)
            for x, y in product(range(1, face.length - 1), range(1, max(2, face.height))):
                by_a_door = any(abs(x - door) <= half_width + 1 for door, _, _ in face.doors)
                if not by_a_door and self._fits(face, own, (x, y), half_width, face.window_height):
                    places.append((face, x, y))

        def flaws(place: tuple[WallFace, int, int]) -> tuple[int, ...]:
            face, x, y = place
            from_post = min((abs(x - post) for post in face.posts), default=face.length)
            cuts_a_post = from_post <= half_width
            # One that must cut a post looks best centred on it.
            return cuts_a_post, y, from_post if cuts_a_post else 0, abs(2 * x + 1 - face.length)

        if places:
            face, x, y = min(places, key=flaws)
            (face.wide if wide else face.narrow).append((x, y, 0))

    def add_stepped_windows(self, face: SteppedFace) -> None:
        """Glass in the middle of each bay, two columns wide where the bay has no middle one; and high in a gable."""
        own, volume = set(face.cells), face.volume
        y = face.frame.origin[1]

        def fitting(columns: Sequence[tuple[int, int]], height: int) -> list[Pos]:
            middle = [(x, y + height, z) for x, z in columns[(len(columns) - 1) // 2 : len(columns) // 2 + 1]]
            return middle if all(self._fits_a_step(own, sill) for sill in middle) else []

        for bay in face.stretch.bays:
            face.sills += fitting(bay[: max(1, len(bay) - 1)] if len(bay) < 3 else bay, 1)
        if face.level == volume.top:
            height = volume.headroom(face.level)
            face.sills += fitting(face.stretch.columns, height + 1 if height >= 3 else 4 if face.sills else 1)

    def _fits_a_step(self, own: set[Pos], sill: Pos) -> bool:
        """Whether two blocks of glass would have wall above and below, a room on one side and open air on another."""
        shell = self._shell
        panes = [sill, shifted(sill, "up")]
        if not (
            own.issuperset(panes) and shell.is_wall(shifted(sill, "down")) and self._is_closed(shifted(sill, "up", 2))
        ):
            return False
        for pane in panes:
            around = [shifted(pane, side) for side in SIDES]
            indoors = any(self._is_indoors(cell, pane != sill) and cell not in self._hidden for cell in around)
            if not indoors or all(self._taken[shell.index(cell)] for cell in around):
                return False
        return True

    def _add_to_gable(self, face: WallFace, own: set[Pos]) -> None:
        """One window high in the middle, or a pair where a post stands there. A low, bare wall gets one below too."""
        middle = face.length // 2
        if face.height < 3 and not (face.wide or face.narrow or face.doors):
            self._add_narrow(face, own, [middle])
            if face.volume.small and not face.narrow and self._fits(face, own, (middle, 0), half_width=0, height=2):
                face.narrow.append((middle, 0, 0))  # under a low ridge, it starts at the floor
        y = max(4, face.height + 1)

        def fits(x: int) -> bool:
            return self._fits(face, own, (x, y), half_width=0, height=2)

        if face.length % 2 == 0:
            face.gable = [(x, y, 0) for x in (middle - 1, middle) if fits(middle - 1) and fits(middle)]
        elif middle in face.posts and not is_bare_stone(face.finish) and fits(middle - 1) and fits(middle + 1):
            face.gable = [(middle - 1, y, 0), (middle + 1, y, 0)]
        elif fits(middle):
            face.gable = [(middle, y, 0)]

    def _add_to_bay(self, face: WallFace, own: set[Pos], left: int, right: int) -> None:
        """A wide window between two posts if it fits, or else a narrow one."""
        span = right - left
        middle = (left + right) // 2
        if span == 3 and 2 * left < face.length - 3:
            middle += 1  # of the two cells, that nearer the middle of the wall
        broad = span > BAY + 1
        doors = [x for x, _, _ in face.doors if left <= x <= right]
        if doors and face.level == 0 and self._door_margin == 1:
            for side in (range(left + 1, min(doors) - 1), range(right - 1, max(doors) + 1, -1)):
                self._add_narrow(face, own, [*side[len(side) // 2 :], *side])
        elif doors:
            if broad and face.level > 0:
                for x in (left + 1, right - 1):
                    if all(abs(x - door) > 1 for door in doors):
                        self._add_narrow(face, own, [x])
        elif span % 2 and left + right == face.length - 1:  # the middle bay of an even wall has no middle column
            gap = 1 if span > BAY + 2 else 0
            for x in ((left + right) // 2 - gap, (left + right) // 2 + 1 + gap):
                self._add_narrow(face, own, [x])
        elif span >= BAY and self._fits(face, own, (middle, 1), half_width=1, height=face.window_height):
            face.wide.append((middle, 1, 0))
            if broad and (not face.volume.traits.upright or span > BAY + 2):
                face.twins[middle, 1, 0] = [(middle - 1, 1, 0), (middle + 1, 1, 0)]
        else:
            self._add_narrow(face, own, sorted(range(left + 1, right), key=lambda x: abs(x - middle)))

    def _add_narrow(self, face: WallFace, own: set[Pos], columns: list[int]) -> None:
        """Add a window one block wide in the first of the columns where it fits."""
        for x in columns:
            if self._fits(face, own, (x, 1), half_width=0, height=face.window_height):
                face.narrow.append((x, 1, 0))
                return

    def _fits(self, face: WallFace, own: set[Pos], sill: tuple[int, int], half_width: int, height: int) -> bool:
        """Whether a window would have wall all round it, a room behind it and open air before it."""
        shell, at = self._shell, face.frame.pos
        x, low = sill
        rows = range(low, low + height)
        by_the_street = face.level == 0 and face.side == "south" and low < 3
        if by_the_street and any(abs(x - door) <= half_width + self._door_margin for door, _, _ in face.doors):
            return False  # its jamb would be the door's surround, to which a pane may not join
        if self._slope and face.level < 0:
            outside = (at((dx, low, 1)) for dx in range(x - half_width, x + half_width + 1))
            if not all(is_above_ground(shell, self._slope, pos) for pos in outside):
                return False
        for dx in range(x - half_width, x + half_width + 1):
            if not (shell.is_wall(at((dx, low - 1, 0))) and self._is_closed(at((dx, low + height, 0)))):
                return False
            for y in rows:
                inside = at((dx, y, -1))
                if at((dx, y, 0)) not in own or inside in self._hidden or not self._is_indoors(inside, y > low):
                    return False
                if self._taken[shell.index(at((dx, y, 1)))]:
                    return False
        jambs = [at((x + dx, y, 0)) for dx in (-half_width - 1, half_width + 1) for y in rows]
        if any(map(self._door_frame.has, jambs)):
            return False  # likewise round a corner
        return shell.body[shell.index(at((x, low, 2)))] == NO_VOLUME and all(map(self._is_closed, jambs))

    def _is_closed(self, pos: Pos) -> bool:
        at = self._shell.index(pos)
        return bool(self._shell.is_wall(pos) or self._shell.shape[at] == FULL or self._shell.party[at])

    def _is_indoors(self, pos: Pos, or_lining: bool) -> bool:
        at = self._shell.index(pos)
        return self._shell.air[at] or (or_lining and self._shell.role[at] == RoofRole.LINING)
