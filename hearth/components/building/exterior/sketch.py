"""`Sketch`: something outside a building's shell as it is being drawn, in the cells that the plan has left free."""

from collections.abc import Iterable

from hearth.components.building.plan.shell import NO_VOLUME, Shell
from hearth.geometry import Box, Frame, Pos, Region
from hearth.toolkit.stamps import Stamp

#: Words beyond those of a stamp: a cell that stays empty, and the palette's stones for plinths and chimneys, blended.
EMPTY = "."
BASE = "base stones"
STACK = "chimney stones"

_MIRRORED = str.maketrans("<>", "><")


class Sketch:
    """Stamp words by cell, in the building's frame unless it is given another.

    Drawing changes nothing in the plan until `reserve`, so a sketch that comes to nothing is simply dropped.
    """

    def __init__(self, shell: Shell, frame: Frame | None = None) -> None:
        self.shell = shell
        self.frame = frame or Frame()
        self.words: dict[Pos, str] = {}
        #: The boxes that it must keep out of, though nothing is planned in them.
        self._ways: list[Box] = []

    @property
    def cells(self) -> Region:
        """The cells that it is drawn in, in the building's frame."""
        return self.frame.region(Region.of(list(self.words)))

    def reserve(self) -> None:
        """Keep later parts of the plan out of its cells."""
        if self.words:
            self.shell.cut_out(self.cells)

    def _index(self, pos: Pos) -> Pos | None:
        """The index of a cell in the shell's grids, or None if the building may not use it."""
        at = self.frame.pos(pos)
        return self.shell.index(at) if self.shell.own.has(at) else None

    def is_free(self, pos: Pos, through_eaves: bool = False) -> bool:
        """Whether a cell is outdoors, unused and out of the way in."""
        shell, at = self.shell, self._index(pos)
        if at is None or at[1] + shell.box.y0 < 0 or any(way.has(pos) for way in self._ways):
            return False
        if shell.body[at] != NO_VOLUME or shell.extra[at]:
            return False
        # A roof over a room must stay, and one over a porch is no part of the eaves.
        return not shell.shape[at] or (through_eaves and self._is_eave(at))

    def _is_eave(self, at: Pos) -> bool:
        shell = self.shell
        return not shell.volumes[shell.roof[at]].open and bool((shell.body[at[0], :, at[2]] == NO_VOLUME).all())

    def has_space(self, box: Box, through_eaves: bool = False) -> bool:
        """Whether all of a box is free, and not yet drawn in."""
        return all(pos not in self.words and self.is_free(pos, through_eaves) for pos in Region.of(box))

    def fill(self, word: str, where: Box | Pos, through_eaves: bool = False) -> None:
        """Draw a word in those cells that are free."""
        for pos in Region.of(where) if isinstance(where, Box) else (where,):
            if self.is_free(pos, through_eaves):
                self.words[pos] = word

    def stack(self, words: Iterable[str], foot: Pos) -> None:
        """Draw words one above the other, as far up as the cells are free."""
        x, low, z = foot
        for y, word in enumerate(words, low):
            if not self.is_free((x, y, z)):
                break
            self.words[x, y, z] = word

    def place(self, stamp: Stamp, at: Pos, mirrored: bool = False) -> bool:
        """Draw the whole of a stamp, or none of it if it lacks space. Returns whether it was drawn."""
        way = -1 if mirrored else 1
        words = stamp.words | dict.fromkeys(stamp.aisle, EMPTY)
        moved = {(at[0] + way * x, at[1] + y, at[2] + z): word for (x, y, z), word in words.items()}
        if any(pos in self.words or not self.is_free(pos) for pos in moved):
            return False
        self.words |= {pos: word.translate(_MIRRORED) if mirrored else word for pos, word in moved.items()}
        return True

    def keep_empty(self, box: Box) -> None:
        """Keep plants, trim and other parts out of what is left of a box."""
        for pos in Region.of(box):
            if self.is_free(pos):
                self.words.setdefault(pos, EMPTY)
