"""A hash of a labelled graph that does not depend on how its vertices are named or ordered."""

import json
from collections.abc import Hashable, Iterable, Mapping
from hashlib import blake2b

#: Source, label and target. An undirected edge is given once each way.
Edge = tuple[Hashable, str, Hashable]


def graph_hash(labels: Mapping[Hashable, object], edges: Iterable[Edge]) -> str:
    """Return 16 hex digits for a graph whose labels are JSON values.

    It uses colour refinement: each vertex's colour is hashed with its neighbours' until no class of vertices splits.
    Equal graphs always get the same hash. So do a few unequal ones, such as a ring of six like vertices and two rings
    of three.
    """
    links: dict[Hashable, list[tuple[str, str, Hashable]]] = {vertex: [] for vertex in labels}
    for source, label, target in edges:
        links[source].append(("to", label, target))
        links[target].append(("from", label, source))
    colours = {vertex: _hashed(label) for vertex, label in labels.items()}
    while True:
        refined = {
            vertex: _hashed([colours[vertex], sorted((way, label, colours[other]) for way, label, other in around)])
            for vertex, around in links.items()
        }
        if len(set(refined.values())) == len(set(colours.values())):
            return _hashed(sorted(refined.values()))
        colours = refined


def _hashed(value: object) -> str:
    return blake2b(json.dumps(value).encode(), digest_size=8).hexdigest()
