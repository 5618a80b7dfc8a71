import re

from regicide import Game
from regicide.engine.official.html import state_html


def drawn(html):
    return re.findall(r'data-card="(\w+)"', html)


def test_a_state_draws_every_card_once_with_the_hand_to_move_last():
    state = Game.from_seed(42, players=4).play("yield").state
    state = state.apply(state.legal_moves()[0])
    hands = [card for seat in (3, 4, 1) for card in state.hands[seat - 1]]
    html = state._repr_html_()
    assert drawn(html) == [*state.castle, *hands, *state.tavern, *state.discard, *state.hand]
    assert "Seat 2, to play" in html
    assert "Seat 1, yielded" in html


def test_a_blocked_shield_is_not_shown_as_counting():
    def drawing(enemy):
        text = f"hand: 5S 10C 10D\ntavern:\ncastle: {enemy}\ndiscard: rest"
        return state_html(Game.parse(text).play("5S").state)

    assert re.search("Attack 10<.*>Shield 5 is blocked", drawing("JS"))
    assert re.search("Attack 5<.*>after shield 5", drawing("JH"))


def test_a_jester_is_called_one():
    assert "<b>Jester</b>" in state_html(Game.from_seed(42, players=4).state)


def test_a_won_game_is_drawn():
    game = Game.parse("hand: 10C\ntavern:\ncastle: JH\ndiscard: rest").play("10C")
    assert "Every enemy is defeated" in state_html(game.state)


def test_a_view_draws_unseen_cards_face_down():
    state = Game.from_seed(42, players=2).state
    assert drawn(state_html(state.view(seat=1))) == [state.enemy, *state.hand]
