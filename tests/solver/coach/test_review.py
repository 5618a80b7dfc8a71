import json
import pickle
import re
import threading

import pytest

from regicide import Game, Limit, Luck, OptionError, Swing, fix_card, hint, review
from regicide.cli.coach_text import fair_review_lines
from regicide.solver.survey.selfplay import fair_game
from tests.views import at_a_real_table

QUICK = Limit(nodes=3_000)
TABLE = Game.parse("hand: AC 2C 3S 5H 7S 8D 9H 10C\nenemy: JS\ntavern: ?")
PLAYED = TABLE.play("play 10C reveal JH", "play 8D draw JS 4C", "pay 4C 7S", "play 3S")


def test_it_leads_with_the_costliest_move_in_points_of_gold():
    game = Game.from_seed(42)
    game = game.play(hint(game.view(), QUICK).move, "flip")
    found = review(game, QUICK, fair=True)
    step = found.moves[1]
    assert (found.mistakes, step.measure, step.gold_chance) == ((2,), "gold", 0)
    assert step.cost == step.best_gold_chance > 0.5
    assert step.reasons[0].code == "saves_flip"
    assert json.loads(json.dumps(found.to_dict()))["mistakes"][0]["better"] == step.better
    assert pickle.loads(pickle.dumps(found)) == found
    assert review(game, fair=True, goal="win").moves[1].cost < 0.05


def test_it_leads_with_the_move_that_lost_the_game_and_follows_the_medal_in_reach():
    game = fair_game(42, {}, QUICK)
    game = game.undo(len(game.moves) - 4).play("flip")
    while game.state.flips_left or game.state.enemies > 9:
        game = game.play(
            "flip"
            if game.state.enemies == 10 and game.state.flips_left
            else hint(game.view(), QUICK).move
        )
    blunder = len(game.moves) + 1
    while game.state.legal_count():
        game = game.play(hint(game.view(), Limit(nodes=1)).moves[-1].move)
    found = review(game, QUICK, fair=True)
    lost, silver, gold = found.turning_points
    assert (found.outcome, lost.measure, lost.cause) == ("lost", "win", "mistake")
    assert lost.number >= blunder > silver.number > gold.number == 5
    assert found.summary.startswith(f"The game was lost at move {lost.number}: '{lost.move}' took")
    assert "Gold went at move 5: 'flip'" in found.summary
    assert not re.search(r"\d{3} points", found.summary)
    aims = [step.aim for step in found.moves]
    assert aims == ["gold"] * 5 + ["silver"] * (silver.number - 5) + ["win"] * (
        len(aims) - silver.number
    )
    rows = [line for line in fair_review_lines(found) if re.match(r" +6\. ", line)]
    assert " silver " in rows[-1]


def test_the_same_move_is_judged_alike_whatever_it_draws():
    text = "jesters: 0\nhand: AD\ncastle: KH\ndamage: 20\nshield: 20\ntable: KS\ndiscard: rest\n"
    lucky, unlucky = (
        review(Game.parse(f"{text}tavern: {order}").play("play AD"), fair=True)
        for order in ("KC 2H", "2H KC")
    )
    assert lucky.moves == unlucky.moves
    assert lucky.mistakes == ()
    chance = lucky.moves[0].win_chance
    assert (lucky.luck.draws, unlucky.luck.draws) == pytest.approx((1 - chance, -chance))
    assert "the draws went against you" in unlucky.summary


@pytest.mark.parametrize("cut", ["nodes", "time", "stop"])
def test_a_review_that_was_cut_short_is_no_all_clear(cut):
    game, stop = Game.from_seed(42), threading.Event()
    game = game.play(hint(game.view(), Limit(nodes=1)).move)
    limit = {"nodes": Limit(nodes=1), "time": Limit(time=1e-9), "stop": None}[cut]
    if cut == "stop":
        stop.set()
    found = review(game, limit, fair=True, stop=stop)
    assert (found.complete, found.moves[0].judged, found.luck.complete) == (False, False, False)
    assert "Judged 0 of 1 move: for 1 the search was cut short." in found.summary
    assert not re.search("No move cost|little part", found.summary)
    assert "cut short" in hint(game.view(), limit, stop=stop).why
    whole = review(game, fair=True)
    assert (whole.complete, whole.luck.complete, "Judged" in whole.summary) == (True, True, False)
    assert "cut short" not in hint(game.view()).why


def test_a_mistake_that_no_search_weighed_is_called_a_first_sight():
    summary = review(Game.from_seed(42).play("flip"), Limit(nodes=1), fair=True).summary
    assert re.search("Judged 0 of 1 move.* At first sight, 1 move cost", summary)


def test_a_review_counts_the_moves_of_hands_that_it_did_not_see():
    played = fair_game(1, {"players": 3}, QUICK)
    game = Game.from_dict(at_a_real_table(played, {1})).undo(len(played.moves) - 12)
    found = review(game, QUICK)
    own = [step.seat == 1 for step in found.moves]
    assert [step.judged for step in found.moves] == own
    assert f"Judged {sum(own)} of 12 moves: {12 - sum(own)} came from a hand" in found.summary
    assert not re.search("No move cost|little part|On the whole", found.summary)
    assert (found.to_dict()["complete"], found.to_dict()["luck"]["complete"]) == (False, False)


def test_a_fixed_draw_gives_the_game_that_should_have_been_typed():
    found = fix_card(PLAYED, "4c", "4 of hearts")
    moves = ("play 10C reveal JH", "play 8D draw JS 4H", "pay 4H 7S", "play 3S")
    assert (found.move, found.game) == (2, TABLE.play(*moves))


def test_the_first_hand_and_an_enemy_can_be_fixed_too():
    assert fix_card(PLAYED, "JH", "JC").game.view().enemy == "JC"
    found = fix_card(PLAYED, "9H", "9D")
    assert (found.move, found.game.moves) == (0, PLAYED.moves)
    assert "9D" in found.game.view().hand


def test_a_draw_deep_in_a_whole_game_is_fixed_back_and_forth():
    game = Game.from_dict(at_a_real_table(fair_game(1, {}, Limit(nodes=1)), {1})).undo(40)
    drawn = next(move.drawn[-1] for move in reversed(game.moves) if move.drawn)
    for other in game.view().tavern_candidates():
        try:
            slipped = fix_card(game, drawn, other).game
        except OptionError:
            continue
        assert fix_card(slipped, other, drawn).game == game != slipped
        return
    pytest.fail("no card could stand in")


@pytest.mark.parametrize(
    ("game", "typed", "meant", "message"),
    [
        (PLAYED, "6D", "6H", "never drawn"),
        (PLAYED, "4C", "9H", "move 2: .*9H cannot be drawn"),
        (PLAYED, "4C", "2H", "move 3"),
        (PLAYED, "4C 5C", "2H", "not one card"),
        (Game.from_seed(1), "4C", "4H", "real table"),
    ],
)
def test_a_fix_that_does_not_fit_says_why(game, typed, meant, message):
    with pytest.raises(OptionError, match=message):
        fix_card(game, typed, meant)


def test_a_swing_that_was_stored_with_no_measure_takes_that_of_its_luck():
    swing = Swing(1, "play 8D", "draws", 0.1)
    del vars(swing)["measure"]
    assert pickle.loads(pickle.dumps(Luck("gold", swings=(swing,)))).swings[0].measure == "gold"
