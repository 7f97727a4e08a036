"""Look up which components a pane of glass belongs to; then export the scene, reload it and look again."""

import argparse
from pathlib import Path

from hearth import Structure, escape_unprintable
from hearth.persistence import export_scene, load_scene
from hearth.programs import settlement_scene


def describe(scene: Structure, at: tuple[int, int, int]) -> str:
    info = scene.at(*scene.from_schematic(at))
    assert info.instance
    return "\n".join(
        [
            f"{info.state} at {at}",
            "  " + " -> ".join(f"{node.type} ({node.id})" for node in info.chain),
            *(f"  {link.via} {link.kind} {link.id}" for link in info.related),
            f"  cells of {info.instance}: {[scene.to_schematic(cell) for cell in scene.cells(info.instance)]}",
        ]
    )


def main() -> None:
    escape_unprintable()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=Path("inspected.litematic"))
    arguments = parser.parse_args()

    scene = settlement_scene(arguments.seed)
    glass = next(pos for pos, state in scene.blocks.items() if state.name.endswith("glass_pane"))
    at = scene.to_schematic(glass)
    print(before := describe(scene, at))

    export_scene(scene, arguments.output)
    after = describe(load_scene(arguments.output), at)
    print(f"Reloaded from {arguments.output}:", after, sep="\n")
    print("The answers are the same." if after == before else "The answers differ.")


if __name__ == "__main__":
    main()
