"""What the analysis board asks the engine. Its game is a start, as a game file, and moves."""

import base64
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, TypedDict

from ..engine.base import Status
from ..engine.errors import RegicideError, warnings_to, whole_number
from ..engine.formats.decoding import decoded
from ..engine.formats.fields import WrittenMove
from ..engine.formats.game_text import write_text
from ..engine.game import Game, parse_fields, played, start_of
from ..engine.official.effects import effects_of, narration
from ..engine.official.state import State
from ..engine.official.variant import OFFICIAL
from ..engine.text import capitalized, counted, percent
from ..puzzles.pages.scenes import Refusal, Scene, TableFacts, as_refusal, named_facts, scene_of
from ..solver.analysis.explanation import findings
from ..solver.analysis.hint import hint
from ..solver.analysis.solve import solve
from ..solver.coach.wording import ending
from ..solver.dispatch import DefaultNodes, solver_for
from ..solver.limit import Limit
from ..solver.solution import Goal, Solution, Verdict
from .entering import Entering
from .playing import LIMIT
from .questions import Answers, Draft, Question, UnansweredError
from .records import check_official, record_of
from .setups import Setup, setup_of

_LONGEST_TITLE = 200  # It travels in links.
_SOLVE_MEMORY = 48
_CHANCES = (
    "These are the chances of a player who sees only this hand. They are estimates, never proofs."
)


class Task(TypedDict):
    """An endgame's aim, counted from the start."""

    turns: int | None
    defeat: int | None


_NO_TASK: Task = {"turns": None, "defeat": None}


class Opened(TypedDict):
    text: str
    """The file, decoded."""
    start: str
    moves: list[str]
    warnings: list[str]
    fault: str
    line: int
    """Of the fault, from 1; 0 if it has none."""


class Board(Scene):
    title: str
    facts: TableFacts
    line: list[str]
    """The moves that fit. The scene is after `at` of them."""
    at: int
    refused: Refusal | None
    is_known: bool
    """Whether the game names every card."""
    is_unseen: bool
    """Whether the hand of the seat to move is hidden, so that its move has to be entered."""
    says: str
    basis: str
    """What the values rest on."""
    aim: str
    """What is left of the task, if there is one."""
    setup: Setup


class Value(TypedDict):
    move: str
    kind: Literal["gold", "silver", "bronze", "win", "unknown", "loss", "chance"]
    text: str
    rank: float
    """The lowest is best."""
    is_settled: bool
    """False if more search could change it."""


class BestLine(TypedDict):
    text: str
    line: list[str]
    cost: list[int]
    """A line is better than another if this comes first in order."""
    is_settled: bool


class Tried(TypedDict):
    question: Question | None
    move: str


def opened(content: str, is_base64: bool = False) -> Opened:
    """A game file's text, or its bytes. A fault is part of the answer, with its line."""
    found: Opened = {"text": "", "start": "", "moves": [], "warnings": [], "fault": "", "line": 0}
    written: Sequence[WrittenMove] = ()
    try:
        with warnings_to(found["warnings"].append):
            found["text"] = decoded(base64.b64decode(content) if is_base64 else content)
            fields = parse_fields(found["text"])
            start, written = start_of(fields), fields.moves
        check_official(start.rules)
        found["moves"] = list(map(str, played(start, written).moves))
        found["start"] = _as_text(start)
    except RegicideError as error:
        found["fault"], found["line"] = str(error), _line_of(str(error), found["text"], written)
    return found


def board(start: str, moves: Sequence[str], at: int, open: bool, task: Task) -> Board:
    whole = record_of(start, moves)
    line, at = whole.game.moves, max(0, min(at, len(whole.game.moves)))
    record = record_of(start, line[:at])
    game, position, is_known = record.game, record.position, not record.game.is_real_table
    seen: Any = position if is_known and open else game.view()
    shown = scene_of(seen, seen.seat)
    said = [f"{at}. {capitalized(line[at - 1])}"] if at else ["The start"]
    if at and is_known:
        before = game.states[-2]
        said[0] += f": {narration(effects_of(before, line[at - 1]), None if open else seen.seat)}"
    over = _task_ending(game, task) if is_known else ""
    over = over or ("" if position.status is Status.PLAYING else ending(position))
    some = position if is_known else seen.sample(0)
    return {
        **shown,
        "legal": [] if over else shown["legal"],
        "title": game.title or ("" if game.seed is None else f"Seed {game.seed}"),
        "facts": named_facts(game.rules, OFFICIAL.table_of(some)),
        "line": list(map(str, line)),
        "at": at,
        "refused": whole.misfit and as_refusal(whole.misfit),
        "is_known": is_known,
        "is_unseen": seen.seat != position.seat and not over,
        "says": f"{said[0]}. {over}".strip(),
        "basis": _basis(position) if is_known and open else _CHANCES,
        "aim": _aim(game, task) if is_known and task != _NO_TASK and not over else "",
        "setup": setup_of(position),
    }


def verdicts(
    start: str, moves: Sequence[str], task: Task, tried: Sequence[str], nodes: int
) -> list[Value]:
    """For each of the `tried` moves, what `nodes` prove of the game after it."""
    game = record_of(start, moves).game
    turns, defeat = _left(game, task)
    state, values = game.state, []
    limit = replace(LIMIT, nodes=nodes * (len(tried) + 1))
    with solver_for(state, limit, None, DefaultNodes(nodes), defeat=defeat) as solver:
        for text in tried:
            move = state.parse_move(text)
            after, left = state.apply(move), None if turns is None else turns - move.is_turn
            if state.enemies - after.enemies == defeat:
                values.append(_value(text, "win", "wins", 0, True))
                continue
            found = solver.solution(after, Verdict.UNKNOWN)
            with solver.budget.at_most(nodes):
                found = solver.solve(after, Goal.MEDAL, left)
            values.append(_verdict(text, after, found, has_medals=task == _NO_TASK))
    return values


def chances(start: str, moves: Sequence[str], thorough: bool) -> list[Value]:
    """For every legal move, as the seat to move sees it. The hint is first."""
    view = record_of(start, moves).game.view()
    values: list[Value] = []
    for rank, rated in enumerate(hint(view, LIMIT, all_moves=thorough).moves):
        medals = {"gold": rated.gold_chance, "silver": rated.silver_chance}
        shown = list(medals.items())[view.flips : view.options.flips][:1]
        said = [f"{name} {percent(it or 0)}" for name, it in (*shown, ("win", rated.win_chance))]
        values.append(_value(rated.move, "chance", ", ".join(said), rank, thorough))
    return values


def best_line(start: str, moves: Sequence[str], task: Task, nodes: int) -> BestLine:
    game = record_of(start, moves).game
    turns, defeat = _left(game, task)
    limit = Limit(nodes=nodes, memory=_SOLVE_MEMORY)
    found = solve(game.state, Goal.SHORTEST, limit, turns=turns, defeat=defeat)
    bounds = found.at_least
    return {
        "text": " ".join(findings(game, found, turns, defeat, "has not settled it")),
        "line": list(map(str, found.line)),
        "cost": [0, found.flips, found.turns, -bounds.flips, -bounds.turns]
        if bounds
        else [1, found.verdict is Verdict.UNKNOWN, -found.defeated],
        "is_settled": found.optimal,
    }


def tried(start: str, moves: Sequence[str], draft: Draft) -> Tried:
    """A move at a real table, once the visitor has said what it turns over."""
    record = record_of(start, moves)
    try:
        move = Entering(record, record.game.view().seat, Answers(draft)).move(draft["given"])
    except UnansweredError as stop:
        return {"question": stop.question, "move": ""}
    return {"question": None, "move": move}


def _as_text(start: Game[Any]) -> str:
    text = start.to_text()
    if len(start.title) <= _LONGEST_TITLE:
        return text
    return write_text(Game.parse(text).to_dict(), f"{start.title[:_LONGEST_TITLE]}…")


def _line_of(fault: str, text: str, written: Sequence[WrittenMove]) -> int:
    """The reader names the line, except for a move of a JSON file, which has only its number."""
    if named := re.match(r"line ([0-9]+)\b", fault):
        return int(named[1])
    place = text.find('"moves"')
    if not (named := re.match(r"move ([0-9]+):", fault)) or place < 0:
        return 0
    for move in written[: int(named[1])]:
        if (place := text.find(move.text, place + 1)) < 0:
            return 0
    return text.count("\n", 0, place) + 1


def _left(game: Game[State], task: Task) -> tuple[int | None, int | None]:
    """The turns and the enemies that remain of a task."""
    turns, defeat = task["turns"], task["defeat"]
    if turns is not None:
        turns = whole_number("turns", turns, 0, 1_000) - sum(it.is_turn for it in game.moves)
    if defeat is not None:
        most = game.start.enemies
        defeat = whole_number("defeat", defeat, 1, most) - (most - game.state.enemies)
    return turns, defeat


def _task_ending(game: Game[State], task: Task) -> str:
    turns, defeat = _left(game, task)
    is_done = not game.state.enemies or (defeat is not None and defeat <= 0)
    if turns is not None and turns < (not is_done):
        return "The turns have run out."
    return "The task is done." if is_done and game.state.enemies else ""


def _basis(state: State) -> str:
    heals = "this game's heal orders" if state.key else "an assumed order of heals"
    return f"These verdicts are proved, with every card known and {heals}."


def _aim(game: Game[State], task: Task) -> str:
    turns, defeat = _left(game, task)
    enemies = counted(game.state.enemies if defeat is None else defeat, "enemy", "enemies")
    within = "" if turns is None else f" within {counted(turns, 'turn')}"
    return f"A win is to defeat {enemies}{within}."


def _verdict(move: str, after: State, found: Solution[Any], has_medals: bool) -> Value:
    if found.verdict is Verdict.UNWINNABLE:
        return _value(move, "loss", "loses", 9, True)
    if found.at_least is None:
        return _value(move, "unknown", "unknown", 8, False)
    medal, best = (OFFICIAL.medal(after, it) for it in (found.flips, found.at_least.flips))
    if not medal or not has_medals:
        return _value(move, "win", "wins", 0, True)
    if medal == best:
        return _value(move, medal, f"wins {medal}", after.flips + found.flips, True)
    text = f"wins {medal}; {best} not ruled out"
    return _value(move, medal, text, after.flips + found.flips - 0.5, False)


def _value(move: str, kind: Any, text: str, rank: float, is_settled: bool) -> Value:
    return {"move": move, "kind": kind, "text": text, "rank": rank, "is_settled": is_settled}
