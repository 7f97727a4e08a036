"""What a whole settlement owes those who walk it."""

from collections.abc import Sequence

from hearth.components.survey.ground_maps import Column
from hearth.components.ways.street_grading import Network
from hearth.geometry import Box, Pos, Region
from hearth.kernel import Requirement, Site
from hearth.rules import accessible, no_dark_corners, route

#: How far below the lowest dry ground a cellar may lie, and how far above the highest street a belfry.
_CELLAR, _BELFRY = 8, 44


def liveable(site: Site, network: Network, start: Pos, exits: Sequence[Column]) -> list[Requirement]:
    """Each route guards itself while building; these walk the whole, and only once the scene is finished."""
    land, known, highest = network.land, site.overview.known, int(network.levels.max()) // 2
    lived_in = Box(
        *land.pos((0, 0), int(land.floor[land.dry].min()) - _CELLAR),
        *land.pos((land.shape[0] - 1, land.shape[1] - 1), known.y1),
    )
    lived_in = lived_in.clipped(known.layers(known.y0, highest + _BELFRY))
    ends = Region.of([land.pos(each, network.levels[each] // 2) for each in exits])
    streets = lived_in.layers(lived_in.y0, max(start[1], ends.bounds.y1, highest) + 5)
    rules = accessible(lived_in, start=start), no_dark_corners(lived_in, start=start)
    return [each.owed_by("scene") for each in (*rules, route(streets, start=start, stops=ends))]
