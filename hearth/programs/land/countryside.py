"""Open country with space for a village in the middle, and water, hills and crags around it."""

from hearth.components import Terrain
from hearth.environment import Field, maximum, ramp
from hearth.programs.land.drawing import FULL_SIZE, Draws, check_size, finished_height
from hearth.programs.land.landforms import LANDFORMS

#: The y of the lowest layer.
_FLOOR = -9


def countryside(seed: int, size: int = 144, landform: str | None = None) -> Terrain:
    """Land of `size` each way, with its water at y = 0: a shore, fell, hilltop, headland, gorge or downs.

    The seed draws every feature, and the landform too unless it is given.

    The scene's seed gives the noise. Other sizes scale the same drawing, so smaller land has less space for a village.
    It is best seen from the south-east.
    """
    check_size("countryside", size)
    draw = Draws(seed)
    if landform not in (None, *LANDFORMS):
        raise ValueError(f"no landform {landform!r}; there are {', '.join(LANDFORMS)}")
    drawn = draw.weighted({name: weight for name, (_, weight) in LANDFORMS.items()})
    make_landform, _ = LANDFORMS[landform or drawn]
    return Terrain(size, _placed(draw, finished_height(draw, make_landform(draw)), size), water=0, floor=_FLOOR)


def _placed(draw: Draws, height: Field, size: int) -> Field:
    """A landform scaled to `size`, perhaps mirrored, and turned so that it is best seen from the south or east."""
    skew = draw.about(0.1, 1)
    south = draw.pick([(skew, 1), (1, skew)])
    shrink = FULL_SIZE / size
    mirror = draw.pick((1, -1))
    scaled = height.warp(ramp(x=1 - shrink * mirror), ramp(z=1 - shrink)) * min(1, size / FULL_SIZE)
    # A hill that the edge cut through at its full height would stand there as a spike.
    inward = size / 2 - maximum(abs(ramp(x=1)), abs(ramp(z=1)))
    land = scaled.turn(south)
    return (land - maximum(land - 16, 0) * 0.6 * inward.mask(14, 0)).warp(size / 2, size / 2)
