"""Reading the data version and the spawn from a world's level.dat. A world can be read without it."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from nbtlib import Compound, Int

from hearth.formats.encoding.nbt import field, read_nbt, triple
from hearth.formats.errors import FormatError

LEVEL = "level.dat"


class LevelData(NamedTuple):
    #: 0 if it is not known.
    data_version: int = 0
    #: As x, z.
    spawn: tuple[int, int] | None = None


def read_level(world: Path) -> LevelData:
    """Read the level.dat in a folder. If it is missing or damaged, return the defaults."""
    try:
        data = field(read_nbt((world / LEVEL).read_bytes()), "Data", Compound)
        return LevelData(int(field(data, "DataVersion", Int, Int(0))), _spawn(data))
    except (OSError, FormatError):
        return LevelData()


def _spawn(data: Compound) -> tuple[int, int] | None:
    with suppress(FormatError):
        if "spawn" in data:  # from 1.21.9
            x, _, z = triple(field(data, "spawn", Compound), "pos")
            return x, z
        return int(field(data, "SpawnX", Int)), int(field(data, "SpawnZ", Int))
    return None
