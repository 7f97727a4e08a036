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
from hearth.components.building.plan.spec import BuildingSpec
from hearth.components.building.plan.wall_faces import WallFace, face_at
from hearth.components.building.window_choice import glaze
from hearth.components.common.part_names import PartNamer
from hearth.components.furniture.built_in_rooms import PURPOSES
from hearth.geometry import Box, Frame, Pos, Region, shifted
from hearth.kernel import Build, Part, offer_of


class Commission(NamedTuple):
    """A design, and the choices that do not shape it."""

    brief: BuildingSpec
    design: BuildingPlan
    window: Part | None
    door: Part | None


def erect(build: Build, work: Commission) -> None:
    design, crew = work.design, PartNamer(build, work.brief.feature_names)
    _floors(crew, work)
    walls = {face: _wall(crew, design, face) for face in design.faces}
    _roofs(crew, work)
    for flue in design.flues:
        build.place(flue.name or crew.name("chimney"), Stack(flue), flue.frame)
    _approach(crew, work)
    for stairway in design.stairways:
        rail = stairway.frame.inverse().region(Region.of([(x, stairway.upper.box.y0, z) for x, z in stairway.rail]))
        crew.place(
            f"{stairway.upper.mass.name}_stairs_{stairway.upper.level}", Stairs(stairway.shape, rail), stairway.frame
        )
    _outworks(crew, work, walls)
    _doors(crew, work, walls)
    _terraces(crew, design)
    glaze(crew, design, work.brief.style, walls, work.window)
    crew.place("trim", trim_for(design))
    crew.place("surround", surround_for(design, work.brief.style.greenery))
    _rooms(crew, design, work.brief.style.furniture)


def _floors(crew: PartNamer, work: Commission) -> None:
    design, shell = work.design, work.design.shell
    below = shell.box.layers(shell.box.y0, shell.masses[0].ground_floor - 1)
    plinth = shell.region(shell.solid(below), below) - Region.of(
        *design.floors.values(), *(face.cells for face in design.faces if face.level < 0)
    )
    crew.place("plinth", Podium(plinth, design.base))
    for (mass, level), cells in design.floors.items():
        if cells and not (level > mass.top and mass.roof.decked):
            kinds = (
                (room.purpose.floor if level == 0 else "stone", cells & room.box.layers(room.box.y0 - 1))
                for room in design.chambers
                if (room.mass, room.level) == (mass, level) and level <= 0
            )
            coverings = tuple((kind, covered) for kind, covered in kinds if kind != "boards")
            name = f"{mass.name}_{'ceiling' if level > mass.top else 'cellar_floor' if level < 0 else f'floor_{level}'}"
            crew.place(name, Floor(cells, coverings))


def _wall(crew: PartNamer, design: BuildingPlan, face: WallFace) -> str:
    back = face.frame.inverse()
    front = [at for at in face.doors if at == back.pos(design.entrance.door)]
    others = [at for at in face.doors if at not in front]
    slits = [*face.narrow, *chain(*face.twins.values())]
    cells = back.region(face.cells)
    altitude, upstairs = face.frame.origin[1], face.level > 0
    elevation = Elevation(
        cells, face.posts, face.wide, slits, front, others, altitude, upstairs, face.light, face.gable
    )
    return crew.place(face.name, PlannedWall(face.length, face.height, 1, face.finish, elevation=elevation), face.frame)


def _roofs(crew: PartNamer, work: Commission) -> None:
    design, shell = work.design, work.design.shell
    slots = (frame.box(slot) for sites in design.dormers.values() for frame, slot in sites)
    planned, roofs = Region.of(Region.from_mask(shell.taken(), shell.box.low), *slots), {}
    for number, mass in enumerate(shell.masses):
        own, dormers = shell.roof == number, tuple(design.dormers.get(mass, ()))
        cells = Region.from_mask(own, shell.box.low)
        deck = design.floors[mass, mass.top + 1] if mass.roof.decked else Region()
        cupola = design.feature == "cupola" and number == 0 and mass.kind != "tower"
        ornaments = tuple(ornaments_of(shell, number, work.brief.style.ridge, mass in design.terraces, cupola))
        if cells or deck:
            roof = Roof(mass.roof.name, cells, shell.shape[own], shell.role[own], deck, ornaments, planned, dormers)
            roofs[mass] = crew.place(f"{mass.name}_roof", roof)
    if work.window and offer_of(work.window).size[0] > 1:
        return  # a dormer has room only for a narrow light
    for mass, sites in design.dormers.items():
        for count, (frame, _) in enumerate(sites, 1):
            with crew.optional():
                crew.attach(f"{mass.name}_dormer_{count}", Dormer(work.window or Casement()), roofs[mass], frame.origin)


def _approach(crew: PartNamer, work: Commission) -> None:
    design, entrance = work.design, work.design.entrance
    (x, y, _), mass = entrance.door, entrance.mass
    masonry = mass.finishes[0] == "stucco"
    crew.place("steps", Stoop(entrance.deck, entrance.steps, y - 1, not masonry, entrance.posts))
    if entrance.court and work.brief.courtyard:
        paving = Region.of(entrance.court.layers(-1)) & design.base.moved(dy=1)
        crew.build.place(work.brief.courtyard, Court(entrance.court, paving, x, entrance.steps.z1))
    if entrance.posts:
        crew.build.place(
            work.brief.porch or crew.name("porch"),
            Portico(entrance.cover, entrance.deck, entrance.posts, x, y - 1, entrance.plate, masonry),
        )


def _hang(crew: PartNamer, design: BuildingPlan, walls: dict[WallFace, str], name: str, part: Part, at: Pos) -> None:
    face = face_at(design.faces, at)
    assert face
    crew.attach(name, part, walls[face], at)


def _doors(crew: PartNamer, work: Commission, walls: dict[WallFace, str]) -> None:
    design, hang = work.design, partial(_hang, crew, work.design, walls)
    (x, y, z), cover = design.entrance.door, design.entrance.cover
    sheltered = any(
        door.reach and door.frame.origin[2] >= z and abs(door.frame.origin[0] - x) <= 1 for door in design.outer_doors
    )
    if cover == "canopy" or (cover == "balcony" and not sheltered):
        crew.build.place(work.brief.porch or crew.name("canopy"), Canopy(), (x, y + 2, z + 1))
    styled = crew.site.random("door").weighted(work.brief.style.doors)
    hang("door", work.door or (DOORS[styled] if isinstance(styled, str) else styled), design.entrance.door)
    for number, doorway in enumerate(design.doorways, 1):
        face = face_at(design.faces, doorway.at)
        arched = doorway.open and face and face.cells.has(shifted(doorway.at, "up", 2))
        hang(f"door_{number}", Archway() if arched else Door(), doorway.at)


def _outworks(crew: PartNamer, work: Commission, walls: dict[WallFace, str]) -> None:
    design, build = work.design, crew.build
    for name, (fixture, _) in design.fixtures.items():
        asked = name in dict(work.brief.fixtures)
        build.attach(name if asked else crew.name(name), fixture.part, f"{build.id}:for_{name}")
    for door in design.outer_doors:
        name = door.name or crew.name("balcony" if door.reach else "terrace")
        if door.reach:
            build.place(name, BalconyDeck(*door.reach, door.descent), door.frame)
        if door.descent:
            crew.place(f"{name}_stairs", OutsideStair(door.frame.origin[1], door.descent), door.frame)
        _hang(crew, design, walls, f"{name}_door", Door(), door.frame.origin)


def _terraces(crew: PartNamer, design: BuildingPlan) -> None:
    for mass in (
        mass for mass in design.shell.masses if mass.roof.decked and mass.kind != "tower" and not mass.roof.solid
    ):
        deck = mass.footprint(mass.top).grown(-1, 0, 0).layers(mass.plate + 1)
        x, _, z = deck.centre
        with crew.optional():
            crew.place(f"{mass.name}_pergola", Pergola(deck.clipped(Box(x - 2, deck.y0, z - 2, x + 2, deck.y0, z + 2))))


def _rooms(crew: PartNamer, design: BuildingPlan, swaps: Mapping[str, str]) -> None:
    counts: dict[str, int] = {}
    for room in design.chambers:
        assert room.space
        purpose, y = room.purpose.name, room.box.y0
        counts[purpose] = counts.get(purpose, 0) + 1
        name = purpose + f"_{counts[purpose]}" * (sum(each.purpose.name == purpose for each in design.chambers) > 1)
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
            beam_height=max(3, room.mass.headroom(room.level) - 1),
            thresholds=tuple(room.portals),
        )
        crew.place(name, part, Frame((0, y, 0)))
