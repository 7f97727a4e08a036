"""Block volumes to and from the game's and its mods' files.

This package is private: programs use only the names in docs/api.md.
"""

from hearth.formats.errors import FormatError
from hearth.formats.extensions import decode, encode
from hearth.formats.schematic import Schematic
from hearth.formats.verbatim import Verbatim

__all__ = ["FormatError", "Schematic", "Verbatim", "decode", "encode"]
