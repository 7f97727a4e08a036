"""Builds a planned building by placing its parts as child components."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from hearth.components.building.exterior.rooftops import PERGOLA
from hearth.components.building.exterior.stilts import TimberSteps, piles_for
from hearth.components.building.exterior.wall_plants import SHRUBS
from hearth.components.building.fixtures import sign_lines
from hearth.components.building.parts.balconies import BalconyDeck, OutsideStair, Pergola
from hearth.components.building.parts.chimney import Stack
from hearth.components.building.parts.doors import DOORS, Archway, Door
from hearth.components.building.parts.doorstep import Doorstep
from hearth.components.building.parts.dormer import Dormer
from hearth.components.building.parts.facade_trim import trim_for
from hearth.components.building.parts.floor import Floor, Podium
from hearth.components.building.parts.flue import Flue
from hearth.components.building.parts.porch import Canopy, ClothShade, Court, Portico, Stoop
from hearth.components.building.parts.roof import Roof
from hearth.components.building.parts.roof_ornaments import ornaments_of
from hearth.components.building.parts.room import Room
from hearth.components.building.parts.stairs import Stairs
from hearth.components.building.parts.stepped_wall import place_glass_blocks, place_stepped_wall
from hearth.components.building.parts.volume_node import VolumeNode
from hearth.components.building.parts.wall import Elevation, PlannedWall
from hearth.components.building.parts.wall_foot import surround_for
from hearth.components.building.parts.windows import Casement
from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.components.building.plan.entrance import DOORSTEP
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.numbered_names import door_names, room_names, wall_names
from hearth.components.building.plan.spec import BuildingSpec
from hearth.components.building.plan.wall_faces import WallFace, face_at
from hearth.components.building.window_choice import place_windows
from hearth.components.common.part_names import PartNamer
from hearth.components.furniture.built_in_rooms import PURPOSES
from hearth.components.furniture.small_rooms import is_built_in
from hearth.geometry import Box, Frame, Pos, Region, shifted
from hearth.kernel import Build, Part, offer_of

#: In letters: the width of a sign in a room, which names the room.
_SIGN_WIDTH = 14

#: The id of the component that was placed for each wall.
_WallIds = dict[WallFace, str]
#: The ids of some components, each with the volume that it is part of, if any.
_VolumeParts = list[tuple[PlacedVolume | None, str]]


class AssemblyInput(NamedTuple):
    """A plan, the spec that it was made from, and the window and front door if the program chose them."""

    spec: BuildingSpec
    plan: BuildingPlan
    window: Part | None
    door: Part | None


def assemble(build: Build, given: AssemblyInput) -> None:
    """Place every part. The structure comes first, since openings and decoration attach to it or fill what is left."""
    spec, plan, window, door = given
    namer = PartNamer(build, spec.feature_names)
    floors = _place_floors(namer, plan)
    walls = {face: _place_wall(namer, plan, face, name) for face, name in wall_names(plan).items()}
    stepped_walls = {face: place_stepped_wall(namer, face) for face in plan.stepped_faces}
    roofs = _place_roofs(namer, plan, spec.style.ridge)
    _place_dormers(namer, plan, roofs, window or Casement())
    chimneys = _place_chimneys(namer, plan)
    additions = [(volume, namer.place(name, addition)) for name, addition, volume in plan.additions]
    _place_steps_and_porch(namer, spec, plan)
    stairs = _place_stairs(namer, plan)
    _place_fixtures(namer, spec, plan)
    balconies = _place_outer_doors(namer, plan, walls)
    _place_front_door(namer, spec, plan, walls, door)
    _place_inner_doors(namer, plan, walls)
    if PERGOLA in spec.style.rooftops:
        additions += _place_pergolas(namer, plan)
    place_windows(namer, plan, spec.style, walls, window)
    place_glass_blocks(namer, stepped_walls, window)
    namer.place("trim", trim_for(plan, namer.site.random("trim")))
    if spec.style.planting == SHRUBS:
        namer.place("surround", surround_for(plan, spec.style.greenery))
    rooms = _place_rooms(namer, plan, spec.style.furniture)
    wall_parts = [(face.volume, wall) for face, wall in walls.items()]
    wall_parts += [(face.volume, wall) for face, wall in stepped_walls.items()]
    _place_volumes(
        namer, plan, [*floors, *wall_parts, *roofs.items(), *stairs, *rooms, *chimneys, *balconies, *additions]
    )


def _place_volumes(namer: PartNamer, plan: BuildingPlan, parts: _VolumeParts) -> None:
    """Place a node for each volume, under the volume's name unless that is also the name of a room or other part."""
    shell = plan.shell
    # Before any name is made up, since that could be one which the program gave to a later volume.
    own_names = {
        namer.name(volume.name)
        for volume in shell.volumes
        if not (volume.open or volume.name in PURPOSES or namer.is_taken(volume.name))
    }
    for number, volume in enumerate(shell.volumes):
        if not volume.open:
            members = tuple(part.rpartition("/")[2] for owner, part in parts if owner is volume)
            bounds = shell.bounds((shell.body == number) | (shell.roof == number))
            name = volume.name if volume.name in own_names else namer.name(f"{volume.name}_volume")
            namer.build.place(name, VolumeNode(volume, members, bounds))


def _place_floors(namer: PartNamer, plan: BuildingPlan) -> _VolumeParts:
    """Place the plinth and every floor. The deck of a flat roof is left to the roof."""
    shell = plan.shell
    below = shell.box.layers(shell.box.y0, shell.volumes[0].ground_floor - 1)
    cellar_walls = [face.cells for face in plan.faces if face.level < 0]
    cellar_walls += [face.cells for face in plan.stepped_faces if face.level < 0]
    plinth = shell.region(shell.solid(below), below) - Region.of(*plan.floors.values(), *cellar_walls)
    if not plan.on_stilts:
        namer.place("plinth", Podium(plinth, plan.base))
    floors: _VolumeParts = []
    for (volume, level), cells in plan.floors.items():
        is_deck = level > volume.top and volume.roof.decked
        if cells and not is_deck:
            floor = Floor(cells, _coverings(plan, volume, level, cells))
            floors.append((volume, namer.place(_floor_name(volume, level), floor)))
    if plan.on_stilts:  # after the floors, from which its lamps hang
        namer.place("plinth", piles_for(plan, plinth))
    return floors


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


def _place_wall(namer: PartNamer, plan: BuildingPlan, face: WallFace, name: str) -> str:
    to_wall = face.frame.inverse()
    front_door = None if plan.entrance.plain else to_wall.pos(plan.entrance.door)
    elevation = Elevation(
        cells=to_wall.region(face.cells),
        posts=face.posts,
        windows=face.wide,
        slits=[*face.narrow, *chain(*face.twins.values())],
        entrances=[at for at in face.doors if at == front_door],
        doors=[at for at in face.doors if at != front_door],
        altitude=face.frame.origin[1],
        upstairs=face.level > 0,
        window_height=face.window_height,
        gable=face.gable,
        chamfered=face.outer and face.volume.stepped,
    )
    wall = PlannedWall(face.length, face.height, thickness=1, finish=face.finish, elevation=elevation)
    return namer.place(name, wall, face.frame)


def _place_roofs(namer: PartNamer, plan: BuildingPlan, ridge: str) -> dict[PlacedVolume, str]:
    """Place each volume's roof, and return their ids."""
    shell = plan.shell
    dormer_slots = (frame.box(slot) for sites in plan.dormers.values() for frame, slot in sites)
    planned = Region.of(Region.from_mask(shell.taken(), shell.box.low), *dormer_slots)
    roofs = {}
    for number, volume in enumerate(shell.volumes):
        own = shell.roof == number
        cells = Region.from_mask(own, shell.box.low)
        deck = plan.floors[volume, volume.top + 1] if volume.roof.decked else Region()
        cupola = plan.feature == "cupola" and number == 0 and not volume.traits.upright
        if cells or deck:
            kit = namer.site.random("roof ornaments")
            ornaments = ornaments_of(shell, number, ridge, kit, cupola=cupola)
            roof = Roof(
                form=volume.roof.name,
                cells=cells,
                shapes=shell.shape[own],
                roles=shell.role[own],
                deck=deck,
                ornaments=tuple(ornaments),
                planned=planned,
                dormers=tuple(plan.dormers.get(volume, ())),
            )
            roofs[volume] = namer.place(f"{volume.name}_roof", roof)
    return roofs


def _place_dormers(namer: PartNamer, plan: BuildingPlan, roofs: dict[PlacedVolume, str], window: Part) -> None:
    if offer_of(window).size[0] > 1:
        return  # only a window one block wide fits a dormer
    for volume, sites in plan.dormers.items():
        for number, (frame, _) in enumerate(sites, 1):
            with namer.optional():
                namer.attach(f"{volume.name}_dormer_{number}", Dormer(window), roofs[volume], frame.origin)


def _place_chimneys(namer: PartNamer, plan: BuildingPlan) -> _VolumeParts:
    chimneys: _VolumeParts = []
    for chimney in plan.chimneys:
        stack = Flue(chimney) if chimney.slender else Stack(chimney)
        placed = namer.build.place(chimney.name or namer.name("chimney"), stack, chimney.frame)
        chimneys.append((chimney.volume, placed))
    return chimneys


def _place_steps_and_porch(namer: PartNamer, spec: BuildingSpec, plan: BuildingPlan) -> None:
    """Place what lies before the front door: its steps, and any courtyard, porch or veranda."""
    entrance = plan.entrance
    x, y, z = entrance.door
    finish = entrance.volume.finishes[0]
    masonry = finish.masonry and finish.plastered
    if entrance.cover == DOORSTEP:
        under_eave = bool(plan.shell.shape[plan.shell.window(Box(x, y + 3, z + 1, x, y + 4, z + 1))].any())
        lamp_side = 1 if x > entrance.volume.rect.centre[0] else -1  # any window is towards the middle of the wall
        namer.place("steps", Doorstep(y, under_eave, lamp_side if entrance.plain else 0), (x, 0, z + 1))
    else:
        kind = TimberSteps if plan.on_stilts else Stoop
        stoop = kind(entrance.deck, entrance.steps, floor=y - 1, timber=not masonry, posts=entrance.posts)
        namer.place("steps", stoop)
    if entrance.court and spec.courtyard:
        paving = Region.of(entrance.court.layers(-1)) & plan.base.moved(dy=1)
        paving -= Region.from_mask(plan.shell.taken(), plan.shell.box.low)
        court = Court(entrance.court, paving, door_x=x, lane=entrance.steps.z1, well=not plan.fittings)
        namer.build.place(spec.courtyard, court)
    if entrance.posts:
        porch = Portico(
            entrance.cover, entrance.deck, entrance.posts, door_x=x, floor=y - 1, plate=entrance.plate, masonry=masonry
        )
        namer.build.place(spec.porch or namer.name("porch"), porch)


def _place_stairs(namer: PartNamer, plan: BuildingPlan) -> _VolumeParts:
    stairs: _VolumeParts = []
    for stairway in plan.stairways:
        upper = stairway.upper
        rail = stairway.frame.inverse().region(Region.of([(x, upper.box.y0, z) for x, z in stairway.rail]))
        name = f"{upper.volume.name}_stairs_{upper.level}"
        stairs.append((upper.volume, namer.place(name, Stairs(stairway.shape, rail), stairway.frame)))
    return stairs


def _wall_at(plan: BuildingPlan, door: Pos) -> WallFace:
    face = face_at(plan.faces, door)
    assert face  # the planner has checked each door
    return face


def _place_front_door(
    namer: PartNamer, spec: BuildingSpec, plan: BuildingPlan, walls: _WallIds, asked: Part | None
) -> None:
    """Place the front door, with a canopy if that is its cover or if the balcony meant to cover it did not fit."""
    x, y, z = at = plan.entrance.door
    cover = plan.entrance.cover
    under_balcony = any(
        door.reach and door.frame.origin[2] >= z and abs(door.frame.origin[0] - x) <= 1 for door in plan.outer_doors
    )
    if cover == "canopy" or (cover == "balcony" and not under_balcony):
        namer.build.place(spec.porch or namer.name("canopy"), Canopy(), (x, y + 2, z + 1))
    elif cover == "shade":
        namer.build.place(spec.porch or namer.name("shade"), ClothShade(), (x, y + 2, z + 1))
    from_style = namer.site.random("door").weighted(spec.style.doors)
    if plan.entrance.plain:
        from_style = Door()
    door = asked or (DOORS[from_style] if isinstance(from_style, str) else from_style)
    namer.attach("door", door, walls[_wall_at(plan, at)], at)


def _place_inner_doors(namer: PartNamer, plan: BuildingPlan, walls: _WallIds) -> None:
    for name, doorway in zip(door_names(plan), plan.doorways, strict=True):
        face = _wall_at(plan, doorway.at)
        arched = doorway.open and face.cells.has(shifted(doorway.at, "up", 2))
        namer.attach(name, Archway() if arched else Door(), walls[face], doorway.at)


def _place_fixtures(namer: PartNamer, spec: BuildingSpec, plan: BuildingPlan) -> None:
    build = namer.build
    for fitting in plan.fittings:
        name = fitting.asked.name
        build.place(name if fitting.asked.stated else namer.name(name), fitting.addition)
    for name, (fixture, _) in plan.fixtures.items():
        asked = name in dict(spec.fixtures)
        build.attach(name if asked else namer.name(name), fixture.part, f"{build.id}:for_{name}")


def _place_outer_doors(namer: PartNamer, plan: BuildingPlan, walls: _WallIds) -> _VolumeParts:
    """Place each door out of an upper room, with its balcony and outside stair if it has them."""
    parts: _VolumeParts = []
    for door in plan.outer_doors:
        at = door.frame.origin
        face = _wall_at(plan, at)
        leads_to = "lower" if at[1] < plan.entrance.door[1] else "terrace"
        name = door.name or namer.name("balcony" if door.reach else leads_to)
        if door.reach:
            parts.append((face.volume, namer.build.place(name, BalconyDeck(*door.reach, door.descent), door.frame)))
        if door.descent:
            parts.append((face.volume, namer.place(f"{name}_stairs", OutsideStair(at[1], door.descent), door.frame)))
        namer.attach(f"{name}_door", Door(), walls[face], at)
    return parts


def _place_pergolas(namer: PartNamer, plan: BuildingPlan) -> _VolumeParts:
    """Try a pergola, at most five blocks square, in the middle of each flat roof."""
    pergolas: _VolumeParts = []
    for volume in plan.shell.volumes:
        if volume in plan.furnished_roofs:
            continue
        if volume.roof.decked and not volume.traits.upright and not volume.roof.solid:
            deck = volume.footprint(volume.top).grown(-1, 0, 0).layers(volume.plate + 1)
            x, y, z = deck.centre
            pergola = Pergola(deck.clipped(Box(x - 2, y, z - 2, x + 2, y, z + 2)))
            with namer.optional():
                pergolas.append((volume, namer.place(f"{volume.name}_pergola", pergola)))
    return pergolas


def _place_rooms(namer: PartNamer, plan: BuildingPlan, swaps: Mapping[str, str]) -> _VolumeParts:
    """Place the rooms. `swaps` gives the style's pieces in place of others."""
    rooms: _VolumeParts = []
    for name, room in zip(room_names(plan), plan.rooms, strict=True):
        assert room.space
        purpose, y = room.purpose, room.box.y0
        if is_built_in(purpose):  # a program's own purpose keeps its pieces
            purpose = replace(purpose, pieces=tuple(swaps.get(str(piece), piece) for piece in purpose.pieces))
        part = Room(
            purpose=purpose,
            interior=Region.from_mask(room.air, room.box.layers(0).low),
            ways=tuple(room.space.ways),
            blocked=tuple(room.blocked),
            openings=Region.of(room.openings).moved(dy=-y),
            main=tuple(room.space.spots),
            text=sign_lines(purpose.name.capitalize(), _SIGN_WIDTH),
            beam_height=max(3, room.volume.headroom(room.level) - 1),
            thresholds=tuple(room.doorsteps),
            small=room.small,
        )
        rooms.append((room.volume, namer.place(name, part, Frame((0, y, 0)))))
    return rooms
