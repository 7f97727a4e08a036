"""The gate for pasting a schematic. It judges the file's bytes alone, and trusts no companion."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from hearth.evidence.gate.hazards import hazard_named, hazards_in, tags_in
from hearth.evidence.gate.objections import Objection, decided, denied
from hearth.evidence.gate.policy import Paste, Policy
from hearth.evidence.receipts import ACTIONS, Decision
from hearth.formats import Schematic, Verbatim, decode
from hearth.formats.entities import point_of
from hearth.formats.nbt import read_nbt
from hearth.formats.palette import entry_parts, with_defaults
from hearth.formats.structure import BLOCKS
from hearth.geometry import Box, Pos
from hearth.persistence.verdict import check_blocks


def judge_paste(data: bytes, name: PurePath, policy: Policy, at: Pos | None = None) -> Decision:
    """`at` is where its lowest corner is to go. A file that cannot be read raises `FormatError`."""
    objections = objections_to(data, decode(data, name), policy.paste, at)
    return decided(ACTIONS[name.suffix.lower()], data, policy, objections, terms_of(at))


def objections_to(data: bytes, content: Verbatim, rules: Paste, at: Pos | None = None) -> list[Objection]:
    objections = [*_hazards(content, rules), *_extent(content, rules, at)]
    # What a denied file holds besides is of no interest, and validating a huge one takes long.
    return objections if denied(objections) else [*objections, *_unseen(data, content, rules), *_faults(content, rules)]


def terms_of(at: Pos | None) -> str:
    return f"judged for the position {at}" if at else ""


def entities_in(content: Verbatim) -> int:
    """With their riders."""
    lists = (tag for each in content.entities for _, key, tag in tags_in(each) if key == "Passengers")
    return len(content.entities) + sum(len(tag) for tag in lists if isinstance(tag, list))


def oversized(box: Box, rules: Paste) -> Iterator[Objection]:
    if any(side > most for side, most in zip(box.size, rules.max_size, strict=True)):
        yield Objection("DENY", f"size: it is {box.size}, and may be {tuple(rules.max_size)}")


def outside_area(placed: Box, rules: Paste) -> Iterator[Objection]:
    if rules.area:
        (x0, y0, z0), (x1, y1, z1) = rules.area.corner, rules.area.opposite
        if not (area := Box.spanning((x0, y0, z0), (x1, y1, z1))).encloses(placed):
            yield Objection("DENY", f"area: it would span {placed}, beyond {area}")


def _hazards(content: Verbatim, rules: Paste) -> Iterator[Objection]:
    for place, (entry, count) in enumerate(zip(content.palette, content.counts().tolist(), strict=True)):
        name = entry_parts(entry)[0]
        if count and (hazard := hazard_named(name)) and hazard not in rules.allow:
            first = tuple(map(int, np.unravel_index((content.cells == place).argmax(), content.cells.shape)))
            yield Objection("DENY", f"{hazard}: {name} at {first}" + f" and {count - 1:,} more" * (count > 1))
    carriers = [(f"the block at {pos}", tag) for pos, tag in content.block_entities.items()]
    carriers += [(f"the entity at {point_of(tag)}", tag) for tag in content.entities]
    for carrier, tag in carriers:
        for hazard, path in hazards_in(tag):
            if hazard not in rules.allow:
                yield Objection("DENY", f"{hazard}: {carrier}, in {path!r}")


def _extent(content: Verbatim, rules: Paste, at: Pos | None) -> Iterator[Objection]:
    box = content.box
    yield from oversized(box, rules)
    if (entities := entities_in(content)) > rules.max_entities:
        yield Objection("DENY", f"entities: it has {entities:,}, and may have {rules.max_entities:,}")
    for point in map(point_of, content.entities):
        if not all(-1 <= axis <= side + 1 for axis, side in zip(point, box.size, strict=True)):
            yield Objection("DENY", f"area: the entity at {point} lies outside the schematic")
    if rules.area and at is None:
        yield Objection("REVIEW", "area: the policy limits it, and no position was given with --at")
    elif at is not None:
        yield from outside_area(box.moved(*at), rules)


def _unseen(data: bytes, content: Verbatim, rules: Paste) -> Iterator[Objection]:
    """Another reader may paste what this one leaves out, such as a covered region or a second palette."""
    for hazard, path in hazards_in(read_nbt(data, BLOCKS)):
        if hazard not in rules.allow:
            yield Objection("REVIEW", f"{hazard}: the file has it at {path!r}, though no block that was read does")
    yield from (Objection("REVIEW", f"{why}, at {pos}") for pos, why in content.problems)


def _faults(content: Verbatim, rules: Paste) -> Iterator[Objection]:
    if rules.faults != "allow":
        completed = replace(content, palette=list(map(with_defaults, content.palette)))
        for fault in check_blocks(Schematic.of(completed)).faults:
            yield Objection("DENY" if rules.faults == "deny" else "REVIEW", f"{fault.rule} at {fault.at}: {fault.why}")
