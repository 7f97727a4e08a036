"""The two weights that a finding on a file can have."""

from typing import NamedTuple

from hearth.geometry import Pos


class Remark(NamedTuple):
    rule: str
    at: Pos
    why: str
    #: Whether it is a fault. Otherwise it is a note: true, but ordinary in what players build.
    is_fault: bool
