"""One chunk of a save from 1.18 or later."""

from collections.abc import Iterator

import numpy as np
from nbtlib import Compound, Int, Numeric, String
from numpy.typing import NDArray

from hearth.blocks import StateIds, tables
from hearth.blocks.registry import NAMESPACE
from hearth.formats.anvil.sections import SIDE, PaletteUpgrader, Section
from hearth.formats.encoding.nbt import compounds, field, parse_nbt
from hearth.formats.errors import FormatError
from hearth.geometry.keys import Mask

#: The data version of 1.18.
_OLDEST = 2860
#: The heights of the Overworld, unless a data pack changes them.
USUAL_FLOOR = -64
USUAL_CEILING = 319
#: No data pack can give a world a section further than this from y = 0, counted in sections.
_MAX_SECTION = 127
#: The Nether and the End have this many sections.
_FEWEST_SECTIONS = 16
#: The statuses that a chunk which was finished before 1.18 can have after the game has upgraded it.
_FINISHED_BEFORE_UPGRADE = ("heightmaps", "spawn", "full")
#: Tags that are skipped, to save time.
_UNUSED = ("block_ticks", "fluid_ticks", "PostProcessing", "structures", "Heightmaps", "Lights")


class UnfinishedChunk(FormatError):
    """The game has not generated the chunk, or not all of it."""


class OldChunk(FormatError):
    """The chunk is from before 1.18. An upgraded world keeps these wherever no player has been since."""


class SavedChunk:
    """A finished chunk. Any other raises `UnfinishedChunk` or `OldChunk`, and a damaged one `FormatError`."""

    def __init__(self, plain: bytes, upgrader: PaletteUpgrader) -> None:
        root = parse_nbt(plain, unwanted=_UNUSED)
        self.data_version = int(field(root, "DataVersion", Int, Int(0)))
        if "Level" in root or 0 < self.data_version < _OLDEST:
            raise OldChunk
        if not self.data_version:
            raise FormatError("it names no version")
        #: Whether it is from before 1.18, and the game has yet to make what lies under y = 0.
        self.ends_at_zero = False
        if _status(root, "Status", "status") != "full":
            # "Optimize World" sets a chunk's status back until a player comes, and records what it was.
            upgrade = field(root, "retrogen" if "retrogen" in root else "below_zero_retrogen", Compound, Compound())
            if _status(upgrade, "target_status") not in _FINISHED_BEFORE_UPGRADE:
                raise UnfinishedChunk
            self.ends_at_zero = "below_zero_retrogen" in root or bool(upgrade.get("has_below_zero_retrogen"))
        #: By their lowest y, from the bottom up.
        self.sections = dict(sorted(_sections(root, upgrader), key=lambda each: each[0]))
        self.block_entities = compounds(root, "block_entities")
        #: Those that the game has not yet moved to the save's `entities` folder.
        self.entities = compounds(root, "entities")
        stated = _section_y(root, "yPos")
        #: The lowest y of its world.
        self.floor = min([USUAL_FLOOR if stated is None else stated, *self.sections])

    @property
    def ceiling(self) -> int:
        """The highest y of its world. The game stores every section, but other tools leave out the empty ones."""
        top = max(self.sections, default=self.floor)
        if len(self.sections) == (top - self.floor) // SIDE + 1:
            other_world = self.floor != USUAL_FLOOR and len(self.sections) >= _FEWEST_SECTIONS
            if self.sections[top].empty or other_world:
                return top + SIDE - 1
        return max(top + SIDE - 1, USUAL_CEILING)

    def tops(self, counted: Mask) -> tuple[NDArray[np.int32], StateIds]:
        """Return the y and the state of each column's highest block among the `counted` states.

        A column without one gets the world's floor and air.
        """
        heights = np.full((SIDE, SIDE), self.floor, np.int32)
        states = np.zeros((SIDE, SIDE), np.uint16)
        for y, section in reversed(self.sections.items()):
            if states.all():
                break
            if counted[section.ids].any():
                downward = section.states()[:, ::-1]
                hits = counted[downward]
                x, z = np.nonzero(hits.any(axis=1) & (states == 0))
                depth = hits.argmax(axis=1)[x, z]
                heights[x, z] = y + SIDE - 1 - depth
                states[x, z] = downward[x, depth, z]
        return heights, states

    def surface_biome(self) -> str | None:
        """The biome at the highest block of its middle column. Lower down it may be that of a cave."""
        middle = SIDE // 2
        heights, states = self.tops(~tables.air())
        if not states[middle, middle]:
            return None
        level, y = divmod(int(heights[middle, middle]), SIDE)
        return self.sections[SIDE * level].biome(middle, y, middle)


def _status(tag: Compound, *keys: str) -> str:
    return next((str(field(tag, key, String)).removeprefix(NAMESPACE) for key in keys if key in tag), "")


def _section_y(tag: Compound, key: str) -> int | None:
    """Convert a tag that counts sections into a y. Return None if it is absent or past any world's height."""
    number = tag.get(key)
    return SIDE * int(number) if isinstance(number, Numeric) and abs(number) <= _MAX_SECTION else None


def _sections(root: Compound, upgrader: PaletteUpgrader) -> Iterator[tuple[int, Section]]:
    for tag in compounds(root, "sections"):
        # One section above the world and one below it hold only light.
        if "palette" in field(tag, "block_states", Compound, Compound()):
            field(tag, "Y", Numeric)
            if (y := _section_y(tag, "Y")) is not None:
                yield y, Section(tag, upgrader)
