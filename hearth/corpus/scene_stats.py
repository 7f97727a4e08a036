"""Counts and totals of a finished scene, for batches, `hearth build` and the playground."""

from collections import Counter

from hearth.components.common.report_facts import MEASURES, TALLY
from hearth.kernel import Fault, Report, Structure


def all_faults(report: Report) -> tuple[Fault, ...]:
    """Return a report's faults, plus one for each rule that could not be verified."""
    why = "is unverified, because the scene lacks this rule"
    return (*report.faults, *(Fault(each.rule, each.component, None, why) for each in report.unverified))


def counts_of(scene: Structure) -> dict[str, int]:
    kinds = Counter(node.kind for node in scene.nodes.values())
    return {
        "blocks": len(scene.blocks),
        "components": kinds.total(),
        "buildings": kinds["building"],
        "rooms": kinds["room"],
        "omissions": len(scene.omissions),
    }


def tallies_of(scene: Structure) -> dict[str, dict[str, int]]:
    """Count how often each label occurs in the components' `tally` facts, by the tally's name."""
    tallies: dict[str, Counter[str]] = {}
    for node in scene.nodes.values():
        for name, label in (node.contract.fact(TALLY) or {}).items():
            tallies.setdefault(name, Counter())[str(label)] += 1
    return {name: dict(counts) for name, counts in tallies.items()}


def measures_of(scene: Structure) -> dict[str, float]:
    """Sum the components' `measures` facts, by name."""
    sums = Counter[str]()
    for node in scene.nodes.values():
        sums.update(node.contract.fact(MEASURES))
    return dict(sums)
