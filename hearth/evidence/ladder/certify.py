"""Putting a component on the ladder, beside another that meets the same contract."""

import re
from dataclasses import replace
from pathlib import Path

from hearth.evidence.confinement.child import Child, Failed
from hearth.evidence.confinement.modules import located
from hearth.evidence.confinement.sandbox import SandboxLimits
from hearth.evidence.errors import EvidenceError
from hearth.evidence.ladder.climb import ClimbSettings, climb
from hearth.evidence.ladder.host_side import SANDBOX_SIDE, Source
from hearth.evidence.ladder.report import LadderReport
from hearth.evidence.text import bytes_of

#: For each kind of port, two of Hearth's own components, so that either of them can be certified too.
REFERENCES = {"window": ("Casement", "ShutteredWindow"), "door": ("Door", "FramedDoor")}
_BUILT_IN = "hearth.components"

# It follows the user's code, so that an error there keeps its line number, and its names must not replace theirs.
_ADAPTER = """

_hearth_part = {name}() if isinstance({name}, type) else {name}


def _hearth_needs():
    from hearth import offer_of

    return offer_of(_hearth_part).needs


def fitted_to_a_wall(seed, site, facing, mirrored):
    from hearth.evidence.ladder.contracts import bench

    return bench.fitted(_hearth_part, seed, site, facing, mirrored)
"""


def certify(component: str, against: str | None, settings: ClimbSettings) -> LadderReport:
    """Test a component beside another. Each is `FILE.py:Name`, `module:Name`, or the bare name of one of Hearth's."""
    candidate = _source_for(component)
    kind = _port_kind(candidate, settings.limits)
    others = (each for each in map(_source_for, REFERENCES[kind]) if each != candidate)
    other = _source_for(against) if against else next(others)
    if against and (other_kind := _port_kind(other, settings.limits)) != kind:
        raise EvidenceError(f"{component} is a {kind} and {against} a {other_kind}, so they share no contract")
    return climb(Source.of(Path(__file__).parent / "contracts" / f"{kind}.py"), candidate, other, settings)


def _source_for(reference: str) -> Source:
    """Return the source of an implementation that builds the named component in a wall."""
    where, _, name = reference.rpartition(":")
    is_file = where.lower().endswith(".py")
    if not name.isidentifier() or not (is_file or re.fullmatch(r"(\w[\w.]*)?", where)):
        raise EvidenceError(f"name a component as FILE.py:Name or module:Name, and not as {reference!r}")
    adapter = _ADAPTER.format(name=name).encode()
    if is_file:
        code = bytes_of(Path(where))
        file = Path(where).resolve()
        root = file
        while (root.parent / "__init__.py").is_file():
            root = root.parent
        if root == file:
            return Source(file.name, code + adapter)
        module = ".".join(file.relative_to(root.parent).with_suffix("").parts).removesuffix(".__init__")
        package: Path | None = root
    else:
        module = where or _BUILT_IN
        package = None if (top := module.partition(".")[0]) == "hearth" else located(top, Path.cwd())
    return Source(f"{name}.py", f"from {module} import {name}".encode() + adapter, (package,) if package else ())


def _port_kind(candidate: Source, limits: SandboxLimits) -> str:
    """Return the kind of port that a component needs, loading it in a sandbox."""
    with Child(f"{SANDBOX_SIDE}:Implementation", replace(limits, modules=candidate.modules)) as child:
        try:
            child.call("load", candidate.name, candidate.code, "_hearth_needs")
            kind = child.call("run", [], {})
        except Failed as error:
            raise EvidenceError(f"the component cannot be made: {error}") from error
    if not isinstance(kind, str) or kind not in REFERENCES:
        raise EvidenceError(f"it needs a port of kind {kind!r:.40}; there are contracts for {' and '.join(REFERENCES)}")
    return kind
