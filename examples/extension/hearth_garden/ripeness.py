"""A validator for whole scenes: `Scene(rules=[ripe])`, or `hearth check FILE --rules hearth_garden`."""

from collections.abc import Iterator

from hearth import Check, Finding, Region, rule
from hearth.blocks import tables

_RIPE_AT = {"wheat": "7", "carrots": "7", "potatoes": "7", "beetroots": "3"}


@rule("garden.ripe", everywhere=True)
def ripe(check: Check) -> Iterator[Finding]:
    """Every crop is ready for harvest."""
    box = check.space.bounds
    states = check.blocks.dense(box)
    for crop, age in _RIPE_AT.items():
        for at in Region.from_mask((tables.named(crop) & ~tables.having("age", age))[states], box.low):
            yield at, f"has {crop} that is not ripe"
