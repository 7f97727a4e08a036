"""An inn: a taproom beside its kitchen, with bedrooms on a gallery above, and tables under the sign of a tankard."""

from hearth import between, maybe, one_of, repeat
from hearth.components import Building, Chimney, Fitting, LeanTo, Porch, Volume, Wing, hanging_sign

name = one_of("The Golden Carrot", "The Sleepy Fox", "The Copper Kettle", "The Three Lanterns")
bedrooms = repeat("bedroom", between(2, 3))
off_the_street = one_of("back", "left", "right")

inn = Building(
    main=Volume(ground=["taproom", "kitchen"], upstairs=bedrooms, cellar=maybe("store", 0.3)),
    wing=maybe(Wing(ground=one_of("hall", "stable"), upstairs=maybe("bedroom", 0.7), side=off_the_street), 0.8),
    annex=maybe(LeanTo(ground=one_of("store", "stable"), side=off_the_street), 0.6),
    gallery=maybe(Porch("balcony"), 0.75),
    chimney=Chimney(serves=one_of("kitchen", "taproom")),
    sign=hanging_sign(name),
    benches=Fitting("tables"),
    adjacent=[("taproom", "kitchen")],
)
