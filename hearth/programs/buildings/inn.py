"""An inn: a taproom beside its kitchen, with bedrooms above."""

from hearth import between, maybe, one_of, repeat
from hearth.components import Building, Chimney, LeanTo, Tower, Volume, Wing, hanging_sign, yard

name = one_of("The Golden Carrot", "The Sleepy Fox", "The Copper Kettle", "The Three Lanterns")

inn = Building(
    main=Volume(ground=["taproom", "kitchen"], upstairs=repeat("bedroom", between(2, 3)), cellar=maybe("store", 0.3)),
    wing=maybe(Wing(ground=one_of("hall", "stable", "store"), upstairs=maybe("bedroom", 0.7)), 0.85),
    annex=one_of(None, LeanTo(ground=one_of("store", "stable")), Tower(upstairs=["bedroom"]), weights=(1, 3, 2)),
    chimney=Chimney(serves=one_of("kitchen", "taproom")),
    sign=hanging_sign(name),
    benches=maybe(yard("arbour"), 0.7),
    adjacent=[("taproom", "kitchen")],
)
