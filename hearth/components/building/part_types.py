"""The types of part that a `Building` takes."""

from hearth.components.building.features import Balcony, Chimney, Courtyard, Fixture, Porch, UpperDoor
from hearth.components.building.fittings.fitting import Fitting
from hearth.components.building.volumes import Volume

#: Anything that a program can give a `Building` under a name of its own.
BuildingPart = Volume | Porch | Chimney | Balcony | UpperDoor | Courtyard | Fitting | Fixture
