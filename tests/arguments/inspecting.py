"""The compiled bounds, asked in the terms of the plain models."""

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from regicide import Limit
from regicide.engine.official.state import board_of
from regicide.solver.budget import Budget
from regicide.solver.prover.coarse import CoarseGame
from regicide.solver.prover.inspector import Inspector
from regicide.solver.prover.problem import Problem
from regicide.solver.prover.tt import TranspositionTable
from tests import model
from tests.arguments.coarse_model import TRACKED

_BITS = {card: 1 << number for number, card in enumerate(model.CARDS)}
_TRACKED = sorted(TRACKED, key=_BITS.get)


def sampled(times):
    """Run a test that takes `random` on so many times the usual number of examples."""
    # A seed cannot be shrunk, and explaining a failure takes minutes.
    many = settings(max_examples=int(times * settings().max_examples), phases=[Phase.generate])
    return lambda test: many(given(random=st.randoms(use_true_random=True))(test))


def mask(cards):
    return sum(map(_BITS.get, cards))


def cards_in(bits):
    return frozenset(card for card, bit in _BITS.items() if bits & bit)


def in_order(cards):
    """Sets of strings are ordered differently in each process, so sort before choosing."""
    return sorted(cards, key=_BITS.get)


def plain(state):
    return model.from_dict(state.to_dict())


def fields(c):
    """A plain state of the coarse game, as the inspector takes it."""
    ahead = [card for card in c.tavern if card in _TRACKED]
    sets = {"ahead": ahead, "pool": c.pool, "on_top": c.on_top, "healed": c.healed}
    return {
        "depths": sum(1 << c.tavern.index(card) for card in ahead) + (1 << len(c.tavern)),
        "order": sum(_TRACKED.index(card) << 4 * at for at, card in enumerate(ahead)),
        **{name: sum(1 << _TRACKED.index(card) for card in sets[name]) for name in sets},
        **{name: getattr(c, name) for name in ("damage", "flips", "jested")},
        "enemies": len(c.castle),
    }


def inspector_of(state, spared=0):
    """With empty tables, for the problem of leaving `spared` enemies."""
    coarse = CoarseGame(TranspositionTable(1 << 22), Budget(Limit()))
    problem = Problem(board_of(state), state.flips_left, spared)
    return Inspector(problem, TranspositionTable(1 << 22), coarse)
