"""The text that `hearth ladder` prints."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from hearth.evidence.text import printable

if TYPE_CHECKING:
    from hearth.evidence.ladder.report import LadderReport


def report_text(report: LadderReport) -> str:
    lines = [f"{report.signature}: {report.level or 'no level'}"]
    lines += [_with_detail(f"  {rung.name} {rung.status}", rung.detail) for rung in report.rungs]
    for each in report.properties:
        counts = "" if each.tested is None else f" (tested {each.tested} of {each.tried} inputs)"
        lines.append(_with_detail(f"     {each.status:9} {each.name}{counts}", each.statement))
        lines += [f"{'':15}{side}: {failure.why}" for side, failure in each.failures.items()]
    if report.counterexample:
        lines.append("Counterexample:")
        lines += [f"  {name} = {printable(repr(value))}" for name, value in report.counterexample.inputs.items()]
        lines += [
            f"  {side} gives {printable(repr(each), 600)}" for side, each in report.counterexample.results.items()
        ]
    if report.cause:
        lines.append(f"Cause: {printable(report.cause)}")
    elif report.counterexample and report.counterexample.results:
        lines.append("Cause: none found. Arguments, axes, sums and means, sign, scale, offset and order were tried")
    lines += [f"Doubt: {doubt}" for doubt in report.doubts]
    lines += [f"Tried again after: {error}" for error in report.transient]
    if report.repeat:
        lines.append(f"To repeat this exactly, give: {report.repeat}")
    return "\n".join(lines)


def _with_detail(line: str, detail: str) -> str:
    return f"{line}: {detail}" if detail else line


def sweep_text(counts: Mapping[str, Any]) -> str:
    terminal = counts["terminal"]
    outcomes = counts["outcomes"]
    lines = [f"{counts['attempted']} attempted, {terminal} with a terminal outcome"]
    lines += [f"  {outcome:15} {count:5} of {terminal}" for outcome, count in outcomes.items()]
    lines.append(f"Strictly clean: {counts['strictly_clean']} of the {outcomes['V3']} at V3")
    lines.append(
        f"Of the {outcomes['V2']} at V2: {counts['one_sided']} with a one-sided divergence, "
        f"{counts['suspect']} with a suspect property"
    )
    lines.append(f"Transient errors: {counts['retries']} met; {counts['transient']} cases await another run")
    return "\n".join(lines)
