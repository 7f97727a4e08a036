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
from hearth.components.building.plan.massing.volume_layout import place_volumes
from hearth.components.building.plan.room_layout import PlannedRoom, divide
from hearth.components.building.plan.room_routes import place_main_piece, reserve_routes
from hearth.components.building.plan.shell import NO_VOLUME, Shell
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
def plan_building(spec: BuildingSpec, seed: int) -> BuildingPlan | list[BuildingPlanFailed]:
    """A plan, or why each attempt failed. It is kept, because a plot asks for the same one at every place it tries."""
    failures = []
    slacks = [1 + _GROWTH * attempt for attempt in range(_ATTEMPTS)]
    if spec.within:
        slacks += [1 - _SHRINKAGE * attempt for attempt in range(1, _CRAMPED_ATTEMPTS + 1)]
    for attempt, slack in enumerate(slacks):
        try:
            return _attempt(spec, slack, seed + (attempt << 64))
        except BuildingPlanFailed as failure:
            failures.append(failure)
    return failures


def _attempt(spec: BuildingSpec, slack: float, seed: int) -> BuildingPlan:
    # Ornament has a stream of its own, so that it cannot move a wall or a door.
    stream, ornament = Stream(2 * seed), Stream(2 * seed + 1)
    volumes = place_volumes(spec, slack, stream)
    entrance, shell = _fitted_shell(spec, volumes, seed)
    rooms, partitions = divide(spec, shell, entrance, stream)
    x, y, z = entrance.door
    hall = next((room for room in rooms if room.box.y0 == y and (x, z - 1) in room.floor), None)
    if hall is None:
        raise BuildingPlanFailed("building.entrance", "has no room behind its front door")
    hall.doorsteps.append((x, z - 1))
    for footprint in (entrance.deck, entrance.steps):
        shell.extra[shell.window(footprint.layers(0, y - 1))] |= (
            shell.body[shell.window(footprint.layers(0, y - 1))] == NO_VOLUME
        )
    stairways, doorways = join_rooms(spec, shell, rooms, stream)

    terraces = list(balcony_places.plan_terraces(shell, rooms))
    outer_doors = [balcony_places.plan_upper_door(name, feature, shell, rooms) for name, feature in spec.upper_doors]
    outer_doors += [door for _, door in terraces] + _balconies(spec, shell, rooms, entrance)
    for room in rooms:
        reserve_routes(shell, room, stream)
    chimneys = plan_chimneys(spec, shell, rooms, stream)
    for number, room in enumerate(rooms):
        place_main_piece(room, sum(other.purpose is room.purpose for other in rooms[:number]), stream)
    faces, floors = cut_faces(shell, partitions)
    for at in (entrance.door, *(door.at for door in doorways), *(door.frame.origin for door in outer_doors)):
        _hang(faces, at)
    fixtures = {name: (fixture, asked_place(shell, entrance, name, fixture)) for name, fixture in spec.fixtures}

    # From here on all is the style's ornament, which takes what room is left and cannot fail.
    feature = ornament.weighted(spec.style.features)
    if not spec.balconies and (own := _own_balcony(shell, rooms, entrance, faces, feature, ornament)):
        outer_doors.append(own)
        _hang(faces, own.frame.origin)
    for name, fixture in _own_fixtures(spec, feature, ornament):
        if frame := free_place(shell, entrance, fixture):
            fixtures[name] = fixture, frame
    dormers = {
        volume: dormer_places.plan_dormers(shell, n, ornament)
        for n, volume in enumerate(volumes)
        if ornament.chance(spec.style.dormers) and not (volume.kind == "tower" or (n == 0 and feature == "cupola"))
    }
    windows = WindowPlanner(shell, _masked(rooms, stairways, [frame for _, frame in fixtures.values()]))
    for face in faces:
        if face.outer and face.level >= 0:
            windows.glaze(face)
            _open_arches(face, rooms)
    planned = BuildingPlan(
        shell,
        entrance,
        rooms,
        stairways,
        doorways,
        outer_doors,
        [volume for volume, _ in terraces],
        chimneys,
        faces,
        floors,
        dormers,
        fixtures,
        feature,
    )
    if spec.within and not spec.within.encloses(planned.bounds):
        raise BuildingPlanFailed("building.within", f"has a chimney or other part that reaches beyond {spec.within}")
    return planned


def _fitted_shell(spec: BuildingSpec, volumes: list[PlacedVolume], seed: int) -> tuple[Entrance, Shell]:
    """The entrance and the shell, held to the building's box and its lot. The masses may be moved into the box."""

    def planned() -> tuple[Entrance, Shell]:
        entrance = plan_entrance(spec, volumes, Stream(seed))
        return entrance, Shell([*volumes, entrance.shelter] if entrance.shelter else volumes)

    entrance, shell = planned()
    if spec.within:
        extent = Box.around([shell.bounds(), entrance.approach, entrance.court or entrance.steps])
        east, south = shift_into(spec.within, extent)
        if east or south:
            for volume in volumes:
                volume.move(east, south)
            entrance, shell = planned()
        if not shell.keep_within(spec.within):
            raise BuildingPlanFailed("building.within", f"has a roof above or a cellar below {spec.within}")
    if spec.depth:
        ends = volumes[0].rect.grown(ROW_END)
        if not shell.keep_within(shell.box._replace(x0=ends.x0, x1=ends.x1, z0=entrance.foot[2] + 1 - spec.depth)):
            raise BuildingPlanFailed("building.lot", "is too large for its lot in the row")
    return entrance, shell


def _hang(faces: list[WallFace], at: Pos) -> None:
    if (face := face_at(faces, at)) is None:
        raise BuildingPlanFailed("building.doors", "has a door where two walls meet")
    face.doors.append(face.frame.inverse().pos(at))


def _balconies(spec: BuildingSpec, shell: Shell, rooms: list[PlannedRoom], entrance: Entrance) -> list[OuterDoor]:
    """The one that covers the front door, and those asked for."""
    wanted = [
        (name, balcony_places.balcony_frames(shell.volumes, feature.on), feature.stairs)
        for name, feature in spec.balconies
    ]
    if entrance.cover == "balcony":
        frames = balcony_places.wall_frames(entrance.volume, 1, "south")
        above = [frame for frame in frames if abs(frame.origin[0] - entrance.door[0]) <= 1]
        wanted.insert(0, (spec.porch or "", above, False))
    doors = []
    for name, frames, stairs in wanted:
        if stairs:
            door = balcony_places.plan_outside_stair(name, shell, rooms, frames, entrance.lane, backing=3)
        else:
            door = balcony_places.plan_balcony(name, shell, rooms, frames, long=True)
        if door:
            doors.append(door)
        elif name:
            raise BuildingPlanFailed(
                "building.balcony", f"finds no free upper wall for {name}" + " and its stairs" * bool(stairs)
            )
    return doors


def _own_balcony(
    shell: Shell, rooms: list[PlannedRoom], entrance: Entrance, faces: list[WallFace], feature: str, stream: Stream
) -> OuterDoor | None:
    frames = [frame for frame in balcony_places.balcony_frames(shell.volumes, None) if face_at(faces, frame.origin)]
    if feature == "outside-stair":
        return balcony_places.plan_outside_stair(
            "", shell, rooms, frames, entrance.lane, backing=entrance.volume.floor(1) + 1
        )
    if feature == "balcony" and entrance.cover != "balcony":
        return balcony_places.plan_balcony("", shell, rooms, frames, long=stream.chance(0.8))
    return None


def _own_fixtures(spec: BuildingSpec, feature: str, stream: Stream) -> Iterator[tuple[str, Fixture]]:
    """The style's, where the program has none in such a place or with that name."""
    kind = stream.weighted(spec.style.yards)
    for name, fixture in ((feature, FIXTURES.get(feature)), (kind, None if kind == "none" else yard(kind))):
        if fixture and all(fixture.where != asked.where and name != other for other, asked in spec.fixtures):
            yield name.replace("-", "_"), fixture


def _open_arches(face: WallFace, rooms: list[PlannedRoom]) -> None:
    """The wide bays of an airy room are left unglazed."""
    for room in (
        room for room in rooms if room.purpose.airy and (room.volume, room.level) == (face.volume, face.level)
    ):
        face.arches += [sill for sill in face.wide if room.box.has(face.frame.pos((sill[0], 0, -1)))]
        for sill in face.arches:
            room.openings += Region.of(face.frame.box(Box(-1, 0, 0, 1, face.light - 1, 0).moved(*sill)))


def _masked(rooms: list[PlannedRoom], stairways: list[Stairway], fixtures: list[Frame]) -> set[Pos]:
    """The cells indoors that need a blind wall: tall main pieces, stairs, and the backs of fixtures."""
    masked = {frame.pos((0, 0, -2)) for frame in fixtures}
    for stairway in stairways:
        masked.update(stairway.frame.pos(step.at) for step in stairway.shape.steps)
    for room in rooms:
        for piece, (x, z), facing in room.space.spots if room.space else ():
            frame, words = Frame.at((x, room.box.y0, z), facing), piece.stamp.words
            masked.update(frame.pos(pos) for pos, word in words.items() if pos[1] >= 2 or word == "tripwire_hook")
    return masked
