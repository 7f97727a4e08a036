"""Plans a village's square: its shape, and where its well, stalls, bell, sign and tree stand."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hearth.components.settlement.plan.organisations import HAMLET, VillageCore
from hearth.components.survey.ground_maps import EARTHWORK, Column, GroundMaps, Point
from hearth.components.survey.view_direction import Outlook
from hearth.components.ways.street_grading import Network
from hearth.environment import noise
from hearth.environment.masks import beside, flooded_from, spread
from hearth.geometry import SIDES, STEP, Frame
from hearth.geometry.keys import Mask
from hearth.kernel import Stream

_EDGE_NOISE = noise(7, 1.8, octaves=1)
_SMALLEST_RADIUS = 5.1  # columns
_MOST_LEVELLING = 3  # blocks between the ground and the square's level
_QUAY_HALF_LENGTH = 15  # columns
#: The weight of each number of stalls.
_STALL_COUNTS = {1: 2, 2: 3, 3: 2}


class _Amenity(NamedTuple):
    name: str
    #: Half its width and half its depth.
    half: tuple[int, int]
    #: It takes the free place that is nearest to this.
    near: Point


def lay_square(network: Network, core: VillageCore, buildings: int, stream: Stream) -> int:
    """Pave and level the square, and return its y. It grows with the number of buildings."""
    land = network.land
    middle = land.stroke([core.square], _SMALLEST_RADIUS)
    median_floor = int(np.sort(land.floor[middle])[middle.sum() // 2])
    y = max(median_floor, int(land.waterline[middle].max()))
    shape = middle
    if not core.green and core.organisation != HAMLET:
        # A disc with a ragged edge, stretched along the street.
        radius = min(8.2, 5.5 + 0.45 * buildings)
        stretch = stream.integer(0, 4)
        x = land.columns[0] - core.square[0]
        z = land.columns[1] - core.square[1]
        dx, dz = core.axis
        along = (np.abs(x * dx + z * dz) - stretch).clip(0)
        aside = z * dx - x * dz
        shape = np.sqrt(along * along + aside * aside) <= radius + _EDGE_NOISE(x, z, stream.seed)
    shape = shape & (np.abs(land.floor - y) <= _MOST_LEVELLING)
    if core.organisation == "waterfront":
        quay = land.stroke([core.square], _QUAY_HALF_LENGTH) & land.stroke(core.line, 10) & (land.shore <= 7)
        water_y = int(land.waterline[quay].max(initial=y - 1))
        shape |= quay
        y = min(max(y, water_y + 1), water_y + 2)
    shape = middle | shape & land.dry & (land.waterline <= y) & (np.abs(land.floor - y) < EARTHWORK)
    shape = flooded_from(middle, shape & (beside(shape).sum(axis=0) >= 2))
    network.holes &= ~shape
    network.pin(shape, y)
    network.stone |= shape
    return y


def place_amenities(network: Network, core: VillageCore, outlook: Outlook, y: int, stream: Stream) -> dict[str, Frame]:
    """Reserve a bay for the well, and one at the square's rim for each other amenity. Return their frames by name.

    Those at the rim face inward. One that finds no place is left out.
    """
    land = network.land
    square = network.pinned.copy()
    _reserve(network, _bay(land, core.square, "south", (1, 1)), y)
    frames = {"centre": Frame(land.pos(core.square, y))}
    main_street = land.stroke(core.line, 2.4)
    for amenity in _amenities(land, core, outlook, stream):
        closed = main_street | spread(network.bays, 2) | ~land.dry | (np.abs(land.floor - y) > _MOST_LEVELLING + 1)
        closed |= (land.waterline > y) | network.mask & ~square
        for at, facing in _rim_places(land, square, core.square, amenity):
            bay = _bay(land, at, facing, amenity.half)
            if not (closed & bay).any():
                _reserve(network, bay, y)
                frames[amenity.name] = Frame.at(land.pos(at, y), facing)
                break
    return frames


def _amenities(land: GroundMaps, core: VillageCore, outlook: Outlook, stream: Stream) -> Iterator[_Amenity]:
    """Yield what a square should have.

    The stalls are low, so they stand in front, on the side where the ground behind is higher and a landmark is likely.
    The tree takes the other side, where it will not hide the landmark.
    """
    at = Outlook(core.square, outlook.view).place

    def height_behind(side: int) -> int:
        x, z = at(-40, 18 * side)
        return land.pos((int(x), int(z)))[1]

    side = max((1, -1), key=height_behind)
    yield _Amenity("bell", (1, 0), at(-6, 4 * side))
    yield _Amenity("sign", (0, 0), at(5, -6 * side))
    if core.organisation == HAMLET:
        return
    for number in range(stream.weighted(_STALL_COUNTS)):
        yield _Amenity(f"stall_{number + 1}", (2, 1), at(6, 5 * side))
    if not core.green:
        yield _Amenity("tree", (2, 2), at(0, -12 * side))


def _rim_places(land: GroundMaps, square: Mask, middle: Column, amenity: _Amenity) -> Iterator[tuple[Column, str]]:
    """Yield the places and facings with the square in front and none of it behind, nearest to `amenity.near` first."""

    def square_ahead(facing: str, steps: int) -> Mask:
        dx, _, dz = STEP[facing]
        return np.roll(square, (-steps * dx, -steps * dz), axis=(0, 1))

    depth = amenity.half[1]
    options = []
    for facing in SIDES:
        dx, _, dz = STEP[facing]
        on_rim = square_ahead(facing, depth + 2) & square_ahead(facing, depth) & ~square_ahead(facing, -depth - 1)
        x, z = np.nonzero(on_rim)
        middle_ahead = (middle[0] - x) * dx + (middle[1] - z) * dz
        middle_aside = np.abs((middle[0] - x) * dz + (middle[1] - z) * dx)
        facing_in = (middle_ahead > middle_aside - 3) & land.has(x, z, 4)
        for at in zip(x[facing_in].tolist(), z[facing_in].tolist(), strict=True):
            options.append((abs(at[0] - amenity.near[0]) + abs(at[1] - amenity.near[1]), at, facing))
    return ((at, facing) for _, at, facing in sorted(options))


def _bay(land: GroundMaps, at: Column, facing: str, half: tuple[int, int]) -> Mask:
    dx, dz = half if facing in ("north", "south") else half[::-1]
    return land.rectangle(at[0] - dx, at[1] - dz, at[0] + dx, at[1] + dz)


def _reserve(network: Network, bay: Mask, y: int) -> None:
    network.holes &= ~bay
    network.pin(bay, y)
    network.bays |= bay
