"""The gate for pasting a schematic. It judges the file's bytes alone, and trusts no companion."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from hearth.evidence.hazards import hazard_named, hazards_in, tags_in
from hearth.evidence.policy import Paste, Policy
from hearth.evidence.receipts import Decision, Verdict, payload_of
from hearth.formats import Schematic, Verbatim, decode
from hearth.formats.entities import point_of
from hearth.formats.nbt import read_nbt
from hearth.formats.palette import entry_parts
from hearth.formats.structure import BLOCKS
from hearth.geometry import Box, Pos
from hearth.persistence.verdict import check_blocks

_SHOWN, _LONGEST = 5, 200


class Objection(NamedTuple):
    verdict: Verdict
    why: str


def judge_paste(data: bytes, name: PurePath, policy: Policy, at: Pos | None = None) -> Decision:
    """`at` is where its lowest corner is to go. A file that cannot be read raises `FormatError`."""
    content, rules = decode(data, name), policy.paste
    objections = [*_hazards(content, rules), *_extent(content, rules, at)]
    # What a denied file holds besides is of no interest, and validating a huge one takes long.
    if not any(each.verdict == "DENY" for each in objections):
        objections += [*_unseen(data, content, rules), *_faults(content, rules)]
    objections.sort(key=lambda each: each.verdict != "DENY")
    reasons = [each.why[:_LONGEST] for each in objections[:_SHOWN]]
    reasons += [f"and {len(objections) - _SHOWN} more"] * (len(objections) > _SHOWN)
    allowed = "nothing in it is against the policy" + (f", with its lowest corner at {at}" if at else "")
    verdict = objections[0].verdict if objections else "ALLOW"
    return Decision("paste_schematic", payload_of(data), policy.digest, verdict, "; ".join(reasons) or allowed)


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
    if any(side > most for side, most in zip(box.size, rules.max_size, strict=True)):
        yield Objection("DENY", f"size: it is {box.size}, and may be {tuple(rules.max_size)}")
    riders = sum(
        len(tag)
        for each in content.entities
        for _, key, tag in tags_in(each)
        if key == "Passengers" and isinstance(tag, list)
    )
    if (entities := len(content.entities) + riders) > rules.max_entities:
        yield Objection("DENY", f"entities: it has {entities:,}, and may have {rules.max_entities:,}")
    for point in map(point_of, content.entities):
        if not all(-1 <= axis <= side + 1 for axis, side in zip(point, box.size, strict=True)):
            yield Objection("DENY", f"area: the entity at {point} lies outside the schematic")
    if rules.area and at is None:
        yield Objection("REVIEW", "area: the policy limits it, and no position was given")
    elif rules.area and at is not None:
        (x0, y0, z0), (x1, y1, z1) = rules.area.corner, rules.area.opposite
        if not (area := Box.spanning((x0, y0, z0), (x1, y1, z1))).encloses(placed := box.moved(*at)):
            yield Objection("DENY", f"area: it would span {placed}, beyond {area}")


def _unseen(data: bytes, content: Verbatim, rules: Paste) -> Iterator[Objection]:
    """Another reader may paste what this one leaves out, such as a covered region or a second palette."""
    for hazard, path in hazards_in(read_nbt(data, BLOCKS)):
        if hazard not in rules.allow:
            yield Objection("REVIEW", f"{hazard}: the file has it at {path!r}, though no block that was read does")
    yield from (Objection("REVIEW", f"{why}, at {pos}") for pos, why in content.problems)


def _faults(content: Verbatim, rules: Paste) -> Iterator[Objection]:
    if rules.faults != "allow":
        for fault in check_blocks(Schematic.of(content)).faults:
            yield Objection("DENY" if rules.faults == "deny" else "REVIEW", f"{fault.rule} at {fault.at}: {fault.why}")
