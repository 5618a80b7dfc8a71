"""What the site's pages ask the engine, without a browser."""

import json
import re
from itertools import combinations

import pytest

from regicide import Game, Yielding, daily, solve
from regicide.puzzles.pages.endgames import nodes_of
from regicide.puzzles.series import NEWEST_EDITION
from regicide.web import playing
from tests.web.jobs import PAIR, draft, job

CARD = re.compile(r"\b(?:(?:10|[2-9AJQK])[CDHS]|X[12])\b")


@pytest.mark.parametrize("players", [1, 2, 4])
def test_a_hidden_scene_names_no_card_that_the_seat_has_not_seen(players):
    deal = {"seed": "5", "players": players}
    game = Game.from_seed(**deal)
    line, seen, explained = solve(game.state, "win").line, set(), 0
    for count in range(len(line) + 1):
        view = game.play(*line[:count]).view(1)
        for pile in (*view.hands, view.tavern, view.castle, view.discard, view.table):
            seen.update(pile)
        scene = playing.scene(deal, line[:count], open=False)
        assert set(CARD.findall(json.dumps(scene))) <= seen
        for zone in scene["diagram"]["zones"]:
            if zone["code"] == "hand":
                known = sum(isinstance(card, str) for card in zone["cards"])
                assert zone["label"].endswith(f"; {known} known by counting") == (known > 0)
                explained += known
    assert (scene["status"], explained > 0) == ("won", players > 1)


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


FOR_TYPISTS = re.compile(
    r"\blines?\b|\bfiles?\b|;|--\w|\bwrite\b|'(draw|reveal|next)", re.IGNORECASE
)


def test_no_refusal_speaks_of_lines_files_or_semicolons():
    pays, partner = ({**PAIR, "moves": it} for it in (["play 9H"], ["play 9H", "pay 2C 8D"]))
    cards = [*PAIR["hand"], "3H", "3S", "4H", "KH", "AD", "X1"]
    picks = [" ".join(pick) for size in (1, 2, 3) for pick in combinations(cards, size)]
    moves = [f"{kind} {pick}" for kind in ("play", "pay") for pick in picks] + ["yield", "flip"]
    tables = (PAIR, pays, partner)
    answers = [job("entered", table=it, draft=draft("move", 0, m)) for it in tables for m in moves]
    answers += [job("position", table={**it, "moves": [m]}) for it in tables[:1] for m in moves]
    joined = {**PAIR, "joined": True, "tavern_size": "9"}
    for fault in ({"damage": "20"}, {"paying": True, "shield": "10", "enemy": "JH"}, {"enemy": ""}):
        answers.append(job("arranged", setup=joined | fault))
    deal = {"seed": 1, "players": 3}
    answers += [job("scene", deal=deal, moves=[move], open=False) for move in moves]
    answers += [
        job("scene", deal=deal | {key: -1}, moves=[], open=False) for key in ("players", "x")
    ]
    refusals = [it["refusal"] for it in answers if "refusal" in it]
    for scene in (it["answer"] for it in answers if "no_play" in it.get("answer", ())):
        refusals += filter(None, [scene.get("refused"), scene.get("misfit"), scene["no_yield"]])
        refusals += scene["no_play"]
    assert len({it["code"] for it in refusals}) >= 8
    assert {it["text"] for it in refusals if FOR_TYPISTS.search(it["text"])} == set()
