"""A manor house with wings round a court, and sometimes a tower, or a pavilion at the end of a passage."""

from hearth import depends, maybe, one_of
from hearth.components import Building, Chimney, Courtyard, Link, Tower, Volume, Wing

pavilion = Volume(ground=one_of("library", "study"), of="passage")
stables = Wing(ground=["stable"], side="front")

manor = Building(
    main=Volume(ground=["hall", "kitchen"], upstairs=["bedroom", one_of("bedroom", "study")]),
    wing=Wing(ground=one_of("library", "hall"), upstairs=maybe("bedroom", 0.4), side="front", width=7),
    passage=maybe(Link(), 0.4),
    annex=depends("passage", lambda passage: pavilion if passage else stables),
    tower=maybe(Tower(upstairs=["lookout"]), 0.6),
    court=Courtyard(),
    chimney=Chimney(serves="kitchen"),
)
