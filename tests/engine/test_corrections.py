import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from regicide import Game, GameFileError, OptionError, RegicideError, ask, fix_move, verify
from tests.views import at_a_real_table, played_games

SOLO = "hand: AC 2C 3S 5H 7S 8D 9H 10C\nenemy: JS\ntavern: ?\nmoves:\n"
MOVES = ("play 9H", "pay 10C", "play 2C", "pay 3S 7S")
GAME = Game.parse(SOLO).play(*MOVES)


@settings(max_examples=40)
@given(played_games(), st.booleans(), st.data())
def test_a_record_with_moves_missing_added_or_wrong_is_put_right(game, is_real, data):
    assume(game.moves and game.start.tavern)
    true = Game.from_dict(at_a_real_table(game, {1})) if is_real else game
    moves, at = list(true.moves), data.draw(st.integers(0, len(true.moves) - 1))
    end = data.draw(st.integers(at + 1, len(moves)))

    def with_moves(*middle):
        return true.to_dict() | {"moves": [*moves[:at], *middle, *moves[end:]]}

    lost = "; ".join(moves[at:end])
    assert fix_move(with_moves(), at + 1, lost, insert=True).game == true
    assert fix_move(with_moves("pay KS", "yield"), at + 1, lost, through=at + 2).game == true
    assert fix_move(with_moves("flip", *moves[at:end]), at + 1, None).game == true


def test_a_slip_that_made_the_file_illegal_is_fixed():
    typed = SOLO + "9H\n10C\n10C reveal JH\n"
    assert verify(typed).fault.number == 3
    fixed = fix_move(typed, 2, "3S 7S")
    assert (fixed.move, fixed.game.moves) == (2, ("play 9H", "pay 3S 7S", "play 10C reveal JH"))


def test_the_first_move_that_no_longer_fits_is_named_with_its_line():
    with pytest.raises(
        OptionError, match=r"line 7: after that fix, move 3 no longer fits: 'play 2C'"
    ):
        fix_move(SOLO + "\n".join(MOVES), 2, "pay 2C 8D")


def test_a_payment_without_its_verb_is_never_read_again_as_a_play():
    with pytest.raises(OptionError, match="move 2 no longer fits: 'pay 10C'"):
        fix_move(Game.parse(SOLO).to_text() + "9H\n10C\n", 1, None)


def test_a_changed_move_keeps_its_draws_and_its_enemy_where_they_fit():
    game = Game.parse(SOLO.replace("AC", "7D")).play("8D draw 4C")
    assert fix_move(game, 1, "7D").game.moves == ("play 7D draw 4C",)
    assert fix_move(game, 1, "9H").game.moves == ("play 9H",)
    with pytest.raises(RegicideError, match="add 'reveal'"):
        fix_move(game, 1, "10C")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({}, "give one"),
        ({"move": 1, "typed": "2C", "meant": "2D"}, "give one"),
        ({"typed": "2C"}, "fix needs meant"),
        ({"typed": "2C", "remove": True}, "go with move"),
        ({"move": 1}, "fix needs meant"),
        ({"move": 1, "meant": ""}, "is not a move"),
        ({"move": 1, "meant": "5H", "remove": True}, "remove takes no meant"),
        ({"move": 1, "insert": True, "remove": True}, "insert takes the move"),
        ({"move": 5, "meant": "5H"}, "from 1 to 4, not 5"),
        ({"move": 3, "through": 2, "remove": True}, "from 3 to 4, not 2"),
    ],
)
def test_a_request_that_makes_no_sense_says_why(flags, message):
    assert message in ask({"command": "fix", "game": GAME.to_dict(), **flags})["error"]


def test_a_partner_who_lays_down_too_little_has_lost():
    game = Game.parse(
        "hand 1: 2C\nhand 2: ?x2\nenemy: JS\ntavern: ?\nseat: 2\nstep: pay\ndamage: 2"
    )
    assert verify(game, "pay 3C 4C").status == "lost"
    assert verify(game, "pay 9C 4C").status == "playing"
    assert "pay more" in verify(game, "pay 3C").fault.reason
    assert "holds only 2 cards" in verify(game, "pay 3C 4C AC").fault.reason
    assert "already lost" in verify(game, "pay 3C 4C", "pay 3C 4C").fault.reason
    assert Game.parse(game.play("pay 3C 4C").to_text()) == game.play("pay 3C 4C")


def test_a_defeated_royal_is_not_looked_for_in_the_castle():
    text = "hand: 4D\nenemy: QC\ntavern: ?x9\ndiscard: ?\ndefeated: QD\n"
    game = Game.parse(text)
    assert {game.view().sample(seed).castle[1] for seed in range(30)} == {"QH", "QS"}
    assert "QD" in game.view().tavern_candidates()
    assert Game.parse(game.to_text()) == Game.from_dict(game.to_dict()) == game
    for card, cause in (("QC", "in the castle"), ("5C", "not a royal")):
        with pytest.raises(GameFileError, match=f"line 5: defeated holds {card}, which is {cause}"):
            Game.parse(text.replace("QD", card))


@pytest.mark.parametrize(
    "title", ["Defeated by the Kings", "Defeated: by the Kings", "Defeats: by the Kings"]
)
def test_a_title_that_opened_before_there_was_such_a_key_still_does(title):
    assert Game.parse(f"{title}\nseed: 42").title == title
