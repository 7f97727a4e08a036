"""Selecting states by block name and by property, as arrays indexed by state id."""

import fnmatch
from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from hearth.blocks.registry import KINDS, LAYOUTS, NAMESPACE, SHAPE_RUNS, UNKNOWN, StateIds
from hearth.geometry.keys import Mask

_Table = TypeVar("_Table", bound=NDArray[Any])

_BLOCK_NUMBERS = {name: number for number, name in enumerate(KINDS)}


def read_only(table: _Table) -> _Table:
    """Make an array read-only and return it, since every caller of a cached function shares it."""
    table.flags.writeable = False
    return table


@cache
def _state_counts() -> NDArray[np.intp]:
    return np.array([*(len(SHAPE_RUNS[kind.shape_run]) for kind in KINDS.values()), 1], np.intp)


def by_block(values: _Table) -> _Table:
    """Expand one value for each block, and a last one for `UNKNOWN`, into one value for each state."""
    return values.repeat(_state_counts())  # type: ignore[return-value]


@cache
def block_ids() -> NDArray[np.uint16]:
    """The game's number for the block of each state; `UNKNOWN` has one past the last."""
    return read_only(by_block(np.arange(len(KINDS) + 1, dtype=np.uint16)))


@cache
def named(*patterns: str) -> Mask:
    """True for the states of blocks whose names match any of the glob patterns, such as `*_stairs`."""
    chosen = np.zeros(len(KINDS) + 1, np.bool_)
    for pattern in patterns:
        chosen[_matching(pattern.removeprefix(NAMESPACE))] = True
    return read_only(by_block(chosen))


@cache
def _matching(pattern: str) -> list[int]:
    """The numbers of the blocks whose names match a glob pattern."""
    # Nearly all patterns are a name or an ending, for which compiling an expression would be most of the cost.
    ending = pattern.removeprefix("*")
    if not ending.isidentifier():
        return [_BLOCK_NUMBERS[name] for name in KINDS if fnmatch.fnmatchcase(name, pattern)]
    if ending != pattern:
        return [number for name, number in _BLOCK_NUMBERS.items() if name.endswith(ending)]
    return [_BLOCK_NUMBERS[pattern]] if pattern in KINDS else []


@cache
def having(name: str, *values: str) -> Mask:
    """True for the states whose property `name` has one of `values`, which are strings such as "top" or "true".

    With no values, it is true for every state that has the property.
    """
    ends, slots = _layout_slots()
    chosen = np.zeros(ends[-1] + 1, np.bool_)
    for layout, start, end in zip(LAYOUTS, ends, ends[1:], strict=False):
        if name in layout:
            options, stride = layout[name]
            wanted = np.array([not values or option in values for option in options], np.bool_)
            chosen[start:end].reshape(-1, len(options), stride)[:] = wanted[:, None]
    return read_only(chosen.take(slots))


def switched_on(name: str, chosen: Mask) -> StateIds:
    """A table from each state id to the id with the property `name` set to true. Only `chosen` states change."""
    ids = np.arange(UNKNOWN + 1, dtype=np.uint16)
    # Both selections list the same blocks and other properties in the same order.
    ids[chosen & having(name, "false")] = ids[chosen & having(name, "true")]
    return ids


def numbered(name: str, values: Sequence[int]) -> NDArray[np.uint8]:
    """For each state, the value of a numeric property if it is one of `values`, and otherwise zero."""
    numbers = np.zeros(UNKNOWN + 1, np.uint8)
    for value in values:
        numbers[having(name, str(value))] = value
    return numbers


@cache
def _layout_slots() -> tuple[list[int], NDArray[np.intp]]:
    """Number the property combinations of all layouts in one sequence.

    Returns where each layout starts, with the total last, and each state's number in the sequence.
    """
    ends = [0]
    for layout in LAYOUTS:
        ends.append(ends[-1] + max((len(values) * stride for values, stride in layout.values()), default=1))
    shifts = [*(ends[kind.layout] - kind.first for kind in KINDS.values()), ends[-1] - UNKNOWN]
    return ends, np.arange(UNKNOWN + 1, dtype=np.intp) + by_block(np.array(shifts, np.intp))
