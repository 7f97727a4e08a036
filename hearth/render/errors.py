"""The error for pictures and resource packs."""

from hearth.formats import FormatError


class RenderError(FormatError):
    """A resource pack that cannot be read, or a picture that cannot be made."""
