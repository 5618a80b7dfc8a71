import datetime
import pickle

import pytest

from regicide import Game, Limit, NoPuzzleError, OptionError, Status, daily, solve
from regicide.engine.official.state import replaced
from tests.puzzles.conftest import QUICK

MONDAY = datetime.date(2027, 1, 4)
TABLES = [
    {},
    {"jesters": 0},
    {"players": 2, "overpay": True},
    {"players": 3, "yielding": "never", "health_bonus": -5},
    {"players": 4, "hand_size": 6, "attack_bonus": 2},
]


@pytest.mark.parametrize("table", [*TABLES, {"rules": "pool", "health": 30}], ids=str)
def test_a_deal_is_won_by_its_line_in_par(table):
    answer = daily(MONDAY, difficulty=3, limit=QUICK, **table).to_dict()
    game = Game.from_dict(answer["game"])
    assert game == Game.from_seed(game.seed, **table)
    played = game.play(*answer["line"])
    assert played.state.status is Status.WON
    assert answer["par"] == sum(move.is_turn for move in played.moves)
    assert answer["flips"] == answer["line"].count("flip")


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_an_endgame_keeps_its_promises(table):
    answer = daily(MONDAY, "endgame", difficulty=3, **table).to_dict()
    state, turns = Game.from_dict(answer["game"]).state, answer["turns"]
    assert Game.from_dict(answer["origin"]).state == state
    assert (state.enemies >= 2, state.flips_left, 3 <= turns <= 8) == (True, 0, True)
    assert answer["themes"]
    for key in range(20):
        assert Game.from_state(replaced(state, key=key)).play(*answer["line"]).state.enemies == 0
    found = solve(state, turns=turns, count=2)
    assert (len(found.lines), found.complete, found.heal_proof) == (1, True, True)
    assert solve(state, turns=turns - 1).verdict == "unwinnable"


def test_the_difficulty_rises_through_a_week_with_no_repeats():
    week = [daily(MONDAY + datetime.timedelta(day), "endgame", players=4) for day in range(7)]
    assert [puzzle.difficulty for puzzle in week] == [1, 2, 2, 3, 4, 4, 5]
    assert len({puzzle.game for puzzle in week}) == 7
    assert daily(MONDAY, "endgame", players=4, difficulty=1) == week[0]


def test_only_the_settings_pick_the_game(deal):
    again = daily("2027-01-04", hand_size=8, yielding="standard", limit=Limit(nodes=1))
    assert (again.game, again.difficulty, again.series) == (deal.game, 1, deal.series)
    assert (again.flips, again.par) >= (deal.flips, deal.par)
    assert pickle.loads(pickle.dumps(deal)) == deal


def test_a_salt_gives_another_series_and_is_not_published():
    plain, composed, apart = (
        daily(MONDAY, "endgame", players=4, salt=salt) for salt in ("", "caf\xe9", "cafe\u0301")
    )
    assert composed == apart
    assert composed.game != plain.game
    assert "caf" not in composed.to_html() + str(composed.to_dict())


def test_a_time_counts_for_its_date_in_utc():
    evening = datetime.datetime.fromisoformat("2027-01-03T23:00-05:00")
    assert daily(evening, "endgame", players=4).date == MONDAY


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"date": "2027-02-29"}, "'2027-02-29' is not in the calendar"),
        ({"date": "0000-01-01"}, "not in the calendar"),
        ({"date": "20270101"}, "YYYY-MM-DD"),
        ({"date": 5}, "YYYY-MM-DD"),
        ({"kind": "endgam"}, "did you mean 'endgame'"),
        ({"difficulty": 0}, "difficulty must be a whole number from 1 to 5"),
        ({"edition": 3}, "upgrade"),
        ({"edition": 0}, "edition"),
        ({"salt": "x" * 1001}, "longer than 1,000"),
        ({"salt": "\ud800"}, "not valid Unicode"),
        ({"salt": 3}, "salt must be text"),
        ({"hand_sise": 3}, "did you mean 'hand_size'"),
        ({"limit": 3}, "must be a Limit"),
        ({"rules": "pool", "kind": "endgame"}, "does not apply to the pool rules"),
    ],
)
def test_bad_settings_are_refused(arguments, message):
    with pytest.raises(OptionError, match=message):
        daily(**arguments)


@pytest.mark.parametrize(("kind", "tries"), [("deal", "1,000"), ("endgame", "800")])
def test_a_hopeless_table_states_its_tries(kind, tries):
    with pytest.raises(NoPuzzleError, match=f"in {tries} tries with players 1, hand_size 1"):
        daily(MONDAY, kind, hand_size=1)
