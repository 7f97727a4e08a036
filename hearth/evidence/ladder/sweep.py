"""Testing every case in a folder. Each gets one record, so a stopped sweep can resume."""

import hashlib
import os
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from hearth.evidence.confinement.modules import digest_of
from hearth.evidence.confinement.sandbox import PACKAGE
from hearth.evidence.errors import EvidenceError, Misconfigured, Transient, UnfinishedReply
from hearth.evidence.ladder.climb import ClimbSettings, climb
from hearth.evidence.ladder.draft import DESCRIPTION, FILES, Drafters, draft
from hearth.evidence.ladder.host_side import BadSpec, Source
from hearth.evidence.ladder.report import RUNGS, LadderReport
from hearth.evidence.text import MAX_TEXT_BYTES, printable
from hearth.persistence.atomic_write import write_together

TRANSIENT = "transient error"
BAD_SPEC = "bad spec"
UNUSABLE = "unusable files"
NO_LEVEL = "no level"
TERMINAL = (*reversed(RUNGS), NO_LEVEL, BAD_SPEC, UNUSABLE)


class SweepRecord(BaseModel):
    format: Literal["hearth-sweep/1"] = "hearth-sweep/1"
    case: str
    #: The hash of its files, the settings and Hearth itself. A record is reused for as long as they are the same.
    digest: str = ""
    report: LadderReport | None = None
    failure: str | None = None
    error: str = ""
    retries: int = 0

    @property
    def outcome(self) -> str:
        return (self.report.level or NO_LEVEL) if self.report else str(self.failure)

    @property
    def line(self) -> str:
        reasons = (
            [rung.detail for rung in self.report.rungs if rung.status == "failed"] if self.report else [self.error]
        )
        return printable(f"{self.case}: {self.outcome}" + "".join(f" ({why})" for why in reasons))


def sweep(
    cases: Path,
    output: Path,
    settings: ClimbSettings,
    drafters: Drafters | None,
    progress: Callable[[SweepRecord], None],
) -> list[SweepRecord]:
    folders = [each for each in sorted(cases.iterdir()) if any((each / n).is_file() for n in (FILES[0], DESCRIPTION))]
    if not folders:
        raise EvidenceError(f"no folder in {cases} has a {FILES[0]} or a {DESCRIPTION}")

    terms = f"{settings} {digest_of(PACKAGE)}"

    def record_for(folder: Path) -> SweepRecord:
        file = output / f"{folder.name}.json"
        if not (record := _reusable_record(file, _digest(folder, terms))):
            record = _attempted(folder, settings, drafters, terms)
            write_together({file: record.model_dump_json(indent=1).encode()})
        progress(record)
        return record

    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        return list(pool.map(record_for, folders))
    finally:
        pool.shutdown(cancel_futures=True)


def tally(records: Sequence[SweepRecord]) -> dict[str, Any]:
    """Count the outcomes. A transient error says nothing of a case, so it is outside their denominator."""
    outcomes = Counter(each.outcome for each in records)
    reports = [each.report for each in records if each.report]
    return {
        "attempted": len(records),
        "terminal": len(records) - outcomes[TRANSIENT],
        "transient": outcomes[TRANSIENT],
        "retries": sum(each.retries for each in records),
        "outcomes": {outcome: outcomes[outcome] for outcome in TERMINAL},
        "strictly_clean": sum(report.strictly_clean for report in reports),
        "one_sided": sum(_has_property(report, "one-sided") for report in reports),
        "suspect": sum(_has_property(report, "suspect") for report in reports),
        "cases": {each.case: each.outcome for each in records},
    }


def _has_property(report: LadderReport, status: str) -> bool:
    return any(each.status == status for each in report.properties)


def _reusable_record(file: Path, digest: str) -> SweepRecord | None:
    with suppress(FileNotFoundError, ValidationError):
        record = SweepRecord.model_validate_json(file.read_bytes())
        if record.digest == digest and record.failure not in (TRANSIENT, UNUSABLE):
            return record
    return None


def _attempted(folder: Path, settings: ClimbSettings, drafters: Drafters | None, terms: str) -> SweepRecord:
    errors: list[str] = []
    digest = ""
    try:
        if missing := [name for name in FILES if not (folder / name).is_file()]:
            if not drafters or not (folder / DESCRIPTION).is_file():
                raise EvidenceError(f"it lacks {missing[0]}, which takes a {DESCRIPTION} and --base-url to draft")
            draft(folder, drafters, settings.limits, errors)
        digest = _digest(folder, terms)
        spec, a, b = (Source.of(folder / name) for name in FILES)
        return SweepRecord(
            case=folder.name, digest=digest, report=climb(spec, a, b, settings, errors), retries=len(errors)
        )
    except Misconfigured:
        raise
    except EvidenceError as error:
        if isinstance(error, Transient | UnfinishedReply):
            failure = TRANSIENT
        elif isinstance(error, BadSpec):
            failure = BAD_SPEC
        else:
            failure = UNUSABLE
        return SweepRecord(case=folder.name, digest=digest, failure=failure, error=str(error), retries=len(errors))


def _digest(folder: Path, terms: str) -> str:
    digest = hashlib.sha256(terms.encode())
    for file in filter(Path.is_file, (folder / name for name in FILES)):
        with file.open("rb") as stream:
            digest.update(file.name.encode() + hashlib.sha256(stream.read(MAX_TEXT_BYTES + 1)).digest())
    return digest.hexdigest()
