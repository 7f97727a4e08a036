"""Edits of the components that come with Hearth: each gives what building it so at once would."""

from dataclasses import replace

import pytest
from building_support import of_kind
from toys import toy

from hearth import Box, Claim, Contract, Incompatible, Region, Scene, one_of, repeat, shared
from hearth.components import (
    Building,
    Casement,
    CropField,
    Garden,
    Lane,
    Pen,
    Plot,
    Settlement,
    ShutteredWindow,
    Terrain,
    Town,
    Volume,
    Wall,
    WideWindow,
)
from hearth.environment import noise, ramp
from hearth.persistence import export_scene, load_scene, load_terrain
from hearth.programs import settlement_scene, smithy
from hearth.styles import STYLES, Palette

HUT = Building(main=Volume(ground=["hall", "bedroom"]))
PLAIN = Terrain(size=96, height=3 + noise(30, 1.5), floor=-9)
OWN_STYLE = replace(STYLES["nordic"], name="own", palettes=(Palette(name="sooty", base=("blackstone",)),))


def walled(palette, fitting):
    scene = Scene()
    scene.place("wall", Wall(palette=palette))
    scene.attach("fitting", fitting, "wall")
    return scene


@pytest.mark.parametrize("fitting", [Casement(), ShutteredWindow(), WideWindow()])
def test_a_fitting_follows_the_palette_of_its_wall(fitting):
    palette = Palette(glass="red_stained_glass_pane", joinery="crimson", shutter="warped")
    scene = walled(Palette(), fitting)
    change = scene.replace("wall", Wall(palette=palette))
    assert [cause.component for cause in change.regenerated] == ["wall", "fitting"]
    assert scene.volume() == walled(palette, fitting).volume()


def test_the_facts_that_were_read_are_stored(tmp_path):
    export_scene(walled(Palette(), Casement()), path := tmp_path / "wall.litematic")
    assert [(read.query, read.on) for read in load_scene(path).dependencies("fitting") if read.query] == [
        ("fact palette", ("wall",))
    ]


def homestead(land, building):
    scene = Scene(1)
    scene.place("land", land)
    scene.place("lane", Lane([(6, 40), (42, 40)]))
    scene.place("house", Plot(building), (24, 0, 30))
    return scene


LEVEL = Terrain(48, 3, floor=-12)


@pytest.mark.parametrize("building", [HUT.but(style="east-asian"), HUT.but(palette="turf"), smithy])
def test_a_replaced_building_gets_the_footing_and_path_of_a_fresh_one(building):
    scene = homestead(LEVEL, HUT)
    scene.replace("house/building", building)
    assert scene.volume() == homestead(LEVEL, building).volume()


@pytest.mark.parametrize("land", [Terrain(48, 4, floor=-12), Terrain(48, 7 - ramp(z=0.1), floor=-12)])
def test_a_house_on_replaced_land_stands_as_a_fresh_one(land):
    scene = homestead(LEVEL, HUT)
    scene.replace("land", land)
    assert scene.validate().ok and scene.volume() == homestead(land, HUT).volume()


def settled(settlement, land=PLAIN):
    scene = Scene(0)
    scene.place("land", land)
    scene.place("village", settlement)
    return scene


def styles_of(scene):
    return {node.id.split("/")[-2]: node.contract.facts["style"] for node in of_kind(scene, "building")}


@pytest.mark.parametrize("style", [None, OWN_STYLE, shared("look", one_of("nordic", "mediterranean"))])
def test_a_replaced_house_takes_the_style_of_its_village(style):
    scene = settled(Settlement(home=repeat(HUT.but(style=style), 3), fields=False))
    before = styles_of(scene)
    other = HUT.but(main=Volume(ground=["bedroom"]))
    scene.replace("village/home_1/building", other)
    scene.replace("village/home_2", Plot(other))
    assert styles_of(scene) == before and set(before.values()) == {scene.nodes["village"].contract.facts["style"]}
    for plot in ("village/home_1", "village/home_2"):
        for part in ("footing", "path"):
            (source,) = (read.on[0] for read in scene.dependencies(f"{plot}/{part}") if read.query == "fact palette")
            assert (
                scene.nodes[source].contract.facts["palette"]
                == scene.nodes[f"{plot}/building"].contract.facts["palette"]
            )
    scene.replace("village/home_3/building", other.but(style="east-asian"))
    assert styles_of(scene) == before | {"home_3": "east-asian"} and scene.validate().ok


def test_a_village_has_the_style_of_most_of_its_buildings_even_when_it_is_planned_again():
    homes = repeat(HUT.but(style=OWN_STYLE), 2)
    scene = settled(Settlement(landmark=HUT.but(style="east-asian"), home=homes, fields=False))
    scene.replace("village/home_1/building", HUT)
    scene.replace("land", replace(PLAIN, height=PLAIN.height + 12))
    assert scene.why("village")
    assert styles_of(scene) == {"landmark": "east-asian", "home_1": "own", "home_2": "own"}


def test_a_replaced_house_takes_the_style_of_its_town():
    house = HUT.but(style=OWN_STYLE)
    scene = settled(Town(detached={"home": repeat(house, 2)}, fields=False), replace(PLAIN, size=128))
    first, second = of_kind(scene, "plot")
    scene.replace(f"{first.id}/building", HUT)
    scene.replace(second.id, replace(second.component, building=HUT))
    assert styles_of(scene) == {"home_1": "own", "home_2": "own"} and scene.validate().ok


def columns_of(scene, parcel):
    return {(x, z) for x, _, z in scene.nodes[parcel].contract.claims[0].space}


def taking(box):
    return toy(Contract(claims=[Claim("reserve", box.layers(4, 9))]))


def farmed(**parcels):
    """Parcels with their gates at (20, 30), on ground that `neighbour` can be made to take."""
    scene = Scene(2)
    scene.place("land", Terrain(48, 3, floor=-12))
    scene.place("neighbour", toy())
    for name, parcel in parcels.items():
        with scene.optional():
            scene.place(name, parcel, (20, 4, 30))
    return scene


def ways_out(scene, parcel):
    """The columns outside a parcel to which a step leads from its soil, over none of its blocks."""
    own, reached = columns_of(scene, parcel), {(x, z) for x, _, z in scene.ports(parcel)["soil"].anchors}
    front = list(reached)
    while front:
        x, z = front.pop()
        for step in {(x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)} - reached:
            if (step[0], 4, step[1]) not in scene.blocks:
                reached.add(step)
                if step in own:
                    front.append(step)
    return reached - own


CORNER, GATE, MIDDLE = Box(23, 0, 0, 40, 0, 19), Box(17, 0, 26, 40, 0, 40), Box(0, 0, 21, 40, 0, 22)


@pytest.mark.parametrize("parcel", [CropField(15, 17), Garden(15, 17), Pen(15, 17)])
@pytest.mark.parametrize(("taken", "pieces", "narrow_ends"), [(CORNER, 1, 0), (GATE, 1, 8), (MIDDLE, 2, 0)])
def test_a_parcel_gives_up_only_the_ground_that_is_taken(parcel, taken, pieces, narrow_ends):
    scene = farmed(parcel=replace(parcel, gives_way=True))
    whole, blocks = columns_of(scene, "parcel"), scene.volume()
    assert not scene.replace("neighbour", taking(taken)).omitted and scene.validate().ok
    left = whole - {(x, z) for x, _, z in Region.of(taken)}
    assert columns_of(scene, "parcel") <= left and len(left - columns_of(scene, "parcel")) <= 2 * narrow_ends

    own = {cell: scene.blocks[cell] for cell in scene.cells("parcel")}
    gates = sum(state.name.endswith("fence_gate") for state in own.values())
    if isinstance(parcel, CropField):  # a hedge has a gap for a gate
        assert pieces <= len(ways_out(scene, "parcel")) <= 3 * pieces
    else:
        assert gates == pieces and not ways_out(scene, "parcel")
    wells = [cell for cell, state in own.items() if state.properties.get("waterlogged") == "true"]
    soil = [cell for cell, state in own.items() if state.name == "farmland"]
    assert bool(soil) != isinstance(parcel, Pen)
    assert all(any(max(abs(x - a), abs(z - b)) <= 4 for a, _, b in wells) for x, _, z in soil)

    scene.remove("neighbour")
    assert scene.volume() == blocks


def test_a_field_closes_its_hedge_where_its_neighbour_has_gone():
    west, east = Region.of(Box(-12, 0, -12, 2, 0, -1)), Region.of(Box(3, 0, -12, 14, 0, -1))
    scene = farmed(west=CropField(outline=west), east=CropField(outline=east, hedged=west, gives_way=True))
    assert (23, 4, 24) in scene.ports("east")["soil"].anchors
    scene.remove("west")
    assert scene.blocks[23, 4, 24].name.endswith("leaves") and len(ways_out(scene, "east")) <= 3


def test_a_parcel_of_a_given_size_is_not_made_smaller():
    scene = farmed()
    scene.replace("neighbour", taking(CORNER))
    with pytest.raises(Incompatible):
        scene.place("parcel", CropField(15, 17), (20, 4, 30))


@pytest.mark.thorough
def test_houses_on_a_saved_world_are_edited_without_the_loss_of_a_field(samples):
    scene = settlement_scene(2, terrain=load_terrain(samples / "worlds/meadow-mountain", (-176, -176, -65, -65)))
    styles, fields = styles_of(scene), {node.id for node in of_kind(scene, "field") if node.type == "field.crops"}
    scene.reseed("village/home_1", 5)
    assert fields and fields <= set(scene.nodes)
    ground = {field: {(x, 0, z) for x, _, z in scene.cells(field, descendants=True)} for field in fields}
    scene.replace("village/home_2/building", smithy)
    # A smithy is far larger than a home, so a field may go if the plot now covers nearly all of it.
    plot = scene.cells("village/home_2", descendants=True).bounds.layers(0)
    kept = {field for field, columns in ground.items() if sum(map(plot.has, columns)) < 0.8 * len(columns)}
    assert kept and kept <= set(scene.nodes) and styles_of(scene) == styles and scene.validate().ok
