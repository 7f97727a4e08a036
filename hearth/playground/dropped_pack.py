"""A resource pack that was dropped on the page. The browser decodes its pictures, since Pyodide has no Pillow."""

from pathlib import Path

import numpy as np

from hearth.render.faces import Pixels
from hearth.render.pack_files import PackFiles


class DroppedPack(PackFiles):
    def __init__(self, path: Path) -> None:
        super().__init__([path])
        #: The PNG files that were asked for and are not decoded yet, by location.
        self.wanted: dict[str, bytes] = {}
        self._decoded: dict[str, Pixels | None] = {}

    def image(self, location: str) -> Pixels | None:
        if location not in self._decoded and (png := self.png(location)):
            self.wanted[location] = png
        pixels = self._decoded.get(location)
        return None if pixels is None else pixels.copy()

    def accept(self, location: str, rgba: bytes) -> None:
        """Store a square picture that the browser has decoded. `rgba` is empty if it could not be decoded."""
        del self.wanted[location]
        side = round((len(rgba) // 4) ** 0.5)
        self._decoded[location] = np.frombuffer(rgba, np.uint8).reshape(side, side, 4) if rgba else None
