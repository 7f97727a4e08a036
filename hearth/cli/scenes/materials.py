"""`hearth materials`"""

import csv
import io
import math
from dataclasses import asdict, astuple, fields
from typing import Annotated

import typer

from hearth.cli.support.answers import AsJson, BadInput, SchematicFile, answer, reporting
from hearth.formats import RawSchematic, Schematic
from hearth.formats.materials import Material, materials_of
from hearth.persistence.scene_loading import read_raw_schematic, scene_on_land

_FORMULA_STARTS = ("=", "+", "-", "@")
_SLOTS_IN_A_CHEST = 27


def materials(
    file: SchematicFile,
    as_csv: Annotated[
        bool, typer.Option("--csv", help="Print comma-separated values for a spreadsheet. Not with --json.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """List the items needed to build a schematic by hand, the most needed first."""
    with reporting(as_json):
        if as_csv and as_json:
            raise BadInput("give --csv or --json, not both")
        content = read_raw_schematic(file)
        scene = scene_on_land(file, Schematic.of(content))
        needed = materials_of(RawSchematic.of(scene.volume(), file.stem) if scene else content)
    total = sum(each.count for each in needed)
    slots = sum(each.stacks + bool(each.rest) for each in needed)
    data = {"ok": True, "materials": list(map(asdict, needed)), "total": total, "slots": slots}
    chests = math.ceil(slots / _SLOTS_IN_A_CHEST)
    summary = f"Items: {total:,}. Slots: {slots:,}. Chests or shulker boxes: {chests:,}."
    answer(as_json, data, _csv(needed) if as_csv else f"{_table(needed)}\n{summary}")


def _table(needed: list[Material]) -> str:
    rows = [("item", "count", "stacks")]
    rows += [(_printable(each.item), f"{each.count:,}", _in_stacks(each)) for each in needed]
    name_width, count_width = (max(len(row[column]) for row in rows) for column in (0, 1))
    return "\n".join(f"{item:<{name_width}}  {count:>{count_width}}  {stacks}".rstrip() for item, count, stacks in rows)


def _in_stacks(material: Material) -> str:
    if not material.stacks or material.stack_size == 1:
        return ""
    return f"{material.stacks:,} x {material.stack_size}" + (f" + {material.rest}" if material.rest else "")


def _csv(needed: list[Material]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(field.name for field in fields(Material))
    for item, *numbers in map(astuple, needed):
        name = _printable(item)
        # A file can give a block any name, and a spreadsheet must not take that for a formula.
        if name.lstrip().startswith(_FORMULA_STARTS):
            name = "'" + name
        writer.writerow([name, *numbers])
    return text.getvalue().removesuffix("\n")


def _printable(name: str) -> str:
    return name if name.isprintable() else ascii(name)
