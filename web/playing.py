"""What the site asks the engine about a seeded game or an endgame. The visitor has seat 1."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, TypedDict

from ..api import commands
from ..engine.base import Status
from ..engine.errors import IllegalMoveError, OptionError
from ..engine.game import Game
from ..engine.move_data import MoveData, move_data
from ..engine.official.diagram import Diagram, diagram_of
from ..engine.official.effects import effects_of, narration
from ..engine.official.moves import Move
from ..engine.official.state import State
from ..engine.official.variant import OFFICIAL
from ..engine.text import capitalized, counted
from ..puzzles.pages.scenes import Refusal, Scene, TableFacts, as_refusal, named_facts, scene_of
from ..puzzles.pages.steps import Replay, ReplayStep, reviewed, steps_of
from ..solver.analysis.solve import solve
from ..solver.coach.wording import dead_end
from ..solver.fair.common_sense import most_obvious
from ..solver.limit import Limit
from ..solver.solution import Verdict
from .records import check_official, reason_against

SEAT = 1
LIMIT = Limit(memory=16)  # A WebAssembly heap never shrinks.
_BRIEF = replace(LIMIT, nodes=300_000)

Deal = Mapping[str, str | int | bool]
"""A seed and table options, as in a game file."""

Prospect = Literal["gold", "winnable", "no_gold", "no_silver", "unwinnable", "unknown"]


class DealScene(Scene):
    facts: TableFacts
    moves: list[str]
    refused: Refusal | None
    """Why the move after `moves` was not made, if one was asked for."""
    undo_to: int | None
    """How many moves there were before the visitor's last."""
    news: list[str]
    """That move and the later ones."""
    turns: int
    defeated: int
    medal: str | None
    why_lost: str


class Advice(MoveData):
    why: str
    versus: str
    """What is said of the visitor's own move, if there was one."""


class Goal(TypedDict):
    """Of an endgame: to defeat some enemies of a game within some turns."""

    game: Mapping[str, object]
    turns: int
    defeat: int | None


class Moment(TypedDict):
    diagram: Diagram
    says: str


class Refutation(TypedDict):
    reason: str
    steps: list[Moment]
    """The positions after the wrong move and after each later one."""


def scene(deal: Deal, moves: Sequence[str], open: bool) -> DealScene:
    """The game after `moves`, or after those before the first that is `refused`."""
    game, refused = _dealt(deal), None
    for move in moves:
        try:
            game = game.play(move)
        except IllegalMoveError as error:
            refused = as_refusal(reason_against(move, error))
            break
    state, made = game.state, list(zip(game.states, game.moves, strict=False))
    own = [number for number, (before, _) in enumerate(made) if before.seat == SEAT]
    return {
        **scene_of(state if open else game.view(SEAT), SEAT),
        "status": state.status,
        "facts": named_facts(game.rules, OFFICIAL.table_of(state)),
        "moves": list(map(str, game.moves)),
        "refused": refused,
        "undo_to": own[-1] if own else None,
        "news": [_told(at, Move(move), open) for at, move in made[own[-1] if own else 0 :]],
        "turns": sum(move.is_turn for move in game.moves),
        "defeated": game.start.enemies - state.enemies,
        "medal": OFFICIAL.medal(state, 0),
        "why_lost": _why_lost(state) if state.status is Status.LOST else "",
    }


def hint(deal: Deal, moves: Sequence[str], open: bool, versus: str | None = None) -> Advice:
    """For the seat to move, so the fair hint is also a partner's move."""
    return advice_in(_dealt(deal).play(*moves), fair=not open, versus=versus)


def advice_in(game: Game[Any], fair: bool, versus: str | None = None) -> Advice:
    found = commands.hint(game, LIMIT, None, fair=fair, versus=versus)
    versus_why = getattr(getattr(found, "versus", None), "why", "")
    if found.move is None:
        raise OptionError("the game is over")
    return {**move_data(found.move), "why": found.why, "versus": versus_why}


def habit(games: Sequence[Sequence[str]]) -> str:
    """The commonest of the kinds of mistake that some reviews found, as sentences."""
    from ..solver.coach.habits import habit_text

    return habit_text(games)


def prospect(deal: Deal, moves: Sequence[str]) -> Prospect:
    """What is proved to be in reach or out of it, with every card known."""
    state = _dealt(deal).play(*moves).state
    found = solve(state, "medal", _BRIEF)
    if found.verdict is Verdict.UNWINNABLE:
        return "unwinnable"
    if found.at_least is None:
        return "unknown"
    medal = OFFICIAL.medal(state, found.at_least.flips)
    if medal in ("silver", "bronze"):
        return "no_gold" if medal == "silver" else "no_silver"
    return "gold" if medal and not found.flips else "winnable"


def review(deal: Deal, moves: Sequence[str], open: bool) -> Replay:
    return review_of(_dealt(deal).play(*moves), fair=not open)


def review_of(game: Game[Any], fair: bool) -> Replay:
    return reviewed(game, commands.review(game, LIMIT, None, fair=fair).to_dict())


def replay(deal: Deal, moves: Sequence[str]) -> list[ReplayStep]:
    game = _dealt(deal).play(*moves)
    return steps_of(game.start, game.moves)


def refutation(goal: Goal, moves: Sequence[str]) -> Refutation:
    """The last of `moves` is known to fail. Play on as well as can be, and say how it ends."""
    game: Game[State] = Game.from_dict(goal["game"]).play(*moves)
    wanted = goal["defeat"] or game.start.enemies
    to_defeat = wanted - (game.start.enemies - game.state.enemies)
    left = goal["turns"] - sum(move.is_turn for move in game.moves)
    best = solve(game.state, "shortest", _BRIEF, defeat=to_defeat)
    line, state = list(best.line), game.state
    while state.status is Status.PLAYING and left:
        move = line.pop(0) if line else most_obvious(state, state.legal_moves())
        game, left = game.play(move), left - move.is_turn
        state = game.state
    if state.status is Status.LOST and left:
        ending = _why_lost(state)
    else:
        standing = wanted - (game.start.enemies - state.enemies)
        behind = f", with {standing - 1} more to defeat" * (standing > 1)
        assert state.enemy is not None
        ending = (
            f"The turns run out: the {state.enemy.name} has {state.health} health left{behind}."
        )
    tried = game.moves[len(moves) :]
    if best.verdict is Verdict.WINNABLE and best.optimal:
        late = sum(Move(move).is_turn for move in (*moves, *best.line)) - goal["turns"]
        verdict = f"It is {counted(late, 'turn')} too slow."
    elif best.verdict is Verdict.UNWINNABLE:
        verdict = "After it nothing wins, however long you take."
    else:
        verdict = "After it nothing wins in time."
    shown = list(zip(game.states, game.moves, game.states[1:], strict=False))[len(moves) - 1 :]
    return {
        "reason": f"{verdict} For example: {', '.join(tried)}. {ending}" if tried else ending,
        "steps": [
            {"diagram": diagram_of(after), "says": _told(before, Move(move), open=True)}
            for before, move, after in shown
        ],
    }


def _dealt(deal: Deal) -> Game[State]:
    table: dict[str, Any] = dict(deal)
    check_official(table.pop("rules", OFFICIAL.name))
    return Game.from_seed(table.pop("seed"), **table)


def _told(state: State, move: Move, open: bool) -> str:
    """What a move did, without the cards that went to hands which the visitor cannot see."""
    made = capitalized(move) if state.players == 1 else f"Seat {state.seat}, {move}"
    return f"{made}: {narration(effects_of(state, move), None if open else SEAT)}."


def _why_lost(state: State) -> str:
    return f"{capitalized(dead_end(state))}."
