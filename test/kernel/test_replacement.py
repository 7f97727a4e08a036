"""Who may replace what, with the components that come with Hearth."""

import pytest
from toys import refused, rules_of, toy

from hearth import Box, Scene, scatter
from hearth.components import (
    Building,
    Door,
    Grass,
    Meadow,
    Pool,
    ShutteredWindow,
    Terrain,
    Tree,
    Volume,
    Wall,
    WideWindow,
)
from hearth.kernel import Contract, Offer


@pytest.fixture
def scene():
    scene = Scene(3)
    scene.place("land", Terrain(size=24))
    return scene


def test_a_pool_replaces_ground_and_plants_and_updates_the_surface(scene):
    scene.place("meadow", Meadow())
    before = scene.volume()
    scene.attach("pool", Pool(radius=2, depth=2), "land", (12, 12))
    assert [scene.blocks[12, y, 12].name for y in (0, -1)] == ["water", "water"]
    assert scene.at(12, -2, 12).instance == scene.at(15, 0, 12).instance == "pool"
    assert not scene.cells("meadow") & Box(10, 1, 10, 14, 1, 14) and scene.validate().ok
    assert rules_of(refused(scene, lambda: scene.attach("tree", Tree(), "land", (12, 12)))) == {"port.anchor"}
    scene.remove("pool")
    assert scene.volume() == before


def test_a_tree_rests_on_the_ground_and_leaves_it_whole(scene):
    soil = scene.cells("land")
    scene.attach("tree", Tree(), "land", (12, 12))
    assert scene.cells("land") == soil
    assert {(link.kind, link.id) for link in scene.related("tree")} == {("attached_to", "land"), ("rests_on", "land")}


def test_an_ordinary_tree_cannot_dig(scene):
    class Digging(Tree):
        def realise(self, build, plan):
            build.put((0, -1, 0), "oak_log")

    faults = refused(scene, lambda: scene.attach("tree", Digging("oak", 6), "land", (12, 12)))
    assert [(fault.rule, fault.at) for fault in faults] == [("authority.envelope", (12, 0, 12))]


def test_a_tree_replaces_grass_and_grass_does_not_replace_a_tree(scene):
    scene.attach("grass", Grass("tall_grass"), "land", (12, 12))
    scene.attach("tree", Tree(), "land", (12, 12))
    assert scene.at(12, 1, 12).instance == scene.at(12, 2, 12).instance == "tree" and "grass" not in scene.nodes
    assert [write.component for write in scene.at(12, 1, 12).history] == ["tree", "grass"]
    assert rules_of(refused(scene, lambda: scene.attach("more", Grass(), "land", (12, 12)))) == {"authority.replace"}

    scene.place("tufts", scatter(Grass(), 9, minimum=8, within=Box(11, 1, 11, 13, 1, 13)))
    assert len(scene.members("tufts")) == 8
    assert [(each.fault.component, each.fault.against) for each in scene.omissions] == [("tufts/12_12", "tree")]


def test_a_pool_cannot_dig_beneath_a_tree(scene):
    scene.attach("tree", Tree(height=9), "land", (12, 12))
    faults = refused(scene, lambda: scene.attach("pool", Pool(2, 1), "land", (15, 12)))
    assert faults[0].against == "tree"

    class Tunnelling(Pool):
        def realise(self, build, plan):
            build.put(plan.lining, "stone")

    (fault,) = refused(scene, lambda: scene.attach("pool", Tunnelling(2, 1), "land", (15, 12)))
    assert (fault.rule, fault.at, fault.against) == ("claim.support", (12, 0, 12), "tree")


@pytest.mark.parametrize("thickness", [1, 2, 3])
@pytest.mark.parametrize("window", [ShutteredWindow(), WideWindow()])
def test_a_window_fits_its_wall_and_keeps_the_posts_and_the_seal(window, thickness):
    scene = Scene()
    scene.place("wall", Wall(thickness=thickness))
    scene.attach("window", window, "wall", (2, 0))
    assert scene.blocks[2, 1, 0].name.endswith("glass_pane")
    assert not any((2, 1, -z) in scene.blocks for z in range(1, thickness))
    assert scene.at(0, 1, 0).instance == scene.at(4, 1, 0).instance == "wall" and scene.validate().ok
    assert rules_of(refused(scene, lambda: scene.attach("off", window, "wall", (5, 0)))) == {"port.anchor"}
    assert rules_of(refused(scene, lambda: scene.attach("door", Door(), "wall", (2, 0)))) == {"port.slot"}


def test_a_window_that_leaves_a_gap_is_refused():
    scene = Scene()
    scene.place("wall", Wall())
    (fault,) = refused(
        scene, lambda: scene.attach("hole", toy(offer=Offer(needs="window"), oak_fence=(0, 0, 0)), "wall", (2, 0))
    )
    assert (fault.rule, fault.component, fault.at, fault.against) == ("seal.airtight", "wall", (2, 1, 0), "hole")


def test_decoration_cannot_enter_the_headroom_of_a_stair():
    scene = Scene()
    scene.place("house", Building(main=Volume(upstairs=["bedroom"])))
    stairs = next(node for node in scene.nodes.values() if node.kind == "stairs")
    x, y, z = next(pos for pos in scene.cells(stairs.id) if scene.blocks[pos].properties.get("half") == "bottom")
    (fault,) = refused(scene, lambda: scene.place("web", toy(Contract(), cobweb=(x, y + 2, z))))
    assert (fault.rule, fault.against) == ("claim.clear", stairs.id)
