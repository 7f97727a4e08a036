"""The block in each cell that a file's commands have set so far."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from hearth.blocks import UNKNOWN, tables
from hearth.blocks.later_blocks import likeness_of
from hearth.blocks.neighbours.support import dependent
from hearth.evidence.gate.contents import names
from hearth.formats.palette import entry_of, nearest_state
from hearth.geometry import Box, Pos
from hearth.geometry.keys import Mask


class Block(NamedTuple):
    name: str
    #: The nearest state of 1.21.1, or `UNKNOWN`.
    state: int

    @property
    def is_air(self) -> bool:
        return self.name in names.AIRS

    @property
    def is_firm(self) -> bool:
        """Whether it collides and stays by itself.

        Of unknown blocks, a mod's counts as firm, and a later version's not.
        """
        return ":" in self.name if self.state == UNKNOWN else bool(_firm()[self.state])

    @property
    def is_obstacle(self) -> bool:
        return self.state == UNKNOWN or bool(_obstacles()[self.state])

    @property
    def is_loose(self) -> bool:
        """Whether it flows, falls, hurts or traps."""
        return bool(names.LOOSE_BLOCKS.fullmatch(self.name) or tables.wet()[self.state])


@lru_cache(maxsize=1 << 12)
def block_of(name: str, *properties: tuple[str, str]) -> Block:
    """Look up a block by its current name. A property that is not given has its default."""
    return Block(name, nearest_state(entry_of(likeness_of(name) or name, dict(properties)))[0])


@cache
def _firm() -> Mask:
    breaks = dependent() & ~tables.full_cube() & ~tables.named("farmland", "dirt_path")
    halves = tables.named("*_door", "*_bed")
    return tables.collides() & ~(breaks | halves | tables.having("persistent", "false"))


@cache
def _obstacles() -> Mask:
    return tables.collides() & ~tables.climbable() & ~(tables.named("*_door", "*_carpet") & ~tables.named("iron_door"))


@dataclass(frozen=True)
class Fill:
    """What one `fill` or `setblock` does."""

    box: Box
    block: Block
    #: The command's place in its file.
    place: str
    #: As the command has it, such as `hollow` or `keep`.
    mode: str = "replace"
    #: The name or the tag of the only block that it replaces.
    only: str = ""
    is_conditional: bool = False


class Cell(NamedTuple):
    block: Block
    place: str
    #: False if the command may have left the cell as it was.
    is_sure: bool


class SetCells:
    def __init__(self) -> None:
        self.cells: dict[Pos, Cell] = {}

    def apply(self, fill: Fill, within: Box) -> list[Pos]:
        """Carry out the part of a fill that lies in a box. Returns the cells that it sets whatever the world holds."""
        inside = fill.box.grown(-1)
        only = "air" if fill.mode == "keep" else fill.only
        surely_set = []
        for pos in cells_of(fill.box.clipped(within)):
            block = fill.block
            if fill.mode in ("hollow", "outline") and inside.has(pos):
                if fill.mode == "outline":
                    continue
                block = block_of("air")
            old = self.cells.get(pos)
            is_known = old is not None and old.is_sure and not only.startswith("#")
            if only and old and is_known and old.block.name != only:
                continue
            if not fill.is_conditional and (is_known or not only):
                self.cells[pos] = Cell(block, fill.place, is_sure=True)
                surely_set.append(pos)
            elif self._is_worse(block, old, only):
                self.cells[pos] = Cell(block, fill.place, is_sure=False)
        return surely_set

    @staticmethod
    def _is_worse(block: Block, old: Cell | None, only: str) -> bool:
        """Whether to assume that an uncertain command takes effect.

        It may empty a cell, but is not trusted to refill one.
        """
        if block.is_firm:
            return old is None
        return only not in names.AIRS


def cells_of(box: Box) -> Iterator[Pos]:
    return product(range(box.x0, box.x1 + 1), range(box.y0, box.y1 + 1), range(box.z0, box.z1 + 1))
