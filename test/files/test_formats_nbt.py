import gzip
import io
import pickle

import nbtlib
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearth.formats import FormatError
from hearth.formats.encoding.bits import pack_bits, unpack_bits
from hearth.formats.encoding.nbt import MAX_NESTING, MAX_UNPACKED_BYTES, read_nbt, write_nbt

EVERY_TAG = nbtlib.parse_nbt(
    '{a: -1b, b: 2s, c: 3, d: 4L, e: 0.5f, f: 0.25d, g: "é", h: [B; 1b, -2b], i: [I; 1, -2], j: [L; 1L, -2L],'
    ' k: [], l: [[1, 2], [3]], m: [{n: {}}], o: ["p"]}'
)


def file_with(entry):
    """A file whose root holds these bytes."""
    return gzip.compress(b"\x0a\0\0" + entry + b"\0")


def test_every_tag_is_written_as_nbtlib_writes_it_and_read_back():
    expected = io.BytesIO()
    nbtlib.File(EVERY_TAG).write(expected)
    data = write_nbt(EVERY_TAG)
    assert gzip.decompress(data) == expected.getvalue()
    assert read_nbt(data).snbt() == EVERY_TAG.snbt()


def test_the_gzip_header_holds_no_time_or_platform():
    assert write_nbt(EVERY_TAG)[:10] == bytes.fromhex("1f8b 0800 00000000 00ff")


def test_arrays_keep_their_byte_order_after_pickling():
    tags = nbtlib.Compound({"a": pickle.loads(pickle.dumps(nbtlib.IntArray([1, 2])))})
    assert read_nbt(write_nbt(tags))["a"].tolist() == [1, 2]


@pytest.mark.parametrize(("text", "encoded"), [("\0", "c080"), ("é", "c3a9"), ("🍺", "eda0bcedbdba")])
def test_names_and_strings_use_javas_encoding(text, encoded):
    string = bytes([0, len(encoded) // 2]) + bytes.fromhex(encoded)
    data = write_nbt(nbtlib.Compound({text: nbtlib.String(text)}))
    assert gzip.decompress(data) == gzip.decompress(file_with(b"\x08" + string + string))
    assert read_nbt(data) == {text: text}


def test_an_emoji_in_standard_utf8_is_read_too():
    assert read_nbt(file_with(b"\x08\0\x01a\0\x04" + "🍺".encode())) == {"a": "🍺"}


@given(st.text())
def test_any_text_survives(text):
    assert read_nbt(write_nbt(nbtlib.Compound({"a": nbtlib.String(text)}))) == {"a": text}


def test_an_overlong_string_is_refused():
    with pytest.raises(FormatError, match="65,535"):
        write_nbt(nbtlib.Compound({"a": nbtlib.String("é" * 40_000)}))


def test_every_cut_is_reported_as_truncation():
    data = write_nbt(EVERY_TAG)
    plain = gzip.decompress(data)
    for cut in [*(data[:n] for n in range(1, len(data))), *(gzip.compress(plain[:n]) for n in range(len(plain)))]:
        with pytest.raises(FormatError, match="truncated"):
            read_nbt(cut)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x0a\0\0", "truncated"),
        (b"a letter", "not NBT"),
        (file_with(b"")[:-8] + bytes(8), "damaged"),
        (gzip.compress(b"hello"), "not NBT"),
        (file_with(b"\x0d\0\0"), "unknown tag type 13"),
        (file_with(b"\x0b\0\0\xff\xff\xff\xff"), "negative length"),
        (file_with(b"\x0c\0\0\x7f\xff\xff\xff"), "truncated"),
        (file_with(b"\x09\0\0\0\0\0\0\x05"), "no type"),
        (file_with(b"\x09\0\0\x0a\x7f\xff\xff\xff"), "limit of 2,000,000 tags"),
        (file_with(b"\x08\0\0\0\x01\xff"), "damaged, or is not standard NBT"),
        (b"\x0a\x03\x00\x01x" + b"\xff" * 800, "not standard NBT: byte 1 "),  # a root with no name
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_data_names_its_cause(data, cause):
    with pytest.raises(FormatError, match=cause):
        read_nbt(data)


def test_nesting_is_limited():
    def nested(levels):
        return file_with(b"\x0a\0\0" * (levels - 1) + b"\0" * (levels - 1))

    assert "" in read_nbt(nested(MAX_NESTING))
    with pytest.raises(FormatError, match="nested past the limit"):
        read_nbt(nested(MAX_NESTING + 1))


def test_the_unpacked_size_is_limited():
    with pytest.raises(FormatError, match="limit of 128 MiB"):
        read_nbt(gzip.compress(bytes(MAX_UNPACKED_BYTES + 1), compresslevel=1))


@pytest.mark.parametrize("width", range(1, 17))
@pytest.mark.parametrize("count", [1, 63, 64, 65, 200])
def test_packed_bits_form_one_long_number(width, count):
    values = np.random.default_rng(count).integers(1 << width, size=count, dtype=np.uint16)
    number = sum(value << place * width for place, value in enumerate(values.tolist()))
    words = pack_bits(values, width)
    assert words.astype("<i8").tobytes() == number.to_bytes((count * width + 63) // 64 * 8, "little")
    assert np.array_equal(unpack_bits(words.astype(">i8"), width, count), values)
