"""Data packs, which place a build in a game without mods."""

from hearth.formats.datapack.archive import PACK_FORMAT, SCRIPT_FILE, Pack, pack_of
from hearth.formats.datapack.script import Script, Target, entity_tag

__all__ = ["PACK_FORMAT", "SCRIPT_FILE", "Pack", "Script", "Target", "entity_tag", "pack_of"]
