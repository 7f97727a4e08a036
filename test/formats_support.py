"""Readers that share no code with Hearth. Each gives blocks and block entities by position, and the data version."""

import io
import json
import zipfile
from gzip import GzipFile
from itertools import product

import litemapy
import nbtlib
from cli_support import invoke

from hearth.formats import Schematic, Verbatim
from hearth.formats.litematic import decode_litematic, encode_litematic
from hearth.formats.nbt import read_nbt

AIR = ("minecraft:air", ())
VOID = ("minecraft:structure_void", ())


def hearth(*arguments, code=0):
    result = invoke(*arguments, code=code)
    return json.loads(result.stdout) if "--json" in arguments else result.output


def outside(path):
    reader = {".litematic": _litematic, ".schem": _sponge, ".nbt": _structure_file, ".zip": _pack}[path.suffix.lower()]
    blocks, carried, version = reader(path)
    return {pos: state for pos, state in blocks.items() if state != VOID}, carried, int(version)


def played(path):
    """What a pack's function places, tile by tile, after checking that the chunks are loaded for each."""
    with zipfile.ZipFile(path) as pack:
        assert json.loads(pack.read("pack.mcmeta"))["pack"]["pack_format"] == 48
        (function,) = [name for name in pack.namelist() if name.endswith(".mcfunction")]
        commands = [line.split() for line in pack.read(function).decode().splitlines() if not line.startswith("#")]
        loaded, tiles = set(), []
        for command, verb, *rest in commands:
            numbers = [int(word[1:]) for word in rest if word.startswith("~")]
            if command == "forceload":
                (loaded.add if verb == "add" else loaded.remove)(tuple(numbers))
                continue
            assert (command, verb) == ("place", "template")
            namespace, name = rest[0].split(":")
            root = nbtlib.File.parse(GzipFile(fileobj=io.BytesIO(pack.read(f"data/{namespace}/structure/{name}.nbt"))))
            (x, _, z), (width, _, depth) = numbers, root["size"]
            assert max(root["size"]) <= 48
            assert any(x0 <= x and z0 <= z and x + width <= x1 and z + depth <= z1 for x0, z0, x1, z1 in loaded)
            tiles.append((numbers, root))
    assert not loaded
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
    highs = [(each.max_schem_x(), each.max_schem_y(), each.max_schem_z()) for each in regions]
    low, high = list(map(min, zip(*lows, strict=True))), list(map(max, zip(*highs, strict=True)))
    blocks = dict.fromkeys(product(*(range(b - a + 1) for a, b in zip(low, high, strict=True))), AIR)
    carried = {}
    for region, corner in zip(regions, lows, strict=True):
        for x, y, z in region.block_positions():
            if (state := region[x, y, z]).id != "minecraft:air":
                pos = (region.x + x - low[0], region.y + y - low[1], region.z + z - low[2])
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
    return encode_litematic(Verbatim.of(volume, name))


def read_litematic(data):
    return Schematic.of(decode_litematic(read_nbt(data)))
