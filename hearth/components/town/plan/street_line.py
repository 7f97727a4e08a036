"""The line of one street: it keeps to a compass direction, since houses do, and bends with the land."""

import numpy as np

from hearth.components.survey.ground_maps import Column, GroundMaps, Point
from hearth.components.survey.view_direction import Numbers
from hearth.environment import noise
from hearth.environment.ground import Heights
from hearth.environment.masks import averaged, distance_to
from hearth.geometry.keys import Mask

#: A street advances this far for each block that it may move aside.
STRIDE = 4
_SWING, _STEEPEST, _QUAYSIDE = 40, 0.4, 4.5
#: Costs: for each block from the line wished, for a bend, and for the square of the grade.
_ASTRAY, _BEND, _CLIMB = 0.25, 0.3, 30
#: Shunned ground costs as much as being so far from that line.
_TRESPASS = 16
#: Neighbouring streets follow one grain, and so stay about a block of houses apart.
_GRAIN = noise(70, 16, octaves=1), noise(70, 16, octaves=1, variant=1)
#: Water shapes streets this far away, if over so many strides they would near it by less than this share of the way.
_INLAND, _LOOKS_AHEAD, _ALONGSIDE = 150, 14, 0.45


class Tracer:
    def __init__(self, land: GroundMaps, seed: int) -> None:
        self._land, self._seed = land, seed
        #: Where the middle of a street may lie.
        self.open: Mask = (distance_to(~land.dry, 3) == 3) & (land.slope < 0.7)
        self._height, self._inland = averaged(land.top, 3), distance_to(land.wet, _INLAND)

    def trace(
        self, start: Column, way: Column, length: int, closed: Mask, shunned: Mask | None = None, quay: bool = False
    ) -> list[Column]:
        """The best line of at most so many blocks, as far as any gets. A quay keeps to the bank, and ends with it."""
        land, steps = self._land, length // STRIDE + 1
        ahead, aside = (
            STRIDE * np.arange(steps, dtype=np.int64)[:, None],
            np.arange(-_SWING, _SWING + 1, dtype=np.int64),
        )
        x, z = start[0] + way[0] * ahead + abs(way[1]) * aside, start[1] + way[1] * ahead + abs(way[0]) * aside
        inside = land.has(x, z)
        at = x.clip(0, land.shape[0] - 1), z.clip(0, land.shape[1] - 1)
        if quay:
            astray, inside = 3 * np.abs(land.shore[at] - _QUAYSIDE), inside & (land.shore[at] < 3 * _QUAYSIDE)
        else:
            astray = self._off_the_grain(x, z, self._inland[at], abs(way[0]))
        if shunned is not None:
            astray = astray + _TRESPASS * shunned[at]
        tolls, height = np.where(inside & self.open[at] & ~closed[at], _ASTRAY * astray, np.inf), self._height[at]
        cost, moves = np.where(aside == 0, 0.0, np.inf), []
        sources = (np.arange(len(aside), dtype=np.int64) + np.array([[0], [-1], [1]], np.int64)).clip(0, 2 * _SWING)
        for step in range(1, steps):
            grade = np.abs(height[step] - height[step - 1][sources]) / STRIDE
            options = cost[sources] + np.where(grade > _STEEPEST, np.inf, _CLIMB * grade * grade)
            options[1:] += _BEND
            if np.isinf(further := options.min(axis=0) + tolls[step]).all():
                break
            cost = further
            moves.append(np.choose(options.argmin(axis=0), sources))
        lanes = [int(cost.argmin())]
        for move in reversed(moves):
            lanes.append(int(move[lanes[-1]]))
        return [(int(x[step, lane]), int(z[step, lane])) for step, lane in enumerate(reversed(lanes))]

    def _off_the_grain(self, x: Heights, z: Heights, inland: Heights, along_x: int) -> Numbers:
        """Streets beside water bend with it, and the others with their neighbours. Arrays are `[step, lane]`."""
        ahead, here = inland[:_LOOKS_AHEAD, _SWING], inland[0, _SWING]
        if here < _INLAND and np.ptp(ahead) < _ALONGSIDE * STRIDE * len(ahead):
            return np.asarray(np.abs(inland - here), np.float64)
        along, across = (x, z) if along_x else (z, x)
        grain = _GRAIN[along_x](along[:, _SWING], across[:, _SWING] / 4, self._seed)
        return np.asarray(np.abs(across - across[0, _SWING] - (grain - grain[0])[:, None]))


def smoothed(line: list[Column]) -> list[Point]:
    """With the same ends."""
    inner = [
        ((a[0] + b[0] + c[0]) / 3, (a[1] + b[1] + c[1]) / 3) for a, b, c in zip(line, line[1:], line[2:], strict=False)
    ]
    return [line[0], *inner, line[-1]]
