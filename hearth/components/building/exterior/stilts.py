"""The posts under a raised floor, the steps up to it, and the gallery that runs round it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from hearth.components.building.exterior.addition import Addition
from hearth.components.building.exterior.columns import built_at, cells_at, free_between
from hearth.components.building.exterior.sketch import Sketch
from hearth.components.building.parts.floor import Podium
from hearth.components.building.parts.porch import Stoop
from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.components.common.masks import squarely_spread
from hearth.components.common.palette_lookup import palette_at
from hearth.environment.masks import flooded_from
from hearth.geometry import SIDES, Box, Pos, Region, shifted
from hearth.kernel import Build
from hearth.toolkit.stamps import state_of

#: The y of the lowest floor that a player can walk under.
LOWEST_FLOOR = 2
#: In blocks, along x and z together: no column of a floor is further than this from a post, or from a lamp.
_POST_REACH = 3
_LAMP_REACH = 6
#: In blocks from the front wall: how far back a gallery runs.
_GALLERY_DEPTH = 9
#: In blocks: the least length of a gallery's walk.
_SHORTEST_WALK = 3


def _spaced(candidates: list[Pos], first: list[Pos], reach: int) -> list[Pos]:
    """`first`, and then each candidate that is more than `reach` from all that are chosen."""
    chosen = list(first)
    for x, y, z in candidates:
        if all(abs(x - east) + abs(z - south) > reach for east, _, south in chosen):
            chosen.append((x, y, z))
    return chosen


@dataclass(frozen=True)
class Piles(Podium):
    """Braced posts in place of a plinth of masonry, with lamps between them."""

    type = "plinth.stilts"
    #: The top cells of the posts that stand under those of the walls.
    under_walls: tuple[Pos, ...]

    def realise(self, build: Build, plan: None) -> None:
        palette, bounds = palette_at(build.site), self.cells.bounds
        beneath = self.cells & bounds.layers(bounds.y1)
        posts = _spaced(list(beneath), [top for top in self.under_walls if beneath.has(top)], _POST_REACH)
        build.put(Region.of(posts).swept(Box(0, -bounds.y1, 0, 0, 0, 0)) & self.cells, state_of("post", palette))
        free = beneath - Region.of(posts)
        for side in SIDES:
            braces = free & Region.of([shifted(top, side, -1) for top in posts])
            build.put(braces, state_of("bracket", palette).but(facing=side))
            free -= braces
        inner = [cell for cell in free if all(beneath.has(shifted(cell, side)) for side in SIDES)]
        build.put(_spaced(inner, [], _LAMP_REACH), state_of("lamp", palette))


def piles_for(plan: BuildingPlan, plinth: Region) -> Piles:
    """The posts for the cells that a plinth would fill."""
    faces = (face for face in plan.faces if face.outer and face.level == 0)
    tops = dict.fromkeys(face.frame.pos((x, -2, 0)) for face in faces for x in face.posts)
    return Piles(plinth, plan.base, under_walls=tuple(tops))


@dataclass(frozen=True)
class TimberSteps(Stoop):
    """A platform of boards on posts, and open wooden steps."""

    type = "steps.timber"

    def realise(self, build: Build, plan: None) -> None:
        palette, deck, steps = palette_at(build.site), self.deck, self.steps
        build.put(deck.layers(self.floor), f"{palette.joinery}_planks")
        for x in self.posts or (deck.x0, deck.x1):
            build.put(Box(x, 0, deck.z1, x, self.floor, deck.z1), state_of("post", palette))
        for z in range(steps.z0, steps.z1 + 1):
            y = self.floor - (z - steps.z0)
            row = steps._replace(z0=z, z1=z)
            build.put(row.layers(y), state_of("step^", palette))
            if y > 0:
                build.put(row.layers(y - 1), state_of("bracket", palette))


def plan_gallery(plan: BuildingPlan) -> Addition | None:
    """A railed walk on posts, from the platform at the front door along the walls as far as nothing is in its way."""
    shell, entrance = plan.shell, plan.entrance
    floor = entrance.volume.ground_floor
    house = built_at(shell, floor)
    platform = np.zeros_like(house)
    platform[shell.window(entrance.deck)[::2]] = True
    free = free_between(shell, floor, floor + 2)  # it may pass over a low yard
    free[:, : max(0, entrance.deck.z0 - _GALLERY_DEPTH - shell.box.z0)] = False
    passable = squarely_spread(house) & ~house & ~squarely_spread(~(free | house | platform))
    walk = flooded_from(platform, passable)
    if np.count_nonzero(walk & ~platform) < _SHORTEST_WALK:
        return None
    boards = squarely_spread(walk) & free
    rail = cells_at(shell, boards & ~walk, floor)
    footed = set(cells_at(shell, free_between(shell, 0, floor), floor))
    corners = [cell for cell in _corners(rail) if cell in footed]
    posts = _spaced([cell for cell in rail if cell in footed], corners, _POST_REACH)
    lamps = _spaced(posts, [], _LAMP_REACH)
    sketch = Sketch(shell)
    for cell in cells_at(shell, boards, floor):
        sketch.fill("post" if cell in posts else "{joinery}_planks", cell)
    for x, _, z in posts:
        sketch.fill("post" if (x, floor, z) in lamps else "fence", Box(x, 0, z, x, floor - 1, z))
    for cell in rail:
        sketch.fill("fence", shifted(cell, "up"))
    for cell in lamps:
        sketch.fill("lantern", shifted(cell, "up", 2))
    sketch.reserve()
    # All that is under it becomes the building's base, so that a footing levels the ground there.
    shell.reserve(Region.of(cells_at(shell, boards, 0)).swept(Box(0, 0, 0, 0, floor + 1, 0)))
    way = Region.of(cells_at(shell, walk, floor + 1))
    return Addition("balcony.gallery", [sketch], way)


def _corners(rail: list[Pos]) -> Iterator[Pos]:
    """The cells at which a rail turns."""
    cells = set(rail)
    for cell in rail:
        north, east, south, west = (shifted(cell, side) in cells for side in SIDES)
        if (north or south) and (east or west):
            yield cell
