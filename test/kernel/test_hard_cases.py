"""The joints that ARCHITECTURE.md describes, each built with the public protocol and no bypass."""

from dataclasses import dataclass

from toys import Pile, group, refused, rules_of, toy

from hearth import Box, Claim, Component, Contract, Offer, Permit, Port, Region, Scene
from hearth.components import Building, ShutteredWindow, Terrain, Volume, Wall
from hearth.environment import EXCAVATE, constant, ramp
from hearth.rules import route, sealed

LOFT = Box(1, 1, 1, 7, 3, 3)


def test_a_dormer_opens_a_roof_and_closes_it_with_its_own_parts():
    def roof(build):
        build.put(Region.of(LOFT.grown(1)) - LOFT, "bricks")

    def dormer(build, glazed):
        build.put(Box(1, 0, 0, 3, 2, 0), "air")
        build.put(Region.of(Box(0, -1, 1, 4, 3, 1)) - Box(1, 0, 1, 3, 2, 1), "oak_planks")
        if glazed:
            build.attach("window", ShutteredWindow(), build.place("front", Wall(5, 4), (0, 0, 2)))

    slope = Port.at("slope", "slope", (2, 1, 4), slot=Box(0, 0, 0, 4, 2, 0), inset=True)
    scene = Scene()
    scene.place("roof", group(roof, Contract(ports=[slope], obligations=[sealed(LOFT)]), "roof.toy"))
    open_dormer, glazed = (
        group(dormer, None, "dormer.toy", Offer(needs="slope"), glazed=each) for each in (False, True)
    )
    assert rules_of(refused(scene, lambda: scene.attach("dormer", open_dormer, "roof"))) == {"seal.enclosed"}
    scene.attach("dormer", glazed, "roof")
    assert [node.kind for node in scene.at(4, 2, 6).chain] == ["window", "wall", "dormer", "roof"]


def test_a_stair_takes_its_well_from_the_floor_and_keeps_its_route():
    scene = Scene()
    scene.place("house", Building(main=Volume(upstairs=["bedroom"])))
    stairs = next(node for node in scene.nodes.values() if node.kind == "stairs")
    top = max(
        (pos for pos in scene.cells(stairs.id) if scene.blocks[pos].name.endswith("stairs")), key=lambda pos: pos[1]
    )
    assert [scene.nodes[write.component].kind for write in scene.at(*top).history] == ["stairs", "floor"]
    assert "walk.route" in rules_of(refused(scene, lambda: scene.remove(stairs.id)))


def test_two_houses_share_a_wall_and_either_can_go():
    def house(build):
        build.place("party", Wall(), (0, 0, 0))

    scene = Scene()
    scene.place("west", group(house, type="building.toy"))
    scene.place("east", group(house, type="building.toy"), (8, 0, 0))
    post = scene.at(8, 1, 0)
    assert [node.id for node in post.chain] == ["west/party", "west"]
    assert [(link.kind, link.id) for link in post.related] == [("shares_with", "east/party")]
    scene.remove("west")
    assert scene.at(8, 1, 0).instance == "east/party" and len(scene.blocks) == 9 * 4


class Stilt(Pile):
    def negotiate(self, site):
        shaft = Box(0, -12, 0, 0, 0, 0)
        solid = [y for y in range(-12, 0) if (found := site.block((0, y, 0))) and found.boxes]
        return Contract(
            claims=[Claim("support", shaft.layers(solid[-1]))],
            permits=[Permit(EXCAVATE)],
            plan=shaft.layers(solid[-1] + 1, 0),
        )

    def realise(self, build, plan):
        build.put(plan, "oak_fence")


def test_stilts_reach_the_real_bed_and_follow_it():
    def hut(build):
        for x in (0, 4):
            build.place(f"stilt_{x}", Stilt(), (x, -1, 0))
        build.place(
            "deck",
            toy(
                Contract(claims=[Claim("support", Region.of((0, -1, 0), (4, -1, 0)))]), oak_planks=Box(0, 0, 0, 4, 0, 2)
            ),
        )

    scene = Scene()
    scene.place("lake", Terrain(size=12, height=ramp(x=0.5) - 6, water=0))
    scene.place("hut", group(hut), (4, 2, 4))
    assert [len(scene.cells(f"hut/stilt_{x}")) for x in (0, 4)] == [5, 3]
    assert scene.at(4, 0, 4).state["waterlogged"] == "true" and scene.at(4, 0, 4).co_owners == ("lake/water",)
    deck = scene.nodes["hut/deck"]
    scene.replace("lake", Terrain(size=12, height=constant(-1), water=0))
    assert [len(scene.cells(f"hut/stilt_{x}")) for x in (0, 4)] == [2, 2] and scene.nodes["hut/deck"] is deck
    assert scene.validate().ok


@dataclass(frozen=True)
class Bridge(Component):
    type = "bridge.toy"

    def offer(self):
        return Offer(needs="landing", joins={"far": "landing"})

    def negotiate(self, site):
        end = site.joined("far").anchors[0]
        way = Box.spanning((0, 0, 0), end).layers(0, 1)
        walk = route(way.grown(1, up=0, down=1), start=(0, 0, -1), stops=(0, 0, end[2] + 1))
        return Contract(claims=[Claim("clear", way)], invariants=[walk], plan=way.layers(-1))

    def realise(self, build, plan):
        build.put(plan, "oak_planks")


def test_a_bridge_relates_to_both_plots_and_follows_either():
    def plot(depth):
        edge = Port.at("edge", "landing", (0, 1, depth), slot=Box(0, -1, 0, 0, 1, 0))
        return toy(
            Contract(ports=[edge], claims=[Claim("reserve", Box(-1, 0, 0, 1, 4, depth))]),
            type="plot.toy",
            stone=Box(-1, 0, 0, 1, 0, depth - 1),
        )

    scene = Scene()
    scene.place("north", plot(3))
    scene.place("south", plot(3), (0, 0, 14), "north")
    scene.attach("bridge", Bridge(), "north", joins={"far": "south:edge"})
    assert {(link.kind, link.id) for link in scene.at(0, 0, 7).related} == {
        ("attached_to", "north"),
        ("connects", "south"),
    }
    assert ("connected_by", "bridge") in {(link.kind, link.id) for link in scene.at(0, 0, 14).related}
    scene.replace("south", plot(5))
    assert len(scene.cells("bridge")) == 7 and scene.why("bridge")[0].source == "south"
    assert scene.remove("south").removed == ("south", "bridge")
