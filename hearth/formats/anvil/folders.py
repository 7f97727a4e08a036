"""Finding the region files of a save from the path that a player gives, or saying which path to give."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hearth.formats.anvil.level import LEVEL, read_level
from hearth.formats.errors import FormatError
from hearth.formats.saved_area import OVERWORLD

_REGION_NAME = re.compile(r"r\.(-?\d+)\.(-?\d+)\.mca", re.IGNORECASE)

_OVERWORLD_REGIONS = "dimensions/minecraft/overworld/region"
_DIMENSION_FOLDER = re.compile(r".*/dimensions/([a-z0-9_.-]+)/([a-z0-9_./-]+)")
_OLD_DIMENSION_FOLDERS = {"DIM-1": "minecraft:the_nether", "DIM1": "minecraft:the_end"}
#: The data version of 1.21.11, the last release that kept the Overworld in the world folder itself.
_LAST_BEFORE_THE_MOVE = 4671
#: These folders hold region files too, but no blocks.
_NOT_LAND = ("entities", "poi")
_ARCHIVES = (".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".xz", ".zst")
_BEDROCK = "{} is a Bedrock Edition world, and only Java Edition worlds can be read"
_OTHER_FORMATS = {
    ".mcr": "from before Minecraft 1.2; open it in later versions of the game, up to 1.18 or newer",
    ".linear": "in a server's own Linear format; convert its regions to .mca files",
}
_MAX_FOLDERS_SEARCHED = 2000
_MAX_NAMED = 4


class RegionFiles(NamedTuple):
    #: In one folder; there is at least one.
    files: list[Path]
    dimension: str
    #: Sentences for the player about which folder or dimension was chosen.
    notices: list[str]

    def entity_files(self) -> list[Path]:
        """The region files that hold the entities of that land."""
        folder = self.files[0].parent
        # Where the region folder is a link, its entities lie beside the link.
        return _regions_in((folder if folder.name == "region" else folder.resolve()).parent / "entities")


def is_world(path: Path) -> bool:
    """Whether a path should be read as a save or a part of one, and not as a schematic."""
    suffixes = (".mca", ".dat", ".dat_old", ".mcworld", *_ARCHIVES, *_OTHER_FORMATS)
    return not path.is_file() or path.suffix.lower() in suffixes


def region_files(path: Path) -> RegionFiles:
    """Find the region files of a world's Overworld, a dimension's folder, a region folder or one .mca file."""
    if not path.exists():
        raise FormatError(f"{path} does not exist")
    if path.is_file():
        _check_region_file(path)
        folders = [path.parent]
    else:
        folders = _land_folders(path)
    if not folders:
        raise FormatError(_why_no_land(path))
    folder = folders[0].resolve()
    if folder.name in _NOT_LAND and folder.with_name("region").is_dir():
        raise FormatError(f"{path} holds no blocks; those are in {folder.with_name('region')}")
    notices = [f"the land is read from {folders[0]}; the game no longer uses {stale}" for stale in folders[1:]]
    if (dimension := _dimension(folder.parent)) != OVERWORLD:
        notices.append(f"this land is not in the Overworld, so paste the result in {dimension}")
    return RegionFiles([path] if path.is_file() else _regions_in(folders[0]), dimension, notices)


def _regions_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        return []
    return sorted(file for file in folder.iterdir() if _REGION_NAME.fullmatch(file.name) and file.is_file())


def _land_folders(path: Path) -> list[Path]:
    """Return the region folder that the game uses, followed by any that an upgrade has left behind."""
    folders = [folder for folder in (path / _OVERWORLD_REGIONS, path / "region") if _regions_in(folder)]
    if len(folders) > 1 and 0 < read_level(path).data_version <= _LAST_BEFORE_THE_MOVE:
        folders.reverse()
    if not folders and _regions_in(path):
        return [path]
    return folders


def _dimension(folder: Path) -> str:
    """The id of the dimension whose `region` lies in a folder."""
    if folder.name in _OLD_DIMENSION_FOLDERS:
        return _OLD_DIMENSION_FOLDERS[folder.name]
    named = _DIMENSION_FOLDER.fullmatch(folder.as_posix())
    return f"{named[1]}:{named[2]}" if named and not (folder / LEVEL).exists() else OVERWORLD


def _check_region_file(file: Path) -> None:
    suffix = file.suffix.lower()
    if suffix == ".mcworld" or (file.name == LEVEL and file.with_name("db").is_dir()):
        raise FormatError(_BEDROCK.format(file))
    if suffix in _ARCHIVES:
        raise FormatError(f"{file} is an archive; unpack it, and give the world's folder, which holds {LEVEL}")
    if suffix in _OTHER_FORMATS:
        raise FormatError(f"{file} is {_OTHER_FORMATS[suffix]}")
    if suffix != ".mca":
        world = next((folder for folder in file.absolute().parents if (folder / LEVEL).is_file()), None)
        raise FormatError(f"{file} holds no land; give the world's folder" + (f", {world}" if world else ""))
    if not _REGION_NAME.fullmatch(file.name):
        raise FormatError(f"{file.name} is not named like a region file; the r.X.Z.mca in its name gives its place")


def _why_no_land(path: Path) -> str:
    """Explain why a folder has no region files, and which folder to give instead."""
    if (path / "db").is_dir():
        return _BEDROCK.format(path)
    for suffix, what in _OTHER_FORMATS.items():
        if any(any(folder.glob(f"r.*{suffix}")) for folder in (path, path / "region", path / _OVERWORLD_REGIONS)):
            return f"{path} is {what}"
    if worlds := list(_land_below(path)):
        names = "".join(f"\n  {folder}" for folder in worlds[:_MAX_NAMED])
        if len(worlds) > _MAX_NAMED:
            names += f"\n  and {len(worlds) - _MAX_NAMED} more"
        if (path / LEVEL).is_file():
            return f"{path} has no Overworld. To build in another of its dimensions, give that folder:{names}"
        return f"{path} is not a world itself. Give the folder of one in it:{names}"
    if (path / LEVEL).is_file():
        return f"{path} holds no region files (r.X.Z.mca), so it has no land yet; play in it first"
    return f"{path} holds no region files (r.X.Z.mca); give the folder of a world, which has {LEVEL} in it"


def _land_below(path: Path) -> Iterator[Path]:
    """Yield the worlds and region folders anywhere under a folder, the shallowest first."""
    waiting = deque([path])
    for _ in range(_MAX_FOLDERS_SEARCHED):
        if not waiting:
            return
        folder = waiting.popleft()
        with suppress(OSError):
            if ((folder / LEVEL).is_file() and _land_folders(folder)) or _regions_in(folder):
                yield folder
            else:
                waiting += sorted(each for each in folder.iterdir() if each.is_dir() and each.name not in _NOT_LAND)
