"""The error for files that cannot be read or written."""


class FormatError(ValueError):
    """Data that cannot be read or written in a format. The message is one line that names the cause."""
