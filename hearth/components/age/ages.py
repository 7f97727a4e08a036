"""The ages, and what a building or settlement of an age offers and grants."""

from dataclasses import replace

from hearth.kernel import ALTER, Contract, Domain, Fact, Grant, Offer, Param, Site, possible_values, short_repr
from hearth.styles.naming import checked

NEW = "new"
WORN = "worn"
PATCHED = "patched"
RUINED = "ruined"
AGES = (NEW, WORN, PATCHED, RUINED)

#: The age that a building or settlement was given.
AGE = Fact[str]("age")


def check_age(age: Param[str | None]) -> None:
    """Raise for a value that is not an age."""
    for value in possible_values(age):
        if isinstance(age, list | tuple) or not isinstance(value, str | Domain | None):
            raise TypeError(f"age= takes one of {', '.join(AGES)}, or one_of() them, not {short_repr(age)}")
        if not isinstance(value, Domain):
            checked("age", value, AGES)


def chosen_age(site: Site, age: Param[str | None]) -> str | None:
    """Draw the age."""
    drawn: str | None = checked("age", site.choose("age", age), AGES)
    return drawn


def is_inhabited(age: str | None) -> bool:
    """Whether a building or settlement of an age has people, animals, lights and pictures."""
    return age != RUINED


def offer_at(age: Param[str | None], offer: Offer) -> Offer:
    """The offer, without its guarantees if the age may turn out to be `ruined`."""
    may_be_ruined = any(value == RUINED or isinstance(value, Domain) for value in possible_values(age))
    return replace(offer, guarantees=()) if may_be_ruined else offer


def contract_at(age: str | None, contract: Contract) -> Contract:
    """The contract with its age. With an age of its own, even `new`, a building is not aged by its settlement."""
    if age is None:
        return contract
    return replace(contract, grants=(*contract.grants, Grant(ALTER)), facts={**contract.facts, **AGE.stating(age)})
