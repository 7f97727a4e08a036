"""A river valley with space for a town, and hills at its rim."""

from hearth.components import Terrain
from hearth.environment import Field, blend, bump, constant, curve, disc, maximum, minimum, noise, ramp
from hearth.programs.land.drawing import Draws, Landform, check_size, finished_height
from hearth.programs.land.relief import hills, outcrop

#: The y of the lowest layer.
_FLOOR = -7


def vale(seed: int, size: int) -> Terrain:
    """Land of `size` each way, with its water at y = 0. The river may end in a lake or the sea."""
    check_size("vale", size)
    draw = Draws(seed)
    edge = size / 2
    water = _water(draw, edge)
    slope = blend(water.mask(10, 150) * draw.about(9, 15), water.mask(8, 150) * 7, ramp(z=1).mask(0, 30))
    hill = bump((draw.about(-0.4, 0.4) * edge, -0.45 * edge), 0.55 * edge, draw.about(0.02, 0.05) * edge)
    ground = 1.7 + slope + hill + noise(55, 2.2, variant=2) * water.mask(8, 40)
    height = finished_height(draw, Landform(maximum(ground, 1.2), _rim(draw, edge), water, constant(0)))
    turned = height.warp(ramp(x=1 - draw.pick((1, -1))), 0).turn(draw.pick([(0, 1), (1, 0)]))
    return Terrain(size, turned.warp(edge, edge), water=0, floor=_FLOOR)


def _water(draw: Draws, edge: float) -> Field:
    """The outline of a river that runs from west to east, south of the middle."""
    middle = draw.about(0.14, 0.26) * edge
    reaches = max(3, round(edge / 32))
    bends = [
        (1.3 * edge * n / reaches, middle + draw.about(-9, 9) * min(2, abs(n))) for n in range(-reaches, reaches + 1)
    ]
    river = curve(bends, draw.about(11, 13) + edge / 50) + noise(22, 1.6, variant=17)
    lake = disc((-edge, middle + 0.2 * edge), 0.36 * edge) + noise(26, 9, variant=16)
    sea = 0.72 * edge - ramp(x=1) + noise(60, 0.16 * edge, variant=12)
    return draw.pick([river, minimum(river, lake, smooth=12), minimum(river, sea, smooth=14)])


def _rim(draw: Draws, edge: float) -> Field:
    """Crags in the northern corners, which leave the middle of each side open for a road."""
    far = edge - 12
    spines = [((side * far, -0.55 * far), (side * 0.55 * far, -far)) for side in draw.shuffled((1, -1))]
    rock = outcrop(draw, (draw.pick((1, -1)) * 0.8 * far, 0.85 * far), draw.about(9, 14))
    return maximum(hills(draw, spines, draw.about(20, 27), falling=0.85), rock)
