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
    raise Transient(f"{errors[-1]} ({ATTEMPTS} attempts)")
