"""Checking a file: against its contracts if its companion can be trusted, and otherwise on its blocks alone."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from hearth.formats import Schematic
from hearth.kernel import Fault, Report, Rule
from hearth.kernel.queries.structure import state_of
from hearth.persistence.companion import CompanionError
from hearth.persistence.scene_loading import PathLike, load_with_companion, read_schematic
from hearth.persistence.stored_scene import StoredScene
from hearth.rules import STANDARD_RULES, shaped
from hearth.rules.files import Examined, examine
from hearth.rules.files.examination import NO_BLOCKS


@dataclass(frozen=True)
class FileReport(Report):
    """The result of `check_file`. Positions count from the schematic's lowest corner.

    It is not `ok` if anything is `unexamined`.
    """

    #: `ok`, or what is wrong with the companion. Any problem but `missing` is also a fault.
    companion: str = "ok"
    #: The rules that could not run because they need the companion's contracts.
    not_run: tuple[str, ...] = ()
    #: Findings that are true but ordinary in what players build, such as floating art. They are not faults.
    notes: tuple[Fault, ...] = ()
    examined: Examined = field(default_factory=Examined)
    #: A sentence for each reason why the file is not `ok` even if it has no fault.
    unexamined: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return super().ok and not self.unexamined

    def __str__(self) -> str:
        lines = [] if super().ok and not self.given_up else [super().__str__()]
        return "\n".join([*lines, *(f"not examined: {why}" for why in self.unexamined)]) or "valid"


def check_file(path: PathLike, rules: Iterable[Rule] = ()) -> FileReport:
    """Validate a schematic: with its companion if it has one, and otherwise by the rules that need none."""
    rules = tuple(rules)
    schematic = read_schematic(path)
    try:
        scene = load_with_companion(Path(path), schematic, rules)
    except CompanionError as error:
        report = _without_contracts(schematic, rules)
        return report if error.problem == "missing" else _with_bad_companion(report, schematic, error)
    return _with_contracts(scene)


def check_blocks(schematic: Schematic) -> FileReport:
    """Validate a schematic by the rules that need no contract, ignoring any companion."""
    return _without_contracts(schematic, ())


def _with_contracts(scene: StoredScene) -> FileReport:
    report = scene.validate()
    state = state_of(scene)
    faults, inherited, given_up = (
        tuple(replace(fault, at=fault.at and scene.to_schematic(fault.at)) for fault in each)
        for each in (report.faults, report.inherited, report.given_up)
    )
    required = {watch.requirement.rule for watches in state.watches.by_node.values() for watch in watches}
    ran = tuple(rule.id for rule in state.rules.values() if rule.everywhere or rule.id in required)
    examined = Examined(rules=ran, blocks=scene.volume().count)
    unexamined = () if examined.blocks else (NO_BLOCKS,)
    return FileReport(faults, report.unverified, inherited, given_up=given_up, examined=examined, unexamined=unexamined)


def _without_contracts(schematic: Schematic, rules: tuple[Rule, ...]) -> FileReport:
    result = examine(schematic, tuple(rule for rule in rules if rule.everywhere and rule not in STANDARD_RULES))
    return FileReport(
        result.faults,
        companion="missing",
        not_run=tuple(rule.id for rule in (*STANDARD_RULES, *rules) if rule.id not in result.examined.rules),
        notes=result.notes,
        examined=result.examined,
        unexamined=result.unexamined,
    )


def _with_bad_companion(report: FileReport, schematic: Schematic, error: CompanionError) -> FileReport:
    faults = [Fault(f"companion.{error.problem}", "", None, error.why), *report.faults]
    if error.problem == "mismatched":  # Hearth writes every state in full, so even an omitted property is a cause
        faults += [Fault(shaped.id, "", at, why) for at, why in schematic.problems]
    return replace(report, faults=tuple(dict.fromkeys(faults)), companion=error.problem)
