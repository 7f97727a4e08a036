"""The facts in which bundled components report on themselves, to programs and to batches."""

from collections.abc import Mapping, Sequence
from typing import Any

from hearth.kernel import Fact

#: Labels by name. A batch counts how often each label occurs.
TALLY = Fact[Mapping[str, str]]("tally")
#: Numbers by name. A batch adds them up.
MEASURES = Fact[Mapping[str, float]]("measures")
#: A building's volumes and rooms and how they join, from which its signature is made.
STRUCTURE = Fact[Mapping[str, Any]]("structure")

#: Sentences for `hearth build` to print, such as what a prefab left out of its file.
NOTICES = Fact[Sequence[str]]("notices")
#: The name and hash of the file that a component's blocks come from, for `hearth inspect` to print.
SOURCE_FILE = Fact[str]("source_file")
#: A settlement's name.
NAME = Fact[str]("name")
#: In blocks: the highest support of a footing or deck.
TALLEST = Fact[int]("tallest")
#: In blocks: how far from its base a footing changed the ground.
EXTENT = Fact[int]("extent")
#: In blocks: the fall of the ground under a plot's building.
RELIEF = Fact[int]("relief")
#: In blocks: a path's length.
LENGTH = Fact[int]("length")
#: In blocks: how much longer a path is than the direct way.
DETOUR = Fact[int]("detour")
#: The name of a room's purpose.
PURPOSE = Fact[str]("purpose")
#: In cells: a room's floor.
AREA = Fact[int]("area")
#: The name of a tree's species.
SPECIES_NAME = Fact[str]("species")
#: From 0 to 1: how much of a tree was left after it was pruned to fit.
KEPT = Fact[float]("kept")
#: The y of a terrain's lowest surface block.
LOWEST = Fact[int]("lowest")
#: The y of a terrain's highest surface block.
HIGHEST = Fact[int]("highest")
#: True on the parts of a `SavedLand`.
FOUND = Fact[bool]("found")
