"""Styles: preferences among forms, with the palettes that suit them. They are data, and so can a user's be."""

from hearth.styles.palette import Palette
from hearth.styles.reading import STYLES, read_style
from hearth.styles.reading import style_named as style_named
from hearth.styles.style import Style, StyleError

# The other names above are for Hearth itself.
__all__ = ["STYLES", "Palette", "Style", "StyleError", "read_style"]
