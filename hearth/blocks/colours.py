"""A colour for every block, chosen by the material in its name. None is sampled from the game's textures."""

import re
from functools import cache

Colour = tuple[int, int, int]


def _table(text: str) -> dict[str, Colour]:
    """Parse a table in which each entry is some names, followed by the hexadecimal colour that they share."""
    entries = re.findall(r"([a-z_\s]+)#(\w{6})", text)
    return {name: rgb(code) for names, code in entries for name in names.split()}


def rgb(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code)
    return red, green, blue


def mixed(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


DYES = _table("""
    white #ecece8  light_gray #9a9a94  gray #4a4e52  black #222226  brown #78502e  red #b0302a  orange #e87c22
    yellow #f2c636  lime #7cbc2c  green #56722a  cyan #1f8c94  light_blue #52aede  blue #3848a4  purple #7c36ac
    magenta #bc4cb4  pink #ec94b0
""")
TIMBER = _table("""
    oak #b08c56  spruce #7a5834  birch #d2c088  jungle #ac7c58  acacia #b46036  dark_oak #4e3420  mangrove #7e3a34
    cherry #e4b6ae  bamboo #ccb658  crimson #74364e  warped #2e706c
""")
BARK = _table("""
    oak #6e5636  spruce #46301c  birch #dcdad0  jungle #5e4a24  acacia #6c665c  dark_oak #40301e  mangrove #58442c
    cherry #42282e  bamboo #7c9238  crimson #642430  warped #3e4458
""")
_LEAVES = _table("""
    oak #528c32  spruce #38644a  birch #769c48  jungle #44962c  acacia #6c9430  dark_oak #3e7428  mangrove #4c8434
    cherry #f0b4d0  azalea #668e36  flowering_azalea #809050
""")
_PATINA = _table("exposed #a88470  weathered #6ea078  oxidized #54a88c")
_CORALS = _table("dead #88827c  tube #3c5cd0  brain #d462a4  bubble #a42ca8  fire #b42c38  horn #dcc848")
_MATERIALS = _table("""
    stone cobblestone furnace dispenser dropper observer piston lever stonecutter grindstone crafter #888888
    smooth_stone repeater comparator lodestone #a4a4a4  andesite #8e908e  diorite #c8c8c6  granite #a06e5a
    gravel #8c8480  bedrock #505050  tuff #70726a  calcite #e4e4de  dripstone #8c705e  clay #a2a8b6
    deepslate smoker blast_furnace #525258  basalt #56565c  blackstone #342e36  obsidian dragon_egg ender_chest #221a34
    brick bricks flower_pot decorated_pot #a45c48  terracotta #a0624a  mud #443e40
    packed_mud mud_brick mud_bricks #967456
    sand sandstone #dece9c  red_sand red_sandstone #be6c2c  end_stone end_portal_frame #dee0a6  purpur chorus #a47ca8
    quartz #eee8e0  prismarine #62a496  dark_prismarine #386454  netherrack nether_gold nether_quartz #723230
    nether_brick nether_bricks #381e22  red_nether_brick red_nether_bricks #541418  nether_wart #86181a
    soul_sand soul_soil #544032  magma #a04818  warped_wart warped_nylium warped_roots warped_fungus #22887c
    nether_sprouts twisting_vines #24988a  crimson_nylium crimson_roots crimson_fungus weeping_vines #942428
    dirt hanging_roots #8a6444  coarse_dirt #7e5c40  podzol #664824  farmland #64442a  dirt_path #ac9058
    mycelium #786a74  grass_block #74a648  grass fern #6ca040  moss azalea #648a34
    vine vines lily_pad dripleaf cactus #48822e
    seagrass kelp sea_pickle #3c8040  dried_kelp #38422c  sugar_cane #94c464  lichen #7c9484  dead_bush #866030
    sapling propagule stem crop carrots potatoes beetroots bush #58982e  wheat #dcbc58  hay #d0ac38  cocoa #9c5c28
    pumpkin #dc8220  jack_o_lantern #f0a030  melon #78a02c  brown_mushroom #9c785a  red_mushroom #cc3630
    mushroom_stem #d4cec0  sponge #ccc450  water bubble_column #3a78c4  lava fire #f47c1c  soul_fire #58d8e4
    snow cobweb tripwire cake #f6f8fa  ice #9cc0f4  blue_ice #78a8f4  glass beacon #cce6ee  tinted_glass #342c3c
    iron heavy_weighted #d4d4d4  iron_bars rail tripwire_hook #80828a  raw_iron #b0947a  copper lightning_rod #c4704e
    chain anvil cauldron hopper heavy_core netherite spawner vault brewing_stand smithing_table #44464e
    gold bell light_weighted #f4ce44  diamond #68e4dc  emerald #38c864  lapis #284c9c  coal #202022
    redstone tnt #b82418  redstone_lamp #946038  amethyst #946ccc  ancient_debris #644840  sculk #14303a
    torch lantern glowstone shroomlight campfire #ffcc68  soul_torch soul_wall_torch soul_lantern soul_campfire #7ce0ec
    sea_lantern end_rod conduit #cce4dc  ochre #f6e8b4  verdant #d8f0cc  pearlescent #f0dcec  candle #ecd8a8
    bone skull egg target #dedac4  head #708858  player_head player_wall_head piglin #c8906c  wither dragon #2c2a2e
    slime #78c464  honey honeycomb bee_nest #eaaa34  frogspawn #6c645c  shulker #946a98
    chest barrel composter jukebox note_block daylight_detector #946c38  ladder scaffolding beehive #b89458
    table bookshelf lectern loom #a07c4c  enchanting_table respawn_anchor #44284c  nether_portal #7024cc
    end_portal end_gateway #0c1018  command_block structure jigsaw barrier light air #a08c98
    dandelion sunflower #f8d430  poppy rose_bush red_tulip sweet_berry_bush #d42c28  blue_orchid #38acec
    allium lilac #c088dc  azure_bluet oxeye_daisy white_tulip lily_of_the_valley #f4f4ec  cornflower #5070e4
    orange_tulip torchflower #f08c28  pink_tulip peony pink_petals spore_blossom #f0b0d4  pitcher_plant #7c88cc
""")
_BAKED_CLAY = rgb("906048")
_DYED = "wool|carpet|bed|banner|wall_banner|candle|concrete|terracotta|glazed|stained|shulker"


@cache
def colour_of(name: str) -> Colour:
    """The main colour of a block."""
    if dyed := re.match(f"({'|'.join(DYES)})_({_DYED})", name):
        dye = DYES[dyed[1]]
        if dyed[2] != "terracotta":
            return dye
        return mixed(dye, _BAKED_CLAY, 0.35 if dyed[1] == "white" else 0.55)
    if name.startswith("potted_"):
        return colour_of(name.removeprefix("potted_"))
    if name.endswith("_leaves"):
        return _LEAVES[name.removesuffix("_leaves")]
    if "coral" in name:
        return _CORALS[name.partition("_")[0]]
    if name.endswith("_ore"):
        return mixed(_MATERIALS["deepslate" if "deepslate" in name else "stone"], _named(_MATERIALS, name), 0.3)
    if name.startswith("mossy_"):
        return mixed(colour_of(name.removeprefix("mossy_")), _MATERIALS["moss"], 0.35)
    if _keys(_PATINA, name):
        return _named(_PATINA, name)
    if _keys(TIMBER, name) and not re.search("sapling|propagule|fungus|nylium|wart|(crimson|warped)_roots", name):
        in_bark = re.search("(_log|_wood|_stem|_hyphae|_roots|^bamboo_block|^bamboo)$", name) and "stripped" not in name
        return _named(BARK if in_bark else TIMBER, name)
    return _MATERIALS["stem"] if name.endswith(("pumpkin_stem", "melon_stem")) else _named(_MATERIALS, name)


def _keys(table: dict[str, Colour], name: str) -> list[str]:
    """Return the keys that occur in a block's name as whole words."""
    return [key for key in table if f"_{key}_" in f"_{name}_"]


def _named(table: dict[str, Colour], name: str) -> Colour:
    """Return the colour of the key that best matches a name: the longest phrase, and then the earliest word.

    So `stone_bricks` take the colour of stone.
    """
    return table[max(_keys(table, name), key=lambda key: (key.count("_"), -name.index(key)))]
