"""A forge under a tall chimney, with the smith's shop and living rooms."""

from hearth import maybe, one_of
from hearth.components import Building, Chimney, LeanTo, Volume, Wing, hanging_sign, yard

smithy = Building(
    main=one_of(
        Volume(ground=["smithy", maybe("shop")], upstairs=["bedroom", maybe("kitchen")]),
        Volume(ground=["smithy", maybe("shop")], attic=["bedroom"]),
    ),
    wing=maybe(Wing(ground=one_of("hall", "workshop", "stable"), upstairs=maybe("bedroom", 0.3)), 0.9),
    coal_shed=maybe(LeanTo(ground=["store"]), 0.7),
    chimney=Chimney(serves="smithy"),
    farriery=yard("forge"),
    sign=hanging_sign(one_of("Blacksmith", "Forge and Farrier", "Tools and Blades")),
)
