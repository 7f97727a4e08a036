"""The gate for a data pack whose functions are exactly those that Hearth writes.

Besides placing, those only hold chunks, keep their own record and remove their own entities. Anyone can write such a
pack, so what it places is put together again and judged as a schematic.
"""

import re

import numpy as np

from hearth.evidence.gate.commands.command_names import command_name
from hearth.evidence.gate.commands.pack_structures import Template
from hearth.evidence.gate.contents.names import current_name
from hearth.evidence.gate.effects import RUN_POSITION, WORLD
from hearth.evidence.gate.findings import ALL_BLOCKS, Findings
from hearth.evidence.gate.paste import check_whole
from hearth.formats import RawSchematic
from hearth.formats.datapack.script import NAMESPACE, Script, entity_tag
from hearth.formats.limits import checked_box
from hearth.formats.palette import VOID, StatePalette, name_of, palette_entry
from hearth.geometry import Box, Pos


def check_script(findings: Findings, script: Script, templates: dict[str, Template], at: Pos | None) -> None:
    _check_place(findings, script, at)
    used = {command_name(each) for text in script.files().values() for each in re.split("\n| run ", text.decode())}
    for name in sorted(used & set(findings.policy.commands.deny)):
        findings.deny(f"command {name}", f"{name} is not allowed")
    if script.undoing:
        findings.effects.others[f"removes the entities tagged {entity_tag(script.key)}"] = 1
    built = _assembled(findings, script, templates)
    # The passes set many cells twice, and what counts for the owner is what is left.
    findings.effects.blocks.clear()
    for entry, count in zip(built.palette, built.counts().tolist(), strict=True):
        if count and name_of(entry) != VOID.name:
            findings.effects.blocks[current_name(name_of(entry))] += count
    check_whole(findings, built)


def _check_place(findings: Findings, script: Script, at: Pos | None) -> None:
    box = checked_box(script.size)
    corner = script.target.corner if script.target else at
    elsewhere = script.target is not None and script.target.dimension != "minecraft:overworld"
    findings.check_size(box)
    findings.effects.cover(WORLD if corner else RUN_POSITION, box.moved(*corner or (0, 0, 0)))
    if script.target and elsewhere:
        findings.effects.others[f"builds in {script.target.dimension}"] = 1
    if findings.policy.paste.area:
        if corner:
            findings.check_area(box.moved(*corner))
        if not corner or elsewhere:
            findings.review("area", "area: the policy limits it, and the pack's place or dimension may be another")
        if script.undoing:
            findings.review("undo", "area: an undo removes its build's entities wherever they are")


def _assembled(findings: Findings, script: Script, templates: dict[str, Template]) -> RawSchematic:
    box = checked_box(script.size)
    palette = StatePalette()
    cells = np.full(box.size, palette.add([palette_entry(VOID)])[0], np.uint16)
    built = RawSchematic(palette.entries, cells, script.name, 0, only_changes=True)
    places = {}
    for number, x, y, z in [*script.first, *script.later]:
        if not (template := templates.get(f"data/{NAMESPACE}/structure/{script.name}/{number}.nbt")):
            findings.review("place", f"it places the structure {number}, which is not in the file")
            continue
        template.place()
        if not box.encloses(placed := template.box.moved(x, y, z)):
            findings.review("place", f"it places {template.file} outside the size that it declares")
            findings.check_size(Box.around([box, placed]))
        elif not findings.is_past(ALL_BLOCKS):  # or it is denied, and following it further would take long
            if template.file not in places:
                places[template.file] = palette.add(template.palette)
            along_x, along_y, along_z = template.listed
            cells[along_x + x, along_y + y, along_z + z] = places[template.file][template.states]
            built.data_version = max(built.data_version, template.data_version)
    return built
