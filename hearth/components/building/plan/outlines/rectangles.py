"""Small measurements of a rectangle by its sides."""

from hearth.components.building.plan.outlines.slant import Point
from hearth.geometry import STEP, Box


def lengthened(rect: Box, side: str, by: int) -> Box:
    """A rectangle with one side moved outward."""
    dx, _, dz = STEP[side]
    return Box.around([rect, rect.moved(dx * by, 0, dz * by)])


def middle_of_side(rect: Box, side: str) -> Point:
    """The x and z of the middle of a side's columns, which lies between two if their number is even."""
    dx, _, dz = STEP[side]
    return (rect.x0 + rect.x1 + dx * (rect.x1 - rect.x0)) / 2, (rect.z0 + rect.z1 + dz * (rect.z1 - rect.z0)) / 2
