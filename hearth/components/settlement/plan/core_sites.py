"""Finds places on the land for a village's core, by drafting each organisation at many points and scoring it."""

from collections.abc import Iterator
from math import sqrt

import numpy as np

from hearth.components.settlement.plan.organisations import AXES, ORGANISATIONS, CoreDraft, VillageCore
from hearth.components.survey.ground_maps import Column, GroundMaps
from hearth.environment.ground import Heights
from hearth.environment.masks import distance_to
from hearth.geometry.keys import Mask
from hearth.kernel import Stream

#: The share of the ground round a village's centre that must be fit to build on.
LEAST_BUILDABLE_SHARE = 0.4
_CENTRES_SAMPLED = 200
_CORES_PER_ORGANISATION = 2
_CORES_APART = 10  # columns
_DIAGONALS = tuple((x * sqrt(0.5), z * sqrt(0.5)) for x in (1, -1) for z in (1, -1))

_EDGE_MARGIN = 9  # columns from the edge of the land
_STEEPEST_GROUND = 0.6  # rise over run, under the main street
_STREET_FROM_WATER = 3  # columns, at least
_SQUARE_FROM_WATER = 7  # columns, at least
_STREET_FROM_OBSTACLES = 4  # columns, at least
_SQUARE_FROM_OBSTACLES = 9  # columns, at least

# A core's score is the share of the ground at its house sites that is fit to build on.
_GOOD_SCORE = 0.55
_FOCUS_DISTANCE_COST = 0.0105  # for each column
_NEAR_WATER = 16  # columns
_NEAR_WATER_BONUS = 0.12
_WATER_DISTANCE_COST = 0.014  # for each column beyond that

_Scored = tuple[float, VillageCore]


def village_cores(
    land: GroundMaps, buildings: int, stream: Stream, *, organisation: str | None, near: Column | None, taken: Mask
) -> Iterator[VillageCore]:
    """Yield the good cores of each organisation, which are tried in a random order, and then the poorer ones."""
    places = np.argwhere(land.dry & (land.buildable_share > LEAST_BUILDABLE_SHARE))
    if not len(places):
        return
    length = min(20 + 6 * buildings, 64)
    focus = near or (land.shape[0] // 2, land.shape[1] // 2)
    places = places[np.argsort(np.abs(places - focus).sum(axis=1), kind="stable")]
    centres = []
    for _ in range(_CENTRES_SAMPLED):
        fraction = stream.fraction()
        x, z = places[int(fraction * fraction * len(places))]  # squaring favours the places near the focus
        centres.append((int(x), int(z)))
    to_obstacle = distance_to(land.barred | taken, _SQUARE_FROM_OBSTACLES)
    weights = {name: each.weight for name, each in ORGANISATIONS.items() if organisation in (None, name)}
    poorer: list[_Scored] = []
    while weights:
        name = stream.weighted(weights)
        del weights[name]
        axes = AXES if name == "green" else AXES + _DIAGONALS
        drafts = (ORGANISATIONS[name].draft(land, centre, axis, length, stream) for centre in centres for axis in axes)
        scored = [(_score(land, draft, focus, to_obstacle), draft.core) for draft in drafts if draft]
        for score, core in _best_apart(scored):
            if score >= _GOOD_SCORE:
                yield core
            else:
                poorer.append((score, core))
    yield from (core for _, core in sorted(poorer, key=lambda each: -each[0]))


def _best_apart(scored: list[_Scored]) -> list[_Scored]:
    """Return the best few possible cores that are not at nearly the same place."""
    kept: list[_Scored] = []
    for score, core in sorted(scored, key=lambda each: -each[0]):
        if score <= 0 or len(kept) == _CORES_PER_ORGANISATION:
            break
        x, z = core.centre
        if all(abs(x - other.centre[0]) + abs(z - other.centre[1]) > _CORES_APART for _, other in kept):
            kept.append((score, core))
    return kept


def _can_be_laid(land: GroundMaps, core: VillageCore, to_obstacle: Heights) -> bool:
    x, z = np.array([*core.line, core.square], np.int64).T
    return bool(
        land.has(x, z, _EDGE_MARGIN).all()
        and land.dry[x, z].all()
        and land.shore[x, z].min() >= _STREET_FROM_WATER
        and land.slope[x, z].max() < _STEEPEST_GROUND
        and land.shore[core.square] >= _SQUARE_FROM_WATER
        and to_obstacle[x, z].min() >= _STREET_FROM_OBSTACLES
        and min(to_obstacle[core.square], to_obstacle[core.centre]) >= _SQUARE_FROM_OBSTACLES
    )


def _score(land: GroundMaps, draft: CoreDraft, focus: Column, to_obstacle: Heights) -> float:
    """Return a positive score for a draft, or 0 if its street or square cannot be laid."""
    core = draft.core
    if not _can_be_laid(land, core, to_obstacle):
        return 0
    x, z = np.array(draft.house_sites, np.int64).T
    inside = land.has(x, z, _EDGE_MARGIN)
    # Summed as whole percentages, so that the result is the same on every platform.
    score = int((100 * land.buildable_share[x[inside], z[inside]]).astype(np.int64).sum()) / (100 * len(x))
    if land.wet.any():
        score += _NEAR_WATER_BONUS - _WATER_DISTANCE_COST * max(0, int(land.shore[core.square]) - _NEAR_WATER)
    from_focus = abs(core.centre[0] - focus[0]) + abs(core.centre[1] - focus[1])
    return max(0.01, score - _FOCUS_DISTANCE_COST * from_focus)
