"""The built-in pieces of furniture, by name. `hearth.toolkit.stamps` explains the notation."""

from collections.abc import Mapping
from types import MappingProxyType

from hearth.components import Furniture
from hearth.toolkit import Stamp

_HOOD = "brick_wall - brick_wall / brick_stairs> bricks brick_stairs< / - bricks"
_STONE_HOOD = (
    "stone_brick_wall - stone_brick_wall / stone_brick_stairs> stone_bricks stone_brick_stairs< / - stone_bricks"
)
_CHEESE = "yellow_carpet"

_AGAINST_A_WALL = {
    # At a chimney
    "hearth": [f"bricks campfire bricks / {_HOOD}"],
    "range": [f"smoker campfire furnace / {_HOOD}"],
    "forge": [f"blast_furnace lava_cauldron blast_furnace / {_STONE_HOOD}"],
    "oven": ["bricks smoker bricks / bricks furnace bricks / brick_stairs> bricks brick_stairs< / - bricks"],
    # Sleeping
    "bed": ["head^ barrel / - lantern", "foot^"],
    "great_bed": [
        "barrel head^ head^ barrel / lantern - - posy / - banner banner",
        "- foot^ foot^",
    ],
    "double_bed": ["barrel head^ head^ desk^ / candles - - posy / - shelf shelf", "- foot^ foot^"],
    "cot": ["head< foot< / - - / shelf shelf"],
    "wardrobe": ["barrel drawers / barrel drawers / slab slab"],
    "washstand": ["tub desk^ / tripwire_hook posy"],
    "chest": ["chest"],
    # Sitting and working
    "settle": ["chair^ chair^ barrel / - - potted_fern"],
    "desk": ["desk< desk> / candles -", "- chair"],
    "dresser": ["barrel desk^ barrel / posy candles - / shelf shelf shelf"],
    "plant": ["decorated_pot / bush"],
    "table_and_chair": ["chair< table^ / - fare"],
    "side_table": ["desk^ / posy"],
    "cupboard": ["barrel / chiseled_bookshelf / posy"],
    "armchair": ["panel< chair^ panel>"],
    "clock": ["{furniture}_planks / stripped_birch_log[axis=z] / slab"],
    "fur_bench": ["slab slab barrel / - - lantern / - banner"],
    "screen": ["shutter shutter shutter / shutter shutter shutter"],
    "bamboo": ["stripped_bamboo_block / potted_bamboo"],
    "jars": ["decorated_pot decorated_pot / - flower_pot"],
    "orange_tree": ["composter / leg / bush"],
    "tiled_counter": [
        "light_blue_glazed_terracotta barrel light_blue_glazed_terracotta^ / potted_cactus - decorated_pot"
    ],
    "alcove": ["slab barrel slab / - potted_cherry_sapling / - banner"],
    "stepped_chest": ["barrel barrel / barrel potted_bamboo / lid"],
    "rice_counter": ["barrel table^ crafting_table / potted_bamboo white_candle[lit=true] - / shelf shelf shelf"],
    "scroll_rack": ["chiseled_bookshelf / chiseled_bookshelf / potted_bamboo"],
    "floor_lantern": ["leg / ochre_froglight / lid"],
    # Cooking and baking
    "stove": ["smoker furnace tub / brick_wall - tripwire_hook / bricks brick_stairs[half=top]< shelf"],
    "counter": ["barrel table^ crafting_table / potted_fern fare - / shelf shelf shelf"],
    "provisions": ["hay_block composter / pumpkin"],
    "larder": ["barrel barrel / barrel flower_pot / lid"],
    "kneading_trough": ["table< table> barrel / white_carpet cake -"],
    "flour_sacks": ["white_wool hay_block / white_carpet"],
    # Drinking and selling
    "bar": [
        "barrel barrel tub barrel / barrel brewing_stand - barrel / barrel top top barrel",
        ". . . .",
        "stripped_oak_log[axis=x] stripped_oak_log[axis=x] stripped_oak_log[axis=x] . / lantern - flower_pot",
    ],
    "booth": ["chair< table^ chair> / - candles", "chair< table chair> / - fare"],
    "casks": ["barrel barrel barrel / - barrel"],
    "shop_counter": [
        "barrel chest barrel / books - decorated_pot / shelf {joinery}_wall_sign shelf",
        ". . .",
        f"desk< desk> . / lantern {_CHEESE}",
    ],
    "display": ["top top top / melon decorated_pot pumpkin / shelf shelf shelf"],
    # Crafts
    "cold_forge": ["blast_furnace lava_cauldron / stone_brick_wall - / stone_brick_slab stone_brick_slab"],
    "smiths_bench": ["smithing_table grindstone[face=floor] tub"],
    "fuel": ["oak_log[axis=z] cobbled_deepslate / barrel"],
    "workbench": ["crafting_table table^ fletching_table / - lantern - / shelf shelf shelf"],
    "loom": ["loom barrel / - cloth"],
    "saw": ["stonecutter oak_log[axis=z] / - oak_log[axis=z]"],
    "quern": ["barrel smooth_stone composter / - grindstone[face=floor] - / - fence"],
    # Reading and worship
    "bookcase": ["books chiseled_bookshelf books / books desk^ books / books books books"],
    "book_stack": ["books / books / posy"],
    "lectern": ["lectern"],
    "map_table": ["cartography_table desk^ / - candles"],
    "votives": ["pier / candles"],
    # Storing, and beasts
    "crates": ["barrel barrel chest / barrel"],
    "hay": ["hay_block hay_block / hay_block"],
    "stall": ["fence hay_block tub fence / fence - - fence / fence shelf shelf fence", "fence . . fence"],
    "manger": ["composter tub / - tripwire_hook / shelf shelf"],
    "tack": ["chest barrel / - brown_carpet / tripwire_hook"],
    "arms_rack": ["fletching_table target / - lantern"],
}

_FREE_STANDING = {
    "small_table": ["chair< leg chair> / - white_carpet"],
    "dining_table": ["chair< table^ / - candles", "- table chair> / - fare"],
    "anvil": ["anvil>"],
    "long_table": [
        "chair< table^ chair> / - candles",
        "- {furniture}_slab[type=top] / - fare",
        "chair< table chair> / - fare",
    ],
    "tea_table": ["slab board board slab / - potted_cherry_sapling candles"],
    "butchers_block": ["stripped_oak_log table / fare"],
    "straw_heap": ["hay_block hay_block[axis=x] / brown_carpet"],
    "crate_pile": ["barrel hay_block / lantern"],
    "millstones": [
        "smooth_stone_slab polished_andesite smooth_stone_slab / - smooth_stone_slab",
        "polished_andesite post polished_andesite / smooth_stone_slab post smooth_stone_slab / - post / - post",
        "composter grindstone[face=floor] barrel",
    ],
    "bell_frame": ["pier - pier / fence - fence / fence bell[attachment=ceiling] fence / beam beam beam"],
    "bell": ["ashlar / bell"],
    "work_table": ["desk< crafting_table / posy"],
}

_ALTAR = Stamp(
    "ashlar ashlar ashlar / pier chiseled_stone_bricks pier / candles yellow_glazed_terracotta candles"
    " / banner candles banner",
    "corbel> brewing_stand corbel< / candles - candles",
)

_PIECES = (
    *(Furniture(name, Stamp(*rows)) for name, rows in _AGAINST_A_WALL.items()),
    *(Furniture(name, Stamp(*rows), freestanding=True) for name, rows in _FREE_STANDING.items()),
    Furniture("altar", _ALTAR, central=True),
    Furniture("pew", Stamp("chair chair"), freestanding=True, in_rows=True),
    Furniture("kneeler", Stamp("slab slab slab"), freestanding=True, in_rows=True),
    Furniture("long_pew", Stamp("chair chair chair"), freestanding=True, in_rows=True),
)

FURNITURE: Mapping[str, Furniture] = MappingProxyType({piece.name: piece for piece in _PIECES})
