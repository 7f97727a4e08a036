"""What runs inside the ladder's sandboxes: an implementation, or a spec."""

import builtins
import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from hearth.evidence.confinement.guest import Host

Inputs = dict[str, Any]

PROPERTY = "property_"
_REQUIRED = ("SIGNATURE", "TOLERANCE", "INPUTS")
#: Errors that cannot be made from a message alone.
_UNUSUAL = ("Unicode", "ExceptionGroup")
_HOOKS = ("well_formed", "measure")


class Implementation:
    def __init__(self, host: Host) -> None:
        self._host = host

    def load(self, file: str, source: bytes, function: str) -> list[tuple[str, bool, bool]] | None:
        """The function's parameters, each with whether it must be given, and by name. None if it is absent."""
        routine = getattr(self._host.load(file, source), function, None)
        if not callable(routine):
            return None
        self._routine: Callable[..., Any] = routine
        named = [each for each in inspect.signature(routine).parameters.values() if "VAR" not in each.kind.name]
        return [(each.name, each.default is each.empty, each.kind is each.KEYWORD_ONLY) for each in named]

    def run(self, arguments: list[Any], keywords: Inputs) -> Any:
        return self._routine(*arguments, **keywords)


class _Enough(BaseException):
    """Not an `Exception`, so that Hypothesis lets it through."""


class _Failing(Exception):
    """Tells Hypothesis to shrink."""


class Oracle:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._relayed: BaseException | None = None

    def load(self, file: str, source: bytes) -> dict[str, Any]:
        self._spec = spec = self._host.load(file, source)
        if missing := [name for name in _REQUIRED if not hasattr(spec, name)]:
            raise ValueError(f"a spec defines {', '.join(_REQUIRED)}, and this lacks {missing[0]}")
        functions = {name: each for name, each in vars(spec).items() if name.startswith(PROPERTY) or name in _HOOKS}
        if stray := [name for name, each in functions.items() if not callable(each)]:
            raise TypeError(f"{stray[0]} must be a function")
        for name, each in vars(spec).items():
            unused = name not in functions and inspect.isfunction(each) and source.count(name.encode()) == 1
            if unused and each.__code__.co_varnames[:1] == ("routine",):
                raise ValueError(f"{name} would never be run, since its name does not start with {PROPERTY}")
        return {
            "statement": inspect.getdoc(spec) or "",
            "signature": spec.SIGNATURE,
            "tolerance": spec.TOLERANCE,
            "examples": getattr(spec, "EXAMPLES", 100),
            "functions": {name: inspect.getdoc(getattr(each, "func", each)) or "" for name, each in functions.items()},
        }

    def search(self, seed: int, examples: int) -> None:
        """Offer the host inputs. It says of each whether it fails, which starts the shrinking, or None for enough."""
        import hypothesis

        @hypothesis.seed(seed)
        @hypothesis.settings(
            max_examples=examples,
            database=None,
            deadline=None,
            phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
            report_multiple_bugs=False,
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        @hypothesis.given(self._spec.INPUTS)
        def trial(inputs: Inputs) -> None:
            if (fails := self._host.ask(inputs)) is None:
                raise _Enough
            if fails:
                raise _Failing

        with suppress(_Enough, _Failing, hypothesis.errors.Flaky):
            trial()

    def measure(self, result: Any, inputs: Inputs) -> tuple[Any, str | None]:
        if (measured := self._tried("measure", result, inputs))[0] is None and not measured[1]:
            raise TypeError("measure must return what is to be compared, and returned None")
        return measured

    def well_formed(self, result: Any, inputs: Inputs) -> str | None:
        return self._objection("well_formed", result, inputs)

    def holds(self, name: str, inputs: Inputs) -> str | None:
        return self._objection(name, self._routine, inputs)

    def _routine(self, *arguments: Any, **keywords: Any) -> Any:
        kind, result = self._host.ask([list(arguments), keywords])
        if kind is None:
            return result
        # A property may expect an error, so it gets one of the same built-in class.
        known = getattr(builtins, kind, None)
        plain = isinstance(known, type) and issubclass(known, Exception) and not kind.startswith(_UNUSUAL)
        self._relayed = (known if plain else Exception)(result)  # type: ignore[misc]
        raise self._relayed

    def _tried(self, name: str, subject: Any, inputs: Inputs) -> tuple[Any, str | None]:
        """What one of the spec's functions gives, or else its error, which counts against the implementation."""
        try:
            inspect.signature(function := getattr(self._spec, name)).bind(subject, **inputs)
        except TypeError as error:
            raise TypeError(f"{name} is given every argument by name, and does not take them: {error}") from error
        try:
            return function(subject, **inputs), None
        except BaseException as error:
            if error is self._relayed:
                return None, error.args[0]
            if isinstance(error, NameError | ImportError):
                raise  # no result can cause these
            if type(error).__name__ == "UnsatisfiedAssumption":
                return True, None
            return None, self._host.explained(error)

    def _objection(self, name: str, subject: Any, inputs: Inputs) -> str | None:
        verdict, error = self._tried(name, subject, inputs)
        if error is None and not isinstance(verdict, bool | np.bool_):
            raise TypeError(f"{name} must return True or False, and returned a {type(verdict).__name__}")
        return error or (None if verdict else f"{name} returned False")
