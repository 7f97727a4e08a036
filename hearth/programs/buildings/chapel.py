"""A chapel open to its rafters, with its gable to the street, a bell tower and rooms for its keeper."""

from hearth import maybe, one_of
from hearth.components import ArchedWindow, Building, LeanTo, Tower, Volume, Wing, yard

stained = ArchedWindow(stain=one_of("blue", "red", "yellow", "purple"))
either_side = one_of("left", "right")

chapel = Building(
    nave=Volume(ground=["chapel"], width=one_of(11, 13), length=one_of(17, 21), gable_to_street=True),
    tower=Tower(upstairs=["belfry"], storeys=3, width=7, shape="square", jetty=False, side=either_side),
    transept=maybe(Wing(ground=one_of("library", "study", "bedroom"), side=one_of("left", "right", "back")), 0.4),
    vestry=maybe(LeanTo(ground=one_of("store", "study")), 0.4),
    churchyard=maybe(yard("graves"), 0.8),
    window=stained,
)
