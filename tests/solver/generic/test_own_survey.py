"""Surveys of the deals that a user's function makes."""

import json
import threading
from functools import partial

import pytest

import regicide
from regicide import Game, GameProtocolError, OptionError, run_survey, survey
from tests.games import Walk
from tests.solitaires import golf, recursion_wins

SHORT_GOLF = partial(golf, depth=2)


@pytest.mark.parametrize("workers", [1, 2])
def test_each_seed_gets_the_verdict_of_its_deal(workers):
    found = dict(survey(range(12), deal=SHORT_GOLF, workers=workers))
    wins = {seed for seed in range(12) if recursion_wins(SHORT_GOLF(seed), set())}
    assert {seed for seed in found if found[seed].verdict == "winnable"} == wins
    assert 0 < len(wins) < 12


def test_a_file_is_resumed_only_with_the_same_function(tmp_path):
    out = tmp_path / "golf.jsonl"
    run_survey(range(3), out, deal=SHORT_GOLF, workers=1)
    summary = run_survey(range(6), out, deal=SHORT_GOLF, resume=True, workers=1)
    assert summary.to_dict() == regicide.summarise(out).to_dict()
    assert (
        summary.heading == "6 deals (seeds 0..5), 1 player, own rules, deal golf(depth=2), goal win"
    )
    assert json.loads(out.read_text().splitlines()[0])["deal"] == "golf(depth=2)"
    with pytest.raises(regicide.RegicideError, match="'deal' is"):
        run_survey(range(9), out, deal=partial(golf, depth=1), resume=True, workers=1)


def test_it_may_deal_a_game_of_regicide():
    ((_, found),) = survey(range(13, 14), deal=partial(Game.from_seed, players=2), workers=1)
    assert (found.verdict, found.defeated) == ("unwinnable", 3)


def unlucky(seed):
    return Walk(1 // (seed - 2))


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize(
    ("deal", "reason"),
    [
        (unlucky, "seed 2: unlucky raised ZeroDivisionError at .*line"),
        (str, "seed 0: a str is not"),
    ],
)
def test_a_fault_is_named_with_its_seed(deal, reason, workers):
    with pytest.raises(GameProtocolError, match=reason):
        list(survey(range(4), deal=deal, workers=workers))


@pytest.mark.parametrize(
    "wrong", [{"deal": Walk(1)}, {"players": 2}, {"rules": "pool"}, {"jesters": 0}]
)
def test_what_does_not_go_with_a_function(wrong):
    with pytest.raises(OptionError, match="deal m"):
        survey(range(2), **{"deal": golf, **wrong})


def test_a_game_with_an_opponent_is_refused():
    with pytest.raises(OptionError, match="opponent"):
        list(survey(range(1), deal=partial(Game.from_seed, rules="origin"), workers=1))


def test_a_function_that_cannot_reach_the_workers(monkeypatch):
    monkeypatch.setattr(threading, "active_count", lambda: 2)  # So that no worker is forked.
    with pytest.raises(OptionError, match=r"the work cannot be sent .* workers=1"):
        list(survey(range(4), deal=lambda seed: Walk(seed), workers=2))


class Unsendable(Walk):
    def legal_moves(self):
        return [lambda: 1]

    def apply(self, move):
        return Unsendable(self.goal, self.at + move())


def test_moves_that_cannot_come_back():
    with pytest.raises(OptionError, match=r"a result cannot be sent .* workers=1"):
        list(survey(range(1, 5), deal=Unsendable, workers=2))
