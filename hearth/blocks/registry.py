"""The game's lists of blocks, items and entities, as packed by tools/make_block_table.py.

The data comes from minecraft-data by PrismarineJS (MIT licence).
"""

import gzip
import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

StateIds = NDArray[np.uint16]

#: x0, y0, z0, x1, y1, z1 within a cell, in blocks.
Cuboid = tuple[float, float, float, float, float, float]
Shape = tuple[Cuboid, ...]

NAMESPACE = "minecraft:"


class BlockError(ValueError):
    """Raised for a block, property, value, item or entity that Minecraft 1.21.1 does not have."""


class StateProperty(NamedTuple):
    """The values of one property. Moving to the next value adds `stride` to the state id."""

    values: tuple[str, ...]
    stride: int


class BlockKind(NamedTuple):
    """A block with all its states, whose ids count up from `first`. Light is that of the default state."""

    name: str
    first: int
    default: int
    layout: int
    shape_run: int
    emission: int
    opacity: int

    @property
    def properties(self) -> dict[str, StateProperty]:
        return LAYOUTS[self.layout]


def unknown_name(problem: str, given: str, known: Iterable[str]) -> BlockError:
    """An error that suggests the nearest known name, and lists all the names if they are few."""
    import difflib  # only mistakes pay for this import

    names = list(known)
    nearest = difflib.get_close_matches(given.lower(), names, n=1)
    hint = f"; did you mean {nearest[0]!r}?" if nearest else ""
    choices = f" (choose from {', '.join(names)})" if 0 < len(names) <= 16 else ""
    return BlockError(problem + choices + hint)


def _layout(listed: list[tuple[str, list[str]]]) -> dict[str, StateProperty]:
    properties, stride = {}, 1
    for name, values in reversed(listed):
        properties[name] = StateProperty(tuple(values), stride)
        stride *= len(values)
    return dict(reversed(properties.items()))


def _kinds(rows: list[tuple[str, int, int, int, int, int]]) -> dict[str, BlockKind]:
    kinds, first = {}, 0
    for name, layout, default, shape_run, emission, opacity in rows:
        kinds[name] = BlockKind(
            name=name,
            first=first,
            default=first + default,
            layout=layout,
            shape_run=shape_run,
            emission=emission,
            opacity=opacity,
        )
        first += len(SHAPE_RUNS[shape_run])
    return kinds


_table = json.loads(gzip.decompress(Path(__file__).with_name("table.json.gz").read_bytes()))

#: The distinct sets of properties, each sorted by name.
LAYOUTS = [_layout(listed) for listed in _table["layouts"]]
#: The distinct collision shapes; the first is empty.
SHAPES: tuple[Shape, ...] = tuple(tuple(map(tuple, shape)) for shape in _table["shapes"])
#: For each group of blocks with the same shapes, the shape of each state.
SHAPE_RUNS: list[list[int]] = _table["shape_runs"]
#: Blocks by name, in the game's order.
KINDS = _kinds(_table["blocks"])
STACK_SIZES: dict[str, int] = _table["items"]
ENTITY_KINDS: tuple[str, ...] = tuple(_table["entities"])

#: One id past the last state. It stands for a cell outside the known space.
UNKNOWN: int = sum(len(SHAPE_RUNS[kind.shape_run]) for kind in KINDS.values())
