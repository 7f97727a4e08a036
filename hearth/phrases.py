"""Counts and lists for messages."""

from collections.abc import Sequence

#: How many names a message lists before it says how many more there are.
MAX_NAMES_LISTED = 5


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """Return "1 block" or "1,200 blocks". Give `plural` for a noun that does not simply add an s."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {plural or noun + 's'}"


def some_of(names: Sequence[str], limit: int = MAX_NAMES_LISTED) -> str:
    """Join the first `limit` names with commas, and say how many more there are."""
    listed = ", ".join(names[:limit])
    if len(names) > limit:
        return f"{listed} and {len(names) - limit:,} more"
    return listed
