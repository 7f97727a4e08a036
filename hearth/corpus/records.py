"""The input of one run of a program (`Case`) and its result (`Record`)."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Literal, NamedTuple, Self, get_args

from hearth.corpus.program import Program
from hearth.kernel import Fault

Outcome = Literal["valid", "invalid", "incompatible", "exhausted", "error"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
#: The key of a case's bans among its options. No parameter of a program can have this name.
WITHOUT = "--without"
#: The seed and style, which identify a case within its batch.
Key = tuple[int, str | None]


@dataclass(frozen=True)
class Case:
    program: Program
    seed: int
    style: str | None = None
    #: Further keyword arguments of `build`, as JSON values. A `terrain` is given by its `path` and `area`.
    options: Mapping[str, Any] = field(default_factory=dict)

    @property
    def key(self) -> Key:
        return self.seed, self.style

    def as_json(self) -> dict[str, Any]:
        """Return the seed and style. The seed is text, since many JSON readers round large numbers."""
        return {"seed": str(self.seed), "style": self.style}

    def __str__(self) -> str:
        return f"seed {self.seed}" + ("" if self.style is None else f", {self.style}")


@dataclass(frozen=True)
class Record:
    """The result of one case. A field is None if the case failed before that was known."""

    case: Case
    outcome: Outcome
    faults: tuple[Fault, ...] = ()
    error: str | None = None
    digest: str | None = None
    signature: str | None = None
    counts: Mapping[str, int] | None = None
    #: For each stage that began: `generate`, then `validate`.
    cpu_seconds: Mapping[str, float] = field(default_factory=dict, compare=False)
    #: The name of the schematic, if it was kept.
    file: str | None = None
    #: From the components' facts: how often each label of a `tally` occurs, and the sum of each of their `measures`.
    tallies: Mapping[str, Mapping[str, int]] | None = None
    measures: Mapping[str, float] | None = None
    #: For a case that is not valid, what the program asked of its scene.
    requests: Sequence[Mapping[str, Any]] | None = None

    def as_json(self) -> dict[str, Any]:
        return {
            **self.case.as_json(),
            "options": dict(self.case.options),
            "outcome": self.outcome,
            "faults": [asdict(fault) for fault in self.faults],
            "error": self.error,
            "digest": self.digest,
            "signature": self.signature,
            "counts": self.counts,
            "tallies": self.tallies,
            "measures": self.measures,
            "requests": self.requests,
            "cpu_seconds": self.cpu_seconds,
            "file": self.file,
        }

    @classmethod
    def from_json(cls, case: Case, data: Mapping[str, Any]) -> Self:
        faults = tuple(Fault(**{**fault, "at": fault["at"] and tuple(fault["at"])}) for fault in data["faults"])
        plain = {each.name: data[each.name] for each in fields(cls) if each.name not in ("case", "faults")}
        return cls(case, faults=faults, **plain)


class Finished(NamedTuple):
    """What a worker sends back. It may not share a disk with the batch, so exported files are sent as bytes."""

    record: Record
    files: Mapping[str, bytes]
