"""Models of the game over plain blocks: light, walking, airtightness and connection to the ground.

They know nothing of scenes, and ignore entities. Each module states its model and its limits. This package is private:
programs use only the names in docs/api.md.
"""

from hearth.physics.floating import floating
from hearth.physics.light import block_light, sky_light
from hearth.physics.sealing import air_from, gaps
from hearth.physics.walking import Reach, WalkMap

__all__ = ["Reach", "WalkMap", "air_from", "block_light", "floating", "gaps", "sky_light"]
