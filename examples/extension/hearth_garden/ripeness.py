"""A validator for whole scenes: `Scene(rules=[ripe])`, or `hearth check FILE --rules hearth_garden`."""

from collections.abc import Iterator

from hearth import Check, Finding, rule

_RIPE_AT = {"wheat": "7", "carrots": "7", "potatoes": "7", "beetroots": "3"}


@rule("garden.ripe", everywhere=True)
def ripe(check: Check) -> Iterator[Finding]:
    """Every crop is ready for harvest."""
    for at, state in check.structure.blocks.items():
        if state.name in _RIPE_AT and state["age"] != _RIPE_AT[state.name]:
            yield at, f"has {state.name} that is not ripe"
