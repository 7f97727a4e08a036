"""Turning treads into blocks and claims, for paths and squares alike."""

from collections.abc import Iterable
from typing import NamedTuple

from hearth.environment import CLEAR, EXCAVATE, Ground
from hearth.environment.routing import HEADROOM, Tread, surface_y
from hearth.geometry import Box, Pos, Region
from hearth.kernel import Build, Claim, Permit


class Paving(NamedTuple):
    surface: Region
    steps: Region
    fill: Region
    bed: Region

    @classmethod
    def of(cls, treads: Iterable[Tread], ground: Ground) -> "Paving":
        surface: list[Pos] = []
        steps: list[Pos] = []
        fill: list[Pos] = []
        bed: list[Pos] = []
        for x, z, level in treads:
            y, height = surface_y(level), int(ground.height[ground.index(x, z)])
            (steps if level % 2 else surface).append((x, y, z))
            fill += [(x, below, z) for below in range(height + 1, y)]
            bed.append((x, min(height, y - 1), z))
        return cls(Region.of(surface), Region.of(steps), Region.of(fill), Region.of(bed))

    @property
    def headroom(self) -> Region:
        return (self.surface | self.steps).swept(Box(0, 1, 0, 0, HEADROOM, 0))

    @property
    def cells(self) -> Region:
        return Region.of(self.surface, self.steps, self.fill, self.bed, self.headroom)

    @property
    def permits(self) -> list[Permit]:
        return [Permit(EXCAVATE, self.cells), Permit(CLEAR)]

    def claims(self, occupied: Region) -> list[Claim]:
        return [Claim("clear", self.headroom - occupied), Claim("support", self.bed)]

    def lay(self, build: Build, surface: str) -> None:
        build.put(self.headroom, "air")
        build.put(self.fill, "cobblestone")
        build.put(self.surface, surface)
        build.put(self.steps, "oak_slab")
