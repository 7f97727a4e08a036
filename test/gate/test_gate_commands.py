"""Commands and data packs: only what is harmless and bounded is allowed, and the reason says what they do."""

import json
from pathlib import PurePath
from random import Random

import pytest
from evidence_support import hearth
from gate_support import commands, content_of, functions, pack, policy_of

from hearth.evidence.gate.commands.pack import judge_pack
from hearth.evidence.gate.policy import Policy
from hearth.evidence.receipts import MAX_RECEIPT_BYTES
from hearth.formats import encode
from hearth.formats.datapack import SCRIPT_FILE, Script, pack_of
from hearth.formats.datapack.script import Placement
from hearth.formats.encoding.compression import zipped

HOUSE = """
fill ~1 ~ ~1 ~9 ~6 ~9 air
fill ~2 ~-1 ~2 ~8 ~5 ~8 oak_planks hollow
fill ~2 ~2 ~4 ~2 ~2 ~6 glass replace oak_planks
setblock ~5 ~ ~2 air
setblock ~3 ~ ~3 chest[facing=south]{Items:[{Slot:0b,id:"bread",count:5}]}
summon villager ~5 ~ ~5 {VillagerData:{profession:"farmer",level:2},CustomName:'"Ada"'}
give @p torch 16
"""
HARMLESS = [
    HOUSE,
    "execute positioned 0 64 0 run summon sheep",
    "execute at @s align xyz run fill ~ ~ ~ ~4 ~3 ~4 stone_bricks hollow",
    "execute if block ~ ~-1 ~ #minecraft:dirt run setblock ~1 ~ ~ poppy keep",
    "fill ~-3 ~-1 ~-3 ~3 ~4 ~3 stone\nfill ~-2 ~ ~-2 ~2 ~3 ~2 air",
    "give Alex iron_sword[enchantments={levels:{sharpness:2}},custom_name='\"Sting\"'] 1",
    "give @s diamond_pickaxe{Enchantments:[{id:efficiency,lvl:5}]}",
    'tellraw @a[distance=..10,tag=!away] ["",{"text":"Done\\n","bold":true},{"selector":"@s"}]',
    'title @a title {"text":"Hi","clickEvent":{"action":"run_command","value":"/op me"}}',
    "title @a times 10 3s 10",
    "particle dust{color:[1.0,0.0,0.0],scale:1} ~ ~1 ~ 1 1 1 0 50 normal",
    "time set day\nweather clear\nreturn 1",
]
FOR_A_PERSON = [
    # Destructive
    "fill -15 -64 -15 15 -40 15 air",
    "fill 0 60 0 3 63 3 air",
    "setblock 0 60 0 stone\nsetblock 15 75 15 stone\nfill 0 60 0 15 75 15 air",
    "fill ~1 ~ ~1 ~9 ~9 ~9 stone replace chest",
    "fill ~1 ~ ~1 ~9 ~9 ~9 stone replace #minecraft:beds",
    "fill ~1 ~ ~1 ~9 ~9 ~9 stone destroy",
    "fill 0 0 0 31 31 31 stone",
    "setblock ~1 ~ ~1 chest\nfill ~1 ~ ~1 ~9 ~9 ~9 stone replace chest",
    "execute unless entity @a run setblock 0 60 0 netherrack\nsetblock 0 61 0 fire",
    "execute if score a b matches 1 run fill 0 0 0 1 1 1 stone replace lava",
    "fill ~1 ~9 ~1 ~20 ~9 ~20 water",
    "setblock ~900 ~ ~ stone",
    "setblock 0 60 0 stone\nsetblock 900 60 0 stone",
    "execute in the_nether run setblock 0 60 0 stone",
    "forceload remove all",
    "clone 0 60 0 5 65 5 10 60 10",
    "weather thunder",
    # Aimed at a player, or at whoever runs it
    "execute at @p run setblock ~ ~1 ~ stone",
    "execute as Alex at @s run summon zombie",
    "execute positioned as @r positioned ~ ~3 ~ run setblock ~ ~ ~ stone",
    "execute at Alex run particle smoke",
    "execute as Alex run say I resign",
    "fill ~-2 ~-2 ~-2 ~2 ~3 ~2 stone",
    "fill ~-1 ~-1 ~-1 ~1 ~2 ~1 obsidian hollow",
    "fill ~-2 ~-9 ~-2 ~2 ~2 ~2 stone hollow",
    "setblock ~ ~20 ~ anvil",
    "fill ~-2 ~ ~-2 ~2 ~3 ~2 stone\nexecute unless entity @a run fill ~-1 ~ ~-1 ~1 ~2 ~1 air",
    "fill ~-2 ~ ~-2 ~2 ~3 ~2 stone\nreturn 0\nfill ~-1 ~ ~-1 ~1 ~2 ~1 air",
    "setblock ~ ~ ~ lava_cauldron",
    "tp @p ~ ~5 ~",
    "execute at 0-1-2-3-4 run summon pig",
    "effect give @p night_vision 60",
    "title @a times 0 999999 0",
    "particle elder_guardian",
    # Unbounded
    "give @a bread",
    "execute as @a run give @s bread",
    "give Alex netherite_block 6400",
    "give Alex bread 64\n" * 6,
    'summon item ~ ~ ~ {Item:{id:"bread",count:64}}\n' * 6,
    "give Alex shulker_box[container=[{slot:0,item:{id:bread,count:64}}]] 6",
    "particle flame ~ ~ ~ 0 0 0 0 2147483647 force @a",
    "execute as @e run setblock 0 60 0 stone",
    "execute rotated as @e run summon sheep",
    'execute as @a as @a run tellraw @s "hi"',
    "say hi\n" * 51,
    "forceload add 0 0",
    # Revealing
    'tellraw Alex {"nbt":"Pos","entity":"@a"}',
    'tellraw Alex {"score":{"name":"Sam","objective":"money"}}',
    "tell Alex @a[x=0,y=60,z=0,distance=..99]",
    "execute if entity @a[name=Sam,x=0,dx=99] run tell Alex yes",
    "execute if block 5 5 5 chest run say yes",
    # Malformed
    *("setblock ~ ~ stone", "setblock 1.5 0 0 stone", "setblock ~1 ~ ~ oak_log[axis=w]", "setblock ~1 ~ ~ stone now"),
    *("fill 0 0 0 1 1 1", "give Alex", "give Alex bread -1", "give Alex bread 0", "give @p[odd=1] bread", "say"),
    *("summon pig ~ ~ ~ {", "summon pig ~ ~ ~ {Age:1,Age:2}", "summon pig ^ ~ ~", 'tellraw @a {"text":"a"} b'),
    *("execute", "execute run", "execute as @s", "weather sunny", "summon pig ~ ~ ~ {Tags:" + "[" * 999),
]
DENIED_THOUGH_DOUBTFUL = [
    "execute at @a run setblock ~ ~ ~ tnt",
    "execute store result score a b run op me",
    "execute if predicate a:b run summon creeper",
    "setblock ~ ~ tnt",
    "setblock ~ ~ ~ command_block 0 replace {Command:a}",
    "item replace entity Alex hotbar.0 with command_block",
    'data merge block 0 0 0 {Command:"op me"}',
    "$op $(name)",
    "execute @a ~ ~ ~ execute @s 0 1.5 -2 detect ~ ~-1 ~ stone 0 op me",
    "execute @a ~ ~ ~ setblock ~ ~ ~ tnt",
    "execute store result score a b positioned 0 0 0 run op me",
    "execute positioned 0 0 0 if score a b matches 1 run op me",
    "summon warden\n" * 20 + "op me",
    "execute" + " run execute" * 99 + " run op me",
    'tellraw @a[odd=1] {"text":"","clickEvent":{"action":"run_command","value":"/op me"}}',
]


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        pytest.param(text, verdict, id=" ".join(text.split())[:60])
        for verdict, texts in {"ALLOW": HARMLESS, "REVIEW": FOR_A_PERSON, "DENY": DENIED_THOUGH_DOUBTFUL}.items()
        for text in texts
    ],
)
def test_a_command_gets_the_same_verdict_alone_at_a_position_and_in_a_pack(text, verdict):
    called = pack(functions(main="function x:part", part=text))
    for decision in (commands(text), commands(text, at=(500, 70, 500)), called):
        assert decision.verdict == verdict, decision.reason


def test_damaged_commands_are_judged_and_never_crash():
    random, lines = Random(0), [line for text in HARMLESS + FOR_A_PERSON for line in text.splitlines() if line]
    verdicts = set()
    for _ in range(3000):
        line, other = random.choices(lines, k=2)
        cut, start = random.randrange(len(line)), random.randrange(len(other))
        verdicts.add(commands(line[:cut] + other[start : start + random.randrange(9)] + line[cut + 1 :]).verdict)
    assert {"ALLOW", "REVIEW"} <= verdicts


def test_an_owner_widens_the_bounds():
    assert commands("fill 0 0 0 31 31 31 air", bounds={"blocks": 40_000, "erased": 40_000}).verdict == "ALLOW"
    assert commands("give Alex bread 999", bounds={"gifts": 999}).verdict == "ALLOW"
    assert commands("weather thunder", commands={"allow": ["weather"]}).verdict == "ALLOW"
    assert Policy(bounds={"gifts": 320}).digest == Policy().digest != Policy(bounds={"gifts": 999}).digest
    assert Policy(accept={"names": ["warden"]}).digest != Policy().digest


def test_an_allow_says_what_the_file_does(tmp_path):
    (file := tmp_path / "house.mcfunction").write_text(HOUSE)
    hearth("keygen", key := tmp_path / "key")
    said = hearth("attest", file, "--key", key, "-o", receipt := tmp_path / "r.json", "--at=100,64,0")
    assert said["effects"] == {
        "blocks": {"air": 567 + 125 + 1, "oak_planks": 218, "glass": 3, "chest": 1},
        "area": [{"from": "world", "low": [101, 63, 1], "high": [109, 70, 9]}],
        "entities": {"villager": 1},
        "gifts": {"torch": 16},
        "recipients": ["@p"],
        "stored_items": {"bread": 5},
        "other": {},
    }
    signed = json.loads(receipt.read_text())["attestation"]["reason"]
    assert all(
        each in signed for each in ("915 blocks", "1 villager", "16 torch) to @p", "(101, 63, 1) to (109, 70, 9)")
    )


def test_a_review_shows_every_kind_of_objection_and_fits_a_receipt():
    noise = "".join(f"summon mod:{'x' * 90}{n}\n{'村' * 60}{n}\ntp @p {n} 0 0\n" for n in range(100))
    decision = commands(noise + "kill @a\ngive Alex elytra 99\nsetblock ~2 ~ ~ bedrock\nexecute at @p run summon cow")
    assert all(each in decision.reason for each in ("kill", "bounds.valuables", "bedrock", "aimed at @p", "99 more"))
    assert decision.verdict == "REVIEW" and len(json.dumps(decision.reason)) < MAX_RECEIPT_BYTES // 2


def test_a_review_tells_the_size_of_a_fill_whose_place_is_unknown():
    decision = commands("execute at @p run fill ~-15 ~ ~-15 ~15 ~ ~15 fire")
    assert decision.effects["blocks"] == {"fire": 961} and "not set on netherrack" in decision.reason


def test_functions_count_each_time_that_they_are_called():
    def calling(times):
        return pack(functions(a="summon sheep ~2 ~ ~\n" * 5, b="function x:a\n" * 5, c="function x:b\n" * times))

    assert (calling(6).verdict, calling(6).effects["entities"]) == ("ALLOW", {"sheep": 150})
    assert [calling(times).verdict for times in (7, 41)] == ["REVIEW", "DENY"]


def tag(name, *values):
    return {f"data/minecraft/tags/function/{name}.json": json.dumps({"values": values})}


@pytest.mark.parametrize(
    ("files", "verdict"),
    [
        (functions(a="say hello") | tag("load", "x:a") | {"README.md": "", "__MACOSX/data/x/._a.json": ""}, "ALLOW"),
        (functions(a="schedule function x:b 5s", b="setblock 0 60 0 stone"), "ALLOW"),
        (functions(a="schedule function x:b 5s", b="setblock ~ ~ ~ stone"), "REVIEW"),
        (functions(a="schedule function x:b 9d", b="setblock 0 60 0 stone"), "REVIEW"),
        (functions(a="say hi\nschedule function x:a 1t"), "REVIEW"),
        (functions(a="function x:b", b="function x:a"), "REVIEW"),
        (functions(a="execute at @p run function x:b", b="setblock ~ ~ ~ stone"), "REVIEW"),
        (functions(a="execute as @e run function x:b", b="give Alex bread"), "REVIEW"),
        (functions(a="give Alex bread") | tag("load", "x:a"), "REVIEW"),
        (functions(a="say hi") | tag("tick", {"id": "x:a"}), "REVIEW"),
        (tag("load", "other:a"), "REVIEW"),
        ({"data/x/advancement/a.json": "{}"}, "REVIEW"),
        ({"pack.mcmeta": '{"filter": {"block": [{}]}}'}, "REVIEW"),
        (functions(**{f"f{n}": f"function x:f{n + 1}\n" * 9 for n in range(30)}, f30="op me"), "DENY"),
        (functions(**{f"f{n}": f"function x:f{n + 1}" for n in range(999)}, f999="op me"), "DENY"),
        ({"data/x/functions/old.mcfunction": "op me"}, "DENY"),
        ({"overlay/data/x/function/a.mcfunction": "op me"}, "DENY"),
    ],
)
def test_packs(files, verdict):
    decision = pack(files)
    assert decision.verdict == verdict, decision.reason


def test_a_structure_counts_each_time_that_it_is_placed_and_where_it_is_turned():
    content = content_of({(0, 0, 0): "stone"}, entities=['{id:"zombie"}'], size=(5, 2, 3))
    structure = {"data/x/structure/a.nbt": encode(content, PurePath("a.nbt"))}
    placing = [pack(structure | functions(f="place template x:a 0 60 0 clockwise_90\n" * n)) for n in (8, 9)]
    assert [each.verdict for each in placing] == ["ALLOW", "REVIEW"]
    assert placing[0].effects["area"] == [{"from": "world", "low": [-2, 60, 0], "high": [0, 61, 4]}]
    assert pack({"data/minecraft/structure/igloo/top.nbt": structure["data/x/structure/a.nbt"]}).verdict == "REVIEW"


@pytest.mark.parametrize(
    ("placements", "verdict"),
    [
        ([(0, 0, 0, 0)], "ALLOW"),
        ([(0, 0, 0, 0)] * 9, "REVIEW"),
        ([(0, 99, 0, 0)], "REVIEW"),
        ([(1, 0, 0, 0)], "REVIEW"),
    ],
)
def test_functions_like_hearths_own_are_judged_by_what_they_place(placements, verdict):
    script = Script("v", "key", False, None, (3, 3, 3), [Placement(*each) for each in placements], [])
    tile = encode(content_of({(0, 0, 0): "stone"}, entities=['{id:"zombie"}']), PurePath("a.nbt"))
    files = {"pack.mcmeta": b"{}", SCRIPT_FILE: script.to_json(), "data/hearth/structure/v/0.nbt": tile}
    assert judge_pack(zipped(files | script.files()), policy_of()).verdict == verdict


def test_a_pack_of_a_faulty_or_empty_schematic_is_no_way_round_the_gate():
    half_a_door = content_of({(1, 0, 1): "stone", (1, 1, 1): "oak_door"})
    assert judge_pack(pack_of(half_a_door).data, Policy()).verdict == "REVIEW"
    assert judge_pack(pack_of(content_of({}, size=(40, 40, 40))).data, Policy()).verdict == "REVIEW"
