"""Rooms for a small house: built-in purposes that ask for less floor, and pieces drawn to take less of it."""

from dataclasses import replace
from math import ceil

from hearth.components.furniture.built_in_pieces import FURNITURE
from hearth.components.furniture.built_in_rooms import PURPOSES
from hearth.components.furniture.piece import Furniture
from hearth.components.furniture.purpose import Purpose, piece_of
from hearth.toolkit.stamps import Stamp

#: In blocks: the inside of the narrowest house.
_NARROWEST = 3
#: The share of its usual floor that a room wants in a small house.
_FLOOR_SHARE = 0.5
#: In blocks.
_MOST_EXTRA_HEIGHT = 1
#: In a small house a room serves for more than one thing. These take the place of its `pieces`.
_PIECES = {
    "hall": ("workbench", "table_and_chair", "dresser", "stove", "settle", "cupboard", "plant", "side_table"),
    "bedroom": ("chest", "side_table", "wardrobe", "desk", "washstand", "book_stack", "plant"),
    "workshop": ("chest", "loom", "saw", "table_and_chair", "crates", "side_table"),
    "kitchen": ("counter", "chest", "table_and_chair", "washstand", "larder", "provisions", "dresser"),
}
#: The built-in pieces that are too large for a small room, drawn again. Each stands against a wall, and most are low
#: enough for a window.
_BED = ("head< foot<",)
_TABLE = ("chair< table^ / - fare",)
_DRAWINGS = {
    "hearth": ("furnace / brick_wall",),
    "range": ("smoker / brick_wall",),
    "oven": ("smoker / furnace",),
    "forge": ("blast_furnace / stone_brick_wall",),
    "cold_forge": ("blast_furnace / stone_brick_slab",),
    "stove": ("smoker / flower_pot",),
    "great_bed": ("head< foot< barrel / - - lantern",),
    "double_bed": ("barrel head< foot< / candles",),
    "bed": _BED,
    "cot": _BED,
    "wardrobe": ("barrel / drawers",),
    "washstand": ("tub",),
    "settle": ("chair^ chair^",),
    "armchair": ("chair^",),
    "fur_bench": ("slab barrel / - lantern",),
    "desk": ("desk^ chair> / candles",),
    "dresser": ("barrel / posy",),
    "cupboard": ("chiseled_bookshelf / candles",),
    "book_stack": ("books / posy",),
    "scroll_rack": ("chiseled_bookshelf / potted_bamboo",),
    "stepped_chest": ("barrel / potted_bamboo",),
    "alcove": ("barrel / potted_cherry_sapling",),
    "screen": ("slab slab",),
    "jars": ("decorated_pot",),
    "orange_tree": ("composter / bush",),
    "tiled_counter": ("barrel light_blue_glazed_terracotta / potted_cactus",),
    "rice_counter": ("barrel crafting_table / potted_bamboo",),
    "counter": ("crafting_table barrel / - fare",),
    "larder": ("barrel / barrel",),
    "provisions": ("composter / pumpkin",),
    "kneading_trough": ("table^ barrel / cake",),
    "small_table": _TABLE,
    "dining_table": _TABLE,
    "long_table": _TABLE,
    "tea_table": ("slab board / - candles",),
    "butchers_block": ("stripped_oak_log / fare",),
    "bar": ("barrel barrel / brewing_stand barrel",),
    "booth": ("chair< table^ chair> / - candles",),
    "casks": ("barrel / barrel",),
    "shop_counter": ("barrel desk^ / lantern yellow_carpet",),
    "display": ("top top / melon decorated_pot",),
    "smiths_bench": ("smithing_table tub",),
    "anvil": ("anvil>",),
    "workbench": ("crafting_table",),
    "work_table": ("desk^ crafting_table / posy",),
    "loom": ("loom",),
    "saw": ("stonecutter",),
    "quern": ("smooth_stone / grindstone[face=floor]",),
    "millstones": ("smooth_stone composter / grindstone[face=floor]",),
    "bookcase": ("books chiseled_bookshelf / books candles",),
    "map_table": ("cartography_table / candles",),
    "crates": ("barrel chest / barrel",),
    "stall": ("hay_block tub",),
    "arms_rack": ("fletching_table / lantern",),
    "altar": ("ashlar ashlar ashlar / candles brewing_stand candles",),
}
_COMPACT = {name: replace(FURNITURE[name], stamp=Stamp(*rows), freestanding=False) for name, rows in _DRAWINGS.items()}


def _smaller(purpose: Purpose) -> Purpose:
    return replace(
        purpose,
        area=ceil(purpose.area * _FLOOR_SHARE),
        min_width=min(purpose.min_width, _NARROWEST),
        extra_height=min(purpose.extra_height, _MOST_EXTRA_HEIGHT),
        main=("chest",) if purpose.name == "hall" else purpose.main,
        pieces=_PIECES.get(purpose.name, purpose.pieces),
    )


_SMALL = {purpose: _smaller(purpose) for purpose in PURPOSES.values()}
#: A bedroom that the front door opens into is where its owner also works and eats.
_BEDSIT = replace(_SMALL[PURPOSES["bedroom"]], pieces=PURPOSES["cabin"].pieces, fire="range", public=True)


#: These rooms can do with a width of two, where a program's sizes leave them no more.
_SQUEEZED = {
    purpose: replace(purpose, min_width=_NARROWEST - 1)
    for purpose in (*_SMALL.values(), _BEDSIT)
    if purpose.name in ("hall", "kitchen", "bedroom", "workshop", "study")
}
_BUILT_IN = frozenset((*_SMALL, *_SMALL.values(), _BEDSIT, *_SQUEEZED.values()))


def for_small_house(purpose: Purpose) -> Purpose:
    """A built-in purpose as a small house has it. A program's own purpose is kept as it is."""
    return _SMALL.get(purpose, purpose)


def lived_in(purpose: Purpose) -> Purpose:
    """Like `for_small_house`, for the room behind the front door."""
    return _BEDSIT if purpose is PURPOSES["bedroom"] else for_small_house(purpose)


def squeezed(purpose: Purpose) -> Purpose:
    """A small house's purpose at its very narrowest."""
    return _SQUEEZED.get(purpose, purpose)


def is_built_in(purpose: Purpose) -> bool:
    return purpose in _BUILT_IN


def compact(piece: str | Furniture) -> Furniture:
    """A piece as a small room has it."""
    piece = piece_of(piece)
    return _COMPACT.get(piece.name, piece) if piece is FURNITURE.get(piece.name) else piece
