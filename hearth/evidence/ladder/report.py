"""What a climb found. Its level is worked out from the rungs whenever it is read."""

from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, Literal

from pydantic import BaseModel, computed_field

from hearth.evidence.results import Result

RUNGS = ("V0", "V1", "V2", "V3")


class RungFailed(Exception):
    """A rung has failed, for the reason given."""


class Counterexample(BaseModel):
    inputs: dict[str, Any]
    why: str
    #: By side, where they disagree.
    results: dict[str, Any] = {}


class Rung(BaseModel):
    name: str
    status: Literal["passed", "failed", "unreachable"]
    detail: str = ""


class PropertyReport(BaseModel):
    name: str
    statement: str
    #: Failing on one side is a divergence, and failing on both casts doubt on the property.
    #: An idle one says nothing of what the routine does. An untested one would, but met too few inputs that let it.
    status: Literal["holds", "one-sided", "suspect", "idle", "untested"]
    #: How many inputs it was run on. Older reports have neither count.
    tried: int | None = None
    #: On how many of those it failed or could have failed, on the side with fewer.
    tested: int | None = None
    failures: dict[str, Counterexample] = {}


@dataclass
class RungFindings:
    """What the rungs gather for the report as they go."""

    properties: list[PropertyReport] = field(default_factory=list)
    counterexample: Counterexample | None = None
    cause: str | None = None
    doubts: list[str] = field(default_factory=list)


class LadderReport(BaseModel):
    format: Literal["hearth-ladder/1"] = "hearth-ladder/1"
    signature: str
    #: The SHA-256 of the spec, of A and of B, and a digest of Hearth and of each package that they were given.
    files: dict[str, str]
    confinement: str
    seed: str
    #: How many different inputs the two were run on.
    inputs: int
    rungs: list[Rung]
    properties: list[PropertyReport] = []
    counterexample: Counterexample | None = None
    cause: str | None = None
    #: What weakens the evidence without failing a rung.
    doubts: list[str] = []
    #: The errors of attempts that were made again.
    transient: list[str] = []
    #: The options that give this report again, on a machine of any speed.
    repeat: str | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def level(self) -> str | None:
        passed = list(takewhile(lambda rung: rung.status == "passed", self.rungs))
        return passed[-1].name if passed else None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def strictly_clean(self) -> bool:
        return self.level == RUNGS[-1] and not self.doubts

    def result(self) -> Result:
        summary = f"{self.signature} reaches {self.level or 'no level'} ({self.confinement})"
        return Result(f"ladder.{self.confinement}", self.model_dump(), self.level == RUNGS[-1], summary, self.files)
