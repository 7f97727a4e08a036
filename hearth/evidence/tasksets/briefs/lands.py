"""The lands on which briefs are set."""

from typing import Any, NamedTuple

from hearth.environment import Field, bump, constant, curve, noise, ramp, to_json


class Land(NamedTuple):
    about: str
    size: int
    height: Field
    water: int | None = None

    @property
    def arguments(self) -> dict[str, Any]:
        """Those of its `Terrain`, as plain data."""
        return {"size": self.size, "height": to_json(self.height), "water": self.water}


LANDS = {
    "lawn": Land("It is level, with its surface at y = 4.", 48, constant(4)),
    "common": Land("It is level, with its surface at y = 4.", 80, constant(4)),
    "slope": Land("It falls to the south: its surface is at y = 16 - z / 5.", 56, 16 - ramp(z=0.2)),
    "knoll": Land(
        "Its surface is at y = 4, but for a round hill 7 high and 22 in radius at x = 28, z = 22.",
        56,
        4 + bump((28, 22), 22, 7),
    ),
    "shore": Land(
        "Water fills it up to y = 0 north of z = 28. The bank rises to y = 2 at z = 36, and is level south of that.",
        56,
        (ramp(z=0.25) - 7).clamp(-3, 2),
        water=0,
    ),
    "river": Land(
        "Its surface is at y = 2. A river, up to y = 0, crosses it from west to east between z = 38 and z = 50.",
        72,
        constant(2).carve(curve([(-9, 44), (81, 44)], 9), bank=2),
        water=0,
    ),
    "downs": Land("It rolls gently, with its surface between y = 3 and y = 9.", 104, 6 + noise(scale=44, amplitude=3)),
    "lakeside": Land(
        "A lake, up to y = 0, lies north of about z = 24. From there the land rises by 1 in 12 to the south.",
        112,
        (ramp(z=1 / 12) - 2 + noise(scale=36, amplitude=1)).clamp(-2, 9),
        water=0,
    ),
}
