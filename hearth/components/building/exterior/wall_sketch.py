"""`WallSketch`: a sketch against one wall, with the questions that it may ask of the plan."""

from itertools import groupby

import numpy as np

from hearth.components.building.exterior.sketch import Sketch
from hearth.components.building.plan.entrance import Entrance
from hearth.components.building.plan.roof_surface import FULL
from hearth.components.building.plan.shell import Shell
from hearth.components.building.plan.wall_faces import WallFace
from hearth.geometry import Box
from hearth.kernel import Stream

#: In blocks: how far from a wall its eaves are looked for.
_DEEPEST_EAVES = 4


class WallSketch(Sketch):
    """x runs along the wall from its left end, y = 0 is on the ground, and z = 0 is the wall."""

    def __init__(self, shell: Shell, entrance: Entrance, face: WallFace, stream: Stream) -> None:
        x, y, z = face.frame.origin
        super().__init__(shell, face.frame._replace(origin=(x, 0, z)))
        self.stream = stream
        self.volume = face.volume
        self.face = face
        #: The y of the ground floor's blocks, and of the ceiling or plate over them.
        self.floor = y - 1
        self.ceiling = y + face.height
        self.middle = face.length // 2
        #: The x of the front door, if it is in this wall.
        self.door = self.frame.inverse().pos(entrance.door)[0] if face.cells.has(entrance.door) else None
        # The way in: over the platform and steps, and from there to the street.
        way = entrance.approach.layers(0, entrance.door[1] + 2)
        lane = way._replace(x0=entrance.door[0] - 1, x1=entrance.door[0] + 1, z1=entrance.lane.z1)
        self._ways = [self.frame.inverse().box(box) for box in (way, lane)]

    def is_wall(self, x: int, y: int, z: int = 0) -> bool:
        return self._index((x, y, z)) is not None and self.shell.is_wall(self.frame.pos((x, y, z)))

    def is_by_the_door(self, x: int) -> bool:
        """Whether a column is so near the front door that what stood in it would crowd the way in."""
        return self.door is not None and abs(x - self.door) <= 2

    def is_indoors(self, x: int, y: int, z: int) -> bool:
        at = self._index((x, y, z))
        return at is not None and bool(self.shell.air[at])

    def is_roof(self, x: int, y: int, z: int) -> bool:
        at = self._index((x, y, z))
        return at is not None and bool(self.shell.shape[at])

    def is_solid(self, x: int, y: int) -> bool:
        """Whether a cell in the wall's plane is wall, or a full block of roof, as in the face of a gablet."""
        at = self._index((x, y, 0))
        return at is not None and (self.is_wall(x, y) or self.shell.shape[at] == FULL)

    def top(self, x: int, z: int) -> int:
        """The y of the highest block of the volume's walls or roof in a column, or -1 if it has none."""
        shell, at = self.shell, self._index((x, self.floor + 1, z))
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

    def inset(self, word: str, x: int, y: int, z: int = 0) -> None:
        """Draw a word in place of a block of wall or roof. It must be a full block, so that the rooms stay sealed."""
        by_a_door = any(abs(x - door) <= 1 for door, _, _ in self.face.doors) and y <= self.floor + 3
        if (self.is_wall(x, y, z) and not (by_a_door and z == 0)) or self.is_roof(x, y, z):
            self.words[x, y, z] = word

    def outward(self, stretch: range) -> tuple[int, int]:
        """The end of a stretch that is nearer the door, and the way along x, 1 or -1, that leads away from it."""
        beyond_door = self.door is None or stretch[0] > self.door
        return (stretch[0], 1) if beyond_door else (stretch[-1], -1)
