"""What the site asks the engine about a seeded game or an endgame. The visitor has seat 1."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..api import commands
from ..engine.base import Status
from ..engine.cards import worth
from ..engine.errors import IllegalMoveError, OptionError
from ..engine.game import Game
from ..engine.official.effects import effects_of, phrases
from ..engine.official.moves import Move
from ..engine.official.state import State
from ..engine.official.variant import OFFICIAL
from ..engine.text import counted
from ..puzzles.pages.boards import frame_of
from ..puzzles.pages.scenes import scene_of, table_facts, why_lost
from ..puzzles.pages.steps import reviewed_steps, steps_of
from ..solver.analysis.solve import solve
from ..solver.limit import Limit
from ..solver.solution import Verdict

Deal = Mapping[str, Any]
"""A seed and table options, as in a game file."""

SEAT = 1
LIMIT = Limit(memory=16)  # A WebAssembly heap never shrinks.
_BRIEF = replace(LIMIT, nodes=300_000)


def scene(deal: Deal, moves: Sequence[str], open: bool) -> dict[str, Any]:
    """The game after `moves`, or after those before the first that is `refused`."""
    game, refused = _dealt(deal), ""
    for move in moves:
        try:
            game = game.play(move)
        except IllegalMoveError as error:
            refused = str(error)
            break
    state, made = game.state, list(zip(game.states, map(Move, game.moves), strict=False))
    own = [number for number, (before, _) in enumerate(made) if before.seat == SEAT]
    return {
        **scene_of(state if open else game.view(SEAT), SEAT),
        "status": state.status.value,
        "facts": table_facts(game.rules, OFFICIAL.table_of(state)),
        "moves": list(map(str, game.moves)),
        "refused": refused,
        "undoTo": own[-1] if own else None,
        "news": [_told(*pair, open) for pair in made[own[-1] if own else 0 :]],
        "turns": sum(move.is_turn for move in game.moves),
        "defeated": game.start.enemies - state.enemies,
        "medal": OFFICIAL.medal(state, 0),
        "whyLost": why_lost(state) if state.status is Status.LOST else "",
    }


def hint(deal: Deal, moves: Sequence[str], open: bool) -> dict[str, object]:
    """For the seat to move, so the fair hint is also a partner's move."""
    return commands.hint(_dealt(deal).play(*moves), LIMIT, None, fair=not open).to_dict()


def outlook(deal: Deal, moves: Sequence[str]) -> str:
    """What is proved to be out of reach, with every card known."""
    game = _dealt(deal).play(*moves)
    found = solve(game.state, "medal", _BRIEF)
    if found.verdict is Verdict.UNWINNABLE:
        return "The game can no longer be won"
    if found.at_least is None:
        return "Too hard to tell whether it can be won"
    medal = OFFICIAL.medal(game.state, found.at_least.flips)
    if medal in ("silver", "bronze"):
        return "Gold has gone" if medal == "silver" else "Gold and silver have gone"
    return "Gold is in reach" if medal and not found.flips else "It can still be won"


def review(deal: Deal, moves: Sequence[str], open: bool) -> dict[str, object]:
    return review_of(_dealt(deal).play(*moves), fair=not open)


def review_of(game: Game[Any], fair: bool) -> dict[str, object]:
    summary, steps = reviewed_steps(game, commands.review(game, LIMIT, None, fair=fair).to_dict())
    return {"summary": summary, "steps": steps}


def replay(deal: Deal, moves: Sequence[str]) -> list[dict[str, Any]]:
    game = _dealt(deal).play(*moves)
    return steps_of(game.start, game.moves)


def refutation(puzzle: Mapping[str, Any], moves: Sequence[str]) -> dict[str, object]:
    """The last of `moves` is known to fail. Play on as well as can be, and say how it ends."""
    game: Game[State] = Game.from_dict(puzzle["game"]).play(*moves)
    wanted = puzzle.get("defeat", game.start.enemies)
    to_defeat = wanted - (game.start.enemies - game.state.enemies)
    left = puzzle["turns"] - sum(move.is_turn for move in game.moves)
    best = solve(game.state, "shortest", _BRIEF, defeat=to_defeat)
    line, state = list(best.line), game.state
    while state.status is Status.PLAYING and left:
        move = line.pop(0) if line else _hardest(state)
        game, left = game.play(move), left - move.is_turn
        state = game.state
    if state.status is Status.LOST and left:
        ending = why_lost(state)
    else:
        standing = wanted - (game.start.enemies - state.enemies)
        behind = f", with {standing - 1} more to defeat" * (standing > 1)
        assert state.enemy is not None
        ending = (
            f"The turns run out: the {state.enemy.name} has {state.health} health left{behind}."
        )
    tried = game.moves[len(moves) :]
    if best.verdict is Verdict.WINNABLE and best.optimal:
        late = sum(Move(move).is_turn for move in (*moves, *best.line)) - puzzle["turns"]
        verdict = f"It is {counted(late, 'turn')} too slow."
    elif best.verdict is Verdict.UNWINNABLE:
        verdict = "After it nothing wins, however long you take."
    else:
        verdict = "After it nothing wins in time."
    shown = list(zip(game.states, game.moves, game.states[1:], strict=False))[len(moves) - 1 :]
    return {
        "reason": f"{verdict} For example: {'; '.join(tried)}. {ending}" if tried else ending,
        "steps": [
            {"frame": frame_of(after), "says": _told(before, Move(move), open=True)}
            for before, move, after in shown
        ],
    }


def _hardest(state: State) -> Move:
    """The hardest hit, or the cheapest payment."""
    moves = state.legal_moves()
    return max(moves, key=lambda move: (effects_of(state, move).damage, -worth(move.cards)))


def _dealt(deal: Deal) -> Game[State]:
    table = {key: value for key, value in deal.items() if key not in ("seed", "format", "moves")}
    if table.pop("rules", OFFICIAL.name) != OFFICIAL.name:
        raise OptionError("the site plays the official rules only")
    return Game.from_seed(deal["seed"], **table)


def _told(state: State, move: Move, open: bool) -> str:
    """What a move did, without the cards that went to hands which the visitor cannot see."""
    effects, unseen = effects_of(state, move), 0
    if not open:
        unseen = sum(map(len, effects.drawn[SEAT:]))
        effects = replace(effects, drawn=effects.drawn[:SEAT] + ((),) * (state.players - SEAT))
    said = [*phrases(effects), *[f"others draw {unseen}"] * bool(unseen)]
    made = move[0].upper() + move[1:] if state.players == 1 else f"Seat {state.seat}, {move}"
    return f"{made}: {'; '.join(said)}."
