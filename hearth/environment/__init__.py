"""Fields and shapes that describe land, and `survey`, which measures the ground of a scene.

A field gives a number at every point. A mask is a field from 0 to 1. An outline is a field that gives the distance in
blocks from an edge, negative inside it. Fields, shapes, layers and ponds are immutable, compare by value and print as
Python. Their numbers must be finite, and scales and radii at most 10**12 blocks.

`EXCAVATE`, `CLEAR` and `FELL` are the purposes of the permits that remove soil and rock, small plants and whole trees.
"""

from hearth.environment.basic_fields import bump, disc, noise, ramp, ridges
from hearth.environment.blends import blend, maximum, minimum
from hearth.environment.curves import curve
from hearth.environment.fields import Field, Points, constant, field_operator
from hearth.environment.ground import CLEAR, EXCAVATE, FELL, Ground, survey
from hearth.environment.layers_and_ponds import Layer, Pond, layer, pond
from hearth.environment.shapes import Shape, ellipsoid, solid, tube
from hearth.environment.storage import from_json, to_json

__all__ = [
    "CLEAR",
    "EXCAVATE",
    "FELL",
    "Field",
    "Ground",
    "Layer",
    "Points",
    "Pond",
    "Shape",
    "blend",
    "bump",
    "constant",
    "curve",
    "disc",
    "ellipsoid",
    "field_operator",
    "from_json",
    "layer",
    "maximum",
    "minimum",
    "noise",
    "pond",
    "ramp",
    "ridges",
    "solid",
    "survey",
    "to_json",
    "tube",
]
