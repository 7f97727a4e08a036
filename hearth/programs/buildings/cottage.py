"""A cottage with a bed, a chest and a workbench: one room, two, or a living room under a sleeping loft."""

from hearth import between, maybe, one_of
from hearth.components import Building, Volume

hut = Volume(ground=["cabin"], width=5, length=one_of(5, 6, 7, 8, weights=(1, 1, 4, 2)))
broad = Volume(ground=["cabin"], attic=maybe("store", 0.3), width=between(6, 7), length=7)
two_rooms = Volume(ground=["hall", "bedroom"], width=5, length=9)
lofted = Volume(
    ground=[one_of("hall", "kitchen", "workshop", weights=(3, 1, 1))],
    attic=["bedroom"],
    width=between(5, 7),
    length=7,
)

cottage = Building(main=one_of(hut, broad, two_rooms, lofted, weights=(4, 2, 1, 4)))
