"""The components of a scene and the links between them, with reverse indexes."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from hearth.geometry import Box
from hearth.geometry.box import NOWHERE
from hearth.geometry.index import BoxIndex
from hearth.kernel.protocol.ports import Port, split_reference
from hearth.kernel.store.journal import Journal, Links
from hearth.kernel.store.records import (
    ATTACHED,
    Association,
    Dependency,
    Node,
    Omission,
    included_ids,
    is_attachment,
    lineage,
    within,
)


class UnknownComponent(KeyError):
    """No component, or no port, has the name that was given."""

    def __init__(self, what: str, name: str, known: Iterable[str]) -> None:
        super().__init__(name)
        self._what, self._known = what, known

    def __str__(self) -> str:
        name, known = str(self.args[0]), list(self._known)
        # Someone who types `kitchen` means `village/inn/building/kitchen`.
        by_last_part = {each.rpartition("/")[2]: each for each in reversed(known)}
        # And someone who types `inn/wing` has left out the middle of `inn/building/wing`.
        first, _, last = name.rpartition("/")
        hints = [each for each in known if each.endswith(f"/{name}")]
        hints = hints or [each for each in known if each.startswith(f"{first}/") and each.endswith(f"/{last}")]
        hints = hints or get_close_matches(name, known, 1, 0.5)
        hints = hints or [by_last_part[each] for each in get_close_matches(name, list(by_last_part), 1)]
        message = f"no {self._what} {self.args[0]!r}"
        return f"{message}; did you mean {hints[0]!r}?" if hints else message

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return KeyError, (str(self),)


def backing_cell(node: Node, dependency: Dependency) -> Box:
    """The block that a guest's anchor relies on, if the dependency is its attachment and the port names one."""
    port = dependency.seen
    if not (is_attachment(node, dependency) and isinstance(port, Port) and port.backing):
        return NOWHERE
    return node.frame.box(Box(*port.backing, *port.backing))


class Graph:
    """The nodes and their links. Links name components by id, so they still hold after one end is regenerated."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.nodes: dict[str, Node] = {}
        self.by_index: dict[int, Node] = {}
        self.last_index = 0
        self.children: Links[str, str] = {}
        #: Links made by attaching and joining. Those of support and sharing come and go with operations.
        self.outgoing: Links[str, Association] = {}
        self.incoming: Links[str, Association] = {}
        #: For the id of a component, those whose contracts include it.
        self.included_by: Links[str, str] = {}
        self.omissions: dict[str, tuple[Omission, ...]] = {}
        self.ports: BoxIndex[tuple[str, str]] = BoxIndex()
        self.inset_slots: BoxIndex[str] = BoxIndex()
        #: Who read which cells, which component's ports, and the answer to which query.
        self.cell_readers: BoxIndex[tuple[str, Dependency]] = BoxIndex()
        self.port_readers: Links[str, str] = {}
        self.askers: Links[str, str] = {}
        #: By a component that grants `ALTER`: those inside it whose contracts have withdrawals.
        self.withdrawers: Links[str, str] = {}

    def __getitem__(self, component_id: str) -> Node:
        if component_id not in self.nodes:
            raise UnknownComponent("component", component_id, self.nodes)
        return self.nodes[component_id]

    def add(self, node: Node) -> None:
        journal = self._journal
        journal.assign(self, "last_index", self.last_index + 1)
        node.index = self.last_index
        journal.put(self.nodes, node.id, node)
        journal.put(self.by_index, node.index, node)
        journal.link(self.children, node.parent, node.id)
        for member in included_ids(node):
            journal.link(self.included_by, member, node.id)
        for port in node.contract.ports:
            journal.file(self.ports, (node.id, port.name), port.anchors.bounds)
        if node.binding and node.binding.inset:
            journal.file(self.inset_slots, node.id, node.binding.slot)

    def index_dependencies(self, node: Node) -> None:
        for dependency in node.dependencies:
            if dependency.port:
                for source in dependency.on:
                    self._journal.link(self.port_readers, source, node.id)
                self._journal.file(self.cell_readers, (node.id, dependency), backing_cell(node, dependency))
            elif dependency.query:
                self._journal.link(self.askers, dependency.query, node.id)
            else:
                self._journal.file(self.cell_readers, (node.id, dependency), dependency.space.bounds)

    def associate(self, association: Association) -> None:
        self._journal.link(self.outgoing, association.source, association)
        self._journal.link(self.incoming, association.target, association)

    def omit(self, omission: Omission) -> None:
        self._journal.put(self.omissions, omission.parent, (*self.omissions.get(omission.parent, ()), omission))

    def discard(self, node: Node) -> None:
        """Forget one node and all that it recorded. Links that others made to it are theirs to review."""
        journal = self._journal
        journal.drop(self.nodes, node.id)
        journal.drop(self.by_index, node.index)
        journal.drop(self.omissions, node.id)
        journal.unlink(self.children, node.parent, node.id)
        for member in included_ids(node):
            journal.unlink(self.included_by, member, node.id)
        journal.unfile(self.inset_slots, node.id)
        for port in node.contract.ports:
            journal.unfile(self.ports, (node.id, port.name))
        for association in list(self.outgoing.get(node.id, ())):
            journal.unlink(self.outgoing, node.id, association)
            journal.unlink(self.incoming, association.target, association)
        for dependency in node.dependencies:
            if dependency.port:
                for source in dependency.on:
                    journal.unlink(self.port_readers, source, node.id)
                journal.unfile(self.cell_readers, (node.id, dependency))
            elif dependency.query:
                journal.unlink(self.askers, dependency.query, node.id)
            else:
                journal.unfile(self.cell_readers, (node.id, dependency))

    def lineage(self, component_id: str) -> list[Node]:
        """A component and its ancestors, innermost first."""
        return [self.nodes[each] for each in lineage(component_id)]

    def members(self, component_id: str) -> list[Node]:
        """A component's children, in the order in which they were asked for."""
        return sorted((self.nodes[child] for child in self.children.get(component_id, ())), key=lambda node: node.rank)

    def subtree(self, node: Node) -> Iterator[Node]:
        """A component and all its descendants, each before its children."""
        yield node
        for child in self.members(node.id):
            yield from self.subtree(child)

    def included(self, node: Node) -> list[Node]:
        """The siblings that a component includes, each followed by all that is attached to it."""
        found: dict[str, None] = {}
        waiting = included_ids(node)[::-1]
        while waiting:
            if (each := waiting.pop()) in self.nodes and each not in found:
                found[each] = None
                links = self.incoming.get(each, ())
                guests = (link.source for link in links if link.kind == ATTACHED and not within(link.source, each))
                waiting += sorted(guests, reverse=True)
        return [self.nodes[each] for each in found]

    def including(self, node: Node) -> list[Node]:
        """The components that include one, or else that include what it is attached to."""
        if found := sorted(self.included_by.get(node.id, ())):
            return [self.nodes[each] for each in found]
        host = self.nodes.get(node.binding.host) if node.binding else None
        return self.including(host) if host and not within(node.id, host.id) else []

    def port(self, reference: str) -> tuple[Node, Port] | None:
        """The port that a reference leads to through any exposures, with the component that really has it."""
        component_id, name = split_reference(reference)
        node = self.nodes.get(component_id)
        if node is None:
            return None
        if name in node.exposed:
            return self.port(node.exposed[name])
        port = node.contract.port(name)
        return (node, port) if port else None

    def offered(self, reference: str) -> dict[str, tuple[Node, Port]]:
        """By full reference, the named port, or every port of a component if the reference names none."""
        component_id, name = split_reference(reference)
        node = self[component_id]
        if name and (named := self.port(reference)):
            return {reference: named}
        ports = {f"{node.id}:{port.name}": (node, port) for port in node.contract.ports}
        ports |= {f"{node.id}:{each}": end for each in sorted(node.exposed) if (end := self.port(node.exposed[each]))}
        if name:
            inside = [f"{each.id}:{name}" for each in self.subtree(node) if each.contract.port(name)]
            raise UnknownComponent("port", reference, inside or ports)
        return ports

    def guests(self, host: str, port: str) -> list[str]:
        """The components attached to a port or joining it."""
        return sorted({link.source for link in self.incoming.get(host, ()) if link.port == port})
