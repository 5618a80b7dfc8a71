from collections import Counter
from dataclasses import dataclass

import networkx as nx
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from regicide import Game, GraphLimitError, Limit, OptionError, solve, win_graph
from regicide.solver.graph import all_wins as _building
from tests.games import HARDEST, HOLES, Hanoi, Maze, Pegs, Slide, Walk, all_wins, random_maze
from tests.pool_strategies import pool_endgames
from tests.strategies import endgames, seeds


def check(state, graph, expected):
    assert Counter(graph.lines()) == Counter(expected)
    assert graph.count_lines() == len(expected)
    everywhere = set.intersection(*map(set, expected)) if expected else set()
    assert set(graph.needed_moves()) == everywhere


@settings(max_examples=150)
@given(seeds, st.integers(0, 7))
def test_mazes(seed, turns):
    maze = random_maze(seed, rooms=5, cheapest=1)
    graph, expected = win_graph(maze, turns=turns), all_wins(maze, turns)
    check(maze, graph, expected)

    def steps(line):
        at, taken = maze, 0
        for move in line:
            yield at, taken, move
            at, taken = at.apply(move), taken + at.cost(move)

    nodes = graph.graph.nodes
    forced = [(nodes[node]["state"], nodes[node]["turns"], m) for node, m in graph.forced_moves()]
    first = steps(expected[0] if expected else ())
    assert forced == [step for step in first if all(step in steps(line) for line in expected)]


@settings(max_examples=40)
@given(endgames, st.integers(1, 2))
def test_regicide_within_some_turns(state, turns):
    check(state, win_graph(state, turns=turns), all_wins(state, turns))


@given(endgames)
def test_without_turns_it_holds_the_optimal_lines(state):
    best = solve(state)
    assume(best.verdict == "winnable" and best.turns <= 2)
    wins = all_wins(state, best.turns)
    check(state, win_graph(state), [line for line in wins if line.count("flip") == best.flips])


@settings(max_examples=15)
@given(pool_endgames(most_cards=5).filter(lambda state: state.options.hand_size < 3))
def test_the_pool_rules(state):
    check(state, win_graph(state, turns=2), all_wins(state, 2))


def test_counts_known_from_outside():
    assert win_graph(Pegs(HOLES - {(0, 0)})).count_lines() == 29_760
    assert win_graph(Slide(HARDEST[0])).count_lines() == 40
    assert len(win_graph(Hanoi((0,) * 5)).forced_moves()) == 31


def test_a_long_line_and_a_game_that_is_won():
    assert [len(line) for line in win_graph(Walk(2000)).lines()] == [2000]
    won = win_graph(Walk(0))
    assert (list(won.lines()), won.count_lines(), won.forced_moves()) == ([()], 1, [])


def test_a_cycle_that_costs_nothing_has_no_count():
    graph = win_graph(Maze(exits=(((0, 0), (1, 1)), ()), bounds=(0, 0)))
    assert graph.forced_moves() == [(0, 1)]
    with pytest.raises(GraphLimitError, match="no end"):
        graph.count_lines()


def test_limits(monkeypatch):
    with pytest.raises(GraphLimitError, match="prove the fewest turns"):
        win_graph(Game.from_seed(1).state, Limit(nodes=50_000))
    with pytest.raises(GraphLimitError, match="find every win within 31 turns"):
        win_graph(Slide(HARDEST[0]), Limit(nodes=30_000), turns=31)
    monkeypatch.setattr(_building, "MAX_GRAPH_MOVES", 100)
    with pytest.raises(GraphLimitError, match="over 100 moves"):
        win_graph(Game.from_seed(1).state, turns=100)


def test_files_keep_text_as_text(tmp_path):
    nasty = '"]; <b> &amp; \\N\x00é'

    @dataclass(frozen=True)
    class Door(Walk):
        def legal_moves(self):
            return [nasty, "plain"]

        def apply(self, move):
            return Door(self.goal, self.at + 1)

    graph = win_graph(Door(2))
    graph.save(tmp_path / "wins.graphml")
    read = nx.read_graphml(tmp_path / "wins.graphml")
    assert Counter(move for *_, move in read.edges(data="move")) == {
        nasty.replace("\x00", "\\x00"): 2,
        "plain": 2,
    }
    assert [node for node, won in read.nodes(data="won") if won] == ["2"]
    graph.save(tmp_path / "wins.dot")
    edge = r'  0 -> 1 [label="\"]; <b> &amp;amp; \\N\\x00é"];'
    assert edge in (tmp_path / "wins.dot").read_text("utf-8").splitlines()
    with pytest.raises(OptionError, match=r"must end in \.graphml or \.dot"):
        graph.save(tmp_path / "wins.png")
