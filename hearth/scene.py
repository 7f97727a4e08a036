"""The scene that programs build on, and the blocks that it must do without."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from hearth.blocks.swaps import Swaps, bans_of, entries_of
from hearth.kernel import BareScene, Limits, Rule
from hearth.rules import STANDARD_RULES

#: The entries of every `with without(...)` that is open.
_WITHOUT: ContextVar[tuple[str, ...]] = ContextVar("without", default=())


def without_now() -> tuple[str, ...]:
    """The bans and swaps that a scene would get if it were made now."""
    return _WITHOUT.get()


class Scene(BareScene):
    """Components, their blocks and all that links them. A request succeeds whole, or raises and changes nothing.

    The seed is a whole number from 0 to 2**64 - 1. `rules` adds to the standard ones. `without` is as for `without`.
    """

    def __init__(
        self, seed: int = 0, limits: Limits | None = None, rules: Iterable[Rule] = (), *, without: Swaps = ()
    ) -> None:
        entries = entries_of([*_WITHOUT.get(), *entries_of(without)])
        super().__init__(seed, limits, (*STANDARD_RULES, *rules), bans_of(entries) if entries else None)

    def _check_turn(self) -> None:
        super()._check_turn()
        if not set(_WITHOUT.get()) <= set(self.without):
            raise ValueError("without() applies to scenes that are made inside it, and this one was made before")


@contextmanager
def without(blocks: Swaps) -> Iterator[None]:
    """Ban or swap blocks in every scene that is made inside a `with` block, for as long as that scene lives.

    `blocks` is a text such as `"calcite, dark oak=spruce"`, a list of such texts, or a mapping. A name is one of these:

    - a block, with its stairs, slab, wall and the like;
    - a wood, stone or colour, such as `oak`, `deepslate` or `red`;
    - a kind, such as `wool`, or a pattern, such as `*_glazed_*`;
    - the preset `nether`, or `early-survival`: nothing from the Nether, the End, the deep dark, ocean monuments, geodes
      or bees, nothing that needs silk touch, no copper, and nothing that takes more than one iron ingot.

    A banned block gets a substitute that looks near and does the same job, or the one named after `=`. An ornament with
    none is left out, and anything else is refused. Saved land stays as it is.
    """
    entries = entries_of([*_WITHOUT.get(), *entries_of(blocks)])
    if entries:
        bans_of(entries)  # raises if they contradict each other
    token = _WITHOUT.set(entries)
    try:
        yield
    finally:
        _WITHOUT.reset(token)
