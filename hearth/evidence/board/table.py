"""The board, as text for a terminal."""

from collections.abc import Iterator, Sequence

from hearth.evidence.board.standings import Standing, by_taskset
from hearth.evidence.text import printable

KINDS = {"model": "", "engine": "not a model", "unattributed": "templates that no rule knows"}
FRACTIONS = "Some rewards are fractions. Their sum stands for the successes, so the interval errs on the wide side."
_LONGEST_NAME, _LISTED = 100, 8


def board_text(rows: Sequence[Standing]) -> str:
    parts = ["\n".join(_section(taskset, group)) for taskset, group in by_taskset(rows).items()]
    parts += [f"* {FRACTIONS}"] * any(row.fractional for row in rows)
    return "\n\n".join(parts) or "There are no runs."


def interval_text(row: Standing) -> str:
    return f"{100 * row.interval[0]:.1f} to {row.interval[1]:.1%}" + "*" * row.fractional


def remarks(row: Standing) -> list[str]:
    lines = [f"{count:,} not verified: {doubt}" for doubt, count in row.doubts.most_common()]
    lines += [f"pools {row.settings} different settings of lock, skill or sampling"] * (row.settings > 1)
    if names := [printable(name, _LONGEST_NAME) for name in row.unclaimed]:
        lines.insert(0, ", ".join(names[:_LISTED]) + f" and {len(names) - _LISTED:,} more" * (len(names) > _LISTED))
    return lines


def _section(taskset: str | None, rows: Sequence[Standing]) -> Iterator[str]:
    if taskset:
        yield f"Taskset {printable(taskset, _LONGEST_NAME)}"
    # Names come last, where no width of theirs can shift a figure.
    columns = "{:>6}  {:>15}  {:>7}  {:>7}  {:>8}  {}".format
    yield columns("score", "95% interval", "runs", "tasks", "verified", "builder")
    for row in rows:
        name = printable(row.label, _LONGEST_NAME) + f", {printable(row.arm, _LONGEST_NAME)}" * bool(row.arm)
        name += f" ({KINDS[row.kind]})" * bool(KINDS[row.kind])
        yield columns(f"{row.score:.1%}", interval_text(row), len(row.runs), row.tasks, row.verified, name)
        yield from (columns(*[""] * 5, f"  {remark}") for remark in remarks(row))
