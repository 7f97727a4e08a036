"""A door fills a slot in a wall, and keeps the weather out while it lets a player in."""

from functools import partial

from hearth.evidence.ladder.contracts import promises

SIGNATURE, TOLERANCE, EXAMPLES = promises.SIGNATURE, 0, 48
INPUTS = promises.sites("door", heights=(3,))
_PROMISES = ("sealing", "clearance", "ports", "standing", "passage")

well_formed, property_turning = promises.well_formed, promises.turning_alike
property_sealing, property_clearance, property_ports, property_standing, property_passage = map(
    promises.keeping, _PROMISES
)
measure = partial(promises.breaches, _PROMISES)
