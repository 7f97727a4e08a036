"""`hearth inspect`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from hearth.cli.support.answers import DONE, NO, AsJson, BadInput, SchematicFile, answer, as_data, reporting
from hearth.components.common.report_facts import SOURCE_FILE
from hearth.formats import Schematic
from hearth.geometry import Pos
from hearth.kernel import Node, Structure, UnknownComponent
from hearth.kernel.store.records import PART_OF
from hearth.kernel.writing.altering import TOUCH_UP
from hearth.persistence import CompanionError
from hearth.persistence.scene_loading import load_with_companion, read_schematic
from hearth.phrases import counted

#: The kinds of component that are listed even if they promise nothing, as in a ruin.
_LIVED_IN = ("building", "room")


def inspect(
    file: SchematicFile,
    x: Annotated[int | None, typer.Argument(help="Blocks east of the schematic's lowest corner.")] = None,
    y: Annotated[int | None, typer.Argument(help="Blocks above it.")] = None,
    z: Annotated[int | None, typer.Argument(help="Blocks south of it.")] = None,
    world: Annotated[
        bool, typer.Option("--world", help="Take X, Y and Z as coordinates of the world that it was built on.")
    ] = False,
    of: Annotated[
        str | None, typer.Option(metavar="ID", help="Show a component, such as a building or a wing, and not a block.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show a block's state, the components that it belongs to, and which of them wrote it.

    Without the schematic's .hearth file beside it, only the state is known and the exit code is 1.
    """
    if of is not None and (x, y, z) == (None, None, None):
        _inspect_component(file, of, world, as_json)
        return
    with reporting(as_json):
        if of is not None or x is None or y is None or z is None:
            raise BadInput("give a block as X Y Z, or else a component as --of ID")
        schematic = read_schematic(file)
        scene = None
        if world:
            scene = _scene_for("--world", file, schematic)
            if not scene.bounds.has((x, y, z)):
                raise BadInput(f"{(x, y, z)} is outside {file}, which spans {scene.bounds} in its world")
            x, y, z = scene.to_schematic((x, y, z))
        if not schematic.volume.box.has((x, y, z)):
            advice = "for the coordinates of the world that it was built on, add --world"
            raise BadInput(f"{(x, y, z)} is outside {file}, which spans {schematic.volume.box}; {advice}")
        data: dict[str, Any] = {"at": (x, y, z), "state": schematic.volume.state((x, y, z)).text}
        try:
            data |= _block_data(load_with_companion(file, schematic, ()) if scene is None else scene, (x, y, z))
            text = _text(data)
            code = DONE
        except CompanionError as error:
            data |= {"companion": error.problem, "error": str(error), "instance": None, "chain": [], "related": []}
            text = f"{data['state']}\nIts structure is unknown, because {error}"
            code = NO
    answer(as_json, data, text, code)


def _scene_for(option: str, file: Path, schematic: Schematic) -> Structure:
    try:
        return load_with_companion(file, schematic, ())
    except CompanionError as error:
        raise BadInput(f"{option} needs the schematic's structure, and {error}") from error


def _inspect_component(file: Path, component_id: str, world: bool, as_json: bool) -> None:
    with reporting(as_json):
        scene = _scene_for("--of", file, read_schematic(file))
        try:
            data = _component_data(scene, scene.nodes[component_id], world)
        except UnknownComponent as error:
            raise BadInput(str(error)) from error
    members = [f"{member['type']:<20} {member['id']}" for member in data["members"]]
    parameters = [f"{name} = {value}" for name, value in data["parameters"].items()]
    answer(as_json, data, _listed(_summary(data), {"Parameters": parameters, "Members": members}))


def _component_data(scene: Structure, node: Node, world: bool = False) -> dict[str, Any]:
    """A component with its members, and the number of all their blocks and the corners of the box round them."""
    members = [*scene.members(node.id), *scene.included(node.id)]
    cells = scene.cells(node.id, descendants=True)
    corners = [cells.bounds.low, cells.bounds.high] if cells else []
    return {
        "id": node.id,
        "type": node.type,
        "parameters": dict(node.parameters),
        "cells": len(cells),
        "bounds": corners if world else [scene.to_schematic(corner) for corner in corners],
        "members": [{"id": each.id, "type": each.type} for each in members],
    }


def _summary(component: dict[str, Any]) -> str:
    place = " from {} to {}".format(*component["bounds"]) if component["bounds"] else ""
    return f"{component['type']:<20} {component['id']}: {counted(component['cells'], 'block')}{place}"


def _block_data(scene: Structure, at: Pos) -> dict[str, Any]:
    info = scene.at(*scene.from_schematic(at))
    writers = {write.component for write in info.history}
    reworked = any(write.verb == TOUCH_UP for write in info.history)
    return {
        "state": info.state.text,
        "companion": "ok",
        "world": scene.from_schematic(at),
        "instance": info.instance,
        "chain": [{"id": node.id, "type": node.type} for node in info.chain],
        "part_of": [_component_data(scene, scene.nodes[each.id]) for each in info.related if each.kind == PART_OF],
        "was_part_of": [{"id": node.id, "type": node.type} for node in info.was_part_of],
        "promises": {node.id: _promises(node) for node in info.chain if _promises(node) or node.kind in _LIVED_IN},
        "given_up": as_data(
            [each for each in scene.validate().given_up if each.against in writers] if reworked else []
        ),
        "related": [relation._asdict() for relation in info.related],
        "parameters": dict(info.chain[0].parameters) if info.chain else {},
        "source_file": info.chain[0].contract.fact(SOURCE_FILE) if info.chain else None,
        "cells": len(scene.cells(info.instance)) if info.instance else 0,
        "history": [{**write._asdict(), "state": write.state.text} for write in info.history],
    }


def _promises(node: Node) -> list[str]:
    """The rules that a component's offer guarantees, and those that its own contract requires."""
    required = (each.rule for each in (*node.contract.invariants, *node.contract.obligations))
    return sorted({*node.offer.guarantees, *required})


def _text(data: dict[str, Any]) -> str:
    sections = {
        "From the file": [str(data["source_file"])] if data["source_file"] else [],
        "Belongs to": [f"{link['type']:<20} {link['id']}" for link in data["chain"]],
        "Part of": [_summary(each) for each in data["part_of"]],
        "Was part of": [
            f"{link['type']:<20} {link['id']}" for link in data["was_part_of"] if link not in data["chain"]
        ],
        "Promises": [f"{name}: {', '.join(rules) or 'nothing'}" for name, rules in data["promises"].items()],
        "Given up": sorted(
            {f"{each['rule']} of {each['component']}, by {each['against']}" for each in data["given_up"]}
        ),
        "Related": [f"{link['via']} {link['kind'].replace('_', ' ')} {link['id']}" for link in data["related"]],
        "History, newest first": [
            f"{write['verb']} {write['state']} by {write['component']}" for write in data["history"]
        ],
    }
    return _listed(data["state"], sections)


def _listed(heading: str, sections: dict[str, list[str]]) -> str:
    listed = ["\n  ".join([f"{title}:", *lines]) for title, lines in sections.items() if lines]
    return "\n".join([heading, *listed])
