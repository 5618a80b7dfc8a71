"""An endgame's idea, and why the tempting move fails, in words. The wording is not frozen."""

from bisect import bisect_left

from ..engine.cards import from_mask
from ..engine.core.board import Board
from ..engine.official.moves import decode, is_turn
from ..engine.text import listed
from .edition2.endgames import comes_within
from .edition2.plays import Line, after, boards_of, cards_of, health_of, hit_of
from .edition2.themes import Point
from .puzzle import TemptingMove

_IDEAS = {
    "ace pair": "The Ace lends its suit: on turn {turn}, {cards} with {others} {power}.",
    "combo": "Small cards work together: on turn {turn}, {cards} count as one play of {value}.",
    "declined kill": "You could kill {enemy} on turn {turn}, but you must play {played} first.",
    "immunity": "On turn {turn}, play {cards} although {enemy} blocks the power of that suit: "
    "the other cards have work to do.",
    "jester": "The Jester on turn {turn} ends the immunity of {enemy}, skips its attack, and gives "
    "the next turn to seat {seat}.",
    "one right discard": "After turn {turn}, only paying {played} will do, although it is not the "
    "cheapest payment.",
    "overkill": "On turn {turn}, kill {enemy} with {played}, although {cheap} would do.",
    "quiet draw": "Hit softly to draw: {played} on turn {turn} brings in {cards}, for {use}.",
    "royal recruit": "Kill {enemy} with exactly enough on turn {turn}. It goes on top of the "
    "Tavern, so you can draw it and play it on {use}.",
    "saved card": "Hold {cards} back on turn {turn}: you need that for a later enemy, on {use}.",
    "shield": "{played} on turn {turn} cuts the attack from {attack} to {shielded}, so you can "
    "keep the cards that you need.",
    "yield": "Yield on turn {turn}: it deals no damage, but it passes the turn to the next seat.",
}
_POWERS = ("deals double damage", "draws cards as well", "heals as well", "shields as well")


def idea_of(board: Board, line: Line, theme: str, point: Point) -> str:
    before, later = list(boards_of(board, line))[point.place : point.place + 2]
    move, turns = line[point.place], [cards_of(move) for move in line if is_turn(move)]
    turn = sum(map(is_turn, line[: point.place + 1]))
    uses = [str(n) for n, cards in enumerate(turns, 1) if n > turn and cards & point.cards]
    return _IDEAS[theme].format(
        turn=turn,
        cards=_named(point.cards),
        played=" ".join(decode(move).cards),
        others=_named(cards_of(move) & ~point.cards),
        cheap=" ".join(decode(point.tempting).cards),
        value=sum(card.value for card in decode(move).cards),
        enemy=_named(1 << before.castle[0]),
        power=_POWERS[(point.cards.bit_length() - 1) % 4],
        use=f"turn{'s' * (len(uses) > 1)} {listed(uses)}",
        seat=decode(move).next_seat,
        attack=before.attack,
        shielded=later.enemies and later.attack,
    )


def tempting_move(board: Board, line: Line, defeat: int, point: Point) -> TemptingMove:
    way, move = line[: point.fork], point.tempting
    fork = after(board, *way)
    if fork.paying:
        lure = "is the cheapest payment"
    elif hit_of(fork, move) == health_of(fork):
        lure = f"kills {_named(1 << fork.castle[0])} at once"
    else:
        lure = (
            "hits hardest"
            if hit_of(fork, line[point.fork]) < hit_of(fork, move)
            else "hits as hard"
        )
    needed = 0
    for later in filter(is_turn, line[point.fork + 1 :]):
        needed |= cards_of(later) & cards_of(move)
    flaw = f"it uses up {_named(needed)} too soon, and " if needed else ""
    turns = sum(map(is_turn, line)) - sum(map(is_turn, [*way, move]))
    outcome = _outcome(after(fork, move), board.enemies - defeat, turns)
    when = f"{'After' if fork.paying else 'On'} turn {sum(map(is_turn, [*way, move]))}"
    why = f"{when}, '{decode(move)}' {lure}, but {flaw}{outcome}."
    return TemptingMove(tuple(map(decode, way)), decode(move), why)


def _outcome(board: Board, left: int, turns: int) -> str:
    """The most that the turns that are left can do."""
    if not board.moves():
        return "then you cannot pay the attack" if board.paying else "then you have no card to play"
    rest = "the last turn" if turns == 1 else f"the other {turns} turns"
    for place, enemy in enumerate(board.castle[: board.enemies - left]):
        others = board.enemies - place - 1
        full = board.health + 10 * (enemy // 4 - board.castle[0] // 4)
        health = _least_health(board, others, full, turns)
        if health is None:
            break
        if health == full:
            return f"{rest} cannot even hurt {_named(1 << enemy)}"
        if health:
            return f"even the best use of {rest} leaves {_named(1 << enemy)} with {health} health"
    return f"nothing finishes in {rest}"


def _least_health(board: Board, others: int, full: int, turns: int) -> int | None:
    """Of the enemy in front of `others`. None if the prover's nodes run out."""

    def may_reach(health: int) -> bool:
        return comes_within(board, others, health, turns) is not False

    least = 0 if may_reach(0) else bisect_left(range(full), True, key=may_reach)
    return least if least == full or comes_within(board, others, least, turns) else None


def _named(cards: int) -> str:
    return listed(from_mask(cards))
