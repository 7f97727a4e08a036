"""The board, as text for a terminal."""

from collections.abc import Iterator, Sequence

from hearth.evidence.board import wording
from hearth.evidence.board.standings import Standing, by_taskset
from hearth.evidence.text import printable

# The name comes last, so that its width cannot shift the figures.
_COLUMNS = "{:>7}  {:>6}  {:>15}  {:>7}  {:>10}  {:>8}  {}"
_HEADINGS = ("rank", "score", "95% interval", "runs", "tasks", "verified", "builder")
_BLANK_FIGURES = [""] * (len(_HEADINGS) - 1)


def board_text(rows: Sequence[Standing]) -> str:
    parts = ["\n".join(_section(taskset, group)) for taskset, group in by_taskset(rows).items()]
    if any(row.fractional for row in rows):
        parts.append(f"* {wording.FRACTIONS}")
    return "\n\n".join(parts) or "There are no runs."


def _section(taskset: str | None, rows: Sequence[Standing]) -> Iterator[str]:
    title = f"Taskset {printable(taskset, wording.MAX_NAME_LENGTH)}" if taskset else "Runs without a taskset"
    yield f"{title} ({wording.scope_text(rows[0].scope)})"
    if complete := [row for row in rows if not row.partial]:
        yield from _table(complete)
    else:
        yield wording.NONE_COMPLETE
    if partial := [row for row in rows if row.partial]:
        yield f"\n{wording.PARTIAL}. {wording.PARTIAL_SCORES}"
        yield from _table(partial)


def _table(rows: Sequence[Standing]) -> Iterator[str]:
    yield _COLUMNS.format(*_HEADINGS)
    for row in rows:
        rank = "partial" if row.partial else row.rank or ""
        tasks = f"{row.covered} of {row.scope.size}" if row.partial else row.tasks
        figures = f"{row.score:.1%}", wording.interval_text(row), len(row.runs), tasks, row.verified
        yield _COLUMNS.format(rank, *figures, _name(row))
        for remark in wording.remarks(row):
            yield _COLUMNS.format(*_BLANK_FIGURES, f"  {remark}")


def _name(row: Standing) -> str:
    name = printable(row.label, wording.MAX_NAME_LENGTH)
    if row.arm:
        name += f", {printable(row.arm, wording.MAX_NAME_LENGTH)}"
    if kind := wording.KINDS[row.kind]:
        name += f" ({kind})"
    return name
