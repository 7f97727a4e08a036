"""Blocks, entities, items and text get one verdict, whether a schematic, a pack or a command has them."""

import json
from pathlib import PurePath

import pytest
from gate_support import FORMATS, by_every_route, commands, content_of, pasted, policy_of
from nbtlib import Compound, List, String, parse_nbt

from hearth.evidence.gate.paste import judge_paste
from hearth.formats import encode
from hearth.formats.encoding.nbt import read_nbt, write_nbt

FLOOR = {(1, 0, 1): "stone"}


def entity_verdicts(name, data="", count=1, **tables):
    content = content_of(FLOOR, entities=[f'{{id:"{name}",{data}}}'.replace(",}", "}")] * count)
    return by_every_route(content, f"summon {name} ~2 ~ ~ {{{data}}}\n" * count, **tables)


def block_verdicts(state, kind=None, data="", **tables):
    carried = f'{{id:"{kind}",{data}}}' if kind else ""
    return by_every_route(content_of({(1, 0, 1): state}, carried), f"setblock ~2 ~ ~ {state}{carried}", **tables)


def item_verdicts(name, data="count:1", **tables):
    return block_verdicts("chest", "chest", f'Items:[{{Slot:0b,id:"{name}",{data}}}]', **tables)


def clicking(action, value="/op me"):
    return String(json.dumps({"text": "x", "clickEvent": {"action": action, "value": value}})).snbt()


@pytest.mark.parametrize(
    ("name", "data", "verdict"),
    [
        ("sheep", "Color:3b,Sheared:0b,Health:8f,Motion:[0d,-0.08d,0d]", "ALLOW"),
        ("cow", '"Bukkit.updateLevel":2,"Paper.SpawnReason":"NATURAL",ForgeData:{}', "ALLOW"),
        ("horse", 'Attributes:[{Name:"generic.maxHealth",Base:28d},{Name:"horse.jumpStrength",Base:0.9d}]', "ALLOW"),
        ("cat", 'active_effects:[{id:"minecraft:wither",amplifier:0b,duration:20}]', "ALLOW"),
        ("armor_stand", 'Invulnerable:1b,Pose:{Head:[1f,0f,0f]},equipment:{head:{id:"iron_helmet",count:1}}', "ALLOW"),
        ("villager", 'Offers:{Recipes:[{buy:{id:"emerald"},sell:{id:"bread",count:6},maxUses:16}]}', "ALLOW"),
        ("painting", 'variant:"minecraft:wither",facing:2b', "ALLOW"),
        ("pale_oak_chest_boat", "Items:[]", "ALLOW"),
        ("zombie", "PersistenceRequired:1b", "ALLOW"),
        ("arrow", "inGround:1b,damage:2d", "ALLOW"),
        ("arrow", "damage:2d", "REVIEW"),
        ("warden", "", "REVIEW"),
        ("ghast", "ExplosionPower:127b", "REVIEW"),
        ("lightning_bolt", "", "REVIEW"),
        ("create:contraption", "", "REVIEW"),
        ("slime", "Size:126", "REVIEW"),
        ("rabbit", "RabbitType:99", "REVIEW"),
        ("skeleton_horse", "SkeletonTrap:1b", "REVIEW"),
        ("zombie", "Invulnerable:1b", "REVIEW"),
        ("zombie", 'attributes:[{id:"minecraft:generic.attack_damage",base:15d}]', "REVIEW"),
        ("wolf", 'attributes:[{id:"attack_damage",base:2d,modifiers:[{amount:99d,operation:"add_value"}]}]', "REVIEW"),
        ("wolf", 'active_effects:[{id:"strength",amplifier:127b}]', "REVIEW"),
        ("iron_golem", "AngryAt:[I;1,2,3,4]", "REVIEW"),
        ("cow", 'DeathLootTable:"entities/wither"', "REVIEW"),
        ("cow", "NewInTheNextVersion:1b", "REVIEW"),
        ("cow", 'Passengers:[{id:"warden"}]', "REVIEW"),
        ("villager", 'Offers:{Recipes:[{buy:{id:"dirt"},sell:{id:"diamond"}}]}', "REVIEW"),
        ("experience_orb", "Value:2000s,Count:1000", "REVIEW"),
        ("block_display", "transformation:{scale:[9999f,9999f,9999f]}", "REVIEW"),
        ("ender_crystal", "", "DENY"),
        ("commandblock_minecart", "", "DENY"),
        ("warden", 'Passengers:[{id:"PrimedTnt"}]', "DENY"),
        ("cow", 'Riding:{id:"WitherBoss"}', "DENY"),
        ("cow", 'Unknown:{Deep:[{id:"minecraft:tnt"}]}', "DENY"),
        ("falling_block", 'Block:"minecraft:flowing_lava"', "DENY"),
        ("falling_block", "TileID:137", "DENY"),
        ("villager", 'Offers:{Recipes:[{sell:{id:"command_block"}}]}', "DENY"),
    ],
)
def test_entities(name, data, verdict):
    assert entity_verdicts(name, data) == {verdict}


@pytest.mark.parametrize(
    ("old", "verdict"),
    [
        *((name, "DENY") for name in ("PrimedTnt", "EnderCrystal", "WitherBoss", "EnderDragon", "WitherSkull")),
        *((name, "DENY") for name in ("MinecartTNT", "MinecartCommandBlock", "MinecartSpawner", "Creeper", "Fireball")),
        *((name, "ALLOW") for name in ("EntityHorse", "VillagerGolem", "MushroomCow", "ItemFrame", "MinecartChest")),
        ("Ghast", "REVIEW"),
    ],
)
def test_an_entity_from_before_1_11_is_judged_as_its_heir(old, verdict):
    content = content_of(FLOOR, entities=[f'{{id:"{old}"}}'], version=512)
    assert {pasted(content, name).verdict for name in FORMATS} == {verdict}
    assert verdict != "DENY" or commands(f"summon {old}").verdict == "DENY"


@pytest.mark.parametrize(("name", "most"), [("sheep", 150), ("zombie", 8)])
def test_mobs_are_bounded_in_all(name, most):
    assert entity_verdicts(name, count=most) == {"ALLOW"}
    assert entity_verdicts(name, count=most + 1) == {"REVIEW"}
    assert entity_verdicts(name, count=most + 1, bounds={"mobs": 200, "monsters": 9}) == {"ALLOW"}


@pytest.mark.parametrize(
    ("state", "verdict"),
    [
        *((name, "ALLOW") for name in ("oak_log[axis=x]", "pale_oak_planks", "waxed_copper_chest", "grass_path")),
        *((name, "REVIEW") for name in ("bedrock", "fire", "end_portal", "vault", "create:cogwheel", "no_such_block")),
        ("sculk_shrieker[can_summon=true]", "REVIEW"),
        ("respawn_anchor[charges=4]", "REVIEW"),
        *((name, "DENY") for name in ("flowing_lava", "mob_spawner", "light", "test_block")),
    ],
)
def test_blocks(state, verdict):
    assert block_verdicts(state) == {verdict}


def test_a_town_may_have_more_inhabitants_than_a_house():
    def verdict(villagers):
        return pasted(
            content_of(FLOOR, None, ['{id:"villager"}'] * villagers, (100, 20, 100), "stone"), "a.schem"
        ).verdict

    assert [verdict(300), verdict(301)] == ["ALLOW", "REVIEW"]


def test_a_fire_needs_a_hearth():
    for below, verdict in (("netherrack", "ALLOW"), ("oak_planks", "REVIEW")):
        content = content_of({(1, 0, 1): below, (1, 1, 1): "fire"})
        assert by_every_route(content, f"setblock ~2 ~ ~ {below}\nsetblock ~2 ~1 ~ fire") == {verdict}


@pytest.mark.parametrize(
    ("name", "data", "verdict"),
    [
        ("bread", "Count:64b", "ALLOW"),
        ("diamond_sword", 'Count:1b,tag:{Damage:3,Enchantments:[{id:"minecraft:sharpness",lvl:5s}]}', "ALLOW"),
        ("diamond_sword", "Count:1b,Damage:0s,tag:{ench:[{id:16s,lvl:5s}]}", "ALLOW"),
        ("bow", 'components:{"minecraft:enchantments":{levels:{"minecraft:power":5}},repair_cost:3}', "ALLOW"),
        ("player_head", 'tag:{SkullOwner:{Name:"Creeper"}}', "ALLOW"),
        ("suspicious_stew", 'components:{suspicious_stew_effects:[{id:"minecraft:wither",duration:160}]}', "ALLOW"),
        ("potion", 'components:{potion_contents:{potion:"healing"}}', "ALLOW"),
        ("cow_spawn_egg", "count:1", "ALLOW"),
        ("bow", "components:{enchantments:{power:255}}", "REVIEW"),
        ("bow", "tag:{ench:[{id:48s,lvl:32767s}]}", "REVIEW"),
        ("potion", 'components:{potion_contents:{custom_effects:[{id:"instant_health",amplifier:125b}]}}', "REVIEW"),
        ("stick", 'components:{attribute_modifiers:[{type:"attack_damage",amount:999d}]}', "REVIEW"),
        ("stick", "components:{glider:{}}", "REVIEW"),
        ("stick", "components:{custom_data:{admin:1b}}", "REVIEW"),
        ("bread", "Count:-1b", "REVIEW"),
        ("netherite_block", "count:64", "REVIEW"),
        ("shulker_box", 'count:64,components:{container:[{slot:0,item:{id:"diamond",count:64}}]}', "REVIEW"),
        ("warden_spawn_egg", "count:1", "REVIEW"),
        ("cow_spawn_egg", 'components:{entity_data:{id:"ghast"}}', "REVIEW"),
        ("bedrock", "count:1", "REVIEW"),
        ("create:wrench", "count:1", "REVIEW"),
        ("spawn_egg", 'tag:{EntityTag:{id:"Creeper"}}', "DENY"),
        ("create:wrench", 'tag:{Held:{id:"tnt"}}', "DENY"),
        ("stone", 'components:{block_entity_data:{id:"Control"}}', "DENY"),
    ],
)
def test_items(name, data, verdict):
    assert item_verdicts(name, data) == {verdict}


def test_items_by_number():
    verdicts = [block_verdicts("chest", "chest", f"Items:[{{id:{n}s,Count:1b}}]") for n in (4, 46, 137, 4000)]
    assert verdicts == [{"ALLOW"}, {"DENY"}, {"DENY"}, {"REVIEW"}]


@pytest.mark.parametrize(
    ("action", "value", "in_book", "in_name"),
    [
        ("run_command", "/op me", "DENY", "REVIEW"),
        ("suggest_command", "/op me", "REVIEW", "REVIEW"),
        ("open_url", "https://example.org", "REVIEW", "REVIEW"),
        ("suggest_command", "/tell Alex ", "ALLOW", "ALLOW"),
        ("change_page", "2", "ALLOW", "ALLOW"),
    ],
)
def test_a_click_counts_by_its_action_and_by_whether_the_text_can_be_clicked(action, value, in_book, in_name):
    text = clicking(action, value)
    assert item_verdicts("written_book", f"tag:{{pages:[{text}]}}") == {in_book}
    assert item_verdicts("written_book", f"components:{{written_book_content:{{pages:[{{raw:{text}}}]}}}}") == {in_book}
    assert block_verdicts("oak_sign", "sign", f"front_text:{{messages:[{text}]}}") == {in_book}
    assert item_verdicts("stick", f"tag:{{display:{{Name:{text}}}}}") == {in_name}
    assert item_verdicts("player_head", f"tag:{{display:{{Lore:[{text}]}}}}") == {"ALLOW"}
    assert item_verdicts("writable_book", f"tag:{{pages:[{text}]}}") == {"ALLOW"}
    assert entity_verdicts("text_display", f"text:{text}") == {"ALLOW"}


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ('"tnt"', "ALLOW"),
        ('"a clickEvent :-}"', "ALLOW"),
        ('{text:"a",extra:[{text:"b",click_event:{action:"run_command",command:"op me"}}]}', "DENY"),
        ("'{text:a,clickEvent:{action:run_command,value:x}}'", "DENY"),
        ("""'{"nbt":"Pos","entity":"@a"}'""", "REVIEW"),
        pytest.param("'" + '{"extra":' * 3000 + "1" + "}" * 3000 + "'", "REVIEW", id="deep"),
        pytest.param("'" + "[" * 3000 + "]" * 3000 + "'", "REVIEW", id="deep lists"),
        ("'/**/{nbt:Pos,entity:Alex}'", "REVIEW"),
        ('{text:"",hover_event:{action:"show_text",value:{selector:"@a"}}}', "REVIEW"),
        ('{translate:"%1$s%1$s",with:[{translate:"%1$s%1$s",with:["x"]}]}', "REVIEW"),
    ],
)
def test_text_on_a_sign(text, verdict):
    assert block_verdicts("oak_sign", "sign", f"front_text:{{messages:[{text}]}}") == {verdict}


def test_an_owner_accepts_names_and_keys_but_no_hazard_within_them():
    accept = {"names": ["create:*", "warden"], "keys": ["Speed"]}
    assert block_verdicts("create:cogwheel", "create:simple", "Speed:3f", accept=accept) == {"ALLOW"}
    assert entity_verdicts("warden", accept=accept) == {"ALLOW"}
    assert entity_verdicts("warden", 'Speed:{id:"tnt"}', accept=accept) == {"DENY"}
    assert entity_verdicts("creeper", accept={"names": ["*"]}) == {"DENY"}


def test_too_much_data_in_one_block():
    book = f'tag:{{pages:["{"x" * 600}"]}}'
    assert item_verdicts("writable_book", book) == {"ALLOW"}
    assert item_verdicts("writable_book", book, bounds={"data_size": 500}) == {"REVIEW"}


@pytest.mark.parametrize("rest", ["air", "structure_void"])
def test_a_schematic_that_only_erases_needs_a_person_with_or_without_its_air(rest):
    assert pasted(content_of(FLOOR, size=(40, 40, 40), rest=rest)).verdict == "REVIEW"
    assert pasted(content_of(FLOOR, size=(9, 9, 9), rest=rest)).verdict == "ALLOW"


def test_a_region_cannot_hide_what_it_covers():
    covered = content_of({(1, 0, 1): "chest"}, '{id:"chest",Items:[{id:"warden_spawn_egg"}]}')
    root, above = (read_nbt(encode(each, PurePath("a.litematic"))) for each in (covered, content_of(FLOOR)))
    root["Regions"]["above"] = above["Regions"]["a"]
    decision = judge_paste(write_nbt(root), PurePath("a.litematic"), policy_of())
    assert decision.verdict == "REVIEW" and "warden" in decision.reason


def test_a_second_palette_is_held_to_the_same_list():
    root = read_nbt(encode(content_of(FLOOR), PurePath("a.nbt")))
    first = root.pop("palette")
    root["palettes"] = List([first, List([Compound(Name=String("minecraft:bedrock"))] * len(first))])
    assert "bedrock" in judge_paste(write_nbt(root), PurePath("a.nbt"), policy_of()).reason


def test_pending_ticks_are_ordinary():
    root = read_nbt(encode(content_of(FLOOR), PurePath("a.litematic")))
    root["Regions"]["a"]["PendingBlockTicks"] = parse_nbt('[{Block:"minecraft:repeater",Time:2,x:1,y:0,z:1}]')
    assert judge_paste(write_nbt(root), PurePath("a.litematic"), policy_of()).verdict == "ALLOW"
