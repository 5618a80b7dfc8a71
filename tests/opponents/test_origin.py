"""Origin Story against fixed values, a plain model, a plain minimax and a bridge solver."""

import json
import pickle
import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regicide
from regicide import Game
from regicide.games.origin import Round, choose
from regicide.solver.analysis.solve import SOLVE_NODES
from regicide.solver.dispatch import DefaultNodes
from tests.opponents.origin_model import Model, name

VECTORS = json.loads((Path(__file__).parent.parent / "data/origin.json").read_text())
FOUR = "rules: origin\nhand 1: 1B 9L\nhand 2: 2B 3M\nhand 3: 4B 5S\nhand 4: 6B 7S\n"


@st.composite
def tables(draw, sizes):
    players = draw(st.integers(1, 5))
    seats = {1: [1, 2, 3], 2: [1, 3]}.get(players, range(1, players + 1))
    table = {
        "seed": draw(st.integers(0, 2**64 - 1)),
        "players": players,
        "alignment": draw(st.sampled_from(["hero", "villain"])),
        "leader": draw(st.sampled_from(seats)),
        "hand_size": sizes[players - 1] - draw(st.sampled_from([0, 0, 0, 1, 2])),
    }
    kind = draw(st.sampled_from([None, "replace", "move love", "add love"]))
    if kind and players == 1:
        table["bonus"] = f"{kind} {draw(st.integers(1, 13 if kind == 'add love' else 8))}"
    return table


@pytest.mark.parametrize("vector", VECTORS, ids=lambda v: "-".join(map(str, v["game"].values())))
def test_the_known_values(vector):
    answer = regicide.ask({"command": "solve", "game": vector["game"]})
    assert (answer["hero"], answer["villain"]) == (vector["hero"], vector["villain"])
    game = Game.from_dict(vector["game"])
    assert game.state.legal_moves() == vector["legal"]
    assert game.play(*answer["line"]).state.score == answer["value"] == vector["hero"]


@settings(max_examples=150)
@given(tables([8] * 5), st.randoms(use_true_random=False))
def test_the_plain_model_plays_the_same_round_and_each_position_is_a_game_file(table, chance):
    game, model = Game.from_seed(rules="origin", **table), Model(**table)
    while True:
        state = game.state
        assert state.legal_moves() == [f"play {name(card)}" for card in model.legal()]
        assert state.hands == tuple(tuple(map(name, hand)) for hand in model.hands)
        assert Game.from_dict(state.to_dict()).state.to_dict() == state.to_dict()
        if not model.legal():
            break
        assert state.maximizing == model.chooses_for_seat_1()
        card = chance.choice(model.legal())
        game, model = game.play(name(card)), model.after(card)
    assert (state.score, state.status) == (model.score(), "over")
    assert Game.parse(game.to_text()) == pickle.loads(pickle.dumps(game)) == game


@settings(max_examples=120)
@given(tables([5, 4, 4, 3, 3]))
def test_bounds_keys_and_classes_agree_with_a_plain_minimax_in_every_position(table):
    by_key = {}

    @cache
    def minimax(state):
        values, by_class = [], {}
        for move in state.legal_moves():
            values.append(minimax(state.apply(move)))
            assert by_class.setdefault(state.move_class(move), values[-1]) == values[-1]
        value = (max if state.maximizing else min)(values, default=state.score)
        low, high = state.value_bounds()
        assert low <= value <= high
        assert (key := state.position_key()) is None or by_key.setdefault(key, value) == value
        return value

    start = Game.from_seed(rules="origin", **table).state
    for rated in regicide.hint(start).moves:
        assert rated.value == minimax(start.apply(rated.move))


def test_a_villain_with_low_cards_is_not_safe_when_its_sidekick_hands_it_the_lead():
    hands = "hand 1: 1B 1M\nhand 2: 2B 1S\nhand 3: 3B 2S\nhand 4: 9B 3S"
    game = Game.parse(f"rules: origin\nplayers: 2\nalignment: villain\nleader: 3\n{hands}")
    assert regicide.solve(game).value == 0


@dataclass(frozen=True)
class Partnerships:
    """Seats 1 and 3 against seats 2 and 4."""

    round: Round
    score: int = 0

    @property
    def maximizing(self):
        return self.round.seat % 2 == 1

    def legal_moves(self):
        return self.round.legal_moves()

    def apply(self, move):
        after = self.round.apply(move)
        return Partnerships(after, self.score + (not after.trick and after.seat % 2 == 1))

    def move_class(self, move):
        return self.round.move_class(move)

    def moves_left(self):
        return self.round.moves_left()

    def value_bounds(self):
        return self.score, self.score + max(map(len, self.round.rows))

    def position_key(self):
        key = self.round.position_key()
        return key and (key, self.score)


def test_partnerships_take_the_tricks_that_a_double_dummy_solver_gives():
    dds, types = pytest.importorskip("endplay.dds"), pytest.importorskip("endplay.types")

    def holding(hand):  # Love is Spades, the trump.
        values = ([int(card[:-1]) for card in hand if card[-1] == suit] for suit in "LBMS")
        return ".".join("".join("23456789TJQKA"[v - 1] for v in sorted(vs)[::-1]) for vs in values)

    for seed in range(40):
        size = 8 if seed < 2 else random.Random(seed).randint(3, 6)
        start = Game.from_seed(seed, 4, rules="origin", hand_size=size, leader=seed % 4 + 1).state
        deal = types.Deal("N:" + " ".join(map(holding, start.hands)))
        deal.trump, deal.first = types.Denom.spades, types.Player(seed % 4)
        for_leader = max(tricks for _, tricks in dds.solve_board(deal))
        expected = size - for_leader if seed % 2 else for_leader
        assert regicide.solve(Partnerships(start)).value == expected, seed


def test_the_choice_survives_saving_a_round_that_a_vancardian_leads():
    game = Game.from_seed(2, rules="origin", leader=3)
    written = Game.parse(Game.from_state(game.state).to_text())
    choice = choose(written)
    assert (choice.hero.value, choice.villain.value, choice.best) == (3, 4, "villain")
    assert choose(written, regicide.Limit(nodes=2)).best is None
    with pytest.raises(regicide.OptionError, match="start of a round"):
        choose(game.play("2M"))


def test_review_names_the_move_that_gave_a_point_away():
    game = Game.from_seed(0, rules="origin")
    worst = regicide.hint(game).moves[-1]
    review = regicide.review(game.play(worst.move))
    assert (review.value, review.losing_move) == (7, 1)
    assert review.moves[0].gave_away == 7 - worst.value > 0
    assert regicide.solve(game.play(review.moves[0].better)).value == 7


def test_cards_are_read_as_people_type_them():
    typed = FOUR.replace("1B 9L", "1 of Brain, l9").replace("3M", "3 brawn").replace("5S", "5s")
    assert Game.parse(typed) == Game.parse(FOUR)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FOUR.replace("7S", "9L"), r"line 5: 9L is named more than once \(hand 1, hand 4\)"),
        (FOUR.replace("7S", "14S"), "line 5: in hand 4, '14S' is not a card"),
        (FOUR.replace("7S", "7H"), "'7H' is not a card"),
        (FOUR.replace(" 7S", ""), "line 5: hand 4 holds 1 card"),
        (FOUR.replace("7S", "+7L"), "only a Vancardian"),
        (FOUR + "players: 3", "makes 3 seats, but there are hands for 4"),
        (FOUR + "players: 2\nleader: 2", "seat 2 is a sidekick"),
        (FOUR + "bonus: replace 2", "needs a solo game"),
        (FOUR + "deck: 8S", "makes 3 seats"),
        (FOUR + "moves: 1B; 3M", "move 2: 'play 3M' is not legal: Brain was led.* suit with 2B"),
        (FOUR + "moves: 2B", "seat 1 is to play, and does not hold 2B"),
        (FOUR + "jesters: 1", "does not apply to the origin rules"),
        (FOUR.replace(" 9L", "").replace(" 3M", "") + "trick: 8B 3M", "3M does not follow suit"),
        ("rules: origin\nseed: 1\nbonus: love", "bonus must be 'replace X'"),
        ("rules: origin\nseed: 1\nplayers: 6", "players must be .* from 1 to 5"),
    ],
)
def test_a_bad_file_gets_a_clear_error(text, message):
    with pytest.raises(regicide.RegicideError, match=message):
        Game.parse(text)


@pytest.mark.parametrize(
    "asked",
    [
        {"command": "discard"},
        {"command": "hint", "fair": True},
        {"command": "solve", "count": 2},
        {"command": "solve", "goal": "win"},
        {"command": "verify", "defeat": 1},
    ],
)
def test_what_does_not_apply_is_refused(asked):
    assert "does not apply to the origin rules" in regicide.ask({**asked, "game": FOUR})["error"]


def test_prove_and_threads_reach_the_start_of_a_round(monkeypatch):
    start = {"command": "solve", "rules": "origin", "seed": 2}
    assert "one thread" in regicide.ask({**start, "threads": 2})["error"]
    monkeypatch.setitem(SOLVE_NODES, "shortest", DefaultNodes(1, 1, 1))
    assert regicide.ask(start)["choose"] is None
    assert regicide.ask({**start, "prove": True})["choose"]


@pytest.mark.parametrize("name", ["survey", "daily"])
def test_python_refuses_the_same(name):
    arguments = () if name == "daily" else (range(2),)
    with pytest.raises(regicide.OptionError, match="origin"):
        list(getattr(regicide, name)(*arguments, rules="origin"))
