"""The beam step of Tree of Thoughts: the indices of the b highest values, best first. Of equals, the earlier wins."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from hypothesis import strategies as st
from numpy.typing import NDArray

SIGNATURE = "select_top(values, b)"
TOLERANCE = 1e-6

Values = NDArray[np.float64]
Routine = Callable[[Values, int], Any]


@st.composite
def beams(draw: st.DrawFn) -> dict[str, Any]:
    # A narrow range makes ties common. Eighths are exact, so shifting or scaling them makes no new ones.
    spread = draw(st.sampled_from((2, 1000)))
    eighths = draw(st.lists(st.integers(-spread, spread), min_size=1, max_size=40))
    return {"values": np.array(eighths) / 8, "b": draw(st.integers(1, len(eighths)))}


INPUTS = beams()


def well_formed(result: Any, values: Values, b: int) -> bool:
    return len(result) == b and all(index in range(len(values)) for index in result)


def property_distinct(routine: Routine, values: Values, b: int) -> bool:
    """No state is chosen twice."""
    return len(set(routine(values, b))) == b


def property_best_first(routine: Routine, values: Values, b: int) -> bool:
    """The chosen values never rise."""
    return all(values[first] >= values[second] for first, second in pairwise(routine(values, b)))


def property_greatest_sum(routine: Routine, values: Values, b: int) -> bool:
    """No other b states sum to more."""
    return bool(values[routine(values, b)].sum() == sum(sorted(values)[-b:]))


def property_earlier_wins(routine: Routine, values: Values, b: int) -> bool:
    """A state is chosen only after every earlier one of the same value."""
    chosen = list(routine(values, b))
    return all(
        earlier in chosen[:rank]
        for rank, index in enumerate(chosen)
        for earlier in range(index)
        if values[earlier] == values[index]
    )


def property_shift(routine: Routine, values: Values, b: int) -> bool:
    """Adding one number to all values changes nothing."""
    return np.array_equal(routine(values, b), routine(values - 37, b))


def property_scale(routine: Routine, values: Values, b: int) -> bool:
    """Nor does multiplying them by a positive one."""
    return np.array_equal(routine(values, b), routine(values * 3, b))


def property_nested(routine: Routine, values: Values, b: int) -> bool:
    """A narrow beam is the start of the widest."""
    return np.array_equal(routine(values, b), routine(values, len(values))[:b])
