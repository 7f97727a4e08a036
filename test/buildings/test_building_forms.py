"""Stair forms and wall finishes: the built-in ones, a program's own, and what is said about a wrong one."""

import random
from dataclasses import dataclass, replace
from itertools import count, pairwise

import numpy as np
import pytest
from building_support import HOUSE, blocks_of, house, of_kind, refusal, stood, types
from hearth_garden import Diaper, DogLeg

from hearth import Region, Scene, depends, one_of, repeat
from hearth.blocks import State, block
from hearth.components import (
    Building,
    Flight,
    Settlement,
    StairForm,
    Terrain,
    Tower,
    Volume,
    Wall,
    WallCells,
    WallFinish,
    Wing,
)
from hearth.components.building.forms.built_in_finishes import FINISHES
from hearth.components.building.forms.built_in_stairs import STAIRS
from hearth.components.building.forms.checked_flight import flights_of
from hearth.persistence import export_scene, load_scene
from hearth.styles import STYLES, Palette
from hearth.toolkit import is_masonry

RISES = range(3, 10)
TWO_STOREYS = Volume(upstairs=["bedroom"])


def stair_of(make):
    return type("Odd", (StairForm,), {"flights": lambda self, rise: make(rise)})()


def finish_of(make, **attributes):
    return type("Odd", (WallFinish,), {"blocks": lambda self, wall: make(wall), **attributes})()


def straight(rise, word="step>", **changes):
    blocks = {(y + 1, y, 0): word for y in range(rise)}
    path = [(x, x, 0) for x in range(rise + 1)] + [(rise + 1, rise, 0)]
    return [Flight(**{"blocks": blocks, "path": path, **changes})]


@pytest.mark.parametrize("rise", RISES)
@pytest.mark.parametrize("form", [STAIRS[name] for name in STAIRS if name != "ladder"] + [DogLeg()], ids=repr)
def test_a_villager_can_climb_each_stair_at_every_rise(form, rise):
    # A villager moves from cell to cell, is just under 2 high, and needs 3 over the cell from which it steps up.
    flights = flights_of(form, rise)
    assert flights
    for flight in flights:
        assert (flight.path[0], flight.path[-1][1]) == ((0, 0, 0), rise)
        for (x, y, z), (next_x, next_y, next_z) in pairwise(flight.path):
            assert abs(next_x - x) + abs(next_z - z) == 1 and next_y - y in (0, 1)
            assert {(x, height, z) for height in range(y, next_y + 2)} <= set(flight.headroom)


@pytest.mark.parametrize("rise", RISES)
def test_the_compact_stair_takes_two_cells_by_two(rise):
    for flight in flights_of(STAIRS["compact"], rise):
        assert Region.of([*flight.blocks, *flight.trim, *flight.path[:-1]]).bounds.size[::2] == (2, 2)
        assert max(y for _, y, _ in flight.headroom) == rise + 1


@pytest.mark.parametrize("name", STAIRS)
def test_each_built_in_stair_is_built_by_name(name):
    assert types(house(stairs=name, main=Volume(upstairs=["bedroom"], cellar=["store"])), "stairs") == {name}


@pytest.mark.parametrize("room_height", range(3, 9))
def test_stairs_suit_rooms_of_every_height(room_height):
    stairs = [*STAIRS.values(), DogLeg()][room_height - 3]
    scene = house(room_height, stairs=stairs, room_height=room_height, main=TWO_STOREYS)
    flight = scene.nodes[f"{HOUSE}/main_stairs_1"]
    assert (flight.type, flight.parameters["rise"]) == (f"stairs.{stairs.name}", room_height + 1)


@pytest.mark.parametrize("shape", ["round", "octagon"])
def test_own_forms_suit_a_tower_that_is_not_square(shape):
    scene = house(stairs=DogLeg(), tower=Tower(upstairs=["study"], storeys=2, width=11, shape=shape, walls=Diaper()))
    assert types(scene, "wall") == {"diaper"} and "dog-leg" in types(scene, "stairs")


def test_own_forms_serve_a_house_its_cellar_and_its_tower_and_survive_a_reload(tmp_path):
    main = Volume(upstairs=["bedroom"], cellar=["store"], walls=Diaper())
    scene = house(stairs=DogLeg(), main=main, tower=Tower(upstairs=["study"], walls=Diaper(), width=9))
    export_scene(scene, tmp_path / "house.litematic")
    loaded = load_scene(tmp_path / "house.litematic")
    assert loaded.validate().ok
    assert types(loaded, "stairs") == {"dog-leg"}
    assert {f"{HOUSE}/main_stairs_0", f"{HOUSE}/tower_stairs_2"} <= set(loaded.nodes)
    assert {loaded.nodes[f"{HOUSE}/{name}_north_wall_1"].type for name in ("main", "tower")} == {"wall.diaper"}
    assert loaded.nodes[f"{HOUSE}/main_north_wall_cellar"].type == "wall.stone"


def test_own_forms_are_drawn_from_one_of():
    main = Volume(upstairs=["bedroom"], walls=one_of(Diaper(), "logs"))
    scenes = [house(seed, stairs=one_of(DogLeg(), "straight"), main=main) for seed in range(6)]
    assert {kind for scene in scenes for kind in types(scene, "stairs")} - {"outside"} == {"dog-leg", "straight"}
    assert {scene.nodes[f"{HOUSE}/main_north_wall_0"].type for scene in scenes} == {"wall.diaper", "wall.logs"}


def test_a_style_holds_own_forms_and_gives_way_where_its_stair_cannot_fit():
    style = replace(STYLES["nordic"], stairs={DogLeg(): 1}, ground_walls={Diaper(): 1}, upper_walls={Diaper(): 1})
    scene = house(style=style, main=TWO_STOREYS, wing=Wing())
    assert types(scene, "stairs") == {"dog-leg"} and types(scene, "wall") - {"plaster"} == {"diaper"}

    long_way = [(x, 0, 0) for x in range(30)]

    def endless(rise):
        (flight,) = straight(rise)
        blocks = {(x + 30, y, z): word for (x, y, z), word in flight.blocks.items()}
        return [Flight(blocks, long_way + [(x + 30, y, z) for x, y, z in flight.path])]

    style = replace(style, stairs={stair_of(endless): 1})
    assert types(house(style=style, main=TWO_STOREYS), "stairs") == {"compact"}


def test_own_forms_serve_a_settlement():
    scene = Scene(3)
    scene.place("land", Terrain(size=80, height=3))
    home = Building(stairs=DogLeg(), main=Volume(upstairs=["bedroom"], walls=Diaper()))
    scene.place("village", Settlement(home=repeat(home, 3)))
    assert scene.validate().ok
    for number in (1, 2, 3):
        parts = scene.included(f"village/home_{number}/building/main")
        assert {"stairs.dog-leg", "wall.diaper"} <= {node.type for node in parts}


def wandering(seed):
    """A stair that takes random turns, with or without a landing, and never crosses itself."""

    def flights(rise):
        chance = random.Random(seed * 10 + rise)
        while True:
            blocks, path, heading = {}, [(0, 0, 0)], 0
            while path[-1][1] < rise:
                heading = (heading + chance.choice((0, 0, 1, -1))) % 4
                (dx, dz), (x, y, z) = ((1, 0), (0, 1), (-1, 0), (0, -1))[heading], path[-1]
                level = y > 0 and chance.random() < 0.2
                blocks[x + dx, y - level, z + dz] = "board" if level else "step" + (">", "", "<", "^")[heading]
                path.append((x + dx, y + 1 - level, z + dz))
            path.append((x + 2 * dx, rise, z + 2 * dz))
            if len({pos[::2] for pos in path}) == len(path):
                return [Flight(blocks, path)]

    return stair_of(flights)


@pytest.mark.parametrize("seed", range(4))
def test_a_stair_of_random_turns_gives_a_valid_house(seed):
    scene = house(seed, list(STYLES)[seed], stairs=wandering(seed), main=Volume(upstairs=["bedroom"], cellar=["store"]))
    assert [node.type for node in of_kind(scene, "stairs")].count("stairs.odd") == 2


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda rise: None, "must give a list of Flights, not None"),
        (lambda rise: straight(rise)[0], "must give a list of Flights"),
        (lambda rise: [{(1, 0, 0): "step>"}], "must give a list of Flights"),
        (lambda rise: (straight(rise)[0] for _ in count()), "more than 64 flights"),
        (lambda rise: {4: []}[rise], "raised KeyError: 5"),
        (lambda rise: straight(rise - 1), "ends at y = 4, and not on the upper floor at y = 5"),
        (lambda rise: straight(rise, "oak_planks"), r"without a jump: a player gets no further than \(0, 0, 0\)"),
        (lambda rise: straight(rise, "step<"), "without a jump"),
        (lambda rise: straight(rise, "oak_stars>"), "'oak_stars>' at .*oak_stairs"),
        (lambda rise: straight(rise, "{joinary}_stairs>"), "did you mean 'joinery'"),
        (lambda rise: straight(rise, "{joinery_stairs>"), "joinery_stairs"),
        (lambda rise: straight(rise, "sand"), "would not stay"),
        (lambda rise: straight(rise, blocks={}), r"nothing to stand on under \(1, 1, 0\)"),
        (lambda rise: straight(rise, blocks=[(1, 0, 0)]), "not a dict"),
        (lambda rise: straight(rise, blocks={(1, 0): "step>"}), "three whole numbers"),
        (lambda rise: straight(rise, blocks={(1, -1, 0): "step>"}), "cuts into the lower floor"),
        (lambda rise: straight(rise, blocks={(1, 2, 0): "stone"}), "in the headroom of its own path"),
        (lambda rise: straight(rise, blocks={(10**9, 0, 0): "stone"}), "more than 40 blocks from its start"),
        (lambda rise: straight(rise, path=[]), "does not start at"),
        (lambda rise: straight(rise, path=[(0, 0, 0), (6, rise, 0)]), "leaps from"),
        (lambda rise: straight(rise, path=[(x, x, 0) for x in range(rise + 1)]), "over its own hole"),
        (lambda rise: straight(rise, headroom=1), "headroom is 1"),
        (lambda rise: [replace(next(STAIRS["ladder"].flights(rise)), backing=())], "ladder needs"),
    ],
)
def test_a_wrong_flight_is_named_with_its_cause(make, cause):
    with pytest.raises(ValueError, match=f"^the stair form 'odd', for a rise of 5, .*{cause}") as caught:
        house(stairs=stair_of(make), main=TWO_STOREYS)
    assert len(str(caught.value)) < 400


def test_a_form_with_no_flight_for_a_rise_is_refused_by_name():
    only_five = stair_of(lambda rise: straight(rise) if rise == 5 else [])
    why = str(refusal(stairs=only_five, main=Volume(cellar=["store"])))
    assert "needs a rise of 4 in main, for which the stair form 'odd' gives no flight" in why


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda wall: None, "must give a state id for each .* not None"),
        (lambda wall: "bricks", "must give a state id for each .* not 'bricks'"),
        (lambda wall: wall.fill("bricks")[1:], "must give a state id for each .* not uint16 of shape"),
        (lambda wall: wall.post, "not bool of shape"),
        (lambda wall: np.where(wall.post, "stone", "bricks"), "must give a state id"),
        (lambda wall: wall.x * 0 - 1, "gives -1, which is no state id"),
        (lambda wall: wall.x * 0 + 60_000, "gives 60000, which is no state id"),
        (lambda wall: np.where(wall.y == 1, wall.fill("air"), wall.masonry()), "gives air, which does not seal"),
        (lambda wall: wall.fill("fence"), "_fence, which does not seal"),
        (lambda wall: wall.fill("bush"), "leaves, which does not seal"),
        (lambda wall: wall.fill("gravel"), "gives gravel, which would fall$"),
        (lambda wall: wall.fill("magma_block"), "gives magma_block, which burns"),
        (lambda wall: wall.fill("briks"), "raised .*bricks"),
        (lambda wall: wall.quoin, "raised AttributeError"),
    ],
)
def test_wrong_blocks_of_a_finish_are_named_with_their_cause(make, cause):
    with pytest.raises(ValueError, match=f"^the wall finish 'odd' .*{cause}"):
        Scene().place("wall", Wall(finish=finish_of(make)))


@dataclass
class Unfrozen(WallFinish):
    colour: str = "red"


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda: Building(stairs=DogLeg), TypeError, r"Building\(stairs=...\): DogLeg is a class"),
        (lambda: Building(stairs=one_of("spiral", Diaper())), TypeError, "or a StairForm, not Diaper"),
        (lambda: Building(stairs=DogLeg("dog leg")), ValueError, "is one word"),
        (lambda: Volume(walls=DogLeg()), TypeError, r"Volume\(walls=...\): .* or a WallFinish"),
        (lambda: Volume(walls=Unfrozen()), TypeError, "'unfrozen' must be hashable"),
        (lambda: Volume(walls=finish_of(None, masonry="no")), TypeError, "`masonry` of .* 'odd' is True or False"),
        (lambda: Building(style=replace(STYLES["nordic"], stairs={DogLeg: 1})), TypeError, "nordic: stairs: DogLeg is"),
        (lambda: house(stairs=depends("style", lambda _: 3)), TypeError, "StairForm or None, not 3"),
        (lambda: house(main=Volume(walls=WallFinish("bare"))), ValueError, "'bare' .* needs a method blocks"),
        (lambda: house(stairs=StairForm("bare"), main=TWO_STOREYS), ValueError, "'bare'.* needs a method flights"),
    ],
)
def test_what_is_no_form_is_named(make, error, cause):
    with pytest.raises(error, match=cause):
        make()


@dataclass(frozen=True)
class Painted(WallFinish):
    colour: str
    masonry = True
    plastered = True

    def blocks(self, wall):
        return wall.blend(f"{self.colour}_terracotta", 0, 1)


def test_a_finish_may_be_a_dataclass_and_tells_its_windows_that_it_is_masonry():
    for colour in ("red", "blue"):
        scene = stood(Building(style="nordic", main=Volume(walls=Painted(colour))))
        assert {state.name for state in blocks_of(scene, "main_north_wall_0").values()} == {f"{colour}_terracotta"}
    port = next(iter(scene.ports(f"{HOUSE}/main_south_wall_0").values()))
    assert port.terms["finish"] == "painted" and is_masonry(port)


@pytest.mark.parametrize("name", ["stone", "framed", "logs", "stucco", "adobe"])
def test_a_finish_is_treated_by_its_traits_and_not_by_its_name(name):
    twin = type(FINISHES[name])("mine")
    named, own = (stood(Building(style="nordic", main=Volume(walls=walls))).volume() for walls in (name, twin))
    assert np.array_equal(named.states, own.states)


def test_a_form_is_named_by_its_argument_its_field_its_attribute_or_its_class():
    @dataclass(frozen=True)
    class Striped(WallFinish):
        colour: str
        name: str

    class Renamed(Diaper):
        name = "lattice"

    forms = [Diaper("mine"), Striped("red", "humbug"), Renamed(), DogLeg()]
    assert [form.name for form in forms] == ["mine", "humbug", "lattice", "dog-leg"]


def test_beams_follow_a_wall_that_turns():
    cells = Region.of([(0, 0, -3), (0, 0, -2), (1, 0, -1), (2, 0, 0), (3, 0, 0)])
    wall = WallCells(cells.keys, posts=[], height=4, altitude=2, upstairs=False, palette=Palette(), seed=0)
    first, *slanting, last = map(State.of, wall.fill("beam"))
    assert (first["axis"], last["axis"]) == ("z", "x")
    assert all(state.name.endswith("_wood") for state in slanting)  # no cut end shows
    assert set(wall.fill("post")) == {block(Palette().frame).id}
