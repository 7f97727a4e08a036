"""What each block needs of its neighbours in order not to break, fall or turn into another. Light is left out."""

from collections.abc import Callable
from functools import cache

from hearth.blocks.classes import CORALS, DIRT, SAND, air, replaceable, solid, sturdy, wet
from hearth.blocks.faces import WHOLE, covers, touches
from hearth.blocks.light import opacity
from hearth.blocks.neighbours.needs import (
    Need,
    each,
    either,
    firm_centre,
    firm_rim,
    impossible,
    one_at,
    one_of_blocks,
    solid_block,
    sturdy_face,
    whole_face,
)
from hearth.blocks.selection import having, named
from hearth.blocks.state import State
from hearth.geometry import OPPOSITE, SIDES, STEP
from hearth.geometry.keys import Mask

Rule = Callable[[State], Need]

FIELD_PLANTS = (
    *("*_sapling", "*_tulip", "allium", "azure_bluet", "blue_orchid", "cornflower", "dandelion", "lily_of_the_valley"),
    *("oxeye_daisy", "poppy", "torchflower", "lilac", "peony", "pitcher_plant", "rose_bush", "sunflower"),
    *("short_grass", "tall_grass", "fern", "large_fern", "pink_petals", "sweet_berry_bush"),
)
CROPS = ("wheat", "carrots", "potatoes", "beetroots", "*_crop", "*melon_stem", "*pumpkin_stem")
_SOIL = (*DIRT, "farmland")


def _always(need: Callable[[], Need]) -> Rule:
    """A rule whose need is the same for every state. The need is created on first use."""
    made = cache(need)
    return lambda _: made()


def _on(what: str, *patterns: str) -> Rule:
    """The rule that the block below matches one of the patterns."""
    return _always(lambda: one_of_blocks("down", what, *patterns))


def _behind(state: State) -> str:
    return OPPOSITE[state["facing"]]


def _switch(state: State) -> Need:
    return sturdy_face({"floor": "down", "ceiling": "up"}.get(state["face"], _behind(state)))


def _bell(state: State) -> Need:
    if state["attachment"] == "ceiling":
        return firm_centre("up")
    return sturdy_face("down" if state["attachment"] == "floor" else state["facing"])


def _rail(state: State) -> Need:
    uphill = state["shape"].removeprefix("ascending_")
    return each(firm_rim("down"), firm_rim(uphill)) if uphill in SIDES else firm_rim("down")


def _piston_head(state: State) -> Need:
    base = named("sticky_piston" if state["type"] == "sticky" else "piston") & having("extended", "true")
    return one_at(_behind(state), base & having("facing", state["facing"]), "its extended piston")


def _scaffolding() -> Need:
    frames = named("scaffolding")
    stacked = one_at("down", frames & ~having("distance", "7"))
    near = frames & ~having("distance", "6", "7")
    wanted = "a sturdy face below, or scaffolding that is within 6 steps of one"
    return either(sturdy_face("down"), stacked, *(one_at(side, near) for side in SIDES), wanted=wanted)


def _snow() -> Need:
    bed = covers("up", WHOLE) | sturdy("up") | named("honey_block")
    return one_at("down", bed & ~named("ice", "packed_ice", "barrier"), "a whole top other than ice")


def _uncovered() -> Need:
    return one_at("up", ~solid() | named("*_fence_gate", "moving_piston"), "no solid block")


def _resting() -> Need:
    return one_at("down", ~replaceable(), "a block to stop its fall")


def _dry_powder() -> Need:
    dry = ~named("water", "bubble_column")
    return each(_resting(), each(*(one_at(direction, dry) for direction in STEP), wanted="no water against it"))


def _clinging(state: State) -> Need:
    faces = [direction for direction in STEP if state.properties.get(direction) == "true"]
    return each(*(_hold(state.name, face) for face in faces)) if faces else impossible("at least one face")


@cache
def _hold(name: str, face: str) -> Need:
    if name == "vine" and face != "up":
        return either(whole_face(face), one_at("up", named("vine") & having(face, "true"), "a vine on that side"))
    return whole_face(face)


def _fire(state: State) -> Need:
    fuel = [one_at(face, ~air()) for face in STEP if state.properties.get(face) == "true"]
    return either(sturdy_face("down"), *fuel, wanted="a sturdy face below or something to burn")


def _stalk(direction: str, plant: str) -> Rule:
    return _always(lambda: either(sturdy_face(direction), one_of_blocks(direction, plant, plant, f"{plant}_plant")))


def _seabed(*also: str) -> Need:
    return one_at("down", sturdy("up") & ~named("magma_block") | named(*also), "a sturdy face other than magma")


def _dripstone(state: State) -> Need:
    root = OPPOSITE[state["vertical_direction"]]
    alike = named("pointed_dripstone") & having("vertical_direction", state["vertical_direction"])
    return either(sturdy_face(root), one_at(root, alike, "more dripstone"))


def _watered() -> Need:
    return either(*(one_at(direction, wet()) for direction in STEP), wanted="water against it")


def _coral(state: State) -> Need:
    held = sturdy_face(_behind(state) if "facing" in state else "down")
    return held if state.name.startswith("dead_") or state["waterlogged"] == "true" else each(held, _watered())


def _propagule(state: State) -> Need:
    if state["hanging"] == "true":
        return one_of_blocks("up", "mangrove leaves", "mangrove_leaves")
    return one_of_blocks("down", "soil or clay", *_SOIL, "clay")


def _small_dripleaf(state: State) -> Need:
    if state["waterlogged"] == "true":
        return one_of_blocks("down", "soil or clay", *_SOIL, "clay")
    return one_of_blocks("down", "clay or moss", "clay", "moss_block")


def _dripleaf_stem() -> Need:
    root = one_of_blocks("down", "soil, clay or more stem", *_SOIL, "clay", "big_dripleaf_stem")
    return each(root, one_of_blocks("up", "its leaf", "big_dripleaf", "big_dripleaf_stem"))


def _dead_bush() -> Need:
    clay = named("*terracotta") & ~named("*_glazed_terracotta")
    return one_at("down", named(*DIRT, *SAND) | clay, "soil, sand or terracotta")


def _sugar_cane() -> Need:
    water = wet() | named("frosted_ice")
    shore = each(one_at("down", named(*DIRT, *SAND)), either(*(one_at(f"down_{side}", water) for side in SIDES)))
    return either(one_at("down", named("sugar_cane")), shore, wanted="soil or sand beside water below")


def _cactus() -> Need:
    clear = ~(solid() | named("lava"))
    clear_sides = (one_at(side, clear) for side in SIDES)
    space = each(*clear_sides, one_at("up", ~named("water", "lava")), wanted="space around it")
    return each(one_of_blocks("down", "sand or cactus", *SAND, "cactus"), space)


def _still_water() -> Mask:
    return wet() & ~(named("water") & ~having("level", "0"))


def _chorus_plant() -> Need:
    root = named("chorus_plant", "end_stone")
    stem = named("chorus_plant")
    branch = either(*(each(one_at(side, stem), one_at(f"down_{side}", root)) for side in SIDES))
    unbranched = each(*(one_at(side, ~stem) for side in SIDES))
    slim = either(one_at("up", air()), one_at("down", air()), unbranched)
    return each(slim, either(one_at("down", root), branch), wanted="a stem that leads to end stone")


def _chorus_flower() -> Need:
    stem, empty = named("chorus_plant"), air()
    tips = [each(*(one_at(other, stem if other == side else empty) for other in (*SIDES, "down"))) for side in SIDES]
    return either(one_at("down", named("chorus_plant", "end_stone")), *tips, wanted="end stone below or one stem")


#: Block patterns and their rules. The first match counts.
RULES: dict[tuple[str, ...], Rule] = {
    # Fixtures
    ("*wall_torch", "ladder", "tripwire_hook"): lambda state: sturdy_face(_behind(state)),
    ("*_amethyst_bud", "amethyst_cluster"): lambda state: sturdy_face(_behind(state)),
    ("*torch", "*candle"): lambda _: firm_centre("down"),
    ("lantern", "soul_lantern"): lambda state: firm_centre("up" if state["hanging"] == "true" else "down"),
    ("*_hanging_sign", "spore_blossom"): lambda _: firm_centre("up"),
    ("*_wall_sign", "*_wall_banner"): lambda state: solid_block(_behind(state)),
    ("*_sign", "*_banner", "*cake"): lambda _: solid_block("down"),
    ("*_button", "lever"): _switch,
    ("bell",): _bell,
    ("*_door",): lambda _: sturdy_face("down"),
    ("*_carpet",): _always(lambda: one_at("down", ~air(), "a block")),
    ("*_pressure_plate",): lambda _: either(firm_centre("down"), firm_rim("down")),
    ("*rail",): _rail,
    ("repeater", "comparator"): lambda _: firm_rim("down"),
    ("redstone_wire",): _always(lambda: one_at("down", sturdy("up") | named("hopper"), "a sturdy face")),
    ("piston_head",): _piston_head,
    ("scaffolding",): _always(_scaffolding),
    ("fire",): _fire,
    ("soul_fire",): _on("soul sand or soul soil", "soul_sand", "soul_soil"),
    # Ground
    ("snow",): _always(_snow),
    ("dirt_path", "farmland"): _always(_uncovered),
    (*SAND, "*gravel", "*anvil", "dragon_egg"): _always(_resting),
    ("*_concrete_powder",): _always(_dry_powder),
    ("pointed_dripstone",): _dripstone,
    # Plants on land
    ("bamboo", "bamboo_sapling"): _on("soil, sand or gravel", *DIRT, *SAND, "*gravel", "bamboo", "bamboo_sapling"),
    FIELD_PLANTS: _on("soil", *_SOIL),
    CROPS: _on("farmland", "farmland"),
    ("azalea", "flowering_azalea"): _on("soil or clay", *_SOIL, "clay"),
    ("mangrove_propagule",): _propagule,
    ("dead_bush",): _always(_dead_bush),
    ("cactus",): _always(_cactus),
    ("sugar_cane",): _always(_sugar_cane),
    ("*_mushroom",): _always(lambda: one_at("down", (opacity() == 15) & ~named("tinted_glass"), "an opaque cube")),
    ("cocoa",): lambda state: one_of_blocks(state["facing"], "a jungle log", "*jungle_log", "*jungle_wood"),
    ("small_dripleaf",): _small_dripleaf,
    ("big_dripleaf",): _on("soil, clay or its stem", *_SOIL, "clay", "big_dripleaf", "big_dripleaf_stem"),
    ("big_dripleaf_stem",): _always(_dripleaf_stem),
    ("vine", "glow_lichen", "sculk_vein"): _clinging,
    ("hanging_roots",): lambda _: sturdy_face("up"),
    ("cave_vines", "cave_vines_plant"): _stalk("up", "cave_vines"),
    # Plants in water
    ("seagrass", "tall_seagrass"): _always(_seabed),
    ("kelp", "kelp_plant"): _always(lambda: _seabed("kelp", "kelp_plant")),
    ("sea_pickle",): _always(lambda: one_at("down", touches("up") | sturdy("up"), "a top")),
    ("lily_pad",): _always(lambda: one_at("down", _still_water() | named("ice", "frosted_ice"), "still water or ice")),
    ("frogspawn",): _always(lambda: one_at("down", _still_water(), "still water")),
    ("bubble_column",): _on("magma or soul sand", "bubble_column", "magma_block", "soul_sand"),
    CORALS: _coral,
    tuple(f"{kind}_coral_block" for kind in ("tube", "brain", "bubble", "fire", "horn")): _always(_watered),
    # Plants of the Nether and the End
    ("nether_wart",): _on("soul sand", "soul_sand"),
    ("wither_rose",): _on("soil or Nether ground", *_SOIL, "netherrack", "soul_sand", "soul_soil"),
    ("*_fungus", "crimson_roots", "warped_roots", "nether_sprouts"): _on(
        "soil or nylium", *_SOIL, "*_nylium", "soul_soil"
    ),
    ("weeping_vines", "weeping_vines_plant"): _stalk("up", "weeping_vines"),
    ("twisting_vines", "twisting_vines_plant"): _stalk("down", "twisting_vines"),
    ("chorus_plant",): _always(_chorus_plant),
    ("chorus_flower",): _always(_chorus_flower),
}
