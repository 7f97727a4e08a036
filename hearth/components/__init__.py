"""The components that come with Hearth. They use nothing that an outside package could not."""

from hearth.components.adapters.footing import Footing
from hearth.components.building.building import Building
from hearth.components.building.door import Door
from hearth.components.building.floor import Floor
from hearth.components.building.materials import Materials
from hearth.components.building.roof import GableRoof
from hearth.components.building.room import Room
from hearth.components.building.stairs import Stairs
from hearth.components.building.wall import Wall
from hearth.components.building.windows import ShutteredWindow, WideWindow
from hearth.components.furniture.lights import LampPost, Lantern
from hearth.components.furniture.pieces import Bed, Fitting
from hearth.components.land.pool import Pool
from hearth.components.land.terrain import Terrain
from hearth.components.plants.grass import Grass, Meadow
from hearth.components.plants.tree import Tree
from hearth.components.site.path import Path
from hearth.components.site.plot import Plot
from hearth.components.site.settlement import Settlement
from hearth.components.site.square import Square

__all__ = [
    "Bed",
    "Building",
    "Door",
    "Fitting",
    "Floor",
    "Footing",
    "GableRoof",
    "Grass",
    "LampPost",
    "Lantern",
    "Materials",
    "Meadow",
    "Path",
    "Plot",
    "Pool",
    "Room",
    "Settlement",
    "ShutteredWindow",
    "Square",
    "Stairs",
    "Terrain",
    "Tree",
    "Wall",
    "WideWindow",
]
