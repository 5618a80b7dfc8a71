"""An endgame as a graph: every position from which it can still be solved, and the moves between.

Only one sequence of plays solves a puzzle, so the graph is that sequence under every payment.
"""

from collections.abc import Mapping
from typing import Any, TypedDict

from ...engine.base import Status
from ...engine.game import Game
from ...engine.official.moves import Move, MoveKind
from ...engine.official.state import State
from ...engine.official.variant import OFFICIAL
from .scenes import Scene, scene_of


class Hold(TypedDict):
    """A move after which the puzzle can still be solved."""

    to: int
    says: str


class EndgameNode(Scene):
    turns: int
    enemies: int
    """Those still to defeat, and `turns` are those left to do it."""
    holds: dict[str, Hold]


class Tempting(TypedDict):
    after: list[str]
    move: str
    why: str


class Endgame(TypedDict):
    date: str
    series: str
    difficulty: int
    themes: list[str]
    task: str
    idea: str
    tempting: Tempting | None
    nodes: list[EndgameNode]


def nodes_of(record: Mapping[str, Any]) -> list[EndgameNode]:
    """From a puzzle's JSON. The start is first, and a node's first move in `holds` is its hint."""
    game = Game.from_dict(record["game"])
    start, line = game.state, list(map(Move, record["line"]))
    plays = [move for move in line if move.is_turn]
    left_at_end = start.enemies - record.get("defeat", start.enemies)
    own = dict(zip(game.play(*line).states, line, strict=False))
    nodes: list[EndgameNode] = []
    numbers: dict[tuple[State, int], int | None] = {}

    def visit(state: State, made: int) -> int | None:
        """The node's number, or None if no win passes through it."""
        if (state, made) in numbers:
            return numbers[state, made]
        solved, holds = state.enemies <= left_at_end, dict[str, Hold]()
        # No win draws a card that it healed, so one that is paid cannot be played later.
        needed = {card for play in plays[made:] for card in play.cards}
        moves = () if solved or made == len(plays) else state.legal_moves()
        for move in sorted(moves, key=lambda move: move != own.get(state)):
            fits = move == plays[made] if move.is_turn else needed.isdisjoint(move.cards)
            if fits and (to := visit(state.apply(move), made + move.is_turn)) is not None:
                holds[str(move)] = {"to": to, "says": OFFICIAL.narrate(state, move)}
        numbers[state, made] = len(nodes) if solved or holds else None
        if solved or holds:
            scene = scene_of(state)
            if solved:
                scene.update({"legal": [], "no_play": [], "status": Status.WON})
            if not start.flips_left:
                scene["cardless"] = [kind for kind in scene["cardless"] if kind != MoveKind.FLIP]
            turns, enemies = record["turns"] - made, state.enemies - left_at_end
            nodes.append({**scene, "turns": turns, "enemies": enemies, "holds": holds})
        return numbers[state, made]

    if visit(start, 0) is None:
        raise AssertionError("the puzzle's own line does not solve it")
    for node in nodes:  # The search finished with the start last.
        for held in node["holds"].values():
            held["to"] = len(nodes) - 1 - held["to"]
    return nodes[::-1]


def endgame_data(record: Mapping[str, Any], task: str) -> Endgame:
    """What endgame.js plays."""
    return {
        "date": record["date"],
        "series": record["series"],
        "difficulty": record["difficulty"],
        "themes": record["themes"],
        "task": task,
        "idea": record.get("idea", ""),
        "tempting": record.get("tempting"),
        "nodes": nodes_of(record),
    }
