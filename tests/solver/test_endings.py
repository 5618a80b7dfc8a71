"""Beams that hand their late positions to the complete search."""

from hypothesis import assume

from regicide import Game, Limit
from regicide.engine.official.state import board_of
from regicide.solver.budget import Budget
from regicide.solver.official.beam import BeamSearch
from regicide.solver.official.incumbent import replayed
from regicide.solver.official.worker import Shared, Worker
from regicide.solver.prover.problem import Problem
from tests import model
from tests.arguments import horizon_model
from tests.arguments.horizon_model import NO_HORIZON, View
from tests.arguments.inspecting import plain, sampled
from tests.arguments.positions import random_small


def new_worker(state):
    return Worker(Shared(len(state.hands), 16), Budget(Limit()))


def beam_of(worker, problem, width, finishes=True):
    finisher = worker.lazy_search(problem) if finishes else None
    return BeamSearch(problem, worker.length_picker, worker.budget, width, finisher=finisher)


@sampled(3)
def test_its_lines_replay_and_the_table_stays_true(random):
    start, spared = random_small(random)
    board, worker, wins = board_of(start), new_worker(start), horizon_model.solver(spared)
    problem = Problem(board, start.flips_left, spared)
    try:
        for turns in random.sample(range(1, 7), 6):
            beam = beam_of(worker, problem, random.choice([1, 2, 9]))
            if beam.run(turns):
                assert replayed(board, beam.line, spared).turns <= turns
            really = wins(View(plain(start), NO_HORIZON), turns)
            assert worker.lazy_search(problem).run(turns) == really
    except model.TooLargeError:
        assume(False)


def test_an_ending_that_was_cut_short_is_not_refuted():
    """A narrow beam leaves the finisher too few nodes to decide the endings of a real line."""
    for seed in range(12):
        state = Game.from_seed(seed, jesters=0).state
        problem, worker = Problem(board_of(state), 0), new_worker(state)
        alone = beam_of(worker, problem, 1, finishes=False)
        if alone.run():
            turns = replayed(board_of(state), alone.line, 0).turns
            assert beam_of(worker, problem, 1).run(turns)


def test_it_finds_lines_that_the_net_alone_misses():
    found = {True: 0, False: 0}
    for seed in range(20):
        state = Game.from_seed(seed, jesters=0).state
        for finishes in found:
            beam = beam_of(new_worker(state), Problem(board_of(state), 0), 81, finishes)
            if beam.run(24):
                assert replayed(board_of(state), beam.line, 0).turns <= 24
                found[finishes] += 1
    assert found[True] > found[False]
