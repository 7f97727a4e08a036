"""Fields that shape land, and measurements of whatever ground is there."""

from hearth.environment.fields import Field, constant, noise, ramp
from hearth.environment.ground import CLEAR, EXCAVATE, FELL, Ground, survey

__all__ = ["CLEAR", "EXCAVATE", "FELL", "Field", "Ground", "constant", "noise", "ramp", "survey"]
