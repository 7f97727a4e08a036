"""The text that `hearth batch` prints."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from hearth.corpus import Record, Replay

_DIFFERENCES_SHOWN = 30
_DIGEST_DIGITS = 12


def progress_text(record: Record, done: int, total: int) -> str:
    cause = record.error or next(map(str, record.faults), "")
    return f"[{done}/{total}] {record.case}: {record.outcome}" + (f": {cause}" if cause else "")


def summary_text(summary: Mapping[str, Any], folder: Path) -> str:
    finished = summary["finished"]
    lines = []
    if finished["count"] < finished["of"]:
        lines.append(f"Interrupted after {_share(finished)} cases; run the same command to continue.")
    groups = {"All cases": summary} | {f"Style {style}": figures for style, figures in summary["by_style"].items()}
    for title, figures in groups.items():
        lines.append(f"{title}: " + "\n  ".join(_figures(figures)))
    return "\n".join([*lines, f"The results are in {folder}"])


def _figures(figures: Mapping[str, Any]) -> Iterator[str]:
    outcomes = figures["outcomes"]
    signatures = figures["signatures"]
    time = figures["cpu_seconds"]["total"]
    yield ", ".join(f"{_share(share)} {name}" for name, share in outcomes.items() if share["count"] or name == "valid")
    for rule, share in figures["failures_by_rule"].items():
        yield f"{rule} fails in {_share(share)}"
    if outcomes["valid"]["count"]:
        yield f"signatures: {_share(signatures['distinct'])} distinct, the commonest {_share(signatures['commonest'])}"
    for name, labels in figures["tallies"].items():
        yield f"{name}: " + ", ".join(f"{_share(share)} {label}" for label, share in labels.items())
    for name, spread in figures["measures"].items():
        yield f"{name}: median {spread['median']:,g}, most {spread['worst']:,g}, {spread['sum']:,g} in all"
    if time["of"]:
        yield f"CPU time: median {time['median']:.3f} s, worst {time['worst']:.3f} s, of {time['of']:,}"


def _share(share: Mapping[str, int]) -> str:
    return f"{share['count']:,} of {share['of']:,}"


def replay_text(replay: Replay) -> str:
    differing = len(replay.differences)
    lines = [f"{replay.replayed - differing:,} of {replay.replayed:,} cases match."]
    for was, now in replay.differences[:_DIFFERENCES_SHOWN]:
        lines.append(f"  {now.case}: was {_result(was.outcome, was.digest)}, now {_result(now.outcome, now.digest)}")
    if differing > _DIFFERENCES_SHOWN:
        lines.append(f"  and {differing - _DIFFERENCES_SHOWN:,} more; --json lists them all")
    if replay.unfinished:
        lines.append(f"The batch never finished {replay.unfinished:,} more, which were not run.")
    return "\n".join([*lines, *(f"Note: {change}." for change in replay.changes)])


def _result(outcome: str | None, digest: str | None) -> str:
    return f"{outcome} {digest[:_DIGEST_DIGITS]}" if digest else f"{outcome}"
