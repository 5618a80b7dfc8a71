import threading
import time
import tracemalloc
from dataclasses import dataclass

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from regicide import Game, Limit, OptionError, Verdict, solve
from regicide.solver.generic import memory as _room
from tests.games import (
    HARDEST,
    HOLES,
    Disguised,
    Hanoi,
    Maze,
    Pegs,
    Slide,
    Walk,
    all_wins,
    end_of,
    least_costs,
    random_maze,
)
from tests.reference import reference
from tests.solitaires import black_hole, golf, peg_board, recursion_wins
from tests.strategies import endgames, seeds


@pytest.mark.parametrize("tiles", HARDEST)
@pytest.mark.parametrize("memory", [None, 1])
def test_the_hardest_8_puzzles_take_31_moves(tiles, memory):
    found = solve(Slide(tiles), limit=Limit(memory=memory))
    assert (found.turns, found.at_least.turns, found.optimal) == (31, 31, True)
    assert end_of(Slide(tiles), found.line).status == "won"


@pytest.mark.parametrize("discs", range(1, 8))
def test_the_tower_of_hanoi(discs):
    found = solve(Hanoi((0,) * discs))
    assert (len(found.line), found.optimal) == (2**discs - 1, True)
    assert solve(Hanoi((0,) * discs), turns=2**discs - 2).verdict is Verdict.UNWINNABLE


@pytest.mark.parametrize("empty", [(0, 0), (1, 0), (2, 0), (2, 1)])
def test_the_peg_triangle_can_be_won_from_any_hole(empty):
    start = Pegs(HOLES - {empty})
    assert len(end_of(start, solve(start, "win").line).pegs) == 1


@pytest.mark.parametrize("goal", ["win", "shortest"])
@pytest.mark.parametrize("end", [-3000, 3000])
def test_thousands_of_moves_in_a_game_with_no_end(goal, end):
    assert solve(Walk(end), goal).turns == 3000


@settings(max_examples=300)
@given(seeds, st.sampled_from(["win", "medal", "shortest"]), st.none() | st.integers(0, 6))
def test_mazes_with_cycles_and_free_moves(seed, goal, turns):
    maze = random_maze(seed)
    least = least_costs(maze.exits)[0]
    found = solve(maze, goal, turns=turns)
    if least > (99 if turns is None else turns):
        assert found.verdict is Verdict.UNWINNABLE
        return
    assert end_of(maze, found.line).status == "won"
    assert found.at_least.turns <= least <= found.turns <= (found.turns if turns is None else turns)
    assert found.optimal or goal != "shortest"
    assert found.turns == least or not found.optimal


def test_a_table_too_small_for_the_game_never_gives_a_wrong_answer(monkeypatch):
    monkeypatch.setattr(_room, "_size", lambda _: 2**20 // 25)
    decided = 0
    for maze in (random_maze(seed, rooms=40) for seed in range(300)):
        least = least_costs(maze.exits)[0]
        found = solve(maze, limit=Limit(nodes=5_000, memory=1))
        decided += found.optimal
        if found.verdict is Verdict.WINNABLE:
            assert found.at_least.turns <= least <= found.turns
            assert found.turns == least or not found.optimal
        else:
            assert found.verdict is Verdict.UNKNOWN or least == float("inf")
    assert 150 < decided < 300


@given(seeds, st.integers(0, 6), st.integers(1, 8))
def test_count(seed, turns, count):
    maze = random_maze(seed, rooms=5, cheapest=1)
    expected = all_wins(maze, turns)
    found = solve(maze, turns=turns, count=count)
    assert len(set(found.lines)) == len(found.lines) == min(count, len(expected))
    assert set(found.lines) <= set(expected)
    assert found.complete == (len(expected) <= count)


def test_count_in_a_game_too_large_to_map():
    found = solve(Walk(4), "win", Limit(nodes=2_000), count=3)
    assert (len(set(found.lines)), found.complete) == (3, False)


def test_moves_need_no_equality():
    class Step:
        def __init__(self, size):
            self.size = size

    class Stairs(Walk):
        def legal_moves(self):
            return [Step(1), Step(2)] if self.at < self.goal else []

        def apply(self, move):
            return Stairs(self.goal, self.at + move.size)

    assert len(solve(Stairs(5), count=100).lines) == 8


def test_priority_orders_the_moves():
    @dataclass(frozen=True)
    class Lock:
        digits: tuple = ()

        @property
        def status(self):
            return "won" if self.digits == (7,) * 30 else "playing"

        def legal_moves(self):
            return range(10) if len(self.digits) < 30 else ()

        def apply(self, move):
            return Lock((*self.digits, move))

        def priority(self, move):
            return abs(move - 7)

    assert solve(Lock(), "win", Limit(nodes=2_000)).verdict is Verdict.WINNABLE


@given(endgames)
def test_it_agrees_with_the_compiled_search(state):
    generic = solve(Disguised(state), limit=Limit(nodes=3_000))
    assume(generic.optimal)
    compiled = solve(state)
    assert generic.verdict == compiled.verdict
    if compiled.verdict is Verdict.WINNABLE:
        assert (generic.flips, generic.turns) == (compiled.flips, compiled.turns)


def test_it_finds_the_known_optima_of_real_endgames():
    cases = [case for case in reference("endgames") if case["at_most"] <= 3]
    for case in cases[:6]:
        found = solve(Disguised(Game.from_dict(case["game"]).state))
        assert (found.turns, found.optimal) == (case["at_most"], True)
    assert cases


@pytest.mark.parametrize("limit", [Limit(nodes=500), Limit(time=0.02), Limit(memory=1)])
def test_each_limit_ends_a_search_with_no_end(limit):
    found = solve(Walk(0.5), limit=limit)
    assert (found.verdict, found.optimal, found.at_least) == (Verdict.UNKNOWN, False, None)
    assert found.stats.nodes <= (limit.nodes or 10**6)


def test_memory_counts_what_a_state_holds():
    @dataclass(frozen=True)
    class Heavy(Walk):
        load: bytes = b""

        def apply(self, move):
            return Heavy(self.goal, self.at + move, bytes(5_000))

    tracemalloc.start()
    try:
        solve(Heavy(0.5), limit=Limit(memory=4))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert 1 << 20 < peak < 4 << 20


@pytest.mark.parametrize("state", [golf(2, 3), golf(3, 3), peg_board(0, 17), black_hole(2)])
def test_a_win_takes_hardly_more_moves_than_a_memoised_recursion(state, monkeypatch):
    found, apply, made = solve(state, "win"), type(state).apply, []
    monkeypatch.setattr(type(state), "apply", lambda *given: made.append(0) or apply(*given))
    assert found.verdict == ("winnable" if recursion_wins(state, set()) else "unwinnable")
    assert found.stats.nodes <= 1.05 * len(made) + 200


def test_a_dataclass_stays_within_the_memory_too():
    """A look at one instance's members must not make all later ones larger."""
    tracemalloc.start()
    try:
        solve(golf(1), "win", Limit(nodes=15_000, memory=2))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert 1 << 19 < peak < 2 << 20


def test_what_took_the_most_work_is_kept_when_memory_is_short():
    state = peg_board(3, 12)
    roomy, tight = solve(state, "win"), solve(state, "win", Limit(memory=2))
    assert (tight.verdict, roomy.verdict) == ("unwinnable", "unwinnable")
    assert roomy.stats.nodes < tight.stats.nodes < 2 * roomy.stats.nodes


@pytest.mark.parametrize("has_bound", [False, True])
def test_forgetting_never_gives_a_wrong_verdict_in_a_game_with_cycles(has_bound, monkeypatch):
    monkeypatch.setattr(_room, "_size", lambda _: 2**20 // 50)
    if not has_bound:
        monkeypatch.delattr(Maze, "lower_bound")
    decided = 0
    for maze in (random_maze(seed, rooms=60) for seed in range(300)):
        found = solve(maze, "win", Limit(nodes=5_000, memory=1))
        is_lost = least_costs(maze.exits)[0] == float("inf")
        assert found.verdict in ("unknown", "unwinnable" if is_lost else "winnable")
        decided += found.verdict != "unknown"
    assert 150 < decided < 300


def test_a_slow_game_hears_the_stop_after_each_move():
    stop, made = threading.Event(), []

    class Slow(Walk):
        def apply(self, move):
            time.sleep(0.006)
            if len(made) == 30:
                stop.set()
            made.append(move)
            return Slow(self.goal, self.at + move)

    assert solve(Slow(0.5), "win", stop=stop).verdict == "unknown"
    assert len(made) == 31


def test_progress_improves_and_stop_keeps_the_best():
    stop, seen = threading.Event(), []

    def progress(solution):
        seen.append(solution)
        if solution.at_least.turns >= 27:
            stop.set()

    found = solve(Slide(HARDEST[0]), progress=progress, stop=stop)
    assert (found.verdict, found.optimal) == (Verdict.WINNABLE, False)
    gaps = [solution.turns - solution.at_least.turns for solution in seen]
    assert gaps == sorted(set(gaps), reverse=True)
    assert found.line == seen[-1].line


def test_a_game_that_is_over():
    won = solve(Walk(0), count=2)
    assert (won.verdict, won.lines, won.complete, won.optimal) == ("winnable", ((),), True, True)


@pytest.mark.parametrize("wrong", [{"turns": -1}, {"count": 0}, {"limit": 5}, {"reshuffles": 1}])
def test_bad_arguments(wrong):
    with pytest.raises(OptionError, match=next(iter(wrong))):
        solve(Walk(1), **wrong)
