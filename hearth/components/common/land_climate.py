"""How land tells the buildings on it what its climate is."""

from hearth.geometry import Pos
from hearth.kernel import Port, Site

_CLIMATE = "climate"


def climate_port(climate: str, at: Pos) -> Port:
    """The port by which land states its climate. It is a port because a fact would reach only the land's own parts."""
    return Port.at(_CLIMATE, _CLIMATE, at, capacity=0, terms={_CLIMATE: climate})


def climate_at(site: Site) -> str | None:
    """The climate of the scene's land; None if there is no land that states one."""
    return next((port.terms[_CLIMATE] for port in site.overview.ports(_CLIMATE).values()), None)
