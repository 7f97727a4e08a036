"""Makes up a name for a village or town."""

from hearth.components.common.palette_lookup import stated_style
from hearth.kernel import Stream
from hearth.styles import Style


def place_name(style: str | None, stream: Stream) -> str:
    """Draw a name that suits a style, which is given as the value of the fact `STYLE`."""
    halves = stated_style(style) or Style()
    return stream.pick(halves.name_starts) + stream.pick(halves.name_ends)
