"""Searching arrays for small arrangements of cells, in each of the four directions."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, zip_longest

import numpy as np

from hearth.geometry import Box, Pos, Region, Space
from hearth.geometry.keys import Mask


@dataclass(frozen=True)
class Pattern:
    """Cells that must all be in one mask, and others that must all be in another. `inside` holds 0, 0, 0."""

    inside: Space
    outside: Space

    @cached_property
    def turns(self) -> list[list[tuple[Pos, bool]]]:
        """Each distinct rotation of the pattern, as a list of its cells and whether each is inside.

        Inside and outside cells alternate, so that a search rules most places out in its first few steps.
        """
        parts = (self.inside, True), (self.outside, False)
        inside, outside = ([(cell, kind) for cell in Region.of(part)] for part, kind in parts)
        cells = [each for each in chain.from_iterable(zip_longest(outside, inside)) if each]
        ways: dict[tuple[tuple[Pos, bool], ...], list[tuple[Pos, bool]]] = {}
        for _ in range(4):
            cells = [((-z, y, x), kind) for (x, y, z), kind in cells]
            west, north = (min(cell[axis] for cell, _ in cells) for axis in (0, 2))
            ways.setdefault(tuple(sorted(((x - west, y, z - north), kind) for (x, y, z), kind in cells)), cells)
        return list(ways.values())


def framed(box: Box, *sides: str) -> Pattern:
    """The pattern whose inside is a box, and whose outside is the layer of cells against each of the named sides."""
    layers: Mapping[str, Box] = {
        "west": box._replace(x0=box.x0 - 1, x1=box.x0 - 1),
        "east": box._replace(x0=box.x1 + 1, x1=box.x1 + 1),
        "down": box._replace(y0=box.y0 - 1, y1=box.y0 - 1),
        "up": box._replace(y0=box.y1 + 1, y1=box.y1 + 1),
        "north": box._replace(z0=box.z0 - 1, z1=box.z0 - 1),
        "south": box._replace(z0=box.z1 + 1, z1=box.z1 + 1),
    }
    return Pattern(box, Region.of(*(layers[side] for side in sides)))


def sized(length: int, height: int, width: int) -> Box:
    """A box from 0, 0, 0, whose length runs from west to east."""
    return Box(0, 0, 0, length - 1, height - 1, width - 1)


def matches(patterns: Iterable[Pattern], inside: Mask, outside: Mask, origins: Mask | None = None) -> Mask:
    """The inside cells of every place where a pattern fits. `origins` narrows where its 0, 0, 0 may lie."""
    shape = inside.shape
    matched = np.zeros(shape, np.bool_)
    starts = np.flatnonzero(inside if origins is None else inside & origins)
    masks = {True: inside.ravel(), False: outside.ravel()}
    for cells in chain.from_iterable(pattern.turns for pattern in patterns):
        places = starts
        for (x, y, z), kind in cells:
            if not len(places):
                break
            places = places[masks[kind].take(places + ((x * shape[1] + y) * shape[2] + z), mode="clip")]
        if len(places):
            steps = np.array([cell for cell, _ in cells], np.intp)
            at = np.stack(np.unravel_index(places, shape), axis=1)
            # The steps were taken along the flattened array, where one past a side comes in at the other.
            at = at[((at + steps.min(axis=0) >= 0) & (at + steps.max(axis=0) < shape)).all(axis=1)]
            inside_steps = steps[[kind for _, kind in cells]]
            matched[tuple((at[:, None] + inside_steps).reshape(-1, 3).T)] = True
    return matched
