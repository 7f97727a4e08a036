"""A street lamp."""

from dataclasses import dataclass

from hearth.blocks import State, block
from hearth.components.common.palette_lookup import palette_at
from hearth.geometry import Box
from hearth.kernel import Build, Claim, Component, Contract, Site
from hearth.toolkit.stamps import Stamp

_POST = Stamp("pier / fence / fence / lantern")


def street_lamp(site: Site) -> State:
    """The light that stands on a post: a lantern, or its substitute, which may be dimmer."""
    substitute = site.substitute("lantern")
    return substitute if substitute and substitute.light else block("lantern")


@dataclass(frozen=True)
class LampPost(Component):
    """A lantern on a post."""

    type = "light.post"

    def negotiate(self, site: Site) -> Contract:
        return Contract(_POST.bounds, claims=[Claim("support", Box(0, -1, 0, 0, -1, 0))])

    def realise(self, build: Build, plan: None) -> None:
        _POST.put(build, palette_at(build.site))
