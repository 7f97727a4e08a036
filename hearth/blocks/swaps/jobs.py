"""Which blocks can stand in for which."""

from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from hearth.blocks import tables
from hearth.blocks.neighbours.support import dependent
from hearth.blocks.neighbours.survival import FIELD_PLANTS, RULES
from hearth.blocks.registry import KINDS

#: Among stand-ins: the blocks of the same shape, light and needs, such as all other stairs.
TWINS = "twins"
#: Among stand-ins: the plain full blocks that walls are made of.
CUBES = "cubes"


class Job(NamedTuple):
    """The stand-ins for some blocks, best first. Each text has patterns of names; the nearest in looks wins."""

    blocks: str
    doing_it: tuple[str, ...]
    #: These only fill the place: they do not count as a block that a room needs.
    otherwise: tuple[str, ...] = ()


_BRIGHT_CUBES = ("shroomlight glowstone ochre_froglight", "jack_o_lantern", "sea_lantern *_froglight waxed_copper_bulb")
_DIM_LIGHTS = ("soul_lantern", "soul_torch", "soul_wall_torch", "candle *_candle")
_SMALL_LIGHTS = ("lantern", "torch", "wall_torch")
#: A pumpkin comes before the Nether's lights, which are harder to get than the lamp that was banned.
_LIGHTS = (*_SMALL_LIGHTS, "jack_o_lantern", *_BRIGHT_CUBES, "end_rod", *_DIM_LIGHTS)
_TABLES = ("fletching_table cartography_table", "loom", "crafting_table", "smithing_table")
_SOILS = "dirt coarse_dirt rooted_dirt moss_block grass_block podzol"
_LOGS = "*_log *_wood *crimson_stem *warped_stem *_hyphae"
_SMALL_PLANTS = " ".join(FIELD_PLANTS)

#: The first that matches a block counts.
_JOBS = (
    # Lights
    Job("potted_* flower_pot", (TWINS,), ("air",)),
    Job("candle *_candle", (TWINS, "torch", "lantern", "soul_lantern"), ("air",)),
    Job("*campfire lava_cauldron", ("campfire", "lantern", "torch", "soul_campfire", *_BRIGHT_CUBES), ("air",)),
    Job("*lantern torch wall_torch soul_*torch end_rod", _LIGHTS),
    Job("glow_lichen", ("torch", "wall_torch"), ("air",)),
    # Storage and work
    Job("chest trapped_chest ender_chest *shulker_box", ("barrel", "chest", "trapped_chest", TWINS)),
    Job("barrel", ("chest", "trapped_chest"), ("beehive", "note_block", CUBES)),
    Job("*furnace smoker", ("furnace", "smoker", "blast_furnace", "campfire", "soul_campfire"), (CUBES,)),
    Job("*_table loom", (*_TABLES, "lectern"), (CUBES,)),
    Job("brewing_stand", ("lectern", "cauldron", "composter", *_TABLES), ("flower_pot", "air")),
    Job("lectern", ("cartography_table", "bookshelf", *_TABLES), (CUBES,)),
    Job("*bookshelf", ("*bookshelf", *_TABLES, "lectern"), (CUBES,)),
    Job("*anvil grindstone stonecutter", (TWINS, "grindstone", "stonecutter", "anvil", *_TABLES), (CUBES,)),
    Job("*cauldron composter hopper", ("water_cauldron", "cauldron", "composter"), ("stripped_*_log", CUBES)),
    Job("beehive bee_nest jukebox note_block", ("note_block", "bookshelf", CUBES)),
    # Ways through, and what closes them
    Job("*_bed *_door *_stairs *_slab *_fence_gate", (TWINS,)),
    Job("ladder", ()),
    Job("*_pane iron_bars", ("*_pane", "iron_bars", "glass *_stained_glass"), ("mangrove_roots", CUBES)),
    Job("glass *_glass", ("glass *_stained_glass", CUBES)),
    Job("*_fence *_wall", (TWINS, "*_fence *_wall", "iron_bars")),
    Job("chain lightning_rod", ("spruce_fence", "*_fence", "iron_bars", "*_wall"), ("air",)),
    # Ground and plants
    Job("grass_block", ("moss_block", _SOILS, CUBES)),
    Job("dirt_path farmland", ("coarse_dirt", "packed_mud", CUBES)),
    Job("moss_block", (_SOILS, CUBES)),
    Job("*dirt podzol mycelium mud muddy_mangrove_roots", ("dirt coarse_dirt", _SOILS, CUBES)),
    Job(_LOGS, (_LOGS, "*bamboo_block", CUBES)),
    Job("*_leaves", (TWINS,), ("moss_block", CUBES)),
    Job("wheat carrots potatoes beetroots", ("wheat carrots potatoes beetroots",), ("short_grass fern", "air")),
    Job("*azalea", (TWINS, "*_leaves"), ("air",)),
    Job("sweet_berry_bush pink_petals *_mushroom dead_bush", (TWINS, "short_grass fern"), ("air",)),
    Job(_SMALL_PLANTS, (TWINS,), ("air",)),
    Job("*vine* sugar_cane cactus bamboo lily_pad *seagrass kelp* *dripleaf* cocoa *_roots snow", (), ("air",)),
    Job(
        "*_coral *_fan *_fungus nether_wart nether_sprouts *_crop *_stem *_bud *_cluster chorus_* sculk_vein",
        (),
        ("air",),
    ),
    # Ornaments
    Job("bell", ("lantern",), ("air",)),
    Job("decorated_pot", ("terracotta", CUBES)),
    Job("*cake sea_pickle *_skull *_head *_egg conduit heavy_core", ("flower_pot",), ("air",)),
    Job(
        "*_trapdoor *_carpet *_banner *_sign *_button *_plate tripwire_hook cobweb pointed_dripstone",
        (TWINS,),
        ("air",),
    ),
    Job("honey_block soul_sand *sculk_sensor sculk_shrieker", (CUBES,)),
)
_GLOWING_CUBE = Job("", (*_BRIGHT_CUBES, "lantern", "torch"))
_CUBE = Job("", (CUBES,))
_ANY_OTHER = Job("", (TWINS,))

_BUILDING_BLOCKS = (
    "*_planks bamboo_mosaic stripped_*_log *_wool *_concrete *terracotta *stone *bricks *_tiles *granite *diorite "
    "*andesite *tuff *deepslate *basalt *prismarine smooth_quartz quartz_block purpur_block waxed_*cut_copper calcite "
    "packed_mud dripstone_block clay hay_block"
)
#: These are used only where a user names them: they hurt, change with time, need power to open, or are treasure.
#: A wall is easier to get than the one fence that is not of wood.
_NEVER_UNASKED = (
    "infested_* reinforced_* petrified_* gilded_* lodestone glowstone grindstone pointed_dripstone iron_door "
    "iron_trapdoor *wither_rose *_weighted_* copper_* cut_copper* exposed_* weathered_* oxidized_* *_glazed_* "
    "nether_brick_fence"
)


def _matches(name: str, patterns: str) -> bool:
    return bool(tables.named(*patterns.split())[KINDS[name].default])


def is_cube(name: str) -> bool:
    return bool(tables.full_cube()[KINDS[name].default])


@cache
def job_of(name: str) -> Job:
    glows = is_cube(name) and KINDS[name].emission > 0
    if glows and KINDS[name].emission >= KINDS["soul_torch"].emission:
        return _GLOWING_CUBE
    listed = (job for job in _JOBS if any(fnmatchcase(name, pattern) for pattern in job.blocks.split()))
    return next(listed, _CUBE if is_cube(name) else _ANY_OTHER)


@cache
def _physics(name: str) -> tuple[object, ...]:
    """What two blocks must share in order to behave alike in every state."""
    kind = KINDS[name]
    needs = next((each for each in RULES if tables.named(*each)[kind.default]), None)
    return kind.layout, kind.shape_run, kind.emission, kind.opacity, needs if dependent()[kind.default] else None


def are_twins(name: str, other: str) -> bool:
    return KINDS[name].shape_run == KINDS[other].shape_run and _physics(name) == _physics(other)


def stand_ins(name: str, patterns: str) -> list[str]:
    """The blocks that one text of a job offers for a block."""
    if patterns == TWINS:
        offered = [each for each in KINDS if are_twins(name, each)]
    else:
        offered = _named(_BUILDING_BLOCKS if patterns == CUBES else patterns)
    return [each for each in offered if each in patterns.split() or not _matches(each, _NEVER_UNASKED)]


@cache
def _named(patterns: str) -> list[str]:
    chosen = tables.named(*patterns.split())
    return [name for name, kind in KINDS.items() if chosen[kind.default]]
