"""Banning blocks, and swapping them for others that look near and do the same job."""

from hearth.blocks.swaps.bans import Bans, bans_of
from hearth.blocks.swaps.names import Swaps, entries_of
from hearth.blocks.swaps.volumes import swapped

__all__ = ["Bans", "Swaps", "bans_of", "entries_of", "swapped"]
