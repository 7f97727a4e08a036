"""From where, and at which moment, a component sees the scene."""

from typing import NamedTuple

from hearth.geometry import Frame
from hearth.kernel.store.records import Allowance, Rank
from hearth.kernel.store.state import SceneState


class Viewpoint(NamedTuple):
    state: SceneState
    #: Maps the component's own coordinates to the scene's.
    frame: Frame
    allowance: Allowance
    #: Nothing of this rank or later is seen.
    rank: Rank
