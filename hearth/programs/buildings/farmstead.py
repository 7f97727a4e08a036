"""A farmhouse with its stable and barn, which may stand round a yard."""

from hearth import maybe, one_of
from hearth.components import Building, Courtyard, LeanTo, Tower, Volume, Wing, hoist, yard

farmhouse = Volume(
    ground=["hall", "kitchen"],
    attic=["bedroom", maybe(one_of("bedroom", "store"), 0.6)],
    cellar=maybe("store", 0.2),
)

farmstead = Building(
    house=farmhouse,
    stable=Wing(ground=["stable"], attic=maybe("store", 0.4)),
    barn=maybe(Wing(ground=one_of("store", "workshop", "mill")), 0.6),
    dairy=maybe(LeanTo(ground=one_of("store", "bakery")), 0.5),
    granary=maybe(Tower(ground=["store"], upstairs=["store"], storeys=3, width=7), 0.2),
    court=maybe(Courtyard(), 0.6),
    field=yard("field"),
    fodder=yard("hayrick"),
    cart=maybe(yard("wain"), 0.7),
    hoist=maybe(hoist(), 0.3),
)
