"""Reading an untrusted zip file."""

import io
import zlib
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from hearth.evidence.errors import EvidenceError
from hearth.evidence.text import printable


def unzipped(data: bytes, limit: int, refusal: str) -> dict[str, bytes]:
    """Return its files by name. `limit` bounds their total bytes, and `refusal` starts any error message."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            entries = [entry for entry in archive.infolist() if entry.file_size or not entry.filename.endswith("/")]
            if sum(entry.file_size for entry in entries) > limit:
                raise BadZipFile(f"it unpacks to more than {limit >> 20} MiB")
            if len({entry.filename for entry in entries}) < len(entries):
                raise BadZipFile("a name occurs twice")
            # Other methods are unpacked without regard to the size that is declared.
            if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
                raise BadZipFile("it is compressed by another method than deflate")
            return {entry.filename: archive.open(entry).read(entry.file_size) for entry in entries}
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise EvidenceError(printable(f"{refusal}: {error}")) from error
