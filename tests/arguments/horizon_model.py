"""A plain model of the game with a horizon. It pays each attack at once, and has no table."""

from functools import cache
from typing import NamedTuple

from tests import model

NO_HORIZON = 10_000
HORIZONS = (0, 6, 12, 18, 24, NO_HORIZON)


class View(NamedTuple):
    p: model.Position  # Its Tavern ends at the horizon.
    horizon: int
    followed: int = 0
    has_beyond: bool = False


def is_closed(v):
    return v.followed >= v.horizon


def with_horizon(v, horizon):
    """None if the draws have passed it."""
    beyond, v = v.followed - horizon, v._replace(horizon=horizon)
    if beyond > len(v.p.tavern):
        return None
    if beyond > 0:
        v = View(v.p._replace(tavern=v.p.tavern[:-beyond]), horizon, horizon, has_beyond=True)
    return tidied(v)


def tidied(v):
    """Without what makes no difference to it."""
    p = v.p
    if is_closed(v):
        jester = {"X1"} if any(card[0] == "X" for card in p.table) else ()
        p = p._replace(discard=frozenset(), table=frozenset(jester), heals=0)
    return v._replace(p=p)


def power(p, move, suit):
    cards = [word for word in move.split() if word in model.CARDS]
    has_it = move.startswith("play") and any(card[-1] == suit for card in cards)
    return model.worth(cards) if has_it and model.immune_to(p) != suit else 0


def after(v, move):
    """None if the move passes the horizon."""
    p = v.p
    if is_closed(v):
        v = v._replace(has_beyond=v.has_beyond or power(p, move, "H") > 0)
        probed = model.apply(p._replace(tavern=(*p.tavern, "unseen")), move)
        if v.has_beyond and "unseen" not in probed.tavern:
            return None
    else:
        v = v._replace(followed=v.followed + min(power(p, move, "H"), len(p.discard)))
    p = model.apply(p, move)
    if v.horizon != NO_HORIZON and move.startswith("play"):
        p = p._replace(yielded=frozenset())
    return with_horizon(v._replace(p=p), v.horizon)


def shows(v, p):
    """Whether the real position differs from the view only in what that leaves out."""
    real = tidied(v._replace(p=p._replace(tavern=p.tavern[: len(v.p.tavern)]))).p
    return (
        real._replace(yielded=v.p.yielded) == v.p
        and v.p.yielded <= p.yielded
        and (v.has_beyond or v.p.tavern == p.tavern)
    )


def next_settled(v, turns, spared, most_states=3_000):
    """The turns left and the view after each next draw or followed heal, or None for a win."""
    found, seen, waiting = set(), set(), [(turns, v)]
    while waiting:
        if len(seen) > most_states:
            raise model.TooLargeError
        turns, v = waiting.pop()
        for move in model.legal_moves(v.p) if turns else ():
            left, child = turns - model.is_turn(move), after(v, move)
            if child is None or len(child.p.castle) <= spared:
                return None
            heals = power(v.p, move, "H") and not is_closed(v)
            if move == "flip" or power(v.p, move, "D") or heals:
                found.add((left, child))
            elif (left, child) not in seen:
                seen.add((left, child))
                waiting.append((left, child))
    return found


def solver(spared, most_states=3_000):
    """Says whether a view is won, or its horizon passed, in some turns."""

    @cache
    def wins(v, turns):
        if wins.cache_info().currsize > most_states:
            raise model.TooLargeError
        if v is None or len(v.p.castle) <= spared:
            return True
        return turns > 0 and any(
            wins(after(v, move), turns - model.is_turn(move)) for move in model.legal_moves(v.p)
        )

    return wins
