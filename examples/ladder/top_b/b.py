"""By a heap, with the index to break ties."""

import heapq

import numpy as np
from numpy.typing import NDArray


def select_top(values: NDArray[np.float64], b: int) -> list[int]:
    return heapq.nsmallest(b, range(len(values)), key=lambda index: (-values[index], index))
