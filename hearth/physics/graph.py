"""Connected groups in a graph that is given as arrays."""

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]
Links = tuple[Indices, Indices]


def group_labels(count: int, links: list[Links]) -> Indices:
    """Label each of `count` nodes with the lowest node that it is connected to, by union-find."""
    labels = np.arange(count, dtype=np.intp)
    first, second = (np.concatenate(ends) for ends in zip(*links, strict=True))
    while len(first):
        np.minimum.at(labels, np.maximum(first, second), np.minimum(first, second))
        while np.count_nonzero((higher := labels[labels]) != labels):
            labels = higher
        first, second = labels[first], labels[second]
        apart = first != second
        first, second = first[apart], second[apart]
    return labels
