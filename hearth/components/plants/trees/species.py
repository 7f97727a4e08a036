"""Tree species as data. Lengths are in blocks for a tree of the species' mean height, and scale with height."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from hearth.blocks import block, tables
from hearth.ranges import check_number
from hearth.styles.naming import checked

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


@dataclass(frozen=True, repr=False)
class Species:
    """How a kind of tree looks, and where `Wilds` plants it.

    - `name`: shown in the tree's facts.
    - `bark`: the log or wood block of its trunk and limbs.
    - `leaves`: pairs of leaf blocks, (in shade, in light). Each tree takes one pair.
    - `heights`: its usual least and greatest height, within 5 to 40 blocks.
    - `fork`: the share of its height at which the crown begins, from 0 to 0.8.
    - `crown`: a `Boughs` or a `Spire`.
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
    """

    name: str
    bark: str
    leaves: tuple[tuple[str, str], ...]
    heights: tuple[int, int]
    fork: float
    crown: Boughs | Spire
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


def _leaves(*pairs: str) -> tuple[tuple[str, str], ...]:
    """Pairs of leaf blocks from text: "oak azalea" is oak in shade and azalea in light, and "oak" is oak for both."""
    return tuple((f"{pair.split()[0]}_leaves", f"{pair.split()[-1]}_leaves") for pair in pairs)


_OAK = _leaves("oak azalea", "dark_oak oak", "oak")
_BUNDLED = (
    Species(
        name="oak",
        bark="oak_wood",
        leaves=_OAK,
        heights=(12, 16),
        fork=0.3,
        crown=Boughs(limbs=7, reach=(4.2, 2.2), clump=(3.0, 2.4)),
        lean=1.2,
        altitude=0.2,
    ),
    Species(
        name="old oak",
        bark="oak_wood",
        leaves=_OAK[:2],
        heights=(16, 20),
        fork=0.28,
        crown=Boughs(limbs=9, reach=(6.2, 3.2), clump=(2.8, 2.0)),
        stout=True,
        altitude=0.3,
    ),
    Species(
        name="birch",
        bark="birch_wood",
        leaves=_leaves("birch"),
        heights=(12, 16),
        fork=0.34,
        crown=Boughs(limbs=7, reach=(1.9, 1.0), clump=(1.9, 2.1), rise=0.7),
    ),
    Species(
        name="spruce",
        bark="spruce_wood",
        leaves=_leaves("spruce", "spruce", "dark_oak"),
        heights=(17, 25),
        fork=0.17,
        crown=Spire(outline=(5.0, 3.9, 2.5, 0.9), whorl=(1.0, 0.72, 0.45), lobes=0.18),
        altitude=0.85,
    ),
    Species(
        name="pine",
        bark="spruce_wood",
        leaves=_leaves("spruce"),
        heights=(13, 18),
        fork=0.48,
        crown=Boughs(limbs=5, reach=(4.0, 2.2), clump=(2.6, 1.3), rise=0.25),
        lean=1.8,
        altitude=0.8,
    ),
    Species(
        name="willow",
        bark="oak_wood",
        leaves=_leaves("azalea"),
        heights=(11, 14),
        fork=0.38,
        crown=Boughs(limbs=6, reach=(4.6, 2.8), clump=(2.6, 1.9), rise=0.7, strands=6),
        lean=1.2,
        altitude=0.0,
    ),
    Species(
        name="poplar",
        bark="oak_wood",
        leaves=_OAK[:1],
        heights=(14, 19),
        fork=0.16,
        crown=Spire(outline=(1.4, 2.3, 2.3, 1.9, 1.4, 0.7), lobes=0.1),
        altitude=0.1,
    ),
    Species(
        name="cypress",
        bark="spruce_wood",
        leaves=_leaves("spruce", "dark_oak"),
        heights=(11, 16),
        fork=0.08,
        crown=Spire(outline=(1.3, 2.0, 1.8, 1.4, 1.1, 0.4), lobes=0.1),
        altitude=0.4,
    ),
    Species(
        name="cherry",
        bark="cherry_wood",
        leaves=_leaves("cherry"),
        heights=(10, 13),
        fork=0.32,
        crown=Boughs(limbs=5, reach=(4.2, 2.4), clump=(2.9, 1.9), strands=2),
        lean=1.4,
        altitude=0.25,
    ),
    Species(
        name="fruit",
        bark="oak_wood",
        leaves=_leaves("azalea flowering_azalea"),
        heights=(6, 8),
        fork=0.35,
        crown=Boughs(limbs=3, reach=(1.6, 1.3), clump=(2.0, 1.6)),
        altitude=0.2,
    ),
    Species(
        name="olive",
        bark="acacia_wood",
        leaves=_leaves("birch", "birch azalea"),
        heights=(7, 9),
        fork=0.28,
        crown=Boughs(limbs=4, reach=(2.9, 2.0), clump=(2.2, 1.5)),
        lean=1.2,
        altitude=0.3,
    ),
)

SPECIES: Mapping[str, Species] = MappingProxyType({species.name: species for species in _BUNDLED})


def species_named(species: Species | str) -> Species:
    """The bundled species with a name, or the `Species` that is passed."""
    if isinstance(species, Species):
        return species
    return SPECIES[checked("species", str(species), SPECIES)]
