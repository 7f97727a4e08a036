"""The inputs of one climb, and when there have been enough."""

import math
from collections.abc import Callable, Sequence
from time import monotonic

from hearth.evidence.ladder.host_side import MAX_EXAMPLES, Side, Spec
from hearth.evidence.ladder.sandbox_side import Inputs

#: No budget of time stops a stage before it has had this many inputs.
FEWEST_INPUTS = 100
#: Below this many, the comparison may overrun its time, so that a slow or busy machine still finds rare differences.
_WANTED_INPUTS = 2000
_OVERRUN_FACTOR = 6
#: When the two are known to disagree, more inputs serve only to test a cause.
_INPUTS_FOR_A_CAUSE = 300
_BATCH_INPUTS = 100
_MOST_BYTES = 256 << 20
_ENOUGH_TESTED = 10


class Clock:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self.restart()

    def restart(self) -> None:
        self._start = monotonic()

    def is_up(self, times: float = 1) -> bool:
        return monotonic() - self._start >= self._seconds * times


class InputSample:
    """Different inputs in the seed's order. `examples` fixes how many; without it they last for `seconds`."""

    def __init__(self, spec: Spec, seed: int, examples: int | None, seconds: float) -> None:
        self._spec = spec
        self._examples = examples
        #: How many have been handed out in batches.
        self.count = 0
        self._drawn: list[Inputs] = []
        self._bytes = 0
        self._exhausted = False
        self._clock = Clock(seconds)
        spec.start_drawing(seed)
        if not self.between(0, 1):
            raise spec.fault("INPUTS gives nothing")

    def between(self, start: int, end: int) -> list[Inputs]:
        """Inputs by their numbers. There are fewer if INPUTS runs out."""
        while len(self._drawn) < end and not self._exhausted:
            more, size = self._spec.draw()
            self._drawn += more
            self._bytes += size
            self._exhausted = not more
        return self._drawn[start:end]

    def next_batch(self, disagreed: bool, result_bytes: int) -> list[Inputs]:
        """Return the next inputs to compare on, or none when there have been enough."""
        if not self.count:
            self._clock.restart()
        if self._is_enough(disagreed, result_bytes):
            return []
        batch = self.between(self.count, min(self.count + _BATCH_INPUTS, self._examples or MAX_EXAMPLES))
        self.count += len(batch)
        return batch

    @property
    def needed(self) -> int:
        """On how many inputs a check must be able to fail if it is to count."""
        return min(_ENOUGH_TESTED, math.ceil(self.count / 2))

    def has_more_than(self, count: int) -> bool:
        return bool(self.between(count, count + 1))

    def is_too_few(self, tested: int, tried: int) -> bool:
        """Whether too few inputs were tested. One is enough if INPUTS has no others to give."""
        return not tested or (tested < min(self.needed, tried) and self.has_more_than(tried))

    def shrunk(
        self, number: int, why: str, objection: Callable[[Inputs], str | None], sides: Sequence[Side]
    ) -> tuple[Inputs, str]:
        """Shrink a failing input. Returns the simplest form that still fails, and why it fails."""
        simplest = self._drawn[number], why

        def fails(inputs: Inputs) -> bool | None:
            nonlocal simplest
            reason = objection(inputs)
            if any(side.stopped for side in sides):
                return None
            if reason:
                simplest = inputs, reason
            return bool(reason)

        if not any(side.stopped for side in sides):
            self._spec.shrink(number, fails)
        return simplest

    def _is_enough(self, disagreed: bool, result_bytes: int) -> bool:
        count = self.count
        if self._examples:
            return count >= self._examples
        if count < FEWEST_INPUTS:
            return False
        if count >= MAX_EXAMPLES or self._bytes + result_bytes > _MOST_BYTES:
            return True
        if disagreed:
            return count >= _INPUTS_FOR_A_CAUSE or self._clock.is_up()
        return self._clock.is_up(1 if count >= _WANTED_INPUTS else _OVERRUN_FACTOR)
