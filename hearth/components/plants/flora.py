"""Which trees go with which style of building."""

from collections.abc import Mapping
from typing import NamedTuple

from hearth.components.plants.species import SPECIES, Species, species_named


class Flora(NamedTuple):
    """The species for each part that trees play."""

    #: The weight of each species in the woods.
    woods: Mapping[Species, float]
    #: One of each stands among the houses, the first in the best place.
    specimens: tuple[Species, ...]
    bank: tuple[Species, ...]
    avenue: tuple[Species, ...]

    def only(self, weights: Mapping[Species | str, float]) -> "Flora":
        """Woods of these species, and no other species anywhere."""
        woods = {species_named(each): weight for each, weight in weights.items() if weight > 0}
        specimens, bank, avenue = (tuple(each for each in part if each in woods) for part in self[1:])
        return Flora(woods, specimens, bank, avenue)


def _flora(woods: dict[str, float], specimens: tuple[str, ...], bank: str, avenue: str) -> Flora:
    weights = {SPECIES[name]: weight for name, weight in woods.items()}
    return Flora(weights, tuple(SPECIES[name] for name in specimens), (SPECIES[bank],), (SPECIES[avenue],))


TEMPERATE = _flora(
    {"oak": 5, "birch": 2.5, "spruce": 3.5, "pine": 0.5}, ("cherry", "old oak", "fruit", "fruit"), "willow", "poplar"
)
#: A style that is not listed has the temperate flora.
FLORA_OF_STYLE = {
    "nordic": _flora(
        {"spruce": 7, "pine": 1, "birch": 1.2, "oak": 1.5}, ("cherry", "pine", "birch", "birch"), "willow", "birch"
    ),
    "mediterranean": _flora(
        {"pine": 2.5, "cypress": 2, "olive": 1.2, "oak": 5},
        ("cherry", "cypress", "olive", "cypress", "fruit"),
        "willow",
        "cypress",
    ),
    "east-asian": _flora(
        {"pine": 2.5, "cherry": 0.7, "oak": 4.5, "spruce": 2.5},
        ("cherry", "pine", "cherry", "fruit"),
        "willow",
        "poplar",
    ),
}
