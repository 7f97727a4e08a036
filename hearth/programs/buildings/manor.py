"""A manor house: a portico between two equal wings, and behind it sometimes a tower, or a passage to a pavilion."""

from hearth import depends, maybe, one_of
from hearth.components import Building, Chimney, Courtyard, Fitting, Link, Tower, Volume, Wing

upstairs = ["bedroom", "bedroom", maybe("study")]
mains = [Volume(["hall", "kitchen"], upstairs=upstairs, width=9, length=length, jetty=False) for length in (21, 29)]


def wing(main: Volume, room: str, end: str) -> Wing:
    """A long house has wings that reach forward. A shorter one has a low wing at each end."""
    if main is mains[1]:
        return Wing([room], upstairs=["bedroom"], side="front", width=7, length=7)
    return Wing([room], side=end, width=7, length=7)


manor = Building(
    main=one_of(*mains),
    wing=depends("main", lambda main: wing(main, "library", "left")),
    twin=depends("main", lambda main: wing(main, "study", "right")),
    passage=maybe(Link(side="back"), 0.25),
    annex=depends("passage", lambda passage: Volume(one_of("library", "study"), of="passage") if passage else None),
    tower=maybe(Tower(upstairs=["study"], storeys=3, side="back"), 0.2),
    court=Courtyard(),
    portico=Fitting("portico"),
    chimney=Chimney(serves="kitchen"),
)
