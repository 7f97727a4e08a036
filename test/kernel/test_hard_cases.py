"""The hard joints that ARCHITECTURE.md describes, on the components that Hearth ships."""

import pytest
from building_support import house, of_kind
from toys import refused, rules_of

from hearth import Box, Region, Scene, repeat
from hearth.components import Bridge, Building, Lane, Plot, Row, Stilts, Terrain, Volume
from hearth.environment import constant, curve, ramp

HOUSE = Building(style="half-timbered", main=Volume(upstairs=["bedroom"]))


def blocks_of(scene, component):
    return {cell: scene.blocks[cell] for cell in scene.cells(component, descendants=True)}


def links_of(scene, component):
    return {(link.kind, link.id) for link in scene.related(component)}


def test_a_dormer_opens_its_roof_and_closes_it_with_its_own_wall_and_window():
    scene = house(main=Volume(length=17, attic=["bedroom"], roof="steep"))
    dormer = of_kind(scene, "dormer")[0].id
    glass = next(cell for cell, state in blocks_of(scene, f"{dormer}/window").items() if "glass" in state.name)
    assert [node.kind for node in scene.at(*glass).chain][:5] == ["window", "wall", "dormer", "roof", "building"]
    writers = {scene.nodes[write.component].kind for cell in scene.cells(dormer) for write in scene.at(*cell).history}
    assert {"dormer", "roof"} <= writers

    # Without its front the loft would be open to the air; without the whole dormer the roof closes again.
    assert "seal.enclosed" in rules_of(refused(scene, lambda: scene.remove(f"{dormer}/front")))
    scene.remove(dormer)
    assert scene.validate().ok and "glass" not in scene.at(*glass).state.name


def test_a_stair_takes_its_well_from_the_floor_and_keeps_its_route():
    scene = Scene()
    scene.place("house", Building(main=Volume(upstairs=["bedroom"])))
    stairs = of_kind(scene, "stairs")[0]
    steps = [cell for cell in scene.cells(stairs.id) if scene.blocks[cell].name.endswith("stairs")]
    top = max(steps, key=lambda cell: cell[1])
    assert [scene.nodes[write.component].kind for write in scene.at(*top).history] == ["stairs", "floor"]
    assert "walk.route" in rules_of(refused(scene, lambda: scene.remove(stairs.id)))


@pytest.mark.parametrize("leaving", ["row/home_1", "row/home_2"])
def test_two_houses_of_a_row_share_one_wall_and_either_can_go(leaving):
    scene = Scene()
    scene.place("land", Terrain(48, ramp(x=0.15)))
    scene.place("street", Lane([(0, 40), (47, 40)]))
    scene.place("row", Row(home=repeat(HOUSE, 2), frontage=9), (14, 0, 30))
    first, second = "row/home_1/east_wall", "row/home_2/west_wall"
    shared = scene.cells(first) & scene.cells(second)
    assert len(shared) > 40 and shared.bounds.size[0] == 1
    assert {(scene.at(*cell).instance, scene.at(*cell).co_owners) for cell in shared} == {(first, (second,))}
    assert ("shares_with", second) in links_of(scene, first)

    scene.remove(leaving)
    staying = second if first.startswith(leaving) else first
    assert {scene.at(*cell).instance for cell in shared} == {staying}
    assert scene.validate().ok


def test_a_house_on_stilts_reaches_the_real_bed_and_follows_it():
    def lake(depth):
        shore = curve([(-9, 14), (60, 14)], 28)
        return Terrain(48, constant(1).carve(shore, depth=depth, bank=3), water=0, floor=-12)

    def posts():
        """The footing's cells under the surface of the water."""
        return scene.cells("plot/footing") & Box(0, -12, 0, 47, -1, 47)

    scene = Scene()
    scene.place("lake", lake(3))
    scene.place("street", Lane([(0, 38), (47, 38)]))
    scene.place("plot", Plot(HOUSE, footings=[Stilts]), (24, 0, 22))
    building = blocks_of(scene, "plot/building")
    lowest = []
    for depth in (3, 6):
        scene.replace("lake", lake(depth))
        feet = posts() - posts().moved(dy=1)
        assert len(feet) >= 4 and {scene.at(x, y - 1, z).instance for x, y, z in feet} == {"lake"}
        assert ("rests_on", "lake") in links_of(scene, "plot/footing")
        assert blocks_of(scene, "plot/building") == building and scene.validate().ok
        lowest.append(posts().bounds.y0)
    assert lowest[1] < lowest[0]
    assert sum(scene.blocks[cell].name == "water" for cell in Region.of(posts().bounds.layers(0))) > 20


@pytest.mark.parametrize("kind", ["stone", "timber"])
def test_a_bridge_relates_to_both_banks_and_follows_either(kind):
    scene = Scene()
    scene.place("land", Terrain(64, constant(2).carve(curve([(-9, 32), (80, 32)], 10), bank=3), water=0))
    scene.place("north", Lane([(30, 2), (30, 22)]))
    scene.place("south", Lane([(30, 61), (30, 42)]))
    scene.attach("bridge", Bridge(kind), "north:end", joins={"far": "south:end"})
    links = {(relation, component.partition("/")[0]) for relation, component in links_of(scene, "bridge")}
    assert {("attached_to", "north"), ("connects", "south"), ("rests_on", "land")} <= links
    before = scene.cells("bridge").bounds

    scene.replace("south", Lane([(30, 61), (30, 45)]))
    assert scene.cells("bridge").bounds.z1 == before.z1 + 3 and scene.why("bridge")[0].source.startswith("south")
    scene.replace("north", Lane([(30, 2), (30, 20)]))
    assert scene.cells("bridge").bounds.z0 == before.z0 - 2 and scene.validate().ok
    assert "bridge" in scene.remove("south").removed and scene.validate().ok
