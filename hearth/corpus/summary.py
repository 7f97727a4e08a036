"""The statistics of a batch. They cover only the cases that were run."""

from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import Any

from hearth.corpus.records import OUTCOMES, Record


def summarise(records: Sequence[Record], planned: int) -> dict[str, Any]:
    """Return the contents of summary.json. `planned` is the number of cases in the batch, finished or not."""
    by_style: dict[str, list[Record]] = {}
    for record in records:
        if record.case.style is not None:
            by_style.setdefault(record.case.style, []).append(record)
    return {
        "ok": sum(record.outcome == "valid" for record in records) == planned,
        "finished": _share(len(records), planned),
        **_figures(records),
        "by_style": {style: _figures(group) for style, group in by_style.items()},
    }


def _figures(records: Sequence[Record]) -> dict[str, Any]:
    outcomes = Counter(record.outcome for record in records)
    rules = Counter(rule for record in records for rule in sorted({fault.rule for fault in record.faults}))
    signatures = Counter(record.signature for record in records if record.outcome == "valid")
    times = [record.cpu_seconds for record in records if record.cpu_seconds]
    valid = [record for record in records if record.outcome == "valid"]
    tallies: dict[str, Counter[str]] = {}
    measures: dict[str, list[float]] = {}
    for record in valid:
        for name, counts in (record.tallies or {}).items():
            tallies.setdefault(name, Counter()).update(counts)
        for name, value in (record.measures or {}).items():
            measures.setdefault(name, []).append(value)
    return {
        "tallies": {
            name: {label: _share(count, counts.total()) for label, count in counts.most_common()}
            for name, counts in tallies.items()
        },
        "measures": {name: {**_spread(values), "sum": sum(values)} for name, values in measures.items()},
        "outcomes": {outcome: _share(outcomes[outcome], len(records)) for outcome in OUTCOMES},
        "failures_by_rule": {rule: _share(count, len(records)) for rule, count in rules.most_common()},
        "signatures": {
            "distinct": _share(len(signatures), signatures.total()),
            "commonest": _share(max(signatures.values(), default=0), signatures.total()),
        },
        "cpu_seconds": {
            **{stage: _spread([each[stage] for each in times if stage in each]) for stage in ("generate", "validate")},
            "total": _spread([sum(each.values()) for each in times]),
        },
    }


def _share(count: int, of: int) -> dict[str, int]:
    return {"count": count, "of": of}


def _spread(values: Sequence[float]) -> dict[str, float | None]:
    if not values:
        return {"median": None, "worst": None, "of": 0}
    return {"median": round(median(values), 6), "worst": round(max(values), 6), "of": len(values)}
