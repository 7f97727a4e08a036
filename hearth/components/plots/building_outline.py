"""What a plot needs to know of the building that it is to hold."""

from collections.abc import Mapping
from typing import NamedTuple

from hearth.components.foundations.groundwork import MARGIN
from hearth.geometry import Box, Pos, Region
from hearth.kernel import Contract, Site


def solid_box(contract: Contract) -> Box:
    """The box of a building itself. Its envelope also leaves room for ornament, which gives way to neighbours."""
    return contract.bounds or contract.envelope or Box(0, 0, 0, 0, 0, 0)


class Outline(NamedTuple):
    """Everything is relative to the cell before the building's entrance."""

    base: Region
    reserve: Box
    #: That cell in the building's own frame, and the names of its two ports.
    door: Pos
    base_port: str
    entrance_port: str
    #: The walls that it shares, by the names of their ports.
    party_walls: Mapping[str, Region]

    @classmethod
    def of(cls, site: Site, contract: Contract) -> "Outline":
        base, door = (
            next((port for port in contract.ports if port.kind == kind), None) for kind in ("base", "entrance")
        )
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
        walls = {port.name: port.anchors.moved(-x, -y, -z) for port in party}
        return cls(base.anchors.moved(-x, -y, -z), reserve.moved(-x, -y, -z), (x, y, z), base.name, door.name, walls)
