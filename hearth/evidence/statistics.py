"""Confidence intervals for measured rates."""

import math
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson(successes: float, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a rate. Without trials, any rate is possible."""
    if not trials:
        return 0.0, 1.0
    centre = successes + _Z**2 / 2
    half_width = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    low, high = ((centre + side) / (trials + _Z**2) for side in (-half_width, half_width))
    # Rounding must not leave a rate of exactly 0 or 1 outside its own interval.
    return low if successes > 0 else 0.0, high if successes < trials else 1.0
