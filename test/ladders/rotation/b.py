"""A reference for turning and mirroring a block state, by renaming the directions in its properties."""

MIRROR = {"east": "west", "west": "east", "left": "right", "right": "left"}
CLOCKWISE = {"north": "east", "east": "south", "south": "west", "west": "north", "x": "z", "z": "x"}
FLAT_RAILS = ["north_south", "east_west", "north_east", "north_west", "south_east", "south_west"]


def renamed(properties, words):
    result = {}
    for key, value in properties.items():
        parts = [words.get(part, part) for part in value.split("_")]
        # A flat rail joins two sides, and the game spells each pair in one order only.
        if key == "shape" and "_".join(reversed(parts)) in FLAT_RAILS:
            parts.reverse()
        result[words.get(key, key)] = "_".join(parts)
    return result


def turned(name, properties, turns, mirrored):
    result = dict(properties)
    if mirrored:
        result = renamed(result, MIRROR)
    for _ in range(turns):
        result = renamed(result, CLOCKWISE)
    if "rotation" in result:
        # Sixteenths of a circle, clockwise from south, which a mirror leaves in place.
        angle = int(result["rotation"])
        result["rotation"] = str(((-angle if mirrored else angle) + 4 * turns) % 16)
    return result
