import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regicide import Game, Limit, OptionError, habits, hint, review
from regicide.solver.coach.rules_of_thumb import RULES, Glance, broken_rule, scripted_move
from regicide.web.strategy import FIGURES, guide
from tests import model
from tests.cli.running import answer, regicide
from tests.solver.coach.test_reasons import Choice
from tests.views import played_games, with_hidden_cards_shuffled

DRY = "hand: 4D 6S 7H 8C 9S 10C\nenemy: JH\ntavern: ?\nmoves: 8C; pay 4D 6S\n"


@given(played_games(), st.randoms(use_true_random=False))
def test_a_glance_is_true_in_the_model_and_reads_no_hidden_card(game, rng):
    state = game.state
    if moves := state.legal_moves():
        move = rng.choice(moves)
        seen, truth = Glance(state, move), Choice(model.from_dict(state.to_dict()), move)
        assert (seen.drawn, seen.healed, seen.kills) == (truth.drawn, truth.healed, truth.kills)
        assert (seen.owed, set(seen.kept)) == (truth.owed, truth.kept)
        assert scripted_move(with_hidden_cards_shuffled(state, state.seat, rng)) == scripted_move(
            state
        )


def test_the_rules_get_further_than_the_obvious_move():
    def enemies_left(seed, rules):
        state = Game.from_seed(seed).state
        while state.legal_count():
            state = state.apply(scripted_move(state, rules))
        return state.enemies

    with_rules, without = (sum(enemies_left(n, it) for n in range(20)) for it in (RULES, ()))
    assert with_rules < 0.7 * without


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.code)
def test_each_example_shows_its_rule_and_what_the_solver_says_today(rule):
    example = json.loads(FIGURES.read_text())["rules"][rule.code]["example"]
    state = Game.from_dict(example["game"]).state
    good, bad = map(state.parse_move, example["moves"])
    assert broken_rule(state, good, bad) == rule.code
    found = hint(state.view(), versus=bad)
    assert (found.move, found.versus.is_worse) == (good, True)
    assert found.gold_chance == example["chances"][0]


def test_the_manual_has_the_page_that_the_figures_give():
    assert (Path(__file__).parents[3] / "docs/strategy.md").read_text("utf-8") == guide(
        "strategy.md"
    )


def test_several_reviews_name_the_commonest_mistake(tmp_path):
    flipped = Game.from_seed(42).play("flip")
    games = [Game.parse(DRY), flipped, Game.parse(DRY.replace("JH", "JD"))]
    found = habits(review(game, Limit(nodes=5_000), fair=True) for game in games)
    assert (found[0].kind, found[0].mistakes, found[0].games) == ("never_pay_diamonds", 2, 2)
    assert "save_flips" in {habit.kind for habit in found}
    paths = [tmp_path / f"{number}.txt" for number in range(3)]
    for game, path in zip(games, paths, strict=True):
        game.save(path)
    said = regicide("review", *paths, "--fair", "--nodes=5000").out
    assert said.startswith("Over 3 reviewed games, your commonest mistake is paying with a Diamond")
    data = answer("review", *paths, "--fair", "--nodes=5000")
    assert (data["habits"][0], len(data["games"])) == (vars(found[0]), 3)
    assert "--html shows one game" in regicide("review", *paths, "--html", tmp_path / "a.html").err
    with pytest.raises(OptionError, match="a list of reviews"):
        habits(games)
