"""The land of a saved world: what its blocks are, and which of them must stay."""

from hearth.components.land.saved.land import SavedLand

__all__ = ["SavedLand"]
