"""The land of a saved world: classifying its blocks, and deciding which of them must not change."""

from hearth.components.land.saved.land import SavedLand

__all__ = ["SavedLand"]
