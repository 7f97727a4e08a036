"""Placing and attaching: the same for a program on its scene and for a composite on its children."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from hearth.geometry import Box, Frame, Pos, Region, Space
from hearth.geometry.keys import COORDINATE_LIMIT, key_of
from hearth.kernel.choosing.candidates import Part
from hearth.kernel.protocol.outcomes import Exhausted, OutOfBudget, Refused
from hearth.kernel.protocol.seeds import checked_seed
from hearth.kernel.store.records import Omission, Rank, within
from hearth.kernel.store.requests import Request, checked_name, frame_at
from hearth.kernel.store.state import SceneState
from hearth.kernel.writing import checking


class Composer(ABC):
    """The methods that a scene and a `Build` share.

    Positions are in its own frame. Ids are whole paths, and a port's reference is `id:port`.
    """

    _state: SceneState
    _id: str
    _frame: Frame
    #: Whether a `with optional()` block is open.
    _optional = False
    #: Whether a `with transaction()` block is open.
    _grouped = False

    def place(
        self,
        name: str,
        part: Part,
        at: Pos | Frame = (0, 0, 0),
        facing: str = "south",
        *,
        among: Iterable[Frame | Pos] | None = None,
        joins: Mapping[str, str] | None = None,
        seed: int | None = None,
    ) -> str:
        """Build a component at a locked position, or at the first of `among` that works, and give its id."""
        frames = [frame_at(at, facing)] if among is None else [frame_at(each, "south") for each in among]
        if among is not None and (not frames or at != (0, 0, 0) or facing != "south"):
            raise ValueError("among= takes at least one position or Frame, and goes in place of at= and facing=")
        request = self._request(name, part, joins, seed)._replace(frames=[self._frame.then(frame) for frame in frames])
        self._submit(request)
        return request.id

    def attach(
        self,
        name: str,
        part: Part,
        to: str | Sequence[str],
        at: Pos | tuple[int, int] | Space | None = None,
        *,
        joins: Mapping[str, str] | None = None,
        seed: int | None = None,
    ) -> str:
        """Build a component on a port and give its id.

        `to` names ports, or components whose ports are all considered. The seed picks among their anchors, which `at`
        narrows to a position, a column `(x, z)`, a box or a region.
        """
        hosts = (to,) if isinstance(to, str) else tuple(to)
        if not hosts:
            raise ValueError(f"{name!r} needs something to attach to")
        anchors = None if at is None else self._frame.space(_anchors(at))
        request = self._request(name, part, joins, seed)._replace(hosts=hosts, anchors=anchors)
        self._submit(request)
        return request.id

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. An obligation may be broken inside as long as it holds again at the end."""
        outermost = not self._grouped
        with self._block(self._optional, grouped=True):
            since = self._state.journal.clock
            yield
            self._flush()
            if outermost:
                checking.recheck(self._state, since, self._id, lambda watch: within(watch.node.id, self._id))

    @contextmanager
    def optional(self) -> Iterator[None]:
        """If something inside is refused, take the block back, record the omission and go on."""
        self._flush()
        ban_refusals = self._state.budget.ban_refusals
        try:
            with self._block(optional=True, grouped=self._grouped):
                yield
                self._flush()
        except OutOfBudget:
            raise
        except Refused as refusal:
            self._state.budget.ban_refusals = ban_refusals  # leaving it out has settled those
            if isinstance(refusal, Exhausted):
                self._state.unexplored += 1
            with self._state.journal.transaction():
                self._state.graph.omit(Omission(self._id, refusal.faults[0]))

    @contextmanager
    def _block(self, optional: bool, grouped: bool) -> Iterator[None]:
        self._flush()
        outer = self._optional, self._grouped
        self._optional, self._grouped = optional, grouped
        try:
            with self._state.journal.transaction():
                yield
        finally:
            self._optional, self._grouped = outer
            self._discard()

    def _request(self, name: str, part: Part, joins: Mapping[str, str] | None, seed: int | None) -> Request:
        self._flush()
        child_id = f"{self._id}/{checked_name(name)}" if self._id else checked_name(name)
        if child_id in self._state.graph.nodes:
            raise ValueError(f"there is already a component named {child_id!r}")
        return Request(
            child_id,
            part,
            self._next_rank(),
            joins=dict(joins or {}),
            seed=None if seed is None else checked_seed(seed),
            optional=self._optional,
            grouped=self._grouped,
        )

    def _check_turn(self) -> None:
        """Raise unless this is the component that is being built just now."""
        if self._state.current != self._id:
            raise RuntimeError(f"{self._id or 'the scene'} cannot be changed from here: use the `build` that is given")

    @abstractmethod
    def _next_rank(self) -> Rank: ...

    @abstractmethod
    def _submit(self, request: Request) -> None: ...

    def _flush(self) -> None:
        """Commit what has been written so far."""
        self._check_turn()

    def _discard(self) -> None:  # noqa: B027 - a scene writes nothing of its own
        """Forget what has been written and not committed."""


def _anchors(at: Pos | tuple[int, int] | Space) -> Space:
    if isinstance(at, Box | Region):
        return at
    if len(at) == 2:
        key_of((at[0], 0, at[1]))  # raises if it is too far out
        return Box(at[0], -COORDINATE_LIMIT, at[1], at[0], COORDINATE_LIMIT, at[1])
    return Region.of(at)
