"""`Tree`, the component for a tree of any species."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, cast

import numpy as np

from hearth.blocks import StateIds, block
from hearth.components.common.report_facts import KEPT, SPECIES_NAME
from hearth.components.plants.growing_space import growing_space_at, require_soil
from hearth.components.plants.trees.pruning import UNFED, prune, surroundings
from hearth.components.plants.trees.species import GREATEST_HEIGHT, LEAST_HEIGHT, Species
from hearth.components.plants.trees.species_by_climate import species_named
from hearth.components.plants.trees.tree_shape import grow, sunlit
from hearth.environment import CLEAR, FELL
from hearth.geometry import Region
from hearth.kernel import (
    Build,
    Claim,
    Component,
    Contract,
    Grant,
    Offer,
    Param,
    Permit,
    Site,
    between,
    depends,
    one_of,
)

#: A tree is refused if a smaller share of its crown fits.
_LEAST_KEPT = 0.6


class _Blocks(NamedTuple):
    cells: Region
    states: StateIds


@dataclass(frozen=True)
class Tree(Component):
    """A tree that attaches to ground, needs soil, and is cut back to fit the space around it.

    `species` is a `Species` or a name in `SPECIES`; the default is oak or birch. `height` is in blocks to the highest
    leaf, from 5 to 40; the default is one of the species' usual heights.

    It never digs. It clears small plants, claims the soil under its trunk and roots, and is removed whole under a
    `FELL` permit. Limbs and leaves stop at blocks, claims and unknown space. They stay out of the columns over
    farmland, within 2 blocks of a building, and beside an unlit roof or overhang, so that they darken no place where
    monsters could spawn. No leaf decays: each is near the tree's own wood, or is the persistent end of a long strand.

    It is refused with `tree.room` if its trunk is blocked or less than 60% of its crown fits. Leaves that meet other
    foliage count as fitting. Its facts are `species` and `kept`, the share of the crown that fits.
    """

    type = "tree.standing"
    species: Param[Species | str] = one_of("oak", "birch", weights=(3, 1))
    height: Param[int] = depends("species", lambda species: between(*species_named(species).heights))

    def offer(self) -> Offer:
        return Offer(needs="ground")

    def negotiate(self, site: Site) -> Contract:
        species = species_named(cast(Species | str, site.choose("species", self.species)))
        heights = f"a tree is {LEAST_HEIGHT} to {GREATEST_HEIGHT} high"
        height = site.choose("height", self.height, lambda n: LEAST_HEIGHT <= n <= GREATEST_HEIGHT, heights)
        require_soil(site, "tree.soil")
        shape = grow(species, height, site.random("growth"))
        space = growing_space_at(site, surroundings(shape))
        for cell in shape.lower_trunk:
            if not space.open[space.index(cell)]:
                raise site.blocked("tree.room", "its trunk has no space", cell)
        wood, distance, kept = prune(shape, space)
        if kept < _LEAST_KEPT:
            raise site.refusal("tree.room", f"only {kept:.0%} of its crown fits, and it needs {_LEAST_KEPT:.0%}")

        leaves = distance > 0
        colouring = site.random("leaves")
        shade, light = map(_by_distance, colouring.pick(species.leaves))
        states = np.where(sunlit(leaves, space.box, colouring.seed), light[distance], shade[distance])
        states[wood] = block(species.bark).id
        cells = space.region(wood | leaves)
        return Contract(
            cells.bounds,
            claims=[Claim("support", space.ground_under(wood) | Region.of((0, -1, 0)))],
            permits=[Permit(CLEAR)],
            grants=[Grant(FELL, whole=True)],
            facts=SPECIES_NAME.stating(species.name) | KEPT.stating(round(kept, 2)),
            plan=_Blocks(cells, states[wood | leaves]),
        )

    def realise(self, build: Build, plan: _Blocks) -> None:
        build.put(plan.cells, plan.states)


@cache
def _by_distance(leaves: str) -> StateIds:
    """The state ids of a leaf block, indexed by distance. Writing the right one saves a block update."""
    states = (block(leaves).but(distance=steps, persistent=steps == UNFED) for steps in range(1, UNFED + 1))
    return np.array([0, *(state.id for state in states)], np.uint16)
