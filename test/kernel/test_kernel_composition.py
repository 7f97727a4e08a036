from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

import pytest
from toys import Panel, Post, Slab, everything, group, pane, refused, rules_of, toy

from hearth import (
    Box,
    Claim,
    Component,
    Contract,
    Exhausted,
    Frame,
    Grant,
    Limits,
    Offer,
    Permit,
    Port,
    Refused,
    Region,
    Scene,
    arrange,
    between,
    block,
    constrain,
    maybe,
    one_of,
    repeat,
    rule,
    scatter,
    select,
)
from hearth.blocks import UNKNOWN, Entity
from hearth.environment import ramp
from hearth.kernel import Requirement, UnknownComponent, connected
from hearth.rules import solid

CELL = Box(0, 0, 0, 0, 0, 0)
STONE = toy(Contract(CELL), stone=CELL)


def landed(seed=0, **arguments):
    scene = Scene(seed, **arguments)
    scene.place("land", Slab())
    return scene


def test_a_transaction_is_all_or_nothing_at_every_depth():
    scene = landed()
    with scene.transaction():
        scene.place("kept", STONE, (0, 3, 0))
        inside = everything(scene)
        with pytest.raises(ZeroDivisionError), scene.transaction():
            scene.place("lost", STONE, (1, 3, 0))
            scene.remove("kept")
            raise ZeroDivisionError
        assert everything(scene) == inside
    assert list(scene.nodes) == ["land", "kept"]


def test_a_failing_grandchild_takes_back_the_whole_composite():
    scene = landed()

    def outer(build):
        build.attach("post", Post(2), "land", (1, 1))
        build.place("inner", group(lambda inner: inner.place("buried", STONE, (4, 0, 4))))

    assert refused(scene, lambda: scene.place("outer", group(outer)))[0].component == "outer/inner/buried"


def test_an_omission_is_recorded_and_leaves_nothing():
    def compose(build):
        with build.optional():
            build.put((1, 3, 1), "gold_block")
            build.place("buried", STONE)
        build.put((2, 3, 2), "stone")

    scene = landed()
    scene.place("a", group(compose))
    assert list(scene.cells("a", descendants=True)) == [(2, 3, 2)]
    assert [(each.parent, each.fault.component) for each in scene.omissions] == [("a", "a/buried")]


def test_catching_a_refusal_does_not_shed_ones_own_claims():
    def compose(build):
        with suppress(Refused):
            build.place("child", STONE, (0, 9, 0))

    scene = landed()
    buried = group(compose, Contract(claims=[Claim("clear", CELL)]))
    assert rules_of(refused(scene, lambda: scene.place("a", buried))) == {"claim.clear"}


DIGGABLE = [Grant("excavate")]
DIGGER = Contract(permits=[Permit("excavate")])


def dig_and_fill(build):
    build.place("dig", toy(Contract(permits=[Permit("excavate")]), air=CELL))
    build.place("fill", STONE)


def test_an_invariant_holds_after_every_commit_and_an_obligation_only_at_the_end():
    strict, lenient = Scene(), Scene()
    strict.place("base", toy(Contract(grants=DIGGABLE, invariants=[solid(CELL)]), dirt=CELL.grown(1, 0, 0)))
    lenient.place("base", toy(Contract(grants=DIGGABLE, obligations=[solid(CELL)]), dirt=CELL.grown(1, 0, 0)))
    (fault,) = refused(strict, lambda: strict.place("swap", group(dig_and_fill)))
    assert (fault.rule, fault.component, fault.against) == ("support.solid", "base", "swap/dig")
    refused(lenient, lambda: lenient.place("dig", toy(DIGGER, air=CELL)))
    lenient.place("swap", group(dig_and_fill))
    assert lenient.at(0, 0, 0).instance == "swap/fill"


def test_a_transaction_lets_a_program_break_an_obligation_and_mend_it():
    scene = Scene()
    scene.place("base", toy(Contract(grants=DIGGABLE, obligations=[solid(CELL)]), dirt=CELL.grown(1, 0, 0)))

    def only_dig():
        with scene.transaction():
            scene.place("dig", toy(DIGGER, air=CELL))

    refused(scene, only_dig)
    with scene.transaction():
        dig_and_fill(scene)
    assert scene.validate().ok


GATE = toy(
    Contract(ports=[Port.at("gate", "way", (1, 0, 0))], obligations=[connected(port="gate").owed_by("town")]),
    stone=CELL,
)
LANE = toy(offer=Offer(needs="way"), gravel=(0, 0, 0), stone=(0, 0, 0))


def test_an_obligation_can_be_left_to_an_enclosing_scope():
    def town(build, lanes):
        gate = build.place("gate", GATE)
        if lanes:
            build.attach("lane", LANE, gate)

    scene = Scene()
    assert rules_of(refused(scene, lambda: scene.place("town", group(town, type="town.a", lanes=False)))) == {
        "port.connected"
    }
    scene.place("town", group(town, type="town.a", lanes=True))
    assert rules_of(refused(scene, lambda: scene.remove("town/lane"))) == {"port.connected"}


def test_an_obligation_with_no_such_scope_leaves_the_scene_unfinished():
    scene = Scene()
    scene.place("gate", GATE)
    assert rules_of(scene.validate().faults) == {"port.connected"}
    scene.attach("lane", LANE, "gate")
    assert scene.validate().ok


def test_a_rule_that_nobody_has_is_unverified_and_never_ok():
    contract = Contract(obligations=[Requirement("mine.golden", CELL)])

    @rule("mine.golden")
    def golden(check):
        yield from ((at, "is not gold") for at in Region.of(check.space) if check.blocks.state(at).name != "gold_block")

    scene, knowing = Scene(), Scene(rules=[golden])
    scene.place("a", toy(contract, stone=CELL))
    assert not scene.validate().ok and scene.validate().unverified == (("mine.golden", "a"),)
    assert rules_of(refused(knowing, lambda: knowing.place("a", toy(contract, stone=CELL)))) == {"mine.golden"}


@pytest.mark.parametrize("offer", [Offer(provides=("door",)), Offer(guarantees=("light.lit",))])
def test_a_component_is_held_to_its_offer(offer):
    scene = Scene()
    assert rules_of(refused(scene, lambda: scene.place("a", toy(offer=offer, stone=CELL)))) == {"contract.offer"}


def test_a_composite_offers_the_ports_of_its_parts():
    def house(build):
        build.expose("front", build.place("wall", Panel()) + ":slots")

    scene = Scene()
    scene.place("house", group(house, type="building.toy"), (10, 0, 0), "west")
    scene.attach("window", pane(), "house:front")
    assert [node.id for node in scene.at(*scene.cells("window")[0]).chain] == ["window", "house/wall", "house"]
    assert scene.guests("house:front") == ["window"]
    with pytest.raises(UnknownComponent, match="did you mean 'house:front'"):
        scene.attach("other", pane(), "house:frnt")


def test_a_port_takes_no_more_than_its_capacity():
    scene = Scene()
    scene.place("host", toy(Contract(ports=[Port.at("pegs", "way", Box(0, 0, 0, 5, 0, 0), capacity=2)])))
    scene.attach("a", LANE, "host")
    scene.attach("b", LANE, "host")
    assert rules_of(refused(scene, lambda: scene.attach("c", LANE, "host"))) == {"port.capacity"}


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("facing", ["south", "west", "north", "east"])
def test_a_frame_moves_states_ports_claims_entities_and_provenance_together(facing, mirrored):
    def compose(build):
        build.put((2, 0, 1), "oak_stairs[facing=east]")
        build.spawn(Entity("cow", (2.5, 1, 1.5), yaw=270))
        build.attach("window", pane(), build.place("wall", Panel(), (0, 0, 5)), (1, 1, 5))

    contract = Contract(ports=[Port.at("p", "way", (3, 0, 1), "east")], claims=[Claim("clear", Box(3, 0, 1, 3, 1, 1))])
    scene, frame = Scene(), Frame.at((10, 4, -7), facing, mirrored)
    scene.place("a", group(compose, contract), frame)
    east = frame.direction("east")
    assert scene.blocks[frame.pos((2, 0, 1))]["facing"] == scene.ports("a")["p"].facing == east
    assert list(scene.ports("a")["p"].anchors) == [frame.pos((3, 0, 1))]
    assert [claimant for claimant, _ in scene.claims(*frame.pos((3, 1, 1)))] == ["a"]
    assert scene.cells("a/window") == Region.of(frame.box(Box(1, 1, 5, 2, 2, 5)))
    assert scene.volume().entities[0].yaw == {"south": 0, "west": 90, "north": 180, "east": 270}[east]


def test_a_component_reads_in_its_own_frame_and_unknown_space_is_not_air():
    seen = {}

    def look(build):
        build.put((0, 1, 0), "stone")
        build.place("child", STONE, (0, 2, 0))
        seen.update(
            ahead=build.site.block((0, 0, 1)), own=build.site.block((0, 1, 0)), out=build.site.block((0, 0, -1))
        )
        seen["column"] = build.site.read(Box(0, -4, 0, 0, -3, 0)).states.ravel().tolist()

    scene = landed()
    scene.place("stair", toy(**{"oak_stairs[facing=east]": CELL}), (1, 3, 0))
    scene.place("eye", group(look), (0, 3, 0), "east")
    assert seen == {
        "ahead": block("oak_stairs[facing=south]"),
        "own": block("air"),
        "out": None,
        "column": [UNKNOWN, block("dirt").id],
    }
    assert {owner for read in scene.dependencies("eye") for owner in read.on} == {"stair", "land"}


def test_select_takes_what_fits_and_lets_the_seed_pick_within_the_slack():
    def priced(name, cost):
        return toy(Contract(cost=cost), **{name: CELL})

    options = [priced("stone", 1), priced("bricks", 2), priced("gold_block", 9), priced("water", 0.5)]
    chosen = set()
    for seed in range(16):
        scene = Scene(seed)
        scene.place("a", select(*options, slack=2))
        chosen.add(scene.blocks[0, 0, 0].name)
    assert chosen == {"stone", "bricks"}


def test_constrain_narrows_a_component_without_changing_its_type():
    scene = landed()
    scene.attach("short", constrain(Post(), within=CELL), "land", (1, 1))
    scene.attach("tall", constrain(Post(), where=lambda contract: contract.envelope.y1 == 3), "land", (3, 3))
    assert (scene.nodes["short"].type, len(scene.cells("short")), len(scene.cells("tall"))) == ("toy.post", 1, 4)
    faults = refused(scene, lambda: scene.attach("firm", constrain(Post(), solid(CELL)), "land", (5, 5)))
    assert rules_of(faults) == {"support.solid"}


def test_arrange_and_repeat_give_different_graphs_with_exact_gaps():
    counts = set()
    for seed in range(12):
        scene = Scene(seed)
        scene.place("row", arrange(gap=2, wall=repeat(Panel(between(4, 9)), between(1, 3)), end=maybe(STONE)))
        boxes = [scene.cells(member.id).bounds for member in scene.members("row")]
        assert all(after.x0 - before.x1 == 3 for before, after in pairwise(boxes))
        counts.add(len(boxes))
    assert len(counts) >= 3


def test_scatter_keeps_its_spacing_preference_and_minimum():
    scene = landed()
    scene.place("posts", scatter(Post(), 6, spacing=3, prefer=(ramp(x=1) - 7).clamp(0, 1)))
    feet = [member.frame.origin for member in scene.members("posts")]
    assert len(feet) == 6 and min(x for x, _, _ in feet) >= 8
    assert all((a[0] - b[0]) ** 2 + (a[2] - b[2]) ** 2 >= 9 for a in feet for b in feet if a != b)
    crowded = scatter(Post(), 9, minimum=9, spacing=12, on="land")
    assert "members.minimum" in rules_of(refused(scene, lambda: scene.place("more", crowded), Exhausted))


@dataclass(frozen=True)
class Fussy(Component):
    type = "toy.fussy"
    n: object

    def negotiate(self, site):
        if site.choose("n", self.n) != 1000:
            raise site.refusal("toy.fussy", "wants 1000")
        return Contract()


def test_incompatible_means_that_all_was_tried_and_exhausted_that_it_was_not():
    scene = Scene()
    assert rules_of(refused(scene, lambda: scene.place("a", Fussy(between(1, 10))))) == {"toy.fussy"}
    assert "limits.draws" in rules_of(refused(scene, lambda: scene.place("a", Fussy(between(1, 999))), Exhausted))
    nested = group(lambda build: build.place("in", Fussy(between(1, 999))))
    refused(scene, lambda: scene.place("a", nested), Exhausted)
    scene.place("a", Fussy(between(990, 1000)))
    assert scene.nodes["a"].parameters == {"n": 1000}


def test_a_locked_value_is_refused_rather_than_changed():
    scene = Scene()
    narrow = group(lambda build: build.site.choose("width", 3, lambda width: width > 5, "a bed must fit"))
    assert "width=3 cannot be kept: a bed must fit" in refused(scene, lambda: scene.place("a", narrow))[0].why


def forever(build):
    build.place("again", group(forever))


@pytest.mark.parametrize(
    ("limits", "part", "name"),
    [
        (Limits(), group(forever), "depth"),
        (Limits(components=3), arrange(a=repeat(STONE, 5)), "components"),
        (Limits(writes=10), Slab(), "writes"),
        (Limits(attempts=3), Fussy(between(1, 10)), "attempts"),
        (Limits(width=8), Slab(), "extent"),
        (Limits(width=8), arrange(a=repeat(STONE, 5)), "extent"),
        (Limits(), toy(stone=Box(0, 0, 0, 99_999, 99_999, 99_999)), "extent"),
    ],
)
def test_a_limit_refuses_and_clips_nothing(limits, part, name):
    scene = Scene(limits=limits)
    assert rules_of(refused(scene, lambda: scene.place("a", part), Refused)) == {f"limits.{name}"}


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        (lambda scene: scene.place("land", STONE), "already a component"),
        (lambda scene: scene.place("a/b", STONE), "without '/'"),
        (lambda scene: scene.place("a", Slab), r"write Slab\(\)"),
        (lambda scene: scene.place("a", one_of(None)), "only a component"),
        (lambda scene: scene.place("a", Post()), r"use attach\(\)"),
        (lambda scene: scene.attach("a", STONE, "land"), r"use place\(\)"),
        (lambda scene: scene.attach("a", Post(), "lnd"), "did you mean 'land'"),
        (lambda scene: scene.reseed("land", 2**64), "from 0 to"),
    ],
)
def test_a_mistake_is_named(request_, message):
    with pytest.raises((ValueError, TypeError, KeyError, Refused), match=message):
        request_(landed())
