"""A tall tower with a lookout at the top, and quarters for the watch at its foot."""

from hearth import between, maybe, one_of
from hearth.components import Building, LeanTo, Tower, Wing

watchtower = Building(
    tower=Tower(
        ground=["guardroom"],
        upstairs=[maybe(one_of("bedroom", "store")), "lookout"],
        storeys=between(3, 5),
    ),
    barracks=maybe(Wing(ground=one_of("bedroom", "kitchen", "stable"), attic=maybe("store", 0.3)), 0.8),
    shed=maybe(LeanTo(ground=["store"]), 0.5),
    armoury=maybe(Wing(ground=one_of("store", "workshop")), 0.25),
)
