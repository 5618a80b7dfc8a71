"""A plain model of the drought game: every way to throw cards away, and no dominance."""

from itertools import combinations

from tests import model
from tests.arguments.inspecting import in_order


class DugError(Exception):
    """A draw wanted more cards than the Tavern has, so it could have taken a healed one."""


def entered(p):
    """A real position as one of this game, which has no yield marks and nothing to heal."""
    return p._replace(yielded=frozenset(), discard=frozenset(), table=p.table & model.JESTERS)


def without(p, cards):
    return p._replace(hands=tuple(hand - frozenset(cards) for hand in p.hands))


def children(p):
    for move in model.legal_moves(p):
        cards = [word for word in move.split() if word in model.CARDS]
        draws = p.step == "play" and model.immune_to(p) != "D" and "D" in [c[-1] for c in cards]
        others = in_order(model.held(p) - {*cards}) if draws else []
        for size in range(len(others) + 1):
            for thrown in combinations(others, size):
                room = p.rules.players * p.rules.hand_size - len(model.held(p)) + len(cards) + size
                if draws and min(room, model.worth(cards)) > len(p.tavern):
                    raise DugError
                yield entered(model.apply(without(p, thrown), move))


def fewest_enemies(start, most_positions=1500):
    """That any line leaves. A draw that digs counts as a win."""
    seen, waiting = {start}, [start]
    while waiting:
        if len(seen) > most_positions:
            raise model.TooLargeError
        try:
            new = set(children(waiting.pop())) - seen
        except DugError:
            return 0
        seen |= new
        waiting += new
    return min(len(p.castle) for p in seen)
