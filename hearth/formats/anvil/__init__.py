"""Reading the saved worlds of Java Edition 1.18 and later. A save is never written to."""

from hearth.formats.anvil.area import read_area

__all__ = ["read_area"]
