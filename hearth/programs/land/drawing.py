"""What every landform is drawn with. It is drawn at full size about (0, 0), to be seen from the south."""

from typing import NamedTuple

from hearth import Scene, Stream
from hearth.environment import Field, blend, constant, maximum, minimum, noise
from hearth.toolkit import check_whole

FULL_SIZE = 128
#: In blocks each way: eight times as wide as a scene may be by default.
_LARGEST_SIZE = 16_384
NO_WATER = constant(99)
_HIGHEST = 38

Place = tuple[float, float]


class Draws(Stream):
    def __init__(self, seed: int) -> None:
        super().__init__(Scene(seed).seed)  # land takes the seeds that a scene takes, and refuses the others

    def about(self, low: float, high: float) -> float:
        return round(low + (high - low) * self.fraction(), 2)


class Lie(NamedTuple):
    """The parts of a landform, from the lowest up."""

    #: Where people live.
    ground: Field
    #: Masses on it, whose slopes break into benches and cliffs.
    hills: Field
    #: An outline.
    water: Field
    #: From 0 to 1: where the water cuts cliffs instead of banks.
    sheer: Field = constant(0)


def scarp(outline: Field, height: float, tiers: int = 1) -> Field:
    """A table inside an outline, whose edge falls in faceted steps of rock with wandering ledges between."""
    faceted, table = blend(outline, outline.facets(4.5), 0.6), constant(0)
    for tier in range(tiers):
        edge = faceted - 3.5 * tier + noise(11, 2.6, variant=40 + tier)
        table += edge.mask(1.3, -1.3) * round(height / tiers, 2)
    return table


def weathered(draw: Draws, lie: Lie) -> Field:
    """The height of the finished land, with its water at 0."""
    ground, hills, water, sheer = lie
    water += noise(7, 0.8, octaves=1, variant=1)
    # A terrace through a summit would leave a chimney, so only slopes break into cliffs; gaps leave ways up.
    steep = hills.mask(0.5, 3) * hills.slope(3).mask(0.15, 0.45) * noise(22, variant=5).mask(-0.95, -0.7)
    rugged = maximum(steep, sheer * water.mask(12, 7) * (ground + hills).mask(3, 5))
    # A first cut gives the crags their valley; the second sets the waterline, which terracing would blur.
    crags = _crags(draw, (ground + hills).carve(water, bank=1.1 + 1.2 * sheer))
    height = minimum(blend(ground + hills, maximum(crags, 1), rugged), _HIGHEST, smooth=4)
    beaches = noise(19, variant=6).mask(0.15, -0.15) * ground.mask(5, 3)
    return height.carve(water, depth=draw.integer(4, 5), bank=blend(1.6, 0.22, beaches) + 4 * rugged)


def _crags(draw: Draws, height: Field) -> Field:
    """The same land as benches and cliffs, which wander in height and break into facets."""
    phase = noise(24, 5, variant=21)
    broken = blend(height, height.facets(5.5), 0.55) + noise(3.5, 0.55, octaves=1, variant=22)
    return (broken + phase).terrace(draw.about(7.5, 10), 0.92) - phase


def check_size(program: str, size: int) -> None:
    check_whole(f"{program}(size=...)", size, 1, _LARGEST_SIZE)
