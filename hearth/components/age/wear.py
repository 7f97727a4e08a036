"""Wear: stains and moss where water runs, faded roofs, and steps that feet have worn."""

import numpy as np

from hearth.blocks import tables
from hearth.components.age import materials
from hearth.components.age.columns import beneath, top_of
from hearth.components.age.grid import AgeingGrid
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


def wear_walls(grid: AgeingGrid, amount: float) -> None:
    """Weather the walls and the paving. An amount of 1 is plain to see, and 2 is a ruin's."""
    roofs = roof_blocks(grid)
    paving = grid.of(*PAVING) & (towards(grid.states, "up") == 0)
    open_air = (grid.states == 0) & (grid.outdoors | ~beneath(grid.solid))
    faces = (alongside(open_air) | towards(open_air, "up")) & ~roofs & ~paving & ~grid.of("tree")
    damp = amount * _dampness(grid, open_air) + 0.5 * max(0.0, amount - 1)
    grid.swap(faces & (damp > _STAIN), materials.stained())
    grid.swap(faces & (damp > _DARK_STAIN), materials.stained())
    if not grid.dry:
        exposed = 0.06 * (grid.height - 2).clip(0, 8)  # higher up, the wind dries a wall
        grid.swap(faces & (damp - exposed > _MOSS) & (grid.noise.speckle("moss") < 0.8), materials.mossy())
    cracks = grid.noise.blotches("cracks", 2.5, 3) + 0.5 * grid.noise.speckle("cracks")
    grid.swap(faces & (cracks > 0.85 - 0.2 * amount), materials.cracked())
    _run_cracks(grid, faces & grid.of("wall"), amount)
    _wear_paving(grid, paving, amount)


def _run_cracks(grid: AgeingGrid, walls: Mask, amount: float) -> None:
    """From the sills of some windows, a crack runs down the wall in steps."""
    sills = walls & towards(grid.of("window"), "up")
    starts = sills & (grid.noise.speckle("crack starts") < 0.3 * amount)
    cracks = starts
    for number, side in enumerate(SIDES):
        tip = starts & ((grid.x + grid.z + grid.box.x0 + grid.box.z0) % 2 == number // 2)
        for _ in range(_CRACK_STEPS):
            aside = towards(tip, side) & walls
            tip = towards(aside, "up") & walls
            cracks = cracks | aside | tip
    for table in (materials.cracked(), materials.stained(), materials.stained()):
        grid.swap(cracks, table)


def _dampness(grid: AgeingGrid, open_air: Mask) -> Values:
    """About 1 at the foot of a wall, and less above; more on the north side, and in streaks under what drips."""
    rising = (1 - (grid.height - 1) / _RISING_DAMP).clip(0, 1)
    shaded = towards(open_air, grid.north)
    ledges = grid.solid & towards(open_air, "down")
    streak_lengths = (grid.noise.speckle("streaks", columns=True) - 0.5) * 2 * _LONGEST_STREAK
    dripping = np.zeros(grid.box.size, np.bool_)
    below = alongside(ledges)
    for step in range(_LONGEST_STREAK):
        below = towards(below, "up")
        dripping |= below & (streak_lengths > step)
    return np.asarray(0.85 * rising + 0.3 * shaded + 0.55 * dripping + 0.35 * grid.noise.blotches("damp", 3.5, 3))


def wear_roofs(grid: AgeingGrid, amount: float) -> None:
    """Fade the roofs from the ridge down, and let moss creep up from the eaves, most on the north slope."""
    roofs = roof_blocks(grid)
    surface = roofs & grid.solid & ~beneath(grid.solid)
    tops = top_of(surface)
    rise = np.zeros(tops.shape)
    for columns in roof_columns(grid, surface):
        rise[columns] = (tops[columns] - tops[columns].min()) / max(1, int(np.ptp(tops[columns])))
    # Faded trim would break the outline of the roof.
    covering = roofs & _covering(grid, surface)
    fading = 0.8 * grid.noise.blotches("fading", 4.5) + 0.15 * grid.noise.speckle("fading") + 0.4 * rise[:, None]
    grid.swap(covering & (fading > 0.85 - 0.3 * amount), materials.faded())
    if grid.dry:
        return
    facing_north = towards(np.where(tops < 0, grid.box.size[1], tops), grid.north) < tops
    growth = 0.7 * grid.noise.blotches("roof moss", 4) + 0.25 * grid.noise.speckle("roof moss")
    growth = growth + (0.3 * facing_north - 0.6 * rise)[:, None]
    mossy = covering & ~beneath(grid.full) & (growth > 0.5 - 0.25 * amount) & ~grid.holding("moss_block")
    stony = ~tables.burns()[grid.states]  # not wood or thatch
    grid.swap(mossy & stony, materials.remade_in("mossy_cobblestone"))
    grid.set(mossy & surface & (growth > 0.75 - 0.25 * amount) & ~grid.holding("*_slab"), "moss_block")


def _covering(grid: AgeingGrid, surface: Mask) -> Mask:
    """The cubes, stairs and slabs that are not of the material which edges the roofs, unless all of them are."""
    columns = columns_with(surface)
    edges = surface & alongside(~columns)[:, None]
    trim = materials.commonest_material(grid.states[edges], "")
    shaped = grid.full | grid.holding("*_stairs", "*_slab")
    if trim == materials.commonest_material(grid.states[surface & ~edges], ""):
        return shaped & ~edges
    is_trim: Mask = materials.remade_in(trim or "stone")[grid.states] == grid.states
    return shaped & ~is_trim


def _wear_paving(grid: AgeingGrid, paving: Mask, amount: float) -> None:
    """Crack the middle of steps and streets, where people walk, and let moss into their edges."""
    level = paving | towards(paving, "up") | towards(paving, "down")
    edge = paving & alongside(~level)
    chance = grid.noise.speckle("paving")
    grid.swap(paving & ~edge & (chance < 0.4 * amount), materials.cracked())
    if not grid.dry:
        grid.swap(edge & (chance < 0.45 * amount), materials.mossy())
