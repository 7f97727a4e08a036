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
    """What the receiver's tool was given, and what it made of that."""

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
    """It has an outcome or an error."""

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
    """Readies the file for more, and gives the keys that need no other try."""
    with file.open("ab") as stream:
        stream.truncate(len(_whole_lines(file)))
    return {record.key for record in read_records(file) if record.outcome}


def _whole_lines(file: Path) -> bytes:
    """A run that is stopped may leave half a line."""
    data = file.read_bytes()
    return data[: data.rfind(b"\n") + 1]
