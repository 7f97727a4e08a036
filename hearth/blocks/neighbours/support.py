"""Finding the blocks that lack what they need in order to stay."""

from functools import cache, lru_cache
from itertools import chain

import numpy as np

from hearth.blocks.neighbours.foliage import decaying
from hearth.blocks.neighbours.needs import REACH, Need
from hearth.blocks.neighbours.surroundings import OWN, Finding, surroundings
from hearth.blocks.neighbours.survival import RULES
from hearth.blocks.registry import StateIds
from hearth.blocks.selection import having, named, read_only
from hearth.blocks.state import State
from hearth.blocks.volume import Read
from hearth.geometry.keys import Keys, Mask, pos_of

_PIECE = 1 << 14  # cells converted to Python lists at a time


@cache
def dependent() -> Mask:
    """The states that need support. An upper half needs only its lower half, which `unpaired` checks."""
    exempt = named("potted_*", "*_wall_hanging_sign") | having("half", "upper")
    return read_only(named(*chain(*RULES)) & ~exempt | having("persistent", "false"))


def unsupported(read: Read, keys: Keys) -> list[Finding]:
    """The blocks among these cells that would break, fall, decay or turn to dirt."""
    keys, rows = surroundings(read, keys, dependent(), REACH)
    if not len(keys):
        return []
    findings = []
    foliage = having("persistent", "false").take(rows[:, OWN])
    if len(leaves := keys[foliage]):
        findings = decaying(read, leaves, rows[foliage, OWN])
        keys, rows = keys[~foliage], rows[~foliage]
    for start in range(0, len(keys), _PIECE):
        lacks = map(_lack, *rows[start : start + _PIECE].T.tolist())
        findings += [(pos_of(keys[place]), lack) for place, lack in enumerate(lacks, start) if lack]
    return sorted(findings)


def would_stay(read: Read, keys: Keys, ids: StateIds) -> Mask:
    """For each of these blocks, none of them leaves, whether it would be supported if it alone were set in its cell."""
    rows = read(keys[:, None] + REACH)
    rows[:, OWN] = ids
    needy, staying = dependent().take(ids), np.ones(len(keys), np.bool_)
    staying[needy] = [not _lack(*row) for row in rows[needy].tolist()]
    return staying


@lru_cache(maxsize=1 << 14)
def _lack(*around: int) -> str | None:
    """A message that says what a block lacks among these neighbours; None if it lacks nothing."""
    need = _need(around[OWN])
    return None if need.met(around) else f"{State.of(around[OWN]).name} needs {need.wanted}"


@cache
def _need(state_id: int) -> Need:
    return next(rule for patterns, rule in RULES.items() if named(*patterns)[state_id])(State.of(state_id))
