"""Reading the NBT of entities and block entities as the game does: a tag of the wrong type counts as absent."""

from nbtlib import Compound, String

from hearth.blocks.registry import NAMESPACE

_INT_LIMIT = 1 << 31


def number(tag: Compound, key: str, default: int = 0) -> int:
    """Read a numeric tag of any type as an int. Return `default` if it is absent or does not fit 32 bits."""
    value = tag.get(key)
    return int(value) if isinstance(value, int | float) and -_INT_LIMIT <= value < _INT_LIMIT else default


def take_number(tag: Compound, key: str, default: int = 0) -> int:
    """Read a number and remove it."""
    value = number(tag, key, default)
    tag.pop(key, None)
    return value


def text(tag: Compound, key: str) -> str:
    value = tag.get(key)
    return str(value.unpack()) if isinstance(value, String) else ""


def id_of(tag: Compound) -> str:
    """Return the `id` tag without `minecraft:`."""
    return text(tag, "id").removeprefix(NAMESPACE)


def child(tag: Compound, key: str) -> Compound:
    """Return the compound under a key, or else a new empty one, which is not added to `tag`."""
    value = tag.get(key)
    return value if isinstance(value, Compound) else Compound()


def children(tag: Compound, *keys: str) -> list[Compound]:
    """The compounds under some keys, whether each key has one or a list."""
    values = [tag.get(key) for key in keys]
    listed = [each for value in values for each in (value if isinstance(value, list) else [value])]
    return [each for each in listed if isinstance(each, Compound)]
