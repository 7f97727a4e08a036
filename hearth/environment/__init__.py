"""Fields that shape land, and measurements of whatever ground is there."""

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
