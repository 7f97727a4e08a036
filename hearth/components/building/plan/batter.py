"""Smooths the ledges of a tapering volume, by thickening the foot of each upper storey's walls."""

import numpy as np

from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.stepped_walls import SteppedFace
from hearth.components.building.plan.wall_faces import WallFace
from hearth.geometry import Box, Pos, Region


def add_batters(plan: BuildingPlan) -> None:
    """Add the cells to the shell and to the nearest wall. It runs after the windows, and leaves them a ledge."""
    for number, volume in enumerate(plan.shell.volumes):
        for level in volume.levels[1:] if volume.taper else ():
            if level > 0 and level not in volume.skirts:
                _add_to_level(plan, number, level)


def _add_to_level(plan: BuildingPlan, number: int, level: int) -> None:
    shell, volume = plan.shell, plan.shell.volumes[number]
    faces: list[WallFace | SteppedFace] = [face for face in plan.faces if face.outer]
    faces = [face for face in (*faces, *plan.stepped_faces) if face.volume is volume and face.level == level]
    owners = {cell: face for face in faces for cell in face.cells}
    openings = [sill for face in faces for sill in _sills(face)]
    added: dict[WallFace | SteppedFace, list[Pos]] = {}
    for x, z, height in _heights(volume, level):
        for y in range(volume.floor(level) + 1, volume.floor(level) + 1 + height):
            face = owners.get((x, y - 1, z))
            at_an_opening = any(abs(x - a) + abs(z - c) <= 2 and y >= b - 1 for a, b, c in openings)
            if face is None or at_an_opening or not shell.is_outdoors(Box(x, y, z, x, y, z)):
                break
            owners[x, y, z] = face
            shell.body[shell.index((x, y, z))] = number
            added.setdefault(face, []).append((x, y, z))
    for face, cells in added.items():
        face.cells |= Region.of(cells)


def _sills(face: WallFace | SteppedFace) -> list[Pos]:
    if isinstance(face, SteppedFace):
        return face.sills
    return [face.frame.pos(at) for at in (*face.wide, *face.narrow, *face.doors)]


def _heights(volume: PlacedVolume, level: int) -> list[tuple[int, int, int]]:
    """Each column of the ledge round a level, with how high above the floor the shape still covers it as it shrinks."""
    below, above = volume.outline(level - 1)._replace(nooks=()), volume.outline(level)
    box = below.raster.box
    start = below.plan_of(*below.own_coordinates(box))
    shrinkage = start.width - above.plan_of(*above.own_coordinates(box)).width
    standing = below.covered(box) & ~above.covered(box)
    heights = np.zeros(standing.shape, np.int64)
    for rise in range(1, volume.storey):
        lost = shrinkage * rise / volume.storey
        along = start.along * start.length / (start.length - lost)
        across = start.across * start.width / (start.width - lost)
        standing &= (abs(along) < start.length / 2) & (abs(across) < start.width / 2)
        standing &= volume.shape.covers(start._replace(along=along, across=across))
        heights += standing
    return [(x + box.x0, z + box.z0, int(heights[x, z])) for x, z in np.argwhere(heights).tolist()]
