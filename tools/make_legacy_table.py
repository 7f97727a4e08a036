"""Write hearth/formats/legacy/table.json.gz from an unpacked npm package minecraft-data (3.119.0).

    python tools/make_legacy_table.py PATH/TO/node_modules/minecraft-data

The data is by PrismarineJS, under the MIT licence. The same package always gives the same table.
"""

import argparse
import gzip
import json
from pathlib import Path
from typing import Any

from hearth.blocks import State, block, parse_state
from hearth.blocks.registry import NAMESPACE
from hearth.blocks.upgrades import upgraded

OLD_VERSION = "1.12.2"
#: legacy.json has the names of 1.13.2.
NAMES_VERSION = 1631
TABLE = Path(__file__).parent.parent / "hearth" / "formats" / "legacy" / "table.json.gz"
DATA_VALUES = 16
#: Items that only commands could give, which the game upgrades and legacy.json lacks.
MISSING_ITEMS = {"31:0": "dead_bush", "44:2": "petrified_oak_slab"}


def make_table(package: Path) -> dict[str, Any]:
    data = package / "minecraft-data" / "data"
    folders = _read(data / "dataPaths.json")["pc"][OLD_VERSION]
    blocks, items, enchantments, entities = (
        _read(data / folders[topic] / f"{topic}.json") for topic in ("blocks", "items", "enchantments", "entities")
    )
    legacy = _read(data / "pc" / "common" / "legacy.json")
    flat_items = legacy["items"] | MISSING_ITEMS
    block_names = {each["id"]: _as_the_game_named_it(each["name"]) for each in blocks}
    # Before 1.8 every block could be an item.
    item_names = block_names | {each["id"]: _as_the_game_named_it(each["name"]) for each in items}
    return {
        "source": f"minecraft-data {_read(package / 'package.json')['version']} by PrismarineJS, MIT licence",
        "blocks": [[number, name, _states(number, legacy["blocks"])] for number, name in block_names.items()],
        "items": [[number, name, _by_data(number, flat_items)] for number, name in item_names.items()],
        "wearing_items": [each["name"] for each in items if each.get("maxDurability")],
        "enchantments": [[each["id"], each["name"]] for each in enchantments],
        # The entities that are listed a second time have the numbers of the network protocol there.
        "entities": [[each["id"], each["name"]] for each in entities if each["type"] == "mob"],
    }


def _as_the_game_named_it(name: str) -> str:
    return name.replace("light_gray_", "silver_")


def _by_data(number: int, listed: dict[str, str]) -> dict[int, str]:
    keys = {data: f"{number}:{data}" for data in range(DATA_VALUES)}
    return {data: listed[key].removeprefix(NAMESPACE) for data, key in keys.items() if key in listed}


def _states(number: int, listed: dict[str, str]) -> list[str]:
    """A state of 1.21.1 for each data value."""
    states = {}
    for data, text in _by_data(number, listed).items():
        name, properties = upgraded(*parse_state(text), NAMES_VERSION)
        states[data] = _corrected(block(name, **properties), data)
    first = states[min(states)]
    if first.name.endswith("torch"):
        first = states[5]  # standing
    # These blocks ignore a bit of their data. For any other, data that it cannot have counts as the first that it can.
    masks = {"_door": 0b1011, "_stairs": 0b0111, "tripwire": 0b1101}
    mask = next((bits for ending, bits in masks.items() if first.name.endswith(ending)), 0b1111)
    return [
        states.get(data, states.get(data & mask, first)).text.removeprefix(NAMESPACE) for data in range(DATA_VALUES)
    ]


def _corrected(state: State, data: int) -> State:
    """Where legacy.json differs from the game's own upgrader, and what is worked out from neighbours later."""
    if state.name.endswith("_stairs"):
        return state.but(shape="straight")
    if state.name.endswith("_leaves"):
        return state.but(distance=7)
    if state.name == "comparator":
        return state.but(powered=data >= 8)
    if "face" in state and state["face"] != "wall":
        return state.but(facing="west" if state.name == "lever" and data % 8 in (0, 6) else "north")
    if state.name.startswith("potted_") and data >= 14:
        return block("flower_pot")
    return state


def _read(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the table of blocks and items before 1.13 from minecraft-data.")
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
