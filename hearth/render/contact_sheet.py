"""Contact sheets: many pictures in a grid, each with a caption."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

_GAP = 8  # pixels
_CAPTION = 24  # pixels high
_FONT_SIZE = 15  # pixels
_PAPER = (250, 250, 248)
_INK = (40, 44, 52)


def contact_sheet(pictures: Sequence[tuple[str, Image]], columns: int | None = None) -> Image:
    """Lay out captioned pictures in reading order, in a grid that is about square unless `columns` is given."""
    from PIL import Image, ImageDraw, ImageFont

    columns = columns or math.ceil(math.sqrt(len(pictures)))
    width, height = (max(image.size[n] for _, image in pictures) for n in (0, 1))
    across = width + _GAP
    down = height + _CAPTION + _GAP
    sheet = Image.new("RGB", (columns * across + _GAP, math.ceil(len(pictures) / columns) * down + _GAP), _PAPER)
    font = ImageFont.load_default(_FONT_SIZE)
    for number, (caption, image) in enumerate(pictures):
        # Drawn on a card of its own, so that a long caption is cut off before the next picture.
        card = Image.new("RGB", (width, height + _CAPTION), _PAPER)
        card.paste(image, ((width - image.width) // 2, (height - image.height) // 2))
        ImageDraw.Draw(card).text((2, height + 4), caption, _INK, font)
        sheet.paste(card, (_GAP + number % columns * across, _GAP + number // columns * down))
    return sheet
