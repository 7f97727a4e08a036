"""How large a schematic of any format may be."""

from hearth.formats.errors import FormatError
from hearth.geometry import Box
from hearth.geometry.keys import COORDINATE_LIMIT

#: The most cells in a schematic's enclosing box, and in its regions together: 512 x 256 x 512.
MAX_CELLS = 1 << 26
MAX_PALETTE = 1 << 16


def checked_box(size: tuple[int, ...], side: int = COORDINATE_LIMIT) -> Box:
    """Return the box of that size at (0, 0, 0). Raise `FormatError` if it is empty or too large."""
    text = " x ".join(map(str, size))
    width, height, depth = size
    if min(size) < 1:
        raise FormatError(f"a schematic of {text} cells is empty")
    if width * height * depth > MAX_CELLS or max(size) > side:
        raise FormatError(f"a size of {text} is past the limit of {MAX_CELLS:,} cells and {side:,} on a side")
    return Box(0, 0, 0, width - 1, height - 1, depth - 1)


def check_palette_size(entries: int) -> None:
    if not 0 < entries <= MAX_PALETTE:
        raise FormatError(f"a palette has {entries:,} entries, outside the limit of 1 to {MAX_PALETTE:,}")
