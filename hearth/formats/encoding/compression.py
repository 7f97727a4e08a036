"""Decompressing with a limit on the size, and writing zip files whose bytes are reproducible."""

import io
import struct
import zipfile
import zlib
from collections.abc import Mapping

from hearth.formats.errors import FormatError

#: Tells zlib to expect a gzip header.
_GZIP_WBITS = zlib.MAX_WBITS + 16
#: Before each block of lz4-java's stream: a mark, the method, the packed and the plain length, and a checksum.
_LZ4_HEADER = struct.Struct("<8sBIII")
_LZ4_MARK = b"LZ4Block"
#: The high four bits of the method say whether a block is compressed.
_LZ4_METHOD_BITS = 0xF0
_LZ4_STORED = 0x10
_LZ4_PACKED = 0x20
_LZ4_CHECKSUM_SEED = 0x9747B28C
#: lz4-java keeps only 28 bits of the checksum.
_LZ4_CHECKSUM_BITS = 0x0FFFFFFF


def inflated(packed: bytes, limit: int, what: str, gzipped: bool = True) -> bytes:
    """Decompress a gzip or zlib stream of at most `limit` bytes. `what` names the stream in error messages."""
    inflater = zlib.decompressobj(_GZIP_WBITS if gzipped else zlib.MAX_WBITS)
    try:
        plain = within_limit(inflater.decompress(packed, limit + 1), limit, what)
    except zlib.error as error:
        raise FormatError(f"{what} is damaged ({error})") from error
    if not inflater.eof:
        raise FormatError(f"{what} is truncated")
    return plain


def lz4_unpacked(packed: bytes, limit: int, what: str) -> bytes:
    """Decompress a stream from lz4-java's LZ4BlockOutputStream, which the game uses. It is not an LZ4 frame."""
    # Pyodide imports this module, and has neither library.
    from lz4.block import LZ4BlockError, decompress
    from xxhash import xxh32_intdigest

    stream = io.BytesIO(packed)
    plain = bytearray()
    while header := stream.read(_LZ4_HEADER.size):
        if len(header) < _LZ4_HEADER.size:
            raise FormatError(f"{what} is truncated")
        mark, method, packed_length, length, checksum = _LZ4_HEADER.unpack(header)
        if mark != _LZ4_MARK or method & _LZ4_METHOD_BITS not in (_LZ4_STORED, _LZ4_PACKED):
            raise FormatError(f"{what} is not an LZ4 stream")
        if not length:
            break
        _check_length(len(plain) + length, limit, what)
        block = stream.read(packed_length)
        if len(block) < packed_length:
            raise FormatError(f"{what} is truncated")
        if method & _LZ4_METHOD_BITS == _LZ4_PACKED:
            try:
                block = decompress(block, uncompressed_size=length)
            except LZ4BlockError as error:
                raise FormatError(f"{what} is damaged ({error})") from error
        # A writer that works out no checksum leaves 0.
        mismatched = checksum and (checksum ^ xxh32_intdigest(block, _LZ4_CHECKSUM_SEED)) & _LZ4_CHECKSUM_BITS
        if mismatched or len(block) != length:
            raise FormatError(f"{what} is damaged (a block does not match its header)")
        plain += block
    return bytes(plain)


def within_limit(plain: bytes, limit: int, what: str) -> bytes:
    _check_length(len(plain), limit, what)
    return plain


def _check_length(length: int, limit: int, what: str) -> None:
    if length > limit:
        raise FormatError(f"{what} unpacks to more than the limit of {limit >> 20} MiB")


def zipped(members: Mapping[str, bytes], level: int | None = None) -> bytes:
    """A zip archive that records no dates."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, level)
    return packed.getvalue()
