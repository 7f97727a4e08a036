"""Counting the tags in NBT data without building them, which is several times faster than reading it."""

import re
from contextlib import suppress
from struct import Struct, error
from typing import NamedTuple

_STRING, _LIST, _COMPOUND = 8, 9, 10
#: By tag type, the bytes of a number, and those of an array's item.
_NUMBERS = (0, 1, 2, 4, 8, 4, 8, 0, 0, 0, 0, 0, 0)
_ARRAYS = {7: 1, 11: 4, 12: 8}
_length = Struct(">I").unpack_from


class Bulk(NamedTuple):
    """A long list of compounds in the root, most of which have a fixed layout and are cheaper kept as bytes."""

    name: str
    #: Matches one or more whole items of `stride` bytes each.
    run: re.Pattern[bytes]
    stride: int


def has_more_tags(data: bytes, limit: int, bulk: Bulk | None = None) -> bool:
    """Whether there are more than `limit`. A run of items in the `bulk` list counts as one.

    Damaged data gives False, and is left for the reader to describe.
    """
    return _walk(data, _COMPOUND, 3 + int.from_bytes(data[1:3]), limit, bulk)[1] < 0


def end_of(data: bytes, kind: int, at: int, limit: int) -> int | None:
    """Where a list or compound ends; None if it is damaged or has more than `limit` tags."""
    end, left = _walk(data, kind, at, limit, None)
    return end if left >= 0 else None


def _walk(data: bytes, outermost: int, start: int, left: int, bulk: Bulk | None) -> tuple[int | None, int]:
    """The end of a tag, and how many tags are left of those allowed."""

    def past(kind: int, at: int, depth: int) -> int:
        nonlocal left
        if kind == _COMPOUND:
            while left >= 0 and (kind := data[at]):
                left -= 1
                at += 3 + data[at + 1] * 256 + data[at + 2]
                if size := _NUMBERS[kind]:
                    at += size
                elif kind == _STRING:
                    at += 2 + data[at] * 256 + data[at + 1]
                else:
                    at = past(kind, at, depth + 1)
            return at + 1
        if kind == _STRING:
            return at + 2 + data[at] * 256 + data[at + 1]
        if kind != _LIST:
            return at + 4 + int(_length(data, at)[0]) * _ARRAYS[kind]
        runs = bulk if bulk and depth == 1 and data.endswith(bulk.name.encode(), 0, at) else None
        kind, items, at = data[at], max(0, int.from_bytes(data[at + 1 : at + 5], signed=True)), at + 5
        left -= 0 if runs else items
        if size := _NUMBERS[kind]:
            return at + items * size
        while items and left >= 0:
            left -= bool(runs)
            if runs and (found := runs.run.match(data, at, at + items * runs.stride)):
                items, at = items - (found.end() - at) // runs.stride, found.end()
            else:
                items, at = items - 1, past(kind, at, depth + 1)
        return at

    with suppress(LookupError, error, RecursionError):
        return past(outermost, start, 0), left
    return None, left
