"""A building at each age: what changes, what it still promises, and that it stays the same house."""

from functools import cache

import numpy as np
import pytest
from building_support import HOUSE, of_kind, stood
from cli_support import invoke

from hearth import Box, Component, Contract, Offer, Refused, Region, Scene, constrain, offer_of, one_of
from hearth.blocks import block, tables
from hearth.components import Building, Chimney, Showcase, Tower, Volume, Wing
from hearth.kernel import ALTER, Grant
from hearth.persistence import export_scene, load_scene
from hearth.programs import PROGRAMS
from hearth.rules import lit
from hearth.rules.enclosure import LOWERED_CEILING
from hearth.styles import STYLES

CELL = Box(1, 1, 1, 3, 4, 3)
AGES = ("worn", "patched", "ruined")
LIVED_IN = {"walk.route", "seal.enclosed", "light.lit", "room.furnished"}
BUILDINGS = [name for name, program in PROGRAMS.items() if program.kind == "building"]
LONG_HOUSE = Building(
    style="half-timbered",
    main=Volume(ground=["hall", "kitchen"], attic=["bedroom"], width=9, length=15, roof="gable"),
    chimney=Chimney(),
)


@cache
def long_house(age, seed=0):
    return stood(LONG_HOUSE.but(age=age), seed)


def names(scene, component=HOUSE):
    return [scene.blocks[at].name for at in scene.cells(component, descendants=True)]


def promised(scene):
    nodes = [node for node in scene.nodes.values() if node.id.startswith(HOUSE)]
    required = {each.rule for node in nodes for each in (*node.contract.invariants, *node.contract.obligations)}
    return required | {rule for node in nodes for rule in node.offer.guarantees}


def skyline(scene, part):
    tops = {}
    for x, y, z in scene.cells(part):
        tops[x, z] = max(y, tops.get((x, z), y))
    return tops


@pytest.mark.parametrize("number", range(len(BUILDINGS)))
def test_every_program_is_valid_at_every_age(number):
    style = list(STYLES)[number % len(STYLES)]
    for age in AGES:
        report = PROGRAMS[BUILDINGS[number]].build(number, style=style, age=age).validate()
        assert report.ok and not report.given_up, (age, report)


@pytest.mark.parametrize("age", AGES)
def test_it_is_the_new_house_with_one_more_operation_and_every_block_keeps_its_part(age):
    new, old = long_house("new"), long_house(age)
    assert new.volume().digest() == long_house(None).volume().digest() != old.volume().digest()
    assert not old.cells(f"{HOUSE}/age")
    for at in old.cells(HOUSE, descendants=True):
        info = old.at(*at)
        assert HOUSE in [node.id for node in info.chain[1:]]
        if info.history[0].verb != "alter":
            assert info.instance == new.at(*at).instance
    assert len(old.cells(HOUSE, descendants=True)) + len(old.cells("plot/ground")) + len(
        old.cells("plot/meadow", descendants=True)
    ) == len(old.blocks)

    again = stood(LONG_HOUSE.but(age=age))
    assert again.volume().digest() == old.volume().digest()
    again.remove(f"{HOUSE}/age")
    assert names(again) == names(new) and again.validate().ok


def test_wear_lies_low_on_the_walls_and_creepers_climb_them():
    low = high = 0
    for seed in range(3):
        new, worn = long_house("new", seed), long_house("worn", seed)
        assert promised(worn) == promised(new) >= LIVED_IN and "vine" in names(worn)
        for node in (*of_kind(worn, "wall"), *of_kind(worn, "plinth"), *of_kind(worn, "chimney")):
            for at in worn.cells(node.id):
                if worn.blocks[at].name.startswith("mossy") and not new.blocks[at].name.startswith("mossy"):
                    low, high = low + (at[1] <= 2), high + (at[1] > 4)
    assert low > 3 * high + 10


@pytest.mark.parametrize("seed", range(3))
def test_a_patched_ridge_dips_in_the_middle_and_the_house_keeps_every_promise(seed):
    new, patched = long_house("new", seed), long_house("patched", seed)
    assert promised(patched) == promised(new) >= LIVED_IN
    before, after = (skyline(scene, f"{HOUSE}/main_roof") for scene in (new, patched))
    xs, zs = (sorted({column[axis] for column in before}) for axis in (0, 1))
    middle = xs[len(xs) // 2], zs[len(zs) // 2]
    ridge = [(x, middle[1]) for x in xs] if len(xs) > len(zs) else [(middle[0], z) for z in zs]
    drops = [before[column] - after[column] for column in ridge if column in before]
    assert drops[0] == drops[-1] == 0 and drops[len(drops) // 2] >= 1

    boarded = [node for node in of_kind(patched, "window") if "oak_planks" in names(patched, node.id)]
    assert boarded and [node.kind for node in patched.chain(boarded[0].id)][:2] == ["window", "wall"]


class Alteration(Component):
    """Lays stone across a room, which leaves a dark crawl space above it."""

    type = "test.alteration"

    def __init__(self, lowers_ceiling):
        self.filled = Region.of(CELL.layers(3, 3))
        self.facts = LOWERED_CEILING.stating(self.filled if lowers_ceiling else None)

    def negotiate(self, site):
        return Contract(facts=self.facts)

    def realise(self, build, plan):
        states = np.full(len(self.filled), block("stone").id, np.uint16)
        build.alter(self.filled, states, {"cell": self.filled})


class AlteredCell(Component):
    type = "test.cell"

    def __init__(self, alteration):
        self.alteration = alteration

    def negotiate(self, site):
        return Contract(grants=[Grant(ALTER)], obligations=[lit(CELL)])

    def realise(self, build, plan):
        build.put(Region.of(CELL.grown(1)) - CELL, "cobblestone")
        build.put(CELL.low, "glowstone")
        build.place("alteration", self.alteration)


def test_only_a_stated_lowering_of_the_ceiling_takes_space_from_a_rooms_promises():
    Scene(0).place("cell", AlteredCell(Alteration(lowers_ceiling=True)))
    with pytest.raises(Refused, match=r"light\.lit"):
        Scene(0).place("cell", AlteredCell(Alteration(lowers_ceiling=False)))


def test_a_sagging_roof_is_valid_when_turned_and_reloaded(tmp_path):
    scene = Scene(0)
    scene.place("house", LONG_HOUSE.but(age="patched"), (40, 7, -30), facing="east")
    assert scene.nodes["house/age"].contract.fact(LOWERED_CEILING)
    export_scene(scene, tmp_path / "patched.litematic")
    assert load_scene(tmp_path / "patched.litematic").validate().ok


def test_a_hole_in_a_sagging_roof_is_still_found():
    scene = stood(LONG_HOUSE.but(age="patched"))
    x, _, z = scene.nodes[f"{HOUSE}/bedroom"].contract.envelope.centre
    shaft = scene.cells(f"{HOUSE}/main_roof") & Box(x - 1, 0, z - 1, x + 1, 99, z + 1)
    with pytest.raises(Refused, match=r"seal\.enclosed"):
        scene.touch_up("skylight", {shaft: "air"})


@pytest.mark.parametrize("seed", range(3))
def test_a_ruin_has_lost_its_roof_and_lights_and_keeps_its_chimney(seed):
    new, ruin = long_house("new", seed), long_house("ruined", seed)
    assert not promised(ruin) & LIVED_IN
    roof = f"{HOUSE}/main_roof"
    assert 0.1 < len(skyline(ruin, roof)) / len(skyline(new, roof)) < 0.7
    assert max(skyline(ruin, f"{HOUSE}/chimney").values()) >= max(skyline(new, f"{HOUSE}/chimney").values()) - 1
    cells = ruin.cells(HOUSE, descendants=True)
    assert not any(tables.emission()[ruin.blocks[at].id] for at in cells)
    assert 2 * len(of_kind(ruin, "furniture")) < len(of_kind(new, "furniture"))
    rubble = [at for at in cells if at not in new.blocks and at[1] < 4 and tables.collides()[ruin.blocks[at].id]]
    assert len(rubble) > 15 and {"cobweb", "vine"} <= set(names(ruin))


def test_a_ruin_offers_nothing_and_a_parent_that_needs_more_refuses_it():
    ruin = LONG_HOUSE.but(age="ruined")
    assert offer_of(ruin).guarantees == offer_of(ruin.but(age=one_of("new", "ruined"))).guarantees == ()
    assert set(offer_of(ruin.but(age="patched")).guarantees) == LIVED_IN

    class Lodging(Component):
        type = "group.lodging"

        def __init__(self, house):
            self.house = house

        def offer(self):
            return Offer(guarantees=("seal.enclosed",))

        def negotiate(self, site):
            return Contract()

        def realise(self, build, plan):
            build.place("house", self.house)

    Scene().place("inn", Lodging(ruin.but(age="patched")))
    with pytest.raises(Refused, match=r"seal\.enclosed.*inn/house has withdrawn its promises, because it is a ruin"):
        Scene().place("inn", Lodging(ruin))
    hall = long_house("new").nodes[f"{HOUSE}/hall"].contract.envelope
    Scene().place("plot", Showcase(constrain(LONG_HOUSE, lit(hall))))
    with pytest.raises(Refused, match=r"light\.lit"):
        Scene().place("plot", Showcase(constrain(ruin, lit(hall))))


@pytest.mark.parametrize("age", AGES)
def test_a_part_of_an_old_house_can_be_reseeded_or_removed(age):
    scene = stood(LONG_HOUSE.but(age=age))
    before = promised(scene)
    scene.reseed(f"{HOUSE}/main_roof", 3)
    scene.reseed(f"{HOUSE}/kitchen", 3)
    scene.remove(of_kind(scene, "window")[0].id)
    scene.reseed(f"{HOUSE}/age", 3)
    assert scene.validate().ok and promised(scene) == before
    scene.remove(f"{HOUSE}/age")
    assert scene.validate().ok and promised(scene) >= LIVED_IN


def test_a_ruin_is_reloaded_with_its_parts_and_inspect_shows_its_promises(tmp_path):
    for age, promises in (("ruined", "nothing"), ("patched", "light.lit, room.furnished, seal.enclosed, walk.route")):
        scene, file = long_house(age), tmp_path / f"{age}.litematic"
        export_scene(scene, file)
        stored = load_scene(file)
        assert stored.validate().ok and promised(stored) == promised(scene) and list(stored.nodes) == list(scene.nodes)
        roof = scene.cells(f"{HOUSE}/main_roof")
        assert stored.cells(f"{HOUSE}/main_roof") == roof
        assert f"{HOUSE}: {promises}" in invoke("inspect", file, *scene.to_schematic(roof[0])).output


def test_a_house_with_no_land_can_be_aged():
    for age in AGES:
        scene = Scene(2)
        scene.place("house", LONG_HOUSE.but(age=age), (40, 70, -9), "west")
        assert scene.validate().ok and "house/age" in scene.nodes


def test_banned_blocks_are_not_brought_in():
    banned = ["vine", "cobweb", "mossy_cobblestone", "moss_block", "moss_carpet", "spruce_stairs"]
    for age in AGES:
        scene = Scene(0, without=banned)
        scene.place("plot", Showcase(LONG_HOUSE.but(age=age)))
        assert scene.validate().ok and not set(banned) & set(names(scene))


def test_a_wrong_age_is_named(tmp_path):
    with pytest.raises(ValueError, match="did you mean 'ruined'"):
        Building(age=one_of("new", "ruin"))
    with pytest.raises(TypeError, match="age= takes one of new, worn"):
        Building(age=100)
    assert "no age 'old'" in invoke("build", "inn", "--age", "old", "-o", tmp_path / "x.litematic", code=2).output


@pytest.mark.parametrize("seed", range(3))
def test_reseeding_a_wing_leaves_the_wear_on_the_other_volumes(seed):
    scene = Scene(seed)
    scene.place("house", Building(style="nordic", age="worn", main=Volume(), wing=Wing(), tower=Tower()))
    before = {cell: scene.blocks.get(cell) for cell in scene.cells("house/tower", descendants=True)}
    scene.reseed("house/wing", 7)
    assert sum(scene.blocks.get(cell) != state for cell, state in before.items()) < 0.04 * len(before)
