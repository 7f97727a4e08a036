"""Runs the steps that turn a `BuildingSpec` into a `BuildingPlan`, once. `attempts` tries again if one fails."""

from collections.abc import Iterator
from typing import NamedTuple

from hearth.components.building.exterior.choice import plan_exterior
from hearth.components.building.features import Fixture
from hearth.components.building.fittings.places import Outside, plan_fittings
from hearth.components.building.fixtures import FIXTURES
from hearth.components.building.plan.batter import add_batters
from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.components.building.plan.entrance import Entrance, kept_entrance, plan_entrance
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.low_side import plan_low_door
from hearth.components.building.plan.massing.lower_storeys import add_lower_storeys
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.massing.scale import humble_space
from hearth.components.building.plan.massing.size_limit import shift_into
from hearth.components.building.plan.massing.volume_layout import place_volumes
from hearth.components.building.plan.places.balcony_places import (
    OuterDoor,
    balcony_frames,
    plan_balconies,
    plan_balcony,
    plan_doors_to_own_terraces,
    plan_outside_stair,
    plan_terraces,
    plan_upper_door,
)
from hearth.components.building.plan.places.chimney_places import plan_chimneys
from hearth.components.building.plan.places.door_places import join_rooms
from hearth.components.building.plan.places.dormer_places import plan_dormers
from hearth.components.building.plan.places.fixture_places import reserve_or_fail, reserve_place
from hearth.components.building.plan.places.window_places import plan_windows
from hearth.components.building.plan.room_layout import PlannedRoom, divide_into_rooms
from hearth.components.building.plan.room_routes import missing_pieces, place_main_pieces, reserve_routes
from hearth.components.building.plan.shell import NO_VOLUME, Shell
from hearth.components.building.plan.spec import BuildingSpec
from hearth.components.building.plan.wall_faces import WallFace, face_at, walls_and_floors
from hearth.components.building.yards import yard
from hearth.components.common.lot_facts import ROW_END
from hearth.geometry import Box, Pos
from hearth.kernel import Stream

#: The chance that a style's balcony runs along the wall as far as it can.
_LONG_BALCONY = 0.8


class Attempt(NamedTuple):
    """All that one try at a plan depends on."""

    spec: BuildingSpec
    #: A factor on the floor that rooms ask for.
    slack: float
    #: Whether enough attempts are left to give up a plan that works but looks poor.
    choosy: bool = False
    seed: int = 0


def plan_once(attempt: Attempt) -> BuildingPlan:
    """Raises `BuildingPlanFailed` if any step finds no place for something."""
    spec = attempt.spec
    plan = _plan_structure(attempt)
    if spec.scale.plain:
        plan.shell.keep_within(humble_space(plan.shell.volumes, plan.bounds))
    # Decoration has a stream of its own, so that it cannot move a wall or a door.
    decoration = Stream(2 * attempt.seed + 1)
    _add_style_features(spec, plan, decoration)
    plan_exterior(plan, spec.style, decoration)
    if spec.slope and (low_door := plan_low_door(plan, spec.slope)):
        plan.outer_doors.append(low_door)
        _add_door_to_wall(plan.faces, low_door.frame.origin)
    plan_windows(plan, spec.slope, spec.wide_windows)
    if spec.scale.plain and attempt.choosy:
        _check_window_and_furniture(plan)
    add_batters(plan)
    if spec.within and not spec.within.encloses(plan.bounds):
        raise BuildingPlanFailed("building.within", f"has a chimney or other part that reaches beyond {spec.within}")
    return plan


def _check_window_and_furniture(plan: BuildingPlan) -> None:
    """Fail a humble house whose front is blind, or whose living room lacks the pieces that it most wants."""
    main = plan.entrance.volume
    front = [face for face in plan.faces if face.volume is main and face.outer and face.side == "south"]
    if not main.stepped and not any(face.wide or face.narrow or face.gable for face in front):
        raise BuildingPlanFailed("building.windows", "finds no place for a window in its front")
    living_room = next(room for room in plan.rooms if room.purpose is main.rooms[0][0])
    if missing := missing_pieces(living_room):
        raise BuildingPlanFailed("building.furniture", f"has no space for the {missing[0].name} of its first room")


def _plan_structure(attempt: Attempt) -> BuildingPlan:
    """Plan all that the program asks for. Each step takes space from those after it, and any may fail."""
    spec, slack, choosy, seed = attempt
    stream = Stream(2 * seed)

    # The volumes, merged into one shell and divided into rooms.
    volumes = place_volumes(spec, slack, stream)
    add_lower_storeys(volumes, spec.lower_storeys)
    entrance, shell = _fitted_shell(spec, volumes, seed)
    rooms, partitions = divide_into_rooms(spec, shell, entrance)

    # The ways in, between the rooms, and out of upper storeys.
    _reserve_entrance(shell, entrance, rooms)
    stairways, doorways = join_rooms(spec, shell, rooms)
    terraces = dict(plan_terraces(shell, rooms))
    outer_doors = [plan_upper_door(name, door, shell, rooms) for name, door in spec.upper_doors]
    outer_doors += [*terraces.values(), *plan_doors_to_own_terraces(shell, rooms)]
    outer_doors += plan_balconies(spec, shell, rooms, entrance)

    # Inside each room: the routes that stay free, then the hearth, then the main piece of furniture.
    for room in rooms:
        reserve_routes(shell, room, room.stream("routes"))
    chimneys = plan_chimneys(spec, shell, rooms, stream, on_front=not choosy)
    for number, room in enumerate(rooms):
        earlier = sum(other.purpose is room.purpose for other in rooms[:number])
        place_main_pieces(room, earlier, room.stream("main pieces"))

    # The walls, with their doors and fixtures.
    faces, stepped_faces, floors = walls_and_floors(shell, partitions)
    for at in (entrance.door, *(door.at for door in doorways), *(door.frame.origin for door in outer_doors)):
        _add_door_to_wall(faces, at)
    outside = Outside(shell, entrance, faces, stepped_faces, floors)
    fittings = plan_fittings([each for each in spec.fittings if each.stated], outside, seed)
    # Where a fitting shares the front with the door, a sign goes above it.
    raised = spec.door_place == "aside"
    fixtures = {name: (each, reserve_or_fail(shell, entrance, name, each, raised)) for name, each in spec.fixtures}
    fittings += plan_fittings([each for each in spec.fittings if not each.stated], outside, seed)

    return BuildingPlan(
        shell=shell,
        entrance=entrance,
        rooms=rooms,
        stairways=stairways,
        doorways=doorways,
        outer_doors=outer_doors,
        terraces=list(terraces),
        chimneys=chimneys,
        faces=faces,
        stepped_faces=stepped_faces,
        floors=floors,
        fixtures=fixtures,
        fittings=fittings,
    )


def _add_style_features(spec: BuildingSpec, plan: BuildingPlan, stream: Stream) -> None:
    """Add the style's one-off feature, yard and dormers. Each is left out if there is no space for it."""
    plan.feature = stream.weighted(spec.style.features)
    if plan.fittings and plan.feature != "banners":
        plan.feature = "none"  # the front has enough to show
    if not spec.balconies and (door := _style_balcony(plan, stream)):
        plan.outer_doors.append(door)
        _add_door_to_wall(plan.faces, door.frame.origin)
    for name, fixture in _style_fixtures(spec, plan.feature, stream):
        if not plan.fittings and (frame := reserve_place(plan.shell, plan.entrance, fixture)):
            plan.fixtures[name] = fixture, frame
    for number, volume in enumerate(plan.shell.volumes):
        has_cupola = number == 0 and plan.feature == "cupola"
        own = volume.stream("dormers")
        if not volume.open and own.chance(spec.style.dormers) and not volume.traits.upright and not has_cupola:
            plan.dormers[volume] = plan_dormers(plan.shell, number, own)


def _fitted_shell(spec: BuildingSpec, volumes: list[PlacedVolume], seed: int) -> tuple[Entrance, Shell]:
    """The entrance and the shell, kept within the building's box and its lot. It may move the volumes into the box."""

    def planned() -> tuple[Entrance, Shell]:
        if spec.kept and spec.kept.entrance:
            spec.kept.check_unchanged(volumes)
            entrance = kept_entrance(spec.kept.entrance, volumes)
        else:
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
    if spec.columns:
        shell.keep_within(spec.columns.layers(shell.box.y0, shell.box.y1))
    if spec.depth:
        ends = volumes[0].rect.grown(ROW_END)
        if not shell.keep_within(shell.box._replace(x0=ends.x0, x1=ends.x1, z0=entrance.foot[2] + 1 - spec.depth)):
            raise BuildingPlanFailed("building.lot", "is too large for its lot in the row")
    return entrance, shell


def _reserve_entrance(shell: Shell, entrance: Entrance, rooms: list[PlannedRoom]) -> None:
    """Keep the floor inside the front door free, and take the cells under its platform and steps."""
    x, y, z = entrance.door
    hall = next((room for room in rooms if room.box.y0 == y and (x, z - 1) in room.floor), None)
    if hall is None:
        raise BuildingPlanFailed("building.entrance", "has no room behind its front door")
    hall.doorsteps.append((x, z - 1))
    for footprint in (entrance.deck, entrance.steps):
        under = shell.window(footprint.layers(min(0, y - 1), y - 1))
        shell.extra[under] |= shell.body[under] == NO_VOLUME


def _add_door_to_wall(faces: list[WallFace], at: Pos) -> None:
    face = face_at(faces, at)
    if face is None:
        raise BuildingPlanFailed("building.doors", "has a door where two walls meet")
    face.doors.append(face.frame.inverse().pos(at))


def _style_balcony(plan: BuildingPlan, stream: Stream) -> OuterDoor | None:
    """A balcony or outside stair, if that is the style's feature and it fits."""
    shell, entrance = plan.shell, plan.entrance
    frames = [frame for frame in balcony_frames(shell.volumes, None) if face_at(plan.faces, frame.origin)]
    if plan.feature == "outside-stair":
        return plan_outside_stair("", shell, plan.rooms, frames, entrance.lane, backing=entrance.volume.floor(1) + 1)
    if plan.feature == "balcony" and entrance.cover != "balcony":
        return plan_balcony("", shell, plan.rooms, frames, long=stream.chance(_LONG_BALCONY))
    return None


def _style_fixtures(spec: BuildingSpec, feature: str, stream: Stream) -> Iterator[tuple[str, Fixture]]:
    """The style's hoist or bell and its yard, unless the program has a fixture of that name or in such a place."""
    offered = []
    if feature in FIXTURES:
        offered.append((feature, FIXTURES[feature]))
    kind = stream.weighted(spec.style.yards)
    if kind != "none":
        offered.append((kind, yard(kind)))
    for name, fixture in offered:
        if all(fixture.where != asked.where and name != other for other, asked in spec.fixtures):
            yield name.replace("-", "_"), fixture
