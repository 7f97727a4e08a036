"""`hearth materials`"""

import csv
import io
import math
from dataclasses import asdict, astuple, fields
from pathlib import Path
from typing import Annotated

import typer

from hearth.cli.support.answers import AsJson, BadInput, SchematicFile, answer, reporting
from hearth.formats import Schematic
from hearth.formats.materials import Material, materials_of
from hearth.kernel import UnknownComponent
from hearth.persistence import CompanionError, count_materials
from hearth.persistence.scene_loading import load_with_companion, read_raw_schematic

_FORMULA_STARTS = ("=", "+", "-", "@")
_SLOTS_IN_A_CHEST = 27


def materials(
    file: SchematicFile,
    of: Annotated[
        str | None,
        typer.Option(
            metavar="ID",
            help="Count one component, such as a house, wing, room or wall, with all that belongs to it. "
            "`hearth inspect` gives the ids.",
        ),
    ] = None,
    land: Annotated[bool, typer.Option("--land", help="Also count the land, its water and its wild plants.")] = False,
    as_csv: Annotated[
        bool, typer.Option("--csv", help="Print comma-separated values for a spreadsheet. Not with --json.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """List the items needed to build a schematic by hand, the most needed first.

    NAME.hearth beside it tells the land from the rest, and gives the components. Without it, every block is counted.
    """
    with reporting(as_json):
        if as_csv and as_json:
            raise BadInput("give --csv or --json, not both")
        needed, notices = _counted(file, of, land)
        for notice in notices:
            print(notice)
    total = sum(each.count for each in needed)
    slots = sum(each.stacks + bool(each.rest) for each in needed)
    data = {"ok": True, "materials": list(map(asdict, needed)), "total": total, "slots": slots, "notices": notices}
    chests = math.ceil(slots / _SLOTS_IN_A_CHEST)
    summary = f"Items: {total:,}. Slots: {slots:,}. Chests or shulker boxes: {chests:,}."
    answer(as_json, data, _csv(needed) if as_csv else f"{_table(needed)}\n{summary}")


def _counted(file: Path, of: str | None, land: bool) -> tuple[list[Material], list[str]]:
    """The items, and any notices."""
    content = read_raw_schematic(file)
    try:
        scene = load_with_companion(file, Schematic.of(content), ())
    except CompanionError as error:
        if of is not None:
            raise BadInput(f"--of needs the file's components, but {error}") from error
        notices = [] if error.problem == "missing" else [f"Every block is counted, land included, since {error}."]
        return materials_of(content), notices
    try:
        return count_materials(scene, of and of.strip().strip("/"), land), []
    except UnknownComponent as error:
        raise BadInput(str(error)) from error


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
