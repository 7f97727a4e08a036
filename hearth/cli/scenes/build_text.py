"""The text and JSON that `hearth build` prints."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from hearth.blocks.families import source_of
from hearth.cli.support.export_text import exported_data, exported_notices, files_text, pasting_text
from hearth.components import SavedLand
from hearth.components.common.report_facts import NOTICES
from hearth.corpus import signature
from hearth.corpus.scene_stats import counts_of
from hearth.formats.raw_schematic import DATA_VERSION
from hearth.kernel import Structure
from hearth.persistence import Exported, semantic_digest
from hearth.phrases import counted

#: The JSON has a count of each, under its plural.
_COUNTED = ("building", "room", "component", "block")


def build_data(scene: Structure, seed: int, written: Exported, land: SavedLand | None) -> dict[str, Any]:
    data: dict[str, Any] = {
        "ok": True,
        **exported_data(written),
        "seed": str(seed),
        "digest": semantic_digest(scene),
        "signature": signature(scene),
        "size": scene.bounds.size,
        **counts_of(scene),
        "notices": [*_land_notices(land), *_component_notices(scene), *exported_notices(written)],
    }
    if scene.without:
        data |= {"without": scene.without, "substitutes": scene.substitutes()}
        data["notices"] += _ban_notices(scene)
    if land:
        flawed = {node.id for node in scene.nodes.values() if node.contract.known_faults}
        inherited = Counter(fault.rule for fault in scene.validate().inherited if fault.component not in flawed)
        data |= {"paste_at": scene.bounds.low, "inherited": dict(inherited), "undo": data.get("undo")}
    return data


def build_text(data: Mapping[str, Any], written: Exported, land: SavedLand | None) -> str:
    """Describe a build. The land's own notices are left out, because they were printed when it was read."""
    counts = ", ".join(counted(data[f"{noun}s"], noun) for noun in _COUNTED)
    lines = [f"Wrote {files_text(written)}: {counts}.", f"Digest {data['digest']}"]
    lines += [notice for notice in data["notices"] if not (land and notice in land.notices)]
    if data.get("inherited"):
        had = ", ".join(f"{count:,} {rule}" for rule, count in data["inherited"].items())
        lines.append(f"Faults that the land had already, counting those at its cut edges: {had}.")
    return "\n".join([*lines, *pasting_text(written, in_world=not land or land.area.in_world)])


def _ban_notices(scene: Structure) -> list[str]:
    """What took the place of each banned block. Stairs, slabs and the like go with the block that they are cut from."""
    substitutes = scene.substitutes()
    listed = [
        f"{banned} by {' or '.join('nothing' if name == 'air' else name for name in names)}"
        for banned, names in substitutes.items()
        if source_of(banned) == banned or source_of(banned) not in substitutes
    ]
    return [f"Replaced {', '.join(listed)}." if listed else "The build has none of the banned blocks to replace."]


def _component_notices(scene: Structure) -> list[str]:
    """What components have to tell the user, and the faults that they are built with."""
    sentences = []
    for node in scene.nodes.values():
        stated = node.contract.fact(NOTICES)
        if isinstance(stated, list | tuple):  # a program may have a fact of its own by this name
            sentences += [each for each in stated if isinstance(each, str)]
        if faults := Counter(known.rule for known in node.contract.known_faults):
            listed = ", ".join(f"{count:,} {rule}" for rule, count in faults.items())
            sentences.append(f"Faults that {node.id} came with: {listed}. `hearth check` lists them.")
    return list(dict.fromkeys(sentences))


def _land_notices(land: SavedLand | None) -> Iterator[str]:
    if land:
        yield from land.notices
        if land.area.in_world and max(land.area.versions) < DATA_VERSION:
            yield "The world was last played before 1.21.1. Open it in that version or a later one to paste."
