"""A home: a cottage with a loft or a house of two storeys, which may have grown a low wing, a lean-to or a turret."""

from hearth import between, depends, maybe, one_of, repeat
from hearth.components import Building, LeanTo, Tower, Volume, Wing

cottage = Volume(ground=["hall", maybe("kitchen", 0.7)], attic=repeat("bedroom", between(1, 2)))
house = Volume(
    ground=["hall", one_of("kitchen", "workshop")],
    upstairs=["bedroom", maybe(one_of("bedroom", "study"))],
    cellar=maybe("store", 0.15),
)

dwelling = Building(
    main=one_of(cottage, house),
    scale=depends("main", lambda main: "modest" if main is cottage else None),
    wing=maybe(Wing(ground=one_of("bedroom", "library", "kitchen"), side=one_of("left", "right", "back")), 0.5),
    shed=maybe(LeanTo(ground=one_of("store", "workshop")), 0.5),
    turret=maybe(Tower(upstairs=["study"], storeys=2, side="back", roof="hip"), 0.05),
)
