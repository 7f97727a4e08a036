import pytest
from toys import Panel, Pit, Post, Slab, Tuft, group, pane, refused, rules_of, toy

from hearth import Box, Claim, Contract, Grant, Offer, Permit, Port, Region, Scene, block
from hearth.blocks import Entity, container
from hearth.kernel import ADJUST, SHARE

CELL = Box(0, 0, 0, 0, 0, 0)


@pytest.fixture
def scene():
    scene = Scene(1)
    scene.place("land", Slab())
    return scene


def test_a_foreign_block_needs_both_a_permit_and_a_grant(scene):
    scene.place("rock", toy(stone=CELL), (3, 3, 3))
    (unpermitted,) = refused(scene, lambda: scene.place("a", toy(sand=CELL), (5, 2, 5)))
    (ungranted,) = refused(
        scene, lambda: scene.place("a", toy(Contract(permits=[Permit("excavate")]), sand=CELL), (3, 3, 3))
    )
    assert (unpermitted.rule, unpermitted.at, unpermitted.against) == ("authority.replace", (5, 2, 5), "land")
    assert (ungranted.component, ungranted.against) == ("a", "rock")
    scene.place("a", toy(Contract(permits=[Permit("excavate")]), sand=CELL), (5, 2, 5))
    assert scene.at(5, 2, 5).instance == "a"


def test_a_permit_is_bounded_in_space_and_in_number(scene):
    two = Box(0, 0, 0, 1, 0, 0)
    (beyond,) = refused(
        scene, lambda: scene.place("a", toy(Contract(permits=[Permit("excavate", CELL)]), air=two), (5, 2, 5))
    )
    assert beyond.at == (6, 2, 5)
    assert rules_of(refused(scene, lambda: scene.attach("a", Pit(limit=8), "land", (5, 5)))) == {"authority.limit"}
    scene.attach("a", Pit(limit=9), "land", (5, 5))


def test_a_child_cannot_widen_the_permit_of_its_parent(scene):
    def pits(build, count):
        for n in range(count):
            build.attach(f"pit{n}", Pit(), "land", (2 + 4 * n, 2))

    bounded = Contract(permits=[Permit("excavate", limit=18)])
    (fault,) = refused(scene, lambda: scene.place("dig", group(pits, bounded, count=3)))
    assert (fault.rule, fault.component, fault.against) == ("authority.limit", "dig/pit2", "dig")
    scene.place("dig", group(pits, bounded, count=2))


def test_no_block_or_entity_leaves_an_ancestors_envelope(scene):
    wide = group(lambda build: build.place("in", toy(stone=Box(0, 0, 0, 2, 0, 0))), Contract(Box(0, 0, 0, 1, 0, 0)))
    (fault,) = refused(scene, lambda: scene.place("out", wide, (0, 3, 0)))
    assert (fault.rule, fault.component, fault.at) == ("authority.envelope", "out/in", (2, 3, 0))
    stray = group(lambda build: build.spawn(Entity("cow", (5.5, 0, 0.5))), Contract(CELL))
    assert rules_of(refused(scene, lambda: scene.place("pen", stray))) == {"authority.envelope"}


def test_support_outlasts_a_permit_and_a_grant(scene):
    scene.attach("post", Post(), "land", (5, 5))
    (fault,) = refused(scene, lambda: scene.attach("pit", Pit(), "land", (6, 6)))
    assert (fault.rule, fault.at, fault.against) == ("claim.support", (5, 2, 5), "post")
    scene.remove("post")
    scene.attach("pit", Pit(), "land", (6, 6))


def test_a_whole_object_goes_with_its_claims_and_comes_back(scene):
    scene.attach("post", Post(height=4), "land", (5, 5))
    digger = toy(Contract(permits=[Permit("excavate"), Permit("fell")]), air=Box(0, 0, 0, 0, 1, 0))
    scene.place("digger", digger, (5, 2, 5))
    assert not any((5, y, 5) in scene.blocks for y in range(2, 8))
    assert "post" not in scene.nodes and scene.claims(5, 2, 5) == [("land", scene.nodes["land"].contract.claims[0])]
    assert scene.at(5, 6, 5).operation.verb == "sweep" and scene.validate().ok
    assert rules_of(refused(scene, lambda: scene.attach("top", Post(), "post"))) == {"port.kind"}
    scene.remove("digger")
    assert len(scene.cells("post")) == 4


def test_replacing_half_a_plant_takes_the_other_half(scene):
    scene.attach("tuft", Tuft(tall=True), "land", (5, 5))
    scene.attach("post", Post(height=1), "land", (5, 5))
    assert (5, 4, 5) not in scene.blocks and "tuft" not in scene.nodes


def test_a_plant_that_loses_its_soil_is_cleared_only_under_a_permit(scene):
    scene.attach("tuft", Tuft(tall=True), "land", (5, 5))
    (fault,) = refused(scene, lambda: scene.attach("pit", Pit(purposes=("excavate",)), "land", (6, 6)))
    assert (fault.rule, fault.component, fault.against) == ("blocks.support", "pit", "tuft")
    scene.attach("pit", Pit(), "land", (6, 6))
    assert (5, 3, 5) not in scene.blocks and (5, 4, 5) not in scene.blocks


@pytest.mark.parametrize(
    ("name", "rule"), [("oak_door", "blocks.pairs"), ("water", "water.contained"), ("wall_torch", "blocks.support")]
)
def test_a_block_that_the_game_would_undo_is_refused(scene, name, rule):
    assert rules_of(refused(scene, lambda: scene.place("a", toy(**{name: CELL}), (5, 3, 5)))) == {rule}


def test_an_inset_guest_may_replace_its_slot_and_nothing_else():
    scene = Scene()
    scene.place("wall", Panel())
    (fault,) = refused(scene, lambda: scene.attach("big", pane(cells=Box(0, 0, 0, 2, 1, 0)), "wall", (1, 1, 0)))
    assert (fault.rule, fault.at) == ("authority.replace", (3, 1, 0))
    scene.attach("first", pane(), "wall", (1, 1, 0))
    assert rules_of(refused(scene, lambda: scene.attach("second", pane(), "wall", (2, 1, 0)))) == {"port.slot"}
    assert rules_of(refused(scene, lambda: scene.attach("second", pane(), "wall", (0, 0, 0)))) == {"port.anchor"}
    assert rules_of(refused(scene, lambda: scene.attach("second", pane(size=(3, 2, 1)), "wall", (4, 1, 0)))) == {
        "port.size"
    }


def test_clearance_keeps_out_all_but_admitted_kinds(scene):
    scene.place("way", toy(Contract(claims=[Claim("clear", Box(0, 0, 0, 3, 1, 0), admits=("rug",))])), (0, 3, 0))
    assert rules_of(refused(scene, lambda: scene.place("pot", toy(stone=CELL), (1, 4, 0)))) == {"claim.clear"}
    scene.place("rug", toy(type="rug.red", red_carpet=CELL), (1, 3, 0))
    (fault,) = refused(scene, lambda: scene.place("other", toy(Contract(claims=[Claim("clear", CELL)])), (1, 3, 0)))
    assert fault.against == "rug"


def test_a_reserve_admits_descendants_and_the_slots_of_its_ports(scene):
    yard = Contract(claims=[Claim("reserve", Box(0, 0, 0, 4, 4, 4))], ports=[Port.at("peg", "peg", (3, 0, 3))])
    scene.place("yard", group(lambda build: build.place("in", toy(stone=CELL)), yard), (0, 3, 0))
    assert rules_of(refused(scene, lambda: scene.place("out", toy(stone=CELL), (2, 3, 2)))) == {"claim.reserve"}
    assert rules_of(refused(scene, lambda: scene.place("next", toy(yard), (4, 3, 4)))) == {"claim.reserve"}
    tall = toy(offer=Offer(needs="peg"), stone=Box(0, 0, 0, 0, 1, 0))
    assert refused(scene, lambda: scene.attach("guest", tall, "yard"))[0].at == (3, 4, 3)
    scene.attach("guest", toy(offer=Offer(needs="peg"), stone=CELL), "yard")


def test_identical_blocks_are_shared_only_by_agreement():
    scene, asking = Scene(), Contract(permits=[Permit(SHARE)])
    scene.place("closed", toy(stone=CELL), (9, 0, 0))
    scene.place("open", toy(Contract(grants=[Grant(SHARE), Grant("excavate")]), stone=CELL))
    refused(scene, lambda: scene.place("b", toy(asking, stone=CELL), (9, 0, 0)))
    refused(scene, lambda: scene.place("b", toy(stone=CELL)))
    refused(scene, lambda: scene.place("b", toy(asking, dirt=CELL)))
    scene.place("b", toy(asking, stone=CELL))
    assert (scene.at(0, 0, 0).instance, scene.at(0, 0, 0).co_owners) == ("open", ("b",))
    assert scene.cells("b") == scene.cells("open") == Region.of(CELL)

    (fault,) = refused(scene, lambda: scene.place("c", toy(Contract(permits=[Permit("excavate")]), air=CELL)))
    assert fault.against == "b"
    scene.remove("open")
    assert (scene.at(0, 0, 0).instance, scene.at(0, 0, 0).co_owners) == ("b", ())


def test_a_post_in_water_is_waterlogged_and_the_water_keeps_its_owner():
    scene = Scene()
    scene.place("pond", toy(Contract(grants=[Grant("excavate")]), stone=Box(-1, -1, -1, 1, 0, 1), water=CELL))
    scene.place("post", toy(Contract(permits=[Permit("excavate")]), oak_fence=CELL))
    found = scene.at(0, 0, 0)
    assert (found.state["waterlogged"], found.instance, found.co_owners) == ("true", "post", ("pond",))
    assert (0, 0, 0) in scene.cells("pond")
    scene.remove("post")
    assert scene.blocks[0, 0, 0] is block("water") and scene.at(0, 0, 0).co_owners == ()


def test_an_adjustment_keeps_the_owner_and_reaches_both_halves():
    scene = Scene()

    def door(build):
        build.put((0, -1, 0), "stone")
        build.put((0, 0, 0), "oak_door[half=lower]")
        build.put((0, 1, 0), "oak_door[half=upper]")

    def opener(build):
        build.adjust((0, 0, 0), open=True)

    scene.place("door", group(door, Contract(grants=[Grant(ADJUST)])))
    assert rules_of(refused(scene, lambda: scene.place("hand", group(opener)))) == {"authority.adjust"}
    scene.place("hand", group(opener, Contract(permits=[Permit(ADJUST)])))
    upper = scene.at(0, 1, 0)
    assert (upper.state["open"], upper.instance, upper.operation.component) == ("true", "door", "door")
    assert [write.verb for write in upper.history] == ["adjust", "write"]
    scene.remove("hand")
    assert scene.blocks[0, 1, 0]["open"] == "false"


def test_neighbour_updates_keep_ownership_and_are_undone(scene):
    scene.attach("a", Post(height=1), "land", (5, 5))
    scene.attach("b", Post(height=1), "land", (6, 5))
    assert (scene.at(5, 3, 5).state["east"], scene.at(5, 3, 5).instance) == ("true", "a")
    scene.remove("b")
    assert scene.blocks[5, 3, 5]["east"] == "false"


def test_adornment_yields_to_blocks_claims_envelopes_and_physics(scene):
    scene.place("rock", toy(stone=CELL), (1, 3, 0))
    scene.place("way", toy(Contract(claims=[Claim("clear", CELL)])), (2, 3, 0))
    flowers = group(lambda build: build.adorn(Box(-1, 0, 0, 5, 0, 0), "poppy"), Contract(Box(-1, 0, 0, 3, 0, 0)))
    scene.place("flowers", flowers, (0, 3, 0))
    assert list(scene.cells("flowers")) == [(0, 3, 0), (3, 3, 0)]


def test_a_block_entity_goes_and_returns_with_its_block(scene):
    chest = group(lambda build: build.put(CELL, "chest", container({"bread": 3})), Contract(grants=[Grant("loot")]))
    scene.place("chest", chest, (0, 3, 0))
    scene.place("thief", toy(Contract(permits=[Permit("loot")]), stone=CELL), (0, 3, 0))
    assert scene.volume().block_entities == {}
    scene.remove("thief")
    assert scene.at(0, 3, 0).data == container({"bread": 3})


def test_a_component_cannot_write_out_of_turn(scene):
    kept = []
    scene.place("a", group(kept.append))
    with pytest.raises(RuntimeError):
        kept[0].put(CELL, "stone")
    with pytest.raises(RuntimeError):
        scene.place("b", group(lambda build: scene.place("c", toy(stone=CELL), (0, 5, 0))))
    assert list(scene.nodes) == ["land", "a"]
