"""The components that come with Hearth, and the base classes for writing your own."""

# These come first and in this order, because the built-in instances below import them from this package.
# isort: off
from hearth.components.common.palette_lookup import PALETTE, palette_at
from hearth.components.foundations.groundwork import Groundwork
from hearth.components.foundations.protocol import Footing
from hearth.components.furniture.piece import Furniture
from hearth.components.furniture.purpose import Purpose
from hearth.components.building.forms.footprint import Footprint, FootprintPlan
from hearth.components.building.forms.roof_form import RoofForm, RoofPlan
from hearth.components.plants.trees.species import Boughs, Fronds, Species, Spire
from hearth.components.building.forms.stair_form import Flight, StairForm
from hearth.components.building.forms.wall_finish import WallCells, WallFinish

# isort: on
from hearth.components.amenities.lamp_post import LampPost
from hearth.components.amenities.square_furniture import Signpost, Stall, VillageBell, Well
from hearth.components.building.building import Building
from hearth.components.building.features import Balcony, Chimney, Courtyard, Fixture, Porch, UpperDoor
from hearth.components.building.fittings.fitting import Fitting
from hearth.components.building.fixtures import bell, hanging_sign, hoist, ornament
from hearth.components.building.forms.built_in_footprints import Polygon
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
from hearth.components.building.volumes import LeanTo, Link, Tower, Volume, Wing
from hearth.components.building.yards import yard
from hearth.components.farming.fields import CropField, Hayfield, Orchard
from hearth.components.farming.gardens_and_pens import Garden, Pen
from hearth.components.foundations.built_in_footings import (
    FOOTINGS,
    CutAndFill,
    Plinth,
    RetainedTerrace,
    SteppedFoundation,
    Stilts,
)
from hearth.components.furniture.built_in_pieces import FURNITURE
from hearth.components.furniture.built_in_rooms import PURPOSES
from hearth.components.land.pool import Pool
from hearth.components.land.saved import SavedLand
from hearth.components.land.terrain import Terrain
from hearth.components.plants.small_plants.grass import Grass, Meadow
from hearth.components.plants.small_plants.reeds import Reeds
from hearth.components.plants.small_plants.vines import Vines
from hearth.components.plants.trees.built_in_species import SPECIES
from hearth.components.plants.trees.tree import Tree
from hearth.components.plants.undergrowth.boulder import Boulder
from hearth.components.plants.undergrowth.bush import Bush
from hearth.components.plants.undergrowth.fallen_log import FallenLog
from hearth.components.plants.wilds.wilds import Wilds
from hearth.components.plots.keep_out import KeepOut
from hearth.components.plots.plot import Plot
from hearth.components.plots.row import Row
from hearth.components.plots.showcase import Showcase
from hearth.components.prefab.prefab import Prefab
from hearth.components.settlement.settlement import Pinned, Settlement
from hearth.components.town.town import Town
from hearth.components.ways.arcade import Arcade
from hearth.components.ways.boardwalk import Boardwalk
from hearth.components.ways.bridge import Bridge, Landing
from hearth.components.ways.door_approach import Approach
from hearth.components.ways.footpath import Footpath
from hearth.components.ways.jetty import Jetty
from hearth.components.ways.lane import Lane
from hearth.components.ways.rampart import Rampart
from hearth.components.ways.square import Square
from hearth.toolkit.stamps import Stamp

__all__ = [
    "FOOTINGS",
    "FURNITURE",
    "PALETTE",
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
    "Fitting",
    "Fixture",
    "Flight",
    "Footing",
    "Footpath",
    "Footprint",
    "FootprintPlan",
    "FramedDoor",
    "Fronds",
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
    "Polygon",
    "Pool",
    "Porch",
    "Prefab",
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
    "StairForm",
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
    "WallCells",
    "WallFinish",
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
