"""Whether two states are the same block, apart from the shape that neighbours give it."""

from functools import lru_cache

from hearth.blocks import tables
from hearth.blocks.neighbours.updates import updatable
from hearth.blocks.state import State

_SET_BY_NEIGHBOURS = {"north", "east", "south", "west", "up", "shape", "distance", "snowy", "in_wall"}


@lru_cache(maxsize=1 << 12)
def alike(one: int, other: int) -> bool:
    """Whether two states differ at most in what their neighbours give them, as a fence does that joins another."""
    if one == other or tables.block_ids()[one] != tables.block_ids()[other]:
        return one == other
    a, b = State.of(one), State.of(other)
    shaped = updatable()[one] or "snowy" in a
    return bool(shaped) and all(name in _SET_BY_NEIGHBOURS for name in a.properties if a[name] != b[name])
