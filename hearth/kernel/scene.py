"""A scene that can be built on and edited."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from hearth.blocks.swaps import Bans
from hearth.geometry import Frame
from hearth.kernel.choosing.candidates import Part
from hearth.kernel.context.composer import Composer
from hearth.kernel.editing.regeneration import Change, edit
from hearth.kernel.editing.touch_ups import Blocks, give_up_broken, intrusions, touch_up_of
from hearth.kernel.gc_pause import collecting_seldom
from hearth.kernel.placement import place
from hearth.kernel.protocol.component import described
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.protocol.limits import Budget, Limits
from hearth.kernel.protocol.outcomes import Incompatible, Refused
from hearth.kernel.protocol.rules import Rule
from hearth.kernel.protocol.seeds import checked_seed
from hearth.kernel.queries.structure import Structure
from hearth.kernel.store.given_up import TOUCH_UP_TYPE
from hearth.kernel.store.records import ROOT, Edit, Rank, within
from hearth.kernel.store.requests import Override, Request
from hearth.kernel.store.state import SceneState


class BareScene(Structure, Composer):
    """A scene with only the rules that it is given. Each request succeeds whole, or raises and changes nothing."""

    _id = ROOT
    _frame = Frame()

    def __init__(
        self, seed: int = 0, limits: Limits | None = None, rules: Iterable[Rule] = (), bans: Bans | None = None
    ) -> None:
        super().__init__(SceneState(seed, limits or Limits(), rules, bans))

    def remove(self, component_id: str) -> Change:
        """Take a component away with whatever attaches to it, and restore what it had displaced."""
        return self._edit("remove", component_id, Override(removed=True), "was removed", {})

    def replace(self, component_id: str, part: Part) -> Change:
        """Put another component in the place of one, on the same port and under the same name."""
        return self._edit("replace", component_id, Override(part=part), "was replaced", {"part": described(part)})

    def reseed(self, component_id: str, seed: int) -> Change:
        """Generate one component and its descendants again from a seed of their own."""
        override = Override(seed=checked_seed(seed))
        return self._edit("reseed", component_id, override, "was reseeded", {"seed": str(override.seed)})

    def touch_up(self, name: str, blocks: Blocks, give_up: str | Iterable[str] = ()) -> str:
        """Set or clear any cells by hand, as one named change that `remove` takes back, and give its id.

        `blocks` maps a position, a `Box` or a `Region` to a block, or to a block and its block entity. It is refused
        if it breaks a guarantee whose id is not in `give_up`, and the refusal lists those ids. What is given up is only
        what this change breaks, and `validate` reports it as `given_up`. Each call validates the scene.
        What a player built in a saved world cannot be touched up. A banned block is refused, unless it has a swap.

        A later edit that changes the blocks under or beside it drops it, and lists it as omitted.
        """
        state = self._state
        part = touch_up_of(state, name, blocks, give_up)
        request = self._request(name, part, None, None)._replace(frames=[self._frame], optional=True)
        with self._recorded(Edit("touch_up", request.id, described(part.parameters))):
            report = self.validate()
            before = [*report.faults, *report.given_up]
            intruded = intrusions(state, request.id, part.effect.region)
            self._forget(request.id)
            place(state, request._replace(grouped=True))
            give_up_broken(state, state.graph[request.id], part.give_up, before, intruded)
        return request.id

    def _edit(self, verb: str, component_id: str, override: Override, why: str, detail: Mapping[str, Any]) -> Change:
        with self._recorded(Edit(verb, component_id, detail)):
            if not override.removed and self._state.graph[component_id].type == TOUCH_UP_TYPE:
                why = "a touch-up can only be removed; to change it, remove it and make another"
                raise Incompatible([Fault("touch_up.fixed", component_id, None, why)])
            return edit(self._state, component_id, override, why, self._grouped)

    def _next_rank(self) -> Rank:
        return (len(self._state.edits),)

    def _submit(self, request: Request) -> None:
        detail: dict[str, Any] = {"part": described(request.part)}
        if request.hosts:
            detail |= {"to": list(request.hosts), "at": request.anchors and list(request.anchors.bounds)}
        else:
            detail["at"] = [[*frame.origin, frame.facing, frame.mirrored] for frame in request.frames]
        if request.joins or request.seed is not None:
            detail |= {"joins": request.joins, "seed": None if request.seed is None else str(request.seed)}
        with self._recorded(Edit("attach" if request.hosts else "place", request.id, detail)):
            self._forget(request.id)
            place(self._state, request)

    def _forget(self, name: str) -> None:
        """Drop the edits and omissions recorded under a name that is being used again."""
        state = self._state
        for each in [each for each in state.overrides if within(each, name)]:
            state.journal.drop(state.overrides, each)
        omitted = state.graph.omissions.get(ROOT, ())
        kept = tuple(each for each in omitted if not within(each.fault.component, name))
        if len(kept) < len(omitted):
            state.journal.put(state.graph.omissions, ROOT, kept)

    @contextmanager
    def _recorded(self, record: Edit) -> Iterator[None]:
        """Run one request of the program as a transaction with a budget of its own, and add it to `edits`."""
        self._check_turn()
        state = self._state
        state.budget = Budget(state.limits)
        try:
            with collecting_seldom(), state.journal.transaction():
                yield
                state.journal.append(state.edits, record)
        except Refused as refusal:
            refusal.requests = tuple(each._asdict() for each in (*state.edits, record))
            raise
