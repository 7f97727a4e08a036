"""What `hearth build` answers."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from hearth.corpus import signature
from hearth.corpus.findings import counts_of
from hearth.formats.datapack import function_id
from hearth.formats.extensions import DATA_PACK
from hearth.kernel import Structure
from hearth.persistence import semantic_digest
from hearth.persistence.terrain import is_world

_COUNTED = ("buildings", "rooms", "components", "blocks")


class Written(NamedTuple):
    output: Path
    companion: Path | None = None
    undo: Path | None = None
    #: The new name of an undo file that was there before.
    earlier_undo: Path | None = None


def build_data(scene: Structure, seed: int, written: Written, terrain: Path | None) -> dict[str, Any]:
    data: dict[str, Any] = {
        "ok": True,
        "output": str(written.output),
        "companion": written.companion and str(written.companion),
        "seed": str(seed),
        "digest": semantic_digest(scene),
        "signature": signature(scene),
        "size": scene.bounds.size,
        **counts_of(scene),
    }
    if terrain:
        inherited = Counter(fault.rule for fault in scene.validate().inherited)
        data |= {"paste_at": scene.bounds.low, "inherited": dict(inherited), "undo": written.undo and str(written.undo)}
    return data


def build_text(data: Mapping[str, Any], written: Written, terrain: Path | None) -> str:
    counts = ", ".join(f"{data[name]:,} {name.removesuffix('s') if data[name] == 1 else name}" for name in _COUNTED)
    files = " and ".join(str(file) for file in (written.output, written.companion, written.undo) if file)
    lines, positioned = [f"Wrote {files}: {counts}.", f"Digest {data['digest']}"], ""
    if written.earlier_undo:
        lines.append(f"The earlier undo file is now {written.earlier_undo}.")
    if terrain:
        if data["inherited"]:
            had = ", ".join(f"{count:,} {rule}" for rule, count in data["inherited"].items())
            lines.append(f"Faults that the land had already, counting those at its cut edges: {had}.")
        corner = " ".join(map(str, data["paste_at"]))
        counted = "" if is_world(terrain) else f", counted from that of {terrain.name}"
        lines.append(f"Paste it, unrotated, with its lowest corner at {corner}{counted}.")
        positioned = f"execute positioned {corner} run " if is_world(terrain) else ""
    for purpose, file in (("In the game", written.output), ("To undo it", written.undo)):
        if file and file.suffix.lower() == DATA_PACK:
            lines.append(f"{purpose}: /{positioned}function {function_id(file.stem)}")
    return "\n".join(lines)
