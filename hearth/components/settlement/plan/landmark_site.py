"""A height behind the village for its landmark."""

import numpy as np

from hearth.components.plots.building_outline import Outline
from hearth.components.settlement.plan.lots import Lot, lot_at
from hearth.components.survey.ground_maps import GroundMaps
from hearth.components.survey.view_direction import Outlook
from hearth.environment.masks import extremes, spread, window_sums
from hearth.geometry import SIDES, STEP, Box, Frame
from hearth.geometry.keys import Mask

#: A landmark likes to be about so far from the square, and up to so far above it.
_ALOOF, _COMMANDING = 34, 11
#: The level ground that it needs before its door, and the most relief under the two.
_APRON, _UNEVEN = Box(-1, 0, 0, 1, 0, 5), 7


def eminent_lots(land: GroundMaps, outlook: Outlook, closed: Mask, outline: Outline) -> list[Lot]:
    """For each facing, the best ground that is higher than the centre and behind it. The best first."""
    options, closed = [], spread(closed | ~land.dry, 3)
    for facing in SIDES:
        frame = Frame.at((0, 0, 0), facing)
        box, reserve = frame.box(Box.around([outline.base.bounds, _APRON])), frame.box(outline.reserve)
        width, _, depth = box.size
        if width >= land.shape[0] or depth >= land.shape[1]:
            continue
        lowest, highest = extremes(land.floor, width, depth)
        west, north = (each[: lowest.shape[0], : lowest.shape[1]] for each in land.columns)
        mean = window_sums(land.floor, width, depth) / (width * depth)
        rise, (ahead, aside) = mean - land.top[outlook.centre], outlook.seen(west + width / 2, north + depth / 2)
        away, x, z = np.sqrt(ahead * ahead + aside * aside), west - box.x0, north - box.z0
        possible = (window_sums(closed, width, depth) == 0) & (highest - lowest <= _UNEVEN) & (rise >= 2)
        possible &= land.has(x + reserve.x0, z + reserve.z0, 6) & land.has(x + reserve.x1, z + reserve.z1, 6)
        possible &= (rise <= _COMMANDING + 6) & (ahead < 0) & (away < 1.8 * _ALOOF)
        liking = 2.5 * rise.clip(max=_COMMANDING) - 2 * (highest - lowest) - 0.6 * np.abs(away - _ALOOF)
        liking += 6 * (STEP[facing][0] * outlook.view[0] + STEP[facing][2] * outlook.view[1]) - 0.15 * np.abs(aside)
        if possible.any():
            best = int(np.where(possible, liking, -np.inf).argmax())
            options.append((-float(liking.flat[best]), (int(x.flat[best]), int(z.flat[best])), facing))
    return [lot_at(outline, door, facing) for _, door, facing in sorted(options)]
