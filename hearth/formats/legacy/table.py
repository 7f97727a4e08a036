"""The blocks, items and entities of 1.12.2, as packed by tools/make_legacy_table.py.

The data comes from minecraft-data by PrismarineJS (MIT licence).
"""

import gzip
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Table:
    """Lookup tables for the ids of 1.12.2. Names have no namespace."""

    block_names: dict[int, str]
    #: For each old block's name, a state of 1.21.1 for each of the 16 data values.
    states: dict[str, list[str]]
    item_names: dict[int, str]
    #: For each old item's name, its names in 1.13.2 by damage value. Blocks that had no item in 1.12 have none.
    items: dict[str, dict[int, str]]
    #: The items whose damage value is their wear.
    wearing_items: frozenset[str]
    enchantments: dict[int, str]
    entity_names: dict[int, str]


@cache
def table() -> Table:
    packed = json.loads(gzip.decompress(Path(__file__).with_name("table.json.gz").read_bytes()))
    items: dict[str, dict[int, str]] = {}
    for _, name, by_damage in packed["items"]:  # a block and its item, such as a bed, can share a name
        items.setdefault(name, {}).update({int(damage): new for damage, new in by_damage.items()})
    return Table(
        block_names={number: name for number, name, _ in packed["blocks"]},
        states={name: states for _, name, states in packed["blocks"]},
        item_names={number: name for number, name, _ in packed["items"]},
        items=items,
        wearing_items=frozenset(packed["wearing_items"]),
        enchantments=dict(packed["enchantments"]),
        entity_names=dict(packed["entities"]),
    )
