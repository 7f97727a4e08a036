"""Single plants: their shapes, and how they give way."""

from dataclasses import replace

import pytest
from toys import refused, rules_of

from hearth import Box, Claim, Contract, Permit, Region, Scene, encapsulate
from hearth.components import (
    SPECIES,
    Boughs,
    Boulder,
    Bush,
    FallenLog,
    Meadow,
    Reeds,
    Species,
    Spire,
    Terrain,
    Tree,
    Vines,
)
from hearth.environment import CLEAR, EXCAVATE, FELL, ramp

MIDDLE = (16, 16)


def lawn(seed=0, **terrain):
    scene = Scene(seed)
    scene.place("land", Terrain(size=33, **terrain))
    return scene


def blocks_of(scene, name, ending=""):
    return {pos: scene.blocks[pos] for pos in scene.cells(name) if scene.blocks[pos].name.endswith(ending)}


def names_in(scene, name):
    return {state.name for state in blocks_of(scene, name).values()}


def fill(scene, name, box, what="stone", kind="toy", **contract):
    scene.place(name, encapsulate(f"{kind}.box", lambda build: build.put(box, what), Contract(**contract)))


def joined(cells, start):
    cells, reached = Region.of(list(cells)), Region.of(start)
    while (grown := reached.with_neighbours() & cells) != reached:
        reached = grown
    return reached == cells


@pytest.mark.parametrize("species", SPECIES)
@pytest.mark.parametrize("height", [5, 9, 14, 21])
def test_every_species_is_one_living_piece_of_its_height(species, height):
    scene = lawn(height)
    scene.attach("tree", Tree(species, height), "land", MIDDLE)
    assert scene.cells("tree").bounds.y1 == height
    assert joined(blocks_of(scene, "tree", "_wood"), (16, 1, 16)) and joined(scene.cells("tree"), (16, 1, 16))
    assert len(blocks_of(scene, "tree", "_leaves")) > height and scene.validate().ok


def test_an_oak_branches_and_differs_by_seed():
    shapes = set()
    for seed in range(4):
        scene = lawn(seed)
        scene.attach("tree", Tree("oak", 13), "land", MIDDLE)
        assert len({(x, z) for x, _, z in blocks_of(scene, "tree", "_wood")}) > 8
        shapes.add(scene.cells("tree"))
    assert len(shapes) == 4


def test_a_user_adds_a_species():
    larch = Species("larch", "acacia_wood", (("birch_leaves", "jungle_leaves"),), (12, 14), 0.2, Spire((3.5, 1)))
    scene = lawn()
    scene.attach("tree", Tree(larch), "land", MIDDLE)
    assert names_in(scene, "tree") == {"acacia_wood", "birch_leaves", "jungle_leaves"}
    assert scene.nodes["tree"].contract.facts["species"] == "larch" and 12 <= scene.cells("tree").bounds.y1 <= 14


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: replace(SPECIES["oak"], bark="stone"), "log or wood"),
        (lambda: replace(SPECIES["oak"], leaves=(("oak_leaves", "stone"),)), "leaf blocks"),
        (lambda: replace(SPECIES["oak"], heights=(9, 7)), "heights"),
        (lambda: Boughs(0, (3, 2), (2, 2)), "limbs.*from 1 to 100"),
        (lambda: Spire((3,)), "two or more"),
        (lambda: lawn().attach("tree", Tree("brich"), "land"), "did you mean 'birch'"),
    ],
)
def test_a_bad_species_is_named(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@pytest.mark.parametrize("part", [Tree(height=4), Bush("stone"), Bush(radius=9), Boulder(0), FallenLog(towards="up")])
def test_a_value_out_of_range_is_refused(part):
    scene = lawn()
    assert rules_of(refused(scene, lambda: scene.attach("plant", part, "land", MIDDLE))) == {"contract.parameter"}


@pytest.mark.parametrize("species", ["oak", "willow", "spruce"])
def test_a_crown_gives_way_to_a_house_and_a_route(species):
    scene = lawn()
    fill(scene, "house", Box(21, 1, 10, 26, 4, 22), kind="building")
    way = Box(8, 1, 12, 20, 4, 13)
    scene.place("way", encapsulate("path.toy", lambda build: None, Contract(claims=[Claim("clear", way)])))
    scene.attach("tree", Tree(species, 14), "land", MIDDLE)
    cells = scene.cells("tree")
    assert cells.bounds.x1 < 19 and not cells & way.grown(0, up=1)
    assert scene.nodes["tree"].contract.facts["kept"] < 1 and joined(cells, (16, 1, 16)) and scene.validate().ok


def test_a_crown_leaves_the_sky_beside_a_roof_and_over_crops():
    scene = lawn()
    fill(scene, "shelter", Box(19, 3, 15, 21, 3, 17))
    fill(scene, "bed", Box(13, 0, 16, 13, 0, 16), "farmland", permits=[Permit(EXCAVATE)])
    scene.attach("tree", Tree("oak", 14), "land", MIDDLE)
    shaded = {(x, z) for x, _, z in scene.cells("tree")}
    assert not shaded & {(18, 16), (19, 16), (13, 16)} and (14, 16) in shaded


def test_a_tree_is_cut_at_the_edge_of_known_space_and_refused_in_its_corner():
    scene = lawn()
    scene.attach("tree", Tree("oak", 12), "land", (3, 16))
    assert scene.cells("tree").bounds.x0 == 0 and scene.validate().ok
    assert rules_of(refused(scene, lambda: scene.attach("cornered", Tree("oak", 12), "land", (32, 0)))) == {"tree.room"}


def test_roots_reach_down_a_slope_and_dig_nothing():
    scene = lawn(height=ramp(x=-0.5))
    soil = scene.cells("land")
    scene.attach("tree", Tree("old oak"), "land", MIDDLE)
    assert scene.cells("tree").bounds.y0 < scene.nodes["tree"].frame.origin[1]
    assert scene.cells("land") == soil and scene.validate().ok


def test_a_felled_tree_goes_whole_and_its_neighbour_lives():
    scene = lawn()
    scene.attach("first", Tree("oak", 12), "land", (12, 16))
    scene.attach("second", Tree("oak", 12), "land", (19, 16))
    fill(scene, "axe", Box(12, 1, 16, 12, 1, 16), permits=[Permit(FELL)])
    assert "first" not in scene.nodes and scene.cells("second") and scene.validate().ok


def test_a_bush_never_decays_and_is_cleared_whole():
    scene = lawn()
    scene.attach("bush", Bush(radius=2.2), "land", MIDDLE)
    assert len(scene.cells("bush")) > 12 and scene.validate().ok
    fill(scene, "post", Box(16, 1, 16, 16, 1, 16), permits=[Permit(CLEAR)])
    assert "bush" not in scene.nodes


@pytest.mark.parametrize("part", [Boulder(), Bush(radius=2.4)])
def test_a_heap_rests_on_a_slope(part):
    scene = lawn(height=ramp(x=0.5))
    soil = scene.cells("land")
    scene.attach("heap", part, "land", MIDDLE)
    assert all(pos in scene.blocks for pos in scene.cells("heap").moved(dy=-1))
    assert scene.cells("land") == soil and len(scene.cells("heap")) > 8 and scene.validate().ok


def test_a_log_lies_along_the_contour():
    scene = lawn(height=ramp(x=1))
    scene.attach("log", FallenLog(length=5), "land", MIDDLE)
    assert [state["axis"] for state in blocks_of(scene, "log", "_log").values()] == ["z"] * 5 and scene.validate().ok


def test_reeds_line_the_water_and_give_it_back():
    scene = Scene(1)
    scene.place("land", Terrain(size=64, height=(ramp(x=0.4) - 12).clamp(-4, 0), water=0))
    before = scene.volume()
    scene.place("reeds", Reeds())
    assert names_in(scene, "reeds") == {"sugar_cane", "lily_pad", "seagrass"} and scene.validate().ok
    scene.remove("reeds")
    assert scene.volume() == before


def test_vines_hang_on_cliffs_and_not_on_walls():
    scene = lawn(height=(ramp(x=8) - 128).clamp(0, 8))
    fill(scene, "wall", Box(5, 1, 2, 5, 8, 30))
    scene.place("vines", Vines())
    assert {(x, state["east"]) for (x, _, _), state in blocks_of(scene, "vines").items()} == {(16, "true")}
    assert scene.validate().ok


def test_a_meadow_has_ferns_and_petals_only_by_trees():
    scene = lawn()
    scene.attach("oak", Tree("oak"), "land", (8, 8))
    scene.attach("cherry", Tree("cherry"), "land", (24, 24))
    scene.place("meadow", Meadow())
    ferns, petals = blocks_of(scene, "meadow", "fern"), blocks_of(scene, "meadow", "petals")
    shade = {(x, z) for tree in ("oak", "cherry") for x, _, z in scene.cells(tree)}
    assert ferns and all((x, z) in shade for x, _, z in ferns)
    assert petals and all(x > 15 and z > 15 for x, _, z in petals)
    assert {"short_grass", "tall_grass"} <= names_in(scene, "meadow") and scene.validate().ok


def test_a_meadow_of_no_density_is_bare():
    scene = lawn()
    scene.attach("oak", Tree("oak"), "land", MIDDLE)
    scene.place("meadow", Meadow(density=0, flowers=0))
    assert not scene.cells("meadow")
