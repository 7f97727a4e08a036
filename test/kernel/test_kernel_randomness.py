from toys import Panel, Post, Slab, group, refused, toy

from hearth import Scene, between, depends, repeat, shared
from hearth.kernel.protocol.seeds import SeedScope

WIDE = between(1, 10**9)


def drawing(**parameters):
    return group(lambda build, **_: None, **parameters)


def test_streams_have_pinned_values():
    stream = SeedScope.root(2**64 - 1).child("village").stream("random", "é")
    assert [stream.integer(0, 999) for _ in range(4)] == [512, 887, 216, 195]


def test_a_draw_depends_on_names_and_not_on_order_siblings_or_failures():
    plain, busy = Scene(5), Scene(5)
    plain.place("a", drawing(x=WIDE, y=WIDE))
    busy.place("before", drawing(x=WIDE))
    refused(busy, lambda: busy.place("a", toy(water=(0, 0, 0))))
    busy.place("a", drawing(w=WIDE, y=WIDE, x=WIDE))
    drawn = plain.nodes["a"].parameters
    assert drawn.items() < busy.nodes["a"].parameters.items()
    assert len({drawn["x"], drawn["y"], busy.nodes["before"].parameters["x"]}) == 3


def test_a_siblings_retries_do_not_disturb_a_child():
    def pair(build, blocked):
        if blocked:
            build.put((1, 4, 1), "stone")
        build.attach("first", Post(between(1, 4)), "land", (1, 1))
        build.place("second", drawing(x=WIDE))

    scenes = {blocked: Scene(3) for blocked in (False, True)}
    for blocked, scene in scenes.items():
        scene.place("land", Slab())
        scene.place("pair", group(pair, blocked=blocked))
    assert (
        scenes[False].nodes["pair/first"].parameters["height"]
        > 1
        == scenes[True].nodes["pair/first"].parameters["height"]
    )
    assert scenes[False].nodes["pair/second"].parameters == scenes[True].nodes["pair/second"].parameters


def test_a_subtree_seed_gives_the_same_result_anywhere():
    one, other = Scene(1), Scene(2)
    one.place("here", Panel(between(4, 400)), seed=77)
    other.place("there", Panel(between(4, 400)))
    assert one.volume() != other.volume()
    other.reseed("there", 77)
    assert one.volume() == other.volume()


def test_draws_can_be_shared_within_a_scope_or_derived():
    part = drawing(
        own=WIDE, half=depends(shared("house", WIDE, within="building"), lambda n: n // 2), all=shared("all", WIDE)
    )

    def house(build):
        build.place("a", part)
        build.place("b", part)

    scene = Scene()
    for name in "xy":
        scene.place(name, group(house, type="building.toy"))
    drawn = [scene.nodes[name].parameters for name in ("x/a", "x/b", "y/a", "y/b")]
    assert [len({each[name] for each in drawn}) for name in ("own", "half", "all")] == [4, 2, 1]


def test_a_parameter_can_depend_on_another_by_name():
    scene = Scene()
    scene.place("a", drawing(copies=repeat("x", depends("n", lambda n: n + 1)), n=between(1, 50)))
    assert len(scene.nodes["a"].parameters["copies"]) == scene.nodes["a"].parameters["n"] + 1
