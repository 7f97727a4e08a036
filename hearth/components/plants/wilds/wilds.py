"""Wild trees, bushes and ground cover, fitted to the land and to what has been built on it."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

from hearth.components.plants.planting_maps import measure
from hearth.components.plants.small_plants.grass import Meadow
from hearth.components.plants.small_plants.patch import Patch, PlantCells
from hearth.components.plants.small_plants.reeds import reeds_on
from hearth.components.plants.small_plants.vines import vines_on
from hearth.components.plants.trees.species import Species
from hearth.components.plants.trees.species_by_climate import Flora, flora_of, species_named
from hearth.components.plants.wilds.planting_plan import Planting, PlantingPlan
from hearth.components.plants.wilds.tree_places import TreePlanner
from hearth.components.plants.wilds.undergrowth_places import plan_undergrowth
from hearth.components.plants.wilds.village_maps import village_maps
from hearth.kernel import Build, Component, Contract, Param, Site
from hearth.styles import Style, style_named

_DENSEST = 3


class _WildsPlan(NamedTuple):
    members: list[Planting]
    patches: dict[str, PlantCells]
    meadow: bool


@dataclass(frozen=True)
class Wilds(Component):
    """Woods, single trees, bushes, rocks, reeds and meadow on all open land. Place it last.

    - `density`: from 0 to 3; multiplies everything but the meadow. At 1, crowns cover about a fifth of the dry land.
    - `species`: weights for the woods, as in `{"oak": 3, "birch": 1}`. No other species is then planted anywhere.
    - `style`: without `species`, the style that the trees suit. The default is the commonest among the buildings.

    The style's first climate chooses the species. They are, in the woods; beside a road; beside fields:

    - temperate (`half-timbered`), or no buildings: oak, spruce, birch, a few pines; poplar; oak.
    - cold (`nordic`): spruce, some oak, birch and pine; birch; birch.
    - warm (`mediterranean`): oak, pine, cypress, olive; cypress; olive.
    - monsoon (`east-asian`): oak, pine, spruce; cherry; oak.
    - arid (`desert`): palm, acacia, olive; palm; olive.
    - wet (`swamp`): mangrove, jungle, palm; palm; palm.

    It plants in this order, and leaves out whatever does not fit:

    - Single trees: several near the houses, three willows on banks, a short row by a road, a few beside fields.
    - Woods, uphill and behind the village, with tall trees inside and young ones at the edge; then groups of three.
    - Boulders, fallen logs and bushes, mostly at the edges of woods, under cliffs and on banks.
    - Reeds, vines and a meadow.

    The view is kept open for 56 blocks from the buildings in the direction in which the land falls (south-east on level
    land), and down to the nearest water. Trees there stand apart and are at most 8 blocks high, or a little more far
    out. No crown covers a field. Buildings, roads and fields are recognised by the kinds `building`, `path` and
    `field`.

    Its children are optional and named by their columns, such as `wilds/tree_40_17`. The plan is made once, so editing
    a house changes only the plants in its way. `scene.reseed("wilds", n)` plans afresh.
    """

    type = "wilds.landscape"
    density: Param[float] = 1.0
    species: Mapping[Species | str, float] | None = None
    style: Param[Style | str | None] = None

    def __post_init__(self) -> None:
        if self.species is None:
            return
        if not isinstance(self.species, Mapping):
            raise TypeError(f"Wilds(species=...) takes weights, as in {{'oak': 3, 'birch': 1}}, not {self.species!r}")
        for species, weight in self.species.items():
            species_named(species)
            if not isinstance(weight, Real) or not 0 <= weight < math.inf:
                raise ValueError(f"the weight of {species} must be a number, 0 or more, not {weight!r}")

    def negotiate(self, site: Site) -> Contract:
        density = site.choose("density", self.density, lambda n: 0 <= n <= _DENSEST, f"it runs from 0 to {_DENSEST}")
        flora = self._flora(site)
        land = measure(site)
        if land is None:
            return Contract(plan=_WildsPlan([], {}, meadow=False))
        planting = PlantingPlan(land, village_maps(land), site.random("layout").seed)
        TreePlanner(planting, flora, density, ceiling=(site.room or site.overview.known).y1).plant()
        plan_undergrowth(planting, density)
        patches = {
            "reeds": reeds_on(land, density, site.random("reeds").seed),
            "vines": vines_on(land, density, site.random("vines").seed),
        }
        return Contract(plan=_WildsPlan(planting.members, patches, meadow=any(land.ports.values())))

    def realise(self, build: Build, plan: _WildsPlan) -> None:
        for name, part, host, at in plan.members:
            with build.optional():
                build.attach(name, part, host, at)
        for name, plant_cells in plan.patches.items():
            if any(plant_cells.values()):
                with build.optional():
                    build.place(name, Patch(plant_cells))
        if plan.meadow:
            with build.optional():
                build.place("meadow", Meadow())

    def _flora(self, site: Site) -> Flora:
        """The species to plant, from `species`, `style` or the style of the buildings."""
        style = site.choose("style", self.style)
        built = Counter(port.terms.get("climate") for port in site.overview.ports("entrance").values() if port.terms)
        climate = style_named(style).climates[0] if style else next((each for each, _ in built.most_common(1)), None)
        flora = flora_of(climate)
        return flora if self.species is None else flora.only(self.species)
