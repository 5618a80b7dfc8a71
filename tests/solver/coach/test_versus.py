"""A hint against the player's own move."""

import json
import pickle
from pathlib import Path

import pytest

from regicide import Game, IllegalMoveError, Limit, OptionError, hint, review, solve
from tests import model
from tests.solver.coach.test_reasons import positions

CASES = json.loads((Path(__file__).parents[2] / "data/advice.json").read_text())
ENDGAME = Game.parse(
    "jesters: 0\nhand: 5D 7S 10C 10S\ntavern: 9C 4H 8D 6C 2S\ncastle: JH QD\ndiscard: rest"
)


def test_an_open_comparison_is_true_in_the_model():
    seen = set()
    for state in [s for s in positions() if s.enemies <= 2 and s.players == 1][::3]:
        p = model.from_dict(state.to_dict())
        for move in state.legal_moves()[::3]:
            try:
                best, own = (model.best_result(it, None, 300) for it in (p, model.apply(p, move)))
            except model.TooLargeError:
                continue
            own = (own[0], own[1] + (move == "flip"), own[2] + model.is_turn(move))
            found = hint(state, versus=move).versus
            assert (found.verdict == "winnable") == (not own[0])
            if found.is_worse:
                assert own > best
                assert not found.line or found.line[0] == move
                end = model.replay(p, found.line)
                assert model.status(end) == "lost" or not own[0]
            else:
                assert best[0] or own[:2] == best[:2]
            seen.add(found.is_worse)
    assert seen == {True, False}


def test_a_losing_move_is_shown_failing():
    found = hint(ENDGAME, versus="10c")
    assert (found.move, found.versus.move, found.versus.is_worse) == ("play 5D", "play 10C", True)
    assert ENDGAME.play(*found.versus.line).state.status == "lost"
    assert "so the game is lost" in found.versus.why
    assert {reason.details["over"] for reason in found.reasons} == {"play 10C"}
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_fair_comparison_gives_the_cost_and_a_line_that_fits_the_view():
    game = Game.parse("hand: 3C 4D 6S 7H 8C\nenemy: QH\ntavern: ?\ndiscard: JC JD JH JS\nmoves: 8C")
    found = hint(game, versus="pay 4D 6S 7H")
    versus = found.versus
    rated = next(it for it in found.moves if it.move == versus.move)
    gap = getattr(found, f"{versus.measure}_chance") - getattr(rated, f"{versus.measure}_chance")
    assert versus.is_worse
    assert versus.cost == pytest.approx(gap, abs=1e-4)
    assert "flip" in game.play(*versus.line).view().legal_moves()
    assert json.loads(json.dumps(found.to_dict()))["versus"]["line"] == list(versus.line)


@pytest.mark.parametrize("position", [ENDGAME, ENDGAME.view()])
def test_the_hint_itself_is_not_worse_and_a_bad_move_is_refused(position):
    plain = hint(position)
    same = hint(position, versus=plain.move)
    assert (same.move, same.versus.is_worse, plain.versus) == (plain.move, False, None)
    with pytest.raises(IllegalMoveError, match="2C"):
        hint(position, versus="play 2C")


def test_a_comparison_that_was_cut_short_says_so():
    game = Game.from_seed(42)
    for position in (game, game.view()):
        assert hint(position, Limit(nodes=1), versus="play AC").versus.is_worse is None


def test_other_games_can_be_compared_too():
    state = Game.from_seed(1, 2, rules="pool").state
    end = Game.from_state(state).play(*solve(state, "win").line[:-1]).state
    assert {hint(end, versus=move).versus.is_worse for move in end.legal_moves()[:6]} - {None}
    with pytest.raises(OptionError, match="values every move"):
        hint(Game.from_seed(1, 2, rules="origin"), versus="play 1")


def test_a_move_that_uncovers_nothing_has_the_chances_of_the_position_after_it():
    game = Game.from_dict(CASES[3]["game"])
    found, after = hint(game.view(), versus="play JS"), hint(game.play("play JS").view())
    rated = next(it for it in found.moves if it.move == "play JS")
    assert rated.silver_chance == min(after.silver_chance, found.silver_chance)
    for other in (hint(game.view()), hint(game.view(), all_moves=True)):
        rough = next(it for it in other.moves if it.move == "play JS")
        assert rough.silver_chance == pytest.approx(after.silver_chance, abs=0.05)
    step = review(game.play("play JS"), Limit(nodes=20_000), fair=True).moves[-1]
    assert step.aim == "silver"
    assert step.cost == pytest.approx(found.silver_chance - after.silver_chance, abs=0.03)
