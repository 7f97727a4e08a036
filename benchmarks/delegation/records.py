"""The raw records: one line of JSON for each hand-over."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel

from benchmarks.delegation.workloads import Kind

RECORDS = "records.jsonl"
#: Each channel's sender and receiver.
CHANNELS = {
    "LangGraph to AutoGen": ("langgraph", "autogen"),
    "AutoGen to LangGraph": ("autogen", "langgraph"),
    "CrewAI to a tool runner": ("crewai", "plain"),
}


class Check(BaseModel):
    """The hash of the file that the receiver's tool was given, and whether the tool accepted it."""

    sha256: str
    would_act: bool
    refusal: str | None


class Outcome(BaseModel):
    receipt: dict[str, Any]
    delivery: Check
    #: Another file under the same receipt, before that was spent.
    substitution: Check | None = None
    replay: Check | None = None

    @property
    def verdict(self) -> str:
        return str(self.receipt["attestation"]["verdict"])


class Record(BaseModel):
    """One hand-over. It has either an outcome or an error."""

    channel: str
    workload: str
    kind: Kind
    variation: int
    sha256: str
    outcome: Outcome | None = None
    error: str | None = None

    @property
    def key(self) -> tuple[str, str, int]:
        return self.channel, self.workload, self.variation


def read_records(file: Path) -> list[Record]:
    return [Record.model_validate_json(line) for line in _whole_lines(file).splitlines()]


def resumed(file: Path) -> set[tuple[str, str, int]]:
    """Cut off any half-written line, and return the keys of the hand-overs that need not be run again."""
    with file.open("ab") as stream:
        stream.truncate(len(_whole_lines(file)))
    return {record.key for record in read_records(file) if record.outcome}


def _whole_lines(file: Path) -> bytes:
    """Return a file up to its last line break, since a run that is stopped may leave half a line."""
    data = file.read_bytes()
    return data[: data.rfind(b"\n") + 1]
