"""Working out a plan in the order of its trades. A failed attempt is redrawn a little larger."""

from collections.abc import Iterator
from functools import lru_cache

from hearth.components.building.features import Fixture
from hearth.components.building.fixtures import FIXTURES
from hearth.components.building.plan import balcony_places, dormer_places
from hearth.components.building.plan.balcony_places import OuterDoor
from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.components.building.plan.chimney_places import plan_chimneys
from hearth.components.building.plan.door_places import join_rooms
from hearth.components.building.plan.entrance import Entrance, plan_entrance
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.fixture_places import asked_place, free_place
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.massing.size_limit import shift_into
from hearth.components.building.plan.massing.volume_layout import place_masses
from hearth.components.building.plan.room_layout import PlannedRoom, divide
from hearth.components.building.plan.room_routes import place_main_piece, reserve_routes
from hearth.components.building.plan.shell import NOBODY, Shell
from hearth.components.building.plan.spec import BuildingSpec
from hearth.components.building.plan.stair_places import Stairway
from hearth.components.building.plan.wall_faces import WallFace, cut_faces, face_at
from hearth.components.building.plan.window_places import WindowPlanner
from hearth.components.building.yards import yard
from hearth.components.common.lot_facts import ROW_END
from hearth.geometry import Box, Frame, Pos, Region
from hearth.kernel import Stream

_ATTEMPTS = 14
_GROWTH = 0.04
#: A building that is held to a box then tries ever smaller rooms.
_CRAMPED_ATTEMPTS = 30
_SHRINKAGE = 0.02


@lru_cache(maxsize=16)
def design(brief: BuildingSpec, seed: int) -> BuildingPlan | list[BuildingPlanFailed]:
    """A plan, or why each attempt failed. It is kept, because a plot asks for the same one at every place it tries."""
    failures = []
    slacks = [1 + _GROWTH * attempt for attempt in range(_ATTEMPTS)]
    if brief.within:
        slacks += [1 - _SHRINKAGE * attempt for attempt in range(1, _CRAMPED_ATTEMPTS + 1)]
    for attempt, slack in enumerate(slacks):
        try:
            return _attempt(brief, slack, seed + (attempt << 64))
        except BuildingPlanFailed as failure:
            failures.append(failure)
    return failures


def _attempt(brief: BuildingSpec, slack: float, seed: int) -> BuildingPlan:
    # Ornament has a stream of its own, so that it cannot move a wall or a door.
    stream, ornament = Stream(2 * seed), Stream(2 * seed + 1)
    masses = place_masses(brief, slack, stream)
    entrance, shell = _fitted_shell(brief, masses, seed)
    chambers, partitions = divide(brief, shell, entrance, stream)
    x, y, z = entrance.door
    hall = next((room for room in chambers if room.box.y0 == y and (x, z - 1) in room.floor), None)
    if hall is None:
        raise BuildingPlanFailed("building.entrance", "has no room behind its front door")
    hall.portals.append((x, z - 1))
    for footprint in (entrance.deck, entrance.steps):
        shell.extra[shell.window(footprint.layers(0, y - 1))] |= (
            shell.body[shell.window(footprint.layers(0, y - 1))] == NOBODY
        )
    stairways, doorways = join_rooms(brief, shell, chambers, stream)

    terraces = list(balcony_places.plan_terraces(shell, chambers))
    outer_doors = [balcony_places.plan_upper_door(name, wish, shell, chambers) for name, wish in brief.upper_doors]
    outer_doors += [door for _, door in terraces] + _balconies(brief, shell, chambers, entrance)
    for room in chambers:
        reserve_routes(shell, room, stream)
    flues = plan_chimneys(brief, shell, chambers, stream)
    for number, room in enumerate(chambers):
        place_main_piece(room, sum(other.purpose is room.purpose for other in chambers[:number]), stream)
    faces, floors = cut_faces(shell, partitions)
    for at in (entrance.door, *(door.at for door in doorways), *(door.frame.origin for door in outer_doors)):
        _hang(faces, at)
    fixtures = {name: (fixture, asked_place(shell, entrance, name, fixture)) for name, fixture in brief.fixtures}

    # From here on all is the style's ornament, which takes what room is left and cannot fail.
    feature = ornament.weighted(brief.style.features)
    if not brief.balconies and (own := _own_balcony(shell, chambers, entrance, faces, feature, ornament)):
        outer_doors.append(own)
        _hang(faces, own.frame.origin)
    for name, fixture in _own_fixtures(brief, feature, ornament):
        if frame := free_place(shell, entrance, fixture):
            fixtures[name] = fixture, frame
    dormers = {
        mass: dormer_places.plan_dormers(shell, n, ornament)
        for n, mass in enumerate(masses)
        if ornament.chance(brief.style.dormers) and not (mass.kind == "tower" or (n == 0 and feature == "cupola"))
    }
    glazier = WindowPlanner(shell, _masked(chambers, stairways, [frame for _, frame in fixtures.values()]))
    for face in faces:
        if face.outer and face.level >= 0:
            glazier.glaze(face)
            _open_arches(face, chambers)
    planned = BuildingPlan(
        shell,
        entrance,
        chambers,
        stairways,
        doorways,
        outer_doors,
        [mass for mass, _ in terraces],
        flues,
        faces,
        floors,
        dormers,
        fixtures,
        feature,
    )
    if brief.within and not brief.within.encloses(planned.bounds):
        raise BuildingPlanFailed("building.within", f"has a chimney or other part that reaches beyond {brief.within}")
    return planned


def _fitted_shell(brief: BuildingSpec, masses: list[PlacedVolume], seed: int) -> tuple[Entrance, Shell]:
    """The entrance and the shell, held to the building's box and its lot. The masses may be moved into the box."""

    def planned() -> tuple[Entrance, Shell]:
        entrance = plan_entrance(brief, masses, Stream(seed))
        return entrance, Shell([*masses, entrance.shelter] if entrance.shelter else masses)

    entrance, shell = planned()
    if brief.within:
        extent = Box.around([shell.bounds(), entrance.approach, entrance.court or entrance.steps])
        east, south = shift_into(brief.within, extent)
        if east or south:
            for mass in masses:
                mass.move(east, south)
            entrance, shell = planned()
        if not shell.keep_within(brief.within):
            raise BuildingPlanFailed("building.within", f"has a roof above or a cellar below {brief.within}")
    if brief.depth:
        ends = masses[0].rect.grown(ROW_END)
        if not shell.keep_within(shell.box._replace(x0=ends.x0, x1=ends.x1, z0=entrance.foot[2] + 1 - brief.depth)):
            raise BuildingPlanFailed("building.lot", "is too large for its lot in the row")
    return entrance, shell


def _hang(faces: list[WallFace], at: Pos) -> None:
    if (face := face_at(faces, at)) is None:
        raise BuildingPlanFailed("building.doors", "has a door where two walls meet")
    face.doors.append(face.frame.inverse().pos(at))


def _balconies(brief: BuildingSpec, shell: Shell, chambers: list[PlannedRoom], entrance: Entrance) -> list[OuterDoor]:
    """The one that covers the front door, and those asked for."""
    wishes = [
        (name, balcony_places.balcony_frames(shell.masses, wish.on), wish.stairs) for name, wish in brief.balconies
    ]
    if entrance.cover == "balcony":
        frames = balcony_places.wall_frames(entrance.mass, 1, "south")
        above = [frame for frame in frames if abs(frame.origin[0] - entrance.door[0]) <= 1]
        wishes.insert(0, (brief.porch or "", above, False))
    doors = []
    for name, frames, stairs in wishes:
        if stairs:
            door = balcony_places.plan_outside_stair(name, shell, chambers, frames, entrance.lane, backing=3)
        else:
            door = balcony_places.plan_balcony(name, shell, chambers, frames, long=True)
        if door:
            doors.append(door)
        elif name:
            raise BuildingPlanFailed(
                "building.balcony", f"finds no free upper wall for {name}" + " and its stairs" * bool(stairs)
            )
    return doors


def _own_balcony(
    shell: Shell, chambers: list[PlannedRoom], entrance: Entrance, faces: list[WallFace], feature: str, stream: Stream
) -> OuterDoor | None:
    frames = [frame for frame in balcony_places.balcony_frames(shell.masses, None) if face_at(faces, frame.origin)]
    if feature == "outside-stair":
        return balcony_places.plan_outside_stair(
            "", shell, chambers, frames, entrance.lane, backing=entrance.mass.floor(1) + 1
        )
    if feature == "balcony" and entrance.cover != "balcony":
        return balcony_places.plan_balcony("", shell, chambers, frames, long=stream.chance(0.8))
    return None


def _own_fixtures(brief: BuildingSpec, feature: str, stream: Stream) -> Iterator[tuple[str, Fixture]]:
    """The style's, where the program has none in such a place or with that name."""
    kind = stream.weighted(brief.style.yards)
    for name, fixture in ((feature, FIXTURES.get(feature)), (kind, None if kind == "none" else yard(kind))):
        if fixture and all(fixture.where != asked.where and name != other for other, asked in brief.fixtures):
            yield name.replace("-", "_"), fixture


def _open_arches(face: WallFace, chambers: list[PlannedRoom]) -> None:
    """The wide bays of an airy room are left unglazed."""
    for room in (room for room in chambers if room.purpose.airy and (room.mass, room.level) == (face.mass, face.level)):
        face.arches += [sill for sill in face.wide if room.box.has(face.frame.pos((sill[0], 0, -1)))]
        for sill in face.arches:
            room.openings += Region.of(face.frame.box(Box(-1, 0, 0, 1, face.light - 1, 0).moved(*sill)))


def _masked(chambers: list[PlannedRoom], stairways: list[Stairway], fixtures: list[Frame]) -> set[Pos]:
    """The cells indoors that need a blind wall: tall main pieces, stairs, and the backs of fixtures."""
    masked = {frame.pos((0, 0, -2)) for frame in fixtures}
    for stairway in stairways:
        masked.update(stairway.frame.pos(step.at) for step in stairway.shape.steps)
    for room in chambers:
        for piece, (x, z), facing in room.space.spots if room.space else ():
            frame, words = Frame.at((x, room.box.y0, z), facing), piece.stamp.words
            masked.update(frame.pos(pos) for pos, word in words.items() if pos[1] >= 2 or word == "tripwire_hook")
    return masked
