import random

import pytest

from regicide import Game, Move
from regicide.engine.move_data import move_data


def moves_met(**table):
    choose = random.Random(0).choice
    for seed in range(5):
        state = Game.from_seed(seed, **table).state
        while moves := state.legal_moves():
            yield from moves[:200]
            state = state.apply(choose(moves))


def test_it_agrees_with_the_official_moves():
    moves = {*moves_met(), *moves_met(players=4), Move("play X1 next 3")}
    assert {move.kind for move in moves} == {"play", "pay", "yield", "flip"}
    for move in moves:
        parts = {"kind": move.kind, "cards": list(move.cards), "seat": move.next_seat}
        assert move_data(move) == {"move": move, **parts}


def test_it_agrees_with_the_pool_moves():
    for move in moves_met(rules="pool"):
        data, actions = move_data(move), [action._asdict() for action in move.actions]
        assert data["cards"] == list(move.cards)
        assert data.get("actions") == (actions if any(any(a[1:]) for a in move.actions) else None)


@pytest.mark.parametrize(
    ("move", "cards"),
    [
        ("play 8D draw JS 4C reveal JH", ["8D"]),
        ("play 10C reveal JH", ["10C"]),
        ("play +3L", ["+3L"]),
    ],
)
def test_it_names_only_the_cards_that_are_played(move, cards):
    assert move_data(move) == {"move": move, "kind": "play", "cards": cards, "seat": None}
