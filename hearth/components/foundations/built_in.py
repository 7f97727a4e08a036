"""The footings that come with Hearth."""

from dataclasses import dataclass

import numpy as np

from hearth.components.foundations.groundwork import REACH, Groundwork
from hearth.components.foundations.protocol import Footing
from hearth.environment.masks import beside, spread
from hearth.geometry.keys import pack
from hearth.toolkit.gradients import patches
from hearth.toolkit.stamps import state_of

_POST_SPACING = 4
#: The share of a base that must be well off the ground before posts are worth having.
_AIRBORNE = 0.25


def _buttress(work: Groundwork, distance: int) -> None:
    """Break up a tall wall from the ring of columns outside it: a pier at every fourth, and shrubs between."""
    (x, z), top = work.ground.coordinates, -2
    tall = work.around & (work.distance == distance) & (work.support < top)
    piers = tall & ((x + z) % _POST_SPACING == 0) & (work.support < top - 1)
    work.masonry(piers, work.support + 1, top - 1)
    work.put(piers & (work.ground.water < top), top, top, state_of("pier", work.palette))
    growth = np.floor(7 * patches(pack(x, 0, z), work.seed) + 2).astype(np.int64)
    shrubs = tall & ~piers & ~work.ground.flooded
    work.put(
        shrubs, work.ground.height + 1, np.minimum(work.ground.height + growth, top), state_of("bush", work.palette)
    )


@dataclass(frozen=True)
class Plinth(Footing):
    """A course or two of masonry, for ground that is nearly level."""

    type = "footing.plinth"

    def shape(self, work: Groundwork) -> str | None:
        work.masonry(work.under, work.support + 1, work.level)
        work.ease()
        return None


@dataclass(frozen=True)
class SteppedFoundation(Footing):
    """Masonry that follows the ground down column by column, with buttresses and shrubs where it is tall."""

    type = "footing.stepped"
    cut: int = 4
    fill: int = 10
    wades = True

    def shape(self, work: Groundwork) -> str | None:
        if not (work.under & (work.support <= -3) & (work.support < work.level)).any():
            return "has no fall to step down"
        work.masonry(work.under, work.support + 1, work.level)
        work.ease()
        _buttress(work, 1)
        return None


@dataclass(frozen=True)
class CutAndFill(Footing):
    """A pad of earth whose edges are blended into the slope."""

    type = "footing.graded"
    cut: int = 4
    fill: int = 4

    def shape(self, work: Groundwork) -> str | None:
        work.put(work.under & (work.support < work.level), work.support + 1, work.level, "coarse_dirt")
        # The outermost ring is only refaced, where the cut lays it bare.
        inner, height = work.distance < REACH, work.ground.height
        lowest, highest = np.where(inner, -work.distance, height), np.where(inner, work.distance - 2, height)
        work.regrade(work.distance <= REACH, lowest, highest)
        return None


@dataclass(frozen=True)
class RetainedTerrace(Footing):
    """A level walk round the walls, with retaining walls against the hill and a railed one over the drop."""

    type = "footing.terrace"
    cut: int = 7
    fill: int = 7

    def shape(self, work: Groundwork) -> str | None:
        ground = work.ground
        wall = work.around & (work.distance == REACH - 1)
        above, below = wall & (ground.height >= 1) & ~ground.flooded, wall & (ground.height <= -2)
        if not (above | below & (ground.height <= -3)).any():
            return "has nothing to retain"
        work.masonry(work.under, work.support + 1, work.level)
        walk = work.around & (work.distance < REACH - 1)
        work.regrade(walk, -1, -1)
        # Where the walk ends at a lane, a street or water, it needs a wall too.
        edge = spread(~(work.around | work.under), 2)
        bare = walk & (ground.flooded | edge) & (ground.height <= -2)
        work.masonry(below | bare, work.support + 1, -1)
        work.masonry(above, -1, ground.height)
        x, z = ground.coordinates
        overgrown = patches(pack(x, 0, z), work.seed) > 0.15
        railed = below & (ground.height <= -3)
        work.put(railed, 0, 0, state_of("fence", work.palette))
        work.put(railed & overgrown, 0, 0, state_of("bush", work.palette))
        _buttress(work, REACH)
        return None


@dataclass(frozen=True)
class Stilts(Footing):
    """A timber deck on posts that go down to the real bed, through water or air. Lanterns hang beneath."""

    type = "footing.stilts"
    cut: int = 3
    fill: int = 10
    wades = True
    _dry_surcharge = 12

    def shape(self, work: Groundwork) -> str | None:
        ground, palette = work.ground, work.palette
        raised = work.under & (work.support < work.level)
        if (raised & (work.level < -2)).any():
            return "cannot hang a cellar from posts"
        if np.count_nonzero(raised & (ground.flooded | (work.support <= -4))) < _AIRBORNE * np.count_nonzero(
            work.under
        ):
            return "stands too near the ground for posts"
        work.ease()
        gallery = work.around & (work.distance == 1) & (ground.water <= -2) & (work.support <= -3)
        deck = raised | gallery
        work.put(deck, work.level, work.level, f"{palette.joinery}_planks")
        (x, z), outside = ground.coordinates, beside(~(deck | work.under))
        across, along = outside[:2].any(axis=0), outside[2:].any(axis=0)
        on_x, on_z = x % _POST_SPACING == 2, z % _POST_SPACING == 2
        posts = deck & ((on_x | across) & (on_z | along))
        work.put(posts, work.support + 1, work.level, state_of("post", palette))
        hooks = raised & (x % (2 * _POST_SPACING) == 0) & (z % (2 * _POST_SPACING) == _POST_SPACING) & ~posts
        work.put(hooks & (work.support < work.level - 1), work.level - 1, work.level - 1, state_of("lamp", palette))
        work.put(posts & gallery, 0, 0, state_of("fence", palette))
        return None


FOOTINGS = (Plinth, CutAndFill, SteppedFoundation, RetainedTerrace, Stilts)
