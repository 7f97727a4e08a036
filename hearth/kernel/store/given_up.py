"""The guarantees that touch-ups have given up, which a touch-up's contract records as a fact."""

from typing import Any, NamedTuple

from hearth.geometry import Pos
from hearth.kernel.protocol.facts import Fact
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.store.state import SceneState

#: The type of a touch-up's node.
TOUCH_UP_TYPE = "touch_up.hand"
#: The guarantee that the space which is reserved round a player's builds, or by `keep_out`, stays as it is.
PRESERVED = "land.preserved"


class Waiver(NamedTuple):
    """A rule that a component need no longer keep: in one cell, or with no cell, anywhere."""

    rule: str
    component: str
    at: Pos | None = None


def _encoded(waivers: list[Waiver]) -> list[dict[str, Any]]:
    return [{"rule": rule, "component": component, "at": at and list(at)} for rule, component, at in waivers]


def _decoded(data: list[dict[str, Any]]) -> list[Waiver]:
    return [Waiver(each["rule"], each["component"], each["at"] and tuple(each["at"])) for each in data]


GIVEN_UP = Fact[list[Waiver]]("given_up", _encoded, _decoded)


def given_up_by(state: SceneState, faults: list[Fault]) -> dict[Fault, str]:
    """Those of some faults that have been given up, each with the latest touch-up that did so."""
    result = {}
    for node in state.graph.members("") if faults else ():
        if node.type == TOUCH_UP_TYPE:
            waivers = node.contract.fact(GIVEN_UP) or []
            cells = {(each.rule, each.at) for each in waivers if each.at}
            components = {(each.rule, each.component) for each in waivers if not each.at}
            for fault in faults:
                if (fault.rule, fault.at) in cells or (fault.rule, fault.component) in components:
                    result[fault] = node.id
    return result


def not_given_up(state: SceneState, faults: list[Fault]) -> list[Fault]:
    excused = given_up_by(state, faults)
    return [fault for fault in faults if fault not in excused]
