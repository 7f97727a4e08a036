"""Nothing that the library writes is free treasure.

Treasure is a block or item that holds diamond, emerald, gold, netherite or lapis; an ore, an ingot, or a block that
crafts back into ingots or minerals; a tool or armour of metal; or loot that cannot be crafted. What a village in the
game has in the open, such as a bell, an anvil or a brewing stand, is not.
"""

import ast
import re
from pathlib import Path

import numpy as np
import pytest

import hearth
from hearth.blocks import State
from hearth.blocks.registry import KINDS, STACK_SIZES
from hearth.components.furniture.built_in_pieces import FURNITURE
from hearth.components.furniture.built_in_rooms import PURPOSES
from hearth.programs import PROGRAMS

_RULE = re.compile(
    r".*(diamond|emerald|gold|netherite|lapis|_ore$|_ingot|shulker|_skull|_head$|music_disc|_template|horse_armor).*"
    r"|raw_.*|(iron|coal|redstone|amethyst)_block|(waxed_)?(copper_block|(exposed|weathered|oxidized)_copper)"
    r"|(iron|chainmail)_(sword|pickaxe|axe|shovel|hoe|helmet|chestplate|leggings|boots)"
    r"|lodestone|ancient_debris|beacon|conduit|enchanting_table|ender_chest|jukebox|respawn_anchor|spawner|heavy_core"
    r"|(wet_)?sponge|dragon_egg|saddle|name_tag|elytra|trident|totem_of_undying|enchanted_book|nether_star|ender_pearl"
)
TREASURE = {name for name in (*KINDS, *STACK_SIZES) if _RULE.fullmatch(name)} - {"piston_head"}
#: These also name a roof and a fire on a tower, so only the tests of stock and of real builds look for them.
ALSO_NAMES = {"saddle", "beacon"}
PACKAGE = Path(hearth.__file__).parent
#: These name blocks in order to recognise them in a player's files.
READERS = (PACKAGE / "components/land/saved", PACKAGE / "components/prefab")


def texts_in(file):
    """The strings of a source file, other than docstrings and patterns, which write nothing."""
    source = file.read_text("utf-8")
    if file.suffix == ".toml":
        return re.findall(r'"([^"\n]*)"', source)
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = (node for node in nodes if isinstance(node, ast.Constant) and node not in docstrings)
    return [node.value for node in constants if isinstance(node.value, str) and "*" not in node.value]


def test_the_rule_knows_treasure_from_furniture():
    assert {"lodestone", "gold_block", "raw_iron_block", "emerald", "iron_ingot", "saddle"} <= TREASURE
    assert not {"bell", "anvil", "lantern", "waxed_cut_copper", "bread"} & TREASURE


def test_no_component_style_or_program_names_treasure():
    folders = [PACKAGE / name for name in ("components", "programs", "styles", "toolkit")]
    files = [file for folder in folders for file in folder.rglob("*") if file.suffix in (".py", ".toml")]
    writers = [file for file in files if not any(map(file.is_relative_to, READERS))]
    words = {(word, file.name) for file in writers for text in texts_in(file) for word in re.findall(r"\w+", text)}
    assert {"barrel", "bread", "calcite"} <= {word for word, _ in words}
    assert not {(word, file) for word, file in words if word in TREASURE - ALSO_NAMES}


def test_no_room_is_stocked_with_treasure():
    stock = {item for each in (*PURPOSES.values(), *FURNITURE.values()) for item in each.stock}
    assert "bread" in stock and not stock & TREASURE


@pytest.mark.parametrize("program", ["chapel", "smithy", "shop", "watchtower"])
def test_a_build_holds_none_in_its_blocks_containers_or_frames(program):
    volume = PROGRAMS[program].build(1).volume()
    names = {State.of(state_id).name for state_id in np.unique(volume.states)}
    held = set(re.findall(r"minecraft:(\w+)", repr([*volume.block_entities.values(), *volume.entities])))
    assert held
    assert not (names | held) & TREASURE
