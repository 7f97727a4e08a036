"""Sorts the shell's solid cells into floors and into walls, one for each side of each storey."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from hearth.components.building.forms.built_in_finishes import FINISHES
from hearth.components.building.forms.wall_finish import WallFinish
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
    surface: WallFinish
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
    def finish(self) -> str:
        """The name of the built-in finish that its own is like, by which its trim and windows are chosen."""
        return self.surface.like

    @property
    def side(self) -> str:
        return self.frame.facing

    @property
    def bays(self) -> list[tuple[int, int]]:
        """The x of each pair of neighbouring posts."""
        return list(pairwise(self.posts))


def _frame(rect: Box, y: int, side: str) -> Frame:
    x, z = {
        "south": (rect.x0, rect.z1),
        "east": (rect.x1, rect.z1),
        "north": (rect.x1, rect.z0),
        "west": (rect.x0, rect.z0),
    }[side]
    return Frame.at((x, y, z), side)


def walls_and_floors(
    shell: Shell, partitions: list[Partition]
) -> tuple[list[WallFace], dict[tuple[PlacedVolume, int], Region]]:
    """The walls, and the floors by volume and level. The level above the top is a ceiling or a flat roof's deck."""
    faces: list[WallFace] = []
    floors = {}
    inner = Region.of(*(partition.cells for partition in partitions))
    for number, volume in enumerate(shell.volumes):
        if volume.open:
            continue
        for level in volume.levels:
            y = volume.floor(level)
            top = shell.box.y1 if level == volume.top else volume.ceiling(level) - 1
            box = Box.around([volume.extent, shell.surfaces[number].box]).layers(y, top)
            cells = shell.region(shell.solid(box) & (shell.body[shell.window(box)] == number), box) - inner
            within = volume.footprint(level).grown(-1, 0, 0).layers(y)
            floor = cells & within
            if volume.cut > 1:  # the walls across the cut corners stand inside the rectangle
                floor &= shell.region(shell.air[shell.window(within.moved(dy=1))], within)
            floors[volume, level] = floor
            if level == volume.top and (volume.roof.decked or volume.roof.solid):
                floors[volume, level + 1] = cells & within.layers(volume.plate)
                floor |= floors[volume, level + 1]
            faces += _outer_faces(volume, level, cells - floor)
    faces += [_partition_face(number, partition) for number, partition in enumerate(partitions, 1)]
    return faces, floors


def _partition_face(number: int, partition: Partition) -> WallFace:
    volume, level, line, cells = partition
    along_x = line.size[0] > 1
    return WallFace(
        name=f"partition_{number}",
        volume=volume,
        level=level,
        frame=_frame(line, volume.floor(level) + 1, "south" if along_x else "east"),
        length=max(line.size),
        height=volume.headroom(level),
        surface=FINISHES["plaster" if level >= 0 else "stone"],
        posts=[],
        cells=cells,
        outer=False,
    )


def _outer_faces(volume: PlacedVolume, level: int, cells: Region) -> Iterator[WallFace]:
    """A storey's outer walls. Each cell goes to the side that it is nearest."""
    rect = volume.footprint(level)
    x, _, z = unpack(cells.keys)
    nearest = np.stack([rect.z1 - z, z - rect.z0, rect.x1 - x, x - rect.x0]).argmin(axis=0)
    for number, side in enumerate(("south", "north", "east", "west")):
        if own := cells.where(nearest == number):
            along_x = side in ("south", "north")
            axis = 0 if along_x else 2
            frame = _frame(rect, volume.floor(level) + 1, side)
            yield WallFace(
                name=f"{volume.name}_{side}_wall_{'cellar' if level < 0 else level}",
                volume=volume,
                level=level,
                frame=frame,
                length=rect.size[axis],
                height=volume.headroom(level),
                surface=volume.finishes[level],
                posts=sorted(abs(post - frame.origin[axis]) for post in volume.posts(level, along_x)),
                cells=own,
            )


def face_at(faces: list[WallFace], pos: Pos) -> WallFace | None:
    """The wall in which a door can stand at a cell, or None if both its halves are not in one wall."""
    for face in faces:
        if face.frame.origin[1] == pos[1] and face.frame.inverse().pos(pos)[2] == 0 and face.cells.has(pos):
            return face if face.cells.has((pos[0], pos[1] + 1, pos[2])) else None
    return None
