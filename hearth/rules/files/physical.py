"""Finding what would break, fall, flow or burn in a file (faults), and what would only look different (notes)."""

from collections.abc import Iterator

import numpy as np

from hearth.blocks import UNKNOWN, BlockVolume, tables
from hearth.blocks.neighbours.fluids import fluid, spills, washed_away
from hearth.blocks.neighbours.foliage import STALE_DISTANCE
from hearth.blocks.neighbours.pairs import steps_to_partners
from hearth.blocks.neighbours.support import would_stay
from hearth.geometry import SIDES, STEP, Pos, Region, shifted
from hearth.geometry.keys import Mask, key_of, pos_of
from hearth.kernel import Check, Rule
from hearth.phrases import counted
from hearth.physics import floating
from hearth.rules.blocks import cells_with, contained, grounded, paired, shaped, supported
from hearth.rules.files.remark import Remark
from hearth.rules.fire import fireproof

#: The level from which water and lava are falling.
_FALLING = 8
#: The most levels that a stream loses from one cell to the next.
_STEEPEST = 2
#: Blocks that lose their faces one by one.
_CLINGING = ("vine", "glow_lichen", "sculk_vein")
#: Blocks that only turn to dirt or to plain water when they lack what they need.
_ONLY_CHANGED = ("dirt_path", "farmland", "bubble_column")


def physical_remarks(check: Check, blocks: BlockVolume, land: Mask) -> Iterator[Remark]:
    yield from (Remark(shaped.id, at, why, is_fault=False) for at, why in _located_findings(shaped, check))
    yield from (Remark(paired.id, at, why, _breaks_alone(blocks, at)) for at, why in _located_findings(paired, check))
    yield from _doors_without_tops(check, blocks, land)
    yield from (
        Remark(supported.id, at, why, _would_break(blocks, at, why)) for at, why in _located_findings(supported, check)
    )
    for at, directions, why in spills(blocks.read, cells_with(check, fluid())):
        is_fault = "down" in directions or not (_feeds_a_stream(blocks, at) or _stops_at_once(blocks, at, directions))
        yield Remark(contained.id, at, why, is_fault)
    # Lava starts a fire beside a sign or a trapdoor too, but they do not burn. Farms rely on that.
    for at, why in _located_findings(fireproof, check):
        yield Remark(fireproof.id, at, why, bool(tables.burns()[blocks.states[at]]))
    yield from _floating(blocks)


def _located_findings(rule: Rule, check: Check) -> list[tuple[Pos, str]]:
    return [(at, why) for at, why in rule.findings(check) if at]


def _breaks_alone(blocks: BlockVolume, at: Pos) -> bool:
    """Whether a block with a wrong partner breaks.

    Half a double chest only becomes a single one, and halves that differ only in a property such as `open` are made to
    agree.
    """
    state = blocks.state(at)
    if state.name.endswith("chest"):
        return False
    other = blocks.state(pos_of(key_of(at) + int(steps_to_partners(blocks.states[at]))))
    half = "part" if "part" in state else "half"
    return other.name != state.name or other[half] == state[half]


def _doors_without_tops(check: Check, blocks: BlockVolume, land: Mask) -> Iterator[Remark]:
    """Yield doors whose upper half would be outside the file. The world will not supply one."""
    for at in Region(cells_with(check, tables.named("*_door") & tables.having("half", "lower"))):
        above = shifted(at, "up")
        if not blocks.box.has(above) or land[above]:
            yield Remark(paired.id, at, f"{blocks.state(at).name} has no upper half in the file", is_fault=True)


def _feeds_a_stream(blocks: BlockVolume, at: Pos) -> bool:
    """Whether a fluid already flows on from this cell in the file, so that its builder has seen and accepted that."""
    own = blocks.state(at)
    below = blocks.state(shifted(at, "down"))
    kind = "lava" if own.name == "lava" else "water"
    level = int(own["level"]) % _FALLING if own.name == kind else 0
    if below.name == kind and int(below["level"]) >= _FALLING:
        return True
    beside = (blocks.state(shifted(at, side)) for side in SIDES)
    weaker = range(level + 1, min(level + _STEEPEST + 1, _FALLING))
    return any(other.name == kind and int(other["level"]) in weaker for other in beside)


def _stops_at_once(blocks: BlockVolume, at: Pos, sides: list[str]) -> bool:
    """Whether water that runs sideways only fills cells of air beside it: a gap in a channel, or one over a pond."""

    def is_dead_end(cell: Pos) -> bool:
        is_over_water = blocks.state(shifted(cell, "down")).name == "water"
        onward = (shifted(cell, way) for way in (*SIDES, "down"))
        return is_over_water or not any(washed_away()[blocks.state(each).id] for each in onward)

    flooded = (shifted(at, side) for side in sides)
    is_water = blocks.state(at).name != "lava"
    return is_water and all(tables.air()[blocks.state(cell).id] and is_dead_end(cell) for cell in flooded)


def _would_break(blocks: BlockVolume, at: Pos, why: str) -> bool:
    """Whether an unsupported block breaks.

    Leaves near a log only get the right distance when pasted, and a vine stays while any of its faces is supported.
    """
    state = blocks.state(at)
    if state.name in _CLINGING:
        faces = [face for face in STEP if state.properties.get(face) == "true"]
        singles = [state.but(**{face: face == kept for face in faces}).id for kept in faces]
        keys = np.full(len(singles), key_of(at), np.int64)
        return not would_stay(blocks.read, keys, np.array(singles, np.uint16)).any()
    return state.name not in _ONLY_CHANGED and why != STALE_DISTANCE


def _floating(blocks: BlockVolume) -> Iterator[Remark]:
    """Yield groups of blocks that hang in the air. One that touches the file's edge may be held from outside."""
    inner = blocks.box.grown(-1)
    for group in floating(blocks):
        if inner.encloses(group.bounds) and not (blocks.read(group.keys) == UNKNOWN).any():
            more = f", with {counted(len(group) - 1, 'more block')}" if len(group) > 1 else ""
            yield Remark(grounded.id, group[0], f"{blocks.state(group[0]).name} hangs in the air{more}", is_fault=False)
