"""What a settlement or a row tells the parts of its plots about their ground and their neighbours."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from hearth.geometry import Box
from hearth.kernel import Fact, Site

#: A shade is the number by which a building picks among its style's palettes. All but a landmark's count from 0.
LANDMARK_SHADE = -1
#: In blocks: what a lot of limited depth leaves beside the open end of a row, for eaves and a chimney.
ROW_END = 3
#: In blocks: the ground must fall this far below a building's own, for it to get a lower storey.
LEAST_FALL = 2


class Allotment(NamedTuple):
    """The ground that is given to one plot, and which of its style's palettes its building takes."""

    ground: Box
    shade: int


class Frontage(NamedTuple):
    """The width of a building in a row, the sides on which it shares a wall, and the depth of its lot."""

    width: int
    party: tuple[str, ...]
    depth: int | None = None

    @classmethod
    def nth(cls, number: int, count: int, width: int, depth: int | None = None) -> "Frontage":
        """That of one of `count` buildings, numbered from 0 in the west."""
        party = []
        if number > 0:
            party.append("west")
        if number < count - 1:
            party.append("east")
        return cls(width, tuple(party), depth)


class Slope(NamedTuple):
    """The y of the land round a building, in the building's frame: a row of z for each x, from a corner."""

    x0: int
    z0: int
    heights: tuple[tuple[int, ...], ...]

    def height(self, x: int, z: int) -> int:
        """The y of the land in a column. Beyond what is known, it is taken to be above the building's own ground."""
        if 0 <= x - self.x0 < len(self.heights) and 0 <= z - self.z0 < len(self.heights[0]):
            return self.heights[x - self.x0][z - self.z0]
        return 0


def _encode(records: Mapping[str, Allotment] | Mapping[str, Frontage] | Mapping[str, Slope]) -> dict[str, Any]:
    return {plot: record._asdict() for plot, record in records.items()}


def _decode_lots(data: Mapping[str, Any]) -> dict[str, Allotment]:
    return {plot: Allotment(Box(*lot["ground"]), lot["shade"]) for plot, lot in data.items()}


def _decode_frontages(data: Mapping[str, Any]) -> dict[str, Frontage]:
    return {plot: Frontage(each["width"], tuple(each["party"]), each["depth"]) for plot, each in data.items()}


def _decode_slopes(data: Mapping[str, Any]) -> dict[str, Slope]:
    return {name: Slope(each["x0"], each["z0"], tuple(map(tuple, each["heights"]))) for name, each in data.items()}


#: By the id of a building that is to have a lower storey.
SLOPES = Fact[Mapping[str, Slope]]("plots.slopes", _encode, _decode_slopes)
#: By the id of each plot, in scene coordinates.
LOTS = Fact[Mapping[str, Allotment]]("plots.lots", _encode, _decode_lots)
#: By the id of each plot in a row.
FRONTAGES = Fact[Mapping[str, Frontage]]("plots.frontages", _encode, _decode_frontages)


def lots_fact(site: Site, lots: Mapping[str, Allotment], under: str | None = None) -> dict[str, Any]:
    """State `LOTS`, given in a composite's frame and by each plot's path from the composite or from `under`."""
    parent = under or site.id
    return LOTS.stating(
        {f"{parent}/{path}": Allotment(site.frame.box(lot.ground), lot.shade) for path, lot in lots.items()}
    )


def frontages_fact(site: Site, frontages: Mapping[str, Frontage]) -> dict[str, Any]:
    """State `FRONTAGES`, given by the names of a row's plots."""
    return FRONTAGES.stating({f"{site.id}/{name}": frontage for name, frontage in frontages.items()})


def slope_fact(site: Site, name: str, slope: Slope) -> dict[str, Any]:
    """State `SLOPES` for the child of some name."""
    return SLOPES.stating({f"{site.id}/{name}": slope})


def slope_at(site: Site) -> Slope | None:
    """The land round a building, if its plot asks it for a lower storey."""
    return (site.fact(SLOPES) or {}).get(site.id)


def shade_at(site: Site) -> int | None:
    """The shade of the plot that a component belongs to; None outside any."""
    lots = site.fact(LOTS) or {}
    plot = _enclosing_plot(site, lots)
    return lots[plot].shade if plot else None


def lots_at(site: Site, near: Box) -> tuple[Box | None, list[Box]]:
    """In a component's frame: the lot that it belongs to, if any, and the others that have columns in a box."""
    lots = site.fact(LOTS) or {}
    plot = _enclosing_plot(site, lots)
    to_local = site.frame.inverse()
    columns = site.frame.box(near).layers(0)
    others = [lot.ground for name, lot in lots.items() if name != plot and lot.ground.layers(0).overlaps(columns)]
    return to_local.box(lots[plot].ground) if plot else None, [to_local.box(ground) for ground in others]


def frontage_at(site: Site) -> Frontage | None:
    """The frontage of the plot that a component belongs to; None outside a row."""
    frontages = site.fact(FRONTAGES) or {}
    plot = _enclosing_plot(site, frontages)
    return frontages[plot] if plot else None


def _enclosing_plot(site: Site, plots: Mapping[str, object]) -> str | None:
    path = site.id
    while path and path not in plots:
        path = path.rpartition("/")[0]
    return path or None


#: The term of an entrance that leads into nothing, as a prop's does. Its plot is finished without a path.
NO_DOOR = "no_door"
