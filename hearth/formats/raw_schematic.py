"""A schematic's content with the block names of its own version. Every format is read into this and written from it."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
from nbtlib import Byte, Compound, String
from numpy.typing import NDArray

from hearth.blocks import UNKNOWN, BlockVolume, State, block_entity_id
from hearth.blocks.upgrades import DATA_VERSION as DATA_VERSION
from hearth.blocks.volume import at_origin
from hearth.formats.errors import FormatError
from hearth.formats.limits import checked_box
from hearth.formats.palette import (
    VOID,
    StatePalette,
    entry_text,
    nearest_state,
    palette_entry,
    parsed_entry,
    upgraded_entry,
)
from hearth.geometry import Box, Pos

#: The tag in a file's root that stores `only_changes`.
ONLY_CHANGES = "HearthOnlyChanges"

Problem = tuple[Pos, str]


@dataclass(eq=False)
class RawSchematic:
    """Blocks of any version of the game from 1.13 on, with the low corner at (0, 0, 0)."""

    #: Distinct entries, of which the first is air.
    palette: list[Compound]
    #: The palette index of each cell, indexed `[x, y, z]`.
    cells: NDArray[np.uint16]
    name: str
    #: 0 if the file names none.
    data_version: int
    #: Without x, y and z.
    block_entities: dict[Pos, Compound] = field(default_factory=dict)
    entities: list[Compound] = field(default_factory=list)
    #: Block entities that the file puts where they cannot be.
    problems: list[Problem] = field(default_factory=list)
    #: A sentence for each other thing in the file that is not kept here.
    losses: list[str] = field(default_factory=list)
    #: Whether it holds only the changes to some land, or their undo, and so is wrong anywhere else.
    only_changes: bool = False
    #: A sentence for each way in which another program would take other blocks from the same file.
    ambiguities: list[str] = field(default_factory=list)
    #: Whether it was put together from regions, with structure void in the gaps between them.
    has_gaps: bool = False
    #: How many further palettes the file has, of which the game may pick any.
    other_palettes: int = 0

    @classmethod
    def of(cls, volume: BlockVolume, name: str) -> RawSchematic:
        """Convert a volume. Its `UNKNOWN` cells become structure void, which pasting leaves alone."""
        checked_box(volume.box.size)
        volume = at_origin(volume)
        used = np.flatnonzero(tally(volume.states, UNKNOWN + 1)).tolist()
        palette = StatePalette()
        indices = np.zeros(UNKNOWN + 1, np.uint16)
        indices[used] = palette.add(palette_entry(VOID if n == UNKNOWN else State.of(n)) for n in used)
        block_entities = {pos: data.nbt(volume.state(pos)) for pos, data in volume.block_entities.items()}
        entities = [entity.nbt() for entity in volume.entities]
        return cls(palette.entries, indices[volume.states], name, DATA_VERSION, block_entities, entities)

    @property
    def box(self) -> Box:
        return checked_box(self.cells.shape)

    def counts(self) -> NDArray[np.int64]:
        """How many cells use each entry of the palette."""
        return tally(self.cells, len(self.palette))

    def modern_palette(self) -> list[Compound]:
        """The palette as 1.21.1 would have it. Blocks that it lacks stay as they are."""
        return [upgraded_entry(entry, self.data_version) for entry in self.palette]

    def own_tags(self) -> dict[str, Byte]:
        """Return the tags of Hearth's own that go into a file's root."""
        return {ONLY_CHANGES: Byte(1)} if self.only_changes else {}

    def voids(self) -> NDArray[np.bool_]:
        """Which entries of the palette are structure void."""
        return np.array([entry_text(entry) == VOID.text for entry in self.palette], np.bool_)

    def set(self, cells: NDArray[np.bool_], text: str) -> None:
        """Give some cells a state that is not in the palette yet, of any version."""
        self.cells[cells] = len(self.palette)
        self.palette.append(parsed_entry(text))

    def add_block_entity(self, pos: Pos, compound: Compound, region: Box) -> None:
        """Add a block entity, or record a problem if it lies outside `region`.

        Some files give it no id, without which the game cannot load or upgrade it. The id is then taken from its block.
        """
        if not isinstance(compound.get("id", ""), str):
            raise FormatError(f"the id of the block entity at {pos} is not a string")
        if not region.has(pos):
            self.problems.append((pos, "a block entity lies outside its region and was left out"))
            return
        kept = Compound({key: value for key, value in compound.items() if key not in ("x", "y", "z")})
        if "id" not in kept:
            state, _ = nearest_state(upgraded_entry(self.palette[self.cells[pos]], self.data_version))
            if state != UNKNOWN and (kind := block_entity_id(State.of(state))):
                kept["id"] = String(kind)
        self.block_entities[pos] = kept


def tally(values: NDArray[np.uint16], kinds: int) -> NDArray[np.int64]:
    """Count how often each value below `kinds` occurs.

    It works in pieces, as `bincount` widens its input to 64 bits.
    """
    flat = values.ravel(order="K")
    counts = np.zeros(kinds, np.int64)
    piece = 1 << 20  # values
    for start in range(0, len(flat), piece):
        counts += np.bincount(flat[start : start + piece], minlength=kinds)
    return counts


def in_file_order(cells: NDArray[np.uint16]) -> NDArray[np.uint16]:
    """Flatten cells with x fastest and y slowest, as Litematica and Sponge store them."""
    return cells.transpose(1, 2, 0).ravel()


def from_file_order(flat: NDArray[np.uint16], box: Box) -> NDArray[np.uint16]:
    width, height, depth = box.size
    return flat.reshape(height, depth, width).transpose(2, 0, 1)
