"""Scenes to and from files: a schematic for the game, and beside it a .hearth companion with the structure."""

from hearth.formats.materials import Material
from hearth.formats.upgrading.schematic_file import SchematicFile, load_schematic
from hearth.persistence.companion import CompanionError
from hearth.persistence.export import Exported, InvalidScene, export_scene
from hearth.persistence.file_check import FileReport, check_file
from hearth.persistence.scene_loading import load_scene, semantic_digest
from hearth.persistence.scene_materials import count_materials
from hearth.persistence.terrain_loading import load_terrain

__all__ = [
    "CompanionError",
    "Exported",
    "FileReport",
    "InvalidScene",
    "Material",
    "SchematicFile",
    "check_file",
    "count_materials",
    "export_scene",
    "load_scene",
    "load_schematic",
    "load_terrain",
    "semantic_digest",
]
