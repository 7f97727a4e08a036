"""Building an edited scene again from nothing, to compare the two.

An edit keeps the outcomes of searches, so those are given: each component's spot and drawn values, what was left out,
the members of a scatter, and the gap that a removal leaves in a row. All else is negotiated and written anew.
"""

from dataclasses import replace

from toys import group

from hearth import Scene
from hearth.kernel import Domain
from hearth.kernel.placement import place
from hearth.kernel.queries.structure import state_of
from hearth.kernel.store.requests import Override


def freshly_built(scene):
    edited, fresh = state_of(scene), Scene(scene.seed)
    state = state_of(fresh)
    state.overrides.update(edited.overrides)
    for parent, omissions in edited.graph.omissions.items():
        for omission in omissions:
            name = omission.fault.component.removeprefix(f"{parent}/").partition("/")[0]
            state.overrides[f"{parent}/{name}"] = Override(removed=True)
    for node in edited.graph.nodes.values():
        state.pins[node.id] = node.frame
        state.overrides[node.id] = Override(_settled(edited, node), edited.overrides.get(node.id, Override()).seed)
    for node in edited.graph.members(""):
        hosts = (f"{node.binding.host}:{node.binding.port}",) if node.binding else ()
        with state.journal.transaction():
            place(state, edited.requests[node.id]._replace(hosts=hosts))
    return fresh


def _settled(state, node):
    component = node.component
    members = state.graph.members(node.id)
    if node.type == "group.scatter" or (node.type == "group.row" and len(members) < len(component.parts)):
        return group(lambda build: _with_members(build, members), type=node.type)
    drawn = {name: node.parameters[name] for name, param in component.parameters.items() if isinstance(param, Domain)}
    if hasattr(component, "arguments"):
        return replace(component, arguments={**component.arguments, **drawn})
    return replace(component, **drawn)


def _with_members(build, members):
    for member in members:
        name = member.id.rpartition("/")[2]
        if member.binding:
            build.attach(name, member.component, f"{member.binding.host}:{member.binding.port}")
        else:
            build.place(name, member.component, build.site.frame.inverse().then(member.frame))


def contents(scene):
    """The components, their facts, and each block with its owner."""
    facts = {name: node.contract.facts for name, node in scene.nodes.items()}
    return facts, {(name, cell): scene.blocks[cell] for name in scene.nodes for cell in scene.cells(name)}


def has_spared_a_neighbour(scene):
    """Whether the last edit left an ornament out of a later component's reserve, as no fresh build would."""
    state = state_of(scene)
    nodes = state.graph.nodes.values()
    reserves = [(node.rank, claim) for node in nodes for claim in node.contract.claims if claim.kind == "reserve"]
    generated = [node for node in nodes if node.revision == len(scene.edits) - 1]
    return any(
        (operation.effect.region - operation.region) & claim.space
        for node in generated
        for operation in state.ledger.made_by(node.id)
        for rank, claim in reserves
        if rank > node.rank and operation.effect.optional is not None
    )
