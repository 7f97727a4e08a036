"""Block volumes to and from the game's and its mods' files.

This package is private: programs use only the names in docs/api.md.
"""

from hearth.formats.by_extension import decode, encode
from hearth.formats.errors import FormatError
from hearth.formats.raw_schematic import RawSchematic
from hearth.formats.upgraded_schematic import Schematic

__all__ = ["FormatError", "RawSchematic", "Schematic", "decode", "encode"]
