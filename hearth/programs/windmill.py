"""A tower mill with four sails, and the miller's rooms at its foot."""

from hearth import maybe, one_of
from hearth.components import Building, LeanTo, Stamp, Tower, Wing, ornament, yard

REACH = 11


def sail(x: int, y: int) -> str:
    """Each arm is a spar, with cloth on a frame along its trailing side."""
    for along, aside in ((x, y), (y, -x), (-x, -y), (-y, x)):
        if along >= 3 and 1 <= aside <= 3:
            return "fence" if aside == 1 or along == 3 else "white_wool"
    return "beam" if y == 0 and x else "post" if x == 0 and y else "joist" if x == y == 0 else "-"


span = range(-REACH, REACH + 1)
sails = Stamp(" / ".join(" ".join(sail(x, y) for x in span) for y in span), corner=(-REACH, -REACH, 3))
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
