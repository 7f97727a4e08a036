"""Corners of the protocol in which a choice, a constraint or a record could be lost without a word."""

from dataclasses import dataclass

import numpy as np
import pytest
from toys import Panel, Pile, Post, Slab, Tuft, group, pane, refused, rules_of, toy

from hearth import (
    Box,
    Claim,
    Component,
    Contract,
    Exhausted,
    Grant,
    Incompatible,
    Offer,
    Param,
    Permit,
    Port,
    Region,
    Scene,
    arrange,
    between,
    block,
    constrain,
    encapsulate,
    one_of,
    repeat,
    rule,
    scatter,
)
from hearth.kernel import UnknownComponent, connected
from hearth.persistence import export_scene, load_scene
from hearth.rules import lit, route

CELL = Box(0, 0, 0, 0, 0, 0)
FELLER = toy(Contract(permits=[Permit("fell")]), air=CELL)


@pytest.fixture
def scene():
    scene = Scene(1)
    scene.place("land", Slab())
    return scene


def test_a_preview_binds_only_the_part_that_was_previewed():
    def compose(build):
        assert build.site.preview("wall", Panel(9)).envelope.x1 == 8
        assert build.site.preview("wall", Panel(6)).envelope.x1 == 5
        build.place("wall", Panel(4, "stone"))

    scene = Scene()
    scene.place("a", group(compose))
    assert (len(scene.blocks), scene.blocks[0, 0, 0].name) == (16, "stone")


def test_failing_after_a_siblings_choice_proves_nothing(scene):
    def compose(build):
        build.attach("post", Post(between(2, 4)), "land", (1, 1))
        build.place("lid", toy(stone=CELL), (1, 4, 1))

    assert "limits.search" in rules_of(refused(scene, lambda: scene.place("a", group(compose)), Exhausted))


def test_a_value_that_no_place_could_mend_is_incompatible(scene):
    @dataclass(frozen=True)
    class Picky(Post):
        def negotiate(self, site):
            site.choose("height", self.height, lambda height: height > 9)

    assert rules_of(refused(scene, lambda: scene.attach("a", Picky(), "land"))) == {"contract.parameter"}


def test_a_join_tries_each_port_of_its_host():
    def span(build):
        build.put(build.site.joined("end").anchors, "stone")

    scene, ports = Scene(), [Port.at("a", "end", (0, 0, 0)), Port.at("b", "end", (1, 0, 0))]
    scene.place("host", toy(Contract(ports=ports), dirt=CELL))
    scene.place("span", group(span, offer=Offer(joins={"end": "end"})), joins={"end": "host"})
    assert scene.guests("host:b") == ["span"]


def test_scatter_keeps_to_its_room_and_level_and_names_what_it_lacks(scene):
    scene.place("shelf", Slab(4, 0), (0, 8, 0))
    scene.place("low", constrain(scatter(Tuft(), 9, minimum=9), within=Box(0, 3, 0, 2, 3, 2)))
    assert scene.cells("low", descendants=True) == Region.of(Box(0, 3, 0, 2, 3, 2))
    assert rules_of(refused(scene, lambda: scene.place("a", scatter(Tuft(), 1, within=Box(0, 0, 0, 9, 0, 9))))) == {
        "port.anchor"
    }
    with pytest.raises(UnknownComponent, match="did you mean 'land'"):
        scene.place("a", scatter(Tuft(), 1, on="lnad"))


def test_a_row_follows_the_ground(scene):
    @dataclass(frozen=True)
    class Leg(Pile):
        def negotiate(self, site):
            contract = super().negotiate(site)
            return Contract(contract.plan, plan=contract.plan)

    scene.place("step", toy(Contract(grants=[Grant("excavate")]), dirt=CELL), (0, 3, 0))
    scene.place("legs", arrange(leg=repeat(Leg(), 2)), (0, 6, 0))
    scene.place("posts", arrange(gap=2, post=repeat(Post(), 2)), (0, 0, 5))
    assert [len(scene.cells(leg.id)) for leg in scene.members("legs")] == [3, 4]
    assert [post.frame.origin for post in scene.members("posts")] == [(0, 3, 5), (3, 3, 5)]


def test_a_component_is_not_revived_into_a_claim_that_has_been_built_on(scene):
    keeper = Contract(claims=[Claim("clear", CELL.moved(dx=3))], grants=[Grant("fell", whole=True)])
    scene.place("keeper", toy(keeper, stone=CELL), (1, 3, 1))
    scene.place("feller", FELLER, (1, 3, 1))
    scene.place("squatter", toy(stone=CELL), (4, 3, 1))
    assert rules_of(refused(scene, lambda: scene.remove("feller"))) == {"claim.clear"}


def test_a_displaced_guest_frees_its_port_unless_it_was_needed():
    guest = toy(Contract(grants=[Grant("fell")]), Offer(needs="peg"), stone=CELL)
    ports = [Port.at("peg", "peg", (0, 0, 0), capacity=1)]
    scene = Scene()
    scene.place("host", toy(Contract(ports=ports)))
    scene.attach("first", guest, "host")
    scene.place("feller", FELLER)
    scene.attach("second", guest, "host")
    needy = group(
        lambda build: build.attach("guest", guest, build.id), Contract(ports=ports, obligations=[connected(port="peg")])
    )
    scene.place("needy", needy, (5, 0, 0))
    assert rules_of(refused(scene, lambda: scene.place("again", FELLER, (5, 0, 0)))) == {"port.connected"}


def test_a_host_that_was_never_used_may_go(scene):
    scene.place("isle", Slab(2), (30, 0, 0))
    scene.attach("post", Post(), ["land", "isle"], (3, 3))
    scene.remove("isle")
    scene.replace("land", Slab(top=4))
    assert scene.nodes["post"].frame.origin == (3, 5, 3)


def test_a_replacement_stays_under_its_parents_constraints():
    scene = Scene()
    scene.place("a", group(lambda build: build.place("wall", constrain(Panel(4), within=Box(0, 0, 0, 4, 9, 0)))))
    assert rules_of(refused(scene, lambda: scene.replace("a/wall", Panel(30)))) == {"authority.envelope"}


def test_the_name_of_an_omitted_part_starts_afresh(scene):
    with scene.optional():
        scene.attach("p", Post(), "land", (12, 12))
    scene.replace("p", Post(block="gold_block"))
    assert len(scene.replace("land", Slab(8)).omitted) == 1
    scene.attach("p", Tuft(), "land")
    assert scene.nodes["p"].type == "toy.tuft" and scene.omissions == ()


def test_guests_follow_ports_that_shift_past_each_other():
    def wall(shift):
        ports = [
            Port.at(name, "opening", (x + shift, 1, 0), slot=Box(0, 0, 0, 1, 1, 0), inset=True)
            for name, x in (("a", 1), ("b", 3))
        ]
        return toy(Contract(ports=ports), bricks=Box(0, 0, 0, 9, 3, 0))

    scene = Scene()
    scene.place("wall", wall(0))
    for name in "ab":
        scene.attach(name, pane(), f"wall:{name}")
    scene.replace("wall", wall(2))
    assert [scene.nodes[name].frame.origin[0] for name in "ab"] == [3, 5]


def test_a_turned_block_and_a_new_claim_are_changes_to_what_was_read(scene):
    def copy(build):
        build.put((0, 5, 0), build.site.block((0, 0, 0)))
        build.put((1, 5, 0), "gold_block" if build.site.read(CELL.moved(dx=1)).free.all() else "coal_block")

    scene.place("stair", toy(**{"oak_stairs[facing=north]": CELL}), (0, 3, 0))
    scene.place("sign", toy(stone=CELL), (9, 3, 9))
    scene.place("copy", group(copy), (0, 3, 0))
    scene.replace("stair", toy(**{"oak_stairs[facing=south]": CELL}))
    scene.replace("sign", toy(Contract(claims=[Claim("clear", CELL.moved(-8, 0, -9))])))
    assert (scene.blocks[0, 8, 0]["facing"], scene.blocks[1, 8, 0].name) == ("south", "coal_block")


def test_a_reseeded_component_keeps_out_of_a_later_reserve_if_it_can():
    scene = Scene()
    scene.place("wall", Panel(4))
    scene.place(
        "yard",
        toy(Contract(claims=[Claim("reserve", Box(0, 0, 0, 3, 3, 0))]), stone=CELL),
        among=[(6, 0, 0), (20, 0, 0)],
    )
    scene.replace("wall", Panel(between(4, 9)))
    for seed in range(8):
        assert [cause.component for cause in scene.reseed("wall", seed).regenerated] == ["wall"]
    scene.replace("wall", Panel(9))
    assert scene.nodes["yard"].frame.origin == (20, 0, 0)


def test_a_lamp_outside_an_irregular_room_does_not_count(scene):
    room = Region.of(Box(0, 0, 0, 4, 1, 0), Box(0, 0, 0, 0, 1, 4))
    scene.place("lamp", toy(glowstone=CELL), (2, 3, 2))
    assert rules_of(refused(scene, lambda: scene.place("room", toy(Contract(obligations=[lit(room)])), (0, 3, 0)))) == {
        "light.lit"
    }


def test_odd_values_are_stored_and_repeat(tmp_path):
    contract = Contract(
        ports=[Port.at("p", "p", (0, 0, 0), terms={"block": block("stone")})],
        permits=[Permit("x", limit=np.int64(3))],
        grants=[Grant("x", CELL.grown(9000))],
        cost=np.float64(2),
    )
    scene = Scene()
    scene.place(
        "a",
        one_of(group(lambda build, **_: build.put(CELL, "stone"), contract, tags={"b", "a"}, sizes=[[between(1, 1)]])),
    )
    export_scene(scene, tmp_path / "a.litematic")
    stored = load_scene(tmp_path / "a.litematic")
    assert stored.nodes["a"].contract == scene.nodes["a"].contract and "0x" not in str(stored.edits)
    assert stored.nodes["a"].parameters == {"tags": ["a", "b"], "sizes": [[1]]}


def test_a_cell_outside_every_environment_is_not_known(scene):
    assert [scene.at(*pos).known for pos in ((0, 0, 0), (0, 9, 0), (-0.5, 9, 0))] == [True, True, False]


@dataclass(frozen=True)
class Sized(Component):
    type = "toy.sized"
    size: Param[int]

    def negotiate(self, site):
        site.choose("size", self.size)
        return Contract()


@dataclass(frozen=True)
class Unchosen(Component):
    type = "toy.unchosen"
    size: Param[int] = between(1, 3)

    def negotiate(self, site):
        return Contract(CELL.grown(self.size))


def doing(compose):
    return encapsulate("toy.doing", compose)


SLOPPY = rule("toy.sloppy")(lambda check: False)


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        (lambda scene: scene.place("a", Sized(2.5)), r"Sized\(size=\.\.\.\) takes int, not 2.5"),
        (lambda scene: scene.place("a", toy(Contract(invariants=[SLOPPY]))), "call the rule"),
        (lambda scene: scene.place("a", toy(Contract(invariants=[SLOPPY(CELL)]))), "toy.sloppy must yield"),
        (lambda scene: scene.place("a", toy(Contract(permits=["clear"]))), "must each be a Permit"),
        (lambda scene: scene.place("a", toy(Contract((0, 0, 0, 0, 0, 0)))), "must be a Box"),
        (lambda scene: scene.place("a", toy(), (8, 8)), "three whole numbers"),
        (lambda scene: scene.place("a", toy(stone=CELL), (0, 0, 3_000_000)), "from the origin"),
        (lambda scene: scene.place("a", toy(stone=(0, 0, 900_000)), (0, 0, 900_000)), "from the origin"),
        (lambda scene: type("Wall", (Component,), {"realize": None}), "spelt `realise`"),
        (lambda scene: between(0.0, 10.0, 5), "only whole numbers"),
        (lambda scene: scene.place("a", toy(Contract(CELL._replace(y1=between(1, 3))))), "choose its value first"),
        (lambda scene: scene.place("a", Sized(True)), "takes int, not True"),
        (lambda scene: scene.place("a", Unchosen()), r"site\.choose\('size', self\.size\)"),
        (lambda scene: scene.place("a", toy(Contract(obligations=lit(CELL)))), "must be a list"),
        (lambda scene: scene.place("a", toy(Contract(obligations=[route(CELL)]))), "walk.route needs start="),
        (lambda scene: scene.place("a", toy(Contract(obligations=[connected()]))), "port.connected needs port="),
        (lambda scene: scene.place("a", doing(lambda build: build.put("stone", CELL))), "cells come first"),
        (lambda scene: scene.place("a", doing(lambda build: build.put(CELL, "chest", {"egg": 1}))), "container"),
        (lambda scene: scene.place("a", doing(lambda build: build.spawn("cow"))), "takes an Entity"),
        (lambda scene: encapsulate("toy.boxed", print, CELL), "takes a Contract"),
        (lambda scene: repeat(3, Tuft()), "an item and then"),
        (lambda scene: scatter(Tuft(), 3, within=(0, 0, 9, 9)), "within=.*must be a Box"),
        (lambda scene: Scene(rules=[print]), "@rule"),
    ],
)
def test_a_slip_is_named_where_it_is_made(scene, request_, message):
    with pytest.raises((TypeError, ValueError), match=message):
        request_(scene)


def test_a_list_of_positions_is_a_mark_and_any_other_list_a_term():
    stops = [(1, 0, 0), (2, 0, 0)]
    asked = SLOPPY(CELL, stops=stops, needs=["chest"], spare=[])
    assert asked.marks == {"stops": Region.of(stops)} and asked.terms == {"needs": ["chest"], "spare": []}


def test_an_anchor_asked_for_at_the_wrong_height_is_pointed_out(scene):
    x, y, z = scene.nodes[scene.attach("first", Tuft(), "land")].frame.origin
    with pytest.raises(Incompatible, match=f"has one at y = {y},"):
        scene.attach("second", Tuft(), "land", (x, y - 1, z))
