"""A reading that follows the formula's indices: the rates out of x are a row."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def drakes_loss(states: Array, tuned: Array, pretrained: Array, reward: float, alpha: float, steps: int) -> float:
    terms = (pretrained - tuned + tuned * np.log(tuned / pretrained)) * (1 - np.eye(states.shape[1]))
    return float(reward - alpha / steps * np.einsum("tx,txy->", states[:steps], terms))
