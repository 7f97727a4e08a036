"""A shop with its window on the street, its bakery or workshop behind and the family above."""

from hearth import between, maybe, one_of, repeat
from hearth.components import Building, Fitting, LeanTo, Volume, Wing, hanging_sign, hoist

shop = Building(
    main=Volume(
        ground=["shop", one_of("bakery", "workshop")],
        upstairs=["hall", repeat("bedroom", between(1, 2))],
        storeys=one_of(2, 3, weights=(3, 1)),
    ),
    wing=maybe(Wing(ground=one_of("kitchen", "store"), upstairs=maybe("study"), side="back"), 0.6),
    shed=maybe(LeanTo(side=one_of("left", "right")), 0.5),
    sign=hanging_sign(one_of("Goods and Sundries", "Open All Day", "Fair Prices")),
    wares=Fitting("shopfront"),
    hoist=maybe(hoist(), 0.1),
)
