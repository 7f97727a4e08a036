"""What a window or a door promises its wall, measured from the blocks. Each measure gives the first breach."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from hypothesis import strategies as st

from hearth.blocks import UNKNOWN, leaking, tables, unpaired, unsupported
from hearth.components.building.forms.built_in_finishes import FINISHES
from hearth.components.common.palette_lookup import STYLE_OF_PALETTE
from hearth.evidence.ladder.contracts.bench import SPACE, Bench, from_the_front
from hearth.geometry import SIDES, Box, Frame, Pos, Region
from hearth.kernel import BareScene, Check, Finding
from hearth.kernel.protocol.seeds import MAX_SEED
from hearth.physics import WalkMap
from hearth.rules import airtight

KEPT = "kept"
SIGNATURE = "fitted_to_a_wall(seed, site, facing, mirrored)"
#: How far trimmings may stand out from the wall, and from the slot along it. The next bay's middle is four away.
_REACH = 2
_LARGEST_SLOT = (3, 3)

Routine = Callable[..., dict[str, Any]]


def sites(kind: str, heights: tuple[int, ...]) -> st.SearchStrategy[dict[str, Any]]:
    """Return a strategy for test walls. The first has the largest slot, so that no part passes by declining all."""
    site = {
        "kind": st.just(kind),
        "width": st.sampled_from((3, 1)),
        "height": st.sampled_from(heights),
        "thickness": st.integers(1, 3),
        "finish": st.sampled_from(list(FINISHES)),
        "palette": st.sampled_from(list(STYLE_OF_PALETTE)),
    }
    inputs: dict[str, st.SearchStrategy[Any]] = {
        "seed": st.integers(0, MAX_SEED),
        "site": st.fixed_dictionaries(site),
        "facing": st.sampled_from(sorted(SIDES, key=lambda side: side != "south")),
        "mirrored": st.booleans(),
    }
    return st.fixed_dictionaries(inputs)


def well_formed(result: dict[str, Any], site: dict[str, Any], facing: str, mirrored: bool, **_: Any) -> bool:
    """A part may decline a slot that is smaller than it offered to fit, but never the largest."""
    if result["declined"]:
        return (site["width"], site["height"]) != _LARGEST_SLOT
    states = result["states"]
    size = Frame.at((0, 0, 0), facing, mirrored).box(SPACE).size
    return bool(states.shape == size and states.dtype == np.uint16 and states.max() < UNKNOWN)


class Fitting:
    """A result, seen from the front of the wall."""

    def __init__(self, result: dict[str, Any], site: dict[str, Any], facing: str, mirrored: bool) -> None:
        frame = Frame.at((0, 0, 0), facing, mirrored)
        self._bench = Bench(**site)
        self._blocks = from_the_front(result, frame)
        self._result = result
        self._inward = frame.inverse().pos

    def sealing(self) -> Iterator[Finding]:
        """No air passes through the wall."""
        wall = self._bench.wall
        behind = {"behind": Region.of((0, 0, wall.z0 - 1))}
        yield from airtight.findings(Check(self._blocks, wall, behind, {}, None, BareScene()))

    def clearance(self) -> Iterator[Finding]:
        """It keeps to its slot and the air just before it, and leaves the room behind it free."""
        slot = self._bench.slot
        before = Box(-_REACH, 0, 1, _REACH, slot.y1 + _REACH, _REACH)
        changed = Region.from_mask(self._blocks.states != self._bench.bare.states, SPACE.low)
        for at in (*(changed - Region.of(slot, before)), *map(self._inward, self._result["beyond"])):
            yield at, "a block is set beyond the slot and the space before it"

    def ports(self) -> Iterator[Finding]:
        """Each port that it offers exists, outside the wall and next to a block."""
        for kind, anchors in self._result["ports"].items():
            if not anchors:
                yield self._bench.slot.low, f"it offers a port of kind {kind}, and has none"
            for at in map(self._inward, anchors):
                buried = self._bench.bare.state(at).id and not self._bench.slot.has(at)
                if buried or not self._blocks.dense(Box(*at, *at).grown(1)).any():
                    yield at, f"its port of kind {kind} is {'in the wall' if buried else 'in the open air'}"

    def standing(self) -> Iterator[Finding]:
        """Nothing would break, fall or flow."""
        for rule in (unsupported, unpaired, leaking):
            yield from rule(self._blocks.read, Region.of(SPACE.layers(0, SPACE.y1)).keys)

    def daylight(self) -> Iterator[Finding]:
        """Light passes straight through some part of the slot."""
        slot = self._bench.slot
        if not (tables.opacity()[self._blocks.dense(slot._replace(z1=_REACH))] < 15).all(axis=2).any():
            yield slot.low, "no light passes through the slot"

    def passage(self) -> Iterator[Finding]:
        """A player walks in and out without a jump."""
        inside: Pos = (0, 0, SPACE.z0)
        if not WalkMap(self._blocks, SPACE.layers(0, 3)).reach((0, 0, SPACE.z1)).has(inside):
            yield self._bench.slot.low, "no one can walk through it"


def breaches(
    promises: Sequence[str], result: dict[str, Any], site: dict[str, Any], facing: str, mirrored: bool, **_: Any
) -> dict[str, str]:
    """Return the first breach of each promise, or KEPT."""
    if result["declined"]:
        return dict.fromkeys(promises, KEPT)
    fitting = Fitting(result, site, facing, mirrored)
    return {
        promise: next((f"broken at {at}: {why}" for at, why in getattr(fitting, promise)()), KEPT)
        for promise in promises
    }


def keeping(promise: str) -> Callable[..., bool]:
    """Return a property that checks one promise."""

    def holds(routine: Routine, **inputs: Any) -> bool:
        if (outcome := breaches([promise], routine(*inputs.values()), **inputs)[promise]) != KEPT:
            raise AssertionError(outcome)
        return True

    holds.__doc__ = getattr(Fitting, promise).__doc__
    return holds


def turning_alike(routine: Routine, seed: int, site: dict[str, Any], facing: str, mirrored: bool) -> bool:
    """A seed gives the same blocks, whichever way the wall faces. Only `site` is random."""
    turned = routine(seed, site, facing, mirrored)
    plain = routine(seed, site, "south", False)
    if turned["declined"] or plain["declined"]:
        return bool(turned["declined"] == plain["declined"])
    return np.array_equal(from_the_front(turned, Frame.at((0, 0, 0), facing, mirrored)).states, plain["states"])
