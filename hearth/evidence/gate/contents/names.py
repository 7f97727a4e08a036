"""The game's names for blocks, items and entities, from before 1.11 to 26.x, and what the gate makes of each.

The lists of other versions' names were taken from minecraft-data by PrismarineJS (MIT licence).
"""

import re

from hearth.blocks import parse_state
from hearth.blocks.later_blocks import COLOURS, LATER_WOODS, WOODS, is_later_block
from hearth.blocks.registry import KINDS, STACK_SIZES
from hearth.blocks.upgrades import modern_name
from hearth.formats.legacy.entities import modern_entity_name
from hearth.formats.legacy.table import table


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def plain_name(name: str) -> str:
    """Remove the namespace "minecraft" from a name. A mod's name keeps its own."""
    return name.removeprefix("minecraft:").removeprefix(":")


#: Earlier names that the readers of old files have no need to upgrade: of two block entities, an item and an entity.
_OTHER_OLD_NAMES = {
    "control": "command_block",
    "structure": "structure_block",
    "totem": "totem_of_undying",
    "minecart_mob_spawner": "spawner_minecart",
}
#: Before 1.8 an item is a number. These are the ones that the gate does not take for ordinary.
_NUMBERED = {
    7: "bedrock",
    10: "lava",
    11: "lava",
    46: "tnt",
    51: "fire",
    52: "spawner",
    57: "diamond_block",
    119: "end_portal",
    120: "end_portal_frame",
    137: "command_block",
    138: "beacon",
    166: "barrier",
    209: "end_gateway",
    210: "repeating_command_block",
    211: "chain_command_block",
    255: "structure_block",
    264: "diamond",
    327: "lava_bucket",
    383: "spawn_egg",
    399: "nether_star",
    407: "tnt_minecart",
    422: "command_block_minecart",
    426: "end_crystal",
    443: "elytra",
    449: "totem_of_undying",
    453: "knowledge_book",
}
NUMBERED_ITEM = "item of an early version"


def current_name(name: str) -> str:
    """Return the name in today's game. Before 1.11, entities and block entities had names such as PrimedTnt."""
    name = plain_name(name)
    if ":" in name or name in KINDS or name in STACK_SIZES:
        return name
    name = modern_name(modern_entity_name(name))
    if name not in KINDS and name not in table().entity_names.values() and (states := table().states.get(name)):
        return parse_state(states[0])[0]
    return _OTHER_OLD_NAMES.get(name, name)


def numbered_item(number: int) -> str:
    in_the_game = 0 <= number <= 453 or 2256 <= number <= 2267
    return _NUMBERED.get(number, NUMBERED_ITEM if in_the_game else f"item {number}")


_OTHER_ITEMS = words("""
    banner boat bordure_indented_banner_pattern blue_egg brown_egg cactus_green chorus_fruit_popped cooked_fish
    dandelion_yellow dye field_masoned_banner_pattern firework_charge fireworks fish music_disc_lava_chicken
    music_disc_tears music_disc_bounce netherbrick resin_brick rose_red scute speckled_melon
""")
_ITEM_FAMILIES = re.compile(
    rf"{COLOURS}_(bundle|harness|cushion)|copper_(axe|boots|chestplate|helmet|hoe|leggings|nugget|pickaxe|shovel|sword)"
    r"|(wooden|stone|copper|iron|golden|diamond|netherite)_(spear|horse_armor|nautilus_armor)"
    r"|record_(11|13|blocks|cat|chirp|far|mall|mellohi|stal|strad|wait|ward)"
)


def is_block(name: str) -> bool:
    """Whether some version of the game has a block of this name. An old one's may now be an item's or a mob's."""
    return name in KINDS or is_later_block(name) or name in table().states


def is_item(name: str) -> bool:
    listed = name in _OTHER_ITEMS or name == NUMBERED_ITEM or re.sub(LATER_WOODS, "oak", name) in STACK_SIZES
    return listed or bool(_ITEM_FAMILIES.fullmatch(name)) or is_block(name)


AIRS = words("air cave_air void_air structure_void")
#: Each kind of fire, and the blocks on which it burns in one place.
FIRE_BASES = {"fire": words("netherrack magma_block"), "soul_fire": words("soul_sand soul_soil")}
#: They flow, fall, hurt or trap. In a schematic the rules of `hearth check` see what holds them.
LOOSE_BLOCKS = re.compile(
    r"water|bubble_column|(red_|suspicious_)?sand|(suspicious_)?gravel|.*concrete_powder|.*anvil|pointed_dripstone"
    r"|sulfur_spike|potent_sulfur|dragon_egg|powder_snow|cobweb|magma_block|cactus|sweet_berry_bush|wither_rose"
    r"|(soul_)?campfire|nether_portal|infested_.*|(crying_)?obsidian|frosted_ice|sculk_catalyst|creaking_heart|lava_cauldron"
)
PRECIOUS_BLOCKS = words("""
    diamond_block diamond_ore deepslate_diamond_ore netherite_block ancient_debris beacon conduit dragon_egg heavy_core
    wither_skeleton_skull wither_skeleton_wall_skull dragon_head dragon_wall_head
""")
#: Builders decorate with these, and land has the ores in it, so there may be more of them.
COSTLY_BLOCKS = re.compile(
    r"(raw_)?(gold|iron|emerald|lapis)_block|(deepslate_)?(gold|iron|emerald|lapis)_ore"
    rf"|({COLOURS}_)?shulker_box|enchanting_table|lodestone"
)
#: Nine of these make a costly block.
COSTLY_NINTHS = words("emerald gold_ingot iron_ingot raw_gold raw_iron")
#: Villagers sell these. Each is worth the diamonds that it is made of.
DIAMOND_GEAR = {
    "diamond_shovel": 1,
    "diamond_spear": 1,
    "diamond_sword": 2,
    "diamond_hoe": 2,
    "diamond_axe": 3,
    "diamond_pickaxe": 3,
    "diamond_boots": 4,
    "diamond_helmet": 5,
    "diamond_leggings": 7,
    "diamond_chestplate": 8,
}
#: Roughly, in diamonds. It only has to tell a player's savings from a fortune.
WORTH = {
    **dict.fromkeys(("diamond", "diamond_ore", "deepslate_diamond_ore", "netherite_scrap", "ancient_debris"), 1),
    **dict.fromkeys(("emerald_block", "shulker_shell", "wither_skeleton_skull", "gold_block"), 1),
    **dict.fromkeys(("netherite_ingot", "totem_of_undying", "trident", "netherite_upgrade_smithing_template"), 4),
    **dict.fromkeys((f"netherite_{each}" for each in ("sword", "axe", "pickaxe", "shovel", "hoe", "spear")), 4),
    **dict.fromkeys((f"netherite_{each}" for each in ("helmet", "chestplate", "leggings", "boots")), 8),
    **DIAMOND_GEAR,
    **dict.fromkeys(
        (f"{kind}_{mount}_armor" for kind in ("diamond", "netherite") for mount in ("horse", "nautilus")), 4
    ),
    **dict.fromkeys(("conduit", "heart_of_the_sea", "dragon_head"), 4),
    "enchanting_table": 2,
    "diamond_block": 9,
    **dict.fromkeys(("elytra", "nether_star", "beacon", "enchanted_golden_apple", "mace", "heavy_core"), 16),
    **dict.fromkeys(("netherite_block", "dragon_egg"), 36),
}

PEACEFUL_MOBS = words("""
    allay armadillo axolotl bat bee camel cat chicken cod copper_golem cow dolphin donkey fox frog glow_squid goat
    happy_ghast horse iron_golem llama mooshroom mule nautilus ocelot panda parrot pig polar_bear pufferfish rabbit
    salmon sheep skeleton_horse sniffer snow_golem squid strider tadpole trader_llama tropical_fish turtle villager
    wandering_trader wolf zombie_horse
""")
#: Farms keep a few of these, and a night brings the like anyway.
COMMON_MONSTERS = words("""
    zombie zombie_villager husk drowned zombified_piglin piglin skeleton stray bogged parched spider endermite slime
    magma_cube pillager witch shulker enderman cave_spider hoglin
""")
_OBJECTS = words("""
    armor_stand item_frame glow_item_frame painting leash_knot minecart chest_minecart furnace_minecart hopper_minecart
    item experience_orb arrow spectral_arrow trident snowball egg block_display item_display text_display marker
    interaction mannequin cushion
""")
MISSILES = words("arrow spectral_arrow trident")
_BOATS = re.compile(rf"({WOODS}_)?(chest_)?(boat|raft)")


def is_harmless_object(name: str) -> bool:
    return name in _OBJECTS or bool(_BOATS.fullmatch(name))


#: The highest level that the game gives, where that is not 1.
ENCHANTMENT_LEVELS = {
    **dict.fromkeys(words("sharpness smite bane_of_arthropods efficiency power impaling density"), 5),
    **dict.fromkeys(words("protection fire_protection blast_protection projectile_protection feather_falling"), 4),
    **dict.fromkeys(words("piercing breach"), 4),
    **dict.fromkeys(words("respiration thorns depth_strider soul_speed swift_sneak looting sweeping sweeping_edge"), 3),
    **dict.fromkeys(words("unbreaking fortune luck_of_the_sea lure loyalty riptide quick_charge wind_burst lunge"), 3),
    **dict.fromkeys(words("frost_walker knockback fire_aspect punch"), 2),
}
#: The most that any mob has of these attributes, by nature, where that is more than 1.
ATTRIBUTES = {
    "max_health": 100,
    "follow_range": 100,
    "attack_damage": 15,
    "attack_knockback": 2,
    "attack_speed": 4,
    "armor": 20,
    "armor_toughness": 12,
    "movement_speed": 2.5,
    "jump_strength": 1.1,
    "step_height": 2,
    "scale": 2,
    "safe_fall_distance": 10,
    "max_absorption": 20,
    "tempt_range": 16,
    "camera_distance": 8,
    "swim_speed": 2,
    "name_tag_distance": 64,
    "nameplate_distance": 64,
    "below_name_distance": 10,
}
MONSTER_ATTRIBUTES = {"max_health": 50, "attack_damage": 7, "movement_speed": 0.7}
#: Small ones, which neither cover the screen nor give off others.
PARTICLES = words("""
    angry_villager ash block bubble bubble_pop campfire_cosy_smoke cherry_leaves cloud composter crimson_spore crit
    dolphin dripping_honey dripping_lava dripping_water dust dust_color_transition effect electric_spark enchant
    enchanted_hit end_rod entity_effect falling_dust falling_water firefly firework flame glow happy_villager heart
    item large_smoke lava mycelium nautilus note poof portal rain reverse_portal scrape small_flame smoke snowflake
    soul soul_fire_flame splash spore_blossom_air totem_of_undying warped_spore wax_off wax_on white_ash witch
""")
