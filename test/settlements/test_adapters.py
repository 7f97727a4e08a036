"""Footings, approaches, bridges and jetties, on ground that they only measure."""

from dataclasses import dataclass

import pytest
from toys import Slab, refused, rules_of

from hearth import Box, Refused, Region, Scene
from hearth.components import (
    FOOTINGS,
    Bridge,
    Building,
    CutAndFill,
    Footing,
    Jetty,
    KeepOut,
    Landing,
    Plinth,
    Plot,
    RetainedTerrace,
    Square,
    SteppedFoundation,
    Stilts,
    Terrain,
)
from hearth.environment import constant, curve, ellipsoid, ramp, survey
from hearth.kernel import encapsulate

BASE = Region.of(Box(-4, -1, -9, 4, -1, -1))
HUT = Building(style="nordic")


def on(height=0, size=32, **more):
    scene = Scene(1)
    scene.place("land", Terrain(size=size, height=height, **more))
    return scene


def slope():
    """At (16, 9, 20) the base lies up to 2 below the ground on one side and 2 above it on the other."""
    return on(ramp(x=0.5))


@pytest.mark.parametrize("kind", [CutAndFill, SteppedFoundation, RetainedTerrace, Stilts])
def test_a_footing_makes_its_base_firm_and_reports_its_work(kind):
    scene = slope()
    before = scene.volume()
    scene.place("footing", kind(BASE), (16, 9 + 2 * (kind is Stilts), 20))
    base = BASE.moved(16, 9 + 2 * (kind is Stilts), 20)
    assert all(scene.blocks[cell].boxes for cell in base) and not any(cell in scene.blocks for cell in base.moved(dy=1))
    facts, box = scene.nodes["footing"].contract.facts, scene.bounds
    changed = Region.from_mask(before.dense(box) != scene.volume().dense(box), box.low)
    assert len(changed) == sum(facts["measures"].values()) and scene.validate().ok
    assert base.bounds.grown(facts["extent"], up=9, down=9).encloses(changed.bounds) and facts["extent"] <= 4
    scene.remove("footing")
    assert scene.volume() == before


@pytest.mark.parametrize(
    ("footing", "why"),
    [
        (Plinth(BASE, cut=1), "would cut deeper than 1"),
        (CutAndFill(BASE, fill=1), "no firm ground within 1"),
        (RetainedTerrace(BASE, volume=20), "may move 20"),
    ],
)
def test_a_footing_keeps_within_its_bounds(footing, why):
    scene = slope()
    assert why in refused(scene, lambda: scene.place("footing", footing, (16, 9, 20)))[0].why


def test_a_crust_over_a_cave_bears_nothing():
    scene = on(hollow=ellipsoid((16, -2, 15), (3, 1.4, 3)))
    assert (16, -1, 15) not in scene.blocks and (16, 0, 15) in scene.blocks
    assert rules_of(refused(scene, lambda: scene.place("thin", Plinth(BASE), (16, 1, 20)))) == {"footing.ground"}
    scene.place("deep", SteppedFoundation(BASE), (16, 1, 20))
    assert all(scene.at(16, y, 15).instance == "deep" for y in (-3, -2, -1))


def test_stilts_stand_on_the_bed_and_leave_the_water():
    scene = on(-4, water=0)
    assert (
        "would stand in water"
        in refused(scene, lambda: scene.place("pad", CutAndFill(BASE, fill=9), (16, 3, 20)))[0].why
    )
    scene.place("deck", Stilts(BASE), (16, 3, 20))
    posts = scene.cells("deck") & Box(0, -3, 0, 31, -3, 31)
    assert 6 <= len(posts) < len(BASE) // 3 and scene.validate().ok
    assert sum(scene.blocks[cell].name == "water" for cell in BASE.moved(16, 0, 20)) > len(BASE) // 2


def test_a_footing_leaves_what_is_protected():
    scene = slope()
    scene.place("zone", KeepOut(Box(22, 0, 0, 31, 0, 31)))
    kept = scene.volume().dense(zone := Box(22, 0, 0, 31, 20, 31))
    scene.place("footing", CutAndFill(BASE), (16, 9, 20))
    assert (scene.volume().dense(zone) == kept).all()
    assert rules_of(refused(scene, lambda: scene.place("inside", RetainedTerrace(BASE), (26, 14, 12)))) == {
        "footing.ground"
    }


def test_footings_need_only_the_contract_of_an_environment():
    scene = Scene()
    scene.place("ground", Slab(size=32, top=6))
    scene.place("footing", Plinth(BASE), (16, 8, 20))
    assert scene.nodes["footing"].contract.facts["measures"] == {"dug": 0, "filled": len(BASE)}


def plot_on(scene, street, seed=None, **options):
    scene.place("street", Square(3), street)
    scene.place("plot", Plot(HUT, **options), (24, 0, 26), seed=seed)
    assert scene.validate().ok
    return scene


def test_the_seed_picks_among_the_footings_that_suit():
    found = {plot_on(on(ramp(x=0.25), 48), (24, 7, 34), seed).nodes["plot/footing"].type for seed in range(8)}
    assert len(found) >= 3 and found <= {kind.type for kind in FOOTINGS}


def test_an_outside_footing_joins_the_choice():
    @dataclass(frozen=True)
    class Bricks(Footing):
        type = "footing.bricks"

        def shape(self, work):
            work.put(work.under, work.support + 1, work.level, "bricks")

    scene = plot_on(on(ramp(x=0.2), 48), (24, 3, 34), footings=[Bricks])
    assert {scene.blocks[cell].name for cell in scene.cells("plot/footing")} == {"bricks"}


@pytest.mark.parametrize(("fall", "street"), [(-0.45, -15), (0.4, 14)])
def test_stairs_join_a_door_to_a_street_above_or_below(fall, street):
    scene = plot_on(on(ramp(z=fall), 48), (24, street, 35))
    approach = scene.nodes["plot/approach"].parameters
    assert approach["fall"] * fall < 0 and scene.nodes["plot/path"].binding.host == "plot/approach"


def test_a_house_in_water_is_reached_by_a_boardwalk():
    scene = plot_on(on(ramp(z=1).mask(27, 32) * 4 - 3, 48, water=0), (24, 2, 37))
    assert scene.nodes["plot"].contract.facts["tally"]["site"] == "wet"
    assert any(scene.blocks[cell].name.endswith("planks") for cell in scene.cells("plot/approach"))


def test_a_plot_far_from_land_says_so():
    scene = on(-3, 64, water=0)
    with pytest.raises(Refused, match="no dry ground or street within 14"):
        scene.place("plot", Plot(HUT), (32, 0, 32))


def banks(far=(16, 3, 23)):
    scene = on((2 + ramp()).carve(curve([(-9, 16), (40, 16)], 9), bank=2), water=0)
    for name, at, facing in (("north", (16, 3, 9), "south"), ("south", far, "north")):
        scene.place(name, Landing(), at, facing)
    return scene


@pytest.mark.parametrize("kind", ["stone", "timber"])
def test_a_bridge_stands_on_the_bed_and_relates_to_both_banks(kind):
    scene = banks()
    scene.attach("bridge", Bridge(kind), "north", joins={"far": "south:end"})
    links = {(link.kind, link.id) for link in scene.related("bridge")}
    assert {("attached_to", "north"), ("connects", "south"), ("rests_on", "land")} <= links
    assert scene.cells("bridge").bounds.y0 < 0 and scene.blocks[16, 0, 13].name == "water" and scene.validate().ok


def test_a_bridge_needs_its_landings_nearly_in_line():
    scene = banks(far=(21, 3, 23))
    assert rules_of(refused(scene, lambda: scene.attach("bridge", Bridge(), "north", joins={"far": "south:end"}))) == {
        "bridge.span"
    }


def test_a_jetty_ends_over_water_with_a_boat():
    scene = banks()
    assert rules_of(refused(scene, lambda: scene.attach("long", Jetty(16), "north"))) == {"jetty.water"}
    scene.attach("jetty", Jetty(8), "north")
    assert [entity.kind for entity in scene.volume().entities] == ["boat"] and scene.validate().ok


def test_a_jetty_without_a_length_leaves_a_way_past_its_end():
    for width, lengths in ((9, range(3, 7)), (40, range(9, 13))):
        scene = on(constant(2).carve(curve([(-9, 11 + width / 2), (57, 11 + width / 2)], width), bank=2), 48, water=0)
        scene.place("quay", Landing(), (16, 3, 9), "south")
        scene.attach("jetty", Jetty(), "quay")
        assert len(scene.cells("jetty") & Box(16, 2, 0, 16, 2, 47)) in lengths


def test_a_survey_measures_water_material_slope_room_and_the_unknown():
    seen = []

    def look(build):
        seen.append(survey(build.site, Box(0, -12, 0, 33, 20, 3)))

    scene = on(ramp(x=0.5) - 4, water=0)
    scene.place("zone", KeepOut(Box(20, 0, 0, 21, 0, 3)))
    scene.place("surveyor", encapsulate("toy.surveyor", look))
    (ground,) = seen
    assert (ground.height[4, 1], ground.water[4, 1], ground.flooded[4, 1]) == (-2, 0, True)
    assert (ground.height[16, 1], ground.slope[16, 1], ground.headroom[16, 1]) == (4, 0.5, 16)
    assert ground.material[16, 1] == scene.blocks[16, 4, 1].id and ground.bearing(1)[16, 1] == 1
    assert ground.protected[20, :, 1].any() and ground.clearance(9)[17, 1] == 3
    assert ground.found[31].all() and not ground.found[32:].any()
