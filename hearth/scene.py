"""The scene that programs build on."""

from collections.abc import Iterable

from hearth.kernel import BareScene, Limits, Rule
from hearth.rules import STANDARD_RULES


class Scene(BareScene):
    """Components, their blocks and all that links them. A request succeeds whole, or raises and changes nothing.

    The seed is a whole number from 0 to 2**64 - 1. `rules` adds to the standard ones.
    """

    def __init__(self, seed: int = 0, limits: Limits | None = None, rules: Iterable[Rule] = ()) -> None:
        super().__init__(seed, limits, (*STANDARD_RULES, *rules))
