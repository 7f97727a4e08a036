"""The questions that any scene answers, whether it was generated or reloaded."""

from collections.abc import Mapping
from dataclasses import replace
from math import floor

from hearth.blocks import BlockVolume, State
from hearth.geometry import Box, Pos, Region
from hearth.geometry.keys import key_of, pos_of
from hearth.kernel.protocol.contract import Claim
from hearth.kernel.protocol.ports import Port
from hearth.kernel.queries.mappings import BlockMapping, Nodes
from hearth.kernel.queries.provenance import BlockInfo, Relation, block_info, chain_of, relations
from hearth.kernel.queries.validation import Report, validate
from hearth.kernel.store.records import Cause, Dependency, Edit, Node, Omission
from hearth.kernel.store.state import SceneState


class Structure:
    """A scene, read-only. Positions are in the scene's coordinates; `to_schematic` gives those of its file."""

    def __init__(self, state: SceneState) -> None:
        self._state = state
        state.structure = self
        self.nodes: Mapping[str, Node] = Nodes(state)
        self.blocks: Mapping[Pos, State] = BlockMapping(state)
        self._volume: tuple[int, BlockVolume] | None = None
        self._report: tuple[int, Report] | None = None

    @property
    def seed(self) -> int:
        return self._state.seed

    @property
    def without(self) -> tuple[str, ...]:
        """The bans and swaps that the scene was made with, such as `calcite` or `dark_oak=spruce`."""
        return self._state.without

    def substitutes(self, doing_the_job: bool = False) -> dict[str, list[str]]:
        """What was written in place of each banned block. `doing_the_job` leaves out what only fills the place."""
        written: dict[str, list[str]] = {}
        for (banned, substitute), does_the_job in sorted(self._state.swaps.items()):
            if does_the_job or not doing_the_job:
                written.setdefault(banned, []).append(substitute)
        return written

    @property
    def edits(self) -> tuple[Edit, ...]:
        """What the program asked of the scene, in order."""
        return tuple(self._state.edits)

    @property
    def omissions(self) -> tuple[Omission, ...]:
        """Every optional part that was left out, with the reason."""
        return tuple(each for _, omitted in sorted(self._state.graph.omissions.items()) for each in omitted)

    def at(self, x: int, y: int, z: int) -> BlockInfo:
        """The block in a cell, with its owner, chain, related structures and history."""
        key_of((x, y, z))  # raises if it is too far out
        return block_info(self._state, (floor(x), floor(y), floor(z)))

    def cells(self, component_id: str, descendants: bool = False) -> Region:
        """Exactly the blocks that a component owns or shares now.

        `descendants` adds those of its members at any depth, and of all that it includes.
        """
        graph = self._state.graph
        nodes = [self.nodes[component_id]]
        if descendants:
            nodes = [each for root in (*nodes, *graph.included(nodes[0])) for each in graph.subtree(root)]
        return Region.of(*(self._state.ledger.held_by(each) for each in nodes))

    def claims(self, x: int, y: int, z: int) -> list[tuple[str, Claim]]:
        """The claims on a cell, each with its claimant."""
        key_of((x, y, z))  # raises if it is too far out
        x, y, z = floor(x), floor(y), floor(z)
        near = self._state.ledger.claims_near(Box(x, y, z, x, y, z), (len(self._state.edits) + 1,))
        return [(claimant, claim) for claimant, claim in near if claim.space.has((x, y, z)) and claimant in self.nodes]

    def chain(self, component_id: str) -> tuple[Node, ...]:
        """A component, then outward: its host where it is set into one, and otherwise its parent."""
        return chain_of(self._state, self.nodes[component_id])

    def members(self, component_id: str = "", displaced: bool = False) -> list[Node]:
        """A component's children, or what the program placed. `displaced` adds those that others have replaced."""
        members = self._state.graph.members(component_id)
        return [node for node in members if displaced or not self._state.displaced(node)]

    def included(self, component_id: str) -> list[Node]:
        """The siblings that make a component up, as walls and rooms make up a wing, with whatever attaches to them."""
        included = self._state.graph.included(self.nodes[component_id])
        return [node for node in included if not self._state.displaced(node)]

    def related(self, component_id: str) -> list[Relation]:
        """A component's attachments, connections, supports, shared blocks and inclusions, in both directions."""
        return relations(self._state, self.nodes[component_id])

    def ports(self, component_id: str) -> dict[str, Port]:
        """A component's own and exposed ports, by name."""
        offered = self._state.graph.offered(self.nodes[component_id].id)
        return {reference.partition(":")[2]: port for reference, (_, port) in offered.items()}

    def guests(self, reference: str) -> list[str]:
        """The components that attach to or join a port, or any port of a component."""
        graph = self._state.graph
        guests = {
            guest for owner, port in graph.offered(reference).values() for guest in graph.guests(owner.id, port.name)
        }
        return sorted(guest for guest in guests if guest in self.nodes)

    def dependencies(self, component_id: str) -> tuple[Dependency, ...]:
        """The cells, ports and facts that a component was seen to read."""
        reads = self.nodes[component_id].dependencies
        return tuple(replace(read, on=tuple(each for each in read.on if each in self.nodes)) for read in reads)

    def why(self, component_id: str) -> list[Cause]:
        """Why a component was last generated again, then why that happened, back to the edit. Empty if it never was."""
        graph = self._state.graph
        causes = []
        revision = self.nodes[component_id].revision
        while component_id in graph.nodes:
            regenerated = (node for node in graph.lineage(component_id) if node.revision == revision)
            cause = next((node.cause for node in regenerated if node.cause), None)
            if cause is None or cause in causes:
                break
            causes.append(cause)
            component_id = cause.source
        return causes

    def volume(self) -> BlockVolume:
        """The blocks, block entities and entities, in the smallest box that holds them all."""
        clock = self._state.journal.clock
        if self._volume is None or self._volume[0] != clock:
            self._volume = clock, self._build_volume()
        return self._volume[1]

    @property
    def bounds(self) -> Box:
        """The smallest box that holds all blocks and entities."""
        return self.volume().box

    def to_schematic(self, pos: Pos) -> Pos:
        """A position counted from the lowest corner, as exported files and the command line count it."""
        x, y, z = self.bounds.low
        return pos[0] - x, pos[1] - y, pos[2] - z

    def from_schematic(self, pos: Pos) -> Pos:
        """The scene's position for one that is counted from the lowest corner."""
        x, y, z = self.bounds.low
        return pos[0] + x, pos[1] + y, pos[2] + z

    def validate(self, blocks: BlockVolume | None = None) -> Report:
        """Check every contract and whole-scene rule on the scene's blocks, or on others that stand in for them."""
        if blocks is not None:
            return validate(self._state, blocks)
        clock = self._state.journal.clock
        if self._report is None or self._report[0] != clock:
            self._report = clock, validate(self._state, self.volume())
        return self._report[1]

    def _build_volume(self) -> BlockVolume:
        ledger = self._state.ledger
        spawning = sorted((op for op in ledger.operations.values() if op.entities), key=lambda op: op.rank)
        entities = tuple(each for op in spawning if op.component in self.nodes for each in op.entities)
        box = Box.around([ledger.store.bounds(), Region.of(entity.cell for entity in entities).bounds])
        states = ledger.dense(box)
        states.flags.writeable = False
        return BlockVolume(box, states, {pos_of(key): data for key, data in sorted(ledger.data.items())}, entities)


def state_of(structure: Structure) -> SceneState:
    """The records behind a scene, for the package that stores them."""
    return structure._state
