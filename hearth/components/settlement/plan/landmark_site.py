"""Finds high ground behind a village for its landmark."""

import numpy as np

from hearth.components.plots.building_outline import Outline
from hearth.components.settlement.plan.lots import Lot, lot_at
from hearth.components.survey.ground_maps import GroundMaps
from hearth.components.survey.view_direction import Outlook
from hearth.environment.masks import extremes, spread, window_sums
from hearth.geometry import SIDES, STEP, Box, Frame
from hearth.geometry.keys import Mask

_BEST_DISTANCE = 34  # columns from the centre
_FARTHEST = 1.8 * _BEST_DISTANCE
_LEAST_RISE = 2  # blocks above the centre
_BEST_RISE = 11
_MOST_RISE = 17
#: In the frame of the door: the level ground that is needed in front of it.
_BEFORE_DOOR = Box(-1, 0, 0, 1, 0, 5)
_MOST_RELIEF = 7  # blocks under that and the building
_EDGE_MARGIN = 6  # columns from the edge of the land

_RISE_BONUS = 2.5  # for each block, up to the best rise
_FACING_VIEW_BONUS = 6
_RELIEF_COST = 2  # for each block
_DISTANCE_COST = 0.6  # for each column off the best distance
_ASIDE_COST = 0.15  # for each column off the line of the view


def landmark_lots(land: GroundMaps, outlook: Outlook, closed: Mask, outline: Outline) -> list[Lot]:
    """Return, for each facing, the best lot that is higher than the centre and behind it. The best comes first."""
    closed = spread(closed | ~land.dry, 3)
    options = []
    for facing in SIDES:
        frame = Frame.at((0, 0, 0), facing)
        box = frame.box(Box.around([outline.base.bounds, _BEFORE_DOOR]))
        reserve = frame.box(outline.reserve)
        width, _, depth = box.size
        if width >= land.shape[0] or depth >= land.shape[1]:
            continue
        # These arrays are indexed by the north-west corner of the box.
        lowest, highest = extremes(land.floor, width, depth)
        relief = highest - lowest
        west, north = (each[: relief.shape[0], : relief.shape[1]] for each in land.columns)
        x, z = west - box.x0, north - box.z0
        rise = window_sums(land.floor, width, depth) / (width * depth) - land.top[outlook.centre]
        ahead, aside = outlook.ahead_and_aside(west + width / 2, north + depth / 2)
        distance = np.sqrt(ahead * ahead + aside * aside)

        possible = (window_sums(closed, width, depth) == 0) & (relief <= _MOST_RELIEF)
        possible &= land.has(x + reserve.x0, z + reserve.z0, _EDGE_MARGIN)
        possible &= land.has(x + reserve.x1, z + reserve.z1, _EDGE_MARGIN)
        possible &= (rise >= _LEAST_RISE) & (rise <= _MOST_RISE) & (ahead < 0) & (distance < _FARTHEST)
        if not possible.any():
            continue
        facing_view = STEP[facing][0] * outlook.view[0] + STEP[facing][2] * outlook.view[1]
        score = _RISE_BONUS * rise.clip(max=_BEST_RISE) - _RELIEF_COST * relief
        score -= _DISTANCE_COST * np.abs(distance - _BEST_DISTANCE)
        score += _FACING_VIEW_BONUS * facing_view - _ASIDE_COST * np.abs(aside)
        best = int(np.where(possible, score, -np.inf).argmax())
        options.append((-float(score.flat[best]), (int(x.flat[best]), int(z.flat[best])), facing))
    return [lot_at(outline, door, facing) for _, door, facing in sorted(options)]
