"""Positions, boxes, regions and frames. x runs east, y up and z south, as in the game.

This package is private: programs use only the names in docs/api.md.
"""

from hearth.geometry.box import Box
from hearth.geometry.directions import OPPOSITE, SIDES, STEP, Pos, shifted, turned
from hearth.geometry.frame import Frame
from hearth.geometry.region import Region, Space

__all__ = ["OPPOSITE", "SIDES", "STEP", "Box", "Frame", "Pos", "Region", "Space", "shifted", "turned"]
