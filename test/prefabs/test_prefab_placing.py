"""A prefab on a plot, in a village and in a town, and from the command line."""

import hashlib
import json
import zipfile

import pytest
from cli_support import invoke
from prefab_support import DOOR, Drawing, cells_of, hut, own_blocks, shown

from hearth import Box, Refused, Region, Scene, constrain, repeat
from hearth.components import Lane, Pinned, Plot, Prefab, Settlement, Showcase, Terrain, Town
from hearth.environment import ramp
from hearth.persistence import check_file, export_scene, load_scene
from hearth.physics import WalkMap
from hearth.programs import settlement_scene


def flawed_hut():
    drawing = hut()
    drawing[7, 8, 8] = "oak_planks"  # no lamp
    drawing[7, 12, 8] = "bricks"
    drawing[6, 7, 6] = "gravel"
    drawing[5, 5, 10] = "water"
    drawing[7, 9, 6] = "chest"
    drawing[7, 10, 6] = "bricks"
    return drawing


def with_bed(drawing):
    drawing[6, 5, 7] = "red_bed[facing=west,part=foot]"
    drawing[5, 5, 7] = "red_bed[facing=west,part=head]"
    return drawing


def doors_reached_from(scene, start):
    """The ids of the prefabs into whose door a player can walk from a cell."""
    volume = scene.volume()
    reach = WalkMap(volume, volume.box).reach(start)
    prefabs = [node.id for node in scene.nodes.values() if node.type == "building.prefab"]
    doors = {each: [at for at, state in own_blocks(scene, each).items() if "door" in state.name] for each in prefabs}
    return {each for each in prefabs if any(map(reach.has, doors[each]))}


def on_a_street(scene):
    return next(
        port.anchors[0] for node in scene.nodes.values() for port in node.contract.ports if port.kind == "street"
    )


@pytest.mark.parametrize("slope", [-0.35, 0.35])
def test_on_a_slope_it_gets_a_footing_and_a_path(tmp_path, slope):
    scene = Scene(2)
    scene.place("land", Terrain(48, ramp(x=slope) + 20))
    scene.place("lane", Lane([(4, 38), (44, 38)]))
    scene.place("plot", Plot(Prefab(with_bed(hut()).saved(tmp_path / "hut.schem")), villagers=True), (24, 0, 30))
    assert scene.validate().ok and scene.cells("plot/footing")
    assert doors_reached_from(scene, on_a_street(scene)) == {"plot/building"}
    assert [entity.kind for entity in scene.volume().entities] == ["villager"]


@pytest.fixture
def hamlet(tmp_path):
    path = with_bed(flawed_hut()).saved(tmp_path / "my hut.schem")
    statue = Drawing((3, 4, 3))
    statue[:, 0] = statue[1, :, 1] = "quartz_block"
    prefab = Prefab(path)
    centre = Prefab(statue.saved(tmp_path / "statue.nbt"))
    scene = Scene(1)
    scene.place("land", Terrain(90, ramp(x=0.08)))
    pinned = Pinned(prefab, (24, 70), "east")
    scene.place("village", Settlement(landmark=prefab, home=prefab, pinned=pinned, centre=centre, fields=False))
    return scene, path


def test_its_own_faults_are_listed_apart_and_the_village_is_valid(hamlet):
    scene, _ = hamlet
    report = scene.validate()
    houses = {f"village/{name}/building" for name in ("landmark", "home", "pinned")}
    rules = {"light.dark", "blocks.floating", "blocks.support", "water.contained", "walk.access"}
    assert report.ok and {(each.component, each.rule) for each in report.inherited} == {
        (house, rule) for house in houses for rule in rules
    }
    assert doors_reached_from(scene, on_a_street(scene)) == houses
    assert scene.nodes["village/pinned/building"].frame.facing == "east"
    assert scene.nodes["village/centre"].type == "prop.prefab"
    assert scene.nodes["village/home/building"].offer.guarantees == ()


def test_a_fault_that_it_did_not_come_with_still_counts(hamlet):
    scene, _ = hamlet
    blocks = own_blocks(scene, "village/home/building")
    door = min(at for at, state in blocks.items() if state.name == "oak_door")
    x, y, z = door
    around = [at for at in Region.of(Box(x - 1, y, z - 1, x + 1, y + 1, z + 1)) if at not in blocks]
    report = scene.validate(scene.volume().with_blocks(dict.fromkeys(around, "stone")))
    assert {("walk.route", "village/home/building"), ("walk.access", "village")} <= {
        (each.rule, each.component) for each in report.faults
    }


def test_it_can_be_removed_and_the_saved_scene_needs_no_file(hamlet, tmp_path):
    scene, path = hamlet
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    path.unlink()
    scene.remove("village/home")
    output = export_scene(scene, tmp_path / "village.litematic").output
    assert check_file(output).ok and len(check_file(output).inherited) == len(scene.validate().inherited)
    at = load_scene(output).to_schematic(scene.cells("village/landmark/building")[0])
    assert f"my hut.schem, SHA-256 {digest}" in invoke("inspect", output, *at).output
    with zipfile.ZipFile(output.with_suffix(".hearth")) as companion:
        assert tmp_path.name not in companion.read("scene.json").decode()


def test_a_chest_that_only_the_garden_leads_to_gets_level_ground(tmp_path):
    drawing = hut()
    drawing[3, 5, 8] = "chest"
    scene = shown(Prefab(drawing.saved(tmp_path / "hut.schem")))
    ((x, _, z),) = cells_of(scene, "chest")
    assert (x + 1, -1, z) in scene.nodes["shown/building"].contract.port("base").anchors
    assert not scene.validate().inherited


@pytest.mark.thorough
def test_it_stands_in_a_town(tmp_path):
    prefab = Prefab(with_bed(hut()).saved(tmp_path / "hut.schem"))
    scene = Scene(1)
    scene.place("land", Terrain(130, ramp(x=0.03)))
    scene.place("town", Town(landmarks={"hall": prefab}, detached={"home": repeat(prefab, 4)}, fields=False))
    assert scene.validate().ok and len(doors_reached_from(scene, on_a_street(scene))) == 5


@pytest.mark.thorough
def test_the_sample_houses_stand_in_the_default_village(samples):
    files = [samples / "schematics" / name for name in ("sponge2_house.schem", "mcedit_house.schematic")]
    scene = settlement_scene(0, count=3, prefab=files)
    assert scene.validate().ok and len(doors_reached_from(scene, on_a_street(scene))) == 2
    house = scene.nodes["village/prefab_1/building"].parameters
    assert (house["door"], house["front"], house["ground"]) == ([10, 1, 13], "south", 0)


def test_the_command_line_shows_a_file_and_says_what_it_found(tmp_path):
    drawing = flawed_hut()
    drawing[9, 5, 6] = "tnt"
    path = drawing.saved(tmp_path / "Hut.SCHEM")
    answer = json.loads(invoke("build", path, "--door", "10,5,8", "-o", tmp_path / "out.litematic", "--json").stdout)
    found, left_out, faults = answer["notices"]
    assert answer["buildings"] == 1 and f"its door is at {DOOR}" in found
    assert left_out == "Hut.SCHEM: Left out: the block 'tnt'." and "1 light.dark" in faults
    assert "no lamp lights" in invoke("check", tmp_path / "out.litematic").output
    scene = load_scene(tmp_path / "out.litematic")
    [prefab] = (node for node in scene.nodes.values() if node.type == "building.prefab")
    inspected = invoke("inspect", tmp_path / "out.litematic", *scene.to_schematic(scene.cells(prefab.id)[0])).output
    assert f"Hut.SCHEM, SHA-256 {hashlib.sha256(path.read_bytes()).hexdigest()}" in inspected


@pytest.mark.parametrize("box", [Box(0, -2, 0, 15, 15, 15), Box(-40, -3, 7, -30, 9, 19)])
@pytest.mark.parametrize("around", [lambda prefab: prefab, Showcase])
def test_it_moves_into_a_box_with_its_door_and_its_faults(tmp_path, box, around):
    prefab = Prefab(flawed_hut().saved(tmp_path / "hut.schem"))
    scene = Scene(1)
    scene.place("hut", constrain(around(prefab), within=box))
    report = scene.validate()
    assert report.ok and report.inherited and box.encloses(scene.bounds)


def test_a_box_that_is_too_small_is_told_the_size(tmp_path):
    prefab = Prefab(hut().saved(tmp_path / "hut.schem"))
    with pytest.raises(Refused, match=r"it takes 7 x \d columns, from y = -1 to 3"):
        Scene().place("hut", constrain(prefab, within=Box(0, -1, 0, 5, 15, 15)))


def test_a_prop_stands_on_a_plot_that_has_no_street(tmp_path):
    drawing = Drawing()
    drawing[2:5, 0:4, 2:5] = "melon"
    scene = Scene(1)
    scene.place("land", Terrain(size=32, height=ramp(x=0.2)))
    scene.place("melon", Plot(Prefab(drawing.saved(tmp_path / "melon.schem"))), (16, 0, 16))
    assert scene.validate().ok and len(scene.cells("melon/building")) == 36


@pytest.mark.parametrize("age", ["worn", "patched", "ruined"])
def test_it_takes_an_age_of_its_own(tmp_path, age):
    new = Prefab(flawed_hut().saved(tmp_path / "hut.schem"))
    aged = shown(new.but(age=age))
    assert aged.nodes["shown/building"].contract.facts["age"] == age
    assert own_blocks(aged) != own_blocks(shown(new))


def test_a_new_prefab_is_spared_in_a_ruined_village(tmp_path):
    prefab = Prefab(hut().saved(tmp_path / "hut.schem"), age="new")
    scene = Scene(1)
    scene.place("land", Terrain(size=64, height=ramp(x=0.02)))
    scene.place("village", Settlement(mine=prefab, other=prefab.but(age=None), age="ruined"))
    mine, other = (
        sorted(state.name for state in own_blocks(scene, f"village/{name}/building").values())
        for name in ("mine", "other")
    )
    assert scene.validate().ok and mine == sorted(state.name for state in own_blocks(shown(prefab)).values()) != other


def test_the_command_line_ages_a_file_and_swaps_its_blocks(tmp_path):
    output = tmp_path / "out.litematic"
    invoke("build", hut().saved(tmp_path / "hut.schem"), "--age", "worn", "--swaps", "oak=birch", "-o", output)
    scene = load_scene(output)
    assert scene.nodes["prefab/building"].contract.facts["age"] == "worn"
    assert "birch_door" in {state.name for state in scene.blocks.values()}


OWN_PREFAB = """
from hearth import Box, Component, Contract, Scene

class Mine(Component):
    type = "building.prefab"
    parameters = {{"file": "mine.txt", "sha256": "none"}}

    def negotiate(self, site):
        return Contract(Box(0, 0, 0, 2, 2, 2), facts={facts})

    def realise(self, build, plan):
        build.put(Box(0, 0, 0, 2, 2, 2), "stone")

def build(seed):
    scene = Scene(seed)
    scene.place("mine", Mine())
    return scene
"""


@pytest.mark.parametrize(
    ("facts", "printed"), [({}, []), ({"notices": 3}, []), ({"notices": ["Mind the step."]}, ["Mind the step."])]
)
def test_a_programs_own_component_may_be_called_a_prefab(tmp_path, facts, printed):
    (program := tmp_path / "mine.py").write_text(OWN_PREFAB.format(facts=facts))
    output = tmp_path / "out.litematic"
    assert json.loads(invoke("build", program, "-o", output, "--json").stdout)["notices"] == printed
    assert "From the file" not in invoke("inspect", output, 0, 0, 0).output


def test_the_command_line_never_writes_over_a_prefab_and_names_bad_input(tmp_path):
    path = hut().saved(tmp_path / "hut.schem")
    output = tmp_path / "out.litematic"
    assert "source itself" in invoke("build", path, "-o", path, code=2).output
    assert "source itself" in invoke("build", "settlement", "--prefab", path, "-o", path, code=2).output
    assert "--door takes X,Y,Z" in invoke("build", path, "--door", "front", "-o", output, code=2).output
    assert "gone.schem" in invoke("build", "town", "--prefab", tmp_path / "gone.schem", "-o", output, code=2).output
