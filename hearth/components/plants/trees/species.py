"""The classes that describe a tree species. Lengths are in blocks at its mean height, and scale with height."""

from dataclasses import dataclass

from hearth.blocks import block, tables
from hearth.ranges import check_number

LEAST_HEIGHT = 5  # blocks
GREATEST_HEIGHT = 40  # blocks
#: The share of a crown's width that does not shrink with the tree, which keeps young trees bushy.
_FIXED_WIDTH = 0.3
#: In blocks: the longest reach or radius in a crown.
_LONGEST = 12
_MOST_LIMBS = 100


@dataclass(frozen=True)
class Boughs:
    """A crown for a `Species`, made of limbs that spiral up the trunk and each end in a clump of leaves.

    Lengths are in blocks, for a tree of the species' mean height.

    - `limbs`: how many there are, from 1 to 100.
    - `reach`: how far the lowest and the highest limb reach out, each from 1 to 12.
    - `clump`: the radius and the half-height of a clump, each from 1 to 12.
    - `rise`: how far a limb climbs for each block outward.
    - `strands`: the length of the longest strand of leaves that hangs from a clump.
    """

    limbs: int
    reach: tuple[float, float]
    clump: tuple[float, float]
    rise: float = 0.45
    strands: int = 0

    def __post_init__(self) -> None:
        check_number("Boughs(limbs=...)", self.limbs, 1, _MOST_LIMBS)
        check_number("Boughs(rise=...)", self.rise, 0, GREATEST_HEIGHT)
        check_number("Boughs(strands=...)", self.strands, 0, GREATEST_HEIGHT)
        if not all(1 <= length <= _LONGEST for length in (*self.reach, *self.clump)):
            raise ValueError(f"the reach and clump of Boughs lie between 1 and {_LONGEST}: {self}")

    @property
    def radius(self) -> float:
        """Roughly how far the crown spreads from the trunk, in blocks."""
        return max(self.reach) + 0.7 * self.clump[0]


@dataclass(frozen=True)
class Spire:
    """A crown for a `Species`, made of leaves around one upright stem, as on a spruce or a poplar.

    - `outline`: two or more radii at even steps from the crown's bottom to its top. They are in blocks, from 0 to 12,
      for a tree of the species' mean height.
    - `whorl`: a pattern of layers that repeats upward, each a share of that radius from 0 to 1. The first layer holds
      the limbs.
    - `lobes`: how far five lobes stand out from the outline, as a share of it from 0 to 1.
    """

    outline: tuple[float, ...]
    whorl: tuple[float, ...] = (1.0,)
    lobes: float = 0.15

    def __post_init__(self) -> None:
        if len(self.outline) < 2 or not all(0 <= radius <= _LONGEST for radius in self.outline):
            raise ValueError(f"a Spire's outline has two or more radii from 0 to {_LONGEST}, not {self.outline}")
        if not self.whorl or not all(0 <= share <= 1 for share in (*self.whorl, self.lobes)):
            raise ValueError(f"a Spire's whorl and lobes are shares from 0 to 1: {self}")

    @property
    def radius(self) -> float:
        """Roughly how far the crown spreads from the trunk, in blocks."""
        return max(self.outline)


@dataclass(frozen=True)
class Fronds:
    """A crown for a `Species`, made of leaves that arch out from the top of the trunk, as on a palm.

    `length` is how far they reach, from 2 to 4 blocks. Longer ones would decay, being too far from wood.
    """

    length: int = 4

    def __post_init__(self) -> None:
        check_number("Fronds(length=...)", self.length, 2, 4)

    @property
    def radius(self) -> float:
        """Roughly how far the crown spreads from the trunk, in blocks."""
        return self.length


@dataclass(frozen=True, repr=False)
class Species:
    """How a kind of tree looks, and where `Wilds` plants it.

    - `name`: shown in the tree's facts.
    - `bark`: the log or wood block of its trunk and limbs.
    - `leaves`: pairs of leaf blocks, (in shade, in light). Each tree takes one pair.
    - `heights`: its usual least and greatest height, within 5 to 40 blocks.
    - `fork`: the share of its height at which the crown begins, from 0 to 0.8.
    - `crown`: `Boughs`, `Fronds` or a `Spire`.
    - `lean`: how far the top of the trunk stands aside from its foot, from 0 to 4 blocks. A `Spire` never leans.
    - `stout`: whether the trunk is two blocks thick and has roots, once the tree has reached its usual heights.
    - `altitude`: where it is commonest in a wood, from 0 (low ground and by water) to 1 (high ground).

    `SPECIES` holds the bundled ones by name. Their usual heights and shapes are:

    - `oak`, 12-16: a broad dome.
    - `old oak`, 16-20: a trunk two blocks thick, with roots and forked limbs.
    - `birch`, 12-16: slim and oval.
    - `spruce`, 17-25: a cone of lobed whorls.
    - `pine`, 13-18: flat clumps on a tall, leaning stem.
    - `willow`, 11-14: hanging strands.
    - `poplar`, 14-19, and `cypress`, 11-16: columns.
    - `cherry`, 10-13: wide, in pink blossom.
    - `fruit`, 6-8, and `olive`, 7-9: low and round.
    - `palm`, 10-14: fronds on a leaning stem.
    - `acacia`, 8-11: a flat top.
    - `jungle`, 17-22, and `mangrove`, 10-14: wide crowns with hanging strands.
    """

    name: str
    bark: str
    leaves: tuple[tuple[str, str], ...]
    heights: tuple[int, int]
    fork: float
    crown: Boughs | Fronds | Spire
    lean: float = 0.0
    stout: bool = False
    altitude: float = 0.5

    def __post_init__(self) -> None:
        if not tables.logs()[block(self.bark).id]:
            raise ValueError(f"the bark of {self.name} must be a log or wood, which feeds leaves, not {self.bark!r}")
        pairs = self.leaves
        if not pairs or not all(len(pair) == 2 and all(tables.leaves()[block(n).id] for n in pair) for pair in pairs):
            raise ValueError(f"the leaves of {self.name} must be pairs of leaf blocks, not {pairs!r}")
        if not LEAST_HEIGHT <= self.heights[0] <= self.heights[1] <= GREATEST_HEIGHT:
            raise ValueError(f"heights run upward within {LEAST_HEIGHT} to {GREATEST_HEIGHT}, not {self.heights}")
        if not (0 <= self.fork <= 0.8 and 0 <= self.altitude <= 1 and 0 <= self.lean <= 4):
            raise ValueError(f"{self.name} needs a fork from 0 to 0.8, an altitude from 0 to 1 and a lean from 0 to 4")

    def scale(self, height: int) -> float:
        """The factor by which the lengths of its crown are multiplied for a tree of `height` blocks."""
        return _FIXED_WIDTH + (1 - _FIXED_WIDTH) * 2 * height / sum(self.heights)

    def radius(self, height: int) -> float:
        """Roughly how far its crown spreads at a height."""
        return self.crown.radius * self.scale(height)

    def __repr__(self) -> str:
        return self.name
