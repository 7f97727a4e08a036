"""Prints the results of a run as a table by biome, and counts its failures by cause."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from benchmarks.saves.trial import Result

OUTCOMES = ("valid", "refused", "invalid", "crashed")


def report(results: Sequence[Result]) -> Iterator[str]:
    with_space = [each for each in results if each.has_room]
    yield f"| Areas | Count | {' | '.join(outcome.capitalize() for outcome in OUTCOMES)} |"
    yield "|---" * (len(OUTCOMES) + 2) + "|"
    for biome in sorted({each.area.biome for each in with_space}):
        yield _row(biome, [each for each in with_space if each.area.biome == biome])
    yield _row("all with space", with_space)
    yield _row("all without space", [each for each in results if not each.has_room])
    yield ""
    # A refusal is no failure where there is no space for a village.
    failures = (each for each in results if each.outcome != "valid" and (each.has_room or each.outcome != "refused"))
    for (outcome, cause), count in Counter((each.outcome, each.cause) for each in failures).most_common():
        yield f"{count} {outcome}: {cause}"
    if valid := [each for each in with_space if each.outcome == "valid"]:
        sizes = sorted(Counter(each.buildings for each in valid).items())
        yield f"Villages with space: {', '.join(f'{count} of {size} buildings' for size, count in sizes)}"
        seconds = [each.seconds for each in with_space]
        yield f"CPU for an area with space: median {median(seconds):.1f} s, most {max(seconds):.1f} s"


def _row(name: str, results: Sequence[Result]) -> str:
    counts = Counter(each.outcome for each in results)
    return f"| {name} | {len(results)} | {' | '.join(str(counts[outcome]) for outcome in OUTCOMES)} |"
