from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regicide import Game, Limit, Move, OptionError, ask, hint, review, selfplay, solve
from regicide.engine.official.state import replaced
from regicide.solver.fair.every_shuffle import wins_any_shuffle
from tests import model
from tests.solver.coach.test_versus import CASES
from tests.views import played_games


def reshuffled(state, rng):
    orders = {state.heals: rng.sample(state.discard, len(state.discard))} if state.discard else {}
    return replaced(state, key=rng.getrandbits(64), heal_orders=orders)


@settings(max_examples=30)
@given(played_games(), st.randoms(use_true_random=False))
def test_the_key_and_the_listed_orders_change_nothing(game, rng):
    found = hint(game.state, Limit(nodes=20_000), heals="unknown")
    assert hint(reshuffled(game.state, rng), Limit(nodes=20_000), heals="unknown") == found


def test_a_verdict_holds_for_every_shuffle_tried():
    rng, seen = Random(0), set()
    for seed in range(4):
        state = Game.from_seed(seed, jesters=0, hand_size=8 - seed).state
        while state.legal_moves():
            found = hint(state, Limit(nodes=20_000), heals="unknown")
            seen.add(found.verdict)
            for other in (reshuffled(state, rng) for _ in range(3)):
                if found.verdict == "winnable":
                    assert not model.replay(model.from_dict(other.to_dict()), found.line).castle
                    assert (found.move, found.win_chance) == (found.line[0], 1)
                elif found.verdict == "unwinnable":
                    assert (solve(other, "win").verdict, found.win_chance) == ("unwinnable", 0)
            state = state.apply(found.move)
    assert seen == {"winnable", "unwinnable", "unknown"}


def test_a_win_that_needs_a_lucky_heal_gets_a_chance_and_no_verdict():
    text = "jesters: 0\nhand: AH AD\ntavern:\ncastle: KC\ndamage: 30\nshield: 20\ntable: KS 10D\n"
    state = Game.parse(f"{text}discard: rest").state
    verdicts = {solve(replaced(state, key=key), "win").verdict for key in range(40)}
    assert verdicts == {"winnable", "unwinnable"}
    found = hint(state, heals="unknown")
    assert found.verdict == "unknown"
    assert 0 < found.win_chance < 1


def test_a_review_blames_luck_only_on_the_heals():
    game = next(selfplay(range(1), limit=Limit(nodes=1), jesters=0))
    found = review(game, Limit(nodes=10_000), heals="unknown")
    assert (found.luck.draws, found.luck.enemies) == (0, 0)
    assert found.moves[-1].verdict == ("winnable" if not game.state.enemies else "unwinnable")


@pytest.mark.parametrize("ask", [hint, review])
@pytest.mark.parametrize(
    ("game", "arguments", "message"),
    [
        (Game.from_seed(1), {"goal": "win"}, "--goal is for advice that gives chances"),
        (Game.from_seed(1), {"heals": "maybe"}, "'known' or 'unknown'"),
        (Game.from_seed(1), {"heals": "unknown", "goal": "shortest"}, "'medal' or 'win'"),
        (Game.from_seed(1, 2), {"heals": "unknown", "goal": "medal"}, "only a solo game"),
        (Game.from_seed(1, rules="pool"), {"heals": "unknown"}, "official rules only"),
        (Game.parse("hand: 2C\nenemy: JS\ntavern: ?"), {"heals": "unknown"}, "real table"),
    ],
)
def test_a_goal_or_heals_that_does_not_apply_is_refused(ask, game, arguments, message):
    with pytest.raises(OptionError, match=message):
        ask(game, **arguments)


@settings(max_examples=15)
@given(played_games(), st.randoms(use_true_random=False))
def test_a_solution_reads_neither_the_key_nor_the_listed_orders(game, rng):
    one, other = (
        solve(state, "win", Limit(nodes=60_000), heals="unknown", reshuffles=4)
        for state in (game.state, reshuffled(game.state, rng))
    )
    assert replace(one, stats=None) == replace(other, stats=None)
    assert sum(vars(one.reshuffles).values()) == 4


def test_a_position_that_no_shuffle_can_win_is_refuted_and_gets_no_chance():
    game = Game.from_dict(CASES[0]["game"])
    found = solve(game, heals="unknown")
    assert (found.verdict, found.line, found.heal_proof) == ("unwinnable", (), False)
    assert (found.to_dict()["share"], found.to_dict()["interval"]) == (0, [0, 0])
    advice = hint(game, heals="unknown")
    assert (advice.verdict, advice.gold_chance) == ("unwinnable", 0)


@pytest.mark.parametrize(("case", "share"), [(CASES[1], 0.08), (CASES[2], 0.24)])
def test_a_loss_under_one_shuffle_gives_a_share_and_no_alarm(case, share):
    game = Game.from_dict(case["game"])
    assert solve(game, "win").verdict == "unwinnable"
    found = solve(game, "win", heals="unknown")
    low, high = found.reshuffles.interval
    assert (found.verdict, found.reshuffles.unknown) == ("unknown", 0)
    assert 0 < low < share < high
    assert hint(game, heals="unknown").win_chance <= high


def test_a_sure_win_may_draw_healed_cards_but_not_use_them():
    text = (
        "jesters: 0\nhand: AH AD 10C\ntavern:\ncastle: JS\nattack_bonus: -10\ncompanion_limit: 1\n"
    )
    game = Game.parse(f"{text}health_bonus: 2\ndiscard: rest")
    found = solve(game, heals="unknown")
    assert (found.verdict, found.turns, found.optimal, found.heal_proof) == (
        "winnable",
        2,
        True,
        True,
    )
    assert solve(game, heals="unknown", turns=1).verdict == "unwinnable"
    assert wins_any_shuffle(game.state, tuple(map(Move, ("play AH AD", "play 10C"))))
    drawn = game.play("play AH AD").state.hand
    for card in set(drawn) - {"10C"}:
        line = tuple(map(Move, ("play AH AD", f"play {card}", "play 10C")))
        assert not wins_any_shuffle(game.state, line)


def test_shuffles_that_a_limit_left_open_widen_the_interval():
    found = solve(Game.from_seed(1), "win", Limit(nodes=20_000), heals="unknown")
    tally = found.reshuffles
    assert (found.verdict, tally.unknown > 80, tally.interval[1]) == ("unknown", True, 1)


def test_a_game_with_no_heal_orders_is_warned_only_if_they_matter():
    def warnings(game, command="solve", **flags):
        return ask({"command": command, "game": game, **flags}).get("warnings", [])

    lost_anyhow, lost_here = CASES[0]["game"], CASES[1]["game"]
    assert "no key and no heal orders" in warnings(lost_here)[0]
    assert warnings(lost_here, "hint")
    assert not warnings(lost_anyhow, goal="win")
    assert not warnings(lost_here, heals="unknown")
    assert not warnings(lost_here, "hint", fair=True)
    assert not warnings(lost_here | {"key": "0" * 16})
    healed = CASES[2]["game"] | {"moves": ["play 9H"]}
    assert "what its moves healed" in warnings(healed, heals="unknown")[0]


@pytest.mark.parametrize(
    ("game", "arguments", "message"),
    [
        (Game.from_seed(1), {"heals": "maybe"}, "'known' or 'unknown'"),
        (Game.from_seed(1), {"heals": "unknown", "count": 2}, "do not go with"),
        (Game.from_seed(1), {"heals": "unknown", "defeat": 13}, "defeat"),
        (Game.from_seed(1, rules="pool"), {"heals": "unknown"}, "official rules only"),
        (Game.from_seed(1, 2, rules="origin"), {"heals": "unknown"}, "official rules only"),
    ],
)
def test_solve_refuses_what_does_not_go_with_unknown_heals(game, arguments, message):
    with pytest.raises(OptionError, match=message):
        solve(game, **arguments)


@pytest.mark.parametrize("given", [{"limit": Limit(nodes=1)}, {"reshuffles": 0}])
def test_with_no_shuffle_decided_there_is_no_share(given):
    found = solve(Game.from_dict(CASES[2]["game"]), "win", heals="unknown", **given).to_dict()
    assert (found["verdict"], found["share"], found["interval"]) == ("unknown", None, [0, 1])
