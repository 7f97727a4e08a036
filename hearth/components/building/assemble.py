"""Putting up a planned building: each part is placed through the public protocol, in the order of the trades."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from hearth.components.building.fixtures import sign_lines
from hearth.components.building.parts.balconies import BalconyDeck, OutsideStair, Pergola
from hearth.components.building.parts.chimney import Stack
from hearth.components.building.parts.doors import DOORS, Archway, Door
from hearth.components.building.parts.dormer import Dormer
from hearth.components.building.parts.facade_trim import trim_for
from hearth.components.building.parts.floor import Floor, Podium
from hearth.components.building.parts.porch import Canopy, Court, Portico, Stoop
from hearth.components.building.parts.roof import Roof
from hearth.components.building.parts.roof_ornaments import ornaments_of
from hearth.components.building.parts.room import Room
from hearth.components.building.parts.stairs import Stairs
from hearth.components.building.parts.wall import Elevation, PlannedWall
from hearth.components.building.parts.wall_foot import surround_for
from hearth.components.building.parts.windows import Casement
from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.spec import BuildingSpec
from hearth.components.building.plan.wall_faces import WallFace, face_at
from hearth.components.building.window_choice import glaze
from hearth.components.common.part_names import PartNamer
from hearth.components.furniture.built_in_rooms import PURPOSES
from hearth.geometry import Box, Frame, Pos, Region, shifted
from hearth.kernel import Build, Part, offer_of


class AssemblyInput(NamedTuple):
    """A design, and the choices that do not shape it."""

    spec: BuildingSpec
    plan: BuildingPlan
    window: Part | None
    door: Part | None


def assemble(build: Build, work: AssemblyInput) -> None:
    plan, namer = work.plan, PartNamer(build, work.spec.feature_names)
    _place_floors(namer, plan)
    walls = {face: _wall(namer, plan, face) for face in plan.faces}
    _roofs(namer, work)
    for flue in plan.chimneys:
        build.place(flue.name or namer.name("chimney"), Stack(flue), flue.frame)
    _approach(namer, work)
    for stairway in plan.stairways:
        rail = stairway.frame.inverse().region(Region.of([(x, stairway.upper.box.y0, z) for x, z in stairway.rail]))
        namer.place(
            f"{stairway.upper.volume.name}_stairs_{stairway.upper.level}", Stairs(stairway.shape, rail), stairway.frame
        )
    _outworks(namer, work, walls)
    _doors(namer, work, walls)
    _terraces(namer, plan)
    glaze(namer, plan, work.spec.style, walls, work.window)
    namer.place("trim", trim_for(plan))
    namer.place("surround", surround_for(plan, work.spec.style.greenery))
    _rooms(namer, plan, work.spec.style.furniture)


def _place_floors(namer: PartNamer, plan: BuildingPlan) -> None:
    """Place the plinth and every floor. The deck of a flat roof is left to the roof."""
    shell = plan.shell
    below = shell.box.layers(shell.box.y0, shell.volumes[0].ground_floor - 1)
    cellar_walls = (face.cells for face in plan.faces if face.level < 0)
    plinth = shell.region(shell.solid(below), below) - Region.of(*plan.floors.values(), *cellar_walls)
    namer.place("plinth", Podium(plinth, plan.base))
    for (volume, level), cells in plan.floors.items():
        is_deck = level > volume.top and volume.roof.decked
        if cells and not is_deck:
            namer.place(_floor_name(volume, level), Floor(cells, _coverings(plan, volume, level, cells)))


def _floor_name(volume: PlacedVolume, level: int) -> str:
    if level > volume.top:
        return f"{volume.name}_ceiling"
    if level < 0:
        return f"{volume.name}_cellar_floor"
    return f"{volume.name}_floor_{level}"


def _coverings(plan: BuildingPlan, volume: PlacedVolume, level: int, floor: Region) -> tuple[tuple[str, Region], ...]:
    """The parts of a floor that are not boards: stone in a cellar, and what each room on the ground asks for."""
    coverings = []
    for room in plan.rooms:
        if room.volume is volume and room.level == level and level <= 0:
            kind = room.purpose.floor if level == 0 else "stone"
            if kind != "boards":
                coverings.append((kind, floor & room.box.layers(room.box.y0 - 1)))
    return tuple(coverings)


def _wall(namer: PartNamer, plan: BuildingPlan, face: WallFace) -> str:
    back = face.frame.inverse()
    front = [at for at in face.doors if at == back.pos(plan.entrance.door)]
    others = [at for at in face.doors if at not in front]
    slits = [*face.narrow, *chain(*face.twins.values())]
    cells = back.region(face.cells)
    altitude, upstairs = face.frame.origin[1], face.level > 0
    elevation = Elevation(
        cells, face.posts, face.wide, slits, front, others, altitude, upstairs, face.light, face.gable
    )
    return namer.place(
        face.name, PlannedWall(face.length, face.height, 1, face.finish, elevation=elevation), face.frame
    )


def _roofs(namer: PartNamer, work: AssemblyInput) -> None:
    plan, shell = work.plan, work.plan.shell
    slots = (frame.box(slot) for sites in plan.dormers.values() for frame, slot in sites)
    planned, roofs = Region.of(Region.from_mask(shell.taken(), shell.box.low), *slots), {}
    for number, volume in enumerate(shell.volumes):
        own, dormers = shell.roof == number, tuple(plan.dormers.get(volume, ()))
        cells = Region.from_mask(own, shell.box.low)
        deck = plan.floors[volume, volume.top + 1] if volume.roof.decked else Region()
        cupola = plan.feature == "cupola" and number == 0 and volume.kind != "tower"
        ornaments = tuple(ornaments_of(shell, number, work.spec.style.ridge, volume in plan.terraces, cupola))
        if cells or deck:
            roof = Roof(volume.roof.name, cells, shell.shape[own], shell.role[own], deck, ornaments, planned, dormers)
            roofs[volume] = namer.place(f"{volume.name}_roof", roof)
    if work.window and offer_of(work.window).size[0] > 1:
        return  # a dormer has room only for a narrow light
    for volume, sites in plan.dormers.items():
        for count, (frame, _) in enumerate(sites, 1):
            with namer.optional():
                namer.attach(
                    f"{volume.name}_dormer_{count}", Dormer(work.window or Casement()), roofs[volume], frame.origin
                )


def _approach(namer: PartNamer, work: AssemblyInput) -> None:
    plan, entrance = work.plan, work.plan.entrance
    (x, y, _), volume = entrance.door, entrance.volume
    masonry = volume.finishes[0] == "stucco"
    namer.place("steps", Stoop(entrance.deck, entrance.steps, y - 1, not masonry, entrance.posts))
    if entrance.court and work.spec.courtyard:
        paving = Region.of(entrance.court.layers(-1)) & plan.base.moved(dy=1)
        namer.build.place(work.spec.courtyard, Court(entrance.court, paving, x, entrance.steps.z1))
    if entrance.posts:
        namer.build.place(
            work.spec.porch or namer.name("porch"),
            Portico(entrance.cover, entrance.deck, entrance.posts, x, y - 1, entrance.plate, masonry),
        )


def _hang(namer: PartNamer, plan: BuildingPlan, walls: dict[WallFace, str], name: str, part: Part, at: Pos) -> None:
    face = face_at(plan.faces, at)
    assert face
    namer.attach(name, part, walls[face], at)


def _doors(namer: PartNamer, work: AssemblyInput, walls: dict[WallFace, str]) -> None:
    plan, hang = work.plan, partial(_hang, namer, work.plan, walls)
    (x, y, z), cover = plan.entrance.door, plan.entrance.cover
    sheltered = any(
        door.reach and door.frame.origin[2] >= z and abs(door.frame.origin[0] - x) <= 1 for door in plan.outer_doors
    )
    if cover == "canopy" or (cover == "balcony" and not sheltered):
        namer.build.place(work.spec.porch or namer.name("canopy"), Canopy(), (x, y + 2, z + 1))
    styled = namer.site.random("door").weighted(work.spec.style.doors)
    hang("door", work.door or (DOORS[styled] if isinstance(styled, str) else styled), plan.entrance.door)
    for number, doorway in enumerate(plan.doorways, 1):
        face = face_at(plan.faces, doorway.at)
        arched = doorway.open and face and face.cells.has(shifted(doorway.at, "up", 2))
        hang(f"door_{number}", Archway() if arched else Door(), doorway.at)


def _outworks(namer: PartNamer, work: AssemblyInput, walls: dict[WallFace, str]) -> None:
    plan, build = work.plan, namer.build
    for name, (fixture, _) in plan.fixtures.items():
        asked = name in dict(work.spec.fixtures)
        build.attach(name if asked else namer.name(name), fixture.part, f"{build.id}:for_{name}")
    for door in plan.outer_doors:
        name = door.name or namer.name("balcony" if door.reach else "terrace")
        if door.reach:
            build.place(name, BalconyDeck(*door.reach, door.descent), door.frame)
        if door.descent:
            namer.place(f"{name}_stairs", OutsideStair(door.frame.origin[1], door.descent), door.frame)
        _hang(namer, plan, walls, f"{name}_door", Door(), door.frame.origin)


def _terraces(namer: PartNamer, plan: BuildingPlan) -> None:
    for volume in (
        volume
        for volume in plan.shell.volumes
        if volume.roof.decked and volume.kind != "tower" and not volume.roof.solid
    ):
        deck = volume.footprint(volume.top).grown(-1, 0, 0).layers(volume.plate + 1)
        x, _, z = deck.centre
        with namer.optional():
            namer.place(
                f"{volume.name}_pergola", Pergola(deck.clipped(Box(x - 2, deck.y0, z - 2, x + 2, deck.y0, z + 2)))
            )


def _rooms(namer: PartNamer, plan: BuildingPlan, swaps: Mapping[str, str]) -> None:
    counts: dict[str, int] = {}
    for room in plan.rooms:
        assert room.space
        purpose, y = room.purpose.name, room.box.y0
        counts[purpose] = counts.get(purpose, 0) + 1
        name = purpose + f"_{counts[purpose]}" * (sum(each.purpose.name == purpose for each in plan.rooms) > 1)
        interior = Region.from_mask(room.air, room.box.layers(0).low)
        openings = Region.of(room.openings).moved(dy=-y)
        styled = room.purpose
        if styled is PURPOSES.get(purpose):  # a program's own purpose keeps its pieces
            styled = replace(styled, pieces=tuple(swaps.get(str(piece), piece) for piece in styled.pieces))
        part = Room(
            styled,
            interior,
            tuple(room.space.ways),
            tuple(room.blocked),
            openings,
            tuple(room.space.spots),
            sign_lines(purpose.capitalize(), 14),
            beam_height=max(3, room.volume.headroom(room.level) - 1),
            thresholds=tuple(room.doorsteps),
        )
        namer.place(name, part, Frame((0, y, 0)))
