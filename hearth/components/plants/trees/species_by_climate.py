"""Which trees go with which climate."""

from collections.abc import Mapping
from typing import NamedTuple

from hearth.components.plants.trees.built_in_species import SPECIES
from hearth.components.plants.trees.species import Species
from hearth.styles.naming import checked


class Flora(NamedTuple):
    """The species that are planted in each kind of place."""

    #: The weight of each species in the woods.
    woods: Mapping[Species, float]
    #: One of each stands among the houses, the first in the best place.
    specimens: tuple[Species, ...]
    #: Beside water.
    bank: tuple[Species, ...]
    #: Beside a road.
    avenue: tuple[Species, ...]
    #: Beside fields.
    hedge: tuple[Species, ...]
    #: One of these shades a square or green.
    square: tuple[Species, ...]

    def only(self, weights: Mapping[Species | str, float]) -> "Flora":
        """This flora with woods of the given species and weights, and no other species anywhere."""
        woods = {species_named(each): weight for each, weight in weights.items() if weight > 0}
        return Flora(woods, *(tuple(each for each in part if each in woods) for part in self[1:]))


def _flora(woods: dict[str, float], **parts: str) -> Flora:
    named = {part: tuple(SPECIES[name] for name in names.split(", ")) for part, names in parts.items()}
    return Flora({SPECIES[name]: weight for name, weight in woods.items()}, **named)


_TEMPERATE = _flora(
    {"oak": 5, "birch": 2.5, "spruce": 3.5, "pine": 0.5},
    specimens="old oak, cherry, poplar, birch, fruit, fruit, fruit",
    bank="willow",
    avenue="poplar",
    hedge="oak",
    square="oak, oak, cherry",
)
_OF_CLIMATE = {
    "cold": _flora(
        {"spruce": 7, "pine": 1, "birch": 1.6, "oak": 1.5},
        specimens="old oak, pine, birch, birch, birch, fruit",
        bank="willow",
        avenue="birch",
        hedge="birch",
        square="birch, oak",
    ),
    "warm": _flora(
        {"pine": 2.5, "cypress": 2, "olive": 1.2, "oak": 5},
        specimens="old oak, cypress, cypress, olive, cypress, fruit, cypress, olive",
        bank="willow",
        avenue="cypress",
        hedge="olive",
        square="pine, olive, oak",
    ),
    "monsoon": _flora(
        {"pine": 2.5, "oak": 4.5, "spruce": 2.5},
        specimens="cherry, pine, cherry, cherry, pine, fruit",
        bank="willow",
        avenue="cherry",
        hedge="oak",
        square="cherry, cherry, pine",
    ),
    "arid": _flora(
        {"palm": 4, "acacia": 3, "olive": 1},
        specimens="palm, palm, palm, acacia, palm, olive, palm",
        bank="palm",
        avenue="palm",
        hedge="olive",
        square="palm, palm, acacia",
    ),
    "wet": _flora(
        {"mangrove": 4, "jungle": 3, "palm": 1.5},
        specimens="jungle, palm, mangrove, palm, palm, mangrove",
        bank="mangrove",
        avenue="palm",
        hedge="palm",
        square="palm, mangrove",
    ),
}


def flora_of(climate: str | None) -> Flora:
    """The flora of a climate; for None, the temperate one."""
    return _OF_CLIMATE.get(climate or "", _TEMPERATE)


def species_named(species: Species | str) -> Species:
    """The bundled species with a name, or the `Species` that is passed."""
    if isinstance(species, Species):
        return species
    return SPECIES[checked("species", str(species), SPECIES)]
