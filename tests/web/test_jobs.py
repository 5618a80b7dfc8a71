"""What the site's pages ask the engine, without a browser."""

import json
import re
from itertools import combinations

import pytest

from regicide import Game, Yielding, daily, solve
from regicide.puzzles.pages.endgames import nodes_of
from regicide.puzzles.series import NEWEST_EDITION
from regicide.web import answering, companion, playing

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
    assert set(scene["cardless"]) == {it["kind"] for it in scene["legal"]} & {"yield", "flip"}


def test_a_warning_is_given_only_when_it_is_proved():
    assert playing.prospect({"seed": 42}, []) == "gold"
    assert playing.prospect({"seed": 13}, []) == "no_gold"
    assert playing.prospect({"seed": 13, "jesters": 0}, []) == "unwinnable"
    assert playing.prospect({"seed": 42, "players": 2}, []) == "winnable"


@pytest.mark.parametrize(("edition", "players"), [(1, 1), (NEWEST_EDITION, 1), (NEWEST_EDITION, 3)])
def test_every_wrong_move_along_an_endgame_is_shown_failing(edition, players):
    puzzle = daily("2027-01-07", "endgame", edition=edition, players=players)
    record = puzzle.to_dict()
    goal = {"game": record["game"], "turns": puzzle.turns, "defeat": puzzle.defeat}
    nodes, at, wrong = nodes_of(record), 0, 0
    for count, right in enumerate(puzzle.line):
        for move in sorted({it["move"] for it in nodes[at]["legal"]} - set(nodes[at]["holds"]))[
            :12
        ]:
            found = playing.refutation(goal, [*puzzle.line[:count], move])
            assert re.search("turns run out|is worth only|is empty", found["reason"])
            assert not re.search("It is (0|-)|;", found["reason"])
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


TABLE = {
    "options": {"players": 2},
    "seat": 1,
    "hand": ["AC", "2C", "5S", "6S", "6D", "8D", "9H"],
    "enemy": "JS",
    "moves": [],
}
FOR_TYPISTS = re.compile(
    r"\blines?\b|\bfiles?\b|;|--\w|\bwrite\b|'(draw|reveal|next)", re.IGNORECASE
)


def job(name, **given):
    return json.loads(answering.job(json.dumps([name, given])))


def test_no_refusal_speaks_of_lines_files_or_semicolons():
    pays, partner = {**TABLE, "moves": ["9H"]}, {**TABLE, "moves": ["9H", "pay 2C 8D"]}
    cards = [*TABLE["hand"], "3H", "3S", "4H", "KH", "AD", "X1"]
    picks = [" ".join(pick) for size in (1, 2, 3) for pick in combinations(cards, size)]
    moves = [f"{kind} {pick}" for kind in ("play", "pay") for pick in picks] + ["yield", "flip"]
    answers = [job("uncovered", table=it, move=m) for it in (TABLE, pays, partner) for m in moves]
    answers += [job("mended", table=partner, typed=a, meant=b) for a in cards for b in cards]
    deal = {"seed": 1, "players": 3}
    answers += [job("scene", deal=deal, moves=[move], open=False) for move in moves]
    answers += [
        job("scene", deal=deal | {key: -1}, moves=[], open=False) for key in ("players", "x")
    ]
    refusals = [it["refusal"] for it in answers if "refusal" in it]
    for scene in (it["answer"] for it in answers if "no_play" in it.get("answer", ())):
        refusals += filter(None, [scene["refused"], scene["no_yield"], *scene["no_play"]])
    assert len({it["code"] for it in refusals}) >= 8
    assert {it["text"] for it in refusals if FOR_TYPISTS.search(it["text"])} == set()


def test_only_the_last_sighting_of_a_card_can_be_put_right():
    table = {**TABLE, "moves": ["8D draw 4C", "pay 9H AC"]}
    dealt, drew, paid = companion.entries(table)
    assert [it["card"] for it in dealt["drawn"]] == TABLE["hand"]
    assert dealt["enemy"] == {"card": "JS", "could_be": ["JC", "JD", "JH"]}
    assert (drew["move"], drew["drawn"][0]["card"], paid["drawn"]) == ("play 8D", "4C", [])
    assert companion.mended(table, "4C", "4D")["moves"][0] == "play 8D draw 4D"
