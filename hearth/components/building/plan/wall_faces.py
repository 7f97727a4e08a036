"""Cutting the shell's solid cells into walls, and finding the bays that can be glazed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.room_layout import Partition
from hearth.components.building.plan.shell import Shell
from hearth.geometry import Box, Frame, Pos, Region
from hearth.geometry.keys import unpack


@dataclass(eq=False)
class WallFace:
    """One storey of one wall. Its frame has the origin at its left end, just above the floor, and faces out."""

    name: str
    volume: PlacedVolume
    level: int
    frame: Frame
    length: int
    height: int
    finish: str
    posts: list[int]
    #: In the building's frame.
    cells: Region
    outer: bool = True
    #: In its own frame: the sills of windows that may be three wide, of those that are one wide, thresholds, and
    #: the sills of lights in the gable.
    wide: list[Pos] = field(default_factory=list)
    narrow: list[Pos] = field(default_factory=list)
    doors: list[Pos] = field(default_factory=list)
    gable: list[Pos] = field(default_factory=list)
    #: Those of the wide sills that stay open.
    arches: list[Pos] = field(default_factory=list)
    #: For the sill in the middle of a broad bay, the two that a narrow kind of window takes instead.
    twins: dict[Pos, list[Pos]] = field(default_factory=dict)

    @property
    def light(self) -> int:
        """How high its windows are."""
        volume = self.volume
        return 2 + (max(min(2, volume.tall), volume.lift // 2) if self.outer and self.level == volume.top else 0)

    @property
    def side(self) -> str:
        return self.frame.facing

    @property
    def bays(self) -> list[tuple[int, int]]:
        return list(pairwise(self.posts))


def _frame(rect: Box, y: int, side: str) -> Frame:
    x, z = {
        "south": (rect.x0, rect.z1),
        "east": (rect.x1, rect.z1),
        "north": (rect.x1, rect.z0),
        "west": (rect.x0, rect.z0),
    }[side]
    return Frame.at((x, y, z), side)


def cut_faces(
    shell: Shell, partitions: list[Partition]
) -> tuple[list[WallFace], dict[tuple[PlacedVolume, int], Region]]:
    """The walls, and by mass and level the floors: the solid cells that have a room above them."""
    faces: list[WallFace] = []
    floors = {}
    inner = Region.of(*(partition.cells for partition in partitions))
    for number, volume in enumerate(shell.volumes):
        for level in volume.levels if not volume.open else ():
            rect, y = volume.footprint(level), volume.floor(level)
            box = Box.around([volume.extent, shell.surfaces[number].box]).layers(
                y, shell.box.y1 if level == volume.top else volume.ceiling(level) - 1
            )
            cells = shell.region(shell.solid(box) & (shell.body[shell.window(box)] == number), box) - inner
            within = rect.grown(-1, 0, 0).layers(y)
            floors[volume, level] = floor = cells & within
            if volume.cut > 1:
                floors[volume, level] = floor = floor & shell.region(
                    shell.air[shell.window(within.moved(dy=1))], within
                )
            if level == volume.top and (volume.roof.decked or volume.roof.solid):
                floors[volume, level + 1] = cells & within.layers(volume.plate)
                floor |= floors[volume, level + 1]
            faces += _outer_faces(volume, level, cells - floor)
    for number, partition in enumerate(partitions, 1):
        volume, level, line, cells = partition
        along_x = line.size[0] > 1
        frame, length = _frame(line, volume.floor(level) + 1, "south" if along_x else "east"), max(line.size)
        height = volume.headroom(level)
        faces.append(
            WallFace(
                f"partition_{number}",
                volume,
                level,
                frame,
                length,
                height,
                "plaster" if level >= 0 else "stone",
                [],
                cells,
                outer=False,
            )
        )
    return faces, floors


def _outer_faces(volume: PlacedVolume, level: int, cells: Region) -> Iterator[WallFace]:
    rect, (x, _, z) = volume.footprint(level), unpack(cells.keys)
    sides = ("south", "north", "east", "west")
    nearest = np.stack([rect.z1 - z, z - rect.z0, rect.x1 - x, x - rect.x0]).argmin(axis=0)
    for number, side in enumerate(sides):
        if own := cells.where(nearest == number):
            along_x, frame = number < 2, _frame(rect, volume.floor(level) + 1, side)
            start = frame.origin[0 if along_x else 2]
            posts = sorted(abs(post - start) for post in volume.posts(level, along_x))
            length, height = rect.size[0 if along_x else 2], volume.headroom(level)
            name = f"{volume.name}_{side}_wall_{'cellar' if level < 0 else level}"
            yield WallFace(name, volume, level, frame, length, height, volume.finishes[level], posts, own)


def face_at(faces: list[WallFace], pos: Pos) -> WallFace | None:
    """The wall in whose plane a door can be hung at a cell."""
    for face in faces:
        if face.frame.origin[1] == pos[1] and face.frame.inverse().pos(pos)[2] == 0 and face.cells.has(pos):
            return face if face.cells.has((pos[0], pos[1] + 1, pos[2])) else None
    return None
