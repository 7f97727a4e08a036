"""A tall tower with a lookout at the top, and quarters for the watch at its foot."""

from hearth import between, maybe, one_of
from hearth.components import Balcony, Building, LeanTo, Tower, Wing

watchtower = Building(
    tower=Tower(
        ground=["guardroom"],
        upstairs=[maybe(one_of("bedroom", "store")), one_of("lookout", "study", weights=(3, 1))],
        storeys=between(3, 5),
        width=9,
    ),
    barracks=maybe(Wing(ground=one_of("bedroom", "kitchen", "stable"), attic=maybe("store", 0.3)), 0.8),
    shed=maybe(LeanTo(ground=["store"]), 0.5),
    gallery=maybe(Balcony(on="tower"), 0.6),
)
