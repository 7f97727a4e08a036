"""A forge open to the street under a massive stack, with the smith's shop and living rooms behind it."""

from hearth import maybe, one_of
from hearth.components import Building, Chimney, Fitting, LeanTo, Volume, Wing, hanging_sign

smithy = Building(
    main=one_of(
        Volume(ground=["smithy", maybe("shop")], upstairs=["bedroom", maybe("kitchen")]),
        Volume(ground=["smithy", maybe("shop")], attic=["bedroom"]),
    ),
    wing=maybe(Wing(ground=one_of("hall", "workshop", "stable"), upstairs=maybe("bedroom", 0.3), side="back"), 0.6),
    coal_shed=maybe(LeanTo(ground=["store"], side=one_of("left", "right")), 0.6),
    chimney=Chimney(serves="smithy"),
    farriery=Fitting("forge"),
    sign=hanging_sign(one_of("Blacksmith", "Forge and Farrier", "Tools and Blades")),
)
