"""Every countryside has room for a village, and the seeds differ."""

from functools import cache

import numpy as np
import pytest
from sampling import sampled

from hearth import Scene
from hearth.environment import from_json, to_json
from hearth.environment.masks import beside, spread
from hearth.programs.land.countryside import countryside
from hearth.programs.land.landforms import LANDFORMS

SEEDS = range(6)
SIZE = 144
HEADINGS = [(np.cos(angle), np.sin(angle)) for angle in np.radians(np.arange(0, 360, 7.5))]


@cache
def heights_of(seed, landform):
    return np.floor(countryside(seed, landform=landform).height(*np.indices((SIZE, SIZE)), seed + 1000))


def slope_of(heights):
    """Rise over run across six blocks."""
    padded = np.pad(heights, 3, mode="edge")
    return np.hypot(padded[6:, 3:-3] - padded[:-6, 3:-3], padded[3:-3, 6:] - padded[3:-3, :-6]) / 6


def windows(grid, across, along, shifts):
    """Rectangles of a grid near its middle at every heading, indexed `[across, along]`."""
    u, v = np.meshgrid(np.arange(0, across, 2) - across / 2, np.arange(along) - along / 2, indexing="ij")
    for dx, dz in HEADINGS:
        for shift in shifts:
            x, z = SIZE / 2 + u * dz + (v + shift) * dx, SIZE / 2 - u * dx + (v + shift) * dz
            yield grid[x.round().astype(int).clip(0, SIZE - 1), z.round().astype(int).clip(0, SIZE - 1)]


def walkable(heights):
    return (heights >= 0) & (np.abs(beside(heights) - heights).max(axis=0) <= 1)


def gentle_share(heights):
    return max(each.mean() for each in windows(walkable(heights) & (slope_of(heights) < 0.38), 70, 60, (0, 3, 6, 9)))


def has_road_out(heights):
    passable = walkable(heights) & (slope_of(heights) < 0.6)
    reached = np.zeros_like(passable)
    reached[68:76, 68:76] = True
    for _ in range(200):
        reached = spread(reached) & passable
    return reached[[0, -1]].any() or reached[:, [0, -1]].any()


def has_low_bank(heights):
    for strip in windows(heights, 46, 20, (25, 31)):
        shore = (strip < 0).argmax(axis=1)
        if shore.min() >= 3 and np.ptp(shore) <= 6 and strip[np.arange(len(shore)), shore - 2].max() <= 2:
            return True
    return False


def has_hillside(heights):
    for strip in windows(heights, 30, 41, (0, 6)):
        grades = np.diff(strip[:, ::10].mean(axis=0)) / 10
        if strip.min() >= 0 and grades.min() >= 0.15 and grades.max() <= 0.35:
            return True
    return False


@pytest.mark.parametrize("landform", LANDFORMS)
@pytest.mark.parametrize("seed", sampled(SEEDS, 3))
def test_every_landform_has_gentle_dry_ground_and_a_way_out(seed, landform):
    heights = heights_of(seed, landform)
    assert gentle_share(heights) > 0.6
    assert has_road_out(heights)
    assert 12 <= heights.max() <= 38


def test_a_shore_has_a_low_bank_and_a_fell_a_hillside():
    assert all(has_low_bank(heights_of(seed, "shore")) for seed in SEEDS)
    assert np.mean([has_hillside(heights_of(seed, "fell")) for seed in SEEDS]) >= 0.5


def forwardness(mask):
    """From -1 in the far corner to 1 in the corner from which the land is seen."""
    return np.argwhere(mask).sum(axis=1).mean() / SIZE - 1


@pytest.mark.parametrize("seed", SEEDS)
def test_the_water_is_not_always_in_front_nor_the_village_always_below(seed):
    assert forwardness(heights_of(seed, "shore") < 0) > 0.2
    assert forwardness(heights_of(seed, "headland") < 0) < 0
    middle = slice(SIZE // 2 - 10, SIZE // 2 + 10)
    assert np.median(heights_of(seed, "hilltop")[middle, middle]) >= 11
    assert np.median(heights_of(seed, "gorge")[middle, middle]) <= 6


def test_the_seed_draws_every_landform():
    drawn = {name for seed in range(30) for name in LANDFORMS if countryside(seed, landform=name) == countryside(seed)}
    assert drawn == set(LANDFORMS)


@pytest.mark.parametrize(("seed", "size"), [(0, 128), (3, 96), (7, 160), (2**64 - 1, 40)])
def test_it_builds_a_valid_scene(seed, size):
    scene, land = Scene(seed), countryside(seed, size)
    scene.place("land", land)
    assert scene.validate().ok
    assert scene.bounds.size[::2] == (size, size)
    assert land == countryside(seed, size) and from_json(to_json(land.height)) == land.height


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="size"):
        countryside(1, 0)
    with pytest.raises(ValueError, match="seed"):
        countryside(-1)
    with pytest.raises(ValueError, match="gorge"):
        countryside(1, landform="george")
