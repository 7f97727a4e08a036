"""The components that come with Hearth. They use nothing that an outside package could not."""

from hearth.components.adapters.approach import Approach
from hearth.components.adapters.bridge import Bridge, Landing
from hearth.components.adapters.footing import Footing
from hearth.components.adapters.footings import FOOTINGS, CutAndFill, Plinth, RetainedTerrace, SteppedFoundation, Stilts
from hearth.components.adapters.groundwork import Groundwork
from hearth.components.adapters.jetty import Jetty
from hearth.components.building.building import Building
from hearth.components.building.fixtures import bell, hanging_sign, hoist, ornament
from hearth.components.building.parts.doors import ArchedDoor, Door, FramedDoor, GlazedDoor, ScreenDoor
from hearth.components.building.parts.wall import Wall
from hearth.components.building.parts.windows import (
    ArchedWindow,
    Casement,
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
    UpperDoor,
    Volume,
    Wing,
)
from hearth.components.building.yards import yard
from hearth.components.furniture.catalogue import FURNITURE
from hearth.components.furniture.piece import Furniture
from hearth.components.furniture.purpose import Purpose
from hearth.components.furniture.purposes import PURPOSES
from hearth.components.land.pool import Pool
from hearth.components.land.saved import SavedLand
from hearth.components.land.terrain import Terrain
from hearth.components.palettes import palette_at
from hearth.components.plants.boulder import Boulder
from hearth.components.plants.bush import Bush
from hearth.components.plants.fallen_log import FallenLog
from hearth.components.plants.grass import Grass, Meadow
from hearth.components.plants.reeds import Reeds
from hearth.components.plants.species import SPECIES, Boughs, Species, Spire
from hearth.components.plants.tree import Tree
from hearth.components.plants.vines import Vines
from hearth.components.plants.wilds import Wilds
from hearth.components.site.amenities import Signpost, Stall, VillageBell, Well
from hearth.components.site.arcade import Arcade
from hearth.components.site.boardwalk import Boardwalk
from hearth.components.site.fields import CropField, Hayfield, Orchard
from hearth.components.site.keep_out import KeepOut
from hearth.components.site.lamp_post import LampPost
from hearth.components.site.lane import Lane
from hearth.components.site.parcels import Garden, Pen
from hearth.components.site.path import Footpath
from hearth.components.site.plot import Plot
from hearth.components.site.rampart import Rampart
from hearth.components.site.row import Row
from hearth.components.site.settlement import Pinned, Settlement
from hearth.components.site.showcase import Showcase
from hearth.components.site.square import Square
from hearth.components.site.town.town import Town
from hearth.components.stamps import Stamp

__all__ = [
    "FOOTINGS",
    "FURNITURE",
    "PURPOSES",
    "SPECIES",
    "Approach",
    "Arcade",
    "ArchedDoor",
    "ArchedWindow",
    "Balcony",
    "Boardwalk",
    "Boughs",
    "Boulder",
    "Bridge",
    "Building",
    "Bush",
    "Casement",
    "Chimney",
    "Courtyard",
    "CropField",
    "CutAndFill",
    "Door",
    "FallenLog",
    "Fixture",
    "Footing",
    "Footpath",
    "FramedDoor",
    "Furniture",
    "Garden",
    "GlazedDoor",
    "Grass",
    "Groundwork",
    "Hayfield",
    "Jetty",
    "KeepOut",
    "LampPost",
    "Landing",
    "Lane",
    "LatticeWindow",
    "LeanTo",
    "Link",
    "Meadow",
    "Orchard",
    "OrielWindow",
    "Pen",
    "Pinned",
    "Plinth",
    "Plot",
    "Pool",
    "Porch",
    "Purpose",
    "Rampart",
    "Reeds",
    "RetainedTerrace",
    "RoofForm",
    "RoofPlan",
    "Row",
    "SavedLand",
    "ScreenDoor",
    "Settlement",
    "Showcase",
    "ShutteredWindow",
    "Signpost",
    "Species",
    "Spire",
    "Square",
    "Stall",
    "Stamp",
    "SteppedFoundation",
    "Stilts",
    "Terrain",
    "Tower",
    "Town",
    "Tree",
    "UpperDoor",
    "VillageBell",
    "Vines",
    "Volume",
    "Wall",
    "Well",
    "WideWindow",
    "Wilds",
    "Wing",
    "bell",
    "hanging_sign",
    "hoist",
    "ornament",
    "palette_at",
    "yard",
]
