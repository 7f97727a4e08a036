"""Surveys all the land that a scene knows, and refuses land on which no house could stand."""

from collections.abc import Sequence

import numpy as np

from hearth.components.amenities.lamp_post import street_lamp
from hearth.components.settlement.plan.core_sites import LEAST_BUILDABLE_SHARE
from hearth.components.settlement.plan.hamlet_sites import hamlet_cores
from hearth.components.survey.clearing import closed_columns_and_trees
from hearth.components.survey.ground_maps import BUILDABLE, GroundMaps
from hearth.environment import survey
from hearth.geometry import Box, Region
from hearth.geometry.keys import Mask
from hearth.kernel import Fault, Incompatible, Site

_SMALLEST_SIDE = 40  # columns


def survey_land(site: Site, keep_out: Sequence[Box], advice: str) -> tuple[GroundMaps, Region]:
    """Return the maps of the land, and the blocks of the trees on it that may be felled.

    `advice` says how much land is needed, and is shown if there is too little.
    """
    known = site.overview.known
    if known.empty:
        raise site.refusal("settlement.land", "has no land to stand on; it needs a Terrain placed before it")
    if min(known.size[::2]) < _SMALLEST_SIDE:
        raise site.refusal("settlement.land", f"has {known.size[0]} x {known.size[2]} of land; {advice}", known.centre)
    ground = survey(site.overview, known, felling=True)
    kept_out, trees = closed_columns_and_trees(ground, keep_out)
    land = GroundMaps(ground, kept_out, street_lamp(site).light)
    fits_village = (land.dry & (land.buildable_share > LEAST_BUILDABLE_SHARE)).any()
    if not fits_village and not any(hamlet_cores(land.forded(), near=None, taken=kept_out, seed=0)):
        raise Incompatible(_unusable_land_faults(site, land))
    return land, trees


def unusable_columns(land: GroundMaps) -> dict[str, Mask]:
    """Return the columns on which no house can stand, by the reason. The most common reason comes first."""
    causes = {
        "under water or ice": land.wet & ~land.barred,
        "protected, built on or unknown": land.barred,
        "too steep": land.dry & (land.slope >= BUILDABLE),
    }
    return dict(sorted(causes.items(), key=lambda each: -int(each[1].sum())))


def _unusable_land_faults(site: Site, land: GroundMaps) -> list[Fault]:
    faults = []
    for cause, columns in unusable_columns(land).items():
        if count := int(columns.sum()):
            at = site.frame.pos(land.pos(np.argwhere(columns)[count // 2]))
            why = f"finds no space for a house: {100 * count // columns.size}% of the land is {cause}"
            faults.append(Fault("settlement.land", site.id, at, why))
    return faults
