"""A cottage with a bed, a chest and a workbench: one room, or a living room under a sleeping loft."""

from hearth import between, maybe, one_of
from hearth.components import Building, LeanTo, Volume

hut = Volume(ground=["cabin"], width=5, length=one_of(5, 7, 9, weights=(1, 4, 1)))
broad = Volume(ground=["cabin"], width=7, length=7)
lofted = Volume(ground=["hall"], attic=["bedroom"], width=one_of(5, 7), length=between(7, 9, step=2))

cottage = Building(
    main=one_of(hut, broad, lofted, weights=(4, 1, 4)),
    shed=maybe(LeanTo(ground=["store"]), 0.15),
    scale="humble",
)
