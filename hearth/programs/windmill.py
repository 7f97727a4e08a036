"""A tower mill with four sails, and the miller's rooms at its foot."""

from hearth import maybe, one_of
from hearth.components import Building, LeanTo, Stamp, Tower, Wing, ornament, yard

REACH = 9


def sail(x: int, y: int) -> str:
    """Each arm is a slanting spar, with cloth that widens along its trailing side."""
    if abs(x) == abs(y) < REACH:
        return "{joinery}_planks" if x else "joist"
    for u, v in ((x, y), (y, -x), (-x, -y), (-y, x)):
        along, aside = u + v, v - u
        if 0 < along < 2 * REACH - 1 and 0 < aside <= 1 + along // 4:
            return "white_wool" if along > 4 else "fence"
    return "-"


span = range(-REACH - 1, REACH + 2)
sails = Stamp(" / ".join(" ".join(sail(x, y) for x in span) for y in span), corner=(span[0], span[0], 3))
axle = Stamp("joist", "joist", "joist", "-", "{joinery}_button")

windmill = Building(
    tower=Tower(
        ground=["mill"],
        upstairs=[maybe(one_of("store", "workshop", "study")), one_of("mill", "store")],
        storeys=4,
        width=9,
        jetty=False,
        shape="octagon",
        roof=one_of("hip", "spire"),
    ),
    house=maybe(Wing(ground=one_of("kitchen", "bakery", "bedroom"), attic=maybe("bedroom", 0.3)), 0.85),
    shed=maybe(LeanTo(ground=one_of("store", "stable")), 0.5),
    sails=ornament("sails", axle, sails, on="tower"),
    straw=maybe(yard("hayrick"), 0.6),
)
