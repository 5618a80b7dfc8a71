"""The compiled bounds, asked in the terms of the plain models."""

from hypothesis import given, settings
from hypothesis import strategies as st

from regicide import Limit
from regicide.engine.official.state import board_of
from regicide.solver.budget import Budget
from regicide.solver.prover.coarse import CoarseGame
from regicide.solver.prover.inspector import Inspector
from regicide.solver.prover.problem import Problem
from regicide.solver.prover.tt import TranspositionTable
from tests import model

_BITS = {card: 1 << number for number, card in enumerate(model.CARDS)}


def sampled(times):
    """Run a test that takes `random` on so many times the usual number of examples."""
    many = settings(max_examples=int(times * settings().max_examples))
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
    return {
        **{name: mask(getattr(c, name)) for name in ("pool", "on_top", "healed")},
        **{name: getattr(c, name) for name in ("damage", "flips", "jested")},
        "size": len(c.tavern),
        "enemies": len(c.castle),
    }


def inspector_of(state, spared=0):
    """With empty tables, for the problem of leaving `spared` enemies."""
    coarse = CoarseGame(TranspositionTable(1 << 22), Budget(Limit()))
    problem = Problem(board_of(state), state.flips_left, spared)
    return Inspector(problem, TranspositionTable(1 << 22), coarse)
