"""Text that the table and the page share."""

from hearth.evidence.board.coverage import TaskCoverage, lacks_its_lock
from hearth.evidence.board.standings import Standing
from hearth.evidence.text import printable
from hearth.phrases import counted, some_of

KINDS = {"model": "", "engine": "not a model", "unattributed": "templates that no rule knows"}
FRACTIONS = "Some rewards are fractions. Their sum counts as the successes, so the interval may be too wide."
PARTIAL = "Partial runs, not ranked"
PARTIAL_SCORES = "Each score covers only the tasks that the run has, so the scores cannot be compared."
NONE_COMPLETE = "No run is complete."
MAX_NAME_LENGTH = 100
_MAX_LISTED = 8


def scope_text(scope: TaskCoverage) -> str:
    if scope.source == "rows":
        return f"{counted(scope.size, 'task')} seen in these rows; there may be more"
    return counted(scope.size, "task")


def interval_text(row: Standing) -> str:
    low, high = row.interval
    return f"{100 * low:.1f} to {high:.1%}{'*' if row.fractional else ''}"


def remarks(row: Standing) -> list[str]:
    """Return the notes to show under a row."""
    lines = []
    if names := [printable(name, MAX_NAME_LENGTH) for name in row.unclaimed]:
        lines.append(some_of(names, _MAX_LISTED))
    if any(lacks_its_lock(each, row.scope) for each in row.runs):
        lines.append("its lock.json is missing or altered, so nothing shows that it is complete")
    elif row.partial and row.covered == row.scope.size:
        lines.append("no one run has every task: these rows differ in their file, folder, settings or verification")
    if strays := row.tasks - row.covered:
        lines.append(f"has {counted(strays, 'task')} that the taskset does not")
    lines += [f"{count:,} not verified: {doubt}" for doubt, count in row.doubts.most_common()]
    if row.repeats:
        lines.append(f"leaves out {counted(len(row.repeats), 'row')}: a run, its copies and its regrades count once")
    if row.settings > 1:
        lines.append(f"pools {row.settings} different settings of lock, skill or sampling")
    return lines
