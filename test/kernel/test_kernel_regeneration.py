import pytest
from fresh import contents, freshly_built
from toys import (
    Asker,
    Panel,
    Pile,
    Pit,
    Post,
    Slab,
    Tuft,
    anchors_of,
    group,
    height_of_the_sky,
    pane,
    ports_of_ground,
    refused,
    rules_of,
    tint,
    tint_in_a_preview,
    tint_in_a_sketch,
    toy,
)

from hearth import Box, Claim, Contract, Limits, Offer, Permit, Refused, Region, Scene, arrange, between, scatter
from hearth.rules import lit

CELL = Box(0, 0, 0, 0, 0, 0)


def landed(seed=0, **arguments):
    scene = Scene(seed, **arguments)
    scene.place("land", Slab())
    return scene


def regenerated(change):
    return [cause.component for cause in change.regenerated]


def test_removal_restores_the_grass_and_the_cut():
    scene = landed()
    scene.attach("tuft", Tuft(), "land", (5, 5))
    before = scene.volume()
    scene.attach("pit", Pit(), "land", (5, 6))
    assert "tuft" not in scene.nodes
    scene.remove("pit")
    assert scene.volume() == before and scene.at(5, 3, 5).instance == "tuft"


def test_removing_what_lies_beneath_a_later_write_keeps_that_write():
    scene = landed()
    scene.place("first", toy(Contract(grants=scene.nodes["land"].contract.grants), stone=CELL), (1, 3, 1))
    scene.place("second", toy(Contract(permits=[Permit("excavate")]), bricks=CELL), (1, 3, 1))
    change = scene.remove("first")
    assert [write.component for write in scene.at(1, 3, 1).history] == ["second"]
    assert (change.regenerated, change.revalidated) == ((), ("second",))


def test_removal_takes_guests_along_and_says_so():
    scene = landed()
    scene.attach("low", Post(), "land", (1, 1))
    scene.attach("high", Post(), "low")
    assert scene.remove("low").removed == ("low", "high")
    assert list(scene.nodes) == ["land"] and scene.related("land") == []


def test_new_ground_regenerates_what_touches_it_and_says_why():
    scene = landed()
    scene.place("pile", Pile(), (3, 8, 3))
    scene.attach("post", Post(), "land", (8, 8))
    scene.attach("cap", Post(), "post")
    scene.place("cloud", toy(stone=CELL), (12, 15, 12))
    heights = [len(scene.cells(name)) for name in ("post", "cap")]
    change = scene.replace("land", Slab(top=4))
    assert regenerated(change) == ["land", "pile", "post", "cap"]
    assert scene.cells("pile").bounds == Box(3, 5, 3, 3, 8, 3) and scene.cells("post").bounds.y0 == 5
    assert [len(scene.cells(name)) for name in ("post", "cap")] == heights
    assert [cause.component for cause in scene.why("cap")] == ["cap", "post", "land"]
    assert str(scene.why("pile")[0]) == "pile: it read air where there is now dirt at (3, 3, 3)"
    assert scene.why("cloud") == []


def test_cuts_do_not_accumulate():
    scene = landed()
    scene.attach("pit", Pit(), "land", (5, 5))
    before = scene.volume()
    for top in (5, 3, 6, 2):
        scene.replace("land", Slab(top=top))
        assert len(scene.blocks) == 16 * 16 * (top + 1) - 9
    assert scene.volume() == before


def test_a_guest_whose_anchor_stays_is_replayed_and_not_regenerated():
    scene = Scene()
    scene.place("wall", Panel(9))
    scene.attach("window", pane(), "wall", (2, 1, 0))
    window = scene.nodes["window"]
    assert regenerated(scene.replace("wall", Panel(12, "stone"))) == ["wall"]
    assert scene.nodes["window"] is window and scene.at(2, 1, 0).chain[1] is scene.nodes["wall"]


def test_an_edit_that_strands_a_required_part_is_refused_whole():
    scene = Scene()
    scene.place("wall", Panel(12))
    scene.attach("window", pane(), "wall", (8, 1, 0))
    (fault,) = refused(scene, lambda: scene.replace("wall", Panel(5)))
    assert (fault.rule, fault.component) == ("port.anchor", "window")


def test_a_reseed_looks_for_a_draw_that_keeps_its_guests():
    scene = Scene()
    scene.place("wall", Panel(12))
    scene.attach("window", pane(), "wall", (8, 1, 0))
    scene.replace("wall", Panel(between(9, 12)))
    for seed in range(8):
        scene.reseed("wall", seed)
        assert scene.nodes["wall"].parameters["length"] >= 11


def test_optional_parts_give_way_and_are_reported():
    scene = landed()
    scene.place("rock", toy(stone=CELL), (0, 3, 0))
    scene.place("tufts", scatter(Tuft(), 40))
    covered = {member.id for member in scene.members("tufts") if member.frame.origin[0] < 4}
    change = scene.replace("rock", toy(stone=Box(0, 0, 0, 3, 0, 15)))
    assert covered and {omission.fault.component for omission in change.omitted} == covered
    assert len(scene.members("tufts")) == 40 - len(covered) and scene.validate().ok


def test_a_composite_that_falls_below_its_minimum_is_planned_again():
    scene = landed()
    scene.place("rock", toy(stone=CELL), (0, 3, 0))
    scene.place("tufts", scatter(Tuft(), 20, minimum=20))
    change = scene.replace("rock", toy(stone=Box(0, 0, 0, 7, 0, 15)))
    assert regenerated(change) == ["rock", "tufts"] and len(scene.members("tufts")) == 20
    assert "no longer holds" in scene.why(scene.members("tufts")[0].id)[0].why


def test_a_parent_that_planned_around_a_child_follows_its_reseeding():
    scene = Scene()
    scene.place("row", arrange(a=Panel(between(4, 40)), b=Panel(between(4, 40))))
    lengths = [len(scene.cells(name)) for name in ("row/a", "row/b")]
    assert regenerated(scene.reseed("row/a", 5)) == ["row"]
    assert len(scene.cells("row/a")) != lengths[0] and len(scene.cells("row/b")) == lengths[1]
    assert scene.cells("row/b").bounds.x0 == scene.cells("row/a").bounds.x1 + 2


def test_edits_outlast_the_regeneration_of_an_ancestor_but_not_its_reseeding():
    def hut(build):
        wall = build.place("wall", Panel(12))
        build.attach("left", pane(), wall, (1, 1, 0))
        build.attach("right", pane(), wall, (8, 1, 0))

    scene = landed()
    scene.attach("hut", group(hut, offer=Post().offer()), "land", (0, 0))
    scene.remove("hut/left")
    scene.replace("hut/right", pane("ice"))
    scene.replace("land", Slab(top=3))
    assert "hut/left" not in scene.nodes and scene.blocks[8, 5, 0].name == "ice"
    scene.reseed("hut", 1)
    assert scene.blocks[1, 5, 0].name == scene.blocks[8, 5, 0].name == "glass"


def test_an_ancestors_obligation_guards_its_parts_unless_mended_in_a_transaction():
    scene, lamp = landed(), toy(glowstone=CELL)
    scene.place(
        "room",
        group(lambda build: build.place("lamp", lamp), Contract(obligations=[lit(Box(0, 0, 0, 4, 2, 4))])),
        (0, 3, 0),
    )
    assert rules_of(refused(scene, lambda: scene.remove("room/lamp"))) == {"light.lit"}
    assert rules_of(refused(scene, lambda: scene.replace("room/lamp", toy(stone=CELL)))) == {"light.lit"}
    with scene.transaction():
        scene.remove("room/lamp")
        scene.place("spare", lamp, (2, 3, 2))
    assert rules_of(refused(scene, lambda: scene.remove("spare"))) == {"light.lit"}


def test_a_block_is_not_left_hanging_by_the_removal_of_its_neighbour():
    scene = landed()
    scene.place("rock", toy(stone=CELL), (1, 3, 1))
    scene.place("torch", toy(torch=CELL), (1, 4, 1))
    assert rules_of(refused(scene, lambda: scene.remove("rock"))) == {"blocks.support"}


def test_regeneration_is_bounded():
    scene = landed(limits=Limits(regenerations=3))
    scene.place("posts", scatter(Post(), 8))
    faults = refused(scene, lambda: scene.replace("land", Slab(top=3)), Refused)
    assert rules_of(faults) == {"limits.regenerations"}


def test_the_edits_are_listed_for_replay():
    scene = landed()
    scene.attach("post", Post(), "land")
    scene.reseed("post", 2**64 - 1)
    with pytest.raises(KeyError):
        scene.remove("nothing")
    scene.remove("post")
    assert [(edit.verb, edit.component) for edit in scene.edits] == [
        ("place", "land"),
        ("attach", "post"),
        ("reseed", "post"),
        ("remove", "post"),
    ]
    assert scene.edits[2].detail == {"seed": "18446744073709551615"}


def answer(scene):
    return scene.nodes["asker"].contract.facts["answer"]


@pytest.mark.parametrize("question", [tint, tint_in_a_preview, tint_in_a_sketch])
def test_a_fact_that_comes_changes_or_goes_regenerates_its_reader(question):
    scene = landed()
    scene.attach("asker", Asker(question, "ground"), "land")
    for value in ("red", "blue", None):
        change = scene.replace("land", Slab(facts={"tint": value} if value else {}))
        assert regenerated(change) == ["land", "asker"] and str(value) in answer(scene)
    assert "fact tint" in scene.why("asker")[0].why
    assert regenerated(scene.replace("land", Slab(facts={"unread": 1}))) == ["land"]


def test_known_space_is_a_dependency_unless_it_is_read_for_an_overview():
    scene = landed()
    scene.place("asker", Asker(height_of_the_sky), (1, 9, 1))
    scene.place("planner", Asker(lambda site: height_of_the_sky(site.overview)), (2, 9, 2))
    assert regenerated(scene.replace("land", Slab(sky=30))) == ["land", "asker"] and answer(scene) == "23"


@pytest.mark.parametrize("question", [lambda site: sorted(site.ports("opening")), anchors_of("wall:slots")])
def test_a_port_that_was_looked_for_in_vain_is_a_dependency(question):
    scene = Scene()
    scene.place("wall", toy(stone=CELL))
    scene.place("asker", Asker(question), (0, 9, 0))
    without = answer(scene)
    assert regenerated(scene.replace("wall", Panel())) == ["wall", "asker"] and answer(scene) != without
    scene.remove("wall")
    assert answer(scene) == without


def test_a_port_that_gains_anchors_regenerates_one_who_saw_them_all():
    scene = Scene()
    scene.place("wall", Panel(7))
    scene.place("asker", Asker(anchors_of("wall:slots")), (0, 9, 0))
    scene.replace("wall", Panel(9))
    assert answer(scene) == "6"


def test_a_regenerated_component_sees_the_ports_of_what_was_felled_after_its_turn():
    scene = landed()
    scene.attach("post", Post(), "land", (1, 1))
    scene.place("asker", Asker(ports_of_ground), (9, 9, 9))
    scene.place("axe", toy(Contract(permits=[Permit("fell")]), air=CELL), (1, 3, 1))
    scene.reseed("asker", 1)
    assert "post" not in scene.nodes and "post:tip" in answer(scene)


def test_a_change_of_owners_regenerates_one_who_asked_for_whole_components():
    def pair(build):
        build.place("left", toy(stone=CELL))
        build.place("right", toy(stone=CELL), (1, 0, 0))

    def size_of_the_left(site):
        sample = site.read(Box(0, -1, 0, 1, -1, 0))
        return int(sample.wholly(Region.of((0, -1, 0)).mask(sample.space)).sum())

    scene = Scene()
    scene.place("rock", toy(stone=Box(0, 0, 0, 1, 0, 0)))
    scene.place("asker", Asker(size_of_the_left), (0, 1, 0))
    assert answer(scene) == "2"
    scene.replace("rock", group(pair))
    assert answer(scene) == "1"


@pytest.mark.parametrize(("overview", "lamps"), [(False, 1), (True, 0)])
def test_a_parent_that_asked_whether_a_part_stands_follows_its_removal(overview, lamps):
    def yard(build):
        build.place("rock", toy(stone=CELL))
        if not build.has("rock", overview):
            build.put((0, 1, 0), "glowstone")

    scene = Scene()
    scene.place("yard", group(yard))
    scene.remove("yard/rock")
    assert len(scene.blocks) == lamps


def test_a_part_whose_port_was_exposed_stays_removed_when_its_parent_is_regenerated():
    def hut(build):
        build.expose("slots", f"{build.place('wall', Panel())}:slots")
        build.put((0, 0, 1), "stone")

    scene = landed()
    scene.attach("hut", group(hut, offer=Post().offer()), "land", (0, 0))
    scene.remove("hut/wall")
    scene.replace("land", Slab(top=3))
    assert list(scene.cells("hut", descendants=True)) == [(0, 4, 1)]


def test_a_guest_does_not_stay_on_an_anchor_that_has_been_dug_away():
    scene = landed()
    scene.attach("pit", Pit(0), "land", (5, 5))
    scene.attach("guest", toy(offer=Offer(needs="ground"), stone=CELL), "land", (6, 5))
    assert rules_of(refused(scene, lambda: scene.replace("pit", Pit(1)))) == {"port.anchor"}


@pytest.mark.parametrize("obstacle", [toy(stone=CELL), toy(Contract(claims=[Claim("reserve", CELL)]))])
def test_an_ornament_that_was_left_out_appears_when_its_cell_is_free(obstacle):
    scene = Scene()
    scene.place("obstacle", obstacle)
    scene.place("ornament", group(lambda build: build.adorn([(0, 0, 0), (9, 0, 0)], "glass")))
    scene.remove("obstacle")
    assert list(scene.cells("ornament")) == [(0, 0, 0), (9, 0, 0)]


def test_a_cut_through_air_is_made_when_the_ground_rises_into_it():
    scene = landed()
    scene.place("cut", toy(Contract(permits=[Permit("excavate")]), air=CELL), (5, 4, 5))
    scene.replace("land", Slab(top=5))
    assert (5, 4, 5) not in scene.blocks and contents(scene) == contents(freshly_built(scene))


def test_an_optional_part_that_must_move_takes_a_vacant_place_before_a_neighbours():
    scene, tent = Scene(), toy(Contract(claims=[Claim("reserve", CELL)]), white_wool=CELL)
    scene.place("rock", toy(stone=(9, 0, 0)))
    for name in ("first", "second"):
        with scene.optional():
            scene.place(name, tent, among=[(0, 0, 0), (2, 0, 0), (4, 0, 0)])
    assert regenerated(scene.replace("rock", toy(stone=CELL))) == ["rock", "first"]
    assert list(scene.cells("first")) == [(4, 0, 0)]
