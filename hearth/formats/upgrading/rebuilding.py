"""What the functions that rebuild a file's data share: its version, and the count of what they leave out."""

from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from nbtlib import Base, Compound, OutOfRange


@dataclass(frozen=True)
class Rebuilding:
    data_version: int
    #: The names of items that are left out.
    refused: Collection[str] = ()
    #: How many of each thing were left out, by a phrase such as "the item 'tnt'".
    left_out: Counter[str] = field(default_factory=Counter)

    def leave_out(self, what: str) -> None:
        self.left_out[what] += 1

    def leave_out_rest(self, tag: Compound, known: Collection[str], owner: str) -> None:
        """Count the keys that have a value and are not `known`. Those of mods and servers are only bookkeeping."""
        for key, value in tag.items():
            is_foreign = not key.isidentifier() or key.startswith(("Forge", "Bukkit", "Public", "NeoForge"))
            if key not in known and not is_foreign and ((isinstance(value, int | float) and value) or _length(value)):
                self.leave_out(f"{key} of {owner}")


def _length(value: Base) -> int:
    return 0 if isinstance(value, int | float) else len(value)


def numbers(tag: Compound, types: Mapping[str, type[Base]]) -> Compound:
    """Copy some numbers, each as the type that 1.21.1 expects. One that does not fit its type is skipped."""
    copied = Compound()
    for key, kind in types.items():
        if isinstance(tag.get(key), int | float):
            with suppress(OutOfRange, ValueError, OverflowError):
                copied[key] = kind(tag[key])
    return copied
