"""A terrace of houses that steps down a hill on shared walls."""

from hearth import Scene, maybe, one_of, repeat
from hearth.components import Building, Lane, LeanTo, Row, Terrain, Volume, Wilds, hanging_sign
from hearth.environment import noise, ramp

house = Building(
    style="half-timbered",
    main=one_of(
        Volume(ground=["hall", maybe("kitchen")], upstairs=["bedroom"]),
        Volume(ground=["workshop"], upstairs=["hall", "bedroom"], storeys=3),
        weights=(3, 1),
    ),
    scullery=maybe(LeanTo(side="back")),
)
bakery = house.but(main=Volume(ground=["shop", "bakery"], upstairs=["bedroom"]), sign=hanging_sign("Bakery"))


def build(seed: int) -> Scene:
    scene = Scene(seed)
    scene.place("hill", Terrain(size=(100, 64), height=22 + ramp(x=-0.22) + noise(16, 1.5)))
    scene.place("street", Lane([(0, 44), (99, 44)], width=5))
    scene.place("terrace", Row(home=repeat(house, 5), bakery=bakery, villagers=True), (14, 0, 33))
    scene.place("wilds", Wilds(density=0.7))
    return scene
