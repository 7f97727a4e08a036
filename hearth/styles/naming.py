"""Messages for names that users mistype."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Any


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    names = list(known)
    near = get_close_matches(name, names, 1) if isinstance(name, str) else []
    return f"no {what} {name!r}; " + (f"did you mean {near[0]!r}?" if near else f"there are {', '.join(names)}")


def checked(what: str, name: Any, known: Collection[str]) -> Any:
    """The name, if it is None or known."""
    if name is not None and (not isinstance(name, str) or name not in known):
        raise ValueError(unknown(what, name, known))
    return name
