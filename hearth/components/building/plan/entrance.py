"""The front door, the steps up to it, and what shelters or encloses them."""

from typing import NamedTuple

from hearth.components.building.forms.built_in_roofs import ROOFS
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.placed_volume import BAY, PlacedVolume
from hearth.components.building.plan.massing.volume_layout import frontage
from hearth.components.building.plan.spec import BuildingSpec
from hearth.geometry import Box, Pos
from hearth.kernel import Stream

_LEAST_COURT, _LANE = 5, 32


class Entrance(NamedTuple):
    volume: PlacedVolume
    #: The lower half of the door.
    door: Pos
    cover: str
    #: The platform before the door, as a footprint.
    deck: Box
    #: The roof over it, if it has one of its own.
    shelter: PlacedVolume | None
    court: Box | None

    @property
    def steps(self) -> Box:
        x, y, _ = self.door
        return Box(x - 1, 0, self.deck.z1 + 1, x + 1, 0, self.deck.z1 + y)

    @property
    def posts(self) -> list[int]:
        """The x of each post along the front of a porch or veranda."""
        deck = self.deck
        inner = [x for x in range(deck.x0 + 2, deck.x1 - 1) if (x - self.door[0]) % BAY == 2]
        return [deck.x0, *inner, deck.x1] if self.cover in ("porch", "veranda") else []

    @property
    def plate(self) -> int:
        """The y of the beam that those posts carry."""
        return (
            self.shelter.plate
            if self.shelter
            else (self.volume.floor(1) if 1 in self.volume.skirts else self.volume.plate) - 1
        )

    @property
    def approach(self) -> Box:
        """All that a visitor passes through, from the street to the door."""
        return Box.around([self.deck, self.steps]).layers(0, self.door[1] + 3)

    @property
    def lane(self) -> Box:
        """The ground before the door, or the whole court, on which nothing else may stand."""
        front = Box.around([self.deck, self.steps, self.court or self.steps]).grown(1)
        return front._replace(z1=front.z1 + _LANE).layers(0, self.door[1] + 3)

    @property
    def foot(self) -> Pos:
        """Where the street meets the building."""
        return self.door[0], 0, (self.court or self.steps).z1 + 1


def plan_entrance(spec: BuildingSpec, volumes: list[PlacedVolume], stream: Stream) -> Entrance:
    volume = next((volume for volume, asked in zip(volumes, spec.volumes, strict=True) if asked.entrance), volumes[0])
    free, posts = frontage(volume, volumes), volume.posts(0, along_x=True)
    if not free:
        raise BuildingPlanFailed("building.entrance", f"{volume.name} has no front wall that a lane can reach")
    middles = volume.bay_middles(0, along_x=True)
    bays = [x for x in middles if x in free] or [x for x in free if x not in posts] or free
    bays = sorted(bays, key=lambda x: abs(2 * x - free[0] - free[-1]))
    x, z = stream.pick(bays[:2]), volume.rect.z1

    cover = spec.cover or stream.weighted(spec.style.covers)
    if cover == "balcony" and volume.storeys < 2:
        cover = "canopy"
    if (
        cover == "veranda"
        and not spec.cover
        and ((free[-1] - free[0] < 2 and not volume.roof.deep_eaves) or volume.kind == "tower")
    ):
        cover = "canopy"
    if cover == "veranda" and not spec.cover and volume.storeys < 2 and not volume.roof.deep_eaves:
        cover = "porch" if volume.roof.steep else "canopy"  # its roof would run into the eaves
    deck, shelter = Box(x - 1, 0, z + 1, x + 1, 0, z + 2), None
    deep_eaves = (volume.roof.deep_eaves and volume.top == 0) or 1 in volume.skirts
    if cover == "porch":
        deck = Box(x - 2, 0, z + 1, x + 2, 0, z + 3)
        shelter = PlacedVolume(
            "door_cover",
            "wing",
            deck._replace(z0=z),
            "south",
            volume,
            ROOFS["gable" if volume.roof.pointed and not volume.roof.deep_eaves else "low"],
            volume.ground_floor,
            {},
        )
    elif cover == "veranda":
        deck = Box(free[0] - 2, 0, z + 1, free[-1] + 2, 0, z + (2 if deep_eaves else 3))
        if not deep_eaves:
            shelter = PlacedVolume(
                "door_cover", "lean-to", deck._replace(z0=z), "south", volume, ROOFS["shed"], volume.ground_floor, {}
            )
    entrance = Entrance(volume, (x, volume.ground_floor + 1, z), cover, deck, shelter, None)
    return entrance._replace(court=_court(entrance, volumes)) if spec.courtyard else entrance


def _court(entrance: Entrance, volumes: list[PlacedVolume]) -> Box:
    """From the front wall to the ends of the wings, and far enough past the steps to be a place."""
    wall, x = entrance.volume.rect, entrance.door[0]
    ahead = [volume.rect for volume in volumes if volume.rect.z1 > wall.z1]
    west = max((rect.x1 for rect in ahead if rect.x1 < x), default=min(wall.x0, x - 4))
    east = min((rect.x0 for rect in ahead if rect.x0 > x), default=max(wall.x1, x + 4))
    return Box(west, 0, wall.z1 + 1, east, 0, max([entrance.steps.z1 + _LEAST_COURT, *(rect.z1 for rect in ahead)]))
