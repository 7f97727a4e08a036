"""What the page shows of a scene, a block and a failure, as JSON values."""

import json
import traceback
from collections import Counter
from dataclasses import asdict
from typing import Any

from hearth.components.common.report_facts import STRUCTURE
from hearth.corpus.scene_stats import all_faults, counts_of, tallies_of
from hearth.corpus.signature import signature
from hearth.formats import RawSchematic
from hearth.formats.materials import materials_of
from hearth.geometry import Pos
from hearth.kernel import Fault, Report, Structure
from hearth.persistence import semantic_digest

#: The name under which the editor's text runs.
PROGRAM = "program.py"
_FAULTS_SHOWN = 50
_LONGEST_VALUE = 120  # characters


def fault_list(faults: tuple[Fault, ...]) -> list[dict[str, Any]]:
    return [asdict(fault) for fault in faults[:_FAULTS_SHOWN]]


def report_of(report: Report) -> dict[str, Any]:
    return {"outcome": "valid" if report.ok else "invalid", "faults": fault_list(all_faults(report))}


def variety_of(scene: Structure) -> dict[str, Any]:
    structures = [node.contract.fact(STRUCTURE) or {} for node in scene.nodes.values() if node.kind == "building"]
    volumes = [volume for structure in structures for volume in structure.get("volumes", ())]
    tallies = {name: Counter(str(volume.get(name)) for volume in volumes) for name in ("roof", "storeys")}
    rooms = Counter(node.type.partition(".")[2] for node in scene.nodes.values() if node.kind == "room")
    return {"signature": signature(scene), "tallies": {**tallies, "room": rooms, **tallies_of(scene)}}


def summary_of(scene: Structure) -> dict[str, Any]:
    return {
        **variety_of(scene),
        "digest": semantic_digest(scene),
        "counts": counts_of(scene),
        "nodes": [(node.id, node.type) for node in sorted(scene.nodes.values(), key=lambda node: node.rank)],
        "start": _where_to_start(scene),
    }


def material_list(content: RawSchematic) -> list[tuple[str, int]]:
    return [(each.item, each.count) for each in materials_of(content)]


def _where_to_start(scene: Structure) -> dict[str, Any] | None:
    """Return where a walk begins: in front of the first building's door, facing it."""
    for node in sorted(scene.nodes.values(), key=lambda node: node.rank):
        if node.kind == "building" and (door := node.contract.port("entrance")):
            frame = door.frame(door.anchors[0])
            return {"at": frame.origin, "facing": frame.pos((0, 0, -4))}
    return None


def block_report(scene: Structure, at: Pos) -> dict[str, Any]:
    info = scene.at(*at)
    return {
        "state": info.state.text,
        "chain": [{"id": node.id, "type": node.type} for node in info.chain],
        "related": [relation._asdict() for relation in info.related],
        "co_owners": info.co_owners,
        "history": [{**write._asdict(), "state": write.state.text} for write in info.history],
    }


def parameter_list(scene: Structure, component: str) -> list[tuple[str, str]]:
    """List a component's short parameters as text, since JavaScript would round a large number."""
    texts = ((name, json.dumps(value, ensure_ascii=False)) for name, value in scene.nodes[component].parameters.items())
    return [(name, text) for name, text in texts if len(text) <= _LONGEST_VALUE and text != "null"]


def users_line(error: BaseException) -> int | None:
    """Return the number of the innermost line of the editor's program that led to an error, if any did."""
    if isinstance(error, SyntaxError) and error.filename == PROGRAM:
        return error.lineno
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == PROGRAM]
    return lines[-1] if lines else None


def error_report(error: BaseException) -> dict[str, Any]:
    message = error.msg if isinstance(error, SyntaxError) else error
    return {"outcome": "error", "error": f"{type(error).__name__}: {message}", "line": users_line(error)}
