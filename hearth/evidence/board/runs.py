"""Reading a file of runs, which has one JSON object on each line."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from hearth.evidence.board.attribution import Label, Name, RuleTable, credited_label
from hearth.evidence.errors import EvidenceError
from hearth.evidence.strict_parsing import with_distinct_keys
from hearth.evidence.text import bytes_of, decoded, printable

ROW_FORMAT = "hearth-board-row/1"
MAX_INDEX_BYTES = 16 << 20
_DECODER = json.JSONDecoder(object_pairs_hook=with_distinct_keys)


class RunClaim(BaseModel):
    """The fields that a row and a signed result both have."""

    model_config = ConfigDict(strict=True)

    agent: str
    provider: Name
    model: Name
    task: Annotated[Name, BeforeValidator(lambda task: str(task) if type(task) is int else task)]
    reward: Annotated[float, Field(ge=0, le=1)]
    taskset: str | None = None
    arm: str | None = None

    def credited(self, table: RuleTable) -> Label:
        return credited_label(self.agent, self.provider, self.model, table)


class _BoardRow(RunClaim):
    result: str | None = None
    build: str | None = None


class RecordedRun(NamedTuple):
    """One row of a file of runs."""

    file: Path
    #: Counted from 1.
    line: int
    claim: RunClaim
    #: The file's folder. Nothing outside it is read.
    folder: Path
    result: Path | None
    build: Path | None


def read_runs(indexes: Iterable[Path]) -> list[RecordedRun]:
    runs = list[RecordedRun]()
    seen = set[str]()
    for index in indexes:
        if (real := os.path.realpath(index)) in seen:
            raise EvidenceError(f"{index} is given twice, and its runs would count twice")
        seen.add(real)
        runs += runs_in(bytes_of(index, MAX_INDEX_BYTES), index)
    return runs


def runs_in(data: bytes, index: Path) -> Iterator[RecordedRun]:
    folder = index.resolve().parent
    for number, line in enumerate(data.splitlines(), 1):
        place = f"{index}, line {number}"
        if not (text := decoded(line, place)).strip():
            continue
        try:
            row = _row(text)
            result, build = (inside(folder, name) if name else None for name in (row.result, row.build))
        except ValueError as error:
            raise EvidenceError(f"{place}: {printable(error)}") from error
        yield RecordedRun(file=index, line=number, claim=row, folder=folder, result=result, build=build)


def inside(folder: Path, name: str | Path) -> Path:
    """Resolve a path, following links. Raises `ValueError` if it leads outside the folder."""
    if not (path := Path(os.path.realpath(folder / name))).is_relative_to(folder):
        raise ValueError(f"the path {str(name)!r} leads outside the folder of the runs")
    return path


def _row(text: str) -> _BoardRow:
    try:
        members = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"not one JSON object (column {error.colno}: {error.msg})") from error
    except RecursionError as error:
        raise ValueError("it is nested too deeply") from error
    if not isinstance(members, dict):
        raise ValueError("not a JSON object; each line holds one run, in braces")
    # Rows come from other tools too, whose own `format` may mean anything.
    if str(declared := members.get("format")).startswith("hearth-") and declared != ROW_FORMAT:
        raise ValueError(f"it has the format {declared}, and this Hearth reads {ROW_FORMAT}")
    try:
        return _BoardRow.model_validate(members)
    except ValidationError as error:
        first = error.errors()[0]
        if (key := str(first["loc"][0])) not in members:
            raise ValueError(f"{key} is missing") from error
        wanted = "a number from 0 to 1" if key == "reward" else "a name in quotes"
        raise ValueError(f"{key} must be {wanted}, and is {printable(json.dumps(members[key]), 60)}") from error
