"""What runs inside the ladder's sandboxes: an implementation, or a spec.

Methods that take a list tell the host of each item as soon as it is done, so the limits hold for each.
"""

import dis
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from hearth.evidence.confinement.guest import Host
from hearth.evidence.confinement.wire import line_of
from hearth.evidence.ladder.input_drawing import Drawing
from hearth.evidence.ladder.property_probes import Recording, is_skip
from hearth.evidence.ladder.shared_containers import Links, SharedContainers

Inputs = dict[str, Any]

PROPERTY = "property_"
_HOOKS = ("well_formed", "measure")
_SETTINGS = ("SIGNATURE", "TOLERANCE", "RELATIVE_TOLERANCE", "ALLOW_INFINITY", "SCRATCH", "EXAMPLES")


class Implementation:
    def __init__(self, host: Host) -> None:
        self._host = host

    def load(self, file: str, source: bytes, function: str) -> list[tuple[str, bool, bool]] | None:
        """Import the file.

        Returns each parameter as (name, required, keyword-only), or None if the function is absent.
        """
        routine = getattr(self._host.load(file, source), function, None)
        if not callable(routine):
            return None
        self._routine: Callable[..., Any] = routine
        named = [each for each in inspect.signature(routine).parameters.values() if "VAR" not in each.kind.name]
        return [(each.name, each.default is each.empty, each.kind is each.KEYWORD_ONLY) for each in named]

    def run(self, arguments: list[Any], keywords: Inputs) -> Any:
        return self._routine(*arguments, **keywords)

    def run_each(self, batch: list[Inputs], positional: int) -> None:
        """Tell each result, with the arguments that the call changed."""
        for inputs in batch:
            before = {name: line_of(value) for name, value in inputs.items()}
            named = list(inputs.items())
            result = self.run([value for _, value in named[:positional]], dict(named[positional:]))
            self._host.tell([result, {name: value for name, value in named if line_of(value) != before[name]}])

    def run_for_property(self, call: Any, links: Links) -> tuple[tuple[str, str] | None, Any, Links]:
        """Make one call. Returns its error if any, its result with the changes made in place, and their links."""
        shared = SharedContainers()
        arguments, keywords = shared.linked(call, links)
        shared.remember()
        failure = result = None
        try:
            result = self.run(arguments, keywords)
        except (Exception, SystemExit) as error:
            built_in = next(each for each in type(error).__mro__ if each.__module__ == "builtins")
            failure = built_in.__name__, self._host.explained(error)
        message = result, shared.changes()
        return failure, message, shared.links(message)


class SpecRunner:
    """Runs a spec's functions. Each outcome is a pair: a word such as "failed", and its value or reason."""

    def __init__(self, host: Host) -> None:
        self._host = host

    def load(self, file: str, source: bytes) -> dict[str, Any]:
        self._spec = spec = self._host.load(file, source)
        tolerance = "RELATIVE_TOLERANCE" if hasattr(spec, "RELATIVE_TOLERANCE") else "TOLERANCE"
        if missing := [name for name in ("SIGNATURE", tolerance, "INPUTS") if not hasattr(spec, name)]:
            raise ValueError(f"a spec defines SIGNATURE, TOLERANCE, INPUTS, and this lacks {missing[0]}")
        functions = {name: each for name, each in vars(spec).items() if name.startswith(PROPERTY) or name in _HOOKS}
        if not_callable := [name for name, each in functions.items() if not callable(each)]:
            raise TypeError(f"{not_callable[0]} must be a function")
        for name, each in vars(spec).items():
            unused = name not in functions and inspect.isfunction(each) and source.count(name.encode()) == 1
            if unused and each.__code__.co_varnames[:1] == ("routine",):
                raise ValueError(f"{name} would never be run, since its name does not start with {PROPERTY}")
        return {
            "statement": inspect.getdoc(spec) or "",
            "functions": {name: inspect.getdoc(getattr(each, "func", each)) or "" for name, each in functions.items()},
            "idle": [name for name, each in functions.items() if _ignores_first_parameter(each)],
            **{name.lower(): getattr(spec, name) for name in _SETTINGS if hasattr(spec, name)},
        }

    def start_drawing(self, seed: int) -> None:
        self._drawing = Drawing(self._spec.INPUTS, seed, self._host.tell)

    def draw(self) -> int:
        return self._drawing.next_round()

    def shrink(self, number: int) -> None:
        self._drawing.shrink(number, self._host.ask)

    def judge_each(self, name: str, batch: list[tuple[Any, Inputs]]) -> None:
        """Run `well_formed` or `measure` on results."""
        for result, inputs in batch:
            word, value = self._tried(name, result, inputs)
            if name == "well_formed":
                word, value = _as_verdict(name, word, value)
            elif word == "returned" and value is None:
                raise TypeError("measure must return what is to be compared, and returned None")
            self._host.tell([word, value])

    def check_each(self, name: str, batch: list[Inputs]) -> None:
        """Run a property on inputs, up to the first that fails."""
        for inputs in batch:
            recording = Recording(self._host.ask, inputs)
            word, why = _as_verdict(name, *self._tried(name, recording.routine, inputs, recording.errors))
            self._host.tell(
                [recording.strength_of_pass(getattr(self._spec, name)) if word == "returned" else word, why]
            )
            if word == "failed":
                return

    def _tried(
        self, name: str, subject: Any, inputs: Inputs, relayed: dict[int, Exception] | None = None
    ) -> tuple[str, Any]:
        """Call one of the spec's functions. Most errors count against the implementation; the spec's own are raised."""
        function = getattr(self._spec, name)
        try:
            return "returned", function(subject, **inputs)
        except BaseException as error:
            if relayed and error in relayed.values():
                return "failed", error.args[0]
            if isinstance(error, NameError | ImportError):
                raise  # no result can cause these
            if is_skip(error):
                return "skipped", None
            try:
                inspect.signature(function).bind(subject, **inputs)
            except TypeError as mismatch:
                raise TypeError(
                    f"{name} is given every argument by name, and does not take them: {mismatch}"
                ) from error
            return "failed", self._host.explained(error)


def _as_verdict(name: str, word: str, value: Any) -> tuple[str, Any]:
    if word != "returned":
        return word, value
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} must return True or False, and returned a {type(value).__name__}")
    return ("returned", None) if value else ("failed", f"{name} returned False")


def _ignores_first_parameter(function: Callable[..., Any]) -> bool:
    if not inspect.isfunction(function) or not function.__code__.co_argcount:
        return False
    first = function.__code__.co_varnames[0]
    used = (each.argval for each in dis.get_instructions(function))
    return not any(first in (names if isinstance(names, tuple) else [names]) for names in used)
