"""The host's handles on a spec and two implementations. Each runs in its own sandbox, and cannot see the others."""

import ast
import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from hearth.evidence.confinement.child import Child, Failed, Stopped
from hearth.evidence.confinement.wire import line_of
from hearth.evidence.errors import EvidenceError
from hearth.evidence.ladder.input_drawing import LARGEST_ROUND
from hearth.evidence.ladder.sandbox_side import PROPERTY, Inputs
from hearth.evidence.ladder.values import Tolerance
from hearth.evidence.text import bytes_of, printable

SANDBOX_SIDE = "hearth.evidence.ladder.sandbox_side"
MAX_EXAMPLES = 100_000
_MAX_CALLS_PER_INPUT = 10_000
_MAX_DRAWS = 2 * LARGEST_ROUND


class BadSpec(EvidenceError):
    """The spec itself does not run, so nothing can be said of the implementations."""


class Source(NamedTuple):
    """A Python file to be loaded in a sandbox."""

    name: str
    code: bytes
    #: What it alone may import, besides what is installed.
    modules: tuple[Path, ...] = ()

    @classmethod
    def of(cls, file: Path) -> Self:
        return cls(file.name, bytes_of(file))

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.code).hexdigest()


class Declared(BaseModel):
    """The settings and functions that a spec defines."""

    statement: str
    signature: str
    tolerance: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0
    relative_tolerance: Annotated[float, Field(ge=0, lt=1)] = 0
    allow_infinity: Annotated[bool, Field(strict=True)] = False
    #: The arguments that an implementation may leave in any state.
    scratch: Annotated[list[str], BeforeValidator(lambda names: [names] if isinstance(names, str) else names)] = []
    examples: Annotated[int, Field(ge=1, le=MAX_EXAMPLES)] | None = None
    functions: dict[str, str]
    #: The functions that make no mention of their first parameter.
    idle: list[str]


class SpecAnswer(NamedTuple):
    """The outcome of one of the spec's functions, for one input."""

    #: "failed", "skipped", "returned", or for a property that passed one of `property_probes.Passed`.
    word: str
    #: The reason for a failure, or what `measure` returned.
    value: Any


class Call(NamedTuple):
    """What one call of an implementation did."""

    result: Any
    #: The arguments that it changed, as it left them.
    changed: Inputs


class Spec:
    """A spec that is loaded in a sandbox."""

    def __init__(self, source: Source, child: Child) -> None:
        self._child = child
        self._name = source.name
        try:
            self.declared = Declared.model_validate(self._call("load", source.name, source.code))
        except ValidationError as error:
            first = error.errors()[0]
            raise self.fault(f"{''.join(map(str, first['loc'][:1])).upper()}: {first['msg']}") from error
        self.function, self.positional, keywords = self._signature()
        self.parameters = [*self.positional, *keywords]
        self.properties = {name: text for name, text in self.declared.functions.items() if name.startswith(PROPERTY)}
        self.tolerance = Tolerance(self.declared.tolerance, self.declared.relative_tolerance)
        if unknown := [name for name in self.declared.scratch if name not in self.parameters]:
            raise self.fault(f"SCRATCH names {unknown[0]}, which is not a parameter")

    def fault(self, why: str) -> BadSpec:
        return BadSpec(f"the spec {self._name} cannot be used: {printable(why)}")

    def has(self, function: str) -> bool:
        return function in self.declared.functions

    def start_drawing(self, seed: int) -> None:
        self._call("start_drawing", seed)

    def draw(self) -> tuple[list[Inputs], int]:
        """Return more inputs, all new, and their size in bytes."""
        draws: list[Any] = []
        size = self._call("draw", hear=self._collector(draws, _MAX_DRAWS, list))
        return [self._checked(inputs) for draw in draws for inputs in draw], size if isinstance(size, int) else 0

    def shrink(self, number: int, fails: Callable[[Inputs], bool | None]) -> None:
        """Offer `fails` ever simpler forms of the input with this number. It answers None to end the search."""
        ended = False

        def answer(inputs: Any) -> bool | None:
            nonlocal ended
            if ended:
                raise self.fault("INPUTS goes on drawing when it is told to stop")
            ended = (verdict := fails(self._checked(inputs))) is None
            return verdict

        self._call("shrink", number, answer=answer, hear=self._collector([], _MAX_DRAWS, list))

    def judge(self, function: str, batch: Sequence[tuple[Any, Inputs]]) -> list[SpecAnswer]:
        """Run `well_formed` or `measure` on each result."""
        verdicts: list[SpecAnswer] = []
        self._call("judge_each", function, list(batch), hear=self._collector(verdicts, len(batch), _verdict))
        return verdicts

    def check(self, name: str, batch: Sequence[Inputs], side: "Side") -> list[SpecAnswer]:
        """Run a property on one side, up to the first input that fails."""
        verdicts: list[SpecAnswer] = []
        calls = 0

        def relay(question: Any) -> Any:
            nonlocal calls
            calls += 1
            if calls > _MAX_CALLS_PER_INPUT:
                raise self.fault(f"{name} calls the routine more than {_MAX_CALLS_PER_INPUT:,} times for one input")
            return side.run_for_property(*question)

        def read(message: Any) -> SpecAnswer:
            nonlocal calls
            calls = 0
            # A property cannot excuse a dead process by catching the error.
            return SpecAnswer("failed", side.stopped) if side.stopped else _verdict(message)

        self._call("check_each", name, list(batch), answer=relay, hear=self._collector(verdicts, len(batch), read))
        failed = [number for number, each in enumerate(verdicts) if each.word == "failed"]
        return verdicts[: failed[0] + 1] if failed else verdicts

    def _collector(self, items: list[Any], most: int, read: Callable[[Any], Any]) -> Callable[[Any], None]:
        def hear(message: Any) -> None:
            if len(items) >= most:
                raise self.fault("it gives more answers than it was asked for")
            items.append(read(message))

        return hear

    def _checked(self, inputs: Any) -> Inputs:
        if not isinstance(inputs, dict) or set(inputs) != set(self.parameters):
            raise self.fault(f"INPUTS must give dicts with the keys {', '.join(self.parameters)}")
        return {name: inputs[name] for name in self.parameters}

    def _signature(self) -> tuple[str, list[str], list[str]]:
        head = self.declared.signature.strip().removeprefix("def ").removesuffix(":")
        with suppress(SyntaxError, ValueError):
            match ast.parse(f"def {head}: ...").body:
                case [ast.FunctionDef(name=name, args=arguments)]:
                    positional = [each.arg for each in (*arguments.posonlyargs, *arguments.args)]
                    return name, positional, [each.arg for each in arguments.kwonlyargs]
        raise self.fault(f"SIGNATURE must read like 'name(first, second)', and is {head!r}")

    def _call(self, method: str, *arguments: Any, **listeners: Callable[[Any], Any]) -> Any:
        try:
            return self._child.call(method, *arguments, **listeners)
        except Failed as error:
            raise self.fault(str(error)) from error


class Side:
    """One of the two implementations."""

    def __init__(self, name: str, source: Source, child: Child) -> None:
        self.name = name
        self.source = source
        self._child = child
        self._positional = 0
        #: The arguments that it has been seen to change.
        self.changes: set[str] = set()
        #: Up to two of its results, which is enough to tell whether it always gives the same.
        self.answers: set[bytes] = set()
        #: Why its process is gone, if it is. It can then be asked nothing more.
        self.stopped: str | None = None

    def load(self, spec: Spec) -> str | None:
        """Import the implementation. Returns why it does not match the declared signature, or None."""
        try:
            parameters = self._child.call("load", self.source.name, self.source.code, spec.function)
        except Failed as error:
            if error.kind == "ModuleNotFoundError":
                return f"{error} (it is run alone, and sees no file beside it)"
            return str(error)
        try:
            taken = [(str(name), bool(required), bool(by_name)) for name, required, by_name in parameters]
        except (TypeError, ValueError):
            return f"it defines no function {spec.function}"
        self._positional = len(spec.positional)
        in_order = [name for name, _, by_name in taken if not by_name][: self._positional] == spec.positional
        needed = {name for name, required, _ in taken if required}
        known = {name for name, _, _ in taken}
        if in_order and needed <= set(spec.parameters) <= known:
            return None
        listed = ", ".join(f"{name} by name" if by_name else name for name, _, by_name in taken)
        return printable(f"it takes ({listed}), and not ({', '.join(spec.parameters)})")

    def run(self, batch: Sequence[Inputs]) -> tuple[list[Call], str | None]:
        """Call it on each input until it fails. Returns the successful calls, and the reason for any failure."""
        runs: list[Call] = []

        def hear(message: Any) -> None:
            match message:
                case [result, dict(changed)] if len(runs) < len(batch) and changed.keys() <= batch[len(runs)].keys():
                    runs.append(Call(result, changed))
                    self.changes.update(changed)
                    self._note(result, changed)
                case _:
                    raise Stopped("it sent an unexpected message")

        try:
            self._call("run_each", list(batch), self._positional, hear=hear)
        except Failed as error:
            return runs[: len(batch) - 1], str(error)
        return runs, None if len(runs) == len(batch) else "it gave no result"

    def run_for_property(self, call: Any, links: Any) -> Any:
        """Make one call for a property, and return the reply that `property_probes.Recording` expects."""
        try:
            match reply := self._call("run_for_property", call, links):
                case (None | (str(), str()) as failure, (result, dict(changes)), dict()):
                    if not failure:
                        self._note(result, changes)
                    return reply
            raise Failed("it sent an unexpected message")
        except Failed as error:
            return (error.kind, str(error)), (None, {}), {}

    def _note(self, result: Any, changes: dict[Any, Any]) -> None:
        if len(self.answers) < 2:
            self.answers.add(line_of([result, list(changes.values())]))

    def _call(self, method: str, *arguments: Any, hear: Callable[[Any], None] | None = None) -> Any:
        try:
            if self.stopped:
                raise Stopped(self.stopped)
            return self._child.call(method, *arguments, hear=hear)
        except Stopped as error:
            self.stopped = str(error)
            raise


def _verdict(message: Any) -> SpecAnswer:
    word, value = message
    return SpecAnswer(word, printable(value) if word == "failed" else value)
