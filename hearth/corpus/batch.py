"""A batch: a program with the seeds, styles and options to run it with."""

import inspect
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle, product
from typing import Any

from hearth.blocks.swaps import Swaps, bans_of, entries_of
from hearth.corpus.program import Program
from hearth.corpus.records import WITHOUT, Case
from hearth.corpus.user_errors import BadInput
from hearth.kernel.protocol.seeds import MAX_SEED, checked_seed
from hearth.scene import without_now
from hearth.styles import StyleError, style_named

#: A mistyped range is refused before it can fill the memory.
MAX_SEEDS = 1_000_000

_SEED_OR_RANGE = re.compile(r"([0-9]{1,20})(?:-([0-9]{1,20}))?")


def parse_seeds(text: str) -> list[int]:
    """Parse a text such as `0-7,100` into seeds, in its order. A range includes both ends."""
    seeds: list[int] = []
    for part in map(str.strip, text.split(",")):
        match = _SEED_OR_RANGE.fullmatch(part)
        if not match or int(match[2] or match[1]) > MAX_SEED:
            raise BadInput(f"{part!r} is not a seed from 0 to {MAX_SEED}, or a range of them such as 0-63")
        first = int(match[1])
        last = int(match[2] or match[1])
        if first > last:
            raise BadInput(f"the range {part} runs backwards")
        if len(seeds) + last - first >= MAX_SEEDS:
            raise BadInput(f"a batch takes at most {MAX_SEEDS:,} seeds")
        seeds += range(first, last + 1)
    return seeds


@dataclass(frozen=True)
class Batch:
    """A program to run over some seeds. Each seed takes the next style in turn or, with `every_style`, all of them."""

    program: Program
    seeds: Sequence[int]
    styles: Sequence[str] = ()
    every_style: bool = False
    options: Mapping[str, Any] = field(default_factory=dict)
    #: Bans and swaps, as for `hearth.without`.
    without: Swaps = ()

    def __post_init__(self) -> None:
        if entries := entries_of([*without_now(), *entries_of(self.without)]):
            object.__setattr__(self, "options", {**self.options, WITHOUT: list(bans_of(entries).entries)})
        if len(self.seeds) == 0:
            raise BadInput("a batch needs at least one seed")
        for what, values in (("seed", self.seeds), ("style", self.styles)):
            if repeated := [value for value, count in Counter(values).items() if count > 1]:
                raise BadInput(f"the {what} {repeated[0]!r} is given twice, and would be counted twice")
        if self.styles and "style" in self.options:
            raise BadInput("give either styles or the option style, not both")
        if self.styles and "style" not in inspect.signature(self.program.load()).parameters:
            raise BadInput(f"{self.program.name} takes no styles: its build has no parameter `style`")
        if self.program.source is None:  # a program of the user's own may mean anything by a style
            for style in self.styles:
                try:
                    style_named(style)
                except StyleError as error:
                    raise BadInput(str(error)) from error

    def cases(self) -> list[Case]:
        styles: Sequence[str | None] = self.styles or [None]
        pairs = product(self.seeds, styles) if self.every_style else zip(self.seeds, cycle(styles))
        options = dict(self.options)
        return [Case(self.program, checked_seed(seed), style, options) for seed, style in pairs]
