"""A reading that follows the stated layout: the rates out of x are a column."""

import math

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def drakes_loss(states: Array, tuned: Array, pretrained: Array, reward: float, alpha: float, steps: int) -> float:
    divergence = 0.0
    for (step, target, origin), rate in np.ndenumerate(tuned):
        if target != origin:
            before = pretrained[step, target, origin]
            divergence += float(states[step, origin] * (before - rate + rate * math.log(rate / before)))
    return reward - alpha * divergence / steps
