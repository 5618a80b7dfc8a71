import gc
import pickle
import random
from collections import Counter
from hashlib import sha256

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regicide import Card, Game, IllegalMoveError, OptionError, State, Status, View
from regicide.engine.core.board import Board
from regicide.engine.hidden.encoding import FIRST_PAYMENT, action_move
from regicide.engine.hidden.observer import movers_views
from regicide.engine.official.state import replaced
from tests.views import played_games, with_hidden_cards_shuffled

EXACT_KILL = """
hand 1: 10C 2H
hand 2: 3D 4D
tavern: 5C 6C 7C
castle: JH JS JD
discard: rest
"""


def fits(seen, cards):
    return len(seen) == len(cards) and all(a in (None, b) for a, b in zip(seen, cards, strict=True))


@given(played_games(), st.data())
def test_a_view_shows_what_the_seat_sees(game, data):
    state = game.state
    seat = data.draw(st.integers(1, state.players))
    for view in (state.view(seat), game.view(seat)):
        assert (view.seat, view.to_move, view.hand) == (seat, state.seat, state.hands[seat - 1])
        same = "options table discard enemy enemies health attack immune damage shield step yielded"
        for name in (*same.split(), "flips", "flips_left", "heals"):
            assert getattr(view, name) == getattr(state, name)
        assert fits(view.tavern, state.tavern)
        assert fits(view.castle, state.castle)
        for depth, card in enumerate(state.tavern):
            assert card in view.tavern_candidates(depth)
        for seen, hand in zip(view.hands, state.hands, strict=True):
            assert len(seen) == len(hand)
            assert set(seen) <= {*hand, None}
        assert view.status == state.status or (seat != state.seat and view.status == "playing")


@given(played_games(), st.data())
def test_every_sample_looks_like_its_source(game, data):
    seat = data.draw(st.integers(1, game.state.players))
    remembering = game.view(seat)
    for view in (game.state.view(seat), remembering):
        sample = view.sample(data.draw(st.integers(0, 2**64 - 1)))
        assert sample.view(seat) == game.state.view(seat)
        assert hash(sample.view(seat)) == hash(game.state.view(seat))
    for depth, card in enumerate(sample.tavern):
        assert card in remembering.tavern_candidates(depth)


@given(played_games(), st.randoms(use_true_random=False))
def test_hidden_cards_leave_no_trace(game, rng):
    state = game.state
    other = with_hidden_cards_shuffled(state, state.seat, rng)
    assert other.view() == state.view()
    assert pickle.dumps(other.view()) == pickle.dumps(state.view())
    assert pickle.loads(pickle.dumps(state.view())) == state.view()


@settings(max_examples=40)
@given(played_games(), st.randoms(use_true_random=False))
def test_memory_leaves_no_trace_of_cards_that_were_never_seen(game, rng):
    seat = game.state.seat
    seen = {card for s in game.states for card in (*s.hands[seat - 1], *s.table, *s.discard)}
    start = game.start
    unseen = [card for card in (*start.tavern, *sum(start.hands, ())) if card not in seen]
    swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    hands = [[swap.get(card, card) for card in hand] for hand in start.hands]
    other = replaced(start, hands=hands, tavern=[swap.get(card, card) for card in start.tavern])
    assert Game.from_state(other).play(*game.moves).view(seat) == game.view(seat)


def test_a_view_holds_no_path_to_the_deal():
    game = Game.from_seed(987654321987, players=3)
    view = game.view(1)
    assert view.legal_moves()
    reached, queue = {}, [view]
    while queue:
        item = queue.pop()
        if id(item) not in reached and not isinstance(item, type):
            reached[id(item)] = item
            queue += gc.get_referents(item)
    assert not any(isinstance(item, State | Board | Game) for item in reached.values())
    assert not {987654321987, game.state.key} & {i for i in reached.values() if type(i) is int}


def test_a_seat_remembers_a_royal_put_on_top_and_who_drew_it():
    game = Game.parse(EXACT_KILL).play("play 10C")
    assert game.view(2).tavern == ("JH", None, None, None)
    assert game.state.view(2).tavern == (None,) * 4
    assert {game.view(2).sample(seed).tavern[0] for seed in range(20)} == {"JH"}
    game = Game.parse(EXACT_KILL.replace("2H", "2D").replace("JS JD", "JS JC")).play("10C", "2D")
    assert game.view(2).hands[0] == ("JH",)


def test_a_seat_remembers_which_cards_a_heal_took_but_not_their_order():
    before = Game.parse(EXACT_KILL.replace("JH JS JD", "JS JD"))
    game = before.play("play 2H")
    view = game.view(1)
    assert set(view.tavern_candidates(3)) == set(game.state.tavern[3:])
    assert view.tavern_candidates(0) == ("3D", "4D", "5C", "6C", "7C")
    assert len({view.sample(seed).tavern[3:] for seed in range(20)}) == 2


@settings(max_examples=20)
@given(played_games())
def test_views_along_a_game_are_those_of_its_beginnings(game):
    views = list(movers_views(game.states))
    for undone in {0, len(game.moves) // 2, len(game.moves)}:
        assert views[-1 - undone] == game.undo(undone).view()


def test_samples_are_even_and_repeatable():
    view = Game.parse(EXACT_KILL).view(1)
    orders = Counter(view.sample(seed).tavern for seed in range(1200))
    assert len(orders) == 5 * 4 * 3
    assert sum((count - 20) ** 2 / 20 for count in orders.values()) < 98  # Chi-squared at 0.1%.
    assert view.sample("any text") == view.sample("any text") != view.sample(1)


@given(played_games(combo_limit=11))
def test_actions_are_the_legal_moves(game):
    view, moves = game.view(), game.state.legal_moves()
    mask = view.action_mask()
    assert mask.shape == (View.ACTION_COUNT,)
    assert sorted(view.move_of(action) for action in np.flatnonzero(mask)) == sorted(moves)
    assert all(mask[view.action_of(move)] for move in moves)
    with pytest.raises(IllegalMoveError):
        view.move_of(np.flatnonzero(~mask)[random.Random(len(moves)).randrange(200)])


def test_action_numbers_never_change():
    named = [action_move(action, ()) for action in range(FIRST_PAYMENT)]
    assert (View.ACTION_COUNT, named[0], named[52], named[-1]) == (
        1316,
        "play AC",
        "play AC AD",
        "flip",
    )
    assert sha256(";".join(named).encode()).hexdigest()[:16] == "b0efe27871922ca0"
    assert action_move(FIRST_PAYMENT + 4, [Card("2C"), Card("5D"), Card("9H")]) == "pay 2C 9H"


@given(played_games(combo_limit=10, companion_limit=20, yielding="free"))
def test_the_array_puts_each_card_in_one_place(game):
    array, state = game.view().to_array(), game.state
    assert (array.shape, array.dtype) == ((View.ARRAY_SIZE,), np.float32)
    planes = array[:540].reshape(10, 54)
    cards = 52 + state.options.jesters - state.options.flips
    assert planes.sum(axis=0) == pytest.approx([1] * cards + [0] * (54 - cards), abs=1e-5)
    assert list(np.flatnonzero(planes[0])) == [card.number for card in state.hand]
    assert planes[4:6].sum() == pytest.approx(len(state.tavern), abs=1e-4)


def test_the_array_layout_never_changes():
    array = Game.parse(EXACT_KILL).play("play 10C").view(2).to_array()
    planes = array[:540].reshape(10, 54)
    assert planes[4, Card("JH").number] == planes[6, Card("JS").number] == 1
    assert planes[[1, 5], Card("2H").number] == pytest.approx([0.25, 0.75])
    hands, to_move, yielded = [2, 1, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0]
    fight, table = [20, 10, 0, 0, 1, 0, 0, 0, 2], [2, 0, 7, 0, 0, 0, 0, 0]
    assert list(array[540:]) == [*hands, *to_move, *yielded, 4, 2, 43, *fight, *table]


def test_bad_arguments_are_refused():
    state = Game.from_seed(1, players=2).state
    for seat in (0, 3, "1", True):
        with pytest.raises(OptionError, match="seat"):
            state.view(seat)
    with pytest.raises(OptionError, match="action"):
        state.view().move_of(View.ACTION_COUNT)
    with pytest.raises(IllegalMoveError, match="seat 1 is to move"):
        state.view(2).action_of("yield")
    with pytest.raises(AttributeError):
        state.view().seat = 2
    assert not state.view(2).action_mask().any()
    assert state.view(2).status is Status.PLAYING


@pytest.mark.parametrize(
    "table", [{"combo_limit": 12}, {"companion_limit": 9}, {"yielding": "consecutive"}]
)
def test_a_table_that_does_not_fit_the_layout_is_refused_by_name(table):
    view, name = Game.from_seed(1, **table).view(), next(iter(table))
    with pytest.raises(OptionError, match=name):
        view.to_array()
    if name == "combo_limit":
        with pytest.raises(OptionError, match=name):
            view.action_mask()
