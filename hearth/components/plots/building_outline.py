"""The shape of a building as plots and planners see it: its base, its door and the space that it reserves."""

from collections.abc import Mapping
from typing import NamedTuple

from hearth.components.foundations.groundwork import MARGIN
from hearth.geometry import Box, Pos, Region
from hearth.kernel import Contract, Site


def solid_box(contract: Contract) -> Box:
    """Return the box of a building itself. Its envelope also has space for ornament, which neighbours may take."""
    return contract.bounds or contract.envelope or Box(0, 0, 0, 0, 0, 0)


class Outline(NamedTuple):
    """A building's shape. Its regions and boxes have their origin at the cell before the entrance."""

    #: The cells that a footing must bear.
    base: Region
    #: The space that it takes, with a margin for the footing.
    reserve: Box
    #: The cell before the entrance, in the building's own frame.
    door: Pos
    #: The names of its two ports.
    base_port: str
    entrance_port: str
    #: The walls that it shares, by the names of their ports.
    party_walls: Mapping[str, Region]
    #: Where its villagers start, if it has a port of the kind `residents`. Otherwise they stand beside its beds.
    residents: Region | None = None

    @classmethod
    def of(cls, site: Site, contract: Contract) -> "Outline":
        """Return the outline of a building from its contract, or refuse one that cannot stand on a plot."""
        base = next((port for port in contract.ports if port.kind == "base"), None)
        door = next((port for port in contract.ports if port.kind == "entrance"), None)
        if not (base and door and contract.envelope):
            raise site.refusal("contract.offer", "its building needs an envelope, a base and an entrance")
        x, y, z = door.anchors[0]
        solid = solid_box(contract)
        reserve = Box.around([solid.grown(1, up=0, down=0), base.anchors.bounds.grown(MARGIN, up=0, down=0)])
        reserve = reserve.layers(reserve.y0, contract.envelope.y1)
        party = [port for port in contract.ports if port.kind == "party"]
        for port in party:  # its ground ends at a wall that it shares
            plane = port.anchors.bounds.x0
            reserve = reserve._replace(x0=plane + 1) if port.facing == "west" else reserve._replace(x1=plane - 1)
        return cls(
            base=base.anchors.moved(-x, -y, -z),
            reserve=reserve.moved(-x, -y, -z),
            door=(x, y, z),
            base_port=base.name,
            entrance_port=door.name,
            party_walls={port.name: port.anchors.moved(-x, -y, -z) for port in party},
            residents=next(
                (port.anchors.moved(-x, -y, -z) for port in contract.ports if port.kind == "residents"), None
            ),
        )
