"""Parts of the sentences that tell what a file holds."""

from collections.abc import Sequence

#: A longer list is cut short.
MOST_NAMED = 5

BIOMES_LOST = "Biomes are left out."
OFFSET_LOST = "The paste offset is left out, so the result is placed by its lowest corner."
TICKS_LOST = "Pending block and fluid ticks are left out, so running redstone may need a restart."


def some_of(names: Sequence[str]) -> str:
    """The first few, and how many more there are."""
    first = ", ".join(names[:MOST_NAMED])
    return f"{first} and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else first
