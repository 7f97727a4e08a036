"""The blocks that a terrain makes of its expressions."""

import dataclasses

import numpy as np
import pytest

from hearth import Incompatible, Scene, one_of
from hearth.blocks import State, tables
from hearth.components import Terrain
from hearth.environment import bump, constant, curve, disc, ellipsoid, layer, noise, pond, ramp, tube
from hearth.physics import block_light, sky_light
from hearth.programs.land.countryside import countryside

CRAGGY = Terrain(48, (noise(20, 14) + 5).terrace(6), water=0, floor=-20)


def built(land, seed=1):
    scene = Scene(seed)
    scene.place("land", land)
    assert scene.validate().ok
    return scene


def name_at(scene, *pos):
    return scene.blocks[pos].name if pos in scene.blocks else "air"


def names(scene):
    return {State.of(each).name for each in np.unique(scene.volume().states)}


def test_flat_land_is_grass_over_eight_blocks_and_may_be_oblong():
    scene = built(Terrain((12, 5), 3))
    assert tuple(scene.bounds) == (0, -5, 0, 11, 3, 4)
    assert {name_at(scene, x, 3, z) for x in range(12) for z in range(5)} == {"grass_block"}
    assert scene.nodes["land"].contract.facts == {"lowest": 3, "highest": 3}
    assert built(Terrain(4, floor=-12)).bounds.y0 == -12 and built(Terrain(4, floor=-2)).bounds.y0 == -8


def test_tops_are_full_blocks_and_grass_shows_no_side():
    scene = built(CRAGGY)
    tops = [(x, y - 1, z) for x, y, z in scene.nodes["land"].contract.port("surface").anchors]
    assert len(tops) > 1000 and all(tables.solid()[scene.blocks[top].id] for top in tops)
    for x, y, z in tops:
        if name_at(scene, x, y, z) == "grass_block" and 0 < x < 47 and 0 < z < 47:
            assert all((x + dx, y, z + dz) in scene.blocks for dx, dz in ((1, 0), (-1, 0), (0, 1), (0, -1)))
    assert {"moss_block", "stone_stairs", "mossy_cobblestone", "sand", "gravel", "deepslate"} <= names(scene)


def test_a_river_is_water_within_and_glass_at_the_rim():
    scene = built(Terrain(24, constant(2).carve(curve([(-5, 12), (30, 12)], width=8)), water=0))
    assert [name_at(scene, x, 0, 12) for x in (0, 1, 23)] == ["blue_stained_glass", "water", "blue_stained_glass"]
    assert scene.at(5, 0, 12).instance == "land/water" and name_at(scene, 5, 1, 12) == "air"


@pytest.mark.parametrize("land", [CRAGGY, countryside(3, 64), Terrain(48, noise(16, 3), water=0)])
@pytest.mark.parametrize(("centre", "height"), [((24, 24), 9), ((10, 36), 40), ((38, 9), 3), ((30, 40), -1.5)])
def test_a_bump_changes_nothing_more_than_five_columns_away(land, centre, height):
    scene, swelling = built(land), bump(centre, 6, height)
    before = scene.volume()
    scene.replace("land", dataclasses.replace(land, height=land.height + swelling))
    after = scene.volume()
    assert after.box.low == before.box.low and scene.validate().ok
    tallest = max(before.box.size[1], after.box.size[1])
    old, new = (np.pad(each.states, ((0, 0), (0, tallest - each.box.size[1]), (0, 0))) for each in (before, after))
    changed = np.argwhere((old != new).any(axis=1))
    touched = np.argwhere(swelling(*np.indices(old.shape[::2])) != 0)
    assert len(changed) and np.abs(changed[:, None] - touched).sum(axis=2).min(axis=1).max() <= 5


def test_an_arch_stands_and_a_loose_rock_is_left_out():
    arch = tube([(4, 0, 10), (6, 9, 10), (16, 9, 10), (18, 0, 10)], 2)
    scene = built(Terrain(24, add=arch | ellipsoid((12, 20, 20), (2, 2, 2))))
    assert name_at(scene, 11, 9, 10) != "air" and name_at(scene, 11, 4, 10) == name_at(scene, 12, 20, 20) == "air"
    assert scene.nodes["land"].contract.facts["highest"] == 10


def test_a_cave_is_lit_and_its_sand_roof_holds():
    cave = tube([(-2, 5, 12), (30, 5, 12)], 2.5)
    scene = built(Terrain((40, 24), 10, hollow=cave, layers=[layer("sand", thickness=4)]))
    assert [name_at(scene, 20, y, 12) for y in (5, 8, 9)] == ["air", "sandstone", "sand"]
    volume = scene.volume()
    light = np.maximum(block_light(volume, volume.box), sky_light(volume, volume.box))
    assert light[:30, 3 - volume.box.y0, 12].min() > 0


def test_later_layers_lie_over_earlier_ones_within_their_masks():
    layers = [layer("podzol"), layer("snow_block", ramp(y=1).mask(4, 4)), layer("clay", thickness=2, under=3)]
    scene = built(Terrain(16, ramp(x=0.5), layers=layers))
    assert (name_at(scene, 4, 2, 8), name_at(scene, 12, 6, 8)) == ("podzol", "snow_block")
    assert [name_at(scene, 12, y, 8) == "clay" for y in (4, 3, 2, 1)] == [False, True, True, False]


@pytest.mark.parametrize("level", [-3, 2, 9])
@pytest.mark.parametrize("centre", [(16, 16), (6, 16), (31, 0)])
def test_a_pond_holds_at_any_level_beside_the_sea_a_cave_or_the_edge(level, centre):
    cave = tube([(0, 1, 19), (32, 1, 19)], 2)
    scene = built(Terrain(32, ramp(x=0.4) - 2, 0, hollow=cave, ponds=[pond(disc(centre, 5), level)]))
    x, z = min(centre[0], 30), max(centre[1], 1)
    assert (name_at(scene, x, level, z), name_at(scene, x, level + 1, z)) == ("water", "air")


def test_every_parameter_takes_a_domain():
    land = Terrain(one_of(9, (9, 12)), one_of(ramp(x=0.1), 2), layers=[one_of(layer("clay"), layer("mud"))])
    assert len({name_at(scene, 0, scene.bounds.y1, 0) for scene in (built(land, seed) for seed in range(12))}) > 1


def test_bad_land_is_refused_by_name():
    with pytest.raises(Incompatible, match="at least one column"):
        built(Terrain((4, 0)))
    with pytest.raises(Incompatible, match="not finite"):
        built(Terrain(4, 1 / ramp(x=1)))
    for wrong in ({"size": (4, 4, 4)}, {"layers": ["sand"]}, {"ponds": [3]}, {"add": ramp()}, {"height": "high"}):
        with pytest.raises(TypeError, match=next(iter(wrong))):
            built(Terrain(**wrong))
