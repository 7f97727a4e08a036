"""`StairForm`, the public protocol for a kind of indoor stair. The built-in kinds are in `built_in_stairs`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from hearth.components.building.forms.named_form import NamedForm
from hearth.geometry import Pos


@dataclass(frozen=True, eq=False)
class Flight:
    """One shape of stair. The lower floor's blocks are at y = -1, and the upper floor's at y = `rise` - 1.

    - `blocks`: a word for each cell, as in a `Stamp`. `step>` is a wooden stair that climbs east.
    - `path`: each cell that a player's feet pass through, which on a tread is the cell above it. It runs from (0, 0, 0)
      to a cell over the upper floor, at y = `rise`.
    - `headroom`: how many cells stay empty over each of the path's, itself included. Before a step up it is 3 or more,
      as players and villagers need. The upper floor is cut wherever that, or a block, meets it.
    - `trim`: blocks that are added between the floors where there is space, such as brackets under the treads.
    - `backing`: cells that must be wall, such as those behind a ladder.
    """

    blocks: Mapping[Pos, str]
    path: Sequence[Pos]
    _: KW_ONLY
    headroom: int = 2
    trim: Mapping[Pos, str] = field(default_factory=dict)
    backing: Sequence[Pos] = ()


class StairForm(NamedForm):
    """A kind of indoor stair. Subclass it and override `flights`.

    Hearth walks each flight once to check it. It then turns and mirrors it to find a place on the room's floor, by a
    wall if it can, and fences the hole in the floor above.
    """

    _noun = "stair form"

    def flights(self, rise: int) -> Iterable[Flight]:
        """The shapes that climb `rise` blocks from floor to floor, which is from 3 to 9. The best fit is built."""
        raise NotImplementedError("a StairForm needs a method flights(self, rise)")
