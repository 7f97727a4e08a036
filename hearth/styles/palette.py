"""`Palette`: the block that a building uses for each role, such as roof, frame or floor."""

from dataclasses import KW_ONLY, dataclass, fields

from hearth.blocks import BlockError, block, tables
from hearth.blocks.families import cut_from
from hearth.blocks.neighbours.support import dependent

#: For each role that names a family rather than a block, a member that must exist.
_MEMBER = {
    "joinery": "{}_planks",
    "floor": "{}_planks",
    "furniture": "{}_planks",
    "shutter": "{}_trapdoor",
    "cloth": "{}_wool",
}
_FALLING = ("*sand", "*gravel", "*_concrete_powder")
#: The roles that have windows set into them.
_WALLS = ("frame", "timber", "infill", "base")


def _check(role: str, name: str, on_ground: bool) -> None:
    """Raise `BlockError` unless a name suits a role. `on_ground` says that the block is laid on firm ground."""
    if role in _MEMBER:
        if not (name.isidentifier() and tables.named(_MEMBER[role].format(name)).any()):
            kind = "a colour, such as red" if role == "cloth" else "a kind of wood, such as spruce"
            raise BlockError(f"{role} takes {kind}, not {name!r}")
        return
    try:
        state = block(name)
    except BlockError as error:
        raise BlockError(f"{role}: {error}") from error
    if role == "foliage":
        if "[" in name or not tables.leaves()[state.id]:
            raise BlockError(f"foliage takes the plain name of leaves, such as oak_leaves, not {name!r}")
        return
    if role == "glass" and tables.named("*_pane", "iron_bars", "*_trapdoor")[state.id]:
        return
    if "[" in name or not tables.full_cube()[state.id]:
        wanted = "a pane or a full block" if role == "glass" else "a full block, from which stairs and slabs follow"
        raise BlockError(f"{role} takes the plain name of {wanted}, not {name!r}")
    if why := why_unfit(role, state.id, on_ground):
        raise BlockError(f"{role}: {name} {why}")


def why_unfit(role: str, state_id: int, on_ground: bool) -> str | None:
    """Why a full block cannot serve in a role, or None if it can."""
    if tables.named(*_FALLING)[state_id]:
        return None if on_ground else "would fall; it suits only paving, or the first of several blocks in base"
    if dependent()[state_id]:
        return "would decay away from a log" if tables.leaves()[state_id] else "would die out of water"
    if tables.named("magma_block")[state_id]:
        return "burns whoever walks on it"
    if role in _WALLS and tables.named("*pumpkin", "jack_o_lantern", "melon", "*shulker_box", "barrier")[state_id]:
        return "does not join panes, so windows would have gaps"
    return None


@dataclass(frozen=True, repr=False)
class Palette:
    """Blocks by role. A list is a gradient from low to high, blended in patches, so keep neighbours close in tone.

    Name full blocks without properties; their stairs and slabs follow. A block that would not last in its role, such
    as sand in a wall or leaves, is refused.

    - `roof`: a list. A block without stairs, such as hay, is laid whole, and soil is planted.
    - `trim`: verges, eaves and ridges. `dressing`: corners, bands, steps and parapets. Each needs stairs and a slab.
    - `infill`, `base`, `chimney`, `paving`, `tiles`: lists for plaster; plinths and stone walls; chimneys; streets;
      kitchen floors.
    - `frame`, `timber`, `dome`, `glass`: one block for posts and beams; log and board walls; domes; panes.
    - `joinery`, `floor`, `furniture`, `shutter`: a wood, such as spruce, for doors, fences and chairs; floorboards;
      tables; shutters. Chairs take another wood where they would match the floor or the tables.
    - `foliage`: the leaves of hedges, arbours and balconies.
    - `cloth`: a list of colours for beds, rugs, awnings and banners.
    """

    name: str = "slate"
    _: KW_ONLY
    roof: tuple[str, ...] = ("deepslate_tiles", "deepslate_bricks", "cobbled_deepslate")
    #: Verges, eaves and ridges. It needs stairs and a slab.
    trim: str = "spruce_planks"
    dome: str = "waxed_oxidized_cut_copper"
    #: Posts and beams.
    frame: str = "stripped_dark_oak_log"
    #: Walls of logs or boards.
    timber: str = "stripped_oak_log"
    infill: tuple[str, ...] = ("diorite", "calcite", "calcite")
    base: tuple[str, ...] = ("mossy_cobblestone", "cobblestone", "stone_bricks", "andesite", "stone")
    #: Quoins, bands, steps and parapets. It needs stairs and a slab.
    dressing: str = "stone_bricks"
    chimney: tuple[str, ...] = ("cobblestone", "stone_bricks", "bricks", "bricks")
    #: Streets and squares, mixed in patches.
    paving: tuple[str, ...] = ("cobblestone", "andesite", "stone", "stone_bricks")
    #: Kitchen floors, laid as a chequer.
    tiles: tuple[str, ...] = ("polished_granite", "polished_diorite")
    glass: str = "gray_stained_glass_pane"
    foliage: str = "flowering_azalea_leaves"
    #: These four are kinds of wood.
    joinery: str = "spruce"
    floor: str = "oak"
    furniture: str = "dark_oak"
    shutter: str = "spruce"
    #: Colours of beds, rugs, awnings and banners.
    cloth: tuple[str, ...] = ("red", "green", "blue")

    def __post_init__(self) -> None:
        for role in fields(self)[1:]:
            value = getattr(self, role.name)
            several = isinstance(role.default, tuple)
            names = (value,) if isinstance(value, str) else value
            listed = isinstance(names, list | tuple) and names and all(isinstance(name, str) for name in names)
            if not listed or not (several or isinstance(value, str)):
                raise BlockError(f"{role.name} takes {'a list of names' if several else 'one name'}, not {value!r}")
            names = tuple(name.strip().removeprefix("minecraft:") for name in names)
            object.__setattr__(self, role.name, names if several else names[0])
            for name in names:
                at_foot = role.name == "base" and name not in (*names[1:], names[-1])
                _check(role.name, name, on_ground=at_foot or role.name == "paving")
        for name, cut in (("trim", self.trim), ("dressing", self.dressing)):
            if not (cut_from(cut, "stairs") and cut_from(cut, "slab")):
                raise BlockError(f"{name}: {cut} has no stairs and slab")

    def __repr__(self) -> str:
        return f"Palette({self.name!r})"


ROLES = tuple(role.name for role in fields(Palette)[1:])
