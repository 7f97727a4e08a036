"""Work that is done in pieces for speed gives what it would give whole."""

from itertools import product

import numpy as np
import pytest
from toys import group

from hearth import Box, Frame, Region, Scene
from hearth.blocks import BlockVolume, block
from hearth.components import Terrain
from hearth.environment import noise
from hearth.physics import light, stances
from hearth.physics.obstacles import opened


def test_stances_are_the_same_in_slabs(monkeypatch):
    names = ["air"] * 6 + ["stone", "oak_slab", "oak_fence", "ladder", "oak_stairs", "water"]
    states = np.random.default_rng(1).choice(np.array([block(name).id for name in names], np.uint16), (23, 20, 9))
    states[:, 12:], states[:8, 7:] = 0, 0
    whole = stances.find_stances(*opened(states))
    monkeypatch.setattr(stances, "_SLAB", 1)
    assert len(whole.feet) > 50 and all(map(np.array_equal, whole, stances.find_stances(*opened(states))))


@pytest.mark.parametrize("spread", [light.block_light, light.sky_light])
def test_light_is_the_same_by_its_front_as_by_sweeps(spread, monkeypatch):
    names = ["air"] * 30 + ["stone"] * 20 + ["oak_slab", "oak_stairs", "water", "oak_leaves"] * 4 + ["torch"]
    states = np.random.default_rng(2).choice(np.array([block(name).id for name in names], np.uint16), (13, 19, 11))
    volume = BlockVolume(Box(0, 0, 0, 12, 18, 10), states)
    swept = spread(volume, volume.box)
    monkeypatch.setattr(light, "_LARGE", 0)
    assert len(np.unique(swept)) > 10 and np.array_equal(swept, spread(volume, volume.box))


def test_a_field_is_the_same_at_many_points_as_at_each():
    field, (x, z) = noise(9, 4).facets(5), np.indices((160, 160))
    values = field(x, z, 3)
    assert all(values[at] == field(*at, 3) for at in product(range(0, 160, 31), repeat=2))


@pytest.mark.parametrize(("turns", "mirrored"), list(product(range(4), (False, True))))
def test_a_box_reads_as_its_cells_do_in_any_frame(turns, mirrored):
    scene, box, answers = Scene(0), Box(-19, -6, -3, 5, 9, 14), []
    scene.place("land", Terrain(size=30, height=noise(7, 4)))

    def look(build):
        build.put((0, 0, 0), "gold_block")
        with build.transaction():
            for sample in map(build.site.read, (box, Region.of(box))):
                answers.append([each.ravel() for each in (sample.states, sample.granting("excavate"), sample.free)])

    scene.place("reader", group(look), Frame((15, 7, 15), turns, mirrored))
    assert len(set(answers[0][0].tolist())) > 3 and all(map(np.array_equal, *answers))
