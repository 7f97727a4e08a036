"""Sorts the shell's solid cells into floors and into walls, one for each side of each storey."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from hearth.components.building.forms.built_in_finishes import FINISHES
from hearth.components.building.forms.wall_finish import WallFinish
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.room_layout import Partition
from hearth.components.building.plan.shell import Shell
from hearth.components.building.plan.stepped_walls import SteppedFace, frame_of, stepped_stretches
from hearth.geometry import Box, Frame, Pos, Region
from hearth.geometry.keys import Keys, unpack


@dataclass(eq=False)
class WallFace:
    """One storey of one wall. Its frame has the origin at its left end, just above the floor, and faces out."""

    name: str
    volume: PlacedVolume
    level: int
    frame: Frame
    length: int
    height: int
    finish: WallFinish
    posts: list[int]
    #: In the building's frame.
    cells: Region
    outer: bool = True
    #: From here on, positions are in the wall's own frame. The sills of windows that may be three wide.
    wide: list[Pos] = field(default_factory=list)
    #: The sills of windows one wide.
    narrow: list[Pos] = field(default_factory=list)
    #: The thresholds of doors.
    doors: list[Pos] = field(default_factory=list)
    #: The sills of windows in the gable.
    gable: list[Pos] = field(default_factory=list)
    #: Those of the wide sills that stay open.
    arches: list[Pos] = field(default_factory=list)
    #: For the sill in the middle of a broad bay, the two that a narrow kind of window takes instead.
    twins: dict[Pos, list[Pos]] = field(default_factory=dict)

    @property
    def window_height(self) -> int:
        """In blocks: 2, or more in a top storey whose walls are higher than usual."""
        volume = self.volume
        if self.outer and self.level == volume.top:
            return 2 + max(min(2, volume.tall), volume.lift // 2)
        return 2

    @property
    def side(self) -> str:
        return self.frame.facing

    @property
    def bays(self) -> list[tuple[int, int]]:
        """The x of each pair of neighbouring posts."""
        return list(pairwise(self.posts))


class WallsAndFloors(NamedTuple):
    """A shell's solid cells, sorted."""

    faces: list[WallFace]
    stepped_faces: list[SteppedFace]
    #: By volume and level. The level above the top is a ceiling or a flat roof's deck.
    floors: dict[tuple[PlacedVolume, int], Region]


def walls_and_floors(shell: Shell, partitions: list[Partition]) -> WallsAndFloors:
    """Sort the solid cells of every level into its floor and its walls."""
    sorted_cells = WallsAndFloors([], [], {})
    floors = sorted_cells.floors
    inner = Region.of(*(partition.cells for partition in partitions))
    for number, volume in enumerate(shell.volumes):
        if volume.open:
            continue
        for level in volume.levels:
            y = volume.floor(level)
            top = shell.box.y1 if level == volume.top else volume.ceiling(level) - 1
            box = Box.around([volume.extent, shell.surfaces[number].box]).layers(y, top)
            cells = shell.region(shell.solid(box) & (shell.body[shell.window(box)] == number), box) - inner
            raster = volume.outline(level).raster
            inside = Region.from_mask(raster.inside[:, None], raster.box.low)
            floor = floors[volume, level] = cells & inside.moved(dy=y)
            if level == volume.top and (volume.roof.decked or volume.roof.solid):
                floors[volume, level + 1] = cells & inside.moved(dy=volume.plate)
                floor |= floors[volume, level + 1]
            _add_outer_faces(sorted_cells, volume, level, cells - floor)
    sorted_cells.faces.extend(_partition_face(number, partition) for number, partition in enumerate(partitions, 1))
    return sorted_cells


def _partition_face(number: int, partition: Partition) -> WallFace:
    volume, level, line, cells = partition
    along_x = line.size[0] > 1
    return WallFace(
        name=f"partition_{number}",
        volume=volume,
        level=level,
        frame=Frame.at((line.x0, volume.floor(level) + 1, line.z1), "south" if along_x else "east"),
        length=max(line.size),
        height=volume.headroom(level),
        finish=FINISHES["plaster" if level >= 0 else "stone"],
        posts=[],
        cells=cells,
        outer=False,
    )


def _add_outer_faces(sorted_cells: WallsAndFloors, volume: PlacedVolume, level: int, cells: Region) -> None:
    """Add a storey's outer walls. Each cell goes to the straight run or stepped stretch that it is nearest."""
    runs = volume.runs(level)
    stretches = stepped_stretches(volume.outline(level))
    x, _, z = unpack(cells.keys)

    def distance(box: Box) -> Keys:
        east = np.maximum(box.x0 - x, x - box.x1).clip(0)
        south = np.maximum(box.z0 - z, z - box.z1).clip(0)
        return np.asarray(east * east + south * south)

    distances = [distance(run.box) for run in runs]
    distances += [np.min([distance(Box(a, 0, b, a, 0, b)) for a, b in each.columns], axis=0) for each in stretches]
    if not distances:
        raise BuildingPlanFailed("building.shape", f"has no wall three long on level {level} of {volume.name}")
    nearest = np.stack(distances).argmin(axis=0)
    names = _wall_names(volume, level, [*(run.side for run in runs), *("".join(each.sides) for each in stretches)])
    y = volume.floor(level) + 1
    for number, run in enumerate(runs):
        if own := cells.where(nearest == number):
            frame = run.frame(y)
            start = frame.origin[0 if run.along_x else 2]
            face = WallFace(
                name=names[number],
                volume=volume,
                level=level,
                frame=frame,
                length=run.length,
                height=volume.headroom(level),
                finish=volume.finishes[level],
                posts=sorted(abs(post - start) for post in volume.posts_in(run)),
                cells=own,
            )
            sorted_cells.faces.append(face)
    for number, stretch in enumerate(stretches, len(runs)):
        if own := cells.where(nearest == number):
            stepped = SteppedFace(names[number], volume, level, frame_of(stretch, y), stretch, own)
            sorted_cells.stepped_faces.append(stepped)


def _wall_names(volume: PlacedVolume, level: int, sides: list[str]) -> list[str]:
    """A name for each wall of a level, such as `main_south_wall_0`. A second on that side is `main_south2_wall_0`."""
    names = []
    for number, side in enumerate(sides):
        earlier = sides[:number].count(side)
        names.append(f"{volume.name}_{side}{earlier + 1 if earlier else ''}_wall_{'cellar' if level < 0 else level}")
    return names


def face_at(faces: list[WallFace], pos: Pos) -> WallFace | None:
    """The wall in which a door can stand at a cell, or None if both its halves are not in one wall."""
    for face in faces:
        if face.frame.origin[1] == pos[1] and face.frame.inverse().pos(pos)[2] == 0 and face.cells.has(pos):
            return face if face.cells.has((pos[0], pos[1] + 1, pos[2])) else None
    return None
