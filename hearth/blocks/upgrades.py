"""Converting block states between 1.21.1 and other versions of the game, from 1.13 on.

Each change is listed with the data version at which the game's own upgrader makes it. A property that a block gained is
listed with the version of the first release that has it; the game gives it the default value.
"""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from functools import cache

from hearth.blocks.registry import KINDS
from hearth.blocks.state import State, block
from hearth.geometry import SIDES

Properties = dict[str, str]

#: Minecraft Java 1.21.1.
DATA_VERSION = 3955

_WOODS_OF_1_13 = ("oak", "spruce", "birch", "jungle", "acacia", "dark_oak")
#: For each data version, the blocks that got new names in it.
_RENAMES: dict[int, dict[str, str]] = {
    1475: {"flowing_water": "water", "flowing_lava": "lava"},
    1484: {"sea_grass": "seagrass", "tall_sea_grass": "tall_seagrass"},
    1487: {"prismarine_bricks_slab": "prismarine_brick_slab", "prismarine_bricks_stairs": "prismarine_brick_stairs"},
    1490: {"melon_block": "melon"},
    1510: {
        "portal": "nether_portal",
        "mob_spawner": "spawner",
        **{f"{wood}_bark": f"{wood}_wood" for wood in _WOODS_OF_1_13},
        **{f"stripped_{wood}_bark": f"stripped_{wood}_wood" for wood in _WOODS_OF_1_13},
    },
    1802: {"stone_slab": "smooth_stone_slab", "sign": "oak_sign", "wall_sign": "oak_wall_sign"},
    2209: {"bee_hive": "beehive"},
    2508: {"warped_fungi": "warped_fungus", "crimson_fungi": "crimson_fungus"},
    2528: {
        "soul_fire_torch": "soul_torch",
        "soul_fire_wall_torch": "soul_wall_torch",
        "soul_fire_lantern": "soul_lantern",
    },
    2680: {"grass_path": "dirt_path"},
    2700: {"cave_vines_head": "cave_vines", "cave_vines_body": "cave_vines_plant"},
    2717: {"azalea_leaves_flowers": "flowering_azalea_leaves"},
    3692: {"grass": "short_grass"},
}
#: Names from after 1.21.1, with the name that 1.21.1 has for the same block.
_LATER_NAMES = {"iron_chain": "chain"}
#: The data version of a release, a property, and the blocks that gained it there.
_GAINED: tuple[tuple[int, str, tuple[str, ...]], ...] = (
    (1628, "waterlogged", ("*_coral", "conduit")),
    (1628, "unstable", ("tnt",)),
    (2225, "powered", ("bell",)),
    (2578, "waterlogged", ("lantern", "soul_lantern")),
    (2578, "axis", ("chain",)),
    (2724, "waterlogged", ("rail", "*_rail")),
    (3105, "waterlogged", ("*_leaves",)),
    (3463, "cracked", ("decorated_pot",)),
    (3578, "waterlogged", ("barrier",)),
    (3578, "powered", ("*_skull", "*_head")),
    (3837, "ominous", ("trial_spawner", "vault")),
)
_WALL_HEIGHTS_SINCE = 2503
_JIGSAW_ORIENTATIONS_SINCE = 2518
_REDSTONE_DOTS_SINCE = 2531
_WATER_CAULDRONS_SINCE = 2679
_TWO_TORCHFLOWER_AGES_SINCE = 3463
_WALL_ARMS = {"true": "low", "false": "none"}
_JIGSAW_ORIENTATIONS = {"down": "down_south", "up": "up_north", **{side: f"{side}_up" for side in SIDES}}


def upgraded(name: str, properties: Mapping[str, str], data_version: int) -> tuple[str, Properties]:
    """The name and properties that 1.21.1 has for a state of `data_version`. An invalid state stays invalid.

    A `data_version` of 0 means that the version is unknown. Then only what cannot be a state of 1.21.1 is changed.
    """
    changed = dict(properties)
    if data_version > DATA_VERSION:
        return _from_later_version(name, changed)
    if data_version == DATA_VERSION:
        return name, changed
    if not data_version:
        name = modern_name(name)
    for since, renames in _RENAMES.items():
        if 0 < data_version < since:
            name = renames.get(name, name)
    if name not in KINDS:
        return name, changed
    name = _convert_properties(name, changed, data_version)
    defaults = block(name).properties
    return name, {key: defaults[key] for key in _gained_after(name, data_version)} | changed


def downgraded(state: State, data_version: int) -> tuple[str, Properties]:
    """The name and properties that an earlier version has for a state. That version must have the block."""
    name, gained = state.name, _gained_after(state.name, data_version)
    properties = {key: value for key, value in state.properties.items() if key not in gained}
    if name.endswith("_wall") and data_version < _WALL_HEIGHTS_SINCE:
        properties.update({side: "false" if properties[side] == "none" else "true" for side in SIDES})
    elif name in ("cauldron", "water_cauldron") and data_version < _WATER_CAULDRONS_SINCE:
        return "cauldron", {"level": properties.get("level", "0")}
    old_names = {new: old for since, names in _RENAMES.items() if data_version < since for old, new in names.items()}
    return old_names.get(name, name), properties


def modern_name(name: str) -> str:
    """The name in 1.21.1 of a block that is named as in any version. An unknown name is returned unchanged."""
    if name in KINDS:
        return name
    return next((names[name] for names in (*_RENAMES.values(), _LATER_NAMES) if name in names), name)


def _from_later_version(name: str, properties: Properties) -> tuple[str, Properties]:
    if name == "note_block" and properties.get("instrument", "").startswith("trumpet"):
        properties["instrument"] = "harp"  # what copper gives in 1.21.1
    return _LATER_NAMES.get(name, name), properties


def _convert_properties(name: str, properties: Properties, data_version: int) -> str:
    """Update, in place, the properties whose meaning has changed. Returns the block's name, which may change too."""
    if name.endswith("_wall") and data_version < _WALL_HEIGHTS_SINCE:
        properties.update({side: _WALL_ARMS[properties[side]] for side in SIDES if properties.get(side) in _WALL_ARMS})
    elif name == "jigsaw" and data_version < _JIGSAW_ORIENTATIONS_SINCE and "facing" in properties:
        facing = properties.pop("facing")
        properties["orientation"] = _JIGSAW_ORIENTATIONS.get(facing, facing)
    elif name == "redstone_wire" and 0 < data_version < _REDSTONE_DOTS_SINCE:
        properties.update(_implied_wire_arms(properties))
    elif name == "cauldron" and data_version < _WATER_CAULDRONS_SINCE and "level" in properties:
        if properties["level"] != "0":
            return "water_cauldron"
        del properties["level"]
    elif name == "torchflower_crop" and data_version < _TWO_TORCHFLOWER_AGES_SINCE and properties.get("age") == "2":
        properties["age"] = "1"
    return name


def _implied_wire_arms(properties: Mapping[str, str]) -> Properties:
    """The arms that redstone dust has although nothing joins them: it runs on straight, and alone it is a cross."""
    arms = {}
    for along, across in ((("north", "south"), ("east", "west")), (("east", "west"), ("north", "south"))):
        if all(properties.get(side, "none") == "none" for side in across):
            arms.update({side: "side" for side in along if properties.get(side) == "none"})
    return arms


@cache
def _gained_after(name: str, data_version: int) -> tuple[str, ...]:
    """The properties that a block gained after a data version."""
    return tuple(
        key
        for since, key, patterns in _GAINED
        if data_version < since and key in KINDS[name].properties and any(fnmatchcase(name, each) for each in patterns)
    )
