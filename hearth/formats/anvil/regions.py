"""Region files, each of which holds up to 32 x 32 compressed chunks."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from hearth.formats.encoding.compression import inflated, lz4_unpacked, within_limit
from hearth.formats.errors import FormatError

#: A chunk's x and z, counted in chunks.
Place = tuple[int, int]

MAX_CHUNK_BYTES = 16 * 1024 * 1024
#: In chunks.
REGION_SIDE = 32
_SECTOR_BYTES = 4096
#: Spigot and Paper store this count for a chunk of as many sectors or more.
_MANY_SECTORS = 255
# The ways in which a chunk can be compressed.
_GZIP = 1
_ZLIB = 2
_PLAIN = 3
_LZ4 = 4
#: Added to the compression of a chunk that has a file of its own.
_EXTERNAL = 128


class Regions:
    """Reads chunks from the region files of one folder."""

    def __init__(self, files: Iterable[Path]) -> None:
        #: By their x and z, counted in regions.
        self.files = {_region_of(file): file for file in files}

    def places(self, region: tuple[int, int]) -> Iterator[Place]:
        """Yield the x and z of each chunk that one region file lists."""
        with self.files[region].open("rb") as stream:
            table = stream.read(_SECTOR_BYTES)
        for slot in range(len(table) // 4):
            if any(table[4 * slot : 4 * slot + 4]):
                yield region[0] * REGION_SIDE + slot % REGION_SIDE, region[1] * REGION_SIDE + slot // REGION_SIDE

    def read(self, place: Place) -> bytes | None:
        """Return a chunk's decompressed NBT, or None if the game has not generated it."""
        x, z = place
        file = self.files.get((x // REGION_SIDE, z // REGION_SIDE))
        if file is None or not file.stat().st_size:  # the game leaves empty files
            return None
        what = f"its data in {file.parent.name}/{file.name}"
        with file.open("rb") as stream:
            stream.seek(4 * (x % REGION_SIDE + REGION_SIDE * (z % REGION_SIDE)))
            entry = stream.read(4)
            if entry == bytes(4):
                return None
            stream.seek(int.from_bytes(entry[:3]) * _SECTOR_BYTES)
            head = stream.read(5)
            if len(entry) < 4 or len(head) < 5:
                raise FormatError(f"{what} lies past the end of the file, which is truncated or not a region file")
            length = int.from_bytes(head[:4]) - 1  # the stored length includes the byte for the compression
            sectors = entry[3]
            longest = MAX_CHUNK_BYTES if sectors == _MANY_SECTORS else sectors * _SECTOR_BYTES
            if not 0 <= length <= longest:
                raise FormatError(f"{what} has an impossible length")
            packed = stream.read(length)
        if head[4] & _EXTERNAL:
            external = file.with_name(f"c.{x}.{z}.mcc")
            if not external.is_file():
                raise FormatError(f"its data is kept in {external.name}, which is missing")
            with external.open("rb") as stream:
                packed = stream.read(MAX_CHUNK_BYTES + 1)
        return _unpacked(packed, head[4] & ~_EXTERNAL, what)


def _region_of(file: Path) -> tuple[int, int]:
    x, z = file.name.split(".")[1:3]
    return int(x), int(z)


def _unpacked(packed: bytes, compression: int, what: str) -> bytes:
    if compression in (_GZIP, _ZLIB):
        return inflated(packed, MAX_CHUNK_BYTES, what, gzipped=compression == _GZIP)
    if compression == _PLAIN:
        return within_limit(packed, MAX_CHUNK_BYTES, what)
    if compression == _LZ4:
        return lz4_unpacked(packed, MAX_CHUNK_BYTES, what)
    raise FormatError(f"{what} has the unknown compression {compression}")
