"""The host's view of the three files of a climb. Each runs in a sandbox of its own, and sees neither of the others."""

import ast
import hashlib
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BaseModel, Field, ValidationError

from hearth.evidence.confinement.child import Child, Failed, Stopped
from hearth.evidence.errors import EvidenceError
from hearth.evidence.ladder.services import PROPERTY, Inputs
from hearth.evidence.text import bytes_of, printable

SERVICES = "hearth.evidence.ladder.services"
MAX_EXAMPLES = 100_000
_MAX_CALLS, _MAX_SHRINKS = 10_000, 400


class BadSpec(EvidenceError):
    """The spec itself does not run, so nothing can be said of the implementations."""


class Source(NamedTuple):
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
    """What a spec says of itself."""

    statement: str
    signature: str
    tolerance: Annotated[float, Field(ge=0, allow_inf_nan=False)]
    examples: Annotated[int, Field(ge=1, le=MAX_EXAMPLES)]
    functions: dict[str, str]


class Spec:
    def __init__(self, source: Source, child: Child) -> None:
        self._child, self._name = child, source.name
        try:
            self.declared = Declared.model_validate(self._call("load", source.name, source.code))
        except ValidationError as error:
            first = error.errors()[0]
            raise self.fault(f"{''.join(map(str, first['loc'][:1])).upper()}: {first['msg']}") from error
        self.function, self.positional, keywords = self._signature()
        self.parameters = [*self.positional, *keywords]
        self.properties = {name: text for name, text in self.declared.functions.items() if name.startswith(PROPERTY)}

    def fault(self, why: str) -> BadSpec:
        return BadSpec(f"the spec {self._name} cannot be used: {printable(why)}")

    def sample(self, seed: int, examples: int) -> list[Inputs]:
        drawn: list[Inputs] = []

        def keep(inputs: Inputs) -> bool | None:
            drawn.append(inputs)
            return False if len(drawn) < examples else None

        self._search(seed, examples, keep)
        if not drawn:
            raise self.fault("INPUTS gives nothing")
        return drawn

    def shrunk(self, failing: Inputs, fails: Callable[[Inputs], bool], seed: int, examples: int) -> Inputs:
        """The same seed draws the sample again, and Hypothesis simplifies the first of it that fails."""
        drawn, shrinks = count(), count()
        shrinking = False

        def trial(inputs: Inputs) -> bool | None:
            nonlocal failing, shrinking
            if next(shrinks) >= _MAX_SHRINKS if shrinking else next(drawn) >= examples:
                return None
            with suppress(Stopped):
                if verdict := fails(inputs):
                    failing, shrinking = inputs, True
                return verdict
            return None

        self._search(seed, examples, trial)
        return failing

    def measured(self, result: Any, inputs: Inputs) -> tuple[Any, str | None]:
        """What is to be compared of a result, or why it is not well formed."""
        if "well_formed" in self.declared.functions:
            if why := _said(self._call("well_formed", result, inputs)):
                return None, why
        elif result is None:
            return None, "it returned None"
        if "measure" not in self.declared.functions:
            return result, None
        value, why = self._call("measure", result, inputs)
        return value, _said(why)

    def objection(self, name: str, inputs: Inputs, side: "Side") -> str | None:
        """Why a property fails on one side, if it does."""
        last = side.calls + _MAX_CALLS

        def relay(question: Any) -> tuple[str | None, Any]:
            match question:
                case [list(arguments), dict(keywords)] if side.calls < last:
                    try:
                        return None, side.call(arguments, keywords)
                    except Failed as error:
                        return error.kind, str(error)
            raise self.fault(f"{name} calls the routine more than {_MAX_CALLS:,} times for one input")

        said = _said(self._call("holds", name, inputs, answer=relay))
        return side.stopped or said

    def _search(self, seed: int, examples: int, trial: Callable[[Inputs], bool | None]) -> None:
        ended = False

        def checked(inputs: Any) -> bool | None:
            nonlocal ended
            if ended or not isinstance(inputs, dict) or set(inputs) != set(self.parameters):
                raise self.fault(f"INPUTS must give dicts with the keys {', '.join(self.parameters)}")
            ended = (verdict := trial({name: inputs[name] for name in self.parameters})) is None
            return verdict

        self._call("search", seed, examples, answer=checked)

    def _signature(self) -> tuple[str, list[str], list[str]]:
        head = self.declared.signature.strip().removeprefix("def ").removesuffix(":")
        with suppress(SyntaxError, ValueError):
            match ast.parse(f"def {head}: ...").body:
                case [ast.FunctionDef(name=name, args=arguments)]:
                    positional = [each.arg for each in (*arguments.posonlyargs, *arguments.args)]
                    return name, positional, [each.arg for each in arguments.kwonlyargs]
        raise self.fault(f"SIGNATURE must read like 'name(first, second)', and is {head!r}")

    def _call(self, method: str, *arguments: Any, answer: Callable[[Any], Any] | None = None) -> Any:
        try:
            return self._child.call(method, *arguments, answer=answer)
        except Failed as error:
            raise self.fault(str(error)) from error


class Side:
    """One of the two implementations."""

    def __init__(self, name: str, source: Source, child: Child) -> None:
        self.name, self.source, self._child = name, source, child
        self.calls = self._positional = 0
        #: Why its process is gone, if it is. It can then be asked nothing more.
        self.stopped: str | None = None

    def unfit(self, spec: Spec) -> str | None:
        """Import it. Why it does not meet the declared signature, if it does not."""
        try:
            found = self._child.call("load", self.source.name, self.source.code, spec.function)
        except Failed as error:
            return str(error) + " (it is run alone, and sees no file beside it)" * (error.kind == "ModuleNotFoundError")
        try:
            taken = [(str(name), bool(required), bool(by_name)) for name, required, by_name in found]
        except (TypeError, ValueError):
            return f"it defines no function {spec.function}"
        self._positional = len(spec.positional)
        in_order = [name for name, _, by_name in taken if not by_name][: self._positional] == spec.positional
        needed, known = {name for name, required, _ in taken if required}, {name for name, _, _ in taken}
        if in_order and needed <= set(spec.parameters) <= known:
            return None
        listed = ", ".join(f"{name} by name" if by_name else name for name, _, by_name in taken)
        return printable(f"it takes ({listed}), and not ({', '.join(spec.parameters)})")

    def call(self, arguments: list[Any], keywords: Inputs) -> Any:
        self.calls += 1
        try:
            return self._child.call("run", arguments, keywords)
        except Stopped as error:
            self.stopped = str(error)
            raise

    def run(self, inputs: Inputs) -> Any:
        named = list(inputs.items())
        return self.call([value for _, value in named[: self._positional]], dict(named[self._positional :]))


def _said(objection: Any) -> str | None:
    return None if objection is None else printable(objection)
