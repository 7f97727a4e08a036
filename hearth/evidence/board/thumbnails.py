"""Small pictures of builds, to be embedded in a page."""

import hashlib
import io
from base64 import b64encode
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from hearth.evidence.errors import EvidenceError
from hearth.evidence.text import bytes_of
from hearth.formats import FormatError, Schematic, decode
from hearth.formats.encoding.nbt import MAX_UNPACKED_BYTES
from hearth.render.mesh import mesh_of
from hearth.render.picture import picture

SIZE = (320, 240)


class Thumbnail(NamedTuple):
    data_url: str = ""
    #: Why there is no picture.
    excuse: str = ""


def thumbnails(builds: Iterable[Path], most: int) -> dict[Path, Thumbnail]:
    """A bad build costs its own picture and not the page. Equal files are drawn once."""
    files, by_content, by_file = list(dict.fromkeys(builds)), dict[bytes, Thumbnail](), dict[Path, Thumbnail]()
    for number, file in enumerate(files[:most], 1):
        if number % 20 == 0:
            print(f"Drawing build {number} of {min(most, len(files))}")
        try:
            if not file.is_file():
                by_file[file] = Thumbnail(excuse="The file is missing")
                continue
            data = bytes_of(file, MAX_UNPACKED_BYTES)
            if (digest := hashlib.sha256(data).digest()) not in by_content:
                by_content[digest] = _drawn(data, file)
            by_file[file] = by_content[digest]
        except (FormatError, EvidenceError, OSError):
            by_file[file] = Thumbnail(excuse="The file is no readable schematic")
    return by_file


def _drawn(data: bytes, file: Path) -> Thumbnail:
    stream = io.BytesIO()
    picture(mesh_of(Schematic.of(decode(data, file)).volume), size=SIZE).save(stream, "WEBP", quality=80)
    return Thumbnail(f"data:image/webp;base64,{b64encode(stream.getvalue()).decode()}")
