"""Volumes as nodes: finding and inspecting a wing, and reseeding, replacing and removing it."""

import json
import random
from collections import Counter

import pytest
from building_support import of_kind
from cli_support import invoke
from toys import everything, refused

from hearth import Box, Incompatible, Scene, constrain, maybe, one_of, repeat
from hearth.components import (
    Balcony,
    Building,
    Casement,
    Chimney,
    Lane,
    LeanTo,
    Link,
    Plot,
    Settlement,
    Terrain,
    Tower,
    Tree,
    Volume,
    Wing,
    hanging_sign,
)
from hearth.environment import noise, ramp
from hearth.persistence import export_scene, load_scene
from hearth.styles import STYLES

FARM = Building(
    style="half-timbered",
    main=Volume(["hall", "kitchen"], upstairs=["bedroom"]),
    wing=Wing(["workshop"], upstairs=["bedroom"], side="back"),
    shed=LeanTo(of="wing"),
)
COTTAGE = Building(style="nordic", main=Volume(["hall"]), wing=Wing(["bedroom"]))
SLOPE = Terrain(size=64, height=ramp(x=0.2) + noise(20, 2))


def alone(building=FARM, seed=0):
    scene = Scene(seed)
    scene.place("house", building)
    return scene


def on_a_plot(building=COTTAGE, seed=0, land=SLOPE):
    scene = Scene(seed)
    scene.place("land", land)
    scene.place("lane", Lane([(4, 54), (60, 54)]))
    scene.place("plot", Plot(building), (32, 0, 46))
    return scene


def volumes(scene):
    return [node.parameters["name"] for node in of_kind(scene, "volume")]


def fixed_points(scene, house="house"):
    """What no edit of a later volume should change."""
    main = scene.nodes[f"{house}/main"]
    rooms = [node.id for node in scene.included(main.id) if node.kind == "room"]
    palette = scene.nodes[house].contract.facts["palette"]
    return (
        scene.nodes[f"{house}/door"].frame,
        scene.cells(f"{house}/main_floor_0").bounds,
        main.parameters,
        rooms,
        palette,
    )


def share_kept(before, scene):
    return sum(scene.blocks.get(cell) == state for cell, state in before.items()) / len(before)


def blocks_in(scene, component_id):
    return {cell: scene.blocks[cell] for cell in scene.cells(component_id, descendants=True)}


@pytest.fixture(scope="module")
def farm():
    return alone()


@pytest.fixture(scope="module")
def saved(farm, tmp_path_factory):
    export_scene(farm, path := tmp_path_factory.mktemp("farm") / "farm.litematic")
    return path


@pytest.fixture(params=["built", "loaded"])
def either(request, farm, saved):
    return farm if request.param == "built" else load_scene(saved)


def test_a_wing_is_found_by_type_with_its_walls_roof_rooms_and_bounds(either):
    found = {node.id: node.type for node in of_kind(either, "volume")}
    assert found == {"house/main": "volume.body", "house/wing": "volume.wing", "house/shed": "volume.lean-to"}
    members = {node.id: node.kind for node in either.included("house/wing")}
    assert {"house/wing_roof", "house/wing_floor_0", "house/workshop", "house/bedroom_2"} <= set(members)
    assert {"wall", "window"} <= set(members.values())
    assert not [name for name in members if name.startswith(("house/main", "house/shed"))]
    structure = [cell for name, kind in members.items() if kind in ("wall", "floor") for cell in either.cells(name)]
    assert all(map(either.nodes["house/wing"].contract.bounds.has, structure))
    assert set(structure) < set(either.cells("house/wing", descendants=True))


def test_each_block_of_a_volume_names_it_once_and_keeps_its_chain(either):
    for volume in of_kind(either, "volume"):
        for cell in random.Random(0).sample(list(either.cells(volume.id, descendants=True)), 60):
            assert [each.id for each in either.at(*cell).related if each.kind == "part_of"] == [volume.id]
    window = next(node for node in either.included("house/wing") if node.kind == "window")
    assert [node.kind for node in either.chain(window.id)] == ["window", "wall", "building"]


def test_every_wall_floor_room_and_stair_is_in_exactly_one_volume(farm):
    members = [node.id for volume in of_kind(farm, "volume") for node in farm.included(volume.id)]
    kinds = ("wall", "floor", "room", "stairs", "window", "door", "chimney")
    parts = [node.id for node in farm.members("house") if node.kind in kinds]
    assert len(set(members)) == len(members) and set(parts) <= set(members)


def test_walking_the_members_visits_each_node_once(either):
    def walk(component_id):
        for node in either.members(component_id, displaced=True):
            yield node.id
            yield from walk(node.id)

    visits = Counter(walk(""))
    assert set(visits.values()) == {1} and set(either.nodes) <= set(visits)


def test_the_command_line_shows_a_wing(farm, saved):
    cell = farm.cells("house/wing_roof")[0]
    block = json.loads(invoke("inspect", saved, *farm.to_schematic(cell), "--json").stdout)
    wing = json.loads(invoke("inspect", saved, "--of", "house/wing", "--json").stdout)
    cells = farm.cells("house/wing", descendants=True)
    assert block["part_of"] == [{key: wing[key] for key in block["part_of"][0]}]
    assert (wing["type"], wing["cells"]) == ("volume.wing", len(cells))
    assert wing["bounds"] == [list(farm.to_schematic(each)) for each in (cells.bounds.low, cells.bounds.high)]
    assert "house/wing_roof" in invoke("inspect", saved, "--of", "house/wing").output
    assert "did you mean 'house/wing'" in invoke("inspect", saved, "--of", "house/wign", code=2).output
    assert "X Y Z" in invoke("inspect", saved, 1, 2, code=2).output


def test_the_materials_of_the_volumes_add_up_to_most_of_the_house(saved):
    def counts(component_id):
        listed = json.loads(invoke("materials", saved, "--of", component_id, "--json").stdout)["materials"]
        return Counter({each["item"]: each["count"] for each in listed})

    parts = [counts(f"house/{name}") for name in ("main", "wing", "shed")]
    together, whole = sum(parts, Counter()), counts("house")
    assert all(parts) and together <= whole and together.total() > 0.7 * whole.total()


@pytest.mark.parametrize("arguments", [("--of", "house"), (0, 0, 0, "--world")])
def test_inspect_says_when_it_needs_the_companion(saved, tmp_path, arguments):
    (bare := tmp_path / "bare.litematic").write_bytes(saved.read_bytes())
    assert "there is no bare.hearth" in invoke("inspect", bare, *arguments, code=2).output


def test_what_stands_on_a_flat_roof_is_part_of_its_volume():
    scene = alone(COTTAGE.but(style="desert"))
    named_after_it = {node.id for node in scene.members("house") if node.id.startswith("house/wing_")}
    assert named_after_it <= {node.id for node in scene.included("house/wing")}
    assert "house/wing_parapet" in named_after_it


def test_a_name_that_the_program_gave_is_not_taken_by_one_that_is_made_up():
    scene = alone(Building(hall=Volume(ground=["hall"]), hall_volume=Wing()))
    names = {node.id: node.parameters["name"] for node in of_kind(scene, "volume")}
    assert names == {"house/hall_volume_2": "hall", "house/hall_volume": "hall_volume"}


def test_a_volume_that_is_named_like_a_room_or_part_leaves_it_the_name():
    scene = alone(Building(main=Volume(), stable=Wing(["stable"]), trim=LeanTo()))
    kinds = {name: scene.nodes[f"house/{name}"].kind for name in ("stable", "stable_volume", "trim", "trim_volume")}
    assert kinds == {"stable": "room", "stable_volume": "volume", "trim": "trim", "trim_volume": "volume"}
    assert scene.remove("house/stable_volume").removed == ("house/stable_volume",)
    assert volumes(scene) == ["main", "trim"]


def test_without_a_wing_the_house_is_whole_and_otherwise_as_it_was():
    scene = alone()
    points, before = fixed_points(scene), blocks_in(scene, "house/main")
    wall = scene.cells("house/main_floor_0").bounds.z0 - 1
    doorways = [node.frame.origin for node in of_kind(scene, "door") if node.frame.origin[2] == wall]
    change = scene.remove("house/wing")
    assert change.removed == ("house/wing", "house/shed") and volumes(scene) == ["main"]
    assert scene.validate().ok
    assert fixed_points(scene) == points and share_kept(before, scene) > 0.85
    assert not [name for name in scene.nodes if name.startswith(("house/wing", "house/shed", "house/workshop"))]
    assert doorways and all(scene.at(*cell).chain[0].kind in ("wall", "chimney") for cell in doorways)


def test_what_belongs_to_a_removed_wing_goes_with_it():
    building = Building(
        main=Volume(["hall"]),
        wing=Wing(["kitchen", "store"], upstairs=["bedroom"]),
        flue=Chimney(serves="kitchen"),
        gallery=Balcony(),
        sign=hanging_sign("Rooms"),
        adjacent=[("kitchen", "store")],
    )
    scene = alone(building)
    window = next(node for node in scene.included("house/wing") if node.kind == "window")
    scene.remove(window.id)
    scene.attach("own", Casement(), window.binding.host, window.frame.origin)
    assert "own" in [node.id for node in scene.included("house/wing")]
    change = scene.remove("house/wing")
    assert "own" in change.removed and scene.validate().ok
    assert [name in scene.nodes for name in ("house/flue", "house/gallery", "house/sign")] == [False, False, True]


def test_the_front_door_returns_to_the_first_volume_when_its_own_is_removed():
    scene = alone(Building(main=Volume(), tower=Tower(entrance=True)))
    scene.remove("house/tower")
    assert scene.validate().ok and "house/door" in [node.id for node in scene.included("house/main")]


@pytest.mark.parametrize(("make", "house"), [(alone, "house"), (on_a_plot, "plot/building")])
def test_the_first_volume_cannot_be_removed(make, house):
    scene = make(COTTAGE)
    (fault,) = refused(scene, lambda: scene.remove(f"{house}/main"), Incompatible)
    assert "cannot lose main, its first volume" in fault.why


def test_each_seed_gives_its_own_wing_on_the_same_house():
    scene = alone(COTTAGE)
    points, wings = fixed_points(scene), []
    for seed in (1, 2, 3, 1):
        scene.reseed("house/wing", seed)
        wings.append(blocks_in(scene, "house/wing"))
        assert fixed_points(scene) == points
    assert scene.validate().ok
    assert wings[0] == wings[3] and wings[0] != wings[1] != wings[2] != wings[0]


def test_reseeding_draws_a_volumes_own_choices_again_and_no_others():
    roofs = one_of("gable", "hip", "steep", "low")
    scene = alone(Building(main=Volume(roof=roofs), wing=Wing(roof=roofs), shed=maybe(LeanTo())))
    seen = set()
    for seed in range(5):
        scene.reseed("house/wing", seed)
        seen.add((scene.nodes["house/main_roof"].type, tuple(volumes(scene)), scene.nodes["house/wing_roof"].type))
    assert len({each[:2] for each in seen}) == 1 < len(seen)


@pytest.mark.parametrize("building", [COTTAGE, Building()], ids=["named", "default"])
def test_the_first_volume_can_be_reseeded_and_replaced(building):
    scene = alone(building)
    before, digest = volumes(scene), scene.volume().digest()
    scene.reseed("house/main", 4)
    assert scene.volume().digest() != digest
    scene.replace("house/main", Volume(["shop"], upstairs=["study"]))
    assert scene.validate().ok and volumes(scene) == before and "house/study" in scene.nodes


def test_a_wing_is_replaced_only_by_a_volume():
    scene = alone(COTTAGE)
    points = fixed_points(scene)
    with pytest.raises(TypeError, match="wing can be replaced only by a volume"):
        scene.replace("house/wing", Tree())
    scene.replace("house/wing", Tower(upstairs=["study"]))
    assert scene.nodes["house/wing"].type == "volume.tower"
    assert scene.validate().ok and fixed_points(scene) == points


def test_edits_of_other_parts_outlast_the_edit_of_a_wing_and_those_of_its_own_do_not():
    scene = alone(COTTAGE)
    front = next(node.id for node in scene.included("house/main") if node.kind == "window" and "south" in node.id)
    scene.remove(front)
    scene.remove("house/bedroom")
    scene.reseed("house/wing", 2)
    assert front not in scene.nodes and "house/bedroom" in scene.nodes


def test_an_edit_of_a_wing_is_undone_with_its_transaction():
    scene, untouched = on_a_plot(), on_a_plot()
    before = everything(scene)
    with pytest.raises(InterruptedError), scene.transaction():
        scene.remove("plot/building/wing")
        assert volumes(scene) == ["main"]
        raise InterruptedError
    assert everything(scene) == before
    for each in (scene, untouched):
        each.reseed("plot/building/wing", 3)
    assert scene.volume() == untouched.volume()


def test_on_a_plot_the_house_stays_put_and_the_edit_outlasts_new_land(tmp_path):
    scene = on_a_plot(COTTAGE.but(shed=LeanTo()))
    points, footing = fixed_points(scene, "plot/building"), scene.nodes["plot/footing"].type
    scene.remove("plot/building/wing")
    scene.reseed("plot/building/shed", 5)
    assert (fixed_points(scene, "plot/building"), scene.nodes["plot/footing"].type) == (points, footing)
    size = scene.nodes["plot/building/shed"].contract.bounds.size
    change = scene.replace("land", Terrain(size=64, height=3))
    assert "plot" in [cause.component for cause in change.regenerated]
    assert volumes(scene) == ["main", "shed"] and scene.nodes["plot/building/shed"].contract.bounds.size == size
    export_scene(scene, tmp_path / "edited.litematic")
    loaded = load_scene(tmp_path / "edited.litematic")
    assert loaded.validate().ok and volumes(loaded) == ["main", "shed"]
    scene.reseed("plot/building", 1)
    assert volumes(scene) == ["main", "wing", "shed"]


def test_a_house_on_a_slope_keeps_its_lower_storey():
    steep = Terrain(size=64, height=ramp(z=0.5).clamp(0, 22))
    scene = on_a_plot(Building(style="half-timbered", main=Volume(["hall"]), shed=LeanTo(side="left")), land=steep)
    door_floor_and_rooms = fixed_points(scene, "plot/building")[:3]
    assert "workroom" in scene.nodes["plot/building/main"].parameters["rooms"]
    for edit in (lambda: scene.reseed("plot/building/shed", 1), lambda: scene.remove("plot/building/shed")):
        edit()
        assert scene.validate().ok and fixed_points(scene, "plot/building")[:3] == door_floor_and_rooms


def test_in_a_settlement_no_other_building_changes():
    scene = Scene(2)
    scene.place("land", Terrain(size=96, height=3 + noise(30, 1.5)))
    scene.place("village", Settlement(home=repeat(COTTAGE, 3)))
    house = "village/home_2/building"
    others = {node.id: blocks_in(scene, node.id) for node in of_kind(scene, "building") if node.id != house}
    points = fixed_points(scene, house)
    scene.reseed(f"{house}/wing", 1)
    scene.remove(f"{house}/wing")
    assert scene.validate().ok and f"{house}/wing" not in scene.nodes
    assert fixed_points(scene, house) == points
    assert others == {name: blocks_in(scene, name) for name in others}


def test_a_house_that_a_box_has_pushed_aside_stays_there_without_its_wing():
    scene = Scene(0)
    scene.place("land", Terrain(size=64, height=3))
    scene.place("lane", Lane([(4, 54), (60, 54)]))
    building = COTTAGE.but(wing=Wing(side="left"))
    scene.place("plot", constrain(Plot(building), within=Box(-10, -4, -30, 24, 40, 10)), (32, 0, 46))
    points = fixed_points(scene, "plot/building")
    assert points[0].origin[0] > 32
    scene.remove("plot/building/wing")
    assert fixed_points(scene, "plot/building") == points


def test_a_reseeded_wing_keeps_to_the_buildings_box():
    box = Box(-2, -1, -12, 20, 24, 16)
    scene = alone(constrain(COTTAGE, within=box))
    for seed in range(3):
        scene.reseed("house/wing", seed)
        assert box.encloses(scene.bounds)


def any_building(chance):
    parts = {"main": Volume(["hall", "kitchen"], upstairs=chance.choice([None, ["bedroom"]]))}
    for number in range(chance.randint(1, 3)):
        of = chance.choice([name for name, part in parts.items() if not isinstance(part, LeanTo)])
        kinds = [Wing(["bedroom"], of=of), LeanTo(of=of), Tower(of=of), Tower(shape="round", of=of), Link(of=of)]
        parts[f"part_{number}"] = chance.choice(kinds)
    return Building(style=chance.choice(list(STYLES)), **parts)


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(2, 24))])
def test_any_series_of_edits_leaves_a_valid_house_round_the_same_first_volume(seed):
    chance = random.Random(seed)
    scene = alone(any_building(chance), seed)
    points = fixed_points(scene)
    for _ in range(3):
        if later := [node.id for node in of_kind(scene, "volume")][1:]:
            target = chance.choice(later)
            scene.remove(target) if chance.random() < 0.4 else scene.reseed(target, chance.randrange(1000))
            assert scene.validate().ok and fixed_points(scene) == points


def test_an_id_that_skips_a_level_gets_the_whole_one_as_a_hint():
    with pytest.raises(KeyError, match="did you mean 'plot/building/wing'"):
        on_a_plot().reseed("plot/wing", 3)


def test_a_loaded_scene_says_that_it_cannot_be_edited(saved):
    with pytest.raises(AttributeError, match="cannot be edited; build it again"):
        load_scene(saved).remove("house/wing")
