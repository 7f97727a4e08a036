"""Purposes and their furniture."""

import numpy as np
import pytest
from building_support import HOUSE, blocks_of, house, of_kind, structure, types

from hearth import Scene
from hearth.blocks import tables
from hearth.components import FURNITURE, PURPOSES, Furniture, Purpose, Stamp, Tower, Volume
from hearth.components.stamps import WORDS
from hearth.geometry import Region
from hearth.physics import block_light
from hearth.programs import PROGRAMS
from hearth.styles import STYLES, Palette


@pytest.mark.parametrize("name", PURPOSES)
def test_a_room_has_its_main_piece_and_containers_that_suit_it(name):
    purpose, scene = PURPOSES[name], house(main=Volume(ground=[name]))
    pieces = types(scene, "furniture")
    assert len(pieces) >= 2 and (not purpose.main or pieces & {*purpose.main, purpose.fire})
    for cell, state in blocks_of(scene, name).items():
        if state.name in ("chest", "barrel"):
            assert any(item in repr(scene.at(*cell).data) for item in purpose.stock)


def test_every_piece_can_be_placed():
    for name, piece in FURNITURE.items():
        room = Purpose("showroom", area=49, min_width=7, main=("altar",) * piece.in_rows, pieces=name)
        assert name in types(house(main=Volume(ground=[room]), style="mediterranean"), "furniture")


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
