"""Finding land in a save that suits a village: finished, dry, gentle and not built on."""

from hearth.persistence.land_search.square_search import (
    SMALLEST_SIDE,
    LandSearchResult,
    find_building_land,
    largest_square,
)

__all__ = ["SMALLEST_SIDE", "LandSearchResult", "find_building_land", "largest_square"]
