"""`--without` on the command line, and `hearth materials` for one component."""

import json
from collections import Counter

import pytest
from building_support import HOUSE, house
from formats_support import hearth
from output_support import small_world
from toys import Slab, group, toy

from hearth import Box, Contract, Scene, UnknownComponent
from hearth.blocks import Entity
from hearth.components import Volume, Wing
from hearth.persistence import count_materials, export_scene, load_scene

PROGRAM = """
from hearth import Box, Scene, encapsulate

def build(seed):
    scene = Scene(seed)
    scene.place("wall", encapsulate("wall.mine", lambda build: build.put(Box(0, 0, 0, 2, 0, 0), "calcite")))
    return scene
"""


def items(file, *options):
    return {each["item"]: each["count"] for each in hearth("materials", file, *options, "--json")["materials"]}


def counts(scene, of=None, **options):
    return Counter({each.item: each.count for each in count_materials(scene, of, **options)})


@pytest.fixture
def program(tmp_path):
    (file := tmp_path / "mine.py").write_text(PROGRAM)
    return file


def test_a_users_program_is_built_without_the_blocks(program, tmp_path):
    file = tmp_path / "a.litematic"
    said = hearth("build", program, "--without", "minecraft:Calcite = diorite", "--without=tuff", "-o", file, "--json")
    assert (said["without"], said["substitutes"]) == (["calcite=diorite", "tuff"], {"calcite": ["diorite"]})
    assert said["notices"] == ["Replaced calcite by diorite."]
    assert items(file) == {"diorite": 3}
    assert "without" not in hearth("build", program, "-o", file, "--json")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["calcit"], "did you mean 'calcite'"),
        (["calcite=tuff,tuff"], "itself banned"),
        (["dark", "oak"], "put quotes round"),
    ],
)
def test_a_bad_ban_is_bad_input(program, tmp_path, words, cause):
    assert cause in hearth("build", program, "-o", tmp_path / "a.litematic", "--without", *words, code=2)


def test_a_program_that_returns_a_stored_scene_cannot_be_banned_from(program, tmp_path):
    hearth("build", program, "-o", stored := tmp_path / "a.litematic")
    program.write_text(f"from hearth.persistence import load_scene\nbuild = lambda seed: load_scene({str(stored)!r})")
    assert "returned another" in hearth("build", program, "--without=calcite", "-o", tmp_path / "b.schem", code=2)


def test_a_batch_records_its_bans_and_replays_them(program, tmp_path):
    run = tmp_path / "run"
    hearth("batch", program, "--seeds", 0, "--without", "calcite=tuff", "--keep-files", "--jobs", 1, "-o", run)
    assert items(run / "seed-0.litematic") == {"tuff": 3}
    assert json.loads((run / "manifest.json").read_text())["options"] == {"--without": ["calcite=tuff"]}
    assert hearth("batch", "--replay", run, "--jobs", 1, "--json")["matching"]["count"] == 1
    assert "options" in hearth("batch", program, "--seeds", 0, "--keep-files", "-o", run, code=2)


def test_saved_land_keeps_its_banned_blocks(tmp_path):
    arguments, file = small_world(tmp_path), tmp_path / "v.litematic"
    hearth("build", *arguments, "-o", file)
    plain = load_scene(file)
    hearth("build", *arguments, "--without", "grass_block,dirt,stone,chest,oak=birch", "-o", file)
    assert counts(load_scene(file), "land") == counts(plain, "land")
    assert counts(plain, "land")["chest"] == 1
    assert items(file) == {"birch_planks": 80, "barrel": 1, "torch": 1}


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    scene = house(main=Volume(ground=["hall", "kitchen"]), wing=Wing(ground=["bedroom"]))
    export_scene(scene, file := tmp_path_factory.mktemp("house") / "a.litematic")
    return scene, file


def test_land_is_left_out_unless_asked_for(exported):
    scene, file = exported
    assert items(file) == counts(scene) == counts(scene, HOUSE) == counts(scene, "plot")
    land = counts(scene, "plot/ground") + counts(scene, "plot/meadow")
    assert land["grass_block"] > 50
    assert items(file, "--land") == counts(scene) + land
    bare = file.with_name("bare.litematic")
    bare.write_bytes(file.read_bytes())
    assert items(bare) == items(file, "--land")
    assert "companion is missing" in hearth("materials", bare, "--of", HOUSE, code=2)
    bare.with_suffix(".hearth").write_text("cut short")
    assert "land included" in hearth("materials", bare, "--json")["notices"][0]


def test_a_room_has_its_furniture_a_wall_its_windows_and_a_wing_both(exported):
    scene, file = exported
    room = items(file, "--of", f"{HOUSE}/bedroom")
    assert any(item.endswith("_bed") for item in room) and "smoker" not in room
    wall = next(node.binding.host for node in scene.nodes.values() if node.kind == "window" and "/wing_" in node.id)
    assert any(item.endswith("_pane") for item in items(file, "--of", wall))
    wing = Counter(items(file, "--of", f"{HOUSE}/wing"))
    assert Counter(room) + counts(scene, wall) + counts(scene, f"{HOUSE}/wing_roof") <= wing < counts(scene, HOUSE)
    assert "smoker" not in wing


def test_an_unknown_id_gets_the_nearest(exported):
    scene, file = exported
    assert f"did you mean '{HOUSE}'" in hearth("materials", file, "--of", "plot/bilding", code=2)
    assert f"did you mean '{HOUSE}/kitchen'" in hearth("materials", file, "--of", "kitchen", code=2)
    with pytest.raises(UnknownComponent):
        count_materials(scene, "nothing")


def test_a_users_land_is_land_and_a_stand_counts_where_it_is():
    def compose(build):
        build.put((0, 0, 0), "stone")
        build.spawn(Entity("armor_stand", (0.5, 1, 0.5)))

    scene = Scene()
    scene.place("land", Slab())
    for x in (2, 9):
        scene.place(f"plinth_{x}", group(compose, Contract(Box(0, 0, 0, 0, 2, 0))), (x, 3, 2))
    assert counts(scene) == {"stone": 2, "armor_stand": 2}
    assert counts(scene, "plinth_2") == {"stone": 1, "armor_stand": 1}


def test_an_empty_scene_needs_no_materials():
    assert count_materials(Scene(0)) == []


@pytest.mark.parametrize(("ban", "item"), [((), "grass_block"), ("early-survival", "dirt")])
def test_early_survival_asks_for_dirt_where_grass_will_spread(ban, item):
    scene = Scene(0, without=ban)
    scene.place("turf", toy(grass_block=(0, 0, 0)))
    assert [material.item for material in count_materials(scene)] == [item]
