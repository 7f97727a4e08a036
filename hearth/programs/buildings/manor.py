"""A manor house: a portico between two equal wings, and behind it sometimes a tower, or a passage to a pavilion."""

from hearth import depends, maybe, one_of
from hearth.components import Building, Chimney, Courtyard, Fitting, Link, Tower, Volume, Wing

pavilion = Volume(ground=one_of("library", "study"), of="passage")
upstairs = ["bedroom", "bedroom", one_of("bedroom", "study")]

manor = Building(
    main=Volume(ground=["hall", "kitchen", "store"], upstairs=upstairs, width=9, length=29, jetty=False),
    wing=Wing(ground=one_of("library", "hall"), upstairs=["bedroom"], side="front", width=7, length=7),
    twin=Wing(ground=one_of("study", "workshop"), upstairs=["bedroom"], side="front", width=7, length=7),
    passage=maybe(Link(side="back"), 0.25),
    annex=depends("passage", lambda passage: pavilion if passage else None),
    tower=maybe(Tower(upstairs=["study"], storeys=3, side="back"), 0.2),
    court=Courtyard(),
    portico=Fitting("portico"),
    chimney=Chimney(serves="kitchen"),
)
