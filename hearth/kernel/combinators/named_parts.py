"""The parts that a program gives a composite by name."""

from collections.abc import Mapping
from typing import Any

from hearth.kernel.choosing.candidates import Part
from hearth.kernel.context.site import Site
from hearth.kernel.protocol.domains import Options, Repeat


def named_parts(site: Site, parts: Mapping[str, Any]) -> dict[str, Part]:
    """Draw named parts. One that is None is left out, and several under one name become `name_1`, `name_2`..."""
    named: dict[str, Part] = {}
    for name, param in parts.items():
        drawn = site.choose(name, param)
        several = isinstance(drawn, list | tuple)
        for number, part in enumerate(drawn if several else [drawn], 1):
            if part is None:
                continue
            key = f"{name}_{number}" if several else name
            if key in named:
                raise ValueError(f"two parts of {site.id} would be named {key!r}")
            named[key] = part
    return named


def spare_parts(parts: Mapping[str, Any], settled: Mapping[str, Part]) -> list[str]:
    """The names from `named_parts` that may be left out: the last of a `repeat` whose count allows fewer."""
    spare = []
    for name, param in parts.items():
        if isinstance(param, Repeat) and isinstance(param.count, Options):
            count = 0
            while f"{name}_{count + 1}" in settled:
                count += 1
            while count - 1 in param.count.values:
                spare.append(f"{name}_{count}")
                count -= 1
    return spare
