"""The footings that come with Hearth."""

from dataclasses import dataclass

import numpy as np

from hearth.components.adapters.bed import REACH, Bed
from hearth.components.adapters.footing import Footing
from hearth.components.blending import patches
from hearth.components.stamps import state_of
from hearth.environment.masks import beside
from hearth.geometry.keys import pack

_POST_SPACING = 4
#: The share of a base that must be well off the ground before posts are worth having.
_AIRBORNE = 0.25


@dataclass(frozen=True)
class Plinth(Footing):
    """A course or two of masonry, for ground that is nearly level."""

    type = "footing.plinth"

    def shape(self, bed: Bed) -> str | None:
        bed.masonry(bed.under, bed.support + 1, bed.level)
        bed.ease()
        return None


@dataclass(frozen=True)
class SteppedFoundation(Footing):
    """Masonry that follows the ground down column by column, and steps out where it is tall."""

    type = "footing.stepped"
    cut: int = 4
    fill: int = 8
    wades = True

    def shape(self, bed: Bed) -> str | None:
        if not (bed.under & (bed.support <= -3) & (bed.support < bed.level)).any():
            return "has no fall to step down"
        bed.masonry(bed.under, bed.support + 1, bed.level)
        bed.ease()
        for ring, top in ((1, -3), (2, -6)):
            tall = bed.around & (bed.distance == ring) & (bed.support < top)
            bed.masonry(tall, bed.support + 1, top)
            bed.put(tall & (bed.ground.water <= top), top + 1, top + 1, state_of("cap", bed.palette))
        return None


@dataclass(frozen=True)
class CutAndFill(Footing):
    """A pad of earth whose edges are blended into the slope."""

    type = "footing.graded"
    cut: int = 4
    fill: int = 4

    def shape(self, bed: Bed) -> str | None:
        bed.put(bed.under & (bed.support < bed.level), bed.support + 1, bed.level, "coarse_dirt")
        bed.regrade(bed.distance <= REACH, -bed.distance, bed.distance - 2)
        return None


@dataclass(frozen=True)
class Terrace(Footing):
    """A level walk round the walls, with retaining walls against the hill and a railed one over the drop."""

    type = "footing.terrace"
    cut: int = 7
    fill: int = 7

    def shape(self, bed: Bed) -> str | None:
        ground = bed.ground
        wall = bed.around & (bed.distance == REACH - 1)
        above, below = wall & (ground.height >= 1) & ~ground.flooded, wall & (ground.height <= -2)
        if not (above | below & (ground.height <= -3)).any():
            return "has nothing to retain"
        bed.masonry(bed.under, bed.support + 1, bed.level)
        walk = bed.around & (bed.distance < REACH - 1)
        bed.regrade(walk, -1, -1)
        # Where the walk ends at a lane, a street or water, it needs a wall too.
        bare = walk & (ground.flooded | beside(~(bed.around | bed.under)).any(axis=0)) & (ground.height <= -2)
        bed.masonry(below | bare, bed.support + 1, -1)
        bed.masonry(above, -1, ground.height)
        x, z = ground.coordinates
        overgrown = patches(pack(x, 0, z), bed.seed) > 0.15
        railed = below & (ground.height <= -3)
        bed.put(railed, 0, 0, state_of("fence", bed.palette))
        bed.put(railed & overgrown, 0, 0, state_of("bush", bed.palette))
        return None


@dataclass(frozen=True)
class Stilts(Footing):
    """A timber deck on posts that go down to the real bed, through water or air. Lanterns hang beneath."""

    type = "footing.stilts"
    cut: int = 3
    fill: int = 10
    wades = True

    def shape(self, bed: Bed) -> str | None:
        ground, palette = bed.ground, bed.palette
        raised = bed.under & (bed.support < bed.level)
        if (raised & (bed.level < -2)).any():
            return "cannot hang a cellar from posts"
        if np.count_nonzero(raised & (bed.support <= -3)) < _AIRBORNE * np.count_nonzero(bed.under):
            return "stands too near the ground for posts"
        bed.ease()
        gallery = bed.around & (bed.distance == 1) & (ground.water <= -2) & (bed.support <= -3)
        deck = raised | gallery
        bed.put(deck, bed.level, bed.level, f"{palette.joinery}_planks")
        (x, z), outside = ground.coordinates, beside(~(deck | bed.under))
        across, along = outside[:2].any(axis=0), outside[2:].any(axis=0)
        on_x, on_z = x % _POST_SPACING == 2, z % _POST_SPACING == 2
        posts = deck & ((on_x | across) & (on_z | along))
        bed.put(posts, bed.support + 1, bed.level, state_of("post", palette))
        hooks = raised & (x % (2 * _POST_SPACING) == 0) & (z % (2 * _POST_SPACING) == _POST_SPACING) & ~posts
        bed.put(hooks & (bed.support < bed.level - 1), bed.level - 1, bed.level - 1, state_of("lamp", palette))
        bed.put(posts & gallery, 0, 0, state_of("fence", palette))
        return None


FOOTINGS = (Plinth, CutAndFill, SteppedFoundation, Terrace, Stilts)
