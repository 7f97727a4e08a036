"""Positions and the six directions, under the names that block properties use."""

Pos = tuple[int, int, int]

#: The horizontal directions, clockwise from above.
SIDES = ("north", "east", "south", "west")

STEP: dict[str, Pos] = {
    "north": (0, 0, -1),
    "east": (1, 0, 0),
    "south": (0, 0, 1),
    "west": (-1, 0, 0),
    "up": (0, 1, 0),
    "down": (0, -1, 0),
}

OPPOSITE = {"north": "south", "east": "west", "south": "north", "west": "east", "up": "down", "down": "up"}


def turned(direction: str, turns: int) -> str:
    """The direction after some clockwise quarter turns; up and down stay."""
    if direction in ("up", "down"):
        return direction
    return SIDES[(SIDES.index(direction) + turns) % 4]


def shifted(pos: Pos, direction: str, distance: int = 1) -> Pos:
    """The position some cells away in a direction."""
    dx, dy, dz = STEP[direction]
    return pos[0] + dx * distance, pos[1] + dy * distance, pos[2] + dz * distance
