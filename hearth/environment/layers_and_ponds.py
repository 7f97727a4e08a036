"""Layers of other blocks and ponds, which a `Terrain` takes as parameters."""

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
    """A block that replaces the soil or rock of a `Terrain` near its surface. Make one with `layer`."""

    meaning: _Layer


class Pond(Description):
    """Water in a `Terrain` that has its own level. Make one with `pond`."""

    meaning: _Pond


@describes(Layer)
def layer(block: str, where: Field | float = 1, thickness: _Count = 1, under: _Depth = 0) -> _Layer:
    """A layer for `Terrain(layers=...)`, which replaces soil and rock with `block`, a full solid block.

    It is `thickness` blocks thick, starts `under` blocks below the surface block, and lies wherever the mask `where` is
    above 0.5. The mask may vary with y.
    """
    state = state_of(block)
    if not tables.solid()[state.id]:
        raise ValueError(f"a layer needs a full solid block, not {block}")
    return _Layer(state, constant(where), range(under, under + thickness))


@describes(Pond)
def pond(outline: Field, level: Level, depth: _Count = 3) -> _Pond:
    """A pond for `Terrain(ponds=...)`: water up to y = `level` wherever `outline` is negative.

    It is at most `depth` blocks deep. The land is dug out, banked up and sealed to hold it. `level` lies within
    1,000,000 of y = 0.
    """
    return _Pond(outline, level, depth)
