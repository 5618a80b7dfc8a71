"""What the analysis board asks the engine, without a browser."""

import base64
from pathlib import Path

import pytest
from hypothesis import assume, given, settings

from regicide import Game, RegicideError, daily, hint, solve, verify
from regicide.engine.text import percent
from regicide.puzzles.pages.endgames import nodes_of
from tests.strategies import endgames
from tests.web.jobs import NO_TASK, answer, draft

TYPED = Path(__file__).parents[1] / "data/typed"
REAL = "hand: AC 2C 3S 5H 7S 8D 9H 10C\nenemy: JS\ntavern: ?\n"


def opened_file(path):
    return answer("opened", content=base64.b64encode(path.read_bytes()).decode(), is_base64=True)


def verdicts(start, moves, nodes, task=NO_TASK):
    board = answer("board", start=start, moves=moves, at=999, open=True, task=task)
    tried = [legal["move"] for legal in board["legal"]]
    found = answer("verdicts", start=start, moves=moves, task=task, tried=tried, nodes=nodes)
    assert [it["move"] for it in found] == tried
    return found


@pytest.mark.parametrize("path", sorted(TYPED.glob("*.txt")), ids=lambda path: path.name)
def test_a_file_opens_as_the_command_reads_it(path):
    found = opened_file(path)
    assert Game.parse(found["start"] + "\n".join(found["moves"])) == Game.load(path)


@pytest.mark.parametrize("path", sorted(TYPED.glob("refused/*.txt")), ids=lambda path: path.name)
def test_a_bad_file_gets_the_readers_message_and_its_line(path):
    with pytest.raises(RegicideError) as caught:
        Game.parse(path.read_bytes())
    found = opened_file(path)
    assert found["fault"] == str(caught.value)
    assert found["fault"].startswith(f"line {found['line']}:")


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ('{\n"seed": 42,\n"moves": [\n"play 9D",\n"play 9D"]}', 5, "move 2: 'play 9D' is illegal"),
        ('{\n"seed": 42,,}', 2, "not valid JSON"),
        ("seed: 1\nrules: pool", 0, "official rules only"),
        ("", 0, "there is no game here"),
        ("x" * (2**20 + 1), 0, "over 1 MB"),
    ],
    ids=range(5),
)
def test_other_faults_are_placed_too(text, line, message):
    found = answer("opened", content=text)
    assert (found["line"], message in found["fault"]) == (line, True)


@settings(max_examples=25)
@given(endgames)
def test_each_verdict_and_medal_is_that_of_solving_the_position_after_the_move(state):
    assume(state.legal_moves())
    for value in verdicts(Game.from_state(state).to_text(), [], 2_000_000)[:12]:
        after = state.apply(value["move"])
        best = solve(after, "medal")
        medal = ["gold", "silver", "bronze"][after.flips + best.flips]
        won = medal if state.players == 1 else "win"
        assert value["kind"] == (won if best.verdict == "winnable" else "loss")
        assert value["is_settled"]


def test_a_search_that_is_cut_short_claims_nothing():
    start = Game.from_seed(13).to_text()
    assert {(it["kind"], it["is_settled"]) for it in verdicts(start, [], 1)} == {("unknown", False)}
    best = answer("best_line", start=start, moves=[], task=NO_TASK, nodes=1)
    assert (best["text"].startswith("Verdict: unknown"), best["is_settled"]) == (True, False)


@pytest.mark.parametrize(("edition", "players"), [(1, 1), (2, 1), (2, 3)])
def test_in_an_endgame_just_the_moves_that_hold_win(edition, players):
    puzzle = daily("2027-01-07", "endgame", edition=edition, players=players)
    start, task = puzzle.game.to_text(), {"turns": puzzle.turns, "defeat": puzzle.defeat}
    nodes, at, line = nodes_of(puzzle.to_dict()), 0, list(puzzle.line)
    for count, right in enumerate(line):
        kinds = {it["move"]: it["kind"] for it in verdicts(start, line[:count], 10**6, task)}
        assert kinds == {it: "win" if it in nodes[at]["holds"] else "loss" for it in kinds}
        at = nodes[at]["holds"][right]["to"]
    end = answer("board", start=start, moves=line, at=999, open=True, task=task)
    assert end["legal"] == []
    assert "The task is done" in end["says"] or "The game is won" in end["says"]


def test_the_best_line_wins_and_comes_with_its_bound():
    start = Game.from_seed(42).to_text()
    best = answer("best_line", start=start, moves=["play 9D"], task=NO_TASK, nodes=300_000)
    assert verify(start, "play 9D", *best["line"]).medal == "gold"
    assert "any win with no flip takes at least" in best["text"]


def test_hidden_cards_stay_hidden_and_every_move_has_its_chance():
    game = Game.from_seed(42, players=2)
    board = answer("board", start=game.to_text(), moves=[], at=0, open=False, task=NO_TASK)
    assert [zone["cards"] for zone in board["diagram"]["zones"]] == [[11], [7], [26], []]
    found = answer("chances", start=game.to_text(), moves=[], thorough=True)
    assert {it["move"] for it in found} == set(game.state.legal_moves())
    best = hint(game.view(), all_moves=True).moves[0]
    assert (found[0]["move"], found[0]["text"]) == (best.move, f"win {percent(best.win_chance)}")


def test_a_move_at_a_real_table_is_tried_once_its_draws_are_named():
    asked = answer("tried", start=REAL, moves=[], draft=draft("move", 0, "play 8D"))
    assert asked["question"]["title"] == "Tap the 1 card you draw"
    made = answer("tried", start=REAL, moves=[], draft=draft("move", 0, "play 8D", drawn=["4C"]))
    assert made["move"] == "play 8D draw 4C"
