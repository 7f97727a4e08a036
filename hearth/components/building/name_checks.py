"""Checks the names in a building program as it is written, so that a typo fails at once and for every seed."""

from collections.abc import Collection
from difflib import get_close_matches

from hearth.kernel import possible_values
from hearth.styles.naming import unknown

#: From 0 to 1: how alike two words are when one is taken for a typo of the other. `barn` and `bark` are not.
_TYPO_LIKENESS = 0.8


def names_in(param: object) -> list[str]:
    """The strings that a parameter may give, in lists, `one_of`, `maybe`, `repeat` and `shared`."""
    return [value for value in possible_values(param) if isinstance(value, str)]


def check_names(where: str, param: object, what: str, known: Collection[str]) -> None:
    """Raise `ValueError` if a parameter may give a name that is not known. `where` is as in `Wing(roof=...)`."""
    for name in names_in(param):
        if name not in known:
            raise ValueError(f"{where}: {unknown(what, name, known)}")


def check_spelling(where: str, param: object, what: str, known: Collection[str]) -> None:
    """Like `check_names`, for a name that may still be defined, since `Building.but` can add a volume, room or style.

    Only what looks like a typo of a known name is refused. A new word, or one such as `wing2` or `east_wing`, is
    checked when the building is placed.
    """
    for name in names_in(param):
        word = name.strip().lower()
        if name not in known and word.isalpha() and get_close_matches(word, known, 1, _TYPO_LIKENESS):
            raise ValueError(f"{where}: {unknown(what, name, known)}")
