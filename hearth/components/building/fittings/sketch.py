"""`Sketch`: a fitting as it is being drawn against one wall, with the questions that it may ask of the plan."""

from itertools import groupby

import numpy as np

from hearth.components.building.plan.entrance import Entrance
from hearth.components.building.plan.roof_surface import FULL
from hearth.components.building.plan.shell import NO_VOLUME, Shell
from hearth.components.building.plan.wall_faces import WallFace
from hearth.geometry import Box, Pos, Region
from hearth.kernel import Stream
from hearth.toolkit.stamps import Stamp

#: Words beyond those of a stamp: a cell that stays empty, and the palette's stones for plinths and chimneys, blended.
EMPTY = "."
BASE = "base stones"
STACK = "chimney stones"

_MIRRORED = str.maketrans("<>", "><")
#: In blocks: how far from a wall its eaves are looked for.
_DEEPEST_EAVES = 4


class Sketch:
    """Stamp words by cell. x runs along the wall from its left end, y = 0 is on the ground, and z = 0 is the wall.

    Drawing changes nothing in the plan, so a sketch that comes to nothing is simply dropped.
    """

    def __init__(self, shell: Shell, entrance: Entrance, face: WallFace, stream: Stream) -> None:
        self._shell = shell
        self.stream = stream
        self.volume = face.volume
        self.face = face
        x, y, z = face.frame.origin
        self.frame = face.frame._replace(origin=(x, 0, z))
        #: The y of the ground floor's blocks, and of the ceiling or plate over them.
        self.floor = y - 1
        self.ceiling = y + face.height
        self.middle = face.length // 2
        #: The x of the front door, if it is in this wall.
        self.door = self.frame.inverse().pos(entrance.door)[0] if face.cells.has(entrance.door) else None
        self.words: dict[Pos, str] = {}
        # The way in: over the platform and steps, and from there to the street.
        way = entrance.approach.layers(0, entrance.door[1] + 2)
        lane = way._replace(x0=entrance.door[0] - 1, x1=entrance.door[0] + 1, z1=entrance.lane.z1)
        self._ways = [self.frame.inverse().box(box) for box in (way, lane)]

    def _index(self, pos: Pos) -> Pos | None:
        """The index of a cell in the shell's grids, or None if the building may not use it."""
        at = self.frame.pos(pos)
        return self._shell.index(at) if self._shell.own.has(at) else None

    def is_wall(self, x: int, y: int, z: int = 0) -> bool:
        return self._index((x, y, z)) is not None and self._shell.is_wall(self.frame.pos((x, y, z)))

    def is_indoors(self, x: int, y: int, z: int) -> bool:
        at = self._index((x, y, z))
        return at is not None and bool(self._shell.air[at])

    def is_roof(self, x: int, y: int, z: int) -> bool:
        at = self._index((x, y, z))
        return at is not None and bool(self._shell.shape[at])

    def is_solid(self, x: int, y: int) -> bool:
        """Whether a cell in the wall's plane is wall, or a full block of roof, as in the face of a gablet."""
        at = self._index((x, y, 0))
        return at is not None and (self.is_wall(x, y) or self._shell.shape[at] == FULL)

    def is_free(self, pos: Pos, through_eaves: bool = False) -> bool:
        """Whether a cell is outdoors, unused and out of the way in."""
        shell, at = self._shell, self._index(pos)
        if at is None or pos[1] < 0 or any(way.has(pos) for way in self._ways):
            return False
        if shell.body[at] != NO_VOLUME or shell.extra[at]:
            return False
        # A roof over a room must stay, and one over a porch is no part of the eaves.
        return not shell.shape[at] or (through_eaves and self._is_eave(at))

    def _is_eave(self, at: Pos) -> bool:
        shell = self._shell
        return not shell.volumes[shell.roof[at]].open and bool((shell.body[at[0], :, at[2]] == NO_VOLUME).all())

    def has_space(self, box: Box, through_eaves: bool = False) -> bool:
        """Whether all of a box is free, and not yet drawn in."""
        return all(pos not in self.words and self.is_free(pos, through_eaves) for pos in Region.of(box))

    def top(self, x: int, z: int) -> int:
        """The y of the highest block of the volume's walls or roof in a column, or -1 if it has none."""
        shell, at = self._shell, self._index((x, self.floor + 1, z))
        if at is None:
            return -1
        number = shell.volumes.index(self.volume)
        built = (shell.body[at[0], :, at[2]] == number) | (shell.roof[at[0], :, at[2]] == number)
        return int(np.flatnonzero(built).max(initial=-1 - shell.box.y0)) + shell.box.y0

    def overhang(self, x: int, highest: int) -> int:
        """How far a roof or an upper storey stands out from the wall, at or below some height."""
        above = range(self.floor + 3, highest + 1)
        reaches = range(1, _DEEPEST_EAVES + 1)
        return max((z for z in reaches for y in above if self.is_roof(x, y, z) or self.is_wall(x, y, z)), default=0)

    def stretches(self, depth: int, height: int) -> list[range]:
        """The runs of wall that have this much free space before them, longest first."""

        def is_open(x: int) -> bool:
            return self.is_wall(x, self.floor + 1) and self.has_space(Box(x, 0, 1, x, height - 1, depth))

        runs = [list(run) for is_run, run in groupby(range(self.face.length), is_open) if is_run]
        return sorted((range(run[0], run[-1] + 1) for run in runs), key=len, reverse=True)

    def fill(self, word: str, where: Box | Pos, through_eaves: bool = False) -> None:
        """Draw a word in those cells that are free."""
        for pos in Region.of(where):
            if self.is_free(pos, through_eaves):
                self.words[pos] = word

    def place(self, stamp: Stamp, at: Pos, mirrored: bool = False) -> bool:
        """Draw the whole of a stamp, or none of it if it lacks space. Returns whether it was drawn."""
        way = -1 if mirrored else 1
        words = stamp.words | dict.fromkeys(stamp.aisle, EMPTY)
        moved = {(at[0] + way * x, at[1] + y, at[2] + z): word for (x, y, z), word in words.items()}
        if any(pos in self.words or not self.is_free(pos) for pos in moved):
            return False
        self.words |= {pos: word.translate(_MIRRORED) if mirrored else word for pos, word in moved.items()}
        return True

    def inset(self, word: str, x: int, y: int, z: int = 0) -> None:
        """Draw a word in place of a block of wall or roof. It must be a full block, so that the rooms stay sealed."""
        by_a_door = any(abs(x - door) <= 1 for door, _, _ in self.face.doors) and y <= self.floor + 3
        if (self.is_wall(x, y, z) and not (by_a_door and z == 0)) or self.is_roof(x, y, z):
            self.words[x, y, z] = word

    def keep_empty(self, box: Box) -> None:
        """Keep plants, trim and other parts out of what is left of a box."""
        for pos in Region.of(box):
            if self.is_free(pos):
                self.words.setdefault(pos, EMPTY)

    def outward(self, stretch: range) -> tuple[int, int]:
        """The end of a stretch that is nearer the door, and the way along x, 1 or -1, that leads away from it."""
        beyond_door = self.door is None or stretch[0] > self.door
        return (stretch[0], 1) if beyond_door else (stretch[-1], -1)
