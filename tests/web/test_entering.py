"""The companion's questions, fixes and editor, without a browser."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings

from regicide import Card, Game, review, verify
from regicide.engine.cards import DECK, to_mask
from regicide.engine.game import positions_of
from regicide.engine.hidden.jesters import readings_after
from regicide.web.setups import setup_of
from tests.views import at_a_real_table, played_games
from tests.web.jobs import BLANK, PAIR, SOLO, answer, entered, job
from tests.web.tabletop import alike, random_game, seen_from, won_game

GAMES = 5
WEAK = {"health_bonus": -10, "attack_bonus": -7}


def with_any_jesters(cards, rng):
    keys = iter(rng.sample(["X1", "X2"], 2))
    return [next(keys) if card[0] == "X" else card for card in cards]


def tapped_in(game, seat, rng):
    """Nobody can tell which Jester is which, so either key is tapped."""
    table = {**BLANK, "options": game.start.options.to_dict(), "seat": seat}
    hand = with_any_jesters(game.start.hands[seat - 1], rng)
    table = entered(table, "deal", hand=hand, enemy=[game.start.enemy])
    for seen in seen_from(seat, game):
        taps, cards = {}, with_any_jesters(seen.move.cards, rng) or [seen.move]
        while "code" in (found := entered(table, "move", **taps)):
            assert found["code"] not in taps, (found["refusal"], seen, table)
            known = found["note"].replace(",", "").split()
            drawn = [card for card in seen.drawn if card not in known]
            if len(drawn) > found["count"]:  # The known Jester goes by its other name.
                drawn = [card for card in drawn if card[0] != "X"]
            right = {"cards": cards, "seat": [str(seen.move.next_seat)], "enemy": [seen.enemy]}
            taps[found["code"]] = right.get(found["code"]) or with_any_jesters(drawn, rng)
        table = found
    return table


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_the_truth_is_never_refused_whichever_jester_is_tapped(players):
    rng = random.Random(players)
    games = [random_game(rng, players=players, jesters=2, **WEAK) for _ in range(GAMES)]
    for game in [won_game(8, players=players, jesters=2), *games]:
        seat, end = rng.randint(1, players), game.state
        table = tapped_in(game, seat, rng)
        scene = answer("position", table=table)
        if scene["status"] == "playing":
            assert (end.status, end.step) == ("lost", "pay")
            table = entered(table, "stuck", cards=with_any_jesters(end.hand, rng))
            scene = answer("position", table=table)
        assert (scene["status"], scene["misfit"]) == (end.status, None)
        assert alike(" ".join(scene["hand"])) == alike(" ".join(end.hands[seat - 1]))
        assert scene["ending"].startswith(f"The game is {end.status}")
        assert verify(scene["file"]).status == end.status


@pytest.mark.parametrize("key", ["X1", "X2"])
@pytest.mark.parametrize("second", ["3C", "4C"])
def test_a_jester_is_read_again_when_a_later_move_shows_which_it_was(key, second):
    # Seat 2 holds one of X1 and 3C, which were healed, and one of X2 and 4C, which were not.
    text = "players: 2\njesters: 2\nhand 1: 2C\nhand 2: ?x2\nenemy: KC\ntavern: ?x2\nseat: 2\n"
    named = ("2C", "KC", "X1", "3C", "X2", "4C")
    game = Game.parse(f"{text}discard: {' '.join(it for it in DECK if it not in named)}")
    [table] = positions_of(game)
    healed, dealt = (to_mask(map(Card, pair)) for pair in (named[2:4], named[4:]))
    slots = list(table.knowledge.slots)
    slots[:2] = slots[-2:] = healed, dealt
    game = Game.from_state(replace(table, knowledge=table.knowledge.with_slots(slots)))
    [after] = readings_after(readings_after([game], f"play {key} next 2"), f"play {second}")
    assert after.view().table == (second, "X2" if second == "3C" else "X1")


def test_a_greyed_card_says_where_it_is_and_offers_the_fix():
    table = {**PAIR, "moves": ["play 9H", "pay 2C 8D", "play 3S", "pay 7D 4H"]}
    greyed = entered(table, "move", 0, "play 6D")["greyed"]
    assert greyed["7D"] == {
        "text": "7D is thought to be in the discard pile. Seat 2 paid it in move 4.",
        "fixes": [{"kind": "change", "at": 4, "given": "", "label": "Change move 4"}],
    }
    assert [(it["kind"], it["at"]) for it in greyed["2C"]["fixes"]] == [("change", 2), ("card", 0)]
    assert greyed["AC"]["text"] == "AC is thought to be in your hand. You held it at the start."
    assert greyed["KH"] == {"text": "KH is thought to be in the castle.", "fixes": []}
    assert entered(table, "change", 4)["named"] == ["4H", "7D"]
    fixed = entered(table, "change", 4, cards=["4H", "7H"])
    assert "7D" not in entered(fixed, "move", 0, "play 6D")["greyed"]


def test_a_fix_keeps_the_moves_that_no_longer_fit_and_names_the_first():
    table = {**SOLO, "moves": ["play 9H", "pay 10C", "play 2C", "pay 3S 7S"]}
    fixed = entered(table, "change", 2, cards=["2C", "8D"])
    scene = answer("position", table=fixed)
    assert (fixed["moves"][2:], scene["fitting"]) == (table["moves"][2:], 2)
    assert scene["misfit"]["text"].startswith("2C is not in the hand")
    assert entered(fixed, "move", 0, "play AC") is None
    assert answer("position", table=entered(fixed, "change", 3, cards=["AC"]))["fitting"] == 4
    assert entered(table, "insert", 1, cards=["5H"])["moves"] == ["play 5H", *table["moves"]]


def test_any_sighting_of_a_card_can_be_put_right():
    table = {**SOLO, "moves": ["play 10C reveal JH", "play 8D draw 4C", "pay 4C 7S"]}
    assert entered(table, "card", 2, "4C", meant=["4S"])["moves"][1:] == [
        "play 8D draw 4S",
        "pay 4S 7S",
    ]
    assert entered(table, "card", 1, "JH", meant=["JD"])["moves"][0] == "play 10C reveal JD"
    assert [*entered(table, "card", 1, "JH")["greyed"]] == ["JS"]
    fixed = entered(table, "card", 0, "7S", meant=["7C"])
    assert ("7C" in fixed["hand"], fixed["moves"][2]) == (True, "pay 4C 7C")
    assert entered(table, "card", 0, "JS", meant=["JD"])["enemy"] == "JD"
    dealt, killed, *_ = answer("entries", table=table)
    assert (dealt["drawn"], killed["move"], killed["enemy"]) == (SOLO["hand"], "play 10C", "JH")


def test_a_refused_answer_is_asked_again_with_its_taps():
    table = {**PAIR, "moves": ["play 9H", "pay 2C 8D", "play 3H"]}
    asked = entered(table, "move", cards=["10H", "10S"])
    assert asked["named"] == ["10H", "10S"]
    assert asked["refusal"].endswith("so pay fewer cards. A house rule can change that.")


def test_a_partner_who_cannot_pay_ends_the_game():
    table = {**PAIR, "joined": True, "held": ["", "2"], "tavern_size": "9", "mover": 2}
    table |= {"paying": True, "damage": "3", "castle": ["KC"]}
    assert "do cover the attack" in entered(table, "stuck", cards=["9C", "3C"])["refusal"]
    assert "so pay more" in entered(table, "move", cards=["3C"])["refusal"]
    for kind in ("move", "stuck"):
        scene = answer("position", table=entered(table, kind, cards=["4C", "3C"]))
        why = "the Jack of Spades attacks for 10, and the hand of seat 2 is worth only 7"
        assert scene["ending"] == f"The game is lost: {why}."
        assert review(Game.parse(scene["file"]), fair=True).outcome == "lost"
    table |= {"held": ["", "1"], "enemy": "KS", "castle": ["KC", "KD", "KH"]}
    scene = answer("position", table=table)
    assert scene["ending"].endswith("lost: the 1 card of seat 2 cannot cover the attack of 20.")


def test_a_joined_game_knows_which_royals_are_left():
    table = {**SOLO, "joined": True, "hand": ["10C", "JH"], "enemy": "QH", "damage": "12"}
    table |= {"shield": "4", "castle": ["QC", "QS", "KC", "KD", "KH", "KS"], "tavern": ["3D"]}
    table |= {"tavern_size": "11", "discard": ["2S"], "flips": "1"}
    view = Game.parse(answer("position", table=table)["file"]).view()
    assert (view.health, view.attack, view.enemies, view.flips_left) == (18, 11, 7, 1)
    assert (view.tavern[:2], len(view.tavern), len(view.discard)) == (("3D", None), 11, 32)
    assert "QD" in view.tavern_candidates(1)
    assert [*entered(table, "move", 0, "play 10C")["greyed"]] == ["QD", "QH"]


@settings(max_examples=40)
@given(played_games())
def test_the_editor_gives_back_the_position_that_it_was_given(game):
    if game.state.enemies:
        assert (
            Game.parse(answer("arranged", setup=setup_of(game.state))["start"]).state == game.state
        )
    if game.state.enemies and game.start.tavern:
        real = Game.from_dict(at_a_real_table(game, {1}))
        again = Game.parse(answer("arranged", setup=setup_of(positions_of(real)[-1]))["start"])
        for name in ("hand", "table", "health", "attack", "step", "to_move", "enemies", "flips"):
            assert getattr(again.view(1), name) == getattr(real.view(1), name)
        assert len(again.view(1).tavern) == len(game.state.tavern)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"tavern_size": ""}, "Count the cards in the Tavern"),
        ({"tavern_size": "60"}, "from 0 to 43, not 60"),
        ({"damage": "ten"}, "The damage must be a whole number, not 'ten'"),
        ({"damage": "20"}, "Damage is 20, but JS has only 20 health."),
        ({"enemy": "QS", "castle": ["JH"]}, "JH comes before QS"),
        ({"options": {"hand_size": 3}}, "A hand holds at most 3 cards, not 8"),
        ({"joined": False, "hand": ["AC"]}, "The first hand has 8 cards at this table, not 1"),
    ],
)
def test_the_editor_names_what_is_wrong(fault, message):
    setup = {**SOLO, "joined": True, "tavern_size": "9", **fault}
    assert message in job("arranged", setup=setup)["refusal"]["text"]


def test_the_only_jester_of_a_table_goes_by_either_key():
    setup = {**SOLO, "options": {"players": 3}, "joined": True, "tavern_size": "9", "hand": ["X2"]}
    assert Game.parse(answer("arranged", setup=setup)["start"]).view().hand == ("X1",)


def test_the_editor_doubts_a_figure_that_the_cards_contradict():
    setup = {**SOLO, "joined": True, "tavern_size": "9", "played": ["4D"]}
    assert answer("arranged", setup=setup)["doubts"] == [
        "Damage is 0, but the table (4D) makes it 4."
    ]
