"""WorldEdit 7.3's `//paste -e`, of a Sponge schematic of version 2 or 3."""

import nbtlib
import numpy as np

from game.blocks import VOID, loaded
from game.world import Entity, plus


def paste(world, path, standing_at):
    """Every cell but structure void is written, and a container that is replaced spills nothing."""
    root = nbtlib.load(path)
    body = root.get("Schematic", root)
    offset = tuple(map(int, body.get("Offset", (0, 0, 0))))
    if body["Version"] == 3:
        blocks, data = body["Blocks"], body["Blocks"]["Data"]
        low = entity_origin = plus(standing_at, offset)
    else:
        assert body["Version"] == 2
        blocks, data = body, body["BlockData"]
        low = plus(standing_at, [int(body.get("Metadata", {}).get(f"WEOffset{axis}", 0)) for axis in "XYZ"])
        # Here Offset is where the copy was made, and the positions of entities include it.
        entity_origin = plus(low, [-each for each in offset])

    palette = {
        int(place): loaded(text, body["DataVersion"], world.version).number for text, place in blocks["Palette"].items()
    }
    shape = [int(body[side]) & 0xFFFF for side in ("Height", "Length", "Width")]
    cells = np.array([palette[place] for place in _varints(data)], np.uint16).reshape(shape).transpose(2, 0, 1)
    world.overwrite(low, cells, cells != VOID.number)
    for each in blocks.get("BlockEntities", ()):
        world.block_entities[plus(low, each["Pos"].tolist())] = _nbt(each)
    for each in body.get("Entities", ()):
        world.entities.append(Entity.of(_nbt(each), plus(entity_origin, each["Pos"].unpack())))


def _nbt(entry):
    fields = entry.get("Data", {key: value for key, value in entry.items() if key not in ("Id", "Pos")})
    return nbtlib.Compound({**fields, "id": entry["Id"]})


def _varints(data):
    number = shift = 0
    for byte in data.tobytes():
        number |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            yield number
            number = shift = 0
