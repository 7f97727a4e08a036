"""The climates that a style can suit, and the biomes of each."""

from collections import Counter
from fnmatch import fnmatchcase

TEMPERATE = "temperate"
#: A biome has the first climate whose patterns match its name.
_BIOMES = {
    "cold": ("*snowy*", "*taiga*", "frozen_*", "ice_spikes", "grove", "*_peaks", "windswept_*hills"),
    "arid": ("*desert*", "*badlands"),
    "warm": ("*savanna*", "warm_ocean"),
    "monsoon": ("cherry_grove", "bamboo_jungle"),
    "wet": ("*jungle*", "*swamp*"),
    TEMPERATE: ("*plains", "*forest", "meadow", "pale_garden"),
}
CLIMATES = tuple(_BIOMES)


def climate_of(biomes: Counter[str]) -> str | None:
    """The climate of the most chunks, given how many have each biome; None if no biome suggests one."""
    votes = Counter[str]()
    for biome, count in sorted(biomes.items()):
        name = biome.rpartition(":")[2]  # data packs name their biomes after the game's
        matching = (climate for climate, names in _BIOMES.items() if any(fnmatchcase(name, each) for each in names))
        if climate := next(matching, None):
            votes[climate] += count
    return next((climate for climate, _ in votes.most_common(1)), None)
