"""Counting each reply once, though a run, its copies and its regrades all have a result for it.

The board prefers a verified run, then a regrade to its source, then the run with more results, then the one signed
last. So a partial regrade displaces a complete source. Repeats are found through the rows' `result` files, with or
without a key. Asking a model again makes a new run, even if the replies are the same.
"""

from collections.abc import Sequence

from hearth.evidence.board.coverage import attempts_of, run_folder
from hearth.evidence.board.verification import CheckedRun


def without_repeats(runs: Sequence[CheckedRun]) -> tuple[list[CheckedRun], list[CheckedRun]]:
    """Split one builder's rows into those that count and repeats. Of runs that share a reply, one counts in full."""
    seen = set[tuple[str, str]]()
    repeats = list[CheckedRun]()
    for attempt in sorted(attempts_of(runs), key=_precedence, reverse=True):
        if any(_replies(each) & seen for each in attempt) and _is_one_run(attempt):
            repeats += attempt
            continue
        # Results that were gathered in one place look like one run, and may still repeat each other.
        for each in sorted(attempt, key=lambda each: _precedence([each]), reverse=True):
            if _replies(each) & seen:
                repeats.append(each)
            seen |= _replies(each)
    left_out = set(map(id, repeats))
    return [each for each in runs if id(each) not in left_out], repeats


def _is_one_run(attempt: Sequence[CheckedRun]) -> bool:
    """Whether the rows lie in one run's folder. Rows that share only a file may be of many runs."""
    return run_folder(attempt[0]) is not None


def _replies(checked: CheckedRun) -> set[tuple[str, str]]:
    return {(checked.task, digest) for digest in checked.reply.digests}


def _precedence(attempt: Sequence[CheckedRun]) -> tuple[bool, int, int, int]:
    """Return a sort key that is highest for the run to keep. It ignores the score."""
    regrades = max(each.reply.regrades for each in attempt)
    return attempt[0].verified, regrades, len(attempt), max(each.signed_at for each in attempt)
