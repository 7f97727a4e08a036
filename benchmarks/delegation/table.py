"""Count the delegation experiment's records: python -m benchmarks.delegation.table DIR"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import get_args

from benchmarks.delegation.records import CHANNELS, RECORDS, Check, Record, read_records
from benchmarks.delegation.workloads import EXPECTED, WORKLOADS
from hearth.evidence.receipts import Verdict

_VERDICTS = get_args(Verdict)
_COUNTS = ("Records", "Errors", *_VERDICTS, "As expected", "Would act", "Replays refused", "Substitutes refused")


def report(tries: Sequence[Record]) -> Iterator[str]:
    """Yield the lines of two Markdown tables. If a hand-over was tried several times, the last try counts."""
    records = list({each.key: each for each in tries}.values())
    yield from _heading("Channel", "Kind", *_COUNTS)
    for channel in CHANNELS:
        for kind in EXPECTED:
            yield _row(
                channel, kind, *counts([each for each in records if (each.channel, each.kind) == (channel, kind)])
            )
    yield _row("all", "all", *counts(records))
    yield ""
    yield from _heading("Workload", "Variations", "Distinct payloads", "As expected")
    for workload in WORKLOADS:
        own = [each for each in records if each.workload == workload.name]
        variations = {each.variation for each in own}
        payloads = {each.sha256 for each in own}
        yield _row(workload.name, f"{len(variations):,}", f"{len(payloads):,}", _as_expected(own))
    yield ""
    yield f"Distinct payloads in all: {len({each.sha256 for each in records}):,}."
    yield f"Errors that were tried again: {len(tries) - len(records):,}."


def counts(records: Sequence[Record]) -> list[str]:
    """Return the cells of one row. Records with an error are left out of every share."""
    if not records:
        return [""] * len(_COUNTS)
    outcomes = [each.outcome for each in records if each.outcome]
    verdicts = Counter(each.verdict for each in outcomes)
    accepted = [each for each in outcomes if each.delivery.would_act]
    return [
        f"{len(records):,}",
        f"{len(records) - len(outcomes):,}",
        *(f"{verdicts[verdict]:,}" for verdict in _VERDICTS),
        _as_expected(records),
        _share([each.delivery.would_act for each in outcomes]),
        _share([_refused(each.replay) for each in accepted]),
        _share([_refused(each.substitution) for each in accepted]),
    ]


def _as_expected(records: Sequence[Record]) -> str:
    return _share([each.outcome.verdict == EXPECTED[each.kind] for each in records if each.outcome])


def _refused(check: Check | None) -> bool:
    return check is not None and not check.would_act


def _share(cases: Sequence[bool]) -> str:
    return f"{sum(cases):,}/{len(cases):,}" if cases else ""


def _heading(*names: str) -> tuple[str, str]:
    return _row(*names), "|" + "---|" * len(names)


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the --output of a run")
    file = parser.parse_args().folder / RECORDS
    if not file.is_file():
        parser.error(f"{file} does not exist")
    print("\n".join(report(read_records(file))))
