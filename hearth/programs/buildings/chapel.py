"""A chapel open to its rafters, with a bell tower and rooms for its keeper."""

from hearth import maybe, one_of
from hearth.components import ArchedWindow, Building, LeanTo, Tower, Volume, Wing, yard

stained = ArchedWindow(stain=one_of("blue", "red", "yellow", "purple"))

chapel = Building(
    nave=Volume(ground=["chapel"], width=one_of(9, 11), length=one_of(17, 21)),
    tower=Tower(upstairs=[maybe(one_of("study", "store")), "belfry"], storeys=one_of(4, 5, weights=(3, 1))),
    transept=maybe(Wing(ground=one_of("library", "study", "bedroom")), 0.7),
    vestry=maybe(LeanTo(ground=one_of("store", "study")), 0.5),
    churchyard=maybe(yard("graves"), 0.7),
    window=stained,
)
