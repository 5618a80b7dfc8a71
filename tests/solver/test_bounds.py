"""Every bound on turns, held against lines that are known to exist. Many of them are optimal."""

from random import Random

import pytest
from hypothesis import given, settings

from regicide import Game, Limit, OptionError, solve
from regicide.engine.official.moves import decode
from regicide.engine.official.state import board_of
from regicide.solver.budget import Budget
from regicide.solver.official.incumbent import replayed
from regicide.solver.official.worker import Shared, Worker
from regicide.solver.prover.dfs import DepthFirstSearch
from regicide.solver.prover.problem import Problem
from regicide.solver.prover.tt import TranspositionTable
from tests.reference import reference
from tests.strategies import droughts, endgames, showdowns

PROOFS = reference("proofs")


def assert_no_bound_forbids(game, nodes=50_000):
    """From each position of the game to each later kill, with the flips and turns that it took."""
    states, moves = game.states, game.moves
    shared = Shared(states[0].players, 8)
    kills = [at for at in range(1, len(states)) if states[at].enemies < states[at - 1].enemies]
    for end in kills:
        for start in reversed(range(end)):
            flips = states[end].flips - states[start].flips
            turns = sum(move.is_turn for move in moves[start:end])
            problem = Problem(board_of(states[start]), flips, states[end].enemies)
            worker = Worker(shared, Budget(Limit(nodes)))
            assert problem.fewest_turns <= turns
            worker.new_search(problem, turns).run(turns - 1)  # Its failures must not carry over.
            search = Worker(shared, Budget(Limit(nodes))).new_search(problem, turns)
            found = search.run(turns)
            assert found is not False
            if found:
                end_of_line = replayed(board_of(states[start]), search.line, states[end].enemies)
                assert end_of_line.turns <= turns
                assert end_of_line.flips <= flips


@pytest.mark.parametrize("case", PROOFS[::3], ids=lambda case: str(case["seed"]))
def test_along_the_shortest_known_lines_of_whole_deals(case):
    assert_no_bound_forbids(Game.from_seed(case["seed"], jesters=0).play(*case["line"]), 20_000)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_along_short_lines_of_teams(players):
    game = Game.from_seed(players, players)
    assert_no_bound_forbids(game.play(*solve(game, limit=Limit(500_000)).line), 20_000)


def quickest_line(state, kills):
    """By the search with no pruning, so that no bound has a say in it."""
    problem, table = Problem(board_of(state), 2, state.enemies - kills), TranspositionTable(1 << 20)
    worker = Worker(Shared(state.players, 1), Budget(Limit(100_000)))
    for turns in range(1, 9):
        search = DepthFirstSearch(problem, table, worker.budget, worker.win_picker, pruned=False)
        if search.run(turns):
            return list(map(decode, search.line))
    return []


def check_the_quickest_lines(state):
    for kills in range(1, state.enemies + 1):
        if not (line := quickest_line(state, kills)):
            break
        assert_no_bound_forbids(Game.from_state(state).play(*line))


@pytest.mark.filterwarnings("ignore:.*table")
@pytest.mark.parametrize("game", reference("tight"))
def test_where_a_rule_has_nothing_to_spare(game):
    """Each position catches at least one of the mutants of tests/mutants.py."""
    check_the_quickest_lines(Game.from_dict(game).state)


@settings(max_examples=10 * settings().max_examples)
@given(showdowns | endgames | droughts)
def test_along_the_quickest_lines_of_small_positions(state):
    check_the_quickest_lines(state)


def test_a_whole_deal_is_proved_optimal():
    solution = solve(Game.from_seed(706, jesters=0), prove=True)
    assert (solution.turns, solution.optimal) == (22, True)


@pytest.mark.parametrize("threads", [2, 3])
def test_threads_prove_what_one_thread_does(threads, monkeypatch):
    monkeypatch.setattr("regicide.solver.official.threads._FEWEST_NODES", 1)
    for case in Random(threads).sample(PROOFS, 4):
        game = Game.from_seed(case["seed"], jesters=0).play(*case["line"])
        state = next(state for state in game.states if state.enemies == 5)
        alone, together = (solve(state, prove=True, threads=count) for count in (1, threads))
        assert (together.at_least, together.optimal) == (alone.at_least, True)
    lost = solve(Game.from_seed(500, jesters=0), threads=threads)
    assert (lost.verdict, lost.defeated, lost.optimal) == ("unwinnable", 5, True)


def test_threads_share_the_node_limit():
    assert solve(Game.from_seed(42), limit=Limit(3_000_000), threads=2).stats.nodes <= 3_000_000


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"threads": 0}, "threads must be a whole number from 1 to 64"),
        ({"threads": 65}, "threads must be a whole number from 1 to 64"),
        ({"threads": 2, "payments": "cp-sat"}, "CP-SAT"),
        ({"prove": True, "goal": "win"}, "cannot go with the goal win"),
    ],
)
def test_what_cannot_be_done_is_refused(asked, message):
    with pytest.raises(OptionError, match=message):
        solve(Game.from_seed(42), **asked)


def test_threads_are_refused_where_there_are_none(monkeypatch):
    monkeypatch.setattr("sys.platform", "emscripten")
    with pytest.raises(OptionError, match="no threads"):
        solve(Game.from_seed(42), threads=2)
