"""Hearth's rotation of states, by the tables that turn whole components."""

import numpy as np

from hearth.blocks import State, block, transformed
from hearth.geometry import Frame


def turned(name, properties, turns, mirrored):
    ids = np.array([block(name, **properties).id], np.uint16)
    return dict(State.of(transformed(ids, Frame((0, 0, 0), turns, mirrored))[0]).properties)
