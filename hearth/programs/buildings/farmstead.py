"""A farmhouse with a great barn for its hay and horses, and other outbuildings, which may stand round a yard."""

from hearth import maybe, one_of
from hearth.components import Building, Courtyard, Fitting, LeanTo, Tower, Volume, Wing, hoist, yard

bedrooms = ["bedroom", one_of(None, "bedroom", "store", weights=(4, 3, 3))]

farmstead = Building(
    house=Volume(ground=["hall", "kitchen"], attic=bedrooms, cellar=maybe("store", 0.2)),
    stable=Wing(ground=["stable"], attic=maybe("store", 0.6), side="front", width=9, length=7, walls="boards"),
    barn=maybe(Wing(ground=one_of("store", "workshop", "mill")), 0.4),
    dairy=maybe(LeanTo(ground=one_of("store", "bakery")), 0.5),
    granary=maybe(Tower(ground=["store"], upstairs=["store"], storeys=2, width=7, side="back"), 0.1),
    court=maybe(Courtyard(), 0.2),
    doors=Fitting("barn-doors"),
    field=yard("field"),
    fodder=yard("hayrick"),
    cart=maybe(yard("wain"), 0.7),
    hoist=maybe(hoist(), 0.2),
)
