"""The shape that a tree would take with nothing in its way: its trunk, limbs, roots and leaves."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hearth.components.common.masks import raised
from hearth.components.common.shapes import axes, line
from hearth.components.plants.trees.species import Boughs, Fronds, Species, Spire
from hearth.environment.hashing import white
from hearth.geometry import Box, Pos, Region
from hearth.geometry.keys import Mask
from hearth.kernel import Stream

#: A unit vector in x and z. Turns are written the same way, as their cosine and sine.
Heading = tuple[float, float]

_GOLDEN_TURN = (-0.737369, 0.675490)  # 137.5 degrees
_FIFTH_TURN = (0.309017, 0.951057)  # 72 degrees
_TWIG_TURN = (0.5, 0.866025)  # 60 degrees
#: In blocks: a limb at least this long forks into a twig.
_FORKING_REACH = 3.6
#: The size of a twig's clump, as a share of a limb's.
_TWIG_CLUMP = 0.75
#: The radius of the clump at the top of the trunk, as a share of a limb's.
_LEADER_CLUMP = 0.9
#: In blocks.
_LEAST_CLUMP_RADIUS = 1.7
_LEAST_CLUMP_HALF_HEIGHT = 1.3
#: The depth of a clump below its centre, as a share of its height above.
_FLAT_UNDERSIDE = 0.7
#: The range of random variation in a clump's outline, as a share of its squared radius.
_RAGGED_CLUMP = 0.5
#: The range of random variation in a spire's outline, as a share of its radius.
_RAGGED_SPIRE = 0.2
#: The chance that a strand hangs from a column at the edge of the crown.
_STRAND_CHANCE = 0.36
#: In blocks above the ground: kept free of clumps and strands.
_HEAD_HEIGHT = 2
#: For each block that a limb reaches out, it ends this much below the top of the trunk, which rounds the crown.
_DOME = 0.55
#: In blocks: the leaves above the highest wood of a spire.
_TIP = 3
#: The (x, z) of the three other columns of a stout trunk.
_STOUT = ((1, 0), (0, 1), (1, 1))
#: The (x, z) of the columns around a stout trunk, some of which get a root.
_ROOTS = ((-1, 0), (-1, 1), (2, 0), (2, 1), (0, -1), (1, -1), (0, 2), (1, 2))
_ROOT_COUNT = 5


class Limb(NamedTuple):
    """Cells in a row, face to face, that grow out of a cell of an earlier limb."""

    source: Pos
    cells: list[Pos]


class TreeShape(NamedTuple):
    """The cells of an unpruned tree, relative to the foot of its trunk."""

    box: Box
    #: The trunk up to the crown, which is never pruned.
    lower_trunk: list[Pos]
    #: Each comes after the limb that it grows from.
    limbs: list[Limb]
    #: Cells beside the foot of the trunk, from which wood reaches down to the ground.
    roots: list[Pos]
    #: Both indexed `[x, y, z]` over the box.
    foliage: Mask
    strands: Mask


class _Clump(NamedTuple):
    centre: Pos
    radius: float
    half_height: float


def grow(species: Species, height: int, stream: Stream) -> TreeShape:
    """The shape of a tree whose trunk starts at the origin and whose highest leaf is at y = `height - 1`."""
    scale = species.scale(height)
    crown = species.crown
    if isinstance(crown, Spire):
        lowest_fork = 1
        leaves_above_trunk = _TIP
        lean = 0.0
    elif isinstance(crown, Fronds):
        lowest_fork = 2
        leaves_above_trunk = _TIP
        lean = species.lean * scale
    else:
        lowest_fork = 2
        leaves_above_trunk = max(2, int(crown.clump[1] * scale + 0.1) + 1)
        lean = species.lean * scale
    fork = min(max(round(height * species.fork), lowest_fork), height - _TIP)
    top = max(fork, height - leaves_above_trunk)
    trunk = _trunk(top, fork, lean, stream)
    lower_trunk = [cell for cell in trunk if cell[1] < fork]
    limbs = [Limb(lower_trunk[-1], trunk[len(lower_trunk) :])]
    roots = []
    if species.stout and height >= species.heights[0]:
        limbs += _thickening(trunk, fork)
        roots = [(x, 0, z) for x, z in _STOUT]
        roots += [(x, stream.integer(0, 2) // 2, z) for x, z in stream.shuffled(_ROOTS)[:_ROOT_COUNT]]
    if isinstance(crown, Spire):
        radii = _spire_radii(crown, scale, height - fork)
        headings = _spiral(stream)
        layers = [next(headings) for _ in range(0, len(radii), len(crown.whorl))]
        limbs += _whorls(crown, radii, layers, fork, top)
        box = Box(0, 0, 0, 0, height - 1, 0).grown(int(max(radii) * (1 + crown.lobes)) + 2, up=0, down=0)
        return TreeShape(
            box=box,
            lower_trunk=lower_trunk,
            limbs=limbs,
            roots=roots,
            foliage=_spire(crown, radii, layers, box, stream.seed),
            strands=np.zeros(box.size, np.bool_),
        )
    if isinstance(crown, Fronds):
        leaves = _fronds(trunk[-1], max(2, min(int(crown.length), round(crown.length * scale))), stream)
        box = Box.around([Box(-1, 0, -1, 2, 0, 2), leaves.bounds]).layers(0, height - 1)
        foliage = leaves.mask(box)
        foliage[:, :_HEAD_HEIGHT] = False
        strands = np.zeros(box.size, np.bool_)
        return TreeShape(box=box, lower_trunk=lower_trunk, limbs=limbs, roots=roots, foliage=foliage, strands=strands)
    boughs, clumps = _boughs(crown, scale, trunk, fork, stream)
    spans = [Box(*centre, *centre).grown(int(radius) + 1) for centre, radius, _ in clumps]
    box = Box.around([Box(-1, 0, -1, 2, 0, 2), *spans]).layers(0, height - 1)
    foliage = _clumps(clumps, box, stream.seed)
    strands = _strands(foliage, round(crown.strands * scale), box, stream.seed)
    foliage[:, :_HEAD_HEIGHT] = strands[:, :_HEAD_HEIGHT] = False
    limbs += boughs
    return TreeShape(box=box, lower_trunk=lower_trunk, limbs=limbs, roots=roots, foliage=foliage, strands=strands)


def _turned(heading: Heading, turn: Heading) -> Heading:
    return heading[0] * turn[0] - heading[1] * turn[1], heading[0] * turn[1] + heading[1] * turn[0]


def _spiral(stream: Stream) -> Iterator[Heading]:
    """Yield headings a golden angle apart, so that no limb is directly above the one before."""
    heading = (1.0, 0.0)
    for _ in range(stream.integer(0, 20)):
        heading = _turned(heading, _GOLDEN_TURN)
    while True:
        heading = _turned(heading, _GOLDEN_TURN)
        yield heading


def _towards(start: Pos, heading: Heading, reach: float, climb: int) -> Pos:
    return start[0] + round(heading[0] * reach), start[1] + climb, start[2] + round(heading[1] * reach)


def _trunk(top: int, fork: int, lean: float, stream: Stream) -> list[Pos]:
    """The cells of a trunk, from the ground up. It leans only above head height, so it blocks one column."""
    knee = (0, min(top, max(2, fork // 2)), 0)
    crest = _towards(knee, next(_spiral(stream)), min(lean, (top - knee[1]) / 2), top - knee[1])
    return [(0, 0, 0), *line((0, 0, 0), knee), *line(knee, crest)]


def _thickening(trunk: list[Pos], fork: int) -> list[Limb]:
    """The three other stems of a stout trunk, which end at different heights so that it tapers."""
    limbs = []
    for n, (dx, dz) in enumerate(_STOUT):
        end = trunk[-1][1] - 2 - (trunk[-1][1] - fork) * n // 4
        limbs.append(Limb((dx, 0, dz), [(x + dx, y, z + dz) for x, y, z in trunk[1:] if y <= end]))
    return limbs


def _boughs(
    crown: Boughs, scale: float, trunk: list[Pos], fork: int, stream: Stream
) -> tuple[list[Limb], list[_Clump]]:
    """The limbs and twigs of a `Boughs` crown, and the clumps of leaves at their ends."""
    top = trunk[-1][1]
    stem = {cell[1]: cell for cell in trunk}
    radius = max(_LEAST_CLUMP_RADIUS, crown.clump[0] * scale)
    half_height = max(_LEAST_CLUMP_HALF_HEIGHT, crown.clump[1] * scale)
    count = max(min(3, crown.limbs), round(crown.limbs * min(scale, 1.4)))
    limbs = []
    clumps = [_Clump(trunk[-1], max(_LEAST_CLUMP_RADIUS, radius * _LEADER_CLUMP), half_height)]
    for n, heading in zip(range(count), _spiral(stream), strict=False):
        along = n / max(1, count - 1)
        # Limbs that left the trunk side by side would form a knot, so they are spread from the fork to the top.
        source = stem[fork + round(along * max(0, top - fork - 1))]
        reach = (crown.reach[0] + (crown.reach[1] - crown.reach[0]) * along) * scale * _variation(stream)
        climb = min(round(reach * crown.rise + 0.3), top - round(reach * _DOME) - source[1])
        end = _towards(source, heading, reach, max(0, climb))
        cells = line(source, end)
        limbs.append(Limb(source, cells[:-1]))  # it ends inside its leaves
        clumps.append(_Clump(end, radius * _variation(stream), half_height))
        if reach >= _FORKING_REACH:
            joint = cells[len(cells) // 2 - 1]
            side = stream.pick((-1, 1))
            aside = _turned(heading, (_TWIG_TURN[0], side * _TWIG_TURN[1]))
            tip = _towards(joint, aside, reach * 0.6, min(stream.integer(1, 3), top - 1 - joint[1]))
            limbs.append(Limb(joint, line(joint, tip)[:-1]))
            clumps.append(_Clump(tip, radius * _TWIG_CLUMP, max(_LEAST_CLUMP_HALF_HEIGHT, half_height * _TWIG_CLUMP)))
    return limbs, clumps


def _fronds(top: Pos, length: int, stream: Stream) -> Region:
    """The leaves of a `Fronds` crown: a tuft on the trunk, four long fronds that droop, and four short ones between."""
    leaves = [(0, 1, 0), (0, 2, 0)]
    for x, z in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        reach = length - (stream.chance(0.3) and length > 2)
        leaves += [(x * out, 1, z * out) for out in range(1, reach)]
        leaves += [(x * out, 0, z * out) for out in (1, reach - 1, reach)]
        across_x, across_z = x - z, z + x
        leaves.append((across_x, 0, across_z))
        if length > 2:
            leaves += [(across_x + x, 0, across_z + z), (2 * across_x, 0, 2 * across_z)]
            leaves.append((2 * across_x, -1, 2 * across_z))
        leaves.append((x * reach, -1, z * reach))
    return Region.of(leaves).moved(*top)


def _variation(stream: Stream) -> float:
    """A random factor within 12% of 1."""
    return 0.88 + 0.24 * stream.fraction()


def _clumps(clumps: list[_Clump], box: Box, seed: int) -> Mask:
    """The leaves of all clumps, each a ragged ellipsoid with a flattened underside."""
    x, y, z = axes(box)
    nearest = np.full(box.size, math.inf, np.float64)
    for (a, b, c), radius, half_height in clumps:
        up = (y - b - 0.2) / np.where(y < b, half_height * _FLAT_UNDERSIDE + 0.3, half_height)
        np.minimum(nearest, ((x - a) * (x - a) + (z - c) * (z - c)) / (radius * radius) + up * up, out=nearest)
    foliage: Mask = nearest < 1.05 + _RAGGED_CLUMP * (white(seed, x, y, z) - 0.5)
    return foliage


def _strands(foliage: Mask, longest: int, box: Box, seed: int) -> Mask:
    """Leaves that hang from the outer part of a crown."""
    x, y, z = axes(box)
    outer = 7 * (x * x + z * z) >= max(box.size[0], box.size[2]) * max(box.size[0], box.size[2]) // 2
    hanging = outer & foliage.any(axis=1, keepdims=True) & (white(seed, 1, x, z) < _STRAND_CHANCE)
    underside = foliage.argmax(axis=1)[:, None] + box.y0
    strands: Mask = hanging & (y < underside) & (y >= underside - longest * (0.4 + 0.6 * white(seed, 2, x, z)))
    return strands


def _spire_radii(crown: Spire, scale: float, layers: int) -> list[float]:
    """The radius of each layer of a spire in blocks, from the bottom up."""
    radii = []
    for layer in range(layers):
        place = layer / layers * (len(crown.outline) - 1)
        below = crown.outline[int(place)]
        above = crown.outline[int(place) + 1]
        radii.append((below + (above - below) * (place - int(place))) * scale * crown.whorl[layer % len(crown.whorl)])
    radii[-1] = 0.0
    return radii


def _whorls(crown: Spire, radii: list[float], headings: list[Heading], fork: int, top: int) -> list[Limb]:
    """The limbs of a spire: one inside each lobe that is wide enough to hide it."""
    limbs = []
    for heading, layer in zip(headings, range(0, top - fork, len(crown.whorl)), strict=False):
        source = (0, fork + layer, 0)
        if radii[layer] < 3:
            continue
        for _ in range(5):
            heading = _turned(heading, _FIFTH_TURN)
            limbs.append(Limb(source, line(source, _towards(source, heading, radii[layer] * crown.whorl[-1] - 0.4, 0))))
    return limbs


def _spire(crown: Spire, radii: list[float], headings: list[Heading], box: Box, seed: int) -> Mask:
    """The leaves of a spire: in each layer, a ragged disc with five lobes."""
    x, y, z = axes(box.layers(box.y1 + 1 - len(radii), box.y1))
    facing = np.array(headings, np.float64).repeat(len(crown.whorl), axis=0)[: len(radii)]
    distance = np.sqrt(x * x + z * z)
    cosine = (x * facing[:, :1] + z * facing[:, 1:]) / np.maximum(distance, 1)
    square = cosine * cosine
    lobe = cosine * (5 + square * (16 * square - 20))  # the cosine of five times the angle
    radius = np.array(radii, np.float64)[:, None] * (
        1 + crown.lobes * lobe + _RAGGED_SPIRE * (white(seed, x, y, z) - 0.5)
    )
    sheath = (distance <= 1) & (y <= box.y1 + 1 - _TIP)  # no bare stem shows between the whorls
    foliage = np.zeros(box.size, np.bool_)
    foliage[:, -len(radii) :] = (distance <= radius) | sheath
    return foliage


def sunlit(foliage: Mask, box: Box, seed: int) -> Mask:
    """The leaves that take the lighter block: most of those on top, and a few others."""
    covered = raised(foliage[:, ::-1])[:, ::-1]
    lit: Mask = white(seed, 3, *axes(box)) < np.where(covered, 0.12, 0.75)
    return lit
