"""Describing an error in a user's request or code, without a traceback."""

import sys
import traceback
from pathlib import Path

_LIBRARY = Path(__file__).parent.parent


class BadInput(Exception):
    """A request that cannot be carried out as given. The message is all that the user needs to see."""


def users_frame(error: BaseException) -> traceback.FrameSummary | None:
    """Return the innermost traceback frame that is in neither Hearth nor an installed package, if there is one."""
    frames = reversed(traceback.extract_tb(error.__traceback__))
    return next((frame for frame in frames if _is_users(Path(frame.filename))), None)


def explained(error: BaseException) -> str:
    """Describe an error with the line of the user's code that led to it, or else with the line that raised it."""
    if isinstance(error, SyntaxError) and error.lineno is None:
        return f"the program is not a text file of Python: {error.msg}"
    if isinstance(error, SyntaxError):
        return f"{error.filename}, line {error.lineno}: {error.msg}\n  {(error.text or '').strip()}"
    frame = users_frame(error) or traceback.extract_tb(error.__traceback__)[-1]
    return f"{frame.filename}, line {frame.lineno}: {type(error).__name__}: {error}\n  {frame.line}"


def _is_users(file: Path) -> bool:
    return file.is_file() and not any(file.is_relative_to(folder) for folder in (_LIBRARY, sys.prefix, sys.base_prefix))
