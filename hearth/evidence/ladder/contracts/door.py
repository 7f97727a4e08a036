"""A door fills a slot in a wall, and keeps the weather out while it lets a player in."""

from functools import partial

from hearth.evidence.ladder.contracts import promises

SIGNATURE = promises.SIGNATURE
TOLERANCE = 0
EXAMPLES = 48
INPUTS = promises.sites("door", heights=(3,))
_PROMISES = ("sealing", "clearance", "ports", "standing", "passage")

well_formed = promises.well_formed
property_turning = promises.turning_alike
property_sealing = promises.keeping("sealing")
property_clearance = promises.keeping("clearance")
property_ports = promises.keeping("ports")
property_standing = promises.keeping("standing")
property_passage = promises.keeping("passage")
measure = partial(promises.breaches, _PROMISES)
