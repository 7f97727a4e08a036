"""Readers that share no code with Hearth. Each gives blocks and block entities by position, and the data version."""

import io
import json
import zipfile
from gzip import GzipFile
from itertools import product

import litemapy
import nbtlib
from cli_support import invoke

from hearth.formats import RawSchematic, Schematic
from hearth.formats.encoding.nbt import read_nbt
from hearth.formats.schematics.litematic import decode_litematic, encode_litematic

VOID = ("minecraft:structure_void", ())


def hearth(*arguments, code=0):
    result = invoke(*arguments, code=code)
    return json.loads(result.stdout) if "--json" in arguments else result.output


def outside(path):
    reader = {".litematic": _litematic, ".schem": _sponge, ".nbt": _structure_file, ".zip": _pack}[path.suffix.lower()]
    blocks, carried, version = reader(path)
    return {pos: state for pos, state in blocks.items() if state != VOID}, carried, int(version)


def played(path):
    """The structures that a pack without coordinates places, in order, each with its corner."""
    with zipfile.ZipFile(path) as pack:
        steps = [
            name for step in ("blocks", "life") for name in pack.namelist() if name.endswith(f"/{step}.mcfunction")
        ]
        tiles = []
        for _, _, template, *corner in (
            line.split() for step in steps for line in pack.read(step).decode().splitlines()
        ):
            namespace, name = template.split(":")
            root = nbtlib.File.parse(GzipFile(fileobj=io.BytesIO(pack.read(f"data/{namespace}/structure/{name}.nbt"))))
            assert max(root["size"]) <= 48
            tiles.append(([int(word[1:]) for word in corner], root))
    return tiles


def _pack(path):
    blocks, carried = {}, {}
    for low, root in played(path):
        placed, data, version = _structure(root, low)
        blocks |= placed
        carried = {pos: each for pos, each in carried.items() if pos not in placed} | data
    return blocks, carried, version


def _structure_file(path):
    return _structure(nbtlib.load(path), (0, 0, 0))


def _structure(root, low):
    palette = [(each["Name"], tuple(sorted(each.get("Properties", {}).items()))) for each in root["palette"]]
    cells = {tuple(int(a) + b for a, b in zip(each["pos"], low, strict=True)): each for each in root["blocks"]}
    carried = {pos: _fields(each["nbt"]) for pos, each in cells.items() if "nbt" in each}
    return {pos: palette[each["state"]] for pos, each in cells.items()}, carried, root["DataVersion"]


def _litematic(path):
    schematic = litemapy.Schematic.load(str(path))
    regions = list(schematic.regions.values())
    lows = [(each.min_schem_x(), each.min_schem_y(), each.min_schem_z()) for each in regions]
    low, blocks, carried = list(map(min, zip(*lows, strict=True))), {}, {}
    for region, corner in zip(regions, lows, strict=True):
        for x, y, z in region.block_positions():
            pos = (region.x + x - low[0], region.y + y - low[1], region.z + z - low[2])
            if (state := region[x, y, z]).id != "minecraft:air" or pos not in blocks:
                blocks[pos] = (state.id, tuple(sorted(state.properties())))
        for each in region.tile_entities:
            carried[tuple(n + a - b for n, a, b in zip(each.position, corner, low, strict=True))] = _fields(each.data)
    return blocks, carried, schematic.mc_version


def _sponge(path):
    root = nbtlib.load(path)
    body = root.get("Schematic", root)
    holder, palette = body.get("Blocks", body), {}
    for text, number in holder["Palette"].items():
        name, _, listed = text.rstrip("]").partition("[")
        palette[number] = (name, tuple(sorted(tuple(pair.split("=")) for pair in listed.split(",") if pair)))
    states, number, shift = [], 0, 0
    for byte in holder["Data" if "Blocks" in body else "BlockData"].tolist():
        number, shift = number | (byte & 127) << shift, shift + 7
        if byte >= 0:
            states.append(palette[number])
            number = shift = 0
    order = product(range(body["Height"]), range(body["Length"]), range(body["Width"]))
    carried = {tuple(each["Pos"].tolist()): _fields(each.get("Data", each)) for each in holder["BlockEntities"]}
    return {(x, y, z): state for (y, z, x), state in zip(order, states, strict=True)}, carried, body["DataVersion"]


def _fields(compound):
    """As text, which tells a byte from an int."""
    return {key: value.snbt() for key, value in compound.items() if key not in ("id", "Id", "Pos", "x", "y", "z")}


def write_litematic(volume, name):
    return encode_litematic(RawSchematic.of(volume, name))


def read_litematic(data):
    return Schematic.of(decode_litematic(read_nbt(data)))
