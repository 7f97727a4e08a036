"""The conditions that a block can place on the cells around it in order not to break."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from hearth.blocks.classes import solid, sturdy
from hearth.blocks.faces import CENTRE, RIM, WHOLE, covers, supports
from hearth.blocks.neighbours.surroundings import COLUMN, Around
from hearth.blocks.registry import UNKNOWN
from hearth.blocks.selection import named
from hearth.geometry import OPPOSITE, SIDES
from hearth.geometry.keys import AROUND, KEY_STEP, Keys, Mask

#: The cells that needs look at: those of `AROUND`, then the four beside the cell below.
REACH: Keys = np.array([*AROUND, *(KEY_STEP["down"] + KEY_STEP[side] for side in SIDES)], np.int64)

_COLUMNS = {**COLUMN, **{f"down_{side}": len(AROUND) + place for place, side in enumerate(SIDES)}}
_WHERE = {"up": "above", "down": "below", **{side: f"to its {side}" for side in SIDES}}


class Need(NamedTuple):
    """A test of the states in `REACH`, and the words that follow "needs" in the message when it fails."""

    met: Callable[[Around], bool]
    wanted: str


def one_at(place: str, accepted: Mask, what: str = "") -> Need:
    """The need for an `accepted` state at a place, which is a direction or `down_north` and the like."""
    column = _COLUMNS[place]
    flags = accepted.data  # a memoryview, which is quicker to index one at a time
    return Need(
        lambda around: around[column] == UNKNOWN or bool(flags[around[column]]), f"{what} {_WHERE.get(place, '')}"
    )


def either(*needs: Need, wanted: str = "") -> Need:
    """The need that is met if any of `needs` is."""
    return Need(
        lambda around: any(need.met(around) for need in needs), wanted or " or ".join(need.wanted for need in needs)
    )


def each(*needs: Need, wanted: str = "") -> Need:
    """The need that is met if all of `needs` are."""
    return Need(
        lambda around: all(need.met(around) for need in needs), wanted or " and ".join(need.wanted for need in needs)
    )


def impossible(wanted: str) -> Need:
    """The need of a state that cannot last anywhere."""
    return Need(lambda _: False, wanted)


def one_of_blocks(direction: str, what: str, *patterns: str) -> Need:
    return one_at(direction, named(*patterns), what)


def sturdy_face(direction: str) -> Need:
    return one_at(direction, sturdy(OPPOSITE[direction]), "a sturdy face")


def firm_centre(direction: str) -> Need:
    return one_at(direction, _firm_centres(direction), "a face with a firm centre")


def firm_rim(direction: str) -> Need:
    return one_at(direction, supports("up", *RIM), "a top with a firm rim")


def solid_block(direction: str) -> Need:
    return one_at(direction, solid(), "a solid block")


def whole_face(direction: str) -> Need:
    """The need for a whole face to cling to. Leaves offer one, although they support nothing else."""
    return one_at(direction, _whole_faces(direction), "a whole face")


@cache
def _firm_centres(direction: str) -> Mask:
    bearing = supports(OPPOSITE[direction], CENTRE)
    return bearing | named("*_hanging_sign") if direction == "up" else bearing


@cache
def _whole_faces(direction: str) -> Mask:
    return sturdy(OPPOSITE[direction]) | covers(OPPOSITE[direction], WHOLE)
