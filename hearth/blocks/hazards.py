"""The blocks, items and entities that can harm a world. The gate denies them, and a prefab leaves them out."""

from typing import Literal

Hazard = Literal["command_blocks", "structure_blocks", "spawners", "tnt", "lava", "operator_items", "click_commands"]

_NAMES: dict[Hazard, tuple[str, ...]] = {
    "command_blocks": ("command_block", "chain_command_block", "repeating_command_block", "command_block_minecart"),
    "structure_blocks": ("structure_block", "jigsaw", "test_block", "test_instance_block"),
    "spawners": ("spawner", "trial_spawner", "spawner_minecart"),
    "tnt": ("tnt", "tnt_minecart", "end_crystal", "fireball", "wither_skull", "wither", "ender_dragon", "creeper"),
    "lava": ("lava", "lava_bucket"),
    "operator_items": ("barrier", "light", "debug_stick", "knowledge_book"),
}
#: The kind of hazard that each name is.
HAZARDS = {name: hazard for hazard, names in _NAMES.items() for name in names}
#: Blocks of the game that no ordinary build needs, and why not.
DOUBTFUL_BLOCKS = {
    **dict.fromkeys(("bedrock", "end_portal_frame", "reinforced_deepslate"), "cannot be mined in the ordinary way"),
    **dict.fromkeys(("end_portal", "end_gateway"), "carries players away"),
    "vault": "hands out loot to every player",
}
