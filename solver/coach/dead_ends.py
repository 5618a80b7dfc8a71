"""How a move goes wrong: a line from it to a flip or a loss, and that dead end in words."""

from collections.abc import Iterator, Sequence
from itertools import islice

from ...engine.base import Status
from ...engine.hidden.observer import Observer
from ...engine.hidden.table_moves import TableMove
from ...engine.hidden.view import View
from ...engine.official.effects import effects_of
from ...engine.official.moves import Move
from ...engine.official.state import State, replaced
from ...engine.text import capitalized, counted
from ..fair.common_sense import most_obvious
from ..fair.player import Decision
from ..limit import Limit
from .wording import dead_end

LONGEST_SHOWN = 7  # Moves. A sentence with more cannot be followed.
_DEALS = 12
_HORIZON = 20  # Moves.
_MARGIN = 6  # The better move must last this many moves longer.
_QUICK = Limit(nodes=1)


def told(line: Sequence[Move | TableMove], end: State) -> str:
    """The line from the move in question to `end`, as a sentence."""
    turns = sum(move.is_turn for move in line[1:])
    where = f"After '{'; '.join(line)}'"
    if len(line) > LONGEST_SHOWN:
        where = capitalized(f"{counted(turns, 'turn')} later")
    result = "the game is lost" if end.status is Status.LOST else "you must flip"
    return f"{where}, {dead_end(end)}, so {result}."


def played_out(state: State, line: Sequence[Move]) -> tuple[tuple[Move, ...], str]:
    """A win stops before its last flip. Any other line goes on by obvious moves until it loses."""
    states, moves = [state], list(line)
    for move in moves:
        states.append(states[-1].apply(move))
    if not states[-1].enemies:
        last = max((place for place, move in enumerate(moves) if move.is_flip), default=0)
        return tuple(moves[:last]), told(moves[:last], states[last]) if last else ""
    end = states[-1]
    while end.status is Status.PLAYING:
        moves.append(most_obvious(end, end.legal_moves()))
        end = end.apply(moves[-1])
    return tuple(moves), told(moves, end) if end.enemies else ""


def sampled_dead_end(
    position: View | State, better: Move, worse: Move, goal: str
) -> tuple[tuple[TableMove, ...], str]:
    """The quickest found, on made-up deals where `better` goes on well with the same play."""
    found: tuple[tuple[TableMove, ...], str] = (), ""
    for seed in range(_DEALS):
        if isinstance(position, View):
            deal = position.sample(seed)
        else:
            deal = replaced(position, key=seed, heals=0, heal_orders={})
        sees_all, longest = isinstance(position, State), len(found[0]) or _HORIZON
        steps = list(islice(_quick_play(deal, worse, sees_all, goal), longest))
        if len(steps) == longest or not steps[-1][1].enemies:
            continue
        lasts = list(islice(_quick_play(deal, better, sees_all, goal), len(steps) + _MARGIN))
        if len(lasts) == len(steps) + _MARGIN or not lasts[-1][1].enemies:
            line = tuple(move for move, _ in steps)
            found = line, told(line, steps[-1][1])
            if len(line) <= LONGEST_SHOWN:
                break
    return found


def _quick_play(
    state: State, move: Move | None, sees_all: bool, goal: str
) -> Iterator[tuple[TableMove, State]]:
    """Each move, with what it uncovers and the position after it, until a flip or the end."""
    observers = [Observer(state, seat + 1) for seat in range(state.players)]
    seat = state.seat
    while move:
        effects = effects_of(state, move)
        state = effects.after
        drawn = state.hand if move.is_flip else effects.drawn[seat - 1]
        yield TableMove(move, drawn, state.enemy if effects.kill and not sees_all else None), state
        for observer in observers:
            observer.follow(state)
        seen = state if sees_all else observers[state.seat - 1].view()
        move = Decision(seen, _QUICK, goal=goal).best
        move = None if move and move.is_flip else move
