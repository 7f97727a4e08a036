"""The game's rules for how blocks answer to those beside them.

An `UNKNOWN` neighbour counts as whatever a block needs, and leaves that side of a connection as it is.
"""

from functools import cache

from hearth.blocks.neighbours.fluids import fluid, leaking
from hearth.blocks.neighbours.pairs import paired, partners, unpaired
from hearth.blocks.neighbours.support import dependent, unsupported
from hearth.blocks.neighbours.updates import neighbour_updates, updatable
from hearth.blocks.selection import sealed
from hearth.geometry.keys import Mask

__all__ = ["leaking", "neighbour_updates", "partners", "sensitive", "unpaired", "unsupported"]


@cache
def sensitive() -> Mask:
    """The states that a neighbour rule acts on. With none in or beside a write, all can be skipped."""
    return sealed(updatable() | paired() | dependent() | fluid())
