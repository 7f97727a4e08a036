"""Finding the blocks that lack what they need in order to stay."""

from functools import cache
from itertools import chain

from hearth.blocks.neighbours.foliage import decaying
from hearth.blocks.neighbours.needs import REACH, Need
from hearth.blocks.neighbours.surroundings import OWN, Finding, surroundings
from hearth.blocks.neighbours.survival import RULES
from hearth.blocks.selection import having, named, sealed
from hearth.blocks.state import State
from hearth.blocks.volume import Read
from hearth.geometry.keys import Keys, Mask, pos_of


@cache
def dependent() -> Mask:
    """The states that need something. An upper half needs only its lower one, which is a matter of pairs."""
    exempt = named("potted_*", "*_wall_hanging_sign") | having("half", "upper")
    return sealed(named(*chain(*RULES)) & ~exempt | having("persistent", "false"))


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
    for key, around in zip(keys.tolist(), rows.tolist(), strict=True):
        need = _need(around[OWN])
        if not need.met(around):
            findings.append((pos_of(key), f"{State.of(around[OWN]).name} needs {need.wanted}"))
    return sorted(findings)


@cache
def _need(state_id: int) -> Need:
    return next(rule for patterns, rule in RULES.items() if named(*patterns)[state_id])(State.of(state_id))
