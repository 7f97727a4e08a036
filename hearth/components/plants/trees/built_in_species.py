"""The tree species that come with Hearth."""

from collections.abc import Mapping
from types import MappingProxyType

from hearth.components import Boughs, Fronds, Species, Spire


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
    Species(
        name="palm",
        bark="jungle_wood",
        leaves=_leaves("jungle"),
        heights=(10, 14),
        fork=0.75,
        crown=Fronds(length=4),
        lean=2.2,
        altitude=0.1,
    ),
    Species(
        name="acacia",
        bark="acacia_wood",
        leaves=_leaves("acacia"),
        heights=(8, 11),
        fork=0.45,
        crown=Boughs(limbs=3, reach=(4.0, 2.8), clump=(3.0, 1.0), rise=0.9),
        lean=1.8,
        altitude=0.6,
    ),
    Species(
        name="jungle",
        bark="jungle_wood",
        leaves=_leaves("jungle", "mangrove jungle"),
        heights=(17, 22),
        fork=0.55,
        crown=Boughs(limbs=6, reach=(5.0, 3.0), clump=(3.0, 1.5), rise=0.4, strands=4),
        stout=True,
    ),
    Species(
        name="mangrove",
        bark="mangrove_wood",
        leaves=_leaves("mangrove"),
        heights=(10, 14),
        fork=0.4,
        crown=Boughs(limbs=6, reach=(4.0, 2.4), clump=(2.7, 1.8), strands=4),
        lean=1.6,
        altitude=0.1,
    ),
)

SPECIES: Mapping[str, Species] = MappingProxyType({species.name: species for species in _BUNDLED})
