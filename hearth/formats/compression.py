"""Unpacking within a limit, and packing so that the bytes repeat."""

import io
import zipfile
import zlib
from collections.abc import Mapping

from hearth.formats.errors import FormatError


def inflated(packed: bytes, limit: int, what: str, gzipped: bool = True) -> bytes:
    """The content of a gzip or zlib stream. An error names the stream as `what`."""
    inflater = zlib.decompressobj(zlib.MAX_WBITS + 16 * gzipped)
    try:
        plain = within_limit(inflater.decompress(packed, limit + 1), limit, what)
    except zlib.error as error:
        raise FormatError(f"{what} is damaged ({error})") from error
    if not inflater.eof:
        raise FormatError(f"{what} is truncated")
    return plain


def within_limit(plain: bytes, limit: int, what: str) -> bytes:
    if len(plain) > limit:
        raise FormatError(f"{what} unpacks to more than the limit of {limit >> 20} MiB")
    return plain


def zipped(members: Mapping[str, bytes], level: int | None = None) -> bytes:
    """A zip archive that records no dates."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, level)
    return packed.getvalue()
