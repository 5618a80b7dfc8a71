"""Whole deals of the pool rules. Their moves are too many to list, so the player makes some up."""

from ...engine.base import Status
from ...engine.cards import Card, Suit, worth
from ...engine.core.board import Generator
from ...engine.pool.moves import Action, PoolMove, make_pool_move
from ...engine.pool.state import PoolState
from ._field import pick
from .found import Deals, Found

BEAMS = ((1, 1), (2, 3), (8, 6))  # Positions kept, and moves made up for each.
HOPELESS = 100  # The court's health after a lost search, above which no wider one is tried.
GAMES = 12

_Try = tuple[PoolState, tuple[PoolMove, ...]]


def find_pool_deal(deals: Deals[PoolState], grade: int) -> Found | None:
    return pick(deals, grade, _find_win, _ease)


def _find_win(state: PoolState) -> tuple[str, ...]:
    for width, moves in BEAMS:
        end, line = _play(state, width, moves, Generator(0))
        if end.status is Status.WON:
            return line
        if width > 1 and sum(end.court_health) > HOPELESS:
            break
    return ()


def _ease(state: PoolState) -> int:
    """Wins and damage dealt; then, for tables where every game is won, short wins."""
    games = [_play(state, 1, 1, Generator(seed)) for seed in range(GAMES)]
    return sum(-sum(end.court_health) if end.court else 50 - len(line) for end, line in games)


def _play(start: PoolState, width: int, moves: int, chance: Generator) -> _Try:
    """A win, or the end of a line that lasted longest."""
    beam: list[_Try] = [(start, ())]
    while True:
        tries: dict[PoolState, tuple[PoolMove, ...]] = {}
        for state, line in beam:
            for _ in range(moves):
                move = _make_move(state, chance)
                tries.setdefault(state.apply(move), (*line, move))
        ranked = sorted(tries.items(), key=_promise) if len(tries) > 1 else list(tries.items())
        beam = [(state, line) for state, line in ranked if state.status is Status.PLAYING][:width]
        if not beam or not ranked[0][0].court:
            return ranked[0]


def _promise(entry: _Try) -> tuple[bool, int]:
    """Sorts a win first, and then the most promising."""
    state = entry[0]
    unplayed = worth(state.tavern) + sum(map(worth, state.hands))
    return bool(state.court), 4 * sum(state.court_health) - 2 * unplayed - 3 * state.health


def _make_move(state: PoolState, chance: Generator) -> PoolMove:
    """Nearly all of the hand, most valuable card first, doubling the first that may be doubled."""
    hand = state.hand
    cards = [card for card in hand if chance.next() % 10] or list(hand)
    spades = [card for card in cards if card.suit is Suit.SPADES]
    living = dict(zip(state.court, state.court_health, strict=True))
    actions: list[Action] = []
    doubled = False
    for card in reversed(cards):
        double = not doubled and any(spade != card for spade in spades)
        doubled |= double
        damage = card.value * (1 + double)
        target = _aim(living, damage, chance) if living else state.court[0]
        actions.insert(0, Action(card, target, double))
        if living:
            living[target] -= damage
            if living[target] <= 0:
                del living[target]
    return make_pool_move(actions)


def _aim(living: dict[Card, int], damage: int, chance: Generator) -> Card:
    """Bring the weakest attacker to the front, keep it for last, and waste little. Or slip."""
    court = list(living)
    if not chance.next() % 8:
        return court[chance.next() % len(court)]
    attacks = [royal.value for royal in court]
    weakest = attacks.index(min(attacks))
    targets = court[:weakest] or court[1:] or court
    return min(targets, key=lambda royal: (max(0, damage - living[royal]), living[royal]))
