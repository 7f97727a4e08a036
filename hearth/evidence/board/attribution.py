"""Which model or engine a run is credited to. The board and `relabel` both use this, so they cannot disagree."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from hearth.evidence.strict_parsing import StrictModel
from hearth.evidence.text import folded

Kind = Literal["model", "engine", "unattributed"]
Name = Annotated[str, Field(pattern=r"\S")]


class Label(NamedTuple):
    provider: str
    model: str

    def __str__(self) -> str:
        return self.model if self == UNATTRIBUTED else f"{self.provider}/{self.model}"

    def folded(self) -> "Label":
        return Label(folded(self.provider), folded(self.model))


UNATTRIBUTED = Label("unattributed", "unattributed")


class AttributionRule(StrictModel):
    """Credits some agents' templates to an engine: all of them, one by name, or those that end in a token."""

    agents: Annotated[list[Name], Field(min_length=1)]
    template: Name | None = None
    last_token: Name | None = None
    provider: Name
    model: Name

    @property
    def engine(self) -> Label:
        return Label(self.provider.strip(), self.model.strip())

    def matches(self, agent: str, template: str) -> bool:
        return (
            folded(agent) in map(folded, self.agents)
            and (self.template is None or tokens(template) == tokens(self.template))
            and (self.last_token is None or tokens(template)[-1] == folded(self.last_token))
        )


class RuleTable(NamedTuple):
    engine_providers: tuple[str, ...]
    rules: tuple[AttributionRule, ...]

    def kind_of(self, label: Label) -> Kind:
        if label.folded() == UNATTRIBUTED:
            return "unattributed"
        return "engine" if folded(label.provider) in self.engine_providers else "model"


def credited_label(agent: str, provider: str, model: str, table: RuleTable) -> Label:
    """Return the label that a run is credited to.

    Only a template changes, and never into another template, so applying this twice changes nothing more.
    """
    if not is_template(model):
        return Label(provider, model)
    return next((rule.engine for rule in table.rules if rule.matches(agent, model)), UNATTRIBUTED)


def is_template(model: str) -> bool:
    """Whether a model name, such as template-gold, is that of a script."""
    first, *others = tokens(model)
    return first == "template" and bool(others)


def tokens(name: str) -> list[str]:
    return [token.strip() for token in folded(name).split("-")]
