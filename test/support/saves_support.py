"""Makers of small saved worlds."""

import gzip
import io
import struct
import zlib
from collections import defaultdict
from itertools import product

import lz4.block
import numpy as np
import xxhash
from nbtlib import Byte, Compound, File, Int, List, LongArray, String, parse_nbt


def entry(text):
    name, _, listed = text.partition("[")
    tag = Compound(Name=String(name if ":" in name else f"minecraft:{name}"))
    if listed:
        tag["Properties"] = Compound({k: String(v) for k, v in (pair.split("=") for pair in listed[:-1].split(","))})
    return tag


def palette_before_26_3(texts):
    return List[Compound](map(entry, texts))


def palette_of_26_3(texts):
    """A state that is given without properties is a bare name."""
    old = [entry(text) for text in texts]
    if not any("Properties" in tag for tag in old):
        return List[String](tag["Name"] for tag in old)
    return List[Compound](
        {"id": tag["Name"], "properties": tag["Properties"]} if "Properties" in tag else {"": tag["Name"]}
        for tag in old
    )


def words(places, bits):
    each = 64 // bits
    padded = np.pad(np.asarray(places, np.uint64).ravel(), (0, -np.size(places) % each)).reshape(-1, each)
    return LongArray((padded << np.arange(each, dtype=np.uint64) * np.uint64(bits)).sum(axis=1).view(np.int64))


def ground(top, floor=-64, cover="grass_block"):
    """The block of each layer, from the floor up."""
    return ["bedrock", *["stone"] * (top - floor - 4), *["dirt"] * 3, cover]


SEA = ["bedrock", *["stone"] * 110, *["water"] * 16]


def chunk(layers=(), blocks=None, floor=-64, height=384, biome="plains", version=3955, **more):
    """As the game saves one. `blocks` replaces some cells, by x and z within the chunk and the world's y."""
    layers = [*layers, *["air"] * (height - len(layers))]
    sections = [Compound(Y=Byte(floor // 16 - 1))]  # it holds only light
    for low in range(floor, floor + height, 16):
        rows = layers[low - floor : low - floor + 16]
        cells = {(y - low, z, x): text for (x, y, z), text in (blocks or {}).items() if low <= y < low + 16}
        texts = list(dict.fromkeys([*rows, *cells.values()]))
        states = Compound(palette=(palette_of_26_3 if version >= 5006 else palette_before_26_3)(texts))
        if len(texts) > 1:
            places = np.repeat([texts.index(row) for row in rows], 256).reshape(16, 16, 16)
            for at, text in cells.items():
                places[at] = texts.index(text)
            states["data"] = words(places, max(4, (len(texts) - 1).bit_length()))
        biomes = Compound(palette=List[String]([biome if ":" in biome else f"minecraft:{biome}"]))
        sections.append(Compound(Y=Byte(low // 16), block_states=states, biomes=biomes))
    root = {"DataVersion": Int(version), "Status": String("minecraft:full"), "yPos": Int(floor // 16)}
    return Compound({**root, "sections": List[Compound](sections), **more})


def entity_chunk(*entities):
    return Compound(DataVersion=Int(3955), Entities=List[Compound](map(parse_nbt, entities)))


def lz4_stream(plain, block_size=4096):
    """As lz4-java writes it, but with every other block stored as it is."""
    stream = b""
    for number, start in enumerate(range(0, len(plain), block_size)):
        block = plain[start : start + block_size]
        method, packed = (0x16, block) if number % 2 else (0x26, lz4.block.compress(block, store_size=False))
        checksum = xxhash.xxh32_intdigest(block, 0x9747B28C) & 0xFFFFFFF
        stream += b"LZ4Block" + struct.pack("<BIII", method, len(packed), len(block), checksum) + packed
    return stream + b"LZ4Block\x16" + bytes(12)


def packed(root, compression=2):
    File(root).write(stream := io.BytesIO())
    return {1: gzip.compress, 2: zlib.compress, 3: bytes, 4: lz4_stream}[compression](stream.getvalue())


def square(side, root, at=(0, 0)):
    """The same chunk at each place of a square."""
    return dict.fromkeys(product(range(at[0], at[0] + side), range(at[1], at[1] + side)), root)


def save(world, chunks, folder="region", compression=2):
    """Write the region files for some chunks, each a compound or its packed bytes. Returns the last file."""
    (world / folder).mkdir(parents=True, exist_ok=True)
    regions, done = defaultdict(lambda: bytearray(8192)), {}
    for (x, z), root in chunks.items():
        if id(root) not in done:
            done[id(root)] = root if isinstance(root, bytes) else packed(root, compression)
        record = (len(done[id(root)]) + 1).to_bytes(4) + bytes([compression]) + done[id(root)]
        data, slot, sectors = regions[x // 32, z // 32], 4 * (x % 32 + 32 * (z % 32)), -(-len(record) // 4096)
        data[slot : slot + 4] = (len(data) // 4096).to_bytes(3) + bytes([sectors])
        data += record.ljust(4096 * sectors, b"\0")
    for (x, z), data in regions.items():
        (file := world / folder / f"r.{x}.{z}.mca").write_bytes(data)
    return file


def level(world, data="{}"):
    world.mkdir(parents=True, exist_ok=True)
    File({"Data": parse_nbt(data)}).save(world / "level.dat", gzipped=True)
    return world / "level.dat"
