"""The composition kernel. It knows components, contracts and blocks, and nothing of walls or trees.

This package is private: programs use only the names in docs/api.md.
"""

from hearth.kernel.build import Build
from hearth.kernel.candidates import Part, constrain, offer_of, select
from hearth.kernel.capsule import encapsulate
from hearth.kernel.component import Component, Offer
from hearth.kernel.contract import ADJUST, SHARE, Claim, Contract, Grant, Permit, Requirement
from hearth.kernel.domains import Domain, Param, between, depends, maybe, one_of, repeat, shared
from hearth.kernel.graph import UnknownComponent
from hearth.kernel.limits import Limits
from hearth.kernel.outcomes import Exhausted, Fault, Incompatible, Refused
from hearth.kernel.parts import named_parts, spare_parts
from hearth.kernel.ports import Port
from hearth.kernel.provenance import BlockInfo
from hearth.kernel.records import Node
from hearth.kernel.regeneration import Change
from hearth.kernel.rows import arrange
from hearth.kernel.rules import Check, Finding, Rule, rule
from hearth.kernel.sample import Sample
from hearth.kernel.scattering import scatter
from hearth.kernel.scene import BareScene
from hearth.kernel.seeds import Stream
from hearth.kernel.site import Site
from hearth.kernel.structural import at_least, connected
from hearth.kernel.structure import Structure
from hearth.kernel.validation import Report
from hearth.kernel.view import View

__all__ = [
    "ADJUST",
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
    "Fault",
    "Finding",
    "Grant",
    "Incompatible",
    "Limits",
    "Node",
    "Offer",
    "Param",
    "Part",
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
    "repeat",
    "rule",
    "scatter",
    "select",
    "shared",
    "spare_parts",
]
