"""The built-in wall finishes: which block goes in each cell of a wall. To add one, put a function in `FINISHES`.

In a wall's frame, y = -1 is the rim of its floor and y = `height` is its plate, the top course.
"""

from collections.abc import Callable, Sequence

import numpy as np

from hearth.blocks import StateIds, block
from hearth.geometry.keys import Keys, unpack
from hearth.styles import Palette
from hearth.toolkit.gradients import blend

#: In blocks: the height over which a palette's base stones run from first to last.
_GRADIENT = 7


def _lying(name: str, axis: str) -> int:
    """The id of a block turned along an axis, if it has one."""
    state = block(name)
    return (state.but(axis=axis) if "axis" in state else state).id


class WallCells:
    """The cells of one wall, with a mask for each of its members: post, corner, rim, plate, gable and footing."""

    def __init__(
        self,
        keys: Keys,
        *,
        posts: Sequence[int],
        length: int,
        height: int,
        altitude: int,
        upstairs: bool,
        palette: Palette,
        seed: int,
    ) -> None:
        self.keys = keys
        self.palette = palette
        self.seed = seed
        self.height = height
        self.upstairs = upstairs
        #: The y of the ground.
        self.ground = -altitude
        self.x, self.y, _ = unpack(keys)
        lines = np.zeros(length + 2, np.bool_)
        lines[[post + 1 for post in posts]] = True
        self.post = lines.take(self.x + 1, mode="clip")
        self.corner = self.post & ((self.x <= min(posts, default=0)) | (self.x >= max(posts, default=0)))
        #: Whether the wall's corners are cut off, as on an octagonal tower.
        self.chamfered = np.bool_(min(posts, default=0) > 0)
        self.rim = self.y == -1
        self.plate = self.y == height
        self.gable = self.y > height
        self.footing = self.rim & (not upstairs)

    def infill(self) -> StateIds:
        """The palette's infill for every cell."""
        return blend(self.palette.infill, self.keys, -1, self.height - 1, self.seed)

    def masonry(self) -> StateIds:
        """The palette's base stones for every cell, graded from the ground through a storey and a half."""
        return blend(self.palette.base, self.keys, self.ground, self.ground + _GRADIENT, self.seed)

    def framed(self, states: StateIds, posts: np.ndarray[tuple[int, ...], np.dtype[np.bool_]]) -> StateIds:
        """The states with beams at the rim and plate, posts where given, and a stone footing on the ground floor."""
        states[self.rim | self.plate] = _lying(self.palette.frame, "x")
        states[posts] = _lying(self.palette.frame, "y")
        return states if self.upstairs else np.where(self.footing, self.masonry(), states)


def _framed(wall: WallCells) -> StateIds:
    return wall.framed(wall.infill(), wall.post)


def _stone(wall: WallCells) -> StateIds:
    states = np.where(wall.gable, wall.infill(), wall.masonry())
    if wall.upstairs:
        states[wall.rim | wall.corner & ~wall.chamfered & (wall.y % 2 == 0)] = block(wall.palette.dressing).id
    elif wall.ground < 0:
        states[wall.corner & ~wall.rim] = _lying(wall.palette.frame, "y")
    states[wall.plate] = _lying(wall.palette.frame, "x")
    return states


def _logs(wall: WallCells) -> StateIds:
    states = np.where(wall.gable, wall.infill(), _lying(wall.palette.timber, "x")).astype(np.uint16)
    states = wall.framed(states, wall.post & wall.gable)
    states[wall.corner & (wall.y % 2 == 1) & ~(wall.rim | wall.plate | wall.gable)] = _lying(wall.palette.timber, "z")
    return states


def _boards(wall: WallCells) -> StateIds:
    return wall.framed(np.full(len(wall.keys), _lying(wall.palette.timber, "y"), np.uint16), wall.post)


def _stucco(wall: WallCells) -> StateIds:
    states = blend(wall.palette.infill, wall.keys, wall.ground, wall.ground + _GRADIENT - 3, wall.seed)
    states[wall.plate | wall.corner & ~(wall.gable | wall.chamfered)] = block(wall.palette.dressing).id
    band = wall.rim | ((wall.y == 0) & (not wall.upstairs))
    return np.where(band, block(wall.palette.base[-1]).id, states).astype(np.uint16)


def _panel(wall: WallCells) -> StateIds:
    states = wall.infill()
    states[wall.y == 0] = block(f"{wall.palette.joinery}_planks").id
    return wall.framed(states, wall.post)


def _plaster(wall: WallCells) -> StateIds:
    states = np.full(len(wall.keys), block(wall.palette.infill[-1]).id, np.uint16)
    states[wall.y == 0] = block(f"{wall.palette.floor}_planks").id
    states[wall.plate] = _lying(wall.palette.frame, "x")
    return states


FINISHES: dict[str, Callable[[WallCells], StateIds]] = {
    "stone": _stone,
    "framed": _framed,
    "logs": _logs,
    "boards": _boards,
    "stucco": _stucco,
    "panel": _panel,
    "plaster": _plaster,
}


#: The finishes that a program or a style may name. Plaster is for partitions.
OUTER_FINISHES = tuple(name for name in FINISHES if name != "plaster")
