"""What lies in and on land besides its usual soil and rock: layers of other blocks, and ponds."""

from typing import Annotated, NamedTuple

from hearth.blocks import State, tables
from hearth.blocks import block as state_of
from hearth.environment.expressions import Description, describes
from hearth.environment.fields import Field, constant
from hearth.environment.parameters import Bound, Level, from_to
from hearth.geometry.keys import COORDINATE_LIMIT

_Count = Annotated[int, Bound(lambda count: count >= 1, "1 or more"), from_to(1, COORDINATE_LIMIT)]
_Depth = Annotated[int, Bound(lambda depth: depth >= 0, "0 or more")]


class _Layer(NamedTuple):
    state: State
    where: Field
    #: Counted down from the surface block, which is at 0.
    depths: range


class _Pond(NamedTuple):
    outline: Field
    level: int
    depth: int


class Layer(Description):
    """A block that takes the place of the land's own."""

    meaning: _Layer


class Pond(Description):
    """Water at a level of its own."""

    meaning: _Pond


@describes(Layer)
def layer(block: str, where: Field | float = 1, thickness: _Count = 1, under: _Depth = 0) -> _Layer:
    """`thickness` blocks, starting `under` blocks below the surface, wherever the mask `where` is above a half."""
    state = state_of(block)
    if not tables.solid()[state.id]:
        raise ValueError(f"a layer needs a full solid block, not {block}")
    return _Layer(state, constant(where), range(under, under + thickness))


@describes(Pond)
def pond(outline: Field, level: Level, depth: _Count = 3) -> _Pond:
    """Water up to y = `level` where `outline` is negative. The land is dug for it, and banked up where it is low."""
    return _Pond(outline, level, depth)
