"""Validators that read real blocks. Calling one states it as a requirement for a contract."""

from hearth.rules.blocks import contained, grounded, growing, paired, solid, supported
from hearth.rules.blocks import shaped as shaped
from hearth.rules.enclosure import airtight, sealed
from hearth.rules.fire import fireproof
from hearth.rules.lighting import lit, no_dark_corners, no_spawning
from hearth.rules.walking import accessible, furnished, route

#: The rules that every `Scene` knows.
STANDARD_RULES = (
    shaped,
    paired,
    supported,
    growing,
    contained,
    fireproof,
    grounded,
    solid,
    sealed,
    airtight,
    lit,
    no_dark_corners,
    no_spawning,
    route,
    accessible,
    furnished,
)

#: Those that can judge blocks alone, such as those of a schematic without a companion.
CONTRACT_FREE_RULES = (*(rule for rule in STANDARD_RULES if rule.everywhere), accessible, no_dark_corners)

# The other names above are for Hearth itself.
__all__ = [
    "accessible",
    "airtight",
    "contained",
    "fireproof",
    "furnished",
    "lit",
    "no_dark_corners",
    "no_spawning",
    "route",
    "sealed",
    "solid",
]
