"""The composition kernel. It knows components, contracts and blocks, and nothing of walls or trees.

This package is private: programs use only the names in docs/api.md.
"""

from hearth.kernel.choosing.candidates import Part, constrain, offer_of, select
from hearth.kernel.combinators.arrange import arrange
from hearth.kernel.combinators.encapsulate import encapsulate
from hearth.kernel.combinators.named_parts import named_parts, spare_parts
from hearth.kernel.combinators.scatter import scatter
from hearth.kernel.context.build import Build
from hearth.kernel.context.sample import Sample
from hearth.kernel.context.site import Site
from hearth.kernel.context.view import View
from hearth.kernel.editing.regeneration import Change
from hearth.kernel.protocol.component import Component, Offer
from hearth.kernel.protocol.contract import (
    ADJUST,
    ALTER,
    SHARE,
    Claim,
    Contract,
    Grant,
    KnownFault,
    Permit,
    Requirement,
    Withdrawal,
)
from hearth.kernel.protocol.domains import (
    Domain,
    Param,
    between,
    depends,
    maybe,
    one_of,
    possible_values,
    repeat,
    reweighted,
    shared,
)
from hearth.kernel.protocol.facts import Fact
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.protocol.limits import Limits
from hearth.kernel.protocol.link_rules import at_least, connected
from hearth.kernel.protocol.outcomes import Exhausted, Incompatible, Refused
from hearth.kernel.protocol.ports import Port
from hearth.kernel.protocol.refusal_wording import short_repr
from hearth.kernel.protocol.rules import Check, Finding, Rule, rule
from hearth.kernel.protocol.seeds import Stream
from hearth.kernel.queries.provenance import BlockInfo
from hearth.kernel.queries.structure import Structure
from hearth.kernel.queries.validation import Report
from hearth.kernel.scene import BareScene
from hearth.kernel.store.graph import UnknownComponent
from hearth.kernel.store.records import Node
from hearth.kernel.store.requests import PartEdit

__all__ = [
    "ADJUST",
    "ALTER",
    "SHARE",
    "BareScene",
    "BlockInfo",
    "Build",
    "Change",
    "Check",
    "Claim",
    "Component",
    "Contract",
    "Domain",
    "Exhausted",
    "Fact",
    "Fault",
    "Finding",
    "Grant",
    "Incompatible",
    "KnownFault",
    "Limits",
    "Node",
    "Offer",
    "Param",
    "Part",
    "PartEdit",
    "Permit",
    "Port",
    "Refused",
    "Report",
    "Requirement",
    "Rule",
    "Sample",
    "Site",
    "Stream",
    "Structure",
    "UnknownComponent",
    "View",
    "Withdrawal",
    "arrange",
    "at_least",
    "between",
    "connected",
    "constrain",
    "depends",
    "encapsulate",
    "maybe",
    "named_parts",
    "offer_of",
    "one_of",
    "possible_values",
    "repeat",
    "reweighted",
    "rule",
    "scatter",
    "select",
    "shared",
    "short_repr",
    "spare_parts",
]
