from itertools import product

import numpy as np
import pytest
from physics_support import built

from hearth.blocks import BlockVolume, block
from hearth.geometry import Box, Region
from hearth.physics import floating

SITE = Box(-4, 10, -4, 4, 18, 4)
GROUND = (SITE.layers(10), "stone")


def test_a_corner_is_enough_to_hold_a_block():
    assert floating(built(SITE, GROUND, ((0, 11, 0), "stone"), ((1, 12, 1), "torch"), ((0, 13, 2), "stone"))) == []


def test_each_loose_group_is_returned_whole():
    beam = Box(-3, 12, -4, -3, 13, 4)
    volume = built(SITE, GROUND, (beam, "oak_log"), ((4, 18, 4), "lantern"))
    assert floating(volume) == [Region.of(beam), Region.of((4, 18, 4))]


def test_invisible_blocks_neither_float_nor_hold():
    volume = built(SITE, GROUND, ((0, 11, 0), "cave_air"), ((0, 12, 0), "stone"), ((3, 15, 3), "light"))
    assert floating(volume) == [Region.of((0, 12, 0))]
    assert floating(built(SITE)) == []


@pytest.mark.parametrize("share", [0.05, 0.1, 0.15])
def test_scattered_blocks_group_as_a_plain_search_groups_them(share):
    filled = np.random.default_rng(2).random(SITE.size) < share
    left, expected = set(Region.from_mask(filled, SITE.low)), []
    while left:
        group = [min(left)]
        left.remove(group[0])
        for x, y, z in group:
            touching = left & set(product((x - 1, x, x + 1), (y - 1, y, y + 1), (z - 1, z, z + 1)))
            left -= touching
            group += touching
        if all(y > SITE.y0 for _, y, _ in group):
            expected.append(Region.of(group))
    assert expected
    assert floating(BlockVolume(SITE, filled * np.uint16(block("stone").id))) == expected
