"""The rules that concern links between components, rather than blocks."""

from collections.abc import Iterator

from hearth.kernel.protocol.rules import Check, Finding, rule


@rule("port.connected")
def connected(check: Check) -> Iterator[Finding]:
    """`connected(port="gate")`: something attaches to the port or joins it."""
    assert check.node
    reference = f"{check.node.id}:{check.terms['port']}"
    port = check.structure.ports(check.node.id).get(check.terms["port"])
    if port is None or not check.structure.guests(reference):
        yield port.anchors[0] if port and port.anchors else None, f"nothing is connected to {reference}"


@rule("members.minimum")
def at_least(check: Check) -> Iterator[Finding]:
    """`at_least(count=3, kind="plot")`: so many children, of one kind if it is given, were placed."""
    assert check.node
    kind = check.terms.get("kind")
    wanted = check.terms["count"]
    placed = sum(kind in (None, member.kind) for member in check.structure.members(check.node.id, displaced=True))
    if placed < wanted:
        yield check.node.frame.origin, f"has {placed} of the {wanted} {kind or 'member'} components that it needs"


STRUCTURAL_RULES = (connected, at_least)
