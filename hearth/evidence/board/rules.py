"""Reading the attribution rules. Their optional `format` is hearth-rules/1.

A rule is refused if it has an unknown key, credits another template or a possible model, or is overruled by an earlier
rule.
"""

import tomllib
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from pydantic import ValidationError

from hearth.evidence.board.attribution import (
    UNATTRIBUTED,
    AttributionRule,
    RuleTable,
    credited_label,
    is_template,
    tokens,
)
from hearth.evidence.errors import EvidenceError
from hearth.evidence.strict_parsing import key_of, toml_of
from hearth.evidence.text import folded, printable

_FORMAT = "hearth-rules/1"


def rule_table(added: Iterable[Path] = ()) -> RuleTable:
    """Return the default rules and then the added ones, so that those cannot contradict an earlier relabelling."""
    defaults = tomllib.loads(files(__package__).joinpath("rules.toml").read_text("utf-8"))
    table = _extended(RuleTable(tuple(defaults["engine_providers"]), ()), defaults["rule"], "the default table")
    for file in added:
        table = _extended(table, _entries(file), str(file))
    return table


def _entries(file: Path) -> list[object]:
    document = toml_of(file)
    if (declared := document.pop("format", _FORMAT)) != _FORMAT:
        raise EvidenceError(f"{file} has the format {printable(declared)}, and this Hearth reads {_FORMAT}")
    entries = document.pop("rule", [])
    if document:
        raise EvidenceError(f"{file} has the unknown key {printable(next(iter(document)))}; it takes only [[rule]]")
    if not isinstance(entries, list):
        raise EvidenceError(f"{file}: begin each rule with [[rule]], in double brackets")
    return entries


def _extended(table: RuleTable, entries: Iterable[object], source: str) -> RuleTable:
    for number, entry in enumerate(entries, 1):
        try:
            rule = AttributionRule.model_validate(entry)
        except ValidationError as error:
            raise EvidenceError(f"{source}, rule {number}: {printable(_mistake(error))}") from error
        if objection := _objection(rule, table):
            raise EvidenceError(f"{source}, rule {number}: {printable(objection)}")
        table = table._replace(rules=(*table.rules, rule))
    return table


def _mistake(error: ValidationError) -> str:
    # A misspelt key is also a missing one, and the misspelling is the more useful to hear of.
    first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    key = key_of(first)
    if first["type"] == "extra_forbidden":
        return f"unknown key {key}; the keys are {', '.join(AttributionRule.model_fields)}"
    return f"{key}: {first['msg']}"


def _objection(rule: AttributionRule, table: RuleTable) -> str | None:
    """Return why a rule cannot be added to the table, or None."""
    if is_template(rule.model):
        return f"{rule.engine} is itself a template, so attribution would not be idempotent"
    if table.kind_of(rule.engine) != "engine":
        providers = ", ".join(table.engine_providers)
        return f"{rule.engine} could be a model, and a template is credited only to a provider among {providers}"
    if rule.template and rule.last_token:
        return "give template or last_token, not both"
    if rule.template and (not is_template(rule.template) or "*" in rule.template):
        return "template is one whole name, such as template-gold; leave it out to match every template"
    if rule.last_token and tokens(rule.last_token) != [folded(rule.last_token).strip("*")]:
        return "last_token is one whole token, without a hyphen or a star"
    # No name has a star, so an earlier rule that matches this example matches all that it stands for.
    example = rule.template or f"template-*-{rule.last_token or '*'}"
    for agent in rule.agents:
        earlier = credited_label(agent, rule.provider, example, table)
        if earlier.folded() not in (UNATTRIBUTED, rule.engine.folded()):
            return f"an earlier rule already credits these templates of {agent} to {earlier}"
    return None
