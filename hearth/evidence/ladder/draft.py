"""Asking one model for a spec, and two for implementations. Each request is a conversation of its own."""

from pathlib import Path
from typing import NamedTuple

from hearth.evidence.confinement.child import Child
from hearth.evidence.confinement.sandbox import SandboxLimits
from hearth.evidence.endpoint import Endpoint, code_in
from hearth.evidence.errors import EvidenceError, retried
from hearth.evidence.ladder.host_side import SANDBOX_SIDE, Source, Spec
from hearth.evidence.text import text_of
from hearth.persistence.atomic_write import write_together

FILES = ("spec.py", "a.py", "b.py")
DESCRIPTION = "description.txt"

_FOR_A_SPEC = """\
Turn the description of a routine into a spec: one Python file, in one fenced block. Do not implement the routine.
It may import numpy, hypothesis and the standard library. It defines:
- a module docstring that states the routine so exactly (layouts, ties, edge cases) that it alone is enough to write it
- SIGNATURE, a string such as "top(values, count)"
- TOLERANCE, a number: how far two right results may differ. It must be far smaller than a typical result
- RELATIVE_TOLERANCE, only if results are float32, very large or very small: the share of their size by which they may
  differ, such as 1e-5. For very small results, set TOLERANCE to 0
- ALLOW_INFINITY = True, only if a right result can hold an infinity. A NaN is never allowed
- SCRATCH, only if the routine may leave some arguments in any state: a list of their names. What it does to any other
  argument is compared, so the docstring says whether it changes them
- INPUTS, a Hypothesis strategy that gives a dict from each parameter's name to a valid value. It should often reach
  ties and edge cases, and give varied results. Do not set EXAMPLES: inputs are drawn for a budget of time
- well_formed(result, <the parameters>), which returns whether a result has the right type and shape
- at least three functions property_<name>(routine, <the parameters>), each with a one-line docstring. Each calls
  routine and returns True or False. Each must hold for every right implementation, and fail for some likely mistake.
  Each must apply to most inputs: build the case that it needs, rather than skip others. None catches every error.
  It sees what routine does to its arguments, so it copies those that it needs again.
Arguments and results are None, numbers, text, lists, tuples, dicts or numeric numpy arrays."""

_FOR_AN_IMPLEMENTATION = """\
Implement the routine as one Python file, in one fenced block, with exactly the signature given.
It may import numpy and the standard library. It reads no file, prints nothing and starts no process or thread.
It leaves its arguments unchanged, unless the description says otherwise."""


class Drafters(NamedTuple):
    endpoint: Endpoint
    #: The models that write the spec, A and B.
    models: tuple[str, str, str]


def keep_description(description: str, folder: Path) -> None:
    """Save the description, refusing a folder drafted from another one, since its files would be reused."""
    kept = folder / DESCRIPTION
    if not description.strip():
        raise EvidenceError("the description is empty")
    if not kept.exists():
        write_together({kept: description.encode()})
    elif text_of(kept).split() != description.split():
        raise EvidenceError(f"{folder} was drafted from another description; give a new folder")


def draft(folder: Path, drafters: Drafters, limits: SandboxLimits, errors: list[str]) -> None:
    """Write whichever of its three files a folder lacks. Transient failures are added to `errors`."""

    def ask(file: str, system: str, prompt: str) -> None:
        if not (folder / file).exists():
            model = drafters.models[FILES.index(file)]
            reply = retried(lambda: drafters.endpoint.ask(model, system, prompt), errors)
            write_together({folder / file: code_in(reply).encode()})

    description = text_of(folder / DESCRIPTION)
    ask(FILES[0], _FOR_A_SPEC, description)
    with retried(lambda: Child(f"{SANDBOX_SIDE}:SpecRunner", limits), errors) as child:
        declared = Spec(Source.of(folder / FILES[0]), child).declared
    # They are not shown the properties, which they could otherwise be written to pass.
    for file in FILES[1:]:
        ask(file, _FOR_AN_IMPLEMENTATION, f"{declared.signature}\n\n{declared.statement or description}")
