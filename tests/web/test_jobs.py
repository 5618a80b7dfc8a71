"""What the site's pages ask the engine, without a browser."""

import json
import re

import pytest

from regicide import Game, Yielding, daily, solve
from regicide.puzzles.pages.endgames import nodes_of
from regicide.puzzles.series import NEWEST_EDITION
from regicide.web import companion, playing

CARD = re.compile(r"\b(?:(?:10|[2-9AJQK])[CDHS]|X[12])\b")


@pytest.mark.parametrize("players", [1, 2, 4])
def test_a_hidden_scene_names_no_card_that_the_seat_has_not_seen(players):
    deal = {"seed": "5", "players": players}
    game = Game.from_seed(**deal)
    line, seen = solve(game.state, "win").line, set()
    for count in range(len(line) + 1):
        view = game.play(*line[:count]).view(1)
        for pile in (*view.hands, view.tavern, view.castle, view.discard, view.table):
            seen.update(pile)
        scene = playing.scene(deal, line[:count], open=False)
        assert set(CARD.findall(json.dumps(scene))) <= seen
    assert scene["status"] == "won"


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("yielding", Yielding)
def test_a_scene_has_a_button_for_every_move_without_cards(players, yielding):
    scene = playing.scene({"seed": 1, "players": players, "yielding": yielding}, [], open=False)
    assert set(scene["cardless"]) == set(scene["legal"]) & {"yield", "flip"}


def test_a_warning_is_given_only_when_it_is_proved():
    assert playing.outlook({"seed": 42}, []) == "Gold is in reach"
    assert playing.outlook({"seed": 13}, []) == "Gold has gone"
    assert playing.outlook({"seed": 13, "jesters": 0}, []) == "The game can no longer be won"
    assert playing.outlook({"seed": 42, "players": 2}, []) == "It can still be won"


@pytest.mark.parametrize(("edition", "players"), [(1, 1), (NEWEST_EDITION, 1), (NEWEST_EDITION, 3)])
def test_every_wrong_move_along_an_endgame_is_shown_failing(edition, players):
    puzzle = daily("2027-01-07", "endgame", edition=edition, players=players)
    record = puzzle.to_dict()
    nodes, at, wrong = nodes_of(record), 0, 0
    for count, right in enumerate(puzzle.line):
        for move in sorted(set(nodes[at]["legal"]) - set(nodes[at]["holds"]))[:12]:
            found = playing.refutation(record, [*puzzle.line[:count], move])
            assert re.search("turns run out|too little for the attack|is empty", found["reason"])
            assert not re.search("It is (0|-)", found["reason"])
            assert move in found["steps"][0]["says"].replace(move.capitalize()[:3], move[:3], 1)
            wrong += 1
        at = nodes[at]["holds"][right]["to"]
    assert wrong > 10


@pytest.mark.parametrize(("players", "seat"), [(1, 1), (4, 2)])
def test_the_companion_offers_every_card_that_a_real_game_turns_up(players, seat):
    game = Game.from_seed(8, players=players)
    game = game.play(*solve(game.state, "win").line)
    table = {"options": {"players": players}, "seat": seat, "moves": []}
    table |= {"hand": game.start.hands[seat - 1], "enemy": game.start.enemy}
    for before, move, after in zip(game.states, game.moves, game.states[1:], strict=False):
        if before.seat != seat:
            assert set(move.cards) <= set(companion.position(table)["possible"])
        asked = companion.uncovered(table, move)
        drawn = set(after.hands[seat - 1]) - {*before.hands[seat - 1], *asked["known"]}
        assert (len(drawn), drawn - set(asked["cards"])) == (asked["count"], set())
        assert not asked["enemies"] or after.enemy in asked["enemies"]
        words = [move, *["draw"] * bool(drawn), *drawn]
        table["moves"].append(" ".join(words + ["reveal", after.enemy] * bool(asked["enemies"])))
    assert companion.position(table)["status"] == "won"
