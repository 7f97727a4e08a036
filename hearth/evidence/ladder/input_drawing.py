"""Drawing a spec's inputs, inside its sandbox.

A seed gives one endless order of different inputs, so a run that was ended by the clock can be repeated by its count.
What Hypothesis draws depends on how much it is asked for, so it is asked in rounds of fixed sizes.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from hearth.evidence.confinement.wire import line_of

_FIRST_ROUND = 100
LARGEST_ROUND = 1200
_ROUND_BYTES = 64 << 20
_MOST_SHRINKS = 400


class _Enough(BaseException):
    """Not an `Exception`, so that Hypothesis lets it through."""


class _Failing(Exception):
    """Tells Hypothesis to shrink."""


class Drawing:
    """Reports each draw through `tell`: as `[input]` if it is new, and else as `[]`, which restarts the time limit."""

    def __init__(self, strategy: Any, seed: int, tell: Callable[[list[Any]], None]) -> None:
        self._tell = tell
        self._strategy = strategy
        self._seed = seed
        self._rounds = 0
        #: The round that first gave each input, by the input's digest and in order.
        self._origins: dict[bytes, int] = {}

    def next_round(self) -> int:
        """Draw one more round of inputs. Returns the size of the new ones in bytes."""
        size = 0

        def keep(inputs: Any) -> None:
            nonlocal size
            line = line_of(inputs)
            if (digest := hashlib.sha256(line).digest()) not in self._origins:
                self._origins[digest] = self._rounds
                size += len(line)
                self._tell([inputs])
            else:
                self._tell([])
            if size > _ROUND_BYTES:
                raise _Enough

        self._run(self._rounds, keep)
        self._rounds += 1
        return size

    def shrink(self, number: int, fails: Callable[[Any], bool | None]) -> None:
        """Draw an input again, and offer simpler ones to `fails`. It answers None to end the search."""
        digest, origin = list(self._origins.items())[number]
        tries = 0

        def trial(inputs: Any) -> None:
            nonlocal tries
            is_original = hashlib.sha256(line_of(inputs)).digest() == digest
            if tries or is_original:
                tries += 1
                if tries > _MOST_SHRINKS or (verdict := is_original or fails(inputs)) is None:
                    raise _Enough
                if verdict:
                    raise _Failing
            else:
                self._tell([])

        self._run(origin, trial)

    def _run(self, round_number: int, trial: Callable[[Any], None]) -> None:
        import hypothesis

        @hypothesis.seed(self._seed + (round_number << 64))
        @hypothesis.settings(
            max_examples=min(_FIRST_ROUND << round_number, LARGEST_ROUND),
            database=None,
            deadline=None,
            phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
            report_multiple_bugs=False,
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        @hypothesis.given(self._strategy)
        def test(inputs: Any) -> None:
            trial(inputs)

        with suppress(_Enough, _Failing, hypothesis.errors.Flaky, hypothesis.errors.Unsatisfiable):
            test()
