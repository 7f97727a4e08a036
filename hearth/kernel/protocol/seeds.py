"""Randomness derived from the seed and from names, never from the order of calls elsewhere."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Mapping, Sequence
from hashlib import blake2b
from math import fsum, isfinite
from random import Random
from typing import NamedTuple, TypeVar

_T = TypeVar("_T")

MAX_SEED = 2**64 - 1


def checked_seed(seed: int) -> int:
    if not hasattr(seed, "__index__") or not 0 <= operator.index(seed) <= MAX_SEED:
        raise ValueError(f"a seed is a whole number from 0 to {MAX_SEED}, not {seed!r}")
    return operator.index(seed)


class SeedScope(NamedTuple):
    """The key from which a component's random streams, and the keys of its children, are derived."""

    key: bytes

    @classmethod
    def root(cls, seed: int) -> SeedScope:
        return cls(checked_seed(seed).to_bytes(8, "big"))

    def child(self, name: str) -> SeedScope:
        return SeedScope(blake2b(name.encode(), key=self.key, digest_size=16).digest())

    def stream(self, *names: object) -> Stream:
        # The colon keeps streams apart from children, whose names cannot hold one.
        return Stream(int.from_bytes(self.child("".join(f":{name}" for name in names)).key[:8], "big"))


class Stream:
    """Random values that are the same on every platform: all derive from `Random.random`."""

    def __init__(self, seed: int) -> None:
        #: A 64-bit number that identifies the stream, for seeding noise.
        self.seed = seed
        self._next = Random(seed).random

    def fraction(self) -> float:
        """A number from 0 up to, but not including, 1."""
        return self._next()

    def chance(self, probability: float) -> bool:
        """True with the given probability."""
        return self._next() < probability

    def integer(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + int(self._next() * (high - low + 1))

    def pick(self, options: Sequence[_T]) -> _T:
        """One of the options, all equally likely."""
        return options[self.integer(0, len(options) - 1)]

    def weighted(self, weights: Mapping[_T, float]) -> _T:
        """One key, each as likely as its weight."""
        if not isfinite(total := fsum(weights.values())):
            raise ValueError(f"weighted() takes finite weights, not {dict(weights)!r}")
        left = self.fraction() * total
        for option, weight in weights.items():
            left -= weight
            if left < 0:
                return option
        return list(weights)[-1]

    def order(self, count: int) -> Iterator[int]:
        """The numbers below `count` in a random order, at a cost in proportion to how many are taken."""
        swapped: dict[int, int] = {}
        for position in range(count):
            other = self.integer(position, count - 1)
            yield swapped.get(other, other)
            swapped[other] = swapped.get(position, position)

    def shuffled(self, options: Sequence[_T]) -> list[_T]:
        """The options in a random order, as a new list."""
        return [options[index] for index in self.order(len(options))]
