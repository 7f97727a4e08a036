"""An outside package, written against Hearth's public names alone: components, forms, a footing, a style and rules."""

from hearth_garden.apse import Apse
from hearth_garden.brickwork import Diaper, DogLeg
from hearth_garden.folly import FOLLY, ONION
from hearth_garden.gabions import Gabions
from hearth_garden.pots import FlowerStand, Pot, StainedWindow, flowering
from hearth_garden.ripeness import ripe

__all__ = [
    "FOLLY",
    "ONION",
    "Apse",
    "Diaper",
    "DogLeg",
    "FlowerStand",
    "Gabions",
    "Pot",
    "StainedWindow",
    "flowering",
    "ripe",
]
