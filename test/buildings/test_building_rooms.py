"""Purposes and their furniture."""

import math
from itertools import combinations, islice

import numpy as np
import pytest
from building_support import HOUSE, blocks_of, house, of_kind, structure, types

from hearth import Scene
from hearth.blocks import tables
from hearth.components import FURNITURE, PURPOSES, Furniture, Purpose, Stamp, Tower, Volume
from hearth.geometry import Region
from hearth.physics import block_light
from hearth.programs import PROGRAMS
from hearth.styles import STYLES, Palette
from hearth.toolkit.stamps import WORDS, state_of


@pytest.mark.parametrize("name", PURPOSES)
def test_a_room_has_its_main_piece_and_containers_that_suit_it(name):
    purpose, scene = PURPOSES[name], house(main=Volume(ground=[name]))
    pieces = types(scene, "furniture")
    assert len(pieces) >= 2 and (not purpose.main or pieces & {*purpose.main, purpose.fire})
    for cell, state in blocks_of(scene, name).items():
        if state.name in ("chest", "barrel"):
            assert any(item in repr(scene.at(*cell).data) for item in purpose.stock)


@pytest.mark.parametrize(("seeds", "least"), [(1, 1), pytest.param(5, 3, marks=pytest.mark.thorough)])
def test_every_piece_is_placed_in_most_houses(seeds, least):
    # A main piece gets its wall before the windows do, which a long, tall one needs.
    main_pieces = {piece for purpose in PURPOSES.values() for piece in purpose.main}
    for name, piece in FURNITURE.items():
        main = (name,) if name in main_pieces and not piece.in_rows else ("altar",) * piece.in_rows
        room = Purpose("showroom", area=49, min_width=7, main=main, pieces=() if name in main else name)
        scenes = (house(seed, "mediterranean", main=Volume(ground=[room])) for seed in range(seeds))
        furnished = (scene for scene in scenes if name in types(scene, "furniture"))
        assert len(list(islice(furnished, least))) == least, name


def test_every_piece_is_used_by_some_purpose_or_style():
    used = {piece for purpose in PURPOSES.values() for piece in (*purpose.main, *purpose.pieces, purpose.fire)}
    assert set(FURNITURE) <= used | {piece for style in STYLES.values() for piece in style.furniture.values()}


@pytest.mark.parametrize("seed", range(6))
def test_a_ladder_never_leads_to_a_bed(seed):
    assert "ladder" not in types(house(seed, tower=Tower(upstairs=["bedroom"], storeys=2, width=7)), "stairs")


def test_a_small_loft_has_a_ladder():
    assert types(house(tower=Tower(upstairs=["store"], storeys=2, width=7, jetty=False)), "stairs") == {"ladder"}


def test_rooms_on_one_floor_differ_in_size():
    scene = house(main=Volume(ground=["taproom", "kitchen", "store"]))
    areas = [scene.nodes[f"{HOUSE}/{name}"].contract.facts["area"] for name in ("taproom", "kitchen", "store")]
    assert areas[0] > max(areas[1:]) and len(structure(scene)["ways"]) == 2


@pytest.mark.parametrize("seed", range(4))
def test_no_indoor_floor_is_dark_not_even_in_a_doorway(seed):
    scene: Scene = PROGRAMS["inn"].build(seed, style=list(STYLES)[seed])
    volume = scene.volume()
    light = block_light(volume, volume.box)
    floors = Region.of(*(scene.cells(node.id) for node in of_kind(scene, "floor"))).moved(dy=1)
    bare = Region.of([cell for cell in floors if cell not in scene.blocks])
    assert len(bare) > 50 and np.all(light[bare.mask(volume.box)] > 0)


@pytest.mark.parametrize("seed", range(4))
def test_a_chapel_has_pews_on_both_sides_of_a_runner_to_its_altar(seed):
    scene = house(seed, main=Volume(ground=["chapel"], width=9, length=17))
    back = scene.nodes[f"{HOUSE}/chapel/altar"].frame.inverse()
    pews = [back.pos(cell)[0] for node in scene.nodes.values() if "pew" in node.type for cell in scene.cells(node.id)]
    assert min(sum(x < 1 for x in pews), sum(x > 1 for x in pews)) >= 8
    assert {back.pos(cell)[0] for cell in scene.cells(f"{HOUSE}/chapel/rug")} == {1}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Purpose("lab", pieces=["bookcse"]), "did you mean 'bookcase'"),
        (lambda: Purpose("lab", needs="anvl"), "did you mean 'anvil'"),
        (lambda: Furniture("anvil", "anvil"), "a name and a Stamp"),
        (lambda: Stamp("{joinry}_fence").states(Palette()), "did you mean 'joinery'"),
    ],
)
def test_a_slip_in_ones_own_room_is_named(make, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        make()


def test_a_stamp_may_be_written_in_lines_and_no_word_hides_a_block():
    assert Stamp("stone -\n- glass / rail").words == {(0, 0, 0): "stone", (1, 0, 1): "glass", (0, 1, 1): "rail"}
    assert not tables.named(*WORDS).any()


@pytest.mark.parametrize("seed", range(6))
def test_a_room_with_stairs_and_a_chimney_still_has_beams(seed):
    scene = house(seed, main=Volume(ground=["taproom"], upstairs=["bedroom"]), style="half-timbered")
    assert any(state.name.endswith(("_log", "_wood")) for state in blocks_of(scene, "taproom/lamps").values())


def test_tables_are_not_all_laid_alike():
    halls = [house(seed, main=Volume(ground=["hall"], width=11, length=13)) for seed in range(4)]
    tables_laid = [(scene, node) for scene in halls for node in of_kind(scene, "furniture") if "_table" in node.type]
    things = {scene.blocks[cell].name for scene, node in tables_laid for cell in scene.cells(node.id)}
    assert len(things & {"cake", "sea_pickle", "flower_pot", "potted_red_mushroom"}) >= 3


def test_a_bookshelf_holds_a_book_for_each_that_it_shows():
    scene = house(main=Volume(ground=["library"]))
    shelves = {cell: state for cell, state in blocks_of(scene, "library").items() if state.name == "chiseled_bookshelf"}
    assert shelves
    for cell, state in shelves.items():
        held = {int(item["Slot"]) for item in scene.at(*cell).data.nbt(state)["Items"]}
        assert held and held == {slot for slot in range(6) if state[f"slot_{slot}_occupied"] == "true"}


def test_the_shelves_over_a_dresser_are_not_bare():
    scene = house(main=Volume(ground=["hall"], width=9, length=9))
    above = [scene.at(*cell) for cell in scene.cells(f"{HOUSE}/hall/dresser").moved(dy=1)]
    assert any(found.instance == f"{HOUSE}/hall" for found in above)


@pytest.mark.parametrize("style", STYLES)
def test_floor_chairs_and_tables_are_of_three_woods(style):
    for palette in STYLES[style].palettes:
        assert len({f"{palette.floor}_stairs", state_of("chair", palette).name, state_of("table", palette).name}) == 3


def test_a_large_bedroom_has_one_washstand_and_no_twins_side_by_side():
    for seed in range(3):
        scene = house(seed, main=Volume(ground=["bedroom"], width=11, length=15))
        pieces = of_kind(scene, "furniture")
        assert sum(node.type == "furniture.washstand" for node in pieces) == 1
        small = [node for node in pieces if node.type in ("furniture.side_table", "furniture.book_stack")]
        twins = [(one, other) for one, other in combinations(small, 2) if one.type == other.type]
        assert twins and all(math.dist(one.frame.origin, other.frame.origin) > 2 for one, other in twins)


def test_the_rail_round_a_stairwell_turns_its_corners():
    for seed in range(3):
        scene = house(seed, main=Volume(upstairs=["hall"], width=11, length=11), stairs="spiral")
        posts = [state for state in blocks_of(scene, "main_stairs_1").values() if state.name.endswith("_fence")]
        assert posts and all("true" in state.properties.values() for state in posts)
