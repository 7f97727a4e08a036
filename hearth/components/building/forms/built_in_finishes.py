"""The built-in wall finishes. To add one, put a `WallFinish` in `FINISHES`."""

import numpy as np

from hearth.blocks import StateIds
from hearth.components import WallCells, WallFinish

#: In blocks above the ground: where stucco reaches the last of the palette's infills.
_WEATHERED = 4


class StoneFinish(WallFinish):
    """Masonry, with timber corners on the ground floor and quoins above."""

    masonry = True

    def blocks(self, wall: WallCells) -> StateIds:
        states = np.where(wall.gable, wall.infill(), wall.masonry())
        if wall.upstairs:
            quoins = wall.corner & (wall.y % 2 == 0) & (not wall.chamfered)
            states = np.where(wall.rim | quoins, wall.fill("ashlar"), states)
        elif wall.ground < 0:
            states = np.where(wall.corner & ~wall.rim, wall.fill("post"), states)
        return np.where(wall.plate, wall.fill("beam"), states)


class FramedFinish(WallFinish):
    """Infill in a timber frame."""

    framed = True
    plastered = True

    def blocks(self, wall: WallCells) -> StateIds:
        return wall.framed(wall.infill(), wall.post)


class LogFinish(WallFinish):
    """Lying logs that cross at the corners, under a framed gable."""

    log_ends = True

    def blocks(self, wall: WallCells) -> StateIds:
        states = np.where(wall.gable, wall.infill(), wall.fill("{timber}[axis=x]"))
        states = wall.framed(states, wall.post & wall.gable)
        crossing = wall.corner & (wall.y % 2 == 1) & ~(wall.rim | wall.plate | wall.gable)
        return np.where(crossing, wall.fill("{timber}[axis=z]"), states)


class BoardFinish(WallFinish):
    """Upright boards in a timber frame."""

    framed = True

    def blocks(self, wall: WallCells) -> StateIds:
        return wall.framed(wall.fill("{timber}"), wall.post)


class StuccoFinish(WallFinish):
    """Plaster, with dressed corners and a band of stone at each floor."""

    masonry = True
    plastered = True

    def blocks(self, wall: WallCells) -> StateIds:
        states = wall.blend(wall.palette.infill, wall.ground, wall.ground + _WEATHERED)
        quoins = wall.corner & ~wall.gable & (not wall.chamfered)
        states = np.where(wall.plate | quoins, wall.fill("ashlar"), states)
        band = wall.rim | ((wall.y == 0) & (not wall.upstairs))
        return np.where(band, wall.fill(wall.palette.base[-1]), states)


class PanelFinish(WallFinish):
    """Infill over a wooden dado, in a timber frame."""

    framed = True
    plastered = True

    def blocks(self, wall: WallCells) -> StateIds:
        return wall.framed(np.where(wall.y == 0, wall.fill("{joinery}_planks"), wall.infill()), wall.post)


class AdobeFinish(WallFinish):
    """Plain mud plaster over a damp foot, with no bands or quoins."""

    masonry = True
    plastered = True
    trimmed = False

    def blocks(self, wall: WallCells) -> StateIds:
        palette = wall.palette
        plaster = wall.blend(palette.infill, wall.ground, wall.ground + _WEATHERED + 2)
        return np.where(wall.y <= wall.ground, wall.fill(palette.base[-1]), plaster)


class WovenFinish(WallFinish):
    """Upright canes over a woven dado, between corner posts, with no stone. The gable is woven too."""

    def blocks(self, wall: WallCells) -> StateIds:
        states = np.where((wall.y == 0) | wall.gable, wall.infill(), wall.fill("{timber}"))
        states = np.where(wall.rim | wall.plate, wall.fill("beam"), states)
        return np.where(wall.corner & ~wall.gable, wall.fill("post"), states)


class PlasterFinish(WallFinish):
    """For partitions: one plaster over a wooden skirting."""

    plastered = True

    def blocks(self, wall: WallCells) -> StateIds:
        states = np.where(wall.y == 0, wall.fill("{floor}_planks"), wall.fill(wall.palette.infill[-1]))
        return np.where(wall.plate, wall.fill("beam"), states)


FINISHES: dict[str, WallFinish] = {
    finish.name: finish
    for finish in (
        StoneFinish("stone"),
        FramedFinish("framed"),
        LogFinish("logs"),
        BoardFinish("boards"),
        StuccoFinish("stucco"),
        PanelFinish("panel"),
        AdobeFinish("adobe"),
        WovenFinish("woven"),
        PlasterFinish("plaster"),
    )
}

#: The finishes that a volume or a style may name.
OUTER_FINISHES: dict[str, WallFinish] = {name: finish for name, finish in FINISHES.items() if name != "plaster"}
