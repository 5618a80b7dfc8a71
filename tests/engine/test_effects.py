import pytest

from regicide.engine.game import Game
from regicide.engine.official.effects import effects_of, narration, preview

PILES = "tavern: 9S 2H 3H\ndiscard: rest\n"


@pytest.mark.parametrize(
    ("position", "move", "expected"),
    [
        ("hand: 2D\ncastle: JC", "2D", "draws 9S 2H; deals 2 (18 left); owes 10"),
        ("hand: 2D\ncastle: JD", "2D", "deals 2 with Diamonds blocked (18 left); owes 10"),
        ("hand: AH 9C\ncastle: JS", "AH 9C", "heals 10; deals 20; kills JS exactly"),
        ("hand: KC\ncastle: JS QS", "KC", "deals 40; kills JS"),
        ("hand: 10S\ncastle: JC", "10S", "shields 10; deals 10 (10 left); owes nothing"),
        ("hand: 4S\ncastle: JS", "4S", "deals 4 with Spades blocked (16 left); owes 10"),
        ("hand: 4S 7C\ncastle: JS\nstep: pay", "4S 7C", "covers 10 with 11"),
        ("hand: 4S\ncastle: JS", "flip", "discards 4S; draws 9S 2H 3H"),
        ("hand: 4S\nhand 2:\ncastle: JS", "yield", "owes 10"),
        (
            "hand: 3D\nhand 2:\ncastle: JS",
            "3D",
            "draws 9S 3H to seat 1, 2H to seat 2; deals 3 (17 left); owes 10",
        ),
        (
            "jesters: 1\nhand: X1\nhand 2:\ncastle: JS",
            "X1 next 2",
            "ends the immunity of JS; passes to seat 2",
        ),
    ],
)
def test_a_move_in_words(position, move, expected):
    state = Game.parse(PILES + position).state
    assert narration(effects_of(state, move)) == expected


def test_a_seat_is_told_only_how_many_cards_the_others_draw():
    state = Game.parse(PILES + "hand: 3D\nhand 2:\ncastle: JS").state
    assert narration(effects_of(state, "3D"), seat=2).startswith(
        "draws 2H to seat 2; others draw 2;"
    )


@pytest.mark.parametrize(
    ("position", "move", "expected"),
    [
        ("hand: 2D 2S\ncastle: JC", "2D 2S", "Draws 3, shields 4 and deals 4; then pay 6."),
        ("hand: AH 9C\ncastle: JS", "AH 9C", "Heals 10 and deals 20: an exact kill."),
        ("jesters: 1\nhand: X1\nhand 2:\ncastle: JS", "X1 next 2", "Ends the immunity and avoids"),
    ],
)
def test_a_preview_names_no_card(position, move, expected):
    said = preview(effects_of(Game.parse(PILES + position).state, move))
    assert said.removesuffix(" the attack.") == expected


def test_a_card_that_is_healed_and_drawn_at_once_counts_as_both():
    state = Game.parse("hand: AH AD\ntavern:\ncastle: JS\ndiscard: rest\nheal 0: 2C 3C").state
    effects = effects_of(state, "AH AD")
    assert (effects.healed, effects.drawn) == (("2C", "3C"), (("2C", "3C"),))
