"""Printing to a console, pipe or file whose encoding lacks some characters, as a Windows code page does."""

import sys
from io import TextIOWrapper


def escape_unprintable() -> None:
    """Make `print` write an escape such as `\\u6751` for a character that it cannot encode, instead of failing.

    Python does so already for standard error.
    """
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
