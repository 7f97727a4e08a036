"""Write hearth/blocks/table.json.gz from an unpacked npm package minecraft-data (3.119.0).

    python tools/make_block_table.py PATH/TO/node_modules/minecraft-data

The data is by PrismarineJS, under the MIT licence. The same package always gives the same table.
"""

import argparse
import gzip
import json
import math
from pathlib import Path
from typing import Any

GAME_VERSION = "1.21.1"
TABLE = Path(__file__).parent.parent / "hearth" / "blocks" / "table.json.gz"


class Numbering:
    """Gives equal values one number, in order of first appearance."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self._numbers: dict[str, int] = {}

    def number(self, value: Any) -> int:
        number = self._numbers.setdefault(json.dumps(value), len(self.values))
        if number == len(self.values):
            self.values.append(value)
        return number


def make_table(package: Path) -> dict[str, Any]:
    data = package / "minecraft-data" / "data"
    folders = _read(data / "dataPaths.json")["pc"][GAME_VERSION]
    blocks, collision, items, entities = (
        _read(data / folders[topic] / f"{topic}.json")
        for topic in ("blocks", "blockCollisionShapes", "items", "entities")
    )
    layouts, shapes, shape_runs = Numbering(), Numbering(), Numbering()
    shapes.number([])
    rows = []
    for block in blocks:
        layout = [[state["name"], state.get("values", ["true", "false"])] for state in block["states"]]
        count = math.prod(len(values) for _, values in layout)
        listed = collision["blocks"][block["name"]]
        by_state = listed if isinstance(listed, list) else [listed] * count
        if not count == len(by_state) == block["maxStateId"] - block["minStateId"] + 1:
            raise SystemExit(f"the properties, shapes and ids of {block['name']} disagree on its number of states")
        run = [shapes.number([list(map(float, box)) for box in collision["shapes"][str(n)]]) for n in by_state]
        default = block["defaultState"] - block["minStateId"]
        light = block["emitLight"], block["filterLight"]
        rows.append([block["name"], layouts.number(layout), default, shape_runs.number(run), *light])
    return {
        "source": f"minecraft-data {_read(package / 'package.json')['version']} by PrismarineJS, MIT licence",
        "game": GAME_VERSION,
        "block_columns": ["name", "layout", "default", "shape_run", "emission", "opacity"],
        "blocks": rows,
        "layouts": layouts.values,
        "shapes": shapes.values,
        "shape_runs": shape_runs.values,
        "items": {item["name"]: item["stackSize"] for item in items if item["name"] != "air"},
        "entities": [entity["name"] for entity in entities],
    }


def _read(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def main() -> None:
    parser = argparse.ArgumentParser(description=f"Write {TABLE.name} from minecraft-data.")
    parser.add_argument("package", type=Path, help="the folder that holds minecraft-data's package.json")
    package = parser.parse_args().package
    if not (package / "minecraft-data" / "data").is_dir():
        parser.error(f"{package} is not an unpacked minecraft-data package")
    text = json.dumps(make_table(package), separators=(",", ":"))
    with TABLE.open("wb") as file, gzip.GzipFile("", "wb", fileobj=file, mtime=0) as packed:
        packed.write(text.encode())
    print(f"{TABLE.name}: {TABLE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
