"""The gate for pasting a schematic. It judges the file's bytes alone, and trusts no companion."""

from pathlib import PurePath

import numpy as np

from hearth.evidence.gate.contents import names
from hearth.evidence.gate.contents.checker import ContentsChecker
from hearth.evidence.gate.contents.natural_values import as_python
from hearth.evidence.gate.effects import LOWEST_CORNER, WORLD
from hearth.evidence.gate.empty_cells import erased_cells
from hearth.evidence.gate.findings import Findings
from hearth.evidence.gate.policy import Policy
from hearth.evidence.gate.unread_parts import check_offset, check_unread
from hearth.evidence.receipts import ACTIONS, Decision
from hearth.formats import RawSchematic, Schematic, decode
from hearth.formats.entity_positions import point_of
from hearth.formats.format_detection import root_of
from hearth.formats.palette import entry_parts, name_of
from hearth.geometry import Pos
from hearth.persistence.file_check import check_blocks
from hearth.rules.files.examination import NO_BLOCKS


def judge_paste(data: bytes, name: PurePath, policy: Policy, at: Pos | None = None) -> Decision:
    """Judge a schematic whose lowest corner is to go `at`. Raises `FormatError` if it cannot be read."""
    content = decode(data, name)
    findings = Findings(policy)
    if at is not None:
        findings.check_area(content.box.moved(*at))
    elif policy.paste.area:
        findings.review("area", "area: the policy limits it, and no position was given with --at")
    check_schematic(findings, data, content, at)
    return findings.decision(ACTIONS[name.suffix.lower()], data, at)


def check_schematic(findings: Findings, data: bytes, content: RawSchematic, at: Pos | None = None) -> None:
    findings.effects.cover(WORLD if at else LOWEST_CORNER, content.box.moved(*at or (0, 0, 0)))
    check_parts(findings, data, content)
    check_whole(findings, content)


def check_parts(findings: Findings, data: bytes, content: RawSchematic) -> None:
    """Check each block and entity separately. `data` is the file that the content was read from."""
    findings.check_size(content.box)
    _check_blocks(findings, content)
    contents = ContentsChecker(findings)
    for pos, tag in content.block_entities.items():
        with findings.at(f"the block at {pos}"):
            contents.block_entity(carried := as_python(tag))
            contents.check_size(carried)
    for tag in content.entities:
        point = point_of(tag)
        with findings.at(f"the entity at {tuple(round(axis, 2) for axis in point)}"):
            contents.entity(entity := as_python(tag))
            contents.check_size(entity)
            if not all(-1 <= axis <= side + 1 for axis, side in zip(point, content.box.size, strict=True)):
                findings.deny("area", "area: it lies outside the schematic")
    for pos, why in content.problems:
        findings.review("unread", f"{why}, at {pos}")
    root = root_of(data)
    check_unread(findings, root, content)
    check_offset(findings, root, content)


def check_whole(findings: Findings, content: RawSchematic) -> None:
    """Check the blocks together: empty cells, fires, and the rules of `hearth check`."""
    kinds = [names.current_name(name_of(entry)) for entry in content.palette]
    findings.count("empty_cells", erased_cells(content))
    _check_fires(findings, content, kinds)
    # Validating a huge file takes long, and cannot change a DENY.
    if findings.policy.paste.faults != "allow" and not findings.is_denied():
        _check_faults(findings, content)


def _check_blocks(findings: Findings, content: RawSchematic) -> None:
    for number, (entry, count) in enumerate(zip(content.palette, content.counts().tolist(), strict=True)):
        name, properties = entry_parts(entry)
        if not count or name == "structure_void":
            continue
        # Finding a block's place takes a pass over all the cells, so it is done only for the first objections.
        alone = Findings(findings.policy)
        current = ContentsChecker(alone).block(name, properties)
        for objection in alone.objections():
            if not findings.has(objection.kind):
                first = tuple(map(int, np.unravel_index((content.cells == number).argmax(), content.cells.shape)))
                objection = objection._replace(why=f"{objection.why}, at {first}")
            findings.add(objection)
        ContentsChecker(findings, count).placed(current)


def _check_fires(findings: Findings, content: RawSchematic, kinds: list[str]) -> None:
    for fire, bases in names.FIRE_BASES.items():
        if fire in kinds:
            misplaced = np.array([kind == fire for kind in kinds])[content.cells]
            misplaced[:, 1:] &= ~np.array([kind in bases for kind in kinds])[content.cells[:, :-1]]
            if misplaced.any():
                first = tuple(map(int, np.unravel_index(misplaced.argmax(), misplaced.shape)))
                findings.review_unless_accepted(
                    "fire", fire, f"at {first} does not stand on {' or '.join(sorted(bases))}"
                )


def _check_faults(findings: Findings, content: RawSchematic) -> None:
    report = check_blocks(Schematic.of(content))
    for fault in report.faults:
        findings.fault(fault)
    only_clears = content.only_changes and all(name in names.AIRS for name in findings.effects.blocks)
    for number, why in enumerate(report.unexamined):
        # The undo of a lamp post is all air, which leaves nothing unseen. Its size has a bound of its own.
        if not (why == NO_BLOCKS and only_clears):
            findings.review(f"unexamined {number}", f"not examined: {why}")
