"""Reading a world from a save's region files, and writing a made-up one as a save."""

import io
import zlib
from collections import defaultdict
from itertools import product

import numpy as np
from nbtlib import Byte, Compound, Double, File, Int, IntArray, List, LongArray, String

from game.blocks import JAVA_1_21_1, PALETTE, UNREAD, entry_text, loaded
from game.world import FLOOR, HEIGHT, Entity, World, chunk_of, numbers

_SECTOR = 4096  # bytes
_ZLIB = 2
_SECTION = (16, 16, 16)
_SECTION_CELLS = 4096
_SECTION_YS = range(FLOOR // 16, (FLOOR + HEIGHT) // 16)


def read_world(folder, x0, z0, x1, z1):
    """The chunks of an area and one more all round, as the oldest game that can paste Hearth's files opens them."""
    xs, zs = range((x0 >> 4) - 1, (x1 >> 4) + 2), range((z0 >> 4) - 1, (z1 >> 4) + 2)
    chunks = {(x, z): _read_chunk(folder / "region", x, z) for x, z in product(xs, zs)}
    version = max(JAVA_1_21_1, *(int(chunk.get("DataVersion", 0)) for chunk in chunks.values()))
    world = World(xs[0] * 16, zs[0] * 16, xs[-1] * 16 + 15, zs[-1] * 16 + 15, version)
    for (x, z), chunk in chunks.items():
        if chunk.get("Status") not in ("full", "minecraft:full"):
            world.window((x * 16, FLOOR, z * 16), (16, HEIGHT, 16))[...] = UNREAD.number
            continue
        for section in chunk["sections"]:
            if "block_states" in section and int(section["Y"]) in _SECTION_YS:
                cells = _unpacked(section["block_states"], chunk["DataVersion"], version)
                world.window((x * 16, int(section["Y"]) * 16, z * 16), _SECTION)[...] = cells
        world.block_entities |= {tuple(int(each[axis]) for axis in "xyz"): each for each in chunk["block_entities"]}
        entities = _read_chunk(folder / "entities", x, z).get("Entities", ())
        world.entities += [Entity.of(each, each["Pos"]) for each in entities]
    return world


def write_world(world, folder):
    """Save a world that is made of whole chunks."""
    box, version = world.box, Int(world.version)
    blocks, entities = {}, {}
    for x, z in product(range(box.x0 >> 4, (box.x1 >> 4) + 1), range(box.z0 >> 4, (box.z1 >> 4) + 1)):
        sections = [_section(y, world.window((x * 16, y * 16, z * 16), _SECTION)) for y in _SECTION_YS]
        held = [
            Compound({**nbt, **dict(zip("xyz", map(Int, position), strict=True))})
            for position, nbt in world.block_entities.items()
            if chunk_of(position) == (x, z)
        ]
        blocks[x, z] = {
            "DataVersion": version,
            "xPos": Int(x),
            "yPos": Int(_SECTION_YS[0]),
            "zPos": Int(z),
            "Status": String("minecraft:full"),
            "sections": List[Compound](sections),
            "block_entities": List[Compound](held),
        }
        living = [_entity_nbt(each) for each in world.entities if each.chunk == (x, z)]
        entities[x, z] = {"DataVersion": version, "Position": IntArray([x, z]), "Entities": List[Compound](living)}
    _write_chunks(folder / "region", blocks)
    _write_chunks(folder / "entities", entities)


def _locate(folder, x, z):
    """The file of a chunk, and where its entry is in the header."""
    return folder / f"r.{x >> 5}.{z >> 5}.mca", 4 * (x % 32 + z % 32 * 32)


def _read_chunk(folder, x, z):
    path, entry = _locate(folder, x, z)
    if not path.exists():
        return {}
    with path.open("rb") as file:
        file.seek(entry)
        if not (sector := int.from_bytes(file.read(3))):
            return {}
        file.seek(sector * _SECTOR)
        body = file.read(int.from_bytes(file.read(4)))
    assert body[0] == _ZLIB
    return File.parse(io.BytesIO(zlib.decompress(body[1:])))


def _write_chunks(folder, chunks):
    files = defaultdict(lambda: bytearray(2 * _SECTOR))
    for (x, z), root in chunks.items():
        File(root).write(plain := io.BytesIO())
        body = bytes([_ZLIB]) + zlib.compress(plain.getvalue())
        sectors = -(-(len(body) + 4) // _SECTOR)
        path, entry = _locate(folder, x, z)
        files[path][entry : entry + 4] = (len(files[path]) // _SECTOR).to_bytes(3) + bytes([sectors])
        files[path] += (len(body).to_bytes(4) + body).ljust(sectors * _SECTOR, b"\0")
    folder.mkdir(parents=True)
    for path, content in files.items():
        path.write_bytes(content)


def _shifts(palette):
    """Where each cell starts within a long, and how many bits it has."""
    bits = max(4, (len(palette) - 1).bit_length())
    return np.arange(64 // bits, dtype=np.uint64) * np.uint64(bits), bits


def _unpacked(states, written_in, game_version):
    palette = numbers(loaded(entry_text(entry), written_in, game_version) for entry in states["palette"])
    if len(palette) == 1:
        return palette[0]
    shifts, bits = _shifts(palette)
    places = np.asarray(states["data"]).astype(np.uint64)[:, None] >> shifts & np.uint64((1 << bits) - 1)
    return palette[places.ravel()[:_SECTION_CELLS]].reshape(_SECTION).transpose(2, 0, 1)


def _section(y, cells):
    palette, places = np.unique(cells.transpose(1, 2, 0).ravel(), return_inverse=True)
    states = Compound({"palette": List[Compound]([_entry(PALETTE[number]) for number in palette])})
    if len(palette) > 1:
        shifts, _ = _shifts(palette)
        rows = np.pad(places, (0, -len(places) % len(shifts))).astype(np.uint64).reshape(-1, len(shifts))
        states["data"] = LongArray((rows << shifts).sum(axis=1).astype(np.int64))
    biomes = Compound({"palette": List[String](["minecraft:plains"])})
    return Compound({"Y": Byte(y), "block_states": states, "biomes": biomes})


def _entry(block):
    entry = Compound({"Name": String(f"minecraft:{block.name}")})
    if block.properties:
        entry["Properties"] = Compound({key: String(value) for key, value in block.properties.items()})
    return entry


def _entity_nbt(entity):
    return Compound({**entity.nbt, "id": String(f"minecraft:{entity.kind}"), "Pos": List[Double](entity.position)})
