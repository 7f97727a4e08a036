"""A tapering tower mill with four sails, and the miller's rooms at its foot."""

from hearth import maybe, one_of
from hearth.components import Building, LeanTo, Stamp, Tower, Wing, ornament, yard

SPAN = range(-10, 11)


def sail(x: int, y: int, slanting: bool) -> str:
    """The stamp word at (x, y) from the axle. Each of the four arms is a spar, with cloth along one side."""
    for u, v in ((x, y), (y, -x), (-x, -y), (-y, x)):
        along, aside = ((u + v) * 0.7, v - u) if slanting else (u, v)
        cloth_width = 3 if along > 3 else 0
        if 0 <= along <= 10 and 0 <= aside <= cloth_width:
            return ("{joinery}_planks", "white_wool", "white_wool", "white_wool" if slanting else "fence")[aside]
    return "-"


def sails(slanting: bool) -> Stamp:
    return Stamp(" / ".join(" ".join(sail(x, y, slanting) for x in SPAN) for y in SPAN), corner=(-10, -10, 3))


axle = Stamp("joist", "joist", "joist", "joist", "{joinery}_button")
windmill = Building(
    tower=Tower(
        ground=["mill"],
        upstairs=[one_of("store", "mill"), one_of("store", "workshop", "study"), "store"],
        storeys=4,
        width=11,
        taper=2,
        jetty=False,
        skirts=False,
        shape=one_of("round", "octagon"),
        roof="cap",
    ),
    house=maybe(Wing(ground=one_of("kitchen", "bakery", "bedroom"), side=one_of("left", "right", "back")), 0.85),
    shed=maybe(LeanTo(ground=one_of("store", "stable")), 0.5),
    sails=one_of(*(ornament("sails", sails(slanting), axle, on="tower") for slanting in (True, False))),
    straw=maybe(yard("hayrick"), 0.6),
)
