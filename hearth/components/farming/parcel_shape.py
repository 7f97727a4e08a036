"""The shape of a garden, pen or field: whole, or without the ground that others have taken."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hearth.components.common.masks import columns_with
from hearth.components.foundations.built_in_footings import CutAndFill
from hearth.environment import Ground, survey
from hearth.environment.masks import flooded_from
from hearth.geometry import SIDES, Box, Frame, Region
from hearth.geometry.keys import Mask
from hearth.kernel import Site

#: The y of the cells that bear a parcel.
BED = -2
#: The y of the top of the space that it reserves.
TOP = 12
_LOWEST_READ = -8  # y
_TIDY_REACH = 3  # columns from lost ground, within which narrow ends are cut off
_SQUARE = Box(-1, 0, -1, 1, 0, 1)
#: In a gate's frame: the piece of border that it is set in, and the cell inside it.
_GATE_BORDER = Box(-1, 0, -1, 1, 0, -1)
_WITHIN_GATE = (0, 0, -2)


class ParcelShape(NamedTuple):
    """The cells of a parcel at y = 0: those of its fence or hedge, and those inside."""

    inside: Region
    border: Region
    #: The cell before each gate, facing out. The first is the main one.
    gates: tuple[Frame, ...] = (Frame(),)

    @property
    def area(self) -> Region:
        return self.inside | self.border

    @property
    def box(self) -> Box:
        return self.area.bounds


def whole_shape(area: Region, hedged: Region) -> ParcelShape:
    """Return a shape with its gate at the origin, and a border wherever no neighbour's hedge stands beside it."""
    inside = area - _rim(area | hedged)
    return ParcelShape(inside, area - inside)


def remaining_shape(site: Site, area: Region, hedged: Region, least: int) -> ParcelShape:
    """Return the shape of a parcel on those of its columns that can still be levelled.

    If it falls into pieces, each that has at least `least` columns inside is kept, with a gate of its own.
    """
    ground = survey(site, area.bounds.grown(1, 0, 0).layers(_LOWEST_READ, TOP))
    hedged &= ground.cells(columns_with(ground.sample.part_of("field") & ground.protected), 0)
    lost = area - ground.cells(_can_be_levelled(ground), 0)
    if not lost:
        return whole_shape(area, hedged)

    usable = whole_shape(area - lost, hedged)
    narrow = _one_wide(usable.inside)
    inside = usable.inside - (narrow & lost.swept(Box(0, 0, 0, 0, 0, 0).grown(_TIDY_REACH, 0, 0)))
    on_a_way = Region.of([(x, 0, z) for x, z in ground.ways])
    outside = (ground.cells(ground.vacant, 0) | on_a_way) - hedged
    pieces = sorted((piece for piece in _pieces(inside) if len(piece) >= least), key=len, reverse=True)
    inside = Region.of(*pieces)
    border = (inside.swept(_SQUARE) & usable.area) - inside
    outside = outside - inside - border
    gated = [(piece, gate) for piece in pieces if (gate := _gate(ground, piece, border, outside))]
    if not gated:
        raise site.refusal("field.ground", "has too little ground left", lost[0])
    inside = Region.of(*(piece for piece, _ in gated))
    return ParcelShape(inside, border & inside.swept(_SQUARE), tuple(gate for _, gate in gated))


def _rim(columns: Region) -> Region:
    """Return the columns on the edge of a region, counting diagonal neighbours."""
    return columns & (columns.swept(_SQUARE) - columns).swept(_SQUARE)


def _one_wide(columns: Region) -> Region:
    """Return the columns that lie in no square of two by two."""
    corners = columns & columns.moved(-1, 0, 0) & columns.moved(0, 0, -1) & columns.moved(-1, 0, -1)
    return columns - corners.swept(Box(0, 0, 0, 1, 0, 1))


def _can_be_levelled(ground: Ground) -> Mask:
    support = ground.bearing(np.minimum(ground.height, BED))
    obstructed = columns_with(ground.obstacles & (ground.ys > support[:, None]))
    within_reach = (ground.height < CutAndFill.cut) & (support >= -1 - CutAndFill.fill)
    return np.asarray(ground.vacant & within_reach & ~obstructed & (ground.waterline <= BED))


def _pieces(inside: Region) -> Iterator[Region]:
    """Yield the connected pieces of a region."""
    while inside:
        box = inside.bounds
        first = Region.of(inside[0]).mask(box)[:, 0]
        piece = Region.from_mask(flooded_from(first, inside.mask(box)[:, 0])[:, None], box.low)
        inside -= piece
        yield piece


def _gate(ground: Ground, piece: Region, border: Region, outside: Region) -> Frame | None:
    """Return a gate in a straight run of the border: at the origin if possible, or else near it on level ground."""

    def cost(gate: Frame) -> int:
        x, _, z = gate.origin
        return abs(x) + abs(z) + 4 * abs(int(ground.height[ground.index(x, z)]) + 1)

    frames = (Frame.at(cell, side) for cell in outside & border.swept(_SQUARE) for side in SIDES)
    gates = [
        gate for gate in frames if piece.has(gate.pos(_WITHIN_GATE)) and not Region.of(gate.box(_GATE_BORDER)) - border
    ]
    return Frame() if Frame() in gates else min(gates, key=cost, default=None)
