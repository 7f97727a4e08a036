"""A finding on a file, which is either a fault or a note."""

from typing import NamedTuple

from hearth.geometry import Pos


class Remark(NamedTuple):
    rule: str
    at: Pos
    why: str
    #: Whether it is a fault. Otherwise it is a note: true, but ordinary in what players build.
    is_fault: bool
