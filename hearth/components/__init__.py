"""The components that come with Hearth. They use nothing that an outside package could not."""

from hearth.components.adapters.footing import Footing
from hearth.components.building.building import Building
from hearth.components.building.fixtures import bell, hanging_sign, hoist, ornament
from hearth.components.building.parts.doors import ArchedDoor, Door, FramedDoor, GlazedDoor, ScreenDoor
from hearth.components.building.parts.wall import Wall
from hearth.components.building.parts.windows import (
    ArchedWindow,
    Awning,
    Casement,
    FlowerBox,
    LatticeWindow,
    OrielWindow,
    ShutteredWindow,
    WideWindow,
)
from hearth.components.building.roofs import RoofForm, RoofPlan
from hearth.components.building.volumes import (
    Balcony,
    Chimney,
    Courtyard,
    Fixture,
    LeanTo,
    Link,
    Porch,
    Tower,
    Volume,
    Wing,
)
from hearth.components.building.yards import yard
from hearth.components.furniture.catalogue import FURNITURE
from hearth.components.furniture.lights import LampPost
from hearth.components.furniture.piece import Furniture
from hearth.components.furniture.purpose import Purpose
from hearth.components.furniture.purposes import PURPOSES
from hearth.components.land.pool import Pool
from hearth.components.land.terrain import Terrain
from hearth.components.palettes import palette_at
from hearth.components.plants.grass import Grass, Meadow
from hearth.components.plants.tree import Tree
from hearth.components.site.path import Path
from hearth.components.site.plot import Plot
from hearth.components.site.settlement import Settlement
from hearth.components.site.showcase import Showcase
from hearth.components.site.square import Square
from hearth.components.stamps import Stamp

__all__ = [
    "FURNITURE",
    "PURPOSES",
    "ArchedDoor",
    "ArchedWindow",
    "Awning",
    "Balcony",
    "Building",
    "Casement",
    "Chimney",
    "Courtyard",
    "Door",
    "Fixture",
    "FlowerBox",
    "Footing",
    "FramedDoor",
    "Furniture",
    "GlazedDoor",
    "Grass",
    "LampPost",
    "LatticeWindow",
    "LeanTo",
    "Link",
    "Meadow",
    "OrielWindow",
    "Path",
    "Plot",
    "Pool",
    "Porch",
    "Purpose",
    "RoofForm",
    "RoofPlan",
    "ScreenDoor",
    "Settlement",
    "Showcase",
    "ShutteredWindow",
    "Square",
    "Stamp",
    "Terrain",
    "Tower",
    "Tree",
    "Volume",
    "Wall",
    "WideWindow",
    "Wing",
    "bell",
    "hanging_sign",
    "hoist",
    "ornament",
    "palette_at",
    "yard",
]
