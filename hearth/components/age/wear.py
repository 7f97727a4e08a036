"""Wear: stains and moss where water runs, faded roofs, and steps that feet have worn."""

import numpy as np

from hearth.blocks import State, tables
from hearth.components.age import materials
from hearth.components.age.fabric import Fabric
from hearth.components.age.grids import beneath, beside_any, top_of, towards
from hearth.environment.hashing import Values
from hearth.geometry.keys import Mask

#: The kinds of part that are walked on.
PAVING = ("path", "steps", "approach", "forecourt", "yard", "bridge", "jetty")
#: In blocks: how high damp rises from the ground, and how far a stain runs down from an eave or a sill.
_RISING_DAMP = 4.5
_LONGEST_STREAK = 4
#: How damp a block must be to get a stain, a darker stain, and moss.
_STAIN = 0.55
_DARK_STAIN = 1.15
_MOSS = 0.8


def roofing(fabric: Fabric) -> Mask:
    """The blocks of roofs. In a building with no such parts, those that cover its rooms and lie under the sky."""
    roofs = fabric.of("roof", "dormer") & ~fabric.of("wall", "window")
    if roofs.any() or not fabric.of("building").any():
        return roofs
    built = fabric.of("building") & tables.collides()[fabric.before]
    indoors = ~fabric.outdoors & (fabric.before == 0) & (fabric.height > 0)
    sloping = tables.named("*_stairs", "*_slab")[fabric.before]
    top = top_of(built)[:, None]
    return built & (fabric.y >= top - 1) & (fabric.height > 3) & (sloping | indoors.any(axis=1, keepdims=True))


def wear(fabric: Fabric, amount: float) -> None:
    """Weather the outside. An amount of 1 is plain to see, and 2 is a ruin's."""
    roofs = roofing(fabric)
    paving = fabric.of(*PAVING) & (towards(fabric.states, "up") == 0)
    open_air = (fabric.states == 0) & (fabric.outdoors | ~beneath(fabric.solid))
    faces = (beside_any(open_air) | towards(open_air, "up")) & ~roofs & ~paving & ~fabric.of("tree")
    damp = amount * _dampness(fabric, open_air)
    fabric.swap(faces & (damp > _STAIN), materials.stained())
    fabric.swap(faces & (damp > _DARK_STAIN), materials.stained())
    if not fabric.dry:
        fabric.swap(faces & (damp > _MOSS) & (fabric.speckle("moss") < 0.8), materials.mossy())
    cracks = fabric.blotches("cracks", 2.5, 3) + 0.5 * fabric.speckle("cracks")
    fabric.swap(faces & (cracks > 0.85 - 0.2 * amount), materials.cracked())
    _weather_roofs(fabric, roofs, amount)
    _wear_paving(fabric, paving, amount)


def _dampness(fabric: Fabric, open_air: Mask) -> Values:
    """About 1 at the foot of a wall, and less above; more on the north side, and in streaks under what drips."""
    rising = (1 - (fabric.height - 1) / _RISING_DAMP).clip(0, 1)
    shaded = towards(open_air, fabric.north)
    ledges = fabric.solid & towards(open_air, "down")
    streak_lengths = (fabric.speckle("streaks", columns=True) - 0.5) * 2 * _LONGEST_STREAK
    dripping = np.zeros(fabric.box.size, np.bool_)
    below = beside_any(ledges)
    for step in range(_LONGEST_STREAK):
        below = towards(below, "up")
        dripping |= below & (streak_lengths > step)
    return np.asarray(0.85 * rising + 0.3 * shaded + 0.55 * dripping + 0.35 * fabric.blotches("damp", 3.5, 3))


def _weather_roofs(fabric: Fabric, roofs: Mask, amount: float) -> None:
    """Fade the roofs in broad patches, and let moss creep up from the eaves, most on the north slope."""
    surface = roofs & ~beneath(fabric.solid)
    if not surface.any():
        return
    heights = np.broadcast_to(fabric.y, surface.shape)[surface]
    rise = (fabric.y - heights.min()) / max(1, heights.max() - heights.min())
    # Faded trim would break the outline of the roof.
    covering = fabric.holding(*_covering_of(fabric, surface))
    fading = fabric.blotches("fading", 3.2) + 0.45 * fabric.speckle("fading") + 0.25 * rise
    fabric.swap(roofs & covering & (fading > 0.85 - 0.25 * amount), materials.faded())
    if fabric.dry:
        return
    tops = top_of(fabric.solid)
    facing_north = (towards(tops, fabric.north, 1 << 10) < tops)[:, None]
    growth = (
        0.6 * fabric.blotches("roof moss", 3) + 0.3 * fabric.speckle("roof moss") + 0.35 * facing_north - 0.45 * rise
    )
    mossy = surface & covering & (growth > 0.62 - 0.2 * amount)
    fabric.swap(mossy, materials.made_of("mossy_cobblestone"))
    thick = mossy & (growth > 0.8 - 0.2 * amount) & ~fabric.holding("*_slab")
    fabric.set(thick, "moss_block")


def _covering_of(fabric: Fabric, surface: Mask) -> list[str]:
    """The names of the blocks that lie more in the middle of the roofs than along their edges."""
    columns = surface.any(axis=1)
    edge = (beside_any(~columns) & columns)[:, None]
    kinds = tables.block_ids()[fabric.states]
    names = []
    for kind in np.unique(kinds[surface]).tolist():
        cells = surface & (kinds == kind)
        state_id = int(fabric.states[cells][0])
        material = materials.material_of(state_id)
        if material and material != materials.commonest_material(fabric.states[surface & edge], ""):
            names.append(State.of(state_id).name)
    return names or ["*_stairs", "*_slab"]


def _wear_paving(fabric: Fabric, paving: Mask, amount: float) -> None:
    """Crack the middle of steps and streets, where people walk, and let moss into their edges."""
    level = paving | towards(paving, "up") | towards(paving, "down")
    edge = paving & beside_any(~level)
    chance = fabric.speckle("paving")
    fabric.swap(paving & ~edge & (chance < 0.4 * amount), materials.cracked())
    if not fabric.dry:
        fabric.swap(edge & (chance < 0.45 * amount), materials.mossy())
