"""Runs the steps that turn a `BuildingSpec` into a `BuildingPlan`, and tries again a little larger if one fails."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from hearth.components.building.exterior.choice import plan_exterior
from hearth.components.building.features import Fixture
from hearth.components.building.fittings.places import Outside, plan_fittings
from hearth.components.building.fixtures import FIXTURES
from hearth.components.building.plan.batter import add_batters
from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.components.building.plan.entrance import Entrance, kept_entrance, plan_entrance
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.kept_parts import Kept, volumes_to_keep
from hearth.components.building.plan.low_side import plan_low_door
from hearth.components.building.plan.massing.lower_storeys import add_lower_storeys, exposed_volumes
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.massing.scale import at_scale, cramped_specs, humble_space, specs_to_try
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
from hearth.components.common.lot_facts import ROW_END, Slope
from hearth.geometry import Box, Pos
from hearth.kernel import Stream

_ATTEMPTS = 14
#: Each attempt asks for this share more floor in every room than the one before.
_GROWTH = 0.04
#: A building that must fit a box gets this many attempts for each kind of roof, each with `_SHRINKAGE` less floor.
_CRAMPED_ATTEMPTS = 10
_SHRINKAGE = 0.06
#: So many attempts fail sooner than put a chimney on the front, or leave a humble house bare.
_CHOOSY_ATTEMPTS = 6
#: A humble house gets this many last attempts with a ladder to its loft.
_LADDER_ATTEMPTS = 4
#: The chance that a style's balcony runs along the wall as far as it can.
_LONG_BALCONY = 0.8


class LevelPlan(NamedTuple):
    """A plan for level ground, with the arguments of the attempt that gave it."""

    plan: BuildingPlan
    spec: BuildingSpec
    slack: float
    seed: int


@lru_cache(maxsize=16)
def with_lower_storeys(level: LevelPlan, slope: Slope | None) -> BuildingPlan:
    """The same volumes with a storey under each that stands high; failing that, under the highest, or under none."""
    if slope is None or level.plan.on_stilts:
        return level.plan
    exposed = tuple(exposed_volumes(level.plan.shell.volumes, slope))
    for names in dict.fromkeys(filter(None, (exposed, exposed[:1]))):
        with suppress(BuildingPlanFailed):
            spec = level.spec._replace(slope=slope, lower_storeys=names, columns=level.plan.bounds)
            plan = _attempt(spec, level.slack, level.seed)
            # Trim and plants may reach as far as they did before.
            plan.shell.own = level.plan.shell.own._replace(y0=plan.shell.own.y0)
            fits_plot = level.plan.bounds.layers(0).encloses(plan.bounds.layers(0))
            has_windows = any(face.wide or face.narrow for face in plan.faces if face.level < 0)
            if fits_plot and has_windows and not plan.on_stilts:
                return plan
    return level.plan


@lru_cache(maxsize=16)
def plan_building(spec: BuildingSpec, seed: int) -> LevelPlan | list[BuildingPlanFailed]:
    """A plan, or why each attempt failed. It is cached, since a plot asks for the same one at every place it tries."""
    failures = []
    for attempt, (scaled, slack) in enumerate(_attempts(spec)):
        attempt_seed = seed + (attempt << 64)
        try:
            return LevelPlan(_attempt(scaled, slack, attempt_seed), scaled, slack, attempt_seed)
        except BuildingPlanFailed as failure:
            if not scaled.may_shrink:  # why a larger scale did not fit the box is of no use to anyone
                failures.append(failure)
    return failures


@lru_cache(maxsize=16)
def plan_after_edit(
    spec: BuildingSpec, earlier: LevelPlan, changed: frozenset[str], variant: int
) -> LevelPlan | list[BuildingPlanFailed]:
    """A plan that keeps as much of an earlier one as it can, where the `changed` volumes are gone or drawn again.

    It gives up, in this order: the insides of the other volumes, the entrance, and last their sizes and places.
    """
    volumes = volumes_to_keep(earlier.plan.shell.volumes, changed)
    entered = next((each for each in spec.volumes if each.entrance), spec.volumes[0]).name
    former = earlier.plan.entrance
    entrance = former if entered in volumes and entered == former.volume.name else None
    attempts = [(scaled, slack) for scaled, slack in _attempts(spec) if scaled.scale == earlier.spec.scale]
    nothing_new = len(volumes) == len(spec.volumes)
    for stage, same_entrance in enumerate((entrance, entrance, None)):
        for attempt, (scaled, slack) in enumerate(attempts[:1] if nothing_new and stage == 0 else attempts):
            salt = ((variant * 3 + stage) * len(attempts) + attempt) << 96
            salted = tuple(each._replace(seed=each.seed ^ salt) for each in scaled.volumes)
            kept = Kept(volumes, same_entrance, redraw=salt if stage else 0)
            tried = scaled._replace(volumes=salted, kept=kept)
            with suppress(BuildingPlanFailed):
                return LevelPlan(_attempt(tried, slack, earlier.seed), tried, slack, earlier.seed)
    return plan_building(spec, earlier.seed + variant)


def _attempts(spec: BuildingSpec) -> Iterator[tuple[BuildingSpec, float]]:
    """The spec and the slack of each attempt. To fit a box, the scale is lowered, and then the floor and the roofs."""
    for scaled in specs_to_try(spec):
        for attempt in range(_ATTEMPTS):
            yield scaled, 1 + _GROWTH * attempt
    for cramped in cramped_specs(scaled):
        for attempt in range(_CRAMPED_ATTEMPTS if spec.within else 0):
            yield cramped, 1 - _SHRINKAGE * (attempt + 1)
        for _ in range(_LADDER_ATTEMPTS if scaled.scale == "humble" else 0):
            yield cramped._replace(ladders_first=True), 1 - _SHRINKAGE
    if spec.is_small and not (spec.scale_is_stated or spec.within):
        # Low walls may have no place for something that the program asks for, such as a hoist or a tall shed.
        grand = at_scale(spec, "grand")
        for attempt in range(_ATTEMPTS):
            yield grand, 1 + _GROWTH * attempt


def _attempt(spec: BuildingSpec, slack: float, seed: int) -> BuildingPlan:
    """One try at a plan. `slack` scales the floor that rooms ask for."""
    plan = _plan_structure(spec, slack, seed)
    if spec.scale == "humble":
        plan.shell.keep_within(humble_space(plan.shell.volumes, plan.bounds))
    # Decoration has a stream of its own, so that it cannot move a wall or a door.
    decoration = Stream(2 * seed + 1)
    _add_style_features(spec, plan, decoration)
    plan_exterior(plan, spec.style, decoration)
    if spec.slope and (low_door := plan_low_door(plan, spec.slope)):
        plan.outer_doors.append(low_door)
        _add_door_to_wall(plan.faces, low_door.frame.origin)
    plan_windows(plan, spec.slope)
    if spec.scale == "humble" and _is_early(slack):
        _check_homely(plan)
    add_batters(plan)
    if spec.within and not spec.within.encloses(plan.bounds):
        raise BuildingPlanFailed("building.within", f"has a chimney or other part that reaches beyond {spec.within}")
    return plan


def _is_early(slack: float) -> bool:
    """Whether enough attempts are left to give up a plan that works but looks poor."""
    return 1 <= slack < 1 + _GROWTH * _CHOOSY_ATTEMPTS


def _check_homely(plan: BuildingPlan) -> None:
    """Fail a humble house whose front is blind, or whose living room lacks the pieces that it most wants."""
    main = plan.entrance.volume
    front = [face for face in plan.faces if face.volume is main and face.outer and face.side == "south"]
    if not main.stepped and not any(face.wide or face.narrow or face.gable for face in front):
        raise BuildingPlanFailed("building.windows", "finds no place for a window in its front")
    living_room = next(room for room in plan.rooms if room.purpose is main.rooms[0][0])
    if missing := missing_pieces(living_room):
        raise BuildingPlanFailed("building.furniture", f"has no space for the {missing[0].name} of its first room")


def _plan_structure(spec: BuildingSpec, slack: float, seed: int) -> BuildingPlan:
    """Plan all that the program asks for. Each step takes space from those after it, and any may fail."""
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
    chimneys = plan_chimneys(spec, shell, rooms, stream, on_front=not _is_early(slack))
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
