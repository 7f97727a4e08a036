"""What goes wrong through no fault of whatever is being judged."""

import time
from collections.abc import Callable
from typing import TypeVar

_T = TypeVar("_T")

ATTEMPTS, _FIRST_PAUSE = 3, 0.5


class EvidenceError(Exception):
    """What the user gave cannot be used. The message names the file or option, and the cause."""


class Transient(EvidenceError):
    """The machine or an endpoint failed, and may not the next time."""


class Postponed(Transient):
    """An endpoint asks for a longer pause than is worth waiting, so another attempt now is useless."""


class UnfinishedReply(EvidenceError):
    """A model's reply is no answer, right or wrong: it was cut off, filtered or refused."""

    def __init__(self, message: str, text: str = "") -> None:
        super().__init__(message)
        #: As much of the reply as came.
        self.text = text


class Misconfigured(EvidenceError):
    """An endpoint's address, key or model is wrong, so no other request would fare better."""


def retried(work: Callable[[], _T], errors: list[str]) -> _T:
    """Do some work, again after a pause if it fails transiently. Each such failure is added to `errors`."""
    for attempt in range(ATTEMPTS):
        time.sleep(_FIRST_PAUSE * (2**attempt - 1))
        try:
            return work()
        except Transient as error:
            errors.append(str(error))
            if isinstance(error, Postponed):
                raise
    raise Transient(f"{errors[-1]} ({ATTEMPTS} attempts)")
