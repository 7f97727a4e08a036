"""Reading and writing the file formats of the game and its mods.

Every schematic format is read into a `RawSchematic` and written from one. A `Schematic` is the same content upgraded to
1.21.1. This package is private: programs use only the names in docs/api.md.
"""

from hearth.formats.by_extension import decode, encode
from hearth.formats.errors import FormatError
from hearth.formats.raw_schematic import RawSchematic
from hearth.formats.upgraded_schematic import Schematic

__all__ = ["FormatError", "RawSchematic", "Schematic", "decode", "encode"]
