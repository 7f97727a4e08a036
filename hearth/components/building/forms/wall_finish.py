"""`WallFinish`, the public protocol for the blocks of a wall. The built-in finishes are in `built_in_finishes`."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np

from hearth.blocks import UNKNOWN, State, StateIds, block, tables, transformed
from hearth.components.building.forms.named_form import NamedForm, errors_reported_as, title
from hearth.geometry import Frame
from hearth.geometry.keys import Keys, Mask, among, offset, unpack
from hearth.kernel import short_repr
from hearth.styles import Palette
from hearth.styles.palette import why_unfit
from hearth.toolkit.gradients import blend
from hearth.toolkit.stamps import state_of

#: In blocks: the height over which a palette's base stones run from first to last.
_GRADIENT = 7


class WallCells:
    """The cells of one storey of one wall, which may be flat, slanted or curved. Each array has an entry for each cell.

    - `x`, `y`, `z`: as seen from outside, x runs to the right and z towards the viewer. y is 0 just above the floor.
    - `post`, `corner`: masks of the upright lines between bays, and of those at the wall's two ends.
    - `rim`, `plate`, `gable`: masks of the floor's edge, the top course, and all above that. `footing` is the rim of
      the ground floor.
    - `height` is the y of the plate, and `ground` that of the ground. `upstairs` is whether this is an upper storey,
      and `chamfered` whether the wall's corners are cut off or rounded.
    - `palette` is the building's, and `seed` is for `patch_noise`.

    The methods give a new array of state ids, to be combined with `numpy.where`.
    """

    def __init__(
        self,
        keys: Keys,
        *,
        posts: Sequence[int],
        height: int,
        altitude: int,
        upstairs: bool,
        chamfered: bool = False,
        palette: Palette,
        seed: int,
    ) -> None:
        self._keys = keys
        self.palette = palette
        self.seed = seed
        self.height = height
        self.upstairs = upstairs
        self.ground = -altitude
        self.x, self.y, self.z = unpack(keys)
        self.post: Mask = among(self.x, np.array(sorted(posts), np.int64))
        self.corner: Mask = self.post & ((self.x <= min(posts, default=0)) | (self.x >= max(posts, default=0)))
        self.chamfered = chamfered
        self.rim: Mask = self.y == -1
        self.plate: Mask = self.y == height
        self.gable: Mask = self.y > height
        # Where the floor is level with the ground, its rim is buried, so the footing is one course higher.
        low_course = (self.y == 0) & ~self.post & (altitude == 0)
        self.footing: Mask = (self.rim | low_course) & (not upstairs)

    def fill(self, word: str) -> StateIds:
        """One block for every cell, as a word of a `Stamp`. One with `axis=x` lies along the wall, however it runs."""
        state = state_of(word, self.palette)
        states = np.full(len(self._keys), state.id, np.uint16)
        if "axis" in state and self._runs_inward.any():
            states[self._runs_inward] = transformed(states[self._runs_inward], Frame(turns=1))
        if state.name.endswith("_log") and state["axis"] != "y" and self._in_steps.any():
            states[self._in_steps] = state_of(f"{state.name.removesuffix('_log')}_wood[axis=x]", self.palette).id
        return states

    def blend(self, words: Sequence[str], low: int, high: int) -> StateIds:
        """Some blocks mixed in patches: the first about the height `low`, and the last about `high`."""
        listed = [words] if isinstance(words, str) else words
        names = tuple(state_of(word, self.palette).text for word in listed)
        return blend(names, self._keys, low, high, self.seed)

    def infill(self) -> StateIds:
        """The palette's infill."""
        return self.blend(self.palette.infill, -1, self.height - 1)

    def masonry(self) -> StateIds:
        """The palette's base stones, graded from the ground through a storey and a half."""
        return self.blend(self.palette.base, self.ground, self.ground + _GRADIENT)

    def framed(self, states: StateIds, posts: Mask) -> StateIds:
        """Some states in a timber frame: beams at the rim and plate, posts in a mask, and a stone footing."""
        states = np.where(self.rim | self.plate, self.fill("beam"), states)
        states = np.where(posts, self.fill("post"), states)
        return states if self.upstairs else np.where(self.footing, self.masonry(), states)

    @cached_property
    def _runs_inward(self) -> Mask:
        """The cells whose neighbours in the wall are before or behind them, and not beside them."""
        if not self.z.any():
            return np.zeros(len(self._keys), np.bool_)
        return self._has_neighbour(offset(0, 0, 1)) & ~self._has_neighbour(offset(1, 0, 0))

    @cached_property
    def _in_steps(self) -> Mask:
        """The cells of a slant or curve, where a lying log would show its end."""
        if not self.z.any():
            return np.zeros(len(self._keys), np.bool_)
        return self._has_neighbour(offset(1, 0, 1)) | self._has_neighbour(offset(1, 0, -1))

    def _has_neighbour(self, step: int) -> Mask:
        return among(self._keys + step, self._keys) | among(self._keys - step, self._keys)


class WallFinish(NamedForm):
    """A kind of wall. Subclass it and override `blocks`.

    Its trim, sills, shutters and arches follow from these class attributes, each True or False:

    - `masonry`: it is stone, brick or mud, and not wood.
    - `plastered`: its face is plaster, or the infill of its frame is.
    - `framed`: it shows a timber frame.
    - `log_ends`: logs stick out at its corners.
    - `trimmed`: it has brackets and beam ends under its eaves. This alone is True by default.
    """

    _noun = "wall finish"
    masonry = False
    plastered = False
    framed = False
    log_ends = False
    trimmed = True

    def blocks(self, wall: WallCells) -> StateIds:
        """The state id for each cell, in an array like `wall.x`. Each is a full block; openings are cut later."""
        raise NotImplementedError("a WallFinish needs a method blocks(self, wall)")

    def _check(self, built_in: Mapping[str, Any]) -> None:
        for trait in ("masonry", "plastered", "framed", "log_ends", "trimmed"):
            if not isinstance(value := getattr(self, trait), bool):
                raise TypeError(f"`{trait}` of {title(self)} is True or False, not {short_repr(value)}")


def is_bare_stone(finish: WallFinish) -> bool:
    """Whether a finish is masonry with no plaster on it."""
    return finish.masonry and not finish.plastered


def is_stucco(finish: WallFinish) -> bool:
    """Whether a finish is plastered masonry with trim, which is then of dressed stone."""
    return finish.masonry and finish.plastered and finish.trimmed


def checked_blocks(finish: WallFinish, wall: WallCells) -> StateIds:
    """A finish's blocks for a wall. Raises `ValueError`, naming the finish and the cause, if they make no wall."""
    count = len(wall.x)
    with errors_reported_as(title(finish)):
        states = finish.blocks(wall)
    if not (isinstance(states, np.ndarray) and states.dtype.kind in "iu" and states.shape == (count,)):
        what = f"{states.dtype} of shape {states.shape}" if isinstance(states, np.ndarray) else short_repr(states)
        wanted = f"a state id for each of the wall's {count} cells, as wall.fill('bricks') does"
        raise ValueError(f"{title(finish)} must give {wanted}, not {what}")
    at_foot = block(wall.palette.base[0]).id  # this may be gravel, which rests on the ground
    for state_id in sorted(set(states.tolist()) - {at_foot}):
        if why := _why_not_wall(state_id):
            raise ValueError(f"{title(finish)} gives {why}")
    return states.astype(np.uint16)


@cache
def _why_not_wall(state_id: int) -> str | None:
    if not 0 <= state_id < UNKNOWN:
        return f"{state_id}, which is no state id"
    name = State.of(state_id).name
    if not tables.full_cube()[state_id] or tables.leaves()[state_id]:
        return f"{name}, which does not seal a wall; use full blocks"
    why = why_unfit("infill", state_id, on_ground=False)
    return why and f"{name}, which {why.partition(';')[0]}"
