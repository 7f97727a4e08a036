"""The square: its shape, and where its well, stalls, bell, sign and tree stand."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hearth.components.settlement.plan.organisations import HAMLET, Heart
from hearth.components.survey.ground_maps import EARTHWORK, Column, GroundMaps, Point
from hearth.components.survey.view_direction import Outlook
from hearth.components.ways.street_grading import Network
from hearth.environment import noise
from hearth.environment.masks import beside, flooded_from, spread
from hearth.geometry import SIDES, STEP, Frame
from hearth.geometry.keys import Mask
from hearth.kernel import Stream

_RAGGED = noise(7, 1.8, octaves=1)
#: How far the ground of a square may lie from its level, and how far a quay runs each way.
_LEVELLED, _QUAY = 3, 15


class _Wish(NamedTuple):
    name: str
    #: Half its width and half its depth.
    half: tuple[int, int]
    near: Point


def lay_square(network: Network, heart: Heart, buildings: int, stream: Stream) -> int:
    """Pave and level it, and give its y."""
    land, (x, z) = network.land, heart.square
    core = land.stroke([heart.square], 5.1)
    y = max(int(np.sort(land.floor[core])[core.sum() // 2]), int(land.waterline[core].max()))
    shape = core
    if not heart.green and heart.organisation != HAMLET:
        radius, drawn_out = min(8.2, 5.5 + 0.45 * buildings), stream.integer(0, 4)
        a, b = land.columns
        (dx, dz), a, b = heart.axis, a - x, b - z
        along, aside = (np.abs(a * dx + b * dz) - drawn_out).clip(0), b * dx - a * dz
        shape = np.sqrt(along * along + aside * aside) <= radius + _RAGGED(a, b, stream.seed)
    shape = shape & (np.abs(land.floor - y) <= _LEVELLED)
    if heart.organisation == "waterfront":
        quay = land.stroke([heart.square], _QUAY) & land.stroke(heart.line, 10) & (land.shore <= 7)
        surface = int(land.waterline[quay].max(initial=y - 1))
        shape, y = shape | quay, min(max(y, surface + 1), surface + 2)
    shape = core | shape & land.dry & (land.waterline <= y) & (np.abs(land.floor - y) < EARTHWORK)
    shape = flooded_from(core, shape & (beside(shape).sum(axis=0) >= 2))
    network.holes &= ~shape
    network.pin(shape, y)
    network.stone |= shape
    return y


def furnish(network: Network, heart: Heart, outlook: Outlook, y: int, stream: Stream) -> dict[str, Frame]:
    """Give each amenity a bay at the rim, facing in. Those that find none are left out."""
    land, square = network.land, network.pinned.copy()
    _take(network, _bay(network, heart.square, "south", (1, 1)), y)
    frames = {"centre": Frame(land.pos(heart.square, y))}
    through = land.stroke(heart.line, 2.4)
    for wish in _wishes(land, heart, outlook, stream):
        closed = through | spread(network.bays, 2) | ~land.dry | (np.abs(land.floor - y) > _LEVELLED + 1)
        closed |= (land.waterline > y) | network.mask & ~square
        for at, facing in _rim_places(network, square, heart.square, wish):
            if not (closed & (bay := _bay(network, at, facing, wish.half))).any():
                _take(network, bay, y)
                frames[wish.name] = Frame.at(land.pos(at, y), facing)
                break
    return frames


def _wishes(land: GroundMaps, heart: Heart, outlook: Outlook, stream: Stream) -> Iterator[_Wish]:
    """Low stalls stand before the view, on one side. The tree takes the other, away from where a landmark will be."""
    at = Outlook(heart.square, outlook.view).place
    side = max((1, -1), key=lambda side: land.pos(_column(at(-40, 18 * side)))[1])
    yield _Wish("bell", (1, 0), at(-6, 4 * side))
    yield _Wish("sign", (0, 0), at(5, -6 * side))
    if heart.organisation == HAMLET:
        return
    for number in range(stream.weighted({1: 2, 2: 3, 3: 2})):
        yield _Wish(f"stall_{number + 1}", (2, 1), at(6, 5 * side))
    if not heart.green:
        yield _Wish("tree", (2, 2), at(0, -12 * side))


def _column(point: Point) -> Column:
    return int(point[0]), int(point[1])


def _rim_places(network: Network, square: Mask, middle: Column, wish: _Wish) -> Iterator[tuple[Column, str]]:
    """Those with the square before them and none of it behind, the nearest to the wish first."""
    options, depth = [], wish.half[1]
    for facing in SIDES:
        dx, _, dz = STEP[facing]
        before, behind = (np.roll(square, (-n * dx, -n * dz), axis=(0, 1)) for n in (depth + 2, -depth - 1))
        x, z = np.nonzero(before & ~behind & np.roll(square, (-depth * dx, -depth * dz), axis=(0, 1)))
        inward = (middle[0] - x) * dx + (middle[1] - z) * dz
        facing_in = (inward > np.abs((middle[0] - x) * dz + (middle[1] - z) * dx) - 3) & network.land.has(x, z, 4)
        for a, b in zip(x[facing_in].tolist(), z[facing_in].tolist(), strict=True):
            options.append((abs(a - wish.near[0]) + abs(b - wish.near[1]), (a, b), facing))
    return ((at, facing) for _, at, facing in sorted(options))


def _bay(network: Network, at: Column, facing: str, half: tuple[int, int]) -> Mask:
    dx, dz = half if facing in ("north", "south") else half[::-1]
    return network.land.rectangle(at[0] - dx, at[1] - dz, at[0] + dx, at[1] + dz)


def _take(network: Network, bay: Mask, y: int) -> None:
    network.holes &= ~bay
    network.pin(bay, y)
    network.bays |= bay
