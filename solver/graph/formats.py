"""A graph of wins as GraphML or DOT. States and moves are written as plain text."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from ...engine.errors import OptionError, quoted

if TYPE_CHECKING:
    from networkx import MultiDiGraph

_IS_DOT = {".dot": True, ".gv": True, ".graphml": False, ".xml": False}
_LONGEST_LABEL = 1_000


def is_dot_file(path: str | os.PathLike[str]) -> bool:
    """Refuses a name that tells no format."""
    if (suffix := Path(path).suffix.lower()) not in _IS_DOT:
        name = quoted(Path(path).name)
        raise OptionError(f"a graph's file name must end in .graphml or .dot, and {name} does not")
    return _IS_DOT[suffix]


def as_graphml(graph: "MultiDiGraph[int]") -> str:
    import networkx as nx

    plain: MultiDiGraph[int] = nx.MultiDiGraph()
    for node, data in graph.nodes(data=True):
        plain.add_node(node, state=_label(data["state"]), turns=data["turns"], won=data["won"])
    # The key becomes the edge's id, which must be unique in a file.
    for key, (source, target, data) in enumerate(graph.edges(data=True)):
        plain.add_edge(source, target, key=f"e{key}", move=_label(data["move"]))
    lines = [
        '<?xml version="1.0" encoding="utf-8"?>',
        *nx.generate_graphml(plain, named_key_ids=True),
    ]
    return "\n".join(lines) + "\n"


def as_dot(graph: "MultiDiGraph[int]") -> str:
    lines = ["digraph wins {", "  node [shape=circle];"]
    for node, data in graph.nodes(data=True):
        shape = ", shape=doublecircle" if data["won"] else ""
        lines.append(f"  {node} [tooltip={_dot_text(data['state'])}{shape}];")
    for source, target, data in graph.edges(data=True):
        lines.append(f"  {source} -> {target} [label={_dot_text(data['move'])}];")
    return "\n".join([*lines, "}\n"])


def _label(thing: object) -> str:
    text = " ".join(str(thing).split())[:_LONGEST_LABEL]
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _dot_text(thing: object) -> str:
    """Graphviz reads backslashes and HTML entities even between quotes."""
    text = _label(thing).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return f'"{text}"'
