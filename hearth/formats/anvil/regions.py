"""Finding the chunks of a Java Edition save in its region files. The save is only ever read."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from hearth.formats.compression import inflated, within_limit
from hearth.formats.errors import FormatError

Chunk = tuple[int, int]

MAX_CHUNK_BYTES = 16 * 1024 * 1024
_SECTOR, _SIDE = 4096, 32
_NAME = re.compile(r"r\.(-?\d+)\.(-?\d+)\.mca", re.IGNORECASE)
_GZIP, _ZLIB, _PLAIN, _LZ4, _EXTERNAL = 1, 2, 3, 4, 128
#: Where a world folder keeps the Overworld's regions.
_FOLDERS = ("region", "dimensions/minecraft/overworld/region", "")


class Regions:
    """Those of a world folder, a region folder or one .mca file."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.files = {_place_of(file): file for file in _region_files(Path(path))}

    def entities(self) -> "Regions | None":
        """The regions that hold the entities of these, if the save has any."""
        folder = next(iter(self.files.values())).resolve().parent.with_name("entities")
        return Regions(folder) if any(folder.glob("r.*.mca")) else None

    def chunks(self, region: tuple[int, int]) -> Iterator[Chunk]:
        """Those that one region file holds."""
        with self.files[region].open("rb") as stream:
            table = stream.read(_SECTOR)
        for slot in range(len(table) // 4):
            if any(table[4 * slot : 4 * slot + 4]):
                yield region[0] * _SIDE + slot % _SIDE, region[1] * _SIDE + slot // _SIDE

    def read(self, chunk: Chunk) -> bytes | None:
        """A chunk's NBT, unpacked; None if the game has not made it."""
        x, z = chunk
        file = self.files.get((x // _SIDE, z // _SIDE))
        if file is None or not file.stat().st_size:  # the game leaves empty files
            return None
        where = f"chunk {x}, {z} of {file.name}"
        with file.open("rb") as stream:
            stream.seek(4 * (x % _SIDE + _SIDE * (z % _SIDE)))
            entry = stream.read(4)
            if entry == bytes(4):
                return None
            stream.seek(int.from_bytes(entry[:3], "big") * _SECTOR)
            head = stream.read(5)
            length = int.from_bytes(head[:4], "big") - 1
            if len(entry) < 4 or len(head) < 5:
                raise FormatError(f"{where} lies past the end of the file, which is truncated or no region file")
            if not 0 <= length <= entry[3] * _SECTOR:
                raise FormatError(f"{where} has an impossible length; the file is damaged or no region file")
            packed = stream.read(length)
        if head[4] & _EXTERNAL:
            if not (apart := file.with_name(f"c.{x}.{z}.mcc")).is_file():
                raise FormatError(f"{where} is kept in {apart.name}, which is missing")
            with apart.open("rb") as stream:
                packed = stream.read(MAX_CHUNK_BYTES + 1)
        return _unpacked(packed, head[4] & ~_EXTERNAL, where)


def _region_files(path: Path) -> list[Path]:
    if not path.exists():
        raise FormatError(f"{path} does not exist")
    if path.is_file():
        if not _NAME.fullmatch(path.name):
            raise FormatError(f"{path.name} is not named like a region file; the r.X.Z.mca in its name gives its place")
        return [path]
    for folder in (path / name for name in _FOLDERS):
        if folder.is_dir() and (files := sorted(file for file in folder.iterdir() if _NAME.fullmatch(file.name))):
            return files
    if (path / "db").is_dir():
        raise FormatError(f"{path} is a Bedrock Edition world, and only Java Edition worlds can be read")
    raise FormatError(f"{path} holds no region files (r.X.Z.mca); give the folder that has level.dat in it")


def _place_of(file: Path) -> tuple[int, int]:
    x, z = file.name.split(".")[1:3]
    return int(x), int(z)


def _unpacked(packed: bytes, compression: int, where: str) -> bytes:
    if compression == _LZ4:
        advice = "set region-file-compression=deflate and start the server with --recreateRegionFiles"
        raise FormatError(f"{where} is compressed with LZ4, which cannot be read; {advice}")
    if compression not in (_GZIP, _ZLIB, _PLAIN):
        raise FormatError(f"{where} has the unknown compression {compression}")
    if compression == _PLAIN:
        return within_limit(packed, MAX_CHUNK_BYTES, where)
    return inflated(packed, MAX_CHUNK_BYTES, where, gzipped=compression == _GZIP)
