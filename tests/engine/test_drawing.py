import re

from regicide import Game
from regicide.engine.official.html import state_html


def drawn(html):
    return re.findall(r'data-card="(\w+)"', html)


def test_a_state_draws_every_card_once_with_the_hand_to_move_first():
    state = Game.from_seed(42, players=4).play("yield").state
    state = state.apply(state.legal_moves()[0])
    hands = [card for seat in (2, 3, 4, 1) for card in state.hands[seat - 1]]
    html = state._repr_html_()
    assert drawn(html) == [*state.castle, *hands, *state.tavern, *state.discard]
    assert "Seat 2, to play" in html
    assert "Seat 1, yielded" in html


def test_a_won_game_is_drawn():
    game = Game.parse("hand: 10C\ntavern:\ncastle: JH\ndiscard: rest").play("10C")
    assert "Every enemy is defeated" in state_html(game.state)


def test_a_view_draws_unseen_cards_face_down():
    state = Game.from_seed(42, players=2).state
    assert drawn(state_html(state.view(seat=1))) == [state.enemy, *state.hand]
