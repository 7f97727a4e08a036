"""Makers of files as tools wrote them before 1.13, and a short way to read them."""

import gzip
import io
from pathlib import PurePath

import numpy as np
from nbtlib import ByteArray, Compound, File, Int, List, Short, String, parse_nbt

from hearth.formats import Schematic, decode
from hearth.formats.palette import parsed_entry


def packed(root, name="Schematic"):
    File(root, root_name=name).write(plain := io.BytesIO())
    return gzip.compress(plain.getvalue())


def byte_array(values):
    return ByteArray(np.array(values, np.uint8).ravel().view(np.int8))


def mcedit(blocks, tiles=None, entities=(), **more):
    """`blocks` has an id, or an id and its data, by position. `tiles` and `entities` are SNBT."""
    width, height, length = (max(axis) + 1 for axis in zip(*blocks, strict=True))
    cells = np.zeros((height, length, width, 2), np.uint8)
    for (x, y, z), value in blocks.items():
        cells[y, z, x] = value if isinstance(value, tuple) else (value, 0)
    carried = [{**parse_nbt(text), "x": Int(x), "y": Int(y), "z": Int(z)} for (x, y, z), text in (tiles or {}).items()]
    root = {
        "Width": Short(width),
        "Height": Short(height),
        "Length": Short(length),
        "Materials": String("Alpha"),
        "Blocks": byte_array(cells[..., 0]),
        "Data": byte_array(cells[..., 1]),
        "TileEntities": List[Compound](carried),
        "Entities": List[Compound](map(parse_nbt, entities)),
    }
    return packed(root | more)


def structure(states, tiles=None, **more):
    """A row of blocks along x. `tiles` has SNBT by place in the row."""
    blocks = [Compound(pos=List[Int]([x, 0, 0]), state=Int(x)) for x in range(len(states))]
    for x, text in (tiles or {}).items():
        blocks[x]["nbt"] = parse_nbt(text)
    palette = List[Compound](map(parsed_entry, states))
    return packed({"size": List[Int]([len(states), 1, 1]), "palette": palette, "blocks": List(blocks), **more}, "")


def read(data):
    return decode(data, PurePath("a.schematic"))


def volume_of(data):
    """The blocks of a file in which nothing is wrong."""
    schematic = Schematic.of(read(data))
    assert schematic.problems == []
    return schematic.volume


def row_of(data):
    volume = volume_of(data)
    return [volume.state((x, 0, 0)) for x in range(volume.box.size[0])]
