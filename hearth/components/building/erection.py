"""Putting up a planned building: each part is placed through the public protocol, in the order of the trades."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from hearth.components.building.fenestration import glaze
from hearth.components.building.fixtures import sign_lines
from hearth.components.building.parts.approach import Canopy, Court, Portico, Stoop
from hearth.components.building.parts.chimney import Stack
from hearth.components.building.parts.doors import DOORS, Archway, Door
from hearth.components.building.parts.dormer import Dormer
from hearth.components.building.parts.floor import Floor, Plinth
from hearth.components.building.parts.outworks import BalconyDeck, OutsideStair, Pergola
from hearth.components.building.parts.ridges import ornaments_of
from hearth.components.building.parts.roof import Roof
from hearth.components.building.parts.room import Room
from hearth.components.building.parts.stairs import Stairs
from hearth.components.building.parts.surround import surround_for
from hearth.components.building.parts.trim import trim_for
from hearth.components.building.parts.wall import Elevation, Wall
from hearth.components.building.plan.brief import Brief, drawn
from hearth.components.building.plan.design import Design
from hearth.components.building.plan.facades import Face, face_at
from hearth.geometry import Box, Frame, Pos, Region, shifted
from hearth.kernel import Build, Part


class Commission(NamedTuple):
    """A design, and the choices that do not shape it."""

    brief: Brief
    design: Design
    base: Region
    window: Part | None
    door: Part | None


def erect(build: Build, work: Commission) -> None:
    design = work.design
    _floors(build, work)
    walls = {face: _wall(build, design, face) for face in design.faces}
    _roofs(build, work)
    for flue in design.flues:
        build.place(flue.name, Stack(flue), flue.frame)
    _approach(build, design)
    for stairway in design.stairways:
        rail = stairway.frame.inverse().region(Region.of([(x, stairway.upper.box.y0, z) for x, z in stairway.rail]))
        build.place(
            f"{stairway.upper.mass.name}_stairs_{stairway.upper.level}", Stairs(stairway.shape, rail), stairway.frame
        )
    _outworks(build, design)
    _doors(build, work, walls)
    _terraces(build, design)
    glaze(build, design, work.brief.style, walls, work.window)
    build.place("trim", trim_for(design))
    build.place("surround", surround_for(design, work.brief.style.greenery))
    _rooms(build, design, work.brief.style.furniture)


def _floors(build: Build, work: Commission) -> None:
    design, shell = work.design, work.design.shell
    below = shell.box.layers(shell.box.y0, shell.masses[0].ground_floor - 1)
    plinth = shell.region(shell.solid(below), below) - Region.of(
        *design.floors.values(), *(face.cells for face in design.faces if face.level < 0)
    )
    build.place("plinth", Plinth(plinth, work.base))
    for (mass, level), cells in design.floors.items():
        if cells and not (level > mass.top and mass.roof.decked):
            stone = [
                room.box.layers(room.box.y0 - 1)
                for room in design.chambers
                if (room.mass, room.level) == (mass, level) and level <= 0 and (room.purpose.paved or level < 0)
            ]
            name = f"{mass.name}_{'ceiling' if level > mass.top else 'cellar_floor' if level < 0 else f'floor_{level}'}"
            build.place(name, Floor(cells, cells & Region.of(*stone)))


def _wall(build: Build, design: Design, face: Face) -> str:
    back = face.frame.inverse()
    front = [at for at in face.doors if at == back.pos(design.entrance.door)]
    others = [at for at in face.doors if at not in front]
    slits = [*face.narrow, *chain(*face.twins.values())]
    cells = back.region(face.cells)
    drawn = Elevation(cells, face.posts, face.wide, slits, front, others, face.level, face.light, face.gable)
    return build.place(face.name, Wall(face.length, face.height, 1, face.finish, elevation=drawn), face.frame)


def _roofs(build: Build, work: Commission) -> None:
    design, shell = work.design, work.design.shell
    planned, roofs = Region.from_mask(shell.taken(), shell.box.low), {}
    for number, mass in enumerate(shell.masses):
        own, dormers = shell.roof == number, tuple(design.dormers.get(mass, ()))
        cells = Region.from_mask(own, shell.box.low)
        deck = design.floors[mass, mass.top + 1] if mass.roof.decked else Region()
        cupola = design.feature == "cupola" and number == 0
        ornaments = tuple(ornaments_of(shell, number, work.brief.style.ridge, mass in design.terraces, cupola))
        if cells or deck:
            roof = Roof(mass.roof.name, cells, shell.shape[own], shell.role[own], deck, ornaments, planned, dormers)
            roofs[mass] = build.place(f"{mass.name}_roof", roof)
    for mass, frames in design.dormers.items():
        for count, frame in enumerate(frames, 1):
            build.attach(f"{mass.name}_dormer_{count}", Dormer(), roofs[mass], frame.origin)


def _approach(build: Build, design: Design) -> None:
    entrance = design.entrance
    (x, y, _), mass = entrance.door, entrance.mass
    build.place("steps", Stoop(entrance.deck, entrance.steps, y - 1))
    if entrance.court:
        paving = Region.of(entrance.court.layers(-1)) & design.base.moved(dy=1)
        build.place("court", Court(entrance.court, paving, x, entrance.steps.z1))
    if entrance.posts:
        masonry = mass.finishes[0] == "stucco"
        build.place("porch", Portico(entrance.cover, entrance.deck, entrance.posts, x, y - 1, entrance.plate, masonry))


def _doors(build: Build, work: Commission, walls: dict[Face, str]) -> None:
    design = work.design

    def hang(name: str, part: Part, at: Pos) -> None:
        face = face_at(design.faces, at)
        assert face
        build.attach(name, part, walls[face], at)

    for door in design.outer_doors:
        hang(f"{door.name}_door", Door(), door.frame.origin)
    x, y, z = design.entrance.door
    sheltered = any(door.name == "door_balcony" for door in design.outer_doors)
    if design.entrance.cover == "canopy" or (design.entrance.cover == "balcony" and not sheltered):
        build.place("canopy", Canopy(), (x, y + 2, z + 1))
    styled = drawn(work.brief.style.doors, build.site.random("door"))
    hang("door", work.door or (DOORS[styled] if isinstance(styled, str) else styled), design.entrance.door)
    for number, doorway in enumerate(design.doorways, 1):
        face = face_at(design.faces, doorway.at)
        arched = doorway.open and face and face.cells.has(shifted(doorway.at, "up", 2))
        hang(f"door_{number}", Archway() if arched else Door(), doorway.at)


def _outworks(build: Build, design: Design) -> None:
    for name, (fixture, _) in design.fixtures.items():
        build.attach(name, fixture.part, f"{build.id}:{name}")
    for door in design.outer_doors:
        if door.reach:
            build.place(door.name, BalconyDeck(*door.reach, door.descent), door.frame)
        if door.descent:
            build.place(f"{door.name}_stairs", OutsideStair(door.frame.origin[1], door.descent), door.frame)


def _terraces(build: Build, design: Design) -> None:
    for mass in design.terraces:
        deck = mass.footprint(mass.top).grown(-1, 0, 0).layers(mass.plate + 1)
        x, _, z = deck.centre
        with build.optional():
            build.place(
                f"{mass.name}_pergola", Pergola(deck.clipped(Box(x - 2, deck.y0, z - 2, x + 2, deck.y0, z + 2)))
            )


def _rooms(build: Build, design: Design, swaps: Mapping[str, str]) -> None:
    counts: dict[str, int] = {}
    for room in design.chambers:
        assert room.space
        purpose, y = room.purpose.name, room.box.y0
        counts[purpose] = counts.get(purpose, 0) + 1
        name = purpose + f"_{counts[purpose]}" * (sum(each.purpose.name == purpose for each in design.chambers) > 1)
        interior = Region.from_mask(room.air, room.box.layers(0).low)
        openings = Region.of(room.openings).moved(dy=-y)
        pieces = tuple(swaps.get(piece, piece) if isinstance(piece, str) else piece for piece in room.purpose.pieces)
        part = Room(
            replace(room.purpose, pieces=pieces),
            interior,
            room.routes,
            tuple(room.blocked),
            openings,
            tuple(room.space.spots),
            sign_lines(purpose.capitalize(), 14),
            beam_height=max(3, room.mass.headroom(room.level) - 1),
        )
        build.place(name, part, Frame((0, y, 0)))
