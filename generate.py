"""Generate, validate and export the default settlement."""

import argparse
import os
import sys
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before numpy starts threads that Hearth has no use for

from hearth import Refused, escape_unprintable
from hearth.persistence import InvalidScene, export_scene, semantic_digest
from hearth.programs import settlement_scene


def main() -> None:
    escape_unprintable()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="0 to 2**64 - 1 (default: 0)")
    parser.add_argument(
        "--output",
        type=Path,
        default=Path("output.litematic"),
        help="a .litematic, .schem, .nbt or .zip (default: %(default)s)",
    )
    parser.add_argument("--count", type=int, choices=range(3, 7), help="buildings (default: the seed chooses)")
    arguments = parser.parse_args()
    try:
        scene = settlement_scene(arguments.seed, arguments.count)
        export_scene(scene, arguments.output)
    except (Refused, InvalidScene) as refusal:
        sys.exit(str(refusal))
    except (ValueError, OSError) as error:
        parser.error(str(error))
    buildings = sum(node.kind == "building" for node in scene.nodes.values())
    print(f"Wrote {arguments.output}: {buildings} buildings, {len(scene.blocks):,} blocks, all valid.")
    print(f"Digest {semantic_digest(scene)}")


if __name__ == "__main__":
    main()
