"""A likely mistake: reversing an ascending sort also reverses its ties."""

import numpy as np
from numpy.typing import NDArray


def select_top(values: NDArray[np.float64], b: int) -> list[int]:
    return list(np.argsort(values, kind="stable")[::-1][:b])
