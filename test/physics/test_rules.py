"""Each validator is shown a deliberate defect in reloaded blocks, and must name the rule, component and place."""

import pytest
from toys import group, toy

from hearth import Box, Contract, Scene
from hearth.components import Pool, Terrain
from hearth.geometry import shifted
from hearth.persistence import export_scene, load_scene
from hearth.rules import route


@pytest.fixture(scope="module")
def stored(exported):
    return load_scene(exported)


def first(scene, kind, ending=""):
    return next(node for node in scene.nodes.values() if node.kind == kind and node.type.endswith(ending))


def cells(scene, node, ending, descendants=False):
    return [cell for cell in scene.cells(node.id, descendants) if scene.blocks[cell].name.endswith(ending)]


def broken(scene, changes, rule):
    faults = [fault for fault in scene.validate(scene.volume().with_blocks(changes)).faults if fault.rule == rule]
    assert faults and all(fault.at for fault in faults)
    return faults


def test_the_untouched_blocks_pass(stored):
    assert stored.validate(stored.volume().with_blocks({})).ok


def test_a_removed_support(stored):
    footing = first(stored, "footing")
    at = footing.contract.invariants[0].space[0]
    assert [(fault.component, fault.at) for fault in broken(stored, {at: "air"}, "support.solid")] == [(footing.id, at)]
    tree = first(stored, "tree")
    soil = shifted(tree.frame.origin, "down")
    assert [(fault.component, fault.at) for fault in broken(stored, {soil: "air"}, "claim.support")] == [
        (tree.id, soil)
    ]


def test_a_lantern_without_its_ceiling(stored):
    lamps = first(stored, "light", "lamps")
    lantern = cells(stored, lamps, "lantern")[0]
    (fault,) = broken(stored, {shifted(lantern, "up"): "air"}, "blocks.support")
    assert (fault.component, fault.at) == (lamps.id, lantern)


def test_a_floating_block(stored):
    (fault,) = broken(stored, {(corner := stored.bounds.high): "stone"}, "blocks.floating")
    assert fault.at == corner


@pytest.mark.parametrize("height", [1, 2])
def test_a_blocked_stair(stored, height):
    stairs = first(stored, "stairs")
    treads = sorted(
        (cell for cell in cells(stored, stairs, "stairs") if stored.blocks[cell]["half"] == "bottom"),
        key=lambda cell: cell[1],
    )
    faults = broken(stored, {shifted(treads[1], "up", height): "stone"}, "walk.route")
    (fault,) = (fault for fault in faults if fault.component == stairs.id)
    assert max(abs(a - b) for a, b in zip(fault.at, treads[1], strict=True)) <= 2


def test_a_blocked_exit(stored):
    building = first(stored, "building")
    outside = stored.ports(building.id)["entrance"].anchors[0]
    assert f"{building.parent}/path" in {
        fault.component for fault in broken(stored, {shifted(outside, "up"): "stone"}, "walk.route")
    }
    changes = {stored.nodes[f"{building.id}/door"].frame.pos((0, 1, 1)): "stone"}
    assert all(building.contract.envelope.has(fault.at) for fault in broken(stored, changes, "walk.access"))


def test_half_a_door(stored):
    door = first(stored, "door")
    lower, upper = cells(stored, door, "door")
    assert [(fault.component, fault.at) for fault in broken(stored, {upper: "air"}, "blocks.pairs")] == [
        (door.id, lower)
    ]
    assert len(broken(stored, {upper: stored.blocks[upper].but(open=True)}, "blocks.pairs")) == 2


def test_a_room_without_its_lights(stored):
    room = first(stored, "room")
    (fault,) = broken(stored, dict.fromkeys(cells(stored, room, "lantern", True), "air"), "light.lit")
    assert fault.component == room.id and room.contract.envelope.has(fault.at)


def test_a_house_without_light_or_windows(stored):
    building = first(stored, "building")
    changes = dict.fromkeys(cells(stored, building, "lantern", True), "air")
    changes |= dict.fromkeys(cells(stored, building, "pane", True), "stone")
    assert all(building.contract.envelope.has(fault.at) for fault in broken(stored, changes, "light.dark"))


def test_a_bedroom_without_its_bed(stored):
    bed = first(stored, "furniture", "bed")
    beds = cells(stored, stored.nodes[bed.parent], "_bed", descendants=True)
    (fault,) = broken(stored, dict.fromkeys(beds, "air"), "room.furnished")
    assert fault.component == bed.parent and "no bed" in fault.why


def test_a_missing_pane(stored):
    window = first(stored, "window")
    pane = cells(stored, window, "pane")[0]
    assert any(
        fault.at == pane and stored.nodes[fault.component].kind == "room"
        for fault in broken(stored, {pane: "air"}, "seal.enclosed")
    )


def test_a_hole_in_the_roof(stored):
    roof = first(stored, "roof")
    tiles = [cell for cell in stored.cells(roof.id) if cell[0] == stored.cells(roof.id).bounds.centre[0]]
    faults = broken(stored, dict.fromkeys(tiles, "air"), "seal.enclosed")
    # The hollow behind a lining of stairs carries the draught along the whole roof.
    assert all(
        fault.component.startswith(roof.parent) and stored.cells(roof.id).bounds.has(fault.at) for fault in faults
    )


def test_a_breached_pool(tmp_path):
    scene = Scene()
    scene.place("land", Terrain(size=16))
    scene.attach("pool", Pool(), "land", (8, 8))
    export_scene(scene, path := tmp_path / "pool.litematic")
    stored = load_scene(path)
    pool = first(stored, "pool")
    water = cells(stored, pool, "water")[0]
    (fault,) = broken(stored, {shifted(water, "west"): "air"}, "water.contained")[:1]
    assert fault.component == pool.id and fault.at in cells(stored, pool, "water")


def test_a_stale_connection(stored):
    pane = cells(stored, window := first(stored, "window"), "pane")[0]
    (fault,) = broken(stored, {pane: stored.blocks[pane].name}, "blocks.states")
    assert (fault.component, fault.at) == (window.id, pane)


def test_digging_that_no_operation_was_permitted(stored):
    (fault,) = broken(stored, {(at := shifted(stored.bounds.low, "up")): "air"}, "authority.unrecorded")
    assert (fault.component, fault.at) == ("land", at)


@pytest.mark.parametrize(("step", "walkable"), [("stone_slab", True), ("stone", False), ("air", False)])
def test_a_route_needs_no_jump_in_either_direction(step, walkable):
    for start, stop in (((0, 1, 0), (2, 2, 0)), ((2, 2, 0), (0, 1, 0))):
        walk = route(Box(0, 0, 0, 2, 4, 0), start=start, stops=stop).owed_by("scene")
        scene = Scene()
        scene.place(
            "way", toy(Contract(obligations=[walk]), bricks=[(0, 0, 0), (1, 0, 0), (2, 1, 0)], **{step: (1, 1, 0)})
        )
        assert scene.validate().ok == walkable


def test_a_crop_in_the_dark_and_a_mushroom_in_the_sun():
    def cellar(build):
        build.put(Box(-1, -1, -1, 1, 2, 1), "stone")
        build.put((0, 0, 0), "farmland")
        build.put((0, 1, 0), "wheat")
        build.put((0, 3, 0), "red_mushroom")

    scene = Scene()
    scene.place("cellar", group(cellar))
    assert [(fault.rule, fault.at) for fault in scene.validate().faults] == [
        ("blocks.growth", (0, y, 0)) for y in (1, 3)
    ]


def test_a_component_may_declare_that_it_hangs_in_the_air():
    for facts, ok in (({}, False), ({"airborne": True}, True)):
        scene = Scene()
        scene.place("ground", toy(stone=(0, 0, 0)))
        scene.place("cloud", toy(Contract(facts=facts), white_wool=(0, 9, 0)))
        assert scene.validate().ok == ok
