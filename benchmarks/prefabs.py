"""Stand each of some schematics in a default village of its own, and walk from the street to its door."""

import argparse
from pathlib import Path

from hearth import Refused, Scene
from hearth.persistence import export_scene
from hearth.physics import WalkMap
from hearth.programs import settlement_scene

PREFAB = "village/prefab_1/building"


def has_path_to_door(scene: Scene) -> bool:
    """Whether a player walks, without a jump, from a street to the place where the prefab's own walk ends."""
    walks = scene.nodes[PREFAB].contract.obligations
    ports = (port for node in scene.nodes.values() for port in node.contract.ports)
    street = next(port.anchors[0] for port in ports if port.kind == "street")
    volume = scene.volume()
    return bool(walks) and WalkMap(volume, volume.box).reach(street).has(walks[0].marks["stops"][0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="the first gets seed 0, the next seed 1, and so on")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="write each village there")
    arguments = parser.parse_args()
    passed = 0
    for seed, file in enumerate(arguments.files):
        try:
            scene = settlement_scene(seed, count=3, prefab=[file])
        except (Refused, ValueError) as error:
            print(f"{file.name}: {error}")
            continue
        report = scene.validate()
        has_path = has_path_to_door(scene)
        passed += report.ok and has_path
        found = scene.nodes[PREFAB].parameters
        path = "a path" if has_path else "NO PATH"
        print(f"{file.name}: {report}; {path} to the door at {found['door']}; ground at {found['ground']}", flush=True)
        if arguments.save and report.ok:
            arguments.save.mkdir(parents=True, exist_ok=True)
            export_scene(scene, arguments.save / f"{file.stem}.litematic")
    print(f"{passed} of {len(arguments.files)} stand in a valid village, with a path to the door.")
    raise SystemExit(passed < len(arguments.files))


if __name__ == "__main__":
    main()
