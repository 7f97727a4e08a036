"""Counting the tags in NBT data without building them, which is several times faster than reading it."""

import re
from contextlib import suppress
from struct import Struct, error
from typing import NamedTuple

# NBT's tag types.
_STRING = 8
_LIST = 9
_COMPOUND = 10
#: By tag type, the size in bytes of a number; 0 for the other types.
_NUMBER_BYTES = (0, 1, 2, 4, 8, 4, 8, 0, 0, 0, 0, 0, 0)
#: By tag type, the size in bytes of one item of an array.
_ARRAY_ITEM_BYTES = {7: 1, 11: 4, 12: 8}
_length = Struct(">I").unpack_from


class Bulk(NamedTuple):
    """A long list of compounds in the root, most of which have a fixed layout and are cheaper kept as bytes."""

    name: str
    #: Matches one or more whole items of `stride` bytes each.
    run: re.Pattern[bytes]
    stride: int


def has_more_tags(data: bytes, limit: int, bulk: Bulk | None = None) -> bool:
    """Whether the data has more than `limit` tags. A run of items in the `bulk` list counts as one.

    Damaged data gives False, so that the reader can report what is wrong with it.
    """
    return _walk(data, _COMPOUND, 3 + int.from_bytes(data[1:3]), limit, bulk)[1] < 0


def end_of(data: bytes, kind: int, at: int, limit: int) -> int | None:
    """Return the offset at which a list or compound ends, or None if it is damaged or has more than `limit` tags."""
    end, left = _walk(data, kind, at, limit, None)
    return end if left >= 0 else None


def _walk(data: bytes, outermost: int, start: int, left: int, bulk: Bulk | None) -> tuple[int | None, int]:
    """Skip the tag at `start`. Return its end, or None if it is damaged, and how many of `left` tags remain."""

    def skip(kind: int, at: int, depth: int) -> int:
        nonlocal left
        if kind == _COMPOUND:
            while left >= 0 and (kind := data[at]):
                left -= 1
                at += 3 + data[at + 1] * 256 + data[at + 2]
                if size := _NUMBER_BYTES[kind]:
                    at += size
                elif kind == _STRING:
                    at += 2 + data[at] * 256 + data[at + 1]
                else:
                    at = skip(kind, at, depth + 1)
            return at + 1
        if kind == _STRING:
            return at + 2 + data[at] * 256 + data[at + 1]
        if kind != _LIST:
            return at + 4 + int(_length(data, at)[0]) * _ARRAY_ITEM_BYTES[kind]
        runs = bulk if bulk and depth == 1 and data.endswith(bulk.name.encode(), 0, at) else None
        kind = data[at]
        items = max(0, int.from_bytes(data[at + 1 : at + 5], signed=True))
        at = at + 5
        if not runs:
            left -= items
        if size := _NUMBER_BYTES[kind]:
            return at + items * size
        while items and left >= 0:
            if runs:
                left -= 1
            if runs and (run := runs.run.match(data, at, at + items * runs.stride)):
                items = items - (run.end() - at) // runs.stride
                at = run.end()
            else:
                items = items - 1
                at = skip(kind, at, depth + 1)
        return at

    with suppress(LookupError, error, RecursionError):
        return skip(outermost, start, 0), left
    return None, left
