"""The graph of winning lines, and what can be read off it."""

import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic

from ...engine.base import Status
from ...engine.errors import RegicideError
from ...engine.formats.files import write_atomically
from ..guards import status_of
from ..protocol import MoveT
from .formats import as_dot, as_graphml, is_dot_file

if TYPE_CHECKING:
    from networkx import MultiDiGraph

_END = -1


class GraphLimitError(RegicideError):
    """A graph of wins is too large to build, or has infinitely many lines."""


class WinGraph(Generic[MoveT]):
    """Winning lines, as the paths from node 0 to a node that is won. Get one from `win_graph`."""

    graph: "MultiDiGraph[int]"
    """A node is a number, with its `state`, the `turns` taken to reach it, and whether it is `won`.
    An edge has its `move`."""
    turns: int | None
    """The most that a line takes. None where nothing wins and no turns were given."""

    def __init__(
        self,
        nodes: Iterable[tuple[Any, int]],
        edges: Iterable[tuple[int, int, MoveT]],
        turns: int | None,
    ) -> None:
        import networkx as nx

        self.graph, self.turns = nx.MultiDiGraph(), turns
        for node, (state, taken) in enumerate(nodes):
            self.graph.add_node(node, state=state, turns=taken, won=status_of(state) is Status.WON)
        for source, target, move in edges:
            self.graph.add_edge(source, target, move=move)

    def count_lines(self) -> int:
        """How many lines win. Lines that differ only in a payment are counted apart."""
        lines: dict[int, int] = {}
        for node in self._last_first:
            lines[node] = sum(lines[target] for target, _ in self._moves_from(node)) or 1
        return lines.get(0, 0)

    def lines(self) -> Iterator[tuple[MoveT, ...]]:
        """Each winning line."""
        line: list[MoveT] = []
        forks = [iter(self._moves_from(0))] if self._last_first else []
        if len(self.graph) == 1:
            yield ()
        while forks:
            if step := next(forks[-1], None):
                line[len(forks) - 1 :] = [step[1]]
                forks.append(iter(onward := self._moves_from(step[0])))
                if not onward:
                    yield tuple(line)
            else:
                forks.pop()

    def forced_moves(self) -> list[tuple[int, MoveT]]:
        """The moves that every win makes from the very same position, in order, with its node.

        They are the edges that dominate the end.
        """
        import networkx as nx

        if not self.graph:
            return []
        flow: nx.DiGraph[Any] = nx.DiGraph()
        flow.add_edges_from((node, _END) for node in self.graph if self.graph.nodes[node]["won"])
        for edge in self.graph.edges(keys=True):
            flow.add_edges_from([(edge[0], edge), (edge, edge[1])])
        dominator = nx.immediate_dominators(flow, 0)
        forced, step = [], dominator[_END]
        while step != 0:
            if isinstance(step, tuple):
                forced.append((step[0], self.graph.edges[step]["move"]))
            step = dominator[step]
        return forced[::-1]

    def needed_moves(self) -> list[MoveT]:
        """The moves that every win makes at some point, told apart by how they are written."""
        candidates = {str(move): move for move in next(self.lines(), ())}
        bits = {text: 1 << place for place, text in enumerate(candidates)}
        needed: dict[int, int] = {}
        for node in self._last_first:
            onward = self._moves_from(node)
            needed[node] = -1 if onward else 0
            for target, move in onward:
                needed[node] &= needed[target] | bits.get(str(move), 0)
        return [move for text, move in candidates.items() if needed[0] & bits[text]]

    def to_graphml(self) -> str:
        return as_graphml(self.graph)

    def to_dot(self) -> str:
        """For Graphviz."""
        return as_dot(self.graph)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write DOT to a .dot or .gv file, or GraphML to a .graphml or .xml file."""
        write_atomically(path, self.to_dot() if is_dot_file(path) else self.to_graphml())

    def to_dict(self) -> dict[str, object]:
        """A summary, as the command writes it with `--json`."""
        return {
            "turns": self.turns,
            "positions": len(self.graph),
            "moves": self.graph.number_of_edges(),
            "lines": self.count_lines(),
            "needed": [str(move) for move in self.needed_moves()],
        }

    def _moves_from(self, node: int) -> list[tuple[int, MoveT]]:
        return [(to, data["move"]) for _, to, data in self.graph.out_edges(node, data=True)]

    @cached_property
    def _last_first(self) -> list[int]:
        import networkx as nx

        try:
            return list(nx.topological_sort(self.graph))[::-1]
        except nx.NetworkXUnfeasible:
            message = "there is no end of winning lines: moves that cost nothing go round a cycle"
            raise GraphLimitError(message) from None

    def __repr__(self) -> str:
        return f"<WinGraph: {len(self.graph):,} positions, {self.graph.number_of_edges():,} moves>"
