"""Decides where the front door goes, with its steps and any porch, veranda or courtyard."""

from dataclasses import replace
from typing import NamedTuple

from hearth.components.building.forms.built_in_roofs import ROOFS
from hearth.components.building.forms.volume_traits import VolumeTraits
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.front_wall import PORCH_RUN, front_of
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.outlines.wall_runs import BAY
from hearth.components.building.plan.spec import BuildingSpec
from hearth.geometry import Box, Pos
from hearth.kernel import Stream

#: In blocks: the least depth of a courtyard beyond the steps.
_LEAST_COURT = 5
#: In blocks: how far before the entrance the ground is kept free of the building's own parts.
_LANE = 32
#: The cover of a door that has only a doorstep.
DOORSTEP = "doorstep"
#: In blocks: the shortest front of a modest house that has space for the frame of the style's door.
_FRAMED_FRONT = 9


class Entrance(NamedTuple):
    """The front door, in the south wall of `volume`, and what lies before it."""

    volume: PlacedVolume
    #: The lower half of the door.
    door: Pos
    cover: str
    #: The platform before the door, as a footprint.
    deck: Box
    #: The roof over it, if it has one of its own.
    shelter: PlacedVolume | None
    court: Box | None
    #: Whether the door is one block wide, with no frame.
    plain: bool = False

    @property
    def steps(self) -> Box:
        x, y, _ = self.door
        if self.cover == DOORSTEP:  # they start at the wall
            return self.deck._replace(z1=self.deck.z0 + max(0, y - 1))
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
        if self.shelter:
            return self.shelter.plate
        eaves = self.volume.floor(1) if 1 in self.volume.skirts else self.volume.plate
        return eaves - 1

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
    """Put the front door in one of the two most central bays that can be reached from the street."""
    volume = next((each for each, asked in zip(volumes, spec.volumes, strict=True) if asked.entrance), volumes[0])
    front = front_of(volume, volumes, PORCH_RUN) or front_of(volume, volumes)
    if front is None:
        raise BuildingPlanFailed("building.entrance", f"{volume.name} has no front wall that a lane can reach")
    wall, free = front
    posts = volume.posts_in(wall)
    middles = volume.bay_middles(wall)
    bays = [x for x in middles if x in free] or [x for x in free if x not in posts] or free
    bays = sorted(bays, key=lambda x: abs(2 * x - free[0] - free[-1]))
    between_posts = [x for x in free if x not in posts] or free
    places = {"middle": bays[:1], "aside": [between_posts[0], between_posts[-1]]}
    x, z = stream.pick(places.get(spec.door_place or "", bays[:2])), wall.line

    cover = spec.cover or _style_cover(stream.weighted(spec.style.covers), volume, free)
    if not spec.cover and volume.stepped:
        cover = "canopy"
    plain = False
    if spec.is_small and not spec.cover:
        cover = DOORSTEP
        plain = not spec.door_is_stated and (spec.scale.plain or volume.rect.size[0] < _FRAMED_FRONT)
    elif spec.door_place and not spec.cover:
        cover = DOORSTEP
    if plain and not spec.door_place:
        x = _plain_door_x(volume, free, x, stream)
    under_eaves = (volume.roof.deep_eaves and volume.top == 0) or 1 in volume.skirts
    shelter = None
    if cover == "porch":
        deck = Box(x - 2, 0, z + 1, x + 2, 0, z + 3)
        roof = "gable" if volume.roof.pointed and not volume.roof.deep_eaves else "low"
        shelter = _shelter(volume, deck, VolumeTraits("porch"), roof)
    elif cover == "veranda":
        deck = Box(free[0] - 2, 0, z + 1, free[-1] + 2, 0, z + (2 if under_eaves else 3))
        if not under_eaves:
            shelter = _shelter(volume, deck, VolumeTraits("veranda", leaning=True), "shed")
    else:
        deck = Box(x - 1, 0, z + 1, x + 1, 0, z + (1 if cover == DOORSTEP else 2))
    entrance = Entrance(volume, (x, volume.ground_floor + 1, z), cover, deck, shelter, court=None, plain=plain)
    return entrance._replace(court=_court(entrance, volumes)) if spec.courtyard else entrance


def kept_entrance(earlier: Entrance, volumes: list[PlacedVolume]) -> Entrance:
    """An earlier plan's entrance, on this plan's copy of its volume. Fails if a new volume is in its way."""
    volume = next(each for each in volumes if each.name == earlier.volume.name)
    x, _, z = earlier.door
    ahead = Box.around([earlier.deck, Box(x - 2, 0, z + 1, x + 2, 0, z + _LANE)])
    court = earlier.court and earlier.court._replace(x0=earlier.court.x0 + 1, x1=earlier.court.x1 - 1)
    for other in volumes:
        if other is not volume and any(space and other.overlaps(space) for space in (ahead, court)):
            raise BuildingPlanFailed("building.entrance", f"has {other.name} in the way of its front door")
    return earlier._replace(volume=volume, shelter=earlier.shelter and replace(earlier.shelter, parent=volume))


def _plain_door_x(volume: PlacedVolume, free: list[int], usual: int, stream: Stream) -> int:
    """Where a door with no frame goes. In a front of one bay it stands to one side, to leave space for a window."""
    posts = volume.posts(0, along_x=True)
    if len(posts) > 2:
        return usual
    by_a_corner = [x for x in (posts[0] + 1, posts[1] - 1) if x + 1 in free or x - 1 in free]
    if posts[1] - posts[0] > BAY:
        return stream.pick([*by_a_corner, free[0], free[-1], usual])
    # Under a gable, the window can go above it.
    return usual if volume.is_gable("south") and volume.top else stream.pick(by_a_corner or [usual])


def _style_cover(cover: str, volume: PlacedVolume, free: list[int]) -> str:
    """The cover that the style drew, or a smaller one if that does not suit the volume."""
    if cover == "balcony" and volume.storeys < 2:
        return "canopy"
    if cover == "veranda":
        narrow = free[-1] - free[0] < 2
        if volume.traits.upright or (narrow and not volume.roof.deep_eaves):
            return "canopy"
        if volume.storeys < 2 and not volume.roof.deep_eaves:
            return "porch" if volume.roof.steep else "canopy"  # a veranda's roof would run into the eaves
    return cover


def _shelter(volume: PlacedVolume, deck: Box, traits: VolumeTraits, roof: str) -> PlacedVolume:
    """The roof over a deck, as a volume with no rooms, so that the shell merges it with the others."""
    return PlacedVolume(
        name="door_cover",
        traits=traits,
        own_rect=deck._replace(z0=deck.z0 - 1),
        out="south",
        parent=volume,
        roof=ROOFS[roof],
        ground_floor=volume.ground_floor,
        rooms={},
    )


def _court(entrance: Entrance, volumes: list[PlacedVolume]) -> Box:
    """The courtyard's footprint: from the front wall to the ends of the wings, and well past the steps."""
    wall, x = entrance.volume.rect._replace(z1=entrance.door[2]), entrance.door[0]
    ahead = [volume.rect for volume in volumes if volume.rect.z1 > wall.z1]
    west = max((rect.x1 for rect in ahead if rect.x1 < x), default=min(wall.x0, x - 4))
    east = min((rect.x0 for rect in ahead if rect.x0 > x), default=max(wall.x1, x + 4))
    return Box(west, 0, wall.z1 + 1, east, 0, max([entrance.steps.z1 + _LEAST_COURT, *(rect.z1 for rect in ahead)]))
