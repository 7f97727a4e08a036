"""Finding land in a save that suits a village: finished, dry, gentle and not built on."""

from hearth.persistence.prospecting.search import SMALLEST_SIDE, Prospect, largest_square, prospect

__all__ = ["SMALLEST_SIDE", "Prospect", "largest_square", "prospect"]
