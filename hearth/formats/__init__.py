"""Block volumes to and from the game's and its mods' files."""

from hearth.formats.errors import FormatError
from hearth.formats.litematic import Schematic, read_litematic, write_litematic

__all__ = ["FormatError", "Schematic", "read_litematic", "write_litematic"]
