"""Reading files from resource packs: folders, zips or client jars with the vanilla layout."""

import io
import json
import re
import warnings
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np

from hearth.render.errors import RenderError
from hearth.render.faces import Pixels

MAX_FILE = 16 << 20  # bytes
MAX_TEXTURE_PIXELS = 1 << 24
#: Larger textures are reduced to this many pixels a side, which is as large as a block is ever drawn.
_LARGEST_SIDE = 128
_LOCATION = re.compile(r"(?:([\w-]+):)?([\w-][\w.-]*(?:/[\w-][\w.-]*)*)", re.ASCII)
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


class PackFiles(ExitStack):
    """Reads files from some packs, which stay open until the `with` ends. The first pack that has a file wins."""

    def __init__(self, paths: Sequence[Path]) -> None:
        super().__init__()
        with ExitStack() as opened:
            self._roots = [_root(path, opened) for path in paths]
            self.push(opened.pop_all())

    def json(self, folder: str, location: str) -> Any:
        """The content of a JSON file, or None if no pack has it."""
        if not (file := self._find(folder, location, "json")):
            return None
        try:
            return json.loads(_content(file))
        except _DAMAGED as error:
            raise RenderError(f"{file} is not valid JSON: {error}") from error

    def png(self, location: str) -> bytes | None:
        """Return the undecoded PNG file of a texture, or None if no pack has it."""
        file = self._find("textures", location, "png")
        try:
            return _content(file) if file else None
        except _DAMAGED as error:
            raise RenderError(f"{file} cannot be read: {error}") from error

    def image(self, location: str) -> Pixels | None:
        """A texture, or the first frame of an animated one."""
        from PIL import Image, UnidentifiedImageError

        if not (file := self._find("textures", location, "png")):
            return None
        try:
            with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
                image = Image.open(io.BytesIO(_content(file)), formats=["PNG"])
            if image.width * image.height > MAX_TEXTURE_PIXELS:
                raise ValueError(f"it has more than {MAX_TEXTURE_PIXELS:,} pixels")
            frame = image.convert("RGBA").crop((0, 0, image.width, min(image.size)))
        except UnidentifiedImageError as error:
            raise RenderError(f"{file} is not a PNG image") from error
        except (*_DAMAGED, OSError, SyntaxError, Image.DecompressionBombError) as error:
            raise RenderError(f"{file} cannot be used as a texture: {error}") from error
        side = min(frame.width, _LARGEST_SIDE)
        return np.array(frame.resize((side, side), Image.Resampling.NEAREST), np.uint8)

    def _find(self, folder: str, location: str, extension: str) -> Path | zipfile.Path | None:
        # The expression admits no "..", so a pack names only its own files.
        if not (parts := _LOCATION.fullmatch(location)):
            return None
        name = f"assets/{parts[1] or 'minecraft'}/{folder}/{parts[2]}.{extension}"
        return next((file for root in self._roots if (file := root / name).is_file()), None)


def _root(path: Path, opened: ExitStack) -> Path | zipfile.Path:
    try:
        root = path if path.is_dir() else zipfile.Path(opened.enter_context(zipfile.ZipFile(path)))
    except _DAMAGED as error:
        raise RenderError(f"{path} is not a resource pack: it is neither a folder nor an intact zip or jar") from error
    if not (root / "assets" / "minecraft").exists():
        raise RenderError(f"{path} is not a resource pack: it has no assets/minecraft")
    return root


def _content(file: Path | zipfile.Path) -> bytes:
    with file.open("rb") as stream:
        data = stream.read(MAX_FILE + 1)
    if len(data) > MAX_FILE:
        raise ValueError(f"it is larger than {MAX_FILE >> 20} MiB")
    return data
