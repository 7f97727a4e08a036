"""Finds each fitting its wall, and takes the cells that it is drawn in."""

from typing import NamedTuple

from hearth.components.building.exterior.addition import Addition
from hearth.components.building.exterior.wall_sketch import WallSketch
from hearth.components.building.fittings.kinds import FITTINGS
from hearth.components.building.plan.entrance import Entrance
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.places.balcony_places import SIDES_FRONT_FIRST
from hearth.components.building.plan.shell import Shell
from hearth.components.building.plan.spec import FittingSpec
from hearth.components.building.plan.stepped_walls import SteppedFace
from hearth.components.building.plan.wall_faces import WallFace
from hearth.geometry import Region
from hearth.kernel import Stream


class PlannedFitting(NamedTuple):
    """A fitting as it was asked for, and as it is drawn."""

    asked: FittingSpec
    addition: Addition


class Outside(NamedTuple):
    """The parts of a plan that fittings read, and take their cells from."""

    shell: Shell
    entrance: Entrance
    faces: list[WallFace]
    stepped_faces: list[SteppedFace]
    floors: dict[tuple[PlacedVolume, int], Region]


def plan_fittings(fittings: list[FittingSpec], outside: Outside, seed: int) -> list[PlannedFitting]:
    """Draw each fitting. One that finds no space is left out, unless the program asked for it."""
    planned = []
    for asked in fittings:
        if sketches := _draw(asked, outside, seed):
            planned.append(PlannedFitting(asked, Addition(f"fitting.{asked.kind.replace('-', '_')}", sketches)))
        elif asked.stated:
            raise BuildingPlanFailed("building.fitting", f"finds no place for {asked.name}, a {asked.kind} fitting")
    return planned


def _draw(asked: FittingSpec, outside: Outside, seed: int) -> list[WallSketch]:
    kind = FITTINGS[asked.kind]
    stream = Stream(seed * len(FITTINGS) + list(FITTINGS).index(asked.kind))
    faces = [face for face in outside.faces if face.outer and face.level == 0 and asked.on in (None, face.volume.name)]
    faces.sort(key=lambda face: _rank(face, asked.kind, outside.entrance))
    sketches = []
    while faces:
        face = faces.pop(0)
        sketch = WallSketch(outside.shell, outside.entrance, face, stream)
        if kind.draw(sketch):
            _take_cells(sketch, outside)
            sketches.append(sketch)
            faces = [other for other in faces if kind.all_round and other.volume is face.volume]
    return sketches


def _rank(face: WallFace, kind: str, entrance: Entrance) -> tuple[bool, list[bool], int, bool]:
    """Lower is better: a wall in view, then the volume with the best room, then the front, then the door's volume."""
    rooms = face.volume.rooms
    is_brought = any(kind in room.fittings for level in rooms.values() for room in level)
    furniture = [piece for room in rooms[0] for piece in room.pieces]
    lacks = [not is_brought, *(piece not in furniture for piece in FITTINGS[kind].furniture)]
    return face.side == "north", lacks, SIDES_FRONT_FIRST.index(face.side), face.volume is not entrance.volume


def _take_cells(sketch: WallSketch, outside: Outside) -> None:
    sketch.reserve()
    cells = sketch.cells
    for face in outside.faces:
        face.cells -= cells
    for stepped in outside.stepped_faces:
        stepped.cells -= cells
    for level in outside.floors:
        outside.floors[level] -= cells
