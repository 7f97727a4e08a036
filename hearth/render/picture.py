"""Pictures of a mesh, from a corner or from above."""

from __future__ import annotations

import io
import math
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from hearth.render.faces import Floats, Pixels
from hearth.render.lighting import Sunlight
from hearth.render.mesh import Mesh
from hearth.render.raster import Fragments, Stamps, screen_for

if TYPE_CHECKING:
    from PIL.Image import Image

#: Quarter turns from the south-east.
_VIEWS = {"se": 0, "sw": 1, "nw": 2, "ne": 3, "top": 0}
VIEWS = tuple(_VIEWS)
SIZE = (1600, 1000)  # pixels

# Colours, as red, green and blue.
_ZENITH = np.array([168, 200, 234])
_HORIZON = np.array([234, 240, 244])
_HIGHLIGHT = np.array([255, 140, 20], np.float32)
#: The share of the picture's width or height that the scene takes.
_FILL = 0.96
_LARGEST_BLOCK = 128  # pixels
#: Pixels drawn for each that is kept, along one side.
_OVERSAMPLING = 2
#: A large picture is oversampled less, so as to draw at most this many pixels. That bounds the memory.
_DRAWN_PIXELS = 12_000_000


def picture(
    mesh: Mesh, view: str = "se", size: tuple[int, int] = SIZE, marked: NDArray[np.bool_] | None = None
) -> Image:
    """Draw a mesh. The quads that are `marked` stand out, and show through whatever hides them."""
    from PIL import Image

    sky = np.linspace(_ZENITH, _HORIZON, size[1]).astype(np.uint8)[:, None].repeat(size[0], 1)
    canvas = Image.fromarray(sky)
    if len(mesh):
        drawn = Image.fromarray(_drawn(mesh, view, size, marked))
        drawn = drawn.crop(drawn.getbbox())
        fit = _FILL * min(size[0] / drawn.width, size[1] / drawn.height)
        width, height = (max(1, round(side * fit)) for side in drawn.size)
        drawn = drawn.resize((width, height), Image.Resampling.LANCZOS)
        canvas.paste(drawn, ((size[0] - width) // 2, (size[1] - height) // 2), drawn)
    return canvas


def png_bytes(image: Image) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "PNG", compress_level=4)
    return stream.getvalue()


def _turned(steps: list[tuple[int, int]], view: str) -> NDArray[np.int64]:
    x, y, z = np.array(steps, np.int64)
    for _ in range(_VIEWS[view]):
        x, z = -z, x
    return np.array([x, y, z])


def _camera(view: str, scale: int) -> NDArray[np.int64]:
    """Return a view's projection: the pixels, right and down, that one block along each axis takes."""
    if view == "top":
        return _turned([(scale, 0), (0, 0), (0, scale)], view)
    # From about 35 degrees up, and a little off the diagonal, where near and far edges would fall together.
    wide, narrow, upright = (max(1, round(scale * share)) for share in (0.77, 0.64, 0.82))
    shallow, steep = (max(1, round(0.57 * side)) for side in (narrow, wide))
    return _turned([(wide, shallow), (0, -upright), (-narrow, steep)], view)


def _sun(view: str, scale: int) -> NDArray[np.int64]:
    """Return the sun's projection.

    It is to the viewer's left, so each view shows a lit wall, a shaded one and shadows.
    """
    return _turned([(scale, 0), (round(0.45 * scale), -round(0.7 * scale)), (0, scale)], view)


def _scale(mesh: Mesh, projection: Callable[[str, int], NDArray[np.int64]], view: str, size: tuple[int, int]) -> int:
    """Return the number of pixels per block at which a mesh fills a picture."""
    width, height = np.ptp(mesh.cells @ projection(view, 100), axis=0) / 100 + 1.5
    oversampling = min(_OVERSAMPLING, math.sqrt(_DRAWN_PIXELS / (size[0] * size[1])))
    return int(np.clip(round(oversampling * _FILL * min(size[0] / width, size[1] / height)), 2, _LARGEST_BLOCK))


def _drawn(mesh: Mesh, view: str, size: tuple[int, int], marked: NDArray[np.bool_] | None) -> Pixels:
    screen = screen_for(mesh, _camera(view, _scale(mesh, _camera, view, size)))
    stamps = Stamps(mesh, screen)
    sunlight = Sunlight(mesh, _sun(view, max(3, _scale(mesh, _sun, view, size))))
    image = np.zeros((screen.width * screen.height, 4), np.uint8)
    nearness = np.zeros(len(image), np.float32)
    translucent = mesh.table.translucent[mesh.faces]

    def colours(seen: Fragments) -> Floats:
        lit = np.minimum(sunlight.shade(stamps, seen), np.float32(255))
        return lit if marked is None else _emphasised(lit, marked[seen.quads])

    solid = stamps.nearest(~translucent)
    image[solid.pixels, :3] = colours(solid)
    image[solid.pixels, 3] = 255
    nearness[solid.pixels] = solid.nearness

    clear = stamps.nearest(translucent)
    in_front = clear.nearness > nearness[clear.pixels]
    clear = Fragments(*(column[in_front] for column in clear))  # type: ignore[arg-type]
    # The further it is to what lies behind, the less comes through, so deep water is darker than a ford.
    thickness = np.minimum(clear.nearness - nearness[clear.pixels], 6)
    _blend(image, clear, colours(clear), 1 - (1 - stamps.colours[clear.samples, 3] / 255) ** (0.6 + 0.3 * thickness))

    if marked is not None:
        ghost = stamps.nearest(marked)
        _blend(image, ghost, colours(ghost), 0.5 * (ghost.nearness < nearness[ghost.pixels]))
    return image.reshape(screen.height, screen.width, 4)


def _emphasised(colours: Floats, marked: NDArray[np.bool_]) -> Floats:
    faded = 0.3 * colours + 0.45 * colours.mean(1, keepdims=True) + 45
    return np.where(marked[:, None], 0.6 * colours + 0.4 * _HIGHLIGHT, faded).astype(np.float32)


def _blend(image: Pixels, seen: Fragments, colours: Floats, opacity: NDArray[np.floating]) -> None:
    behind = image[seen.pixels]
    through = (1 - opacity) * behind[:, 3] / 255
    alpha = opacity + through
    image[seen.pixels, :3] = (colours * opacity[:, None] + behind[:, :3] * through[:, None]) / alpha[:, None]
    image[seen.pixels, 3] = np.round(255 * alpha)
