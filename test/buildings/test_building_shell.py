"""Roofs, windows and doors. Validity includes that every room is sealed."""

from itertools import product

import pytest
from building_support import HOUSE, blocks_of, extent, house, of_kind, structure, types
from sampling import sampled

from hearth import Scene, one_of
from hearth.components import (
    ArchedDoor,
    ArchedWindow,
    Casement,
    Door,
    FramedDoor,
    GlazedDoor,
    LatticeWindow,
    OrielWindow,
    Porch,
    RoofForm,
    ScreenDoor,
    ShutteredWindow,
    Tower,
    Volume,
    Wall,
    WideWindow,
    Wing,
)
from hearth.components.building.forms.built_in_roofs import ROOFS
from hearth.programs import PROGRAMS
from hearth.styles import Style

WINDOWS = [Casement(), ShutteredWindow(), WideWindow(), LatticeWindow(), ArchedWindow(), OrielWindow()]
DOORS = [Door(), FramedDoor(), GlazedDoor(), ArchedDoor(), ScreenDoor()]


@pytest.mark.parametrize(("main", "wing"), sampled(product(ROOFS, ROOFS), 7))
def test_any_two_roofs_meet_without_a_gap(main, wing):
    seed = list(ROOFS).index(wing)
    high, side = seed % 3, ("front", "left")[seed % 2]
    scene = house(
        seed,
        main=Volume(ground=["landing"], roof=main, storeys=1 + (high == 1)),
        wing=Wing(ground=["passage"], roof=wing, storeys=1 + (high == 2), side=side),
    )
    assert [volume["roof"] for volume in structure(scene)["volumes"]] == [main, wing]


def test_a_roof_follows_its_profile():
    scene = house(main=Volume(width=9, length=13, roof=RoofForm("mansard", (6, 10, 11, 12))), style="mediterranean")
    cells = scene.cells(f"{HOUSE}/main_roof")
    x, _, z = cells.bounds.centre
    across = 2 if cells.bounds.size[0] > cells.bounds.size[2] else 0
    section = {}
    for cell in cells:
        if cell[2 - across] == (x, 0, z)[2 - across]:
            section[cell[across]] = cell[1]
    tops = [section[n] for n in sorted(section)]
    assert [top - tops[0] for top in tops] == [0, 3, 5, 6, 6, 7, 6, 6, 5, 3, 0]


def test_a_dormer_belongs_to_its_roof_and_has_a_window():
    scene = house(main=Volume(length=17, attic=["bedroom"], roof="steep"))
    dormers = of_kind(scene, "dormer")
    assert dormers and all(f"{dormer.id}/window" in scene.nodes for dormer in dormers)


@pytest.mark.parametrize(
    ("window", "seed"), [*product(WINDOWS, [0]), *product([WideWindow(), OrielWindow()], [1, 2, 3, 4])]
)
def test_a_window_substitutes_in_a_house_and_on_every_side(window, seed):
    scene = house(seed, main=Volume(upstairs=["bedroom"], roof="steep"), window=window)
    found = of_kind(scene, "window")
    assert {node.type for node in found} == {window.type}
    assert {node.frame.facing for node in found} == {"north", "east", "south", "west"}


def test_a_side_whose_bays_are_all_hidden_still_gets_a_window():
    scene = PROGRAMS["cottage"].build(10, style="desert")
    assert {node.frame.facing for node in of_kind(scene, "window")} == {"north", "east", "south", "west"}


@pytest.mark.parametrize("door", DOORS)
def test_a_door_substitutes_in_a_house(door):
    scene = house(door=door)
    assert scene.nodes[f"{HOUSE}/door"].type == door.type
    assert sum(state.name.endswith("_door") for state in blocks_of(scene, "door").values()) == 2


@pytest.mark.parametrize("thickness", [1, 2, 3])
def test_every_window_and_door_fits_a_wall_of_any_thickness(thickness):
    scene = Scene()
    scene.place("wall", Wall(length=1 + 4 * len(WINDOWS + DOORS), thickness=thickness), (0, 1, 0))
    scene.place("sill", Wall(length=1 + 4 * len(WINDOWS + DOORS), height=3, thickness=thickness), (0, -2, 0))
    for bay, part in enumerate(WINDOWS + DOORS):
        x = 2 + 4 * bay
        name = scene.attach(f"bay_{bay}", part, "wall", (x, 0))
        through = [scene.at(x, 2, -z).instance for z in range(thickness)]
        assert through.count(name) == 1 and through.count(None) == thickness - 1
    assert scene.validate().ok and len(types(scene, "window")) == 6 and len(types(scene, "door")) == 5


def test_one_kind_of_window_is_drawn_for_the_whole_house():
    assert len(types(house(window=one_of("casement", ShutteredWindow())), "window")) == 1


def test_a_roof_form_of_ones_own_is_not_mistaken_for_another():
    class Raised(RoofForm):
        def heights(self, plan):
            return super().heights(plan) + self.by

    tops = []
    for by in (0, 6):
        object.__setattr__(roof := Raised("raised", [2, 4]), "by", by)
        tops.append(house(main=Volume(roof=roof)).cells(f"{HOUSE}/main_roof").bounds.y1)
    assert tops[1] == tops[0] + 3


def test_a_lookout_is_open_on_every_side_under_an_upright_rod():
    scene = house(style=Style(), tower=Tower(upstairs=["lookout"], roof="spire"))
    assert {node.frame.facing for node in of_kind(scene, "opening")} == {"north", "east", "south", "west"}
    assert scene.blocks[max(scene.blocks, key=lambda cell: cell[1])]["facing"] == "up"


@pytest.mark.parametrize("seed", range(4))
def test_nothing_can_stand_under_a_veranda(seed):
    scene = house(seed, main=Volume(length=15, storeys=2), porch=Porch("veranda"), style="east-asian")
    boards = [cell for cell, state in blocks_of(scene, "steps").items() if state.name.endswith("_planks")]
    assert boards and all(y >= 2 and (x, y - 2, z) in scene.blocks for x, y, z in boards)


def test_a_flat_roofed_house_has_a_low_porch():
    heights = [
        len(extent(house(main=Volume(roof=roof), porch=Porch("porch")), "door_cover")[1]) for roof in ("flat", "gable")
    ]
    assert heights[0] < heights[1]
