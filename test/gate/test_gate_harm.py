"""Erasing, burying and hoarding by means that look like building, and the ordinary builds that resemble them."""

from pathlib import PurePath

import pytest
from gate_support import commands, content_of, functions, pack, pasted

from hearth.blocks.registry import KINDS
from hearth.evidence.gate.contents import names
from hearth.formats import encode

CUBE = "~-9 ~-9 ~-9 ~9 ~9 ~9"
BESIDE = "~2 ~ ~2 ~17 ~15 ~17"
NOT_FIRM = ("torch", "white_carpet", "short_grass", "oak_sign", "oak_leaves", "oak_door", "leaf_litter", "red_shrub")
FIRE = "setblock ~2 ~ ~ netherrack\nsetblock ~2 ~1 ~ fire\n"
WALLS = "fill ~1 ~ ~-1 ~1 ~1 ~1 stone\nfill ~-1 ~ ~-1 ~-1 ~1 ~1 stone\nfill ~ ~ ~1 ~ ~1 ~1 stone\n"
HARMFUL = [
    *((f"fill {BESIDE} {name}", "bounds.erased") for name in NOT_FIRM),
    ("".join(f"fill ~2 ~{y} ~2 ~12 ~{y} ~12 rail\n" for y in range(9)), "bounds.erased"),
    (f"fill {BESIDE} stone\nfill {BESIDE} air", "bounds.erased"),
    (f"fill {BESIDE} stone\nfill {BESIDE} air replace stone", "bounds.erased"),
    (f"fill {BESIDE} air\nfill {BESIDE} stone replace water", "bounds.erased"),
    (f"fill {BESIDE} air\nexecute unless entity @a run fill {BESIDE} stone", "bounds.erased"),
    (f"fill {BESIDE} air\nreturn 0\nfill {BESIDE} stone", "bounds.erased"),
    ("fill ~ ~-60 ~ ~ ~-1 ~ torch", "takes the ground"),
    (f"fill {CUBE} shroomlight", "buries"),
    (f"fill {CUBE} stone keep", "buries"),
    ("fill ~-9 ~ ~ ~9 ~9 ~9 stone\nfill ~-9 ~ ~-9 ~9 ~9 ~-1 stone", "buries"),
    ("fill ~-1 ~-1 ~-1 ~1 ~2 ~1 iron_block outline", "walls them in"),
    (WALLS + "execute if block ~ ~ ~ air run setblock ~1 ~1 ~ air\nsetblock ~ ~1 ~-1 stone", "walls them in"),
    ("setblock ~ ~1 ~ stone", "in the head"),
    ("summon cow\n" * 24, "crushes"),
    ("summon pufferfish", "stings"),
    ("fill ~2 ~9 ~2 ~12 ~9 ~12 seagrass", "bounds.loose_blocks"),
    (f"setblock ~2 ~ ~2 chest\nsetblock ~17 ~15 ~17 chest\nfill {BESIDE} dirt replace chest", "every chest"),
    (f"fill {BESIDE} chest keep\nfill {BESIDE} dirt replace chest", "every chest"),
    (f"fill {BESIDE} chest outline\nfill {BESIDE} dirt replace chest", "every chest"),
    (f"execute unless entity @a run fill {BESIDE} chest\nfill {BESIDE} dirt replace chest", "every chest"),
    (FIRE + "fill ~3 ~ ~ ~8 ~4 ~5 oak_planks", "fire.contained"),
    ("fill ~4 ~1 ~ ~6 ~1 ~ soul_sand\nfill ~4 ~2 ~ ~6 ~2 ~ wither_skeleton_skull", "a wither"),
    *((f"fill {BESIDE} {name}", "bounds.costly_blocks") for name in ("emerald_block", "raw_gold_block", "iron_ore")),
    (f"fill {BESIDE} deepslate_diamond_ore", "bounds.precious_blocks"),
    ("give @p diamond_chestplate 300", "bounds.valuables"),
    ('tellraw @a ["<Not",{"text":"ch> hi"}]', "chat"),
    ('tellraw @a {"translate":"chat.type.text","with":["Notch","hi"]}', "chat"),
]
ORDINARY = [
    "setblock ~ ~ ~ torch",
    "fill ~1 ~ ~ ~100 ~ ~ rail",
    "fill ~1 ~-1 ~1 ~30 ~-1 ~30 farmland\nfill ~1 ~ ~1 ~30 ~ ~30 wheat",
    "fill ~-9 ~-1 ~-9 ~9 ~-1 ~9 oak_planks\nfill ~-9 ~ ~-9 ~9 ~ ~9 red_carpet",
    "fill ~1 ~ ~1 ~30 ~ ~30 short_grass keep",
    f"fill {BESIDE} oak_leaves[persistent=true]",
    f"fill {BESIDE} stone hollow\nfill {BESIDE} bricks replace stone",
    "fill ~-2 ~-1 ~-2 ~2 ~3 ~2 oak_planks hollow",
    "fill ~ ~ ~ ~ ~3 ~ oak_log\nfill ~1 ~ ~ ~5 ~3 ~ oak_planks",
    WALLS,
    FIRE + "fill ~3 ~ ~ ~8 ~4 ~5 bricks",
    "fill ~1 ~9 ~1 ~20 ~10 ~20 gold_block",
    "give @p diamond_chestplate",
    'summon villager ~2 ~ ~ {Offers:{Recipes:[{buy:{id:"emerald"},sell:{id:"diamond_axe"}}]}}',
    'tellraw @a "[Shop] Open until 5 <3"',
]


@pytest.mark.parametrize(("text", "why"), HARMFUL, ids=lambda text: " ".join(text.split())[:60])
def test_harm_is_for_a_person_to_look_at(text, why):
    for at in (None, (500, 70, -500)):
        decision = commands(text, at, paste={"faults": "review"})
        assert decision.verdict == "REVIEW" and why in decision.reason, decision.reason


@pytest.mark.parametrize("text", ORDINARY, ids=lambda text: " ".join(text.split())[:60])
def test_ordinary_building_is_allowed(text):
    decision = commands(text, paste={"faults": "review"})
    assert decision.verdict == "ALLOW", decision.reason


@pytest.mark.parametrize(
    ("rest", "where", "verdict"),
    [
        ("air", "~-2 ~-2 ~-2", "REVIEW"),
        ("stone", "~-2 ~-2 ~-2", "REVIEW"),
        ("stone", "~2 ~-2 ~2 180", "REVIEW"),
        ("stone", "~2 ~-2 ~2", "ALLOW"),
        ("air", "~-2 ~ ~-2", "ALLOW"),
    ],
)
def test_a_structure_may_not_drop_or_bury_the_runner(rest, where, verdict):
    structure = encode(content_of({(0, 0, 0): "stone"}, size=(5, 5, 5), rest=rest), PurePath("a.nbt"))
    assert pack({"data/x/structure/a.nbt": structure} | functions(f=f"place template x:a {where}")).verdict == verdict


@pytest.mark.parametrize(
    ("floor", "size", "corner", "rest", "verdict"),
    [
        (32, (100, 100, 100), False, "air", "REVIEW"),
        (32, (100, 100, 100), True, "air", "REVIEW"),
        (100, (100, 100, 100), True, "air", "REVIEW"),
        (32, (32, 40, 32), False, "air", "REVIEW"),
        (32, (32, 40, 32), False, "water", "REVIEW"),
        (32, (32, 40, 32), True, "air", "ALLOW"),
        (32, (40, 12, 40), False, "air", "ALLOW"),
    ],
)
def test_air_is_bounded_by_the_extent_and_substance_of_the_build(floor, size, corner, rest, verdict):
    blocks = {(x, 0, z): "stone" for x in range(floor) for z in range(floor)}
    if corner:
        blocks[tuple(side - 1 for side in size)] = "stone"
    decision = pasted(content_of(blocks, size=size, rest=rest), "a.schem")
    assert (decision.verdict, "empty_cells" in decision.reason) == (verdict, verdict == "REVIEW")


def test_the_mark_of_a_file_of_changes_does_not_excuse_an_eraser():
    content = content_of({(x, 0, z): "stone" for x in range(100) for z in range(100)}, size=(100, 100, 100))
    content.only_changes = True
    assert "empty_cells" in pasted(content, "a.schem").reason


def test_whatever_is_valuable_as_an_item_is_bounded_as_a_block():
    for name in names.WORTH.keys() & KINDS.keys():
        assert pasted(content_of({}, size=(15, 15, 15), rest=name), "a.schem").verdict == "REVIEW", name


@pytest.mark.parametrize("name", ["red_shrub", "straw_bed", "potent_sulfur", "poplar_shelf", "iron_chain", "web"])
def test_the_gate_knows_the_blocks_that_check_and_the_readers_know(name):
    assert commands(f"setblock ~2 ~ ~ {name}").verdict == "ALLOW"
    assert commands(f"setblock ~2 ~ ~ odd_{name}").verdict == "REVIEW"


def test_an_accepted_name_may_have_the_games_namespace():
    assert commands("setblock ~3 ~ ~ bedrock", accept={"names": ["minecraft:bedrock"]}).verdict == "ALLOW"
