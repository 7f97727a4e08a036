"""The shape that a tree would take with nothing in its way: a skeleton, and the foliage that hangs on it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hearth.components.common.shapes import axes, line, raised
from hearth.components.plants.trees.species import Boughs, Species, Spire
from hearth.environment.hashing import white
from hearth.geometry import Box, Pos
from hearth.geometry.keys import Mask
from hearth.kernel import Stream

#: A unit vector in x and z. Turns are written the same way, as their cosine and sine.
Heading = tuple[float, float]

_GOLDEN_TURN, _FIFTH_TURN, _TWIG_TURN = (-0.737369, 0.675490), (0.309017, 0.951057), (0.5, 0.866025)
#: A limb at least this long forks into a twig with a smaller clump.
_FORKING_REACH, _TWIG_CLUMP = 3.6, 0.75
_LEADER_CLUMP = 0.9
_FLAT_UNDERSIDE = 0.7
_RAGGED_CLUMP, _RAGGED_SPIRE = 0.5, 0.2
_STRAND_CHANCE = 0.36
_HEAD_HEIGHT = 2
#: For each block that a limb reaches out, it ends this much below the leader, which rounds the crown.
_DOME = 0.55
#: The leaves above the last wood of a spire.
_TIP = 3
_STOUT = ((1, 0), (0, 1), (1, 1))
_ROOTS = ((-1, 0), (-1, 1), (2, 0), (2, 1), (0, -1), (1, -1), (0, 2), (1, 2))


class Limb(NamedTuple):
    """Cells in a row, face to face, that grow out of a cell of an earlier limb."""

    source: Pos
    cells: list[Pos]


class Form(NamedTuple):
    box: Box
    #: The trunk up to the crown, which the tree cannot do without.
    bole: list[Pos]
    #: Each after the limb that bears it.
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


def grow(species: Species, height: int, stream: Stream) -> Form:
    """A tree whose trunk starts at the origin and whose highest leaf is at `height - 1`."""
    scale, crown = species.scale(height), species.crown
    fork = min(max(round(height * species.fork), 1 if isinstance(crown, Spire) else 2), height - _TIP)
    cap = _TIP if isinstance(crown, Spire) else max(2, int(crown.clump[1] * scale + 0.1) + 1)
    top = max(fork, height - cap)
    trunk = _trunk(top, fork, species.lean * scale if isinstance(crown, Boughs) else 0, stream)
    bole = [cell for cell in trunk if cell[1] < fork]
    limbs, roots = [Limb(bole[-1], trunk[len(bole) :])], []
    if species.stout and height >= species.heights[0]:
        limbs += _thickening(trunk, fork)
        roots = [(x, 0, z) for x, z in _STOUT]
        roots += [(x, stream.integer(0, 2) // 2, z) for x, z in stream.shuffled(_ROOTS)[:5]]
    if isinstance(crown, Spire):
        radii = _spire_radii(crown, scale, height - fork)
        headings = _spiral(stream)
        layers = [next(headings) for _ in range(0, len(radii), len(crown.whorl))]
        limbs += _whorls(crown, radii, layers, fork, top)
        box = Box(0, 0, 0, 0, height - 1, 0).grown(int(max(radii) * (1 + crown.lobes)) + 2, up=0, down=0)
        return Form(
            box, bole, limbs, roots, _spire(crown, radii, layers, box, stream.seed), np.zeros(box.size, np.bool_)
        )
    boughs, clumps = _boughs(crown, scale, trunk, fork, stream)
    spans = [Box(*centre, *centre).grown(int(radius) + 1) for centre, radius, _ in clumps]
    box = Box.around([Box(-1, 0, -1, 2, 0, 2), *spans]).layers(0, height - 1)
    foliage = _clumps(clumps, box, stream.seed)
    strands = _strands(foliage, round(crown.strands * scale), box, stream.seed)
    foliage[:, :_HEAD_HEIGHT] = strands[:, :_HEAD_HEIGHT] = False
    return Form(box, bole, limbs + boughs, roots, foliage, strands)


def _turned(heading: Heading, turn: Heading) -> Heading:
    return heading[0] * turn[0] - heading[1] * turn[1], heading[0] * turn[1] + heading[1] * turn[0]


def _spiral(stream: Stream) -> Iterator[Heading]:
    """Headings a golden angle apart, so that no limb shades the one below."""
    heading = (1.0, 0.0)
    for _ in range(stream.integer(0, 20)):
        heading = _turned(heading, _GOLDEN_TURN)
    while True:
        yield (heading := _turned(heading, _GOLDEN_TURN))


def _towards(start: Pos, heading: Heading, reach: float, climb: int) -> Pos:
    return start[0] + round(heading[0] * reach), start[1] + climb, start[2] + round(heading[1] * reach)


def _trunk(top: int, fork: int, lean: float, stream: Stream) -> list[Pos]:
    """Upright to head height at least, so that it stands on one column and blocks no other."""
    knee = (0, min(top, max(2, fork // 2)), 0)
    crest = _towards(knee, next(_spiral(stream)), min(lean, (top - knee[1]) / 2), top - knee[1])
    return [(0, 0, 0), *line((0, 0, 0), knee), *line(knee, crest)]


def _thickening(trunk: list[Pos], fork: int) -> list[Limb]:
    """Three more stems, which end one after another so that the trunk tapers."""
    limbs = []
    for n, (dx, dz) in enumerate(_STOUT):
        end = trunk[-1][1] - 2 - (trunk[-1][1] - fork) * n // 4
        limbs.append(Limb((dx, 0, dz), [(x + dx, y, z + dz) for x, y, z in trunk[1:] if y <= end]))
    return limbs


def _boughs(
    crown: Boughs, scale: float, trunk: list[Pos], fork: int, stream: Stream
) -> tuple[list[Limb], list[_Clump]]:
    top, stem = trunk[-1][1], {cell[1]: cell for cell in trunk}
    radius, half_height = (max(least, size * scale) for least, size in zip((1.7, 1.3), crown.clump, strict=True))
    count = max(min(3, crown.limbs), round(crown.limbs * min(scale, 1.4)))
    limbs, clumps = [], [_Clump(trunk[-1], max(1.7, radius * _LEADER_CLUMP), half_height)]
    for n, heading in zip(range(count), _spiral(stream), strict=False):
        along = n / max(1, count - 1)
        # Limbs that left the trunk side by side would form a knot, so they use all of it up to the leader.
        source = stem[fork + round(along * max(0, top - fork - 1))]
        reach = (crown.reach[0] + (crown.reach[1] - crown.reach[0]) * along) * scale * (0.88 + 0.24 * stream.fraction())
        climb = min(round(reach * crown.rise + 0.3), top - round(reach * _DOME) - source[1])
        end = _towards(source, heading, reach, max(0, climb))
        cells, vigour = line(source, end), 0.88 + 0.24 * stream.fraction()
        limbs.append(Limb(source, cells[:-1]))  # it ends inside its leaves
        clumps.append(_Clump(end, radius * vigour, half_height))
        if reach >= _FORKING_REACH:
            joint, side = cells[len(cells) // 2 - 1], stream.pick((-1, 1))
            aside = _turned(heading, (_TWIG_TURN[0], side * _TWIG_TURN[1]))
            tip = _towards(joint, aside, reach * 0.6, min(stream.integer(1, 3), top - 1 - joint[1]))
            limbs.append(Limb(joint, line(joint, tip)[:-1]))
            clumps.append(_Clump(tip, radius * _TWIG_CLUMP, max(1.3, half_height * _TWIG_CLUMP)))
    return limbs, clumps


def _clumps(clumps: list[_Clump], box: Box, seed: int) -> Mask:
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
    radii = []
    for layer in range(layers):
        place = layer / layers * (len(crown.outline) - 1)
        below, above = crown.outline[int(place)], crown.outline[int(place) + 1]
        radii.append((below + (above - below) * (place - int(place))) * scale * crown.whorl[layer % len(crown.whorl)])
    radii[-1] = 0.0
    return radii


def _whorls(crown: Spire, radii: list[float], headings: list[Heading], fork: int, top: int) -> list[Limb]:
    """A limb inside each lobe that is wide enough to hide one."""
    limbs = []
    for heading, layer in zip(headings, range(0, top - fork, len(crown.whorl)), strict=False):
        source = (0, fork + layer, 0)
        for _ in range(5 if radii[layer] >= 3 else 0):
            heading = _turned(heading, _FIFTH_TURN)
            limbs.append(Limb(source, line(source, _towards(source, heading, radii[layer] * crown.whorl[-1] - 0.4, 0))))
    return limbs


def _spire(crown: Spire, radii: list[float], headings: list[Heading], box: Box, seed: int) -> Mask:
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
