"""The footings that come with Hearth. They use only public names, so each can be copied to start your own."""

from dataclasses import dataclass

import numpy as np

from hearth.components import Footing, Groundwork
from hearth.toolkit import beside, patch_noise, spread, state_of

#: In columns, between posts and between buttresses.
_POST_SPACING = 4
#: The share of a base that must be over water or well above the ground before it gets stilts.
_LEAST_SHARE_ON_STILTS = 0.25
#: The y of the top of a buttress, one below the building's ground level.
_BUTTRESS_TOP = -2
#: The value of `patch_noise` above which a bush takes the place of a railing.
_OVERGROWN = 0.15


def _add_buttresses(work: Groundwork, distance: int) -> None:
    """Where a wall is tall, put piers and shrubs against it, in the ring of columns at a distance from the base."""
    ground = work.ground
    x, z = ground.coordinates
    tall = work.around & (work.distance == distance) & (work.support < _BUTTRESS_TOP)
    tall &= ~spread(work.under & (work.level < _BUTTRESS_TOP), 2)  # a lower storey may have windows there
    piers = tall & ((x + z) % _POST_SPACING == 0) & (work.support < _BUTTRESS_TOP - 1)
    work.masonry(piers, work.support + 1, _BUTTRESS_TOP - 1)
    work.put(piers & (ground.water < _BUTTRESS_TOP), _BUTTRESS_TOP, _BUTTRESS_TOP, state_of("pier", work.palette))
    shrubs = tall & ~piers & ~ground.flooded
    shrub_height = np.floor(7 * patch_noise(x, 0, z, work.seed) + 2).astype(np.int64)
    shrub_top = np.minimum(ground.height + shrub_height, _BUTTRESS_TOP)
    work.put(shrubs, ground.height + 1, shrub_top, state_of("bush", work.palette))


@dataclass(frozen=True)
class Plinth(Footing):
    """One or two layers of masonry, for ground that is nearly level."""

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
            return "needs ground that falls 2 or more blocks below the building"
        work.masonry(work.under, work.support + 1, work.level)
        work.ease()
        _add_buttresses(work, 1)
        return None


@dataclass(frozen=True)
class CutAndFill(Footing):
    """A level pad of earth whose edges are blended into the slope."""

    type = "footing.graded"
    cut: int = 4
    fill: int = 4

    def shape(self, work: Groundwork) -> str | None:
        work.put(work.under & (work.support < work.level), work.support + 1, work.level, "coarse_dirt")
        # The outermost ring keeps its height. It only gets a new surface where the cut exposes its side.
        inner = work.distance < work.reach
        lowest = np.where(inner, -work.distance, work.ground.height)
        highest = np.where(inner, work.distance - 2, work.ground.height)
        work.regrade(work.distance <= work.reach, lowest, highest)
        return None


@dataclass(frozen=True)
class RetainedTerrace(Footing):
    """A level walk round the building, with a retaining wall against the hill and a railed wall above the drop."""

    type = "footing.terrace"
    cut: int = 7
    fill: int = 7

    def shape(self, work: Groundwork) -> str | None:
        ground = work.ground
        wall = work.around & (work.distance == work.reach - 1)
        uphill = wall & (ground.height >= 1) & ~ground.flooded
        downhill = wall & (ground.height <= -2)
        railed = downhill & (ground.height <= -3)
        if not (uphill | railed).any():
            return "needs ground beside the building that is 2 or more blocks higher or lower"
        work.masonry(work.under, work.support + 1, work.level)
        walk = work.around & (work.distance < work.reach - 1)
        work.regrade(walk, -1, -1)
        # Where the walk ends at a lane, a street or water, it needs a wall too.
        edge = spread(~(work.around | work.under), 2)
        walk_ends = walk & (ground.flooded | edge) & (ground.height <= -2)
        work.masonry(downhill | walk_ends, work.support + 1, -1)
        work.masonry(uphill, -1, ground.height)
        x, z = ground.coordinates
        overgrown = patch_noise(x, 0, z, work.seed) > _OVERGROWN
        work.put(railed, 0, 0, state_of("fence", work.palette))
        work.put(railed & overgrown, 0, 0, state_of("bush", work.palette))
        _add_buttresses(work, work.reach)
        return None


@dataclass(frozen=True)
class Stilts(Footing):
    """A timber deck on posts that go down to firm ground, through water or air. Lanterns hang beneath."""

    type = "footing.stilts"
    cut: int = 3
    fill: int = 10
    wades = True
    dry_cost_factor = 12

    def shape(self, work: Groundwork) -> str | None:
        ground, palette = work.ground, work.palette
        raised = work.under & (work.support < work.level)
        if (raised & (work.level < -2)).any():
            return "cannot hang a cellar from posts"
        high_or_wet = raised & (ground.flooded | (work.support <= -4))
        if np.count_nonzero(high_or_wet) < _LEAST_SHARE_ON_STILTS * np.count_nonzero(work.under):
            return "stands too near the ground for posts"
        work.ease()
        gallery = work.around & (work.distance == 1) & (ground.water <= -2) & (work.support <= -3)
        deck = raised | gallery
        work.put(deck, work.level, work.level, f"{palette.joinery}_planks")

        # Posts stand where the lines of a grid cross each other or the deck's edge.
        x, z = ground.coordinates
        open_west, open_east, open_north, open_south = beside(~(deck | work.under))
        on_x_line = (x % _POST_SPACING == 2) | open_west | open_east
        on_z_line = (z % _POST_SPACING == 2) | open_north | open_south
        posts = deck & on_x_line & on_z_line
        work.put(posts, work.support + 1, work.level, state_of("post", palette))
        lanterns = raised & (x % (2 * _POST_SPACING) == 0) & (z % (2 * _POST_SPACING) == _POST_SPACING) & ~posts
        work.put(lanterns & (work.support < work.level - 1), work.level - 1, work.level - 1, state_of("lamp", palette))
        work.put(posts & gallery, 0, 0, state_of("fence", palette))
        return None


FOOTINGS: tuple[type[Footing], ...] = (Plinth, CutAndFill, SteppedFoundation, RetainedTerrace, Stilts)
