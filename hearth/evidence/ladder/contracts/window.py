"""A window fills a slot in a wall, and keeps the weather out while it lets the light in."""

from functools import partial

from hearth.evidence.ladder.contracts import promises

SIGNATURE, TOLERANCE, EXAMPLES = promises.SIGNATURE, 0, 48
INPUTS = promises.sites("window", heights=(3, 2))
_PROMISES = ("sealing", "clearance", "ports", "standing", "daylight")

well_formed, property_turning = promises.well_formed, promises.turning_alike
property_sealing, property_clearance, property_ports, property_standing, property_daylight = map(
    promises.keeping, _PROMISES
)
measure = partial(promises.breaches, _PROMISES)
