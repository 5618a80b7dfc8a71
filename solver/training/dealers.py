"""The ways in which a player can be shown a game, and spoilt starts."""

from ...engine.core.board import Generator
from ...engine.game import Game
from ...engine.hidden.observer import Observer
from ...engine.hidden.table_moves import TableMove
from ...engine.hidden.view import View
from ...engine.official.effects import effects_of
from ...engine.official.moves import Move, encode
from ...engine.official.state import State, replaced
from ..fair.known_order import KnownOrderRollouts
from ..fair.player import Decision
from ..fair.rollout import SURE
from ..limit import Limit
from ..nets.shipped import win_net

_GREEDY = Limit(nodes=1)
_BRIEF = Limit(nodes=4_000)
_NEAR = SURE // 10
_HOPELESS = SURE // 100
_SHUFFLES = 8


class Dealer:
    """Shows each seat its own view, with an open discard pile."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._observers = [Observer(state, seat + 1) for seat in range(state.players)]

    def seen(self) -> View | State:
        return self.view()

    def view(self) -> View:
        return self._observers[self.state.seat - 1].view()

    def play(self, move: Move) -> None:
        self.state = self.state.apply(move)
        for observer in self._observers:
            observer.follow(self.state)


class TableDealer(Dealer):
    """A solo game at a real table, where nobody sees what a heal takes."""

    def __init__(self, state: State) -> None:
        self.state = state
        start = {"hands": [list(state.hand)], "enemy": state.enemy, "tavern": ["?"]}
        self._game: Game[State] = Game.from_dict({**state.options.to_dict(), **start})

    def view(self) -> View:
        return self._game.view()

    def play(self, move: Move) -> None:
        effects = effects_of(self.state, move)
        self.state = effects.after
        drawn = self.state.hand if move.is_flip else effects.drawn[0]
        self._game = self._game.play(
            TableMove(move, drawn, self.state.enemy if effects.kill else None)
        )


class ShufflingDealer(Dealer):
    """Shows every card, and takes a new key for every move."""

    def seen(self) -> State:
        return self.state

    def play(self, move: Move) -> None:
        self.state = replaced(self.state, key=Generator(self.state.key).next())
        super().play(move)


DEALERS = {"view": Dealer, "table": TableDealer, "order": ShufflingDealer}


def spoil(dealer: Dealer, seed: int) -> bool:
    """Play well to some enemy, then badly until one of the chances is in doubt. False if none is.

    Left to itself the player is seldom in doubt, which would leave most chances without data.
    """
    dice = Generator(~seed % 2**64)
    careless_from, doubt = 12 - dice.next() % 10, SURE * (2 + dice.next() % 66) // 100
    measure = dice.next() % (dealer.state.options.flips + 1)
    wasted_flips = measure - (dice.next() % 6 == 0)
    if isinstance(dealer, ShufflingDealer):
        return _spoil_in_the_open(dealer, careless_from, doubt, measure)
    while ratings := Decision(dealer.view(), _GREEDY).ratings:
        state, move = dealer.state, next(iter(ratings))
        if state.enemies <= careless_from:
            if ratings[move][measure] < doubt + _NEAR:
                # The net alone overlooks many a way out.
                best = max(it[measure] for it in Decision(dealer.view(), _BRIEF).ratings.values())
                if best < doubt + _NEAR:
                    return best > _HOPELESS
            # A draw would settle the doubt at once.
            slips = (it for it in ratings if it.cards and not any(effects_of(state, it).drawn))
            gaps = {it: abs(ratings[it][measure] - doubt) for it in slips}
            near = [it for it, gap in gaps.items() if gap < _NEAR]
            flips = [it for it in ratings if it.is_flip and state.flips < wasted_flips]
            move = next(iter(flips or sorted(near, key=gaps.__getitem__)), move)
        dealer.play(move)
    return False


def _spoil_in_the_open(dealer: Dealer, careless_from: int, doubt: int, flips: int) -> bool:
    """With every card known, the only doubt is whether the shuffles to come allow a win."""
    net = win_net(dealer.state.players)
    while moves := list(Decision(dealer.view(), _GREEDY).ratings):
        state = dealer.state
        if state.enemies > careless_from:
            dealer.play(moves[0])
            continue
        if state.flips < flips and (flip := next((it for it in moves if it.is_flip), None)):
            dealer.play(flip)
            continue
        rollouts, shares = KnownOrderRollouts(net, state), {}
        for move in reversed(moves[:8]):
            values = rollouts.appraise((encode(move),), _SHUFFLES, briefly=True)
            if wins := sum(value[flips] > _HOPELESS for value in values):
                shares[move] = SURE * wins // _SHUFFLES
        if not shares:
            return False
        dealer.play(slip := min(shares, key=shares.__getitem__))
        if shares[slip] < doubt + _NEAR:
            return True
    return False
