"""Deciding which state the rules judge for each entry of a file's palette, given the file's version of the game."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
from nbtlib import Compound, String

from hearth.blocks import UNKNOWN, StateIds, tables
from hearth.blocks.later_blocks import is_later_ornament, likeness_of
from hearth.blocks.registry import KINDS
from hearth.formats import RawSchematic
from hearth.formats.palette import name_of, nearest_state, with_defaults
from hearth.formats.raw_schematic import DATA_VERSION
from hearth.geometry import Pos
from hearth.geometry.keys import Mask

#: Blocks that stand where another will: the game replaces them as it places a structure, or when a piston stops.
_PLACEHOLDERS = ("jigsaw", "structure_block", "moving_piston")


class PaletteEntry(NamedTuple):
    name: str
    #: The state that the rules judge in its place.
    state: int
    #: `illegal` if the file's version of the game has no such state, and `too new` if Hearth cannot tell.
    validity: Literal["known", "illegal", "too new"] = "known"
    why: str = ""


class FilePalette:
    def __init__(self, content: RawSchematic) -> None:
        self._cells = content.cells
        self.counts = content.counts()
        self.entries = [_judged(entry, content.data_version > DATA_VERSION) for entry in content.modern_palette()]
        self.states: StateIds = np.array([entry.state for entry in self.entries], np.uint16)

    def name_at(self, pos: Pos) -> str:
        return self.entries[int(self._cells[pos])].name

    def too_new(self) -> list[str]:
        """The names of the blocks in use that Hearth knows nothing of."""
        return sorted({self.entries[index].name for index in self._in_use("too new")})

    def illegal(self) -> Iterator[tuple[Pos, str]]:
        """Yield one finding for each block that has states the game lacks, at the first cell with such a state."""
        sought = np.zeros(len(self.entries), np.bool_)
        sought[self._in_use("illegal")] = True
        reported = set()
        for x, plane in enumerate(self._cells):  # a slice at a time, to bound the memory
            if not sought.any():
                return
            for cell in _firsts(plane, sought[plane]):
                y, z = divmod(cell, plane.shape[1])
                sought[plane[y, z]] = False
                if (entry := self.entries[plane[y, z]]).name not in reported:
                    reported.add(entry.name)
                    yield (x, y, z), entry.why

    def _in_use(self, validity: str) -> list[int]:
        return [index for index, entry in enumerate(self.entries) if self.counts[index] and entry.validity == validity]


def _firsts(values: StateIds, chosen: Mask) -> list[int]:
    """Return the flat index at which each distinct value first occurs among the chosen cells, in order."""
    indices = np.flatnonzero(chosen)
    return sorted(indices[np.unique(values.ravel()[indices], return_index=True)[1]].tolist())


def _judged(entry: Compound, is_later: bool) -> PaletteEntry:
    name = name_of(entry)
    if is_later and name not in KINDS and ":" not in name:
        if likeness := likeness_of(name):
            return PaletteEntry(name, nearest_state(Compound({**entry, "Name": String(likeness)}))[0])
        return PaletteEntry(name, UNKNOWN, "known" if is_later_ornament(name) else "too new")
    state, why = nearest_state(with_defaults(entry) if name in KINDS else entry)
    if tables.named(*_PLACEHOLDERS)[state]:
        state = UNKNOWN
    # A later version may have properties and values that 1.21.1 lacks.
    if not why or (is_later and name in KINDS):
        return PaletteEntry(name, state)
    return PaletteEntry(name, state, "illegal", why)
