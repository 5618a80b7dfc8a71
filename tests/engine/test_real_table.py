import pickle
from itertools import permutations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from regicide import Game, GameFileError, IllegalMoveError, OptionError
from regicide.engine.game import positions_of
from regicide.engine.hidden.slots import chances, settled
from tests.views import at_a_real_table, played_games

SOLO = "hand: AC 2C 3S 5H 7S 8D 9H 10C\nenemy: JS\ntavern: ?\n"
PAIR = "hand 1: AC 2C 5H 7S 8D 9H 10C\nhand 2: ?x7\nenemy: JS\ntavern: ?\n"
LATE = "hand: 4D 9H 10C\nenemy: QC\ntavern: ?x2\ntable: 6S\ndiscard: QD ?x38\n"


@settings(max_examples=40)
@given(played_games(), st.data())
def test_the_record_of_a_true_game_is_accepted_and_never_rules_out_the_truth(game, data):
    assume(game.start.tavern)
    seats = data.draw(st.sets(st.integers(1, game.start.players), min_size=1))
    real = Game.from_dict(at_a_real_table(game, seats))
    state = game.state
    for seat in seats:
        view = real.view(seat)
        same = "hand table enemy enemies health attack step to_move yielded flips heals"
        for name in same.split():
            assert getattr(view, name) == getattr(game.view(seat), name)
        assert list(map(len, view.hands)) == list(map(len, state.hands))
        assert set(view.discard) <= {*state.discard, None}
        assert len(view.tavern) == len(state.tavern)
        for depth, card in enumerate(state.tavern):
            assert card in view.tavern_candidates(depth)
        assert view.sample(1).hands[seat - 1] == view.hand
    assert Game.parse(real.to_text()) == Game.from_dict(real.to_dict()) == real
    assert pickle.loads(pickle.dumps(real)) == real


@given(st.data())
def test_deduction_and_chances_match_a_count_of_all_fillings(data):
    slots, cards = [], data.draw(st.permutations(range(6)))
    nested = [0b1, 0b11, 0b1100, 0b1111, 0b100000, 0b110000, 0b111111]
    for card in cards:
        slots.append(data.draw(st.sampled_from([mask for mask in nested if mask >> card & 1])))
    fillings = [p for p in permutations(cards) if all(map(lambda m, c: m >> c & 1, slots, p))]
    by_slot = chances(settled(slots))
    for place, mask in enumerate(settled(slots)):
        found = [filling[place] for filling in fillings]
        assert by_slot[mask] == pytest.approx({c: found.count(c) / len(found) for c in found})


def test_a_fresh_table_looks_like_a_fresh_deal():
    game = Game.from_seed(5, players=3)
    assert Game.from_dict(at_a_real_table(game, {2})).view(2) == game.view(2)


def test_enemy_is_followed_by_the_unnamed_royals_of_its_rank_and_above():
    view = Game.parse(LATE).view()
    castles = {view.sample(seed).castle for seed in range(30)}
    assert {"".join(card.rank for card in castle) for castle in castles} == {"QQQKKKK"}
    assert len(castles) > 10
    assert "JH" in view.tavern_candidates()


def test_unseen_castle_cards_are_the_highest_unnamed_royals():
    view = Game.parse(LATE.replace("enemy: QC", "castle: QC ?x5").replace("x38", "x39")).view()
    assert {view.sample(seed).castle[1] for seed in range(30)} == {"QH", "QS"}


def test_a_known_draw_may_be_named_or_left_out():
    game = Game.parse(SOLO).play("play 10C reveal JH")
    assert game.view().tavern[0] == "JS"
    named, left_out = game.play("8D draw 4C JS"), game.play("8D draws 4♣")
    assert named.view() == left_out.view()
    assert (named.moves[-1], left_out.moves[-1]) == ("play 8D draw 4C JS", "play 8D draw 4C")


def test_a_heal_hides_which_cards_it_took_unless_the_file_lists_them():
    text = "hand: 2H 10C\nenemy: KS\ntavern: ?\ndiscard: 3C 4C 5C KC KD KH\n"
    view = Game.parse(text).play("2H").view()
    assert view.discard == (None,) * 4
    assert view.tavern_candidates(len(view.tavern) - 1) == ("3C", "4C", "5C", "KC", "KD", "KH")
    view = Game.parse(text + "heal 0: KD 9S 3C").play("2H").view()
    assert (view.tavern[-2:], view.discard) == (("KD", "3C"), ("4C", "5C", "KC", "KH"))


def test_a_partner_plays_any_card_that_could_be_in_that_hand():
    game = Game.parse(PAIR).play("7S", "pay 10C", "play 4D draw ? 3C 6C")
    assert game.moves[-1] == "play 4D draw 3C 6C"
    assert game.view().hands[1] == (None,) * 7
    assert (game.view().seat, game.view().to_move, game.view().legal_moves()) == (1, 2, ())
    with pytest.raises(OptionError, match="no view of seat 2"):
        game.view(2)


def test_a_seat_does_not_see_another_hand_that_the_file_names():
    one = Game.parse(PAIR.replace("?x7", "2D 3D 4D"))
    other = Game.parse(PAIR.replace("?x7", "2S 3S 4S"))
    assert one.view(1) == other.view(1)
    assert one.view(2) != other.view(2)


def test_a_hand_that_cannot_pay_whatever_it_holds_has_lost():
    text = "hand 1: 2C\nhand 2: ?\nenemy: JS\ntavern: ?\nseat: 2\nstep: pay\n"
    assert positions_of(Game.parse(text))[-1].status == "playing"
    assert positions_of(Game.parse(text + "attack bonus: 1"))[-1].status == "lost"


def test_a_table_whose_cards_can_all_be_deduced_is_saved_as_a_table():
    cards = " ".join(card for card in Game.from_seed(1).state.view().tavern_candidates())
    hand = " ".join(Game.from_seed(1).state.hand)
    game = Game.parse(
        f"hand: {hand}\ntavern: {cards}\nenemy: KS\ndiscard: ?x11".replace(
            "?x11", "JC JD JH JS QC QD QH QS KC KD KH"
        )
    )
    assert Game.parse(game.to_text()) == game
    with pytest.raises(GameFileError, match="whole deal"):
        _ = Game.parse(game.to_text()).state


@pytest.mark.parametrize(
    ("text", "moves", "message"),
    [
        (SOLO, "8D", "draws 1 card that you see, but none is named"),
        (SOLO, "8D draw 3C 4C", "draws 1 card that you see, but 'draw' names 2"),
        (SOLO, "9H draw 3C", "draws no card"),
        (SOLO, "8D draw 9H", "9H cannot be drawn: it is in hand 1"),
        (SOLO, "8D draw 8D", "8D cannot be drawn: it is on the table"),
        (SOLO, "8D draw KH", "KH cannot be drawn: it is in the castle"),
        (SOLO, "8D draw joker", "X1 cannot be drawn: it is not in this game"),
        (SOLO, "8D draw 11C", "'11C' is not a card"),
        (SOLO, "8D draw ?", "draws 1 card that you see, but none is named"),
        (SOLO, "8D draw", "must be followed by a card"),
        (SOLO, "8D draw 3C draw 4C", "twice"),
        (SOLO, "draw 3C", "goes after a move"),
        (SOLO, "flip draw 3C 3C", "names 3C twice"),
        (SOLO, "10C", "add 'reveal' and one of JC JD JH"),
        (SOLO, "10C reveal QS", "QS cannot be the next enemy"),
        (SOLO, "10C reveal JC JD", "one card"),
        (SOLO, "9H reveal JC", "no new enemy"),
        (SOLO, "10C reveal JH; 8D draw 3C 4C", "JS is among the cards drawn"),
        (SOLO, "10C reveal JH; 8D draw JS", "draws 2 cards"),
        (SOLO, "4C", "4C is not in the hand"),
        (PAIR, "7S; 10C; 9H", "9H cannot be in the hand of seat 2"),
        (PAIR, "yield; 10C; yield", "yielded"),
        (PAIR, "yield; 10C; 3C; 2D", "it is worth 2, and the attack is 10"),
    ],
)
def test_a_move_that_contradicts_the_table_is_refused(text, moves, message):
    with pytest.raises(IllegalMoveError) as caught:
        Game.parse(text).play(moves)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SOLO.replace("?", "?x31"), "42 unseen cards ('?'), but 43 cards are named nowhere"),
        (SOLO.replace("?", "?x33"), "44 unseen cards"),
        (SOLO.replace("2C", "AC"), "AC is named more than once"),
        (SOLO.replace("2C", "?"), "every hand has a '?'"),
        (SOLO.replace("JS", "5C"), "only Jacks, Queens and Kings"),
        (SOLO.replace("enemy: JS", "castle: ?x12"), "must start with the current enemy"),
        (SOLO.replace("enemy: JS", "castle: JS ?x12"), "only 11 royals"),
        (SOLO + "table: ?", "'?'"),
        (SOLO + "discard: rest", "'rest'"),
        (PAIR.replace("x7", "x8"), "hand 2 holds 8 cards"),
    ],
)
def test_an_impossible_table_is_refused(text, message):
    with pytest.raises(GameFileError) as caught:
        Game.parse(text)
    assert message in str(caught.value)
