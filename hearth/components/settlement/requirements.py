"""The requirements on a settlement as a whole: it can be walked, it is lit, and its roads lead out."""

from collections.abc import Sequence

from hearth.components.survey.ground_maps import Column
from hearth.components.ways.street_grading import Network
from hearth.geometry import Box, Pos, Region
from hearth.kernel import Requirement, Site
from hearth.rules import accessible, no_dark_corners, route

_DEEPEST_CELLAR = 8  # blocks below the lowest dry ground
_HIGHEST_BELFRY = 44  # blocks above the highest street
_STREET_HEADROOM = 5  # blocks


def settlement_requirements(site: Site, network: Network, start: Pos, exits: Sequence[Column]) -> list[Requirement]:
    """Return requirements that walk the whole settlement from `start`.

    They are checked only when the scene is finished. While it is being built, each path checks its own route.
    """
    land = network.land
    known = site.overview.known
    highest_street = int(network.levels.max()) // 2
    low_corner = land.pos((0, 0), int(land.floor[land.dry].min()) - _DEEPEST_CELLAR)
    high_corner = land.pos((land.shape[0] - 1, land.shape[1] - 1), known.y1)
    lived_in = Box(*low_corner, *high_corner).clipped(known.layers(known.y0, highest_street + _HIGHEST_BELFRY))
    road_ends = Region.of([land.pos(column, network.levels[column] // 2) for column in exits])
    streets = lived_in.layers(lived_in.y0, max(start[1], road_ends.bounds.y1, highest_street) + _STREET_HEADROOM)
    requirements = [
        accessible(lived_in, start=start),
        no_dark_corners(lived_in, start=start),
        route(streets, start=start, stops=road_ends),
    ]
    return [requirement.owed_by("scene") for requirement in requirements]
