"""Single blocks from before 1.13, given by name and data value or by name and properties."""

from collections.abc import Mapping

from nbtlib import Compound

from hearth.blocks import State, block
from hearth.blocks.block_entity import DYES
from hearth.blocks.registry import KINDS, NAMESPACE
from hearth.blocks.upgrades import downgraded
from hearth.formats.encoding.lenient_nbt import number, text
from hearth.formats.legacy.table import table
from hearth.formats.palette import entry_of

#: Minecraft Java 1.13.2.
FLATTENED_VERSION = 1631
DATA_VALUES = 16

_COLOURS = " ".join(DYES).replace("light_gray", "silver")
_WOODS = "oak spruce birch jungle acacia dark_oak"
_SLAB_STONES = "stone sandstone wood_old cobblestone brick stone_brick nether_brick quartz"
_MUSHROOM_SIDES = (
    "all_inside north_west north north_east west center east south_west south south_east "
    "stem - - - all_outside all_stem"
)
#: By block, the property that chose among what are now different blocks, and its values in the order of their data.
_KINDS_BY_DATA = {
    "stone": ("variant", "stone granite smooth_granite diorite smooth_diorite andesite smooth_andesite"),
    "dirt": ("variant", "dirt coarse_dirt podzol"),
    "sand": ("variant", "sand red_sand"),
    "sapling": ("type", _WOODS),
    "sponge": ("wet", "false true"),
    "sandstone": ("type", "sandstone chiseled_sandstone smooth_sandstone"),
    "red_sandstone": ("type", "red_sandstone chiseled_red_sandstone smooth_red_sandstone"),
    "tallgrass": ("type", "dead_bush tall_grass fern"),
    "red_flower": (
        "type",
        "poppy blue_orchid allium houstonia red_tulip orange_tulip white_tulip pink_tulip oxeye_daisy",
    ),
    "double_plant": ("variant", "sunflower syringa double_grass double_fern double_rose paeonia"),
    "monster_egg": ("variant", "stone cobblestone stone_brick mossy_brick cracked_brick chiseled_brick"),
    "stonebrick": ("variant", "stonebrick mossy_stonebrick cracked_stonebrick chiseled_stonebrick"),
    "cobblestone_wall": ("variant", "cobblestone mossy_cobblestone"),
    "quartz_block": ("variant", "default chiseled lines_y lines_x lines_z"),
    "prismarine": ("variant", "prismarine prismarine_bricks dark_prismarine"),
    "anvil": ("damage", "0 - - - 1 - - - 2"),
    "cauldron": ("level", "0 1 2 3"),
    "flower_pot": ("legacy_data", " ".join(map(str, range(DATA_VALUES)))),
    "lever": ("facing", "down_x east west south north up_z up_x down_z"),
    "skull": ("facing", "down up north south west east"),
    **dict.fromkeys(("stone_button", "wooden_button"), ("facing", "down east west south north up")),
    **dict.fromkeys(("torch", "redstone_torch", "unlit_redstone_torch"), ("facing", "- east west south north up")),
    **dict.fromkeys(("planks", "log", "leaves", "wooden_slab", "double_wooden_slab"), ("variant", _WOODS)),
    **dict.fromkeys(("log2", "leaves2"), ("variant", "acacia dark_oak")),
    **dict.fromkeys(("stone_slab", "double_stone_slab"), ("variant", _SLAB_STONES)),
    **dict.fromkeys(("brown_mushroom_block", "red_mushroom_block"), ("variant", _MUSHROOM_SIDES)),
    **dict.fromkeys(("wool", "carpet", "stained_glass", "stained_glass_pane"), ("color", _COLOURS)),
    **dict.fromkeys(("stained_hardened_clay", "concrete", "concrete_powder"), ("color", _COLOURS)),
}
#: What a property that no longer exists added to the data value.
_DATA_BITS = {("axis", "none"): 12, ("decayable", "false"): 4, ("seamless", "true"): 8}
_TOP_SLAB_BIT = 8


def state_for_data(name: str, data: int) -> State | None:
    """Return the state of 1.21.1 for an old name and data value, or None if 1.12 had no block of that name."""
    states = table().states.get(name)
    return block(states[data % DATA_VALUES]) if states else None


def state_for_properties(name: str, properties: Mapping[str, str]) -> State | None:
    """As `state_for_data`, for an old name with properties, as structures and litematics of 1.12 have them."""
    key, listed = _KINDS_BY_DATA.get(name, ("", ""))
    kinds = listed.split()
    data = kinds.index(properties[key]) if properties.get(key) in kinds else 0
    data += sum(_DATA_BITS.get(pair, 0) for pair in properties.items())
    if "slab" in name and properties.get("half") == "top":
        data += _TOP_SLAB_BIT
    state = state_for_data(name, data)
    return state and with_usable(state, properties)


def with_usable(state: State, properties: Mapping[str, str]) -> State:
    """Return the state with those of the given properties set that its block can have."""
    layout = KINDS[state.name].properties
    return state.but(
        **{key: value for key, value in properties.items() if key in layout and value in layout[key].values}
    )


def state_in_tag(tag: Compound, block_key: str, data_key: str) -> State | None:
    """A block that NBT gives by number or by name, as that in a flower pot or a falling block."""
    name = text(tag, block_key).removeprefix(NAMESPACE) or table().block_names.get(number(tag, block_key), "")
    return state_for_data(name, number(tag, data_key))


def flattened_entry(state: State) -> Compound:
    """The palette entry that 1.13.2 has for a state."""
    return entry_of(*downgraded(state, FLATTENED_VERSION))
