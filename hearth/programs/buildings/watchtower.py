"""A stone tower with a lookout under its battlements and beacon, and quarters for the watch at its foot."""

from hearth import between, maybe, one_of
from hearth.components import Building, LeanTo, Tower, Wing

upstairs = [one_of(None, "bedroom", "store", weights=(2, 1, 1)), "lookout"]
off_the_street = one_of("back", "left", "right")

watchtower = Building(
    tower=Tower(
        ground=["guardroom"], upstairs=upstairs, storeys=between(3, 5), roof="flat", walls="stone", skirts=False
    ),
    barracks=maybe(Wing(ground=one_of("bedroom", "kitchen"), attic=maybe("store", 0.3), side=off_the_street), 0.7),
    shed=maybe(LeanTo(ground=["store"]), 0.5),
    armoury=maybe(Wing(ground=one_of("store", "workshop", "stable")), 0.25),
    window="slit",
)
