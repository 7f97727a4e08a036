"""`Addition`, a part made of stamps, and `Draft`, which finds and reserves the space for one."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from hearth.components.building.plan.shell import NO_VOLUME, Shell
from hearth.components.common.palette_lookup import palette_at
from hearth.geometry import Frame, Pos, Region
from hearth.geometry.keys import Mask
from hearth.kernel import Build, Claim, Component, Contract, Site
from hearth.toolkit.stamps import Stamp


@dataclass(frozen=True, eq=False)
class Addition(Component):
    """Writes each stamp at each of its frames, wherever the cells are still free."""

    #: Its node's type, such as `parapet.horned`.
    form: str
    places: Mapping[Stamp, list[Frame]]
    #: The cells that a player walks through, which later parts must leave empty.
    way: Region = field(default_factory=Region)

    @property
    def type(self) -> str:  # type: ignore[override]
        return self.form

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {}

    def negotiate(self, site: Site) -> Contract:
        return Contract(claims=[Claim("clear", self.way)] if self.way else [])

    def realise(self, build: Build, plan: None) -> None:
        palette = palette_at(build.site)
        cloth = build.site.random("cloth").pick(palette.cloth[:2])
        for stamp, frames in self.places.items():
            stamp.adorn(build, palette, frames, cloth)


class Draft:
    """Collects the stamps of an `Addition`, and keeps later parts of the plan out of their cells."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.places: dict[Stamp, list[Frame]] = defaultdict(list)

    def is_free(self, pos: Pos) -> bool:
        """Whether a cell is the building's to use, and nothing is planned in it."""
        return self._shell.own.has(pos) and not self._shell.taken(self._shell.index(pos))

    def add(self, stamp: Stamp, frame: Frame) -> bool:
        """Add a stamp if all its cells are free, and return whether they were."""
        cells = frame.region(stamp.cells)
        if not self._shell.is_free(cells):
            return False
        self._shell.reserve(cells)
        self.places[stamp].append(frame)
        return True

    def add_block(self, word: str, pos: Pos, facing: str = "south") -> bool:
        """Like `add`, for one word of a stamp."""
        if not self.is_free(pos):
            return False
        self._shell.extra[self._shell.index(pos)] = True
        self.write(word, pos, facing)
        return True

    def write(self, word: str, pos: Pos, facing: str = "south") -> None:
        """Add one word of a stamp in a cell that is already reserved for it."""
        self.places[_stamp_of(word)].append(Frame.at(pos, facing))


@cache
def _stamp_of(word: str) -> Stamp:
    return Stamp(word)


def built_at(shell: Shell, y: int) -> Mask:
    """The columns of a shell that are wall, floor or room at one height, shared walls included."""
    layer = y - shell.box.y0
    built: Mask = (shell.body[:, layer] != NO_VOLUME) | shell.party[:, layer]
    return built


def free_between(shell: Shell, low: int, high: int) -> Mask:
    """The columns of a shell that are the building's to use, and have nothing planned from one height to another."""
    free = np.zeros(shell.box.size[::2], np.bool_)
    if shell.own.y0 <= low and high <= shell.own.y1:
        at = shell.window(shell.own.layers(low, high))
        free[at[::2]] = ~shell.taken(at).any(axis=1)
    return free


def cells_at(shell: Shell, columns: Mask, y: int) -> list[Pos]:
    """The cell at one height in each of some columns of a shell."""
    return [(x + shell.box.x0, y, z + shell.box.z0) for x, z in np.argwhere(columns).tolist()]
