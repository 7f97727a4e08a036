"""A component that withdraws its promises is excused from a village's rules, and its neighbours are not."""

from dataclasses import dataclass

import pytest

from hearth import Box, Component, Contract, Region, Scene
from hearth.kernel import ALTER, Claim, Grant, Withdrawal
from hearth.rules import accessible, no_dark_corners

AREA = Box(0, 0, 0, 30, 12, 20)


@dataclass(frozen=True)
class Ground(Component):
    type = "test.ground"

    def negotiate(self, site):
        rules = [rule(AREA, start=(0, 1, 0)).owed_by("scene") for rule in (accessible, no_dark_corners)]
        return Contract(obligations=rules)

    def realise(self, build, plan):
        build.put(AREA.layers(0, 0), "stone")


@dataclass(frozen=True)
class Withdrawer(Component):
    type = "test.withdrawer"
    keeps: tuple = ()

    def negotiate(self, site):
        return Contract(bounds=AREA, withdrawals=[Withdrawal(self.keeps)])

    def realise(self, build, plan):
        pass


@dataclass(frozen=True)
class Tunnel(Component):
    """Dark at its far end, and with a barrel walled into its side."""

    type = "test.tunnel"
    x: int
    withdrawer: Component | None = None

    def negotiate(self, site):
        return Contract(grants=[Grant(ALTER)])

    def realise(self, build, plan):
        x = self.x
        barrel = Region.of((x + 3, 1, 5))
        build.put(Region.of(Box(x, 1, 2, x + 5, 3, 18)) - Box(x + 1, 1, 2, x + 1, 2, 17) - barrel, "cobblestone")
        build.put(barrel, "barrel")
        if self.withdrawer:
            build.place("age", self.withdrawer)


@dataclass(frozen=True)
class Roof(Component):
    """A ruin's upper floor, which covers the tunnel at x = 10."""

    type = "test.roof"
    rests_on_it: bool

    def negotiate(self, site):
        claims = [Claim("support", Box(10, 3, 2, 15, 3, 18))] if self.rests_on_it else []
        return Contract(grants=[Grant(ALTER)], claims=claims)

    def realise(self, build, plan):
        build.put(Box(9, 4, 2, 15, 4, 18), "cobblestone")
        build.place("age", Withdrawer())


def report_on(**parts):
    scene = Scene(0)
    scene.place("ground", Ground())
    for name, part in parts.items():
        scene.place(name, part)
    return scene.validate()


def places(faults):
    return {(fault.rule, fault.at[0]) for fault in faults}


def test_a_ruin_answers_for_its_own_dark_corner_and_barrel_and_not_for_those_next_door():
    report = report_on(ruin=Tunnel(4, Withdrawer()), neighbour=Tunnel(10))
    assert places(report.given_up) == {("light.dark", 5), ("walk.access", 7)}
    assert {fault.against for fault in report.given_up} == {"ruin/age"}
    assert places(report.faults) == {("light.dark", 11), ("walk.access", 13)}


def test_a_rule_that_the_withdrawal_keeps_is_not_given_up():
    report = report_on(ruin=Tunnel(4, Withdrawer(keeps=("light.dark",))))
    assert places(report.faults) == {("light.dark", 5)} and places(report.given_up) == {("walk.access", 7)}


@pytest.mark.parametrize("rests_on_it", [True, False])
def test_the_space_under_a_ruin_is_its_own_only_in_what_bears_it(rests_on_it):
    report = report_on(beneath=Tunnel(10), ruin=Roof(rests_on_it))
    assert places(report.given_up if rests_on_it else report.faults) == {("light.dark", 11), ("walk.access", 13)}
