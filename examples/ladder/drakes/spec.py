"""The DRAKES objective for one sample: its reward, less alpha / T times a divergence between two sets of rates.

`states` has the shape (T + 1, N), and row t is a distribution over N tokens. `tuned` and `pretrained` have the shape
(T, N, N), and element [t, y, x] is the rate from x to y. The divergence sums, over each step t < T, token x and other
token y, states[t, x] * (p - q + q * log(q / p)), where q is tuned[t, x, y] and p is pretrained[t, x, y].

The layout and the formula contradict each other. That is kept, since it is the defect that this example finds.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

SIGNATURE = "drakes_loss(states, tuned, pretrained, reward, alpha, steps)"
TOLERANCE = 1e-6

Routine = Callable[..., float]


@st.composite
def samples(draw: st.DrawFn) -> dict[str, Any]:
    steps, tokens = draw(st.integers(1, 3)), draw(st.integers(2, 4))
    weights = draw(arrays(np.int64, (steps + 1, tokens), elements=st.integers(1, 9)))
    rates = arrays(np.float64, (steps, tokens, tokens), elements=st.integers(1, 9), fill=st.nothing())
    return {
        "states": weights / weights.sum(axis=1, keepdims=True),
        "tuned": draw(rates),
        "pretrained": draw(rates),
        "reward": draw(st.floats(-10, 10)),
        "alpha": draw(st.sampled_from((1.0, 0.1, 0.01))),
        "steps": steps,
    }


INPUTS = samples()


def well_formed(result: Any, **_: Any) -> bool:
    return isinstance(result, float)


def property_at_most_the_reward(routine: Routine, **inputs: Any) -> bool:
    """A divergence is never negative."""
    return bool(routine(*inputs.values()) <= inputs["reward"] + TOLERANCE)


def property_free_without_tuning(routine: Routine, **inputs: Any) -> bool:
    """Equal rates cost nothing."""
    return bool(abs(routine(*(inputs | {"tuned": inputs["pretrained"]}).values()) - inputs["reward"]) <= TOLERANCE)
