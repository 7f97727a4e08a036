"""Masks of a shell's columns, by which what follows the edge of a roof or floor fits any footprint."""

import numpy as np

from hearth.components.building.plan.shell import NO_VOLUME, Shell
from hearth.geometry import Pos
from hearth.geometry.keys import Mask


def built_at(shell: Shell, y: int) -> Mask:
    """The columns of a shell that are wall, floor or room at one height, shared walls included."""
    layer = y - shell.box.y0
    built: Mask = (shell.body[:, layer] != NO_VOLUME) | shell.party[:, layer]
    return built


def deck_of(shell: Shell, number: int, y: int) -> Mask:
    """The columns in which a volume ends at some height: a flat roof or a terrace, with the tops of its walls."""
    deck: Mask = (shell.body[:, y - shell.box.y0] == number) & ~built_at(shell, y + 1)
    return deck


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
