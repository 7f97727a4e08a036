"""The text and JSON fields that describe exported files."""

from collections.abc import Iterator
from typing import Any

from hearth.formats.by_extension import SPONGE
from hearth.persistence import Exported
from hearth.phrases import counted


def exported_data(written: Exported) -> dict[str, Any]:
    data: dict[str, Any] = {"output": str(written.output), "companion": written.companion and str(written.companion)}
    if written.function:
        data["function"] = written.function
    if written.undo:
        data |= {"undo": str(written.undo), "paste_at": written.paste_at, "changed": len(written.changed)}
        data |= {"replaced": written.replaced, "entity_tag": written.entity_tag}
    if written.undo_function:
        data["undo_function"] = written.undo_function
    return data


def exported_notices(written: Exported) -> list[str]:
    return [f"The earlier undo file is now {written.earlier_undo}."] if written.earlier_undo else []


def files_text(written: Exported) -> str:
    return " and ".join(str(file) for file in (written.output, written.companion, written.undo) if file)


def pasting_text(written: Exported, in_world: bool) -> Iterator[str]:
    """Yield lines that say what the files change, how to place them in the game, and how to undo that."""
    if written.paste_at:
        replaced = ", ".join(f"{count:,} {name}" for name, count in written.replaced.items()) or "nothing"
        cells = counted(len(written.changed), "cell")
        yield f"It changes {cells}. Besides soil and wild plants it replaces {replaced}."
        corner = " ".join(map(str, written.paste_at))
        if not in_world:
            yield f"Its lowest corner belongs at {corner}, counted from the lowest corner of the land."
        elif not written.function:
            yield f"Paste it, unrotated, with its lowest corner at {corner}."
        if written.output.suffix.lower() == SPONGE:
            yield "In WorldEdit: //paste -e -m !structure_void"
    if written.function:
        where = "" if written.paste_at and in_world else ", standing where its lowest north-west corner belongs"
        yield f"In the game{where}: /function {written.function}"
    if written.undo_function:
        yield f"To undo it: /function {written.undo_function}"
    elif written.undo:
        removal = f"run /kill @e[tag={written.entity_tag}] and " if written.entity_tag else ""
        yield f"To undo it, {removal}paste {written.undo.name} at the same place."
