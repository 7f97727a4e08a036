"""`hearth inspect`"""

from typing import Annotated, Any

import typer

from hearth.cli.support.answers import DONE, NO, AsJson, BadInput, SchematicFile, answer, reporting
from hearth.geometry import Pos
from hearth.kernel import Structure
from hearth.persistence import CompanionError
from hearth.persistence.scene_loading import load_with_companion, read_schematic


def inspect(
    file: SchematicFile,
    x: int,
    y: int,
    z: int,
    world: Annotated[bool, typer.Option("--world", help="X, Y and Z are those of the world it was built on.")] = False,
    as_json: AsJson = False,
) -> None:
    """Say what a block is and what it belongs to. X, Y and Z count from the schematic's lowest corner."""
    with reporting(as_json):
        schematic, scene = read_schematic(file), None
        if world:
            scene = load_with_companion(file, schematic, ())
            if not scene.bounds.has((x, y, z)):
                raise BadInput(f"{(x, y, z)} is outside {file}, which spans {scene.bounds} in its world")
            x, y, z = scene.to_schematic((x, y, z))
        if not schematic.volume.box.has((x, y, z)):
            advice = "for the coordinates of the world that it was built on, add --world"
            raise BadInput(f"{(x, y, z)} is outside {file}, which spans {schematic.volume.box}; {advice}")
        data: dict[str, Any] = {"at": (x, y, z), "state": schematic.volume.state((x, y, z)).text}
        try:
            data |= _structure(load_with_companion(file, schematic, ()) if scene is None else scene, (x, y, z))
            text, code = _text(data), DONE
        except CompanionError as error:
            data |= {"companion": error.problem, "error": str(error), "instance": None, "chain": [], "related": []}
            text, code = f"{data['state']}\nIts structure is unknown, because {error}", NO
    answer(as_json, data, text, code)


def _structure(scene: Structure, at: Pos) -> dict[str, Any]:
    found = scene.at(*scene.from_schematic(at))
    return {
        "state": found.state.text,
        "companion": "ok",
        "world": scene.from_schematic(at),
        "instance": found.instance,
        "chain": [{"id": node.id, "type": node.type} for node in found.chain],
        "related": [relation._asdict() for relation in found.related],
        "parameters": dict(found.chain[0].parameters) if found.chain else {},
        "cells": len(scene.cells(found.instance)) if found.instance else 0,
        "history": [write._replace(state=write.state.text)._asdict() for write in found.history],  # type: ignore[arg-type]
    }


def _text(data: dict[str, Any]) -> str:
    sections = {
        "Belongs to": [f"{link['type']:<20} {link['id']}" for link in data["chain"]],
        "Related": [f"{link['via']} {link['kind'].replace('_', ' ')} {link['id']}" for link in data["related"]],
        "History, newest first": [
            f"{write['verb']} {write['state']} by {write['component']}" for write in data["history"]
        ],
    }
    listed = ["\n  ".join([f"{title}:", *lines]) for title, lines in sections.items() if lines]
    return "\n".join([data["state"], *listed])
