"""What all landforms share. Each is described at full size, centred on (0, 0), to be seen from the south."""

from typing import NamedTuple

from hearth import Scene, Stream
from hearth.environment import Field, blend, constant, maximum, minimum, noise
from hearth.toolkit import check_whole

#: In blocks each way.
FULL_SIZE = 128
#: In blocks each way: eight times as wide as a scene may be by default.
_LARGEST_SIZE = 16_384
#: An outline that is far from everywhere.
NO_WATER = constant(99)
#: In blocks above the water.
_HIGHEST = 38

Place = tuple[float, float]


class Draws(Stream):
    """The random choices for one piece of land."""

    def __init__(self, seed: int) -> None:
        super().__init__(Scene(seed).seed)  # land takes the seeds that a scene takes, and refuses the others

    def about(self, low: float, high: float) -> float:
        """A random number between two, to two decimal places."""
        return round(low + (high - low) * self.fraction(), 2)


class Landform(NamedTuple):
    """The parts of a landform, from the lowest up."""

    #: The height of the gentle ground that is built on.
    ground: Field
    #: The height that hills add. Their slopes become terraces and cliffs.
    hills: Field
    #: The outline of the water: negative inside it.
    water: Field
    #: From 0 to 1: where the water cuts cliffs instead of banks.
    sheer: Field = constant(0)


def plateau(outline: Field, height: float, tiers: int = 1) -> Field:
    """A plateau inside an outline, whose edge falls in steps of rock with uneven ledges between them."""
    faceted = blend(outline, outline.facets(4.5), 0.6)
    table = constant(0)
    for tier in range(tiers):
        edge = faceted - 3.5 * tier + noise(11, 2.6, variant=40 + tier)
        table += edge.mask(1.3, -1.3) * round(height / tiers, 2)
    return table


def finished_height(draw: Draws, parts: Landform) -> Field:
    """The height of the finished land, with its water at 0."""
    ground, hills, water, sheer = parts
    water += noise(7, 0.8, octaves=1, variant=1)
    # A terrace through a summit would leave a spike, so only slopes break into cliffs; gaps leave ways up.
    steep = hills.mask(0.5, 3) * hills.slope(3).mask(0.15, 0.45) * noise(22, variant=5).mask(-0.95, -0.7)
    rugged = maximum(steep, sheer * water.mask(12, 7) * (ground + hills).mask(3, 5))
    # A first cut gives the crags their valley; the second sets the waterline, which terracing would blur.
    crags = _crags(draw, (ground + hills).carve(water, bank=1.1 + 1.2 * sheer))
    height = minimum(blend(ground + hills, maximum(crags, 1), rugged), _HIGHEST, smooth=4)
    beaches = noise(19, variant=6).mask(0.15, -0.15) * ground.mask(5, 3)
    return height.carve(water, depth=draw.integer(4, 5), bank=blend(1.6, 0.22, beaches) + 4 * rugged)


def _crags(draw: Draws, height: Field) -> Field:
    """The same land as terraces and cliffs, at uneven heights and broken into flat faces."""
    phase = noise(24, 5, variant=21)
    broken = blend(height, height.facets(5.5), 0.55) + noise(3.5, 0.55, octaves=1, variant=22)
    return (broken + phase).terrace(draw.about(7.5, 10), 0.92) - phase


def check_size(program: str, size: int) -> None:
    check_whole(f"{program}(size=...)", size, 1, _LARGEST_SIZE)
