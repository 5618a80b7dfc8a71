"""`solve` on whole deals and real endgames: reference results, limits, and its arguments."""

import gc
import threading
from itertools import count, pairwise

import pytest

import regicide
from regicide import Game, Limit, OptionError, solve
from regicide.engine.core.board import Generator
from regicide.engine.official.state import replaced
from regicide.solver.analysis.solve import SOLVE_NODES
from regicide.solver.dispatch import DefaultNodes
from regicide.solver.official.incumbent import Incumbent
from regicide.solver.official.worker import Shared
from tests import model
from tests.reference import reference

VERDICTS = reference("verdicts")
# The seeds that the reference leaves open. Each loss is here with the most enemies defeated.
SETTLED = {
    "gold": {500: 5},
    "silver": {28: 12, 454: 12, 789: 4},
    "two": {13: 3, 23: 12, 216: 12, 383: 3, 789: 4, 847: 4, 927: 4, 978: 12},
}


def deal(seed, **table):
    return Game.from_seed(seed, **table).state


def answer(solution):
    return {**solution.to_dict(), "stats": solution.stats.nodes}


@pytest.mark.parametrize("name", VERDICTS)
def test_every_reference_verdict(name):
    known = VERDICTS[name]
    table = {"players": known["players"], "jesters": known["jesters"]}
    losses = {int(seed): most for seed, most in known["most_defeated"].items()}
    expected = {**losses, **SETTLED.get(name, {})}
    for seed in range(known["first"], known["last"] + 1):
        solution = solve(deal(seed, **table), "win")
        assert solution.defeated == expected.get(seed, 12), seed
        assert solution.verdict == ("winnable" if solution.defeated == 12 else "unwinnable")
        assert solution.optimal or solution.verdict == "winnable"
        if seed % 50 == 0 or seed in expected:
            end = model.replay(model.deal(seed, **table), solution.line)
            assert len(end.castle) == 12 - solution.defeated


def test_known_endgame_optima_are_matched_and_proved():
    for case in reference("endgames"):
        if case["at_least"] == case["at_most"]:
            solution = solve(Game.from_dict(case["game"]).state)
            assert (solution.turns, solution.optimal) == (case["at_most"], True), case["seed"]


def test_lines_are_shorter_than_the_reference_ones():
    for case in reference("shortest")[:5]:
        solution = solve(deal(case["seed"], jesters=0), limit=Limit(nodes=1_000_000))
        assert solution.at_least.turns <= solution.turns < case["turns"]


@pytest.mark.parametrize(("seed", "flips"), [(42, 0), (13, 1), (789, 2)])
def test_the_medal_is_proved(seed, flips):
    solution = solve(deal(seed), "medal")
    assert (solution.flips, solution.at_least.flips) == (flips, flips)


@pytest.mark.parametrize(("seed", "players"), [(42, 1), (13, 1), (3, 2), (5, 4)])
def test_a_higher_limit_never_gives_a_worse_answer(seed, players):
    def standing(solution):
        bounds = solution.at_least or regicide.Bounds(0, 0)
        wins = solution.verdict == "winnable"
        return (-solution.defeated, solution.flips * wins, solution.turns * wins), bounds

    limits = [Limit(nodes=3**power) for power in range(14)]
    standings = [standing(solve(deal(seed, players=players), limit=limit)) for limit in limits]
    for (line, bounds), (later_line, later_bounds) in pairwise(standings):
        assert later_line <= line
        assert later_bounds.flips >= bounds.flips
        assert later_bounds.turns >= bounds.turns
    assert standings[-1][0][0] == -12


def test_answers_do_not_depend_on_what_was_solved_before():
    limit = Limit(nodes=200_000)
    first = answer(solve(deal(13), limit=limit))
    solve(deal(23), limit=limit)
    assert answer(solve(deal(13), limit=limit)) == first


def test_the_smallest_memory_gives_the_right_verdicts_on_hard_deals():
    for seed, verdict in [(500, "unwinnable"), (986, "unwinnable"), (931, "winnable")]:
        assert solve(deal(seed, jesters=0), "win", Limit(memory=1)).verdict == verdict


def test_a_solve_leaves_no_table_for_the_garbage_collector():
    gc.collect()
    gc.disable()
    try:
        solve(deal(13), limit=Limit(nodes=300_000), count=2)
        assert not any(isinstance(thing, Shared) for thing in gc.get_objects())
    finally:
        gc.enable()


def test_progress_sees_each_improvement_and_stop_keeps_the_best():
    seen, stop = [], threading.Event()

    def progress(solution):
        seen.append(solution)
        if len(seen) == 4:
            stop.set()

    solution = solve(deal(42), limit=Limit(time=600), progress=progress, stop=stop)
    assert (solution.line, solution.at_least) == (seen[-1].line, seen[-1].at_least)
    gaps = [each.turns - each.at_least.turns for each in seen]
    assert gaps == sorted(set(gaps), reverse=True)
    assert not solution.optimal


def test_a_search_that_is_stopped_at_once_claims_nothing():
    stop = threading.Event()
    stop.set()
    solution = solve(deal(13, jesters=0), stop=stop, reshuffles=3, count=2)
    assert (solution.verdict, solution.optimal, solution.complete) == ("unknown", False, False)
    assert solution.reshuffles == regicide.Tally(unknown=3)


def test_time_alone_lifts_the_node_limit_and_ends_the_search(monkeypatch):
    """The clock gains a second at each reading, so no real time matters."""
    monkeypatch.setitem(SOLVE_NODES, "shortest", DefaultNodes(official=1_000))
    monkeypatch.setattr("regicide.solver.budget.perf_counter", count().__next__)
    assert solve(deal(42)).stats.nodes == 1_000
    brief, longer = (solve(deal(42), limit=Limit(time=time)).stats for time in (60, 120))
    assert 1_000 < brief.nodes < longer.nodes
    assert 60 <= brief.seconds < 80
    assert 120 <= longer.seconds < 140


@pytest.mark.parametrize("case", reference("flip-bounds"))
def test_a_bound_for_no_flips_is_not_kept_for_a_line_with_flips(case):
    game = Game.from_dict(case["game"])
    assert game.play(*case["line"]).state.status == "won"
    best = regicide.Bounds(case["flips"], case["turns"])
    assert (solve(game).at_least, solve(game).optimal) == (best, True)
    assert solve(game, "win").at_least.turns <= best.turns
    assert regicide.hint(game).solution.at_least.turns <= best.turns
    assert regicide.win_graph(game).turns == best.turns


@pytest.mark.parametrize("case", reference("turn-bounds"))
def test_a_weaker_hit_that_spares_the_enemy_may_win_sooner(case):
    game = Game.from_dict(case["game"])
    assert game.play(*case["line"]).state.status == "won"
    assert (solve(game).at_least, solve(game).optimal) == (regicide.Bounds(0, case["turns"]), True)
    assert solve(game, turns=case["turns"]).verdict == "winnable"
    assert solve(game, turns=case["turns"] - 1).verdict == "unwinnable"


def test_a_line_that_beats_its_own_bound_is_an_internal_error(monkeypatch):
    monkeypatch.setattr(Incumbent, "fewest_turns", 99)
    with pytest.raises(RuntimeError, match="beats its own bound"):
        solve(deal(42), "win")


def test_defeat_asks_for_the_next_enemies_alone():
    solution = solve(deal(42), defeat=2, count=2)
    assert (solution.defeated, solution.turns, solution.optimal) == (2, 3, True)
    for line in solution.lines:
        assert Game.from_seed(42).play(*line).state.enemies == 10


def test_games_that_are_over():
    won = Game.from_seed(42).play(*solve(deal(42), "win").line).state
    assert answer(solve(won, count=2)) == {
        "verdict": "winnable",
        "line": [],
        "flips": 0,
        "turns": 0,
        "defeated": 0,
        "at_least": {"flips": 0, "turns": 0},
        "optimal": True,
        "heal_proof": True,
        "stats": 100,
        "lines": [[]],
        "complete": True,
    }
    lost = Game.parse("jesters: 0\nhand:\ntavern: 2C\ncastle: KS\ndiscard: rest").state
    solution = solve(lost)
    assert (solution.verdict, solution.line, solution.optimal) == ("unwinnable", (), True)


def test_heal_proof_says_whether_the_line_wins_under_any_key():
    kinds = set()
    for case in reference("endgames")[:12]:
        state = Game.from_dict(case["game"]).state
        solution = solve(state, "win")
        kinds.add(solution.heal_proof)
        for key in range(5 * solution.heal_proof):
            other = Game.from_state(replaced(state, key=key))
            assert other.play(*solution.line).state.status == "won"
    assert True in kinds
    assert not solve(deal(42), "win").heal_proof


def test_only_a_win_is_heal_proof():
    text = "jesters: 0\nhand: 10D JC JH\ntavern: 2H 3H 10S 8S AD 9C 6C\ncastle: KC KD\n"
    game = Game.parse(f"{text}discard: rest\ntable: 7H\ndamage: 7\nstep: pay")
    lost, open_one = solve(game, reshuffles=100), solve(deal(42), limit=Limit(nodes=1))
    assert (lost.verdict, lost.heal_proof, lost.reshuffles.winnable) == ("unwinnable", False, 8)
    assert (open_one.verdict, open_one.heal_proof) == ("unknown", False)
    assert "other shuffles were not tried" in regicide.hint(game).why


def test_reshuffles_count_the_verdicts_under_other_keys():
    state = deal(500, jesters=0)
    keys = Generator(state.key)
    verdicts = [solve(replaced(state, key=keys.next()), "win").verdict for _ in range(3)]
    tally = solve(state, "win", reshuffles=3).reshuffles
    assert vars(tally) == {verdict.value: verdicts.count(verdict) for verdict in regicide.Verdict}
    assert solve(deal(42), "win", reshuffles=5).reshuffles == regicide.Tally(winnable=5)


def test_a_whole_deal_has_more_lines_than_are_asked_for():
    solution = solve(deal(42), "win", count=3)
    assert (len(solution.lines), solution.lines[0], solution.complete) == (3, solution.line, False)


@pytest.mark.parametrize(
    "table",
    [{"overpay": True}, {"hand_size": 6}, {"health_bonus": 10}, {"attack_bonus": 3}],
    ids=str,
)
def test_the_net_stays_useful_under_table_options(table):
    limit = Limit(nodes=300_000)
    wins = [solve(deal(seed, **table), "win", limit).verdict == "winnable" for seed in range(20)]
    assert sum(wins) >= 16


@pytest.mark.parametrize(
    "asked",
    [
        {"goal": "fastest"},
        {"turns": -1},
        {"turns": 1001},
        {"count": 0},
        {"defeat": 13},
        {"reshuffles": -1},
        {"payments": "cash"},
        {"limit": 1000},
        {"progress": 3},
        {"stop": True},
    ],
    ids=str,
)
def test_a_bad_argument_is_named(asked):
    with pytest.raises(OptionError, match=next(iter(asked))):
        solve(deal(42), **asked)


@pytest.mark.parametrize(
    "limit",
    [{"nodes": 0}, {"nodes": 1.5}, {"time": 0}, {"time": float("nan")}, {"memory": 2**40}],
    ids=str,
)
def test_a_bad_limit_is_named(limit):
    with pytest.raises(OptionError, match=next(iter(limit))):
        Limit(**limit)


def test_a_deal_with_a_narrow_opening_still_gets_a_short_line():
    solution = solve(deal(931), limit=Limit(nodes=2_000_000))
    assert solution.flips == 0
    assert solution.turns <= 28
