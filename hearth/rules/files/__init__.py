"""Judging a file that has no contracts, such as one that another player saved.

A fault would break, fall, flow or burn when pasted or on the next update, or shuts a player out. A note is true but
ordinary in what players build. By rule:

- `blocks.states`. Fault: a block, property or value that the file's version lacks, once for each kind of block. Note:
  arms, corners and distances that an update would change; a block entity out of place.
- `blocks.pairs`. Fault: half a door, bed or tall plant. Note: half a double chest; halves that differ in a property.
- `blocks.support`. Fault: what would break, fall or decay, even if the builder forced it there. Note: a covered path or
  farmland; a vine that loses only some faces; leaves near a log with `distance=7`.
- `blocks.growth`. Fault: crops in the dark; a mushroom by a lamp. Note: a mushroom in daylight.
- `blocks.floating`. Always a note.
- `water.contained`. Fault: fluid that would start to flow. Note: a running stream that could take a further way.
- `fire.contained`. Fault: fire or lava that reaches a block that burns. Note: lava beside blocks that do not, such as
  signs.
- `walk.access`. Fault: a bed that cannot be reached or is covered; a blocked door that is the only way to a bed, chest,
  crafting table or furnace. Note: other blocked doors and furniture.
- `light.dark`. Fault: an unlit bed with floor within 2 on which monsters spawn by day. Note: other such floor.

The player may come from any side, so a house needs no ground. A block from after 1.21.1 is judged as the most similar
block of 1.21.1.
"""

from hearth.rules.files.examination import Examination, Examined, examine

__all__ = ["Examination", "Examined", "examine"]
