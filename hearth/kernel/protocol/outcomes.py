"""The ways in which a request is refused: as impossible, or because the search gave up."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from hearth.kernel.protocol.faults import Fault
from hearth.kernel.protocol.refusal_wording import refusal_text


class Refused(Exception):
    """A request that was not carried out. The scene is as it was before."""

    outcome: ClassVar[str] = "refused"
    #: The requests made of the scene, as data, ending with the one that was refused.
    requests: tuple[Mapping[str, Any], ...] = ()

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(dict.fromkeys(faults))
        if not self.faults:
            raise ValueError("a refusal needs at least one fault")
        super().__init__(self.faults)

    def __str__(self) -> str:
        return refusal_text(self.outcome, self.faults)


class Incompatible(Refused):
    """Every permitted choice was tried with this seed, and each breaks one of the listed conditions."""

    outcome = "incompatible"


class Exhausted(Refused):
    """The search stopped at a limit with choices left untried. A solution may exist."""

    outcome = "exhausted"


class OutOfBudget(Exhausted):
    """A limit on the whole request ran out, so trying an alternative is of no use."""
