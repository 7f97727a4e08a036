"""Errors that are not the fault of the file, program or model being judged."""

import time
from collections.abc import Callable
from typing import TypeVar

_T = TypeVar("_T")

ATTEMPTS = 3
_FIRST_PAUSE = 0.5  # seconds


class EvidenceError(Exception):
    """What the user gave cannot be used. The message names the file or option, and the cause."""


class Transient(EvidenceError):
    """The machine or an endpoint failed, and another attempt may succeed."""


class Postponed(Transient):
    """An endpoint asks for a longer pause than is worth waiting, so another attempt now is useless."""


class UnfinishedReply(EvidenceError):
    """A model's reply cannot be graded, because it was cut off, filtered or refused."""

    def __init__(self, message: str, text: str = "") -> None:
        super().__init__(message)
        #: As much of the reply as came.
        self.text = text


class Misconfigured(EvidenceError):
    """An endpoint's address, key or model is wrong, so every request would fail."""


def retried(work: Callable[[], _T], errors: list[str]) -> _T:
    """Call `work`, retrying after a pause if it fails transiently. Each such failure is appended to `errors`."""
    for attempt in range(ATTEMPTS):
        time.sleep(_FIRST_PAUSE * (2**attempt - 1))
        try:
            return work()
        except Transient as error:
            errors.append(str(error))
            if isinstance(error, Postponed):
                raise
    raise Transient(f"{errors[-1]} ({ATTEMPTS} attempts)")
