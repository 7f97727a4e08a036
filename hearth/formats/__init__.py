"""Block volumes to and from the game's and its mods' files.

This package is private: programs use only the names in docs/api.md.
"""

from hearth.formats.errors import FormatError
from hearth.formats.litematic import Schematic, read_litematic, write_litematic

__all__ = ["FormatError", "Schematic", "read_litematic", "write_litematic"]
