"""Checking a file: against its contracts if its companion can be trusted, and otherwise on its blocks alone."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from hearth.blocks import UNKNOWN
from hearth.formats import Schematic
from hearth.formats.palette import VOID
from hearth.kernel import BareScene, Check, Fault, Report, Rule
from hearth.persistence.companion import CompanionError
from hearth.persistence.files import PathLike, read_schematic, with_structure
from hearth.rules import CONTRACT_FREE_RULES, STANDARD_RULES, shaped


@dataclass(frozen=True)
class FileReport(Report):
    """A report whose positions count from the schematic's lowest corner."""

    #: `ok`, or what is wrong with the companion. Any problem but `missing` is also a fault.
    companion: str = "ok"
    #: The rules that could not run for want of contracts.
    not_run: tuple[str, ...] = ()


def check_file(path: PathLike, rules: Iterable[Rule] = ()) -> FileReport:
    """Validate a schematic: with its companion if it has one, and otherwise by the rules that need none."""
    rules, schematic = tuple(rules), read_schematic(path)
    try:
        scene = with_structure(Path(path), schematic, rules)
    except CompanionError as error:
        return _without_contracts(schematic, rules, error)
    report = scene.validate()
    faults, inherited = (
        tuple(replace(fault, at=fault.at and scene.to_schematic(fault.at)) for fault in each)
        for each in (report.faults, report.inherited)
    )
    return FileReport(faults, report.unverified, inherited)


def check_blocks(schematic: Schematic) -> FileReport:
    """By the rules that need no contract, whether or not there is a companion."""
    return _without_contracts(schematic, (), CompanionError("missing", "it was not asked for"))


def _without_contracts(schematic: Schematic, rules: tuple[Rule, ...], error: CompanionError) -> FileReport:
    faults = [] if error.problem == "missing" else [Fault(f"companion.{error.problem}", "", None, error.why)]
    faults += [Fault(shaped.id, "", at, why) for at, why in schematic.problems]
    runnable = (*CONTRACT_FREE_RULES, *(rule for rule in rules if rule.everywhere))
    # Pasting leaves the cells of structure void as they are, so what they hold is unknown.
    states = schematic.volume.states
    blocks = replace(schematic.volume, states=np.where(states == VOID.id, np.uint16(UNKNOWN), states))
    if np.count_nonzero(states == VOID.id) > states.size // 2:  # it lacks the ground that one would walk on
        runnable = tuple(rule for rule in runnable if rule.everywhere)
    check = Check(blocks, blocks.box, {}, {}, None, BareScene())
    faults += [Fault(rule.id, "", at, why) for rule in runnable for at, why in rule.findings(check)]
    not_run = tuple(rule.id for rule in (*STANDARD_RULES, *rules) if rule not in runnable)
    return FileReport(tuple(faults), companion=error.problem, not_run=not_run)
