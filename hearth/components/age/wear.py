"""Wear: stains and moss where water runs, faded roofs, and steps that feet have worn."""

import numpy as np

from hearth.blocks import tables
from hearth.components.age import materials
from hearth.components.age.fabric import Fabric
from hearth.components.age.grids import beneath, top_of
from hearth.components.age.roofs import roof_blocks, roof_columns
from hearth.components.common.masks import alongside, columns_with, towards
from hearth.environment.hashing import Values
from hearth.geometry import SIDES
from hearth.geometry.keys import Mask

#: The kinds of part that are walked on.
PAVING = ("path", "steps", "approach", "forecourt", "yard", "bridge", "jetty")
#: In blocks: how high damp rises from the ground, and how far a stain runs down from an eave or a sill.
_RISING_DAMP = 4.5
_LONGEST_STREAK = 4
#: How many times a crack goes one block aside and one down.
_CRACK_STEPS = 2
#: How damp a block must be to get a stain, a darker stain, and moss.
_STAIN = 0.5
_DARK_STAIN = 1.15
_MOSS = 0.8


def wear_walls(fabric: Fabric, amount: float) -> None:
    """Weather the walls and the paving. An amount of 1 is plain to see, and 2 is a ruin's."""
    roofs = roof_blocks(fabric)
    paving = fabric.of(*PAVING) & (towards(fabric.states, "up") == 0)
    open_air = (fabric.states == 0) & (fabric.outdoors | ~beneath(fabric.solid))
    faces = (alongside(open_air) | towards(open_air, "up")) & ~roofs & ~paving & ~fabric.of("tree")
    damp = amount * _dampness(fabric, open_air) + 0.5 * max(0.0, amount - 1)
    fabric.swap(faces & (damp > _STAIN), materials.stained())
    fabric.swap(faces & (damp > _DARK_STAIN), materials.stained())
    if not fabric.dry:
        exposed = 0.06 * (fabric.height - 2).clip(0, 8)  # higher up, the wind dries a wall
        fabric.swap(faces & (damp - exposed > _MOSS) & (fabric.speckle("moss") < 0.8), materials.mossy())
    cracks = fabric.blotches("cracks", 2.5, 3) + 0.5 * fabric.speckle("cracks")
    fabric.swap(faces & (cracks > 0.85 - 0.2 * amount), materials.cracked())
    _run_cracks(fabric, faces & fabric.of("wall"), amount)
    _wear_paving(fabric, paving, amount)


def _run_cracks(fabric: Fabric, walls: Mask, amount: float) -> None:
    """From the sills of some windows, a crack runs down the wall in steps."""
    sills = walls & towards(fabric.of("window"), "up")
    starts = sills & (fabric.speckle("crack starts") < 0.3 * amount)
    cracks = starts
    for number, side in enumerate(SIDES):
        tip = starts & ((fabric.x + fabric.z) % 2 == number // 2)
        for _ in range(_CRACK_STEPS):
            aside = towards(tip, side) & walls
            tip = towards(aside, "up") & walls
            cracks = cracks | aside | tip
    for table in (materials.cracked(), materials.stained(), materials.stained()):
        fabric.swap(cracks, table)


def _dampness(fabric: Fabric, open_air: Mask) -> Values:
    """About 1 at the foot of a wall, and less above; more on the north side, and in streaks under what drips."""
    rising = (1 - (fabric.height - 1) / _RISING_DAMP).clip(0, 1)
    shaded = towards(open_air, fabric.north)
    ledges = fabric.solid & towards(open_air, "down")
    streak_lengths = (fabric.speckle("streaks", columns=True) - 0.5) * 2 * _LONGEST_STREAK
    dripping = np.zeros(fabric.box.size, np.bool_)
    below = alongside(ledges)
    for step in range(_LONGEST_STREAK):
        below = towards(below, "up")
        dripping |= below & (streak_lengths > step)
    return np.asarray(0.85 * rising + 0.3 * shaded + 0.55 * dripping + 0.35 * fabric.blotches("damp", 3.5, 3))


def wear_roofs(fabric: Fabric, amount: float) -> None:
    """Fade the roofs from the ridge down, and let moss creep up from the eaves, most on the north slope."""
    roofs = roof_blocks(fabric)
    surface = roofs & fabric.solid & ~beneath(fabric.solid)
    tops = top_of(surface)
    rise = np.zeros(tops.shape)
    for columns in roof_columns(fabric, surface):
        rise[columns] = (tops[columns] - tops[columns].min()) / max(1, int(np.ptp(tops[columns])))
    # Faded trim would break the outline of the roof.
    covering = roofs & _covering(fabric, surface)
    fading = 0.8 * fabric.blotches("fading", 4.5) + 0.15 * fabric.speckle("fading") + 0.4 * rise[:, None]
    fabric.swap(covering & (fading > 0.85 - 0.3 * amount), materials.faded())
    if fabric.dry:
        return
    facing_north = towards(np.where(tops < 0, fabric.box.size[1], tops), fabric.north) < tops
    growth = 0.7 * fabric.blotches("roof moss", 4) + 0.25 * fabric.speckle("roof moss")
    growth = growth + (0.3 * facing_north - 0.6 * rise)[:, None]
    mossy = covering & ~beneath(fabric.full) & (growth > 0.5 - 0.25 * amount) & ~fabric.holding("moss_block")
    fabric.swap(
        mossy & ~tables.burns()[fabric.states], materials.remade_in("mossy_cobblestone")
    )  # not on wood or thatch
    fabric.set(mossy & surface & (growth > 0.75 - 0.25 * amount) & ~fabric.holding("*_slab"), "moss_block")


def _covering(fabric: Fabric, surface: Mask) -> Mask:
    """The cubes, stairs and slabs that are not of the material which edges the roofs, unless all of them are."""
    columns = columns_with(surface)
    edges = surface & alongside(~columns)[:, None]
    trim = materials.commonest_material(fabric.states[edges], "")
    shaped = fabric.full | fabric.holding("*_stairs", "*_slab")
    if trim == materials.commonest_material(fabric.states[surface & ~edges], ""):
        return shaped & ~edges
    is_trim: Mask = materials.remade_in(trim or "stone")[fabric.states] == fabric.states
    return shaped & ~is_trim


def _wear_paving(fabric: Fabric, paving: Mask, amount: float) -> None:
    """Crack the middle of steps and streets, where people walk, and let moss into their edges."""
    level = paving | towards(paving, "up") | towards(paving, "down")
    edge = paving & alongside(~level)
    chance = fabric.speckle("paving")
    fabric.swap(paving & ~edge & (chance < 0.4 * amount), materials.cracked())
    if not fabric.dry:
        fabric.swap(edge & (chance < 0.45 * amount), materials.mossy())
