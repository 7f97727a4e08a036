"""The game's rules for how blocks depend on their neighbours.

Each rule takes a function that reads states, and an array of cell keys. None of them writes. `neighbour_updates`
follows changes outward; the others return `(position, reason)` for only the cells given, so after a write pass its
neighbours too. A write can also affect cells further off: sugar cane needs water beside its soil, leaves need a log
within six steps, and fluid looks up to five cells away for a drop.

An `UNKNOWN` neighbour counts as whatever a block needs. It leaves that side of a connection as it is, and a leaf beside
it never gains distance.

Limits:

- Light is ignored. Crops in the dark and mushrooms in daylight break in the game, but are not reported.
- Time is ignored: growth, melting, fire, farmland drying, grass dying under a block, and a stream with no source.
- Redstone, tripwire, rails, chorus plants, dripstone thickness, bamboo leaves and the tips of vines and kelp are not
  reshaped. Door hinges and double chests stay as written.
- Water flows as in the Overworld, and never waterlogs a dry block, which the game does between two sources.
- Generated terrain often breaks these rules until something disturbs it, with hanging gravel, springs that have not run
  and stale leaf distances. An update that reaches stale leaves corrects all those that join them.
"""

from functools import cache

from hearth.blocks.neighbours.fluids import fluid, leaking
from hearth.blocks.neighbours.pairs import paired, partners, unpaired
from hearth.blocks.neighbours.support import dependent, unsupported
from hearth.blocks.neighbours.updates import neighbour_updates, updatable
from hearth.blocks.selection import read_only
from hearth.geometry.keys import Mask

__all__ = ["leaking", "neighbour_updates", "partners", "sensitive", "unpaired", "unsupported"]


@cache
def sensitive() -> Mask:
    """The states that any neighbour rule acts on. If none is in or beside a write, the rules can be skipped."""
    return read_only(updatable() | paired() | dependent() | fluid())
