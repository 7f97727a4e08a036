"""Gzipped NBT to and from nbtlib's tags.

nbtlib reads and writes the numbers and arrays. Strings, lists and compounds are handled here, because it takes Java's
modified UTF-8 for the standard kind and puts no bound on what a small file unpacks to.
"""

import gzip
import io
import re
from collections.abc import Collection
from typing import NamedTuple, TypeVar

from nbtlib import Array, Base, Byte, Compound, End, Int, List, String

from hearth.formats.encoding.compression import inflated, within_limit
from hearth.formats.encoding.tag_count import Bulk, end_of, has_more_tags
from hearth.formats.errors import FormatError

MAX_UNPACKED_BYTES = 128 * 1024 * 1024
MAX_TAGS = 2_000_000
MAX_NESTING = 128

#: Past this many tags the rest are counted first, so that a file with too many is refused before they are built.
_MANY_TAGS = 20_000
_MAX_STRING_BYTES = 0xFFFF
_GZIP_MAGIC = b"\x1f\x8b"
_MAX_GZIP_LAYERS = 2
_TRUNCATED = "the NBT data is truncated"
_OVERLONG_NUL = b"\xc0\x80"
_BEYOND_16_BITS = re.compile("[\U00010000-\U0010ffff]")

_Tag = TypeVar("_Tag")


class BulkList(NamedTuple):
    """Stands in a compound for the list that a `Bulk` describes, and keeps most of its items as bytes.

    `runs` holds the items that have the fixed layout, and `others` the rest.
    """

    runs: list[bytes]
    others: list[Compound]
    length: int

    @property
    def tag_id(self) -> int:
        return int(List.tag_id)

    def write(self, out: io.BytesIO) -> None:
        Byte(Compound.tag_id).write(out)
        Int(self.length).write(out)
        out.writelines(self.runs)
        for item in self.others:
            _write_tag(item, out)


def read_nbt(data: bytes, bulk: Bulk | None = None) -> Compound:
    """Parse a file's root compound. It is usually gzipped once, but a download may have removed or added a layer."""
    return parse_nbt(_unpacked(data), bulk)


def parse_nbt(plain: bytes, bulk: Bulk | None = None, unwanted: Collection[str] = ()) -> Compound:
    """Parse the root compound of uncompressed data. Lists and compounds named in `unwanted` may be skipped."""
    reader = _Reader(plain, bulk, unwanted)
    if Byte.parse(reader) != Compound.tag_id:
        raise FormatError("not NBT: the data does not start with a compound")
    reader.text()
    return reader.tag(Compound, 1)


def write_nbt(root: Compound, name: str = "") -> bytes:
    """Encode a gzipped file. It records no time, so equal tags give equal bytes."""
    plain = io.BytesIO()
    _write_entry(name, root, plain)
    packed = io.BytesIO()
    # Unlike gzip.compress, GzipFile writes the same header on every platform and Python version.
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as file:
        file.write(plain.getbuffer())
    return packed.getvalue()


def field(parent: Compound, name: str, kind: type[_Tag], default: _Tag | None = None) -> _Tag:
    """Return a compound's entry. Raise `FormatError` if it is not of type `kind`, or is absent with no default."""
    value = parent.get(name, default)
    if not isinstance(value, kind):
        raise FormatError(f"{name} is missing" if value is None else f"{name} is not of type {kind.__name__}")
    return value


def compounds(parent: Compound, name: str) -> list[Compound]:
    """The items of a list of compounds, which may be absent."""
    items = list(field(parent, name, List, List()))
    if items and not isinstance(items[0], Compound):
        raise FormatError(f"{name} is not a list of compounds")
    return items


def triple(parent: Compound, name: str) -> tuple[int, int, int]:
    """Three integers, which some formats hold in a list and some in an array."""
    value = parent.get(name)
    if not isinstance(value, List | Array) or len(value) != 3 or not isinstance(value[0], int):
        raise FormatError(f"{name} is missing" if value is None else f"{name} is not three integers")
    x, y, z = map(int, value)
    return x, y, z


def xyz(parent: Compound) -> tuple[int, int, int]:
    """The integers named x, y and z."""
    x, y, z = (int(field(parent, axis, Int)) for axis in "xyz")
    return x, y, z


def _unpacked(data: bytes) -> bytes:
    if not data:
        raise FormatError("the file is empty")
    for _ in range(_MAX_GZIP_LAYERS):
        if data and _GZIP_MAGIC.startswith(data[:2]):
            data = inflated(data, MAX_UNPACKED_BYTES, "the gzip data")
    return within_limit(data, MAX_UNPACKED_BYTES, "the file")


class _Reader:
    """A stream that raises at its end, where nbtlib would go on reading zeros."""

    def __init__(self, data: bytes, bulk: Bulk | None, unwanted: Collection[str]) -> None:
        self._unwanted = unwanted
        self._data = data
        self._position = 0
        self._tags = 0
        self._bulk = bulk

    def read(self, size: int) -> bytes:
        if size < 0:
            raise FormatError("the NBT data holds a negative length")
        start = self._position
        self._position = self._position + size
        if self._position > len(self._data):
            raise FormatError(_TRUNCATED)
        return self._data[start : self._position]

    def text(self) -> str:
        data = self._data  # not by `read`, since a chunk holds a thousand strings
        start = self._position + 2
        self._position = end = start + int.from_bytes(data[start - 2 : start])
        if end > len(data):
            raise FormatError(_TRUNCATED)
        if (encoded := data[start:end]).isascii():
            return encoded.decode("ascii")
        try:
            halves = encoded.replace(_OVERLONG_NUL, b"\0").decode("utf-8", "surrogatepass")
        except UnicodeDecodeError as error:
            # Every writer encodes its text properly, so these bytes were hardly meant as text.
            why = f"it is damaged, or is not standard NBT: byte {start - 2:,} of the data should begin a name or a text"
            raise FormatError(why) from error
        return halves.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")

    def tag(self, kind: type[Base], depth: int) -> Base:
        if kind is String:
            return String(self.text())
        if kind is not Compound and kind is not List:
            return kind.parse(self)
        if depth > MAX_NESTING:
            raise FormatError(f"the NBT data is nested past the limit of {MAX_NESTING} levels")
        return self._compound(depth + 1) if kind is Compound else self._list(depth + 1)

    def _compound(self, depth: int) -> Compound:
        entries: dict[str, Base] = {}
        while (kind := self._kind()) is not End:
            self._count(1)
            name = self.text()
            if kind is String:
                entries[name] = String(self.text())
            elif depth == 2 and kind is List and self._bulk and name == self._bulk.name:
                entries[name] = self._bulk_list(self._bulk, depth + 1)
            elif not (depth == 2 and name in self._unwanted and self._skipped(kind)):
                entries[name] = self.tag(kind, depth)
        return Compound(entries)

    def _skipped(self, kind: type[Base]) -> bool:
        end = end_of(self._data, kind.tag_id, self._position, MAX_TAGS) if kind in (List, Compound) else None
        self._position = end or self._position
        return end is not None

    def _bulk_list(self, bulk: Bulk, depth: int) -> BulkList:
        kind = self._kind()
        length = max(0, Int.parse(self))
        if length and kind is not Compound:
            raise FormatError(f"{bulk.name} is not a list of compounds")
        items = BulkList([], [], length)
        left = length
        while left:
            self._count(1)
            if run := bulk.run.match(self._data, self._position, self._position + left * bulk.stride):
                items.runs.append(self.read(run.end() - run.start()))
                left -= len(items.runs[-1]) // bulk.stride
            else:
                items.others.append(self.tag(Compound, depth))
                left -= 1
        return items

    def _list(self, depth: int) -> List:
        kind = self._kind()
        length = max(0, Int.parse(self))
        if length and kind is End:
            raise FormatError("the NBT data holds a list whose items have no type")
        self._count(length)
        return List[kind]([self.tag(kind, depth) for _ in range(length)])

    def _kind(self) -> type[Base]:
        try:
            kind: type[Base] = Base.all_tags[self._data[self._position]]
        except IndexError:
            raise FormatError(_TRUNCATED) from None
        except KeyError as unknown:
            raise FormatError(f"the NBT data holds the unknown tag type {unknown}") from None
        self._position += 1
        return kind

    def _count(self, tags: int) -> None:
        before = self._tags
        self._tags = self._tags + tags
        now_many = before <= _MANY_TAGS < self._tags
        if self._tags > MAX_TAGS or (now_many and has_more_tags(self._data, MAX_TAGS, self._bulk)):
            raise FormatError(f"the NBT data holds more than the limit of {MAX_TAGS:,} tags")


def _write_entry(name: str, tag: Base, out: io.BytesIO) -> None:
    Byte(tag.tag_id).write(out)
    _write_text(name, out)
    _write_tag(tag, out)


def _write_tag(tag: Base, out: io.BytesIO) -> None:
    if isinstance(tag, Compound):
        for name, entry in tag.items():
            _write_entry(name, entry, out)
        out.write(Compound.end_tag)
    elif isinstance(tag, List):
        Byte(tag.subtype.tag_id).write(out)
        Int(len(tag)).write(out)
        for item in tag:
            _write_tag(item, out)
    elif isinstance(tag, String):
        _write_text(tag, out)
    elif isinstance(tag, Array):
        # nbtlib swaps the bytes of any array whose dtype is not the very object it expects, as after pickling.
        Int(len(tag)).write(out)
        out.write(tag.astype(tag.item_type["big"]).tobytes())
    else:
        tag.write(out)


def _write_text(text: str, out: io.BytesIO) -> None:
    """Java encodes NUL in two bytes, and an emoji as the two halves of its UTF-16 form."""
    halves = _BEYOND_16_BITS.sub(_surrogate_pair, text)
    encoded = halves.encode("utf-8", "surrogatepass").replace(b"\0", _OVERLONG_NUL)
    if len(encoded) > _MAX_STRING_BYTES:
        raise FormatError(f"a string of {len(encoded):,} bytes is past NBT's limit of {_MAX_STRING_BYTES:,}")
    out.write(len(encoded).to_bytes(2, "big") + encoded)


def _surrogate_pair(match: re.Match[str]) -> str:
    high, low = divmod(ord(match[0]) - 0x10000, 0x400)
    return chr(0xD800 + high) + chr(0xDC00 + low)
