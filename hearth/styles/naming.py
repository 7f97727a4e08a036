"""Checks a name against those that exist, and words the error."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Any


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """The message for a name that does not exist: the nearest name, if one is near, and all those that do exist."""
    names = list(known)
    near = []
    if isinstance(name, str):
        # difflib rates two swapped letters as far apart, and would take `gabel` for `gambrel`.
        same_letters = [each for each in names if sorted(each) == sorted(name.lower())]
        near = get_close_matches(name.lower(), same_letters, 1) or get_close_matches(name.lower(), names, 1)
    if near:
        return f"no {what} {name!r}; did you mean {near[0]!r}? There are {', '.join(names)}"
    return f"no {what} {name!r}; there are {', '.join(names)}"


def checked(what: str, name: Any, known: Collection[str]) -> Any:
    """Return the name if it is None or known, and otherwise raise `ValueError`."""
    if name is not None and (not isinstance(name, str) or name not in known):
        raise ValueError(unknown(what, name, known))
    return name
