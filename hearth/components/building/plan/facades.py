"""Cutting the shell's solid cells into walls, and finding the bays that can be glazed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from hearth.components.building.plan.partitions import Partition
from hearth.components.building.plan.placed_volume import BAY, Mass
from hearth.components.building.plan.roof_blocks import FULL, RoofRole
from hearth.components.building.plan.shell import NOBODY, Shell
from hearth.geometry import Box, Frame, Pos, Region
from hearth.geometry.keys import unpack


@dataclass(eq=False)
class WallFace:
    """One storey of one wall. Its frame has the origin at its left end, just above the floor, and faces out."""

    name: str
    mass: Mass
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
        mass = self.mass
        return 2 + (max(min(2, mass.tall), mass.lift // 2) if self.outer and self.level == mass.top else 0)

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


def cut_faces(shell: Shell, partitions: list[Partition]) -> tuple[list[WallFace], dict[tuple[Mass, int], Region]]:
    """The walls, and by mass and level the floors: the solid cells that have a room above them."""
    faces: list[WallFace] = []
    floors = {}
    inner = Region.of(*(partition.cells for partition in partitions))
    for number, mass in enumerate(shell.masses):
        for level in mass.levels if not mass.open else ():
            rect, y = mass.footprint(level), mass.floor(level)
            box = Box.around([mass.extent, shell.skins[number].box]).layers(
                y, shell.box.y1 if level == mass.top else mass.ceiling(level) - 1
            )
            cells = shell.region(shell.solid(box) & (shell.body[shell.window(box)] == number), box) - inner
            within = rect.grown(-1, 0, 0).layers(y)
            floors[mass, level] = floor = cells & within
            if mass.cut > 1:
                floors[mass, level] = floor = floor & shell.region(shell.air[shell.window(within.moved(dy=1))], within)
            if level == mass.top and (mass.roof.decked or mass.roof.solid):
                floors[mass, level + 1] = cells & within.layers(mass.plate)
                floor |= floors[mass, level + 1]
            faces += _outer_faces(mass, level, cells - floor)
    for number, partition in enumerate(partitions, 1):
        mass, level, line, cells = partition
        along_x = line.size[0] > 1
        frame, length = _frame(line, mass.floor(level) + 1, "south" if along_x else "east"), max(line.size)
        height = mass.headroom(level)
        faces.append(
            WallFace(
                f"partition_{number}",
                mass,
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


def _outer_faces(mass: Mass, level: int, cells: Region) -> Iterator[WallFace]:
    rect, (x, _, z) = mass.footprint(level), unpack(cells.keys)
    sides = ("south", "north", "east", "west")
    nearest = np.stack([rect.z1 - z, z - rect.z0, rect.x1 - x, x - rect.x0]).argmin(axis=0)
    for number, side in enumerate(sides):
        if own := cells.where(nearest == number):
            along_x, frame = number < 2, _frame(rect, mass.floor(level) + 1, side)
            start = frame.origin[0 if along_x else 2]
            posts = sorted(abs(post - start) for post in mass.posts(level, along_x))
            length, height = rect.size[0 if along_x else 2], mass.headroom(level)
            name = f"{mass.name}_{side}_wall_{'cellar' if level < 0 else level}"
            yield WallFace(name, mass, level, frame, length, height, mass.finishes[level], posts, own)


def face_at(faces: list[WallFace], pos: Pos) -> WallFace | None:
    """The wall in whose plane a door can be hung at a cell."""
    for face in faces:
        if face.frame.origin[1] == pos[1] and face.frame.inverse().pos(pos)[2] == 0 and face.cells.has(pos):
            return face if face.cells.has((pos[0], pos[1] + 1, pos[2])) else None
    return None


class Glazier:
    """Decides where windows go. `masked` holds the cells indoors before which a wall must stay blind."""

    def __init__(self, shell: Shell, masked: set[Pos]) -> None:
        self._shell, self._masked = shell, masked
        self._taken = shell.taken()

    def glaze(self, face: WallFace) -> None:
        own, mass = set(face.cells), face.mass
        gable = face.level == mass.top and mass.is_gable(face.side)
        for left, right in face.bays if face.height >= 3 or mass.attic else ():
            self._glaze_bay(face, own, left, right)
        if gable and face.height < 3 and not (face.wide or face.narrow or face.doors):
            self._try(face, own, [face.length // 2], 1)
        if gable:
            middle, sill = face.length // 2, max(4, face.height + 1)
            beside = [middle - 1, middle + 1] if middle in face.posts and face.finish != "stone" else []
            pair = [(x, sill, 0) for x in beside if self._fits(face, own, x, sill, 0, 2)]
            face.gable = pair if len(pair) == 2 else [(middle, sill, 0)] * self._fits(face, own, middle, sill, 0, 2)

    def _glaze_bay(self, face: WallFace, own: set[Pos], left: int, right: int) -> None:
        middle = (left + right + (2 * left < face.length - 3 and right - left == 3)) // 2
        broad = right - left > BAY + 1
        if doors := [x for x, _, _ in face.doors if left <= x <= right]:
            for x in (left + 1, right - 1) if broad and face.level else ():
                self._try(face, own, [x] * all(abs(x - door) > 1 for door in doors), 1)
        elif right - left >= BAY and self._fits(face, own, middle, 1, 1, face.light):
            face.wide.append((middle, 1, 0))
            if broad and (face.mass.kind != "tower" or right - left > BAY + 2):
                face.twins[middle, 1, 0] = [(middle - 1, 1, 0), (middle + 1, 1, 0)]
        else:
            self._try(face, own, sorted(range(left + 1, right), key=lambda x: abs(x - middle)), 1)

    def _try(self, face: WallFace, own: set[Pos], columns: list[int], sill: int) -> None:
        face.narrow += [(x, sill, 0) for x in columns if self._fits(face, own, x, sill, 0, face.light)][:1]

    def _fits(self, face: WallFace, own: set[Pos], x: int, sill: int, half: int, height: int) -> bool:
        shell, at, rows = self._shell, face.frame.pos, range(sill, sill + height)
        if (
            face.level == 0
            and face.side == "south"
            and sill < 3
            and any(abs(x - door) <= half + 2 for door, _, _ in face.doors)
        ):
            return False  # its jamb would be the door's surround, to which a pane may not join
        for dx in range(x - half, x + half + 1):
            if not (shell.is_wall(at((dx, sill - 1, 0))) and self._is_closed(at((dx, sill + height, 0)))):
                return False
            for y in rows:
                inside = at((dx, y, -1))
                if at((dx, y, 0)) not in own or inside in self._masked or not self._is_indoors(inside, y > sill):
                    return False
                if self._taken[shell.index(at((dx, y, 1)))]:
                    return False
        jambs = (at((x + dx, y, 0)) for dx in (-half - 1, half + 1) for y in rows)
        return shell.body[shell.index(at((x, sill, 2)))] == NOBODY and all(map(self._is_closed, jambs))

    def _is_closed(self, pos: Pos) -> bool:
        at = self._shell.index(pos)
        return bool(self._shell.is_wall(pos) or self._shell.shape[at] == FULL or self._shell.party[at])

    def _is_indoors(self, pos: Pos, or_lining: bool) -> bool:
        at = self._shell.index(pos)
        return self._shell.air[at] or (or_lining and self._shell.role[at] == RoofRole.LINING)
