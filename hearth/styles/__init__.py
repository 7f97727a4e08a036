"""Styles: which roofs, walls and windows a building prefers, and its palettes. Each is a TOML file or a `Style`."""

from hearth.styles.palette import Palette
from hearth.styles.reading import STYLES, read_style
from hearth.styles.reading import style_named as style_named
from hearth.styles.style import Style, StyleError

# The other names above are for Hearth itself.
__all__ = ["STYLES", "Palette", "Style", "StyleError", "read_style"]
