"""Guessing from its content which version of the game a file is from, if it names none or a wrong one."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from nbtlib import Compound

from hearth.blocks.upgrades import upgraded
from hearth.formats.legacy.flattening import flattened, signs_of_age
from hearth.formats.palette import entry_parts
from hearth.formats.raw_schematic import DATA_VERSION, RawSchematic

#: Minecraft Java 1.12.2, the last in which blocks had data values.
LAST_OLD_VERSION = 1343
#: The snapshot of 1.13 that ended them.
_FIRST_FLAT_VERSION = 1451
#: The last releases before a change that can be seen in a schematic, by data version and newest first.
_RELEASES = {
    DATA_VERSION: "1.21.1",
    3700: "1.20.4",
    3578: "1.20.2",
    3337: "1.19.4",
    2586: "1.16.5",
    2230: "1.15.2",
    1631: "1.13.2",
}
#: Tags that the game stopped writing, and the last of those releases that wrote them.
_OLD_TAGS = {"Count": 3700, "Text1": 3337, "Motive": 2586, "UUIDMost": 2230}


def in_true_version(content: RawSchematic, implied: int) -> RawSchematic:
    """Upgrade what is from before 1.13, and find the version of what names none.

    `implied` is the data version that the layout of the file suggests, or 0.
    """
    if content.data_version >= _FIRST_FLAT_VERSION:
        return content
    claimed = content.data_version if content.data_version > 0 else implied
    tags = list(_compounds_in([*content.block_entities.values(), *content.entities]))
    age = signs_of_age(content.palette)
    has_old_items = any("Count" in tag and "Damage" in tag for tag in tags)
    if age > 0 or has_old_items or (age == 0 and 0 < claimed < _FIRST_FLAT_VERSION):
        return flattened(content)
    if claimed >= _FIRST_FLAT_VERSION:
        return replace(content, data_version=claimed)
    # Some tools write the data version of 1.12.2 on blocks of any version.
    wrong = "The source is marked as older than its blocks." if claimed else "The source names no data version."
    version = _last_version_for(content.palette, tags)
    if version == DATA_VERSION and not claimed:
        return replace(content, data_version=0)
    notice = f"{wrong} It is now marked as {_RELEASES[version]}, the last version that its content suits."
    return replace(content, data_version=version, losses=[*content.losses, notice])


def _last_version_for(palette: list[Compound], tags: list[Compound]) -> int:
    if any("id" in tag and ("count" in tag or "components" in tag) for tag in tags):  # items of 1.20.5 or later
        return DATA_VERSION
    limits = [version for key, version in _OLD_TAGS.items() if any(key in tag for tag in tags)]
    return min([*limits, *map(_last_version_with, palette)])


def _last_version_with(entry: Compound) -> int:
    name, properties = entry_parts(entry)

    def read_as(version: int) -> tuple[str, list[str | None]]:
        # A property that is left out says nothing, since a file that was written by hand leaves out many.
        new_name, new_properties = upgraded(name, properties, version)
        return new_name, [new_properties.get(key) for key in properties]

    return next((version for version in _RELEASES if read_as(version) == read_as(0)), DATA_VERSION)


def _compounds_in(tags: Iterable[object]) -> Iterator[Compound]:
    for tag in tags:
        if isinstance(tag, Compound):
            yield tag
            yield from _compounds_in(tag.values())
        elif isinstance(tag, list):
            yield from _compounds_in(tag)
