"""`VolumeTraits`: how a kind of volume is sized and joined. The planner reads these, and never the kind's name."""

from collections.abc import Sequence
from typing import NamedTuple


class VolumeTraits(NamedTuple):
    """The class attributes of a `Volume`, which describes them."""

    kind: str
    most_storeys: int = 1
    usual_widths: Sequence[int] = ()
    usual_lengths: Sequence[int] = ()
    upright: bool = False
    leaning: bool = False
    passage: bool = False

    @property
    def full_ridge(self) -> bool:
        """Whether it is a main body or a wing: a range of full storeys under a ridge, which other roofs may join."""
        return not (self.upright or self.leaning or self.passage)
