"""Measuring all the land that a scene knows, for a planner."""

from collections.abc import Sequence

import numpy as np

from hearth.components.settlement.plan.hamlet_sites import hamlets
from hearth.components.survey.clearing import spared
from hearth.components.survey.ground_maps import BUILDABLE, GroundMaps
from hearth.environment import Ground, survey
from hearth.geometry import Box, Region
from hearth.geometry.keys import Mask
from hearth.kernel import Fault, Incompatible, Site

_SMALLEST = 40


def surveyed(site: Site, keep_out: Sequence[Box], advice: str) -> tuple[GroundMaps, Region]:
    """The land, and the blocks of the trees on it that may be felled. It is refused if no house could stand there."""
    known = site.overview.known
    if known.empty:
        raise site.refusal("settlement.land", "has no land to stand on; it needs a Terrain placed before it")
    if min(known.size[::2]) < _SMALLEST:
        raise site.refusal("settlement.land", f"has {known.size[0]} x {known.size[2]} of land; {advice}", known.centre)
    ground = survey(site.overview, known, felling=True)
    kept_out, trees = spared(ground, keep_out)
    return _land(site, ground, kept_out), trees


def hindrances(land: GroundMaps) -> dict[str, Mask]:
    """The columns on which no house can stand, by the reason. The most common comes first."""
    causes = {
        "under water or ice": land.wet & ~land.barred,
        "protected, built on or unknown": land.barred,
        "too steep": land.dry & (land.slope >= BUILDABLE),
    }
    return dict(sorted(causes.items(), key=lambda each: -int(each[1].sum())))


def _land(site: Site, ground: Ground, kept_out: Mask) -> GroundMaps:
    land = GroundMaps(ground, kept_out)
    if not (land.dry & (land.room > 0.4)).any() and not any(hamlets(land.forded(), None, kept_out, 0)):
        raise Incompatible(
            Fault(
                "settlement.land",
                site.id,
                site.frame.pos(land.pos(np.argwhere(mask)[int(mask.sum()) // 2])),
                f"finds no room for a house: {100 * int(mask.sum()) // mask.size}% of the land is {cause}",
            )
            for cause, mask in hindrances(land).items()
            if mask.any()
        )
    return land
