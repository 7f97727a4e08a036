"""The text that `hearth taskset` prints."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hearth.evidence.text import printable
from hearth.phrases import counted

if TYPE_CHECKING:
    from hearth.evidence.tasksets.records import RunReport
    from hearth.evidence.tasksets.uplift import Tally
    from hearth.evidence.tasksets.validation import ValidationRecord


def validation_text(record: ValidationRecord) -> str:
    checks = [f"{check.status:<7}{check.id:<28}{check.detail}" for check in record.checks]
    return "\n".join([*checks, f"{record.taskset}: {record.status}, under the lock {record.taskset_lock_digest}"])


def report_text(report: RunReport) -> str:
    settings = report.settings
    uplift = report.uplift
    subject = (
        f"the script {settings.model}" if settings.provider == "script" else f"{settings.model} ({settings.provider})"
    )
    lines = [
        printable(f"{settings.taskset}, {counted(settings.tasks, 'task')}, attempted by {subject}"),
        *(f"{arm:<10}{_tally_text(tally)}" for arm, tally in uplift.arms.items()),
        f"{'pairs':<10}{uplift.pairs} of {settings.tasks}: {uplift.wins} won, {uplift.losses} lost, {uplift.ties} tied",
        f"{'change':<10}{_rate(uplift.difference, uplift.interval, '+.1%')}; sign test p = {uplift.p_value:.3g}",
        f"{'verdict':<10}{uplift.verdict}",
    ]
    if report.failed_attempts:
        lines.append(f"Attempts that ended in an error or were cut off, and have no grade: {report.failed_attempts}")
    if not report.complete:
        lines.append("The run is incomplete. `hearth taskset run`, with the same options and this folder, resumes it.")
    return "\n".join(lines)


def _tally_text(tally: Tally) -> str:
    rate = _rate(tally.rate, tally.interval, ".1%")
    unscored = f"errors {tally.errors}, unattempted {tally.unattempted}"
    if tally.scored == tally.planned:
        return f"{tally.passed} of {tally.scored} passed, {rate}; {unscored}"
    # A rate of the scored alone would rise with every hard task that ends in an error.
    failed = tally.scored - tally.passed
    bounds = f"{tally.passed / tally.planned:.1%} to {1 - failed / tally.planned:.1%}"
    return f"{tally.passed} of {tally.planned} passed and {failed} failed, so {bounds}; {unscored}"


def _rate(rate: float | None, interval: tuple[float, float], style: str) -> str:
    return "no rate" if rate is None else f"{rate:{style}} (95%: {interval[0]:{style}} to {interval[1]:{style}})"
