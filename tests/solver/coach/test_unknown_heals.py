from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regicide import Game, Limit, OptionError, hint, review, selfplay, solve
from regicide.engine.official.state import replaced
from tests import model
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
    for seed in range(8):
        state = Game.from_seed(seed, jesters=0, hand_size=8 - seed % 4).state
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
