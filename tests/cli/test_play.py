import io
import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.keystrokes import keystrokes
from regicide import Game, Limit
from regicide.cli.app import run
from regicide.cli.autosave import Autosave
from regicide.solver.survey.selfplay import fair_game
from tests.views import at_a_real_table

TABLE = "# our game\nhand: AC 2C 3S 5H 7S 8D 9H 10C\nenemy: JS\ntavern: ?\n"
FIRST = Game.from_seed(42).state.legal_moves()[0]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def play(monkeypatch, capsys):
    def play(arguments, *lines, status=0):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert run(["play", *arguments.split()]) == status
        return capsys.readouterr()

    return play


def files():
    return sorted(path.name for path in Path().iterdir())


def test_the_end_of_input_loses_no_move_and_replaces_no_file(play):
    for name in ("regicide-played.txt", "regicide-played-2.txt"):
        assert f"Saved to {name}" in play("--seed 42", FIRST).out
        assert Game.load(name) == Game.from_seed(42).play(FIRST)


def test_no_file_is_left_if_nothing_is_new(play):
    play("--seed 42", "help", "moves", "show", FIRST, "undo", "quit")
    assert files() == []
    play("--seed 42", FIRST, "save my game.json")
    assert files() == ["my game.json"]
    assert json.loads(Path("my game.json").read_text())["moves"] == [FIRST]


@pytest.mark.parametrize("arguments", ["--seed 42", "--seed 42 --fair", "--seed 42 --rules pool"])
def test_a_hint_can_be_played(play, arguments):
    move = play(arguments, "hint").out.split("> hint\n")[1].split(":")[0]
    play(f"{arguments} --save game.txt", move)
    assert Game.load("game.txt").moves == (move,)


def test_fair_play_shows_no_hidden_card(play):
    state = Game.from_seed(42, players=2).state
    shown = set(play("--seed 42 --players 2 --fair", "hint").out.split())
    assert shown >= set(state.hands[0])
    assert not shown & {*state.tavern, *state.hands[1], *state.castle[1:]}


def test_bad_lines_are_explained_and_play_goes_on(play):
    Path("notes.txt").write_text("my notes")
    bad = ("hnit", "play 11C", "undo", "undo x", "save notes.txt", "save no/such/folder", "save \0")
    errors = play("--seed 42 --save game.txt", *bad, "", FIRST).err.splitlines()
    assert len(errors) == len(bad)
    assert "did you mean 'hint'" in errors[0]
    assert Path("notes.txt").read_text() == "my notes"
    assert Game.load("game.txt").moves == (FIRST,)
    assert "something other" in play("--seed 43 --save game.txt", status=2).err


def test_a_real_table_is_asked_for_each_card(play):
    Path("table.txt").write_text(TABLE)
    answers = ("10C", "QS", "JH", "8D", "cancel", "8D", "9H", "4C 6C", "4C")
    printed = play("table.txt", *answers)
    assert "Card 1 of 1 drawn" in printed.out
    assert "QS cannot be the next enemy" in printed.err
    assert "9H cannot be drawn" in printed.err
    assert Game.load("table-played.txt").moves == ("play 10C reveal JH", "play 8D draw 4C")
    assert Path("table.txt").read_text() == TABLE


@pytest.mark.parametrize("players", [1, 3])
def test_a_whole_game_at_a_real_table(play, players):
    record = at_a_real_table(fair_game(1, {"players": players}, Limit(nodes=1)), {1})
    Path("table.json").write_text(json.dumps({**record, "moves": []}))
    printed = play("table.json --save table.json", *record["moves"])
    assert (printed.err, "The game is won" in printed.out) == ("", True)
    assert Game.load("table.json") == Game.from_dict(record)


def test_the_game_is_printed_if_it_cannot_be_saved(play, monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Game, "save", refuse)
    printed = play("--seed 42", FIRST)
    assert "No space left" in printed.err
    assert Game.from_seed(42).play(FIRST).to_text() in printed.out
    assert files() == []


def test_the_same_command_goes_on_with_the_saved_game(play):
    play("--seed 42 --save game.txt", "play 9D")
    assert "Going on" in play("--seed 42 --save game.txt", "pay 10H").out
    play("--seed 42 --save game.txt")
    assert Game.load("game.txt").moves == ("play 9D", "pay 10H")


def test_other_moves_of_the_same_deal_are_not_replaced(play):
    play("--seed 42 --save game.txt", "play 9D; pay 10H")
    saved = Path("game.txt").read_text()
    assert "other moves" in play("--seed 42 --moves AC --save game.txt", status=2).err
    assert "other moves" in play("--seed 42", "play 9D", "save game.txt").err
    assert Path("game.txt").read_text() == saved


TYPED = "Ours\n# a note\nmoves: 9d; 10h # risky\n# so far\nSeed: 42  # lucky\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([], TYPED),
        (["undo", "pay 10H"], TYPED),
        (["flip"], TYPED.replace("risky\n", "risky\nflip\n")),
        (["undo", "flip"], TYPED.replace("; 10h # risky", " # risky\nflip")),
    ],
)
def test_saving_changes_only_the_moves_of_a_typed_file(play, encoding, lines, expected):
    Path("c.txt").write_text(TYPED, encoding, newline="\r\n")
    play("c.txt --save c.txt", *lines)
    assert Path("c.txt").read_bytes() == expected.replace("\n", "\r\n").encode(encoding)


def test_saving_keeps_the_other_keys_of_a_json_file(play):
    Path("c.txt").write_text('{"$schema": "game.schema.json", "seed": 42}')
    play("c.txt", "play 9D", "save c.txt")
    expected = {"$schema": "game.schema.json", "seed": 42, "moves": ["play 9D"]}
    assert json.loads(Path("c.txt").read_text()) == expected


def test_a_file_that_changes_during_play_is_left_alone():
    game, notes = Game.from_seed(42), []
    autosave = Autosave(game, None, "game.txt", notes.append)
    game.play("flip").save("game.txt")
    assert autosave.finish(game.play(FIRST)) == "game-played.txt"
    assert Game.load("game.txt").moves == ("flip",)
    assert Game.load("game-played.txt").moves == (FIRST,)
    assert "game-played.txt" in notes[0]


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_loses_no_move():
    command = [sys.executable, "-m", "regicide", "play", "--seed", "42"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as process:
        print(FIRST, file=process.stdin, flush=True)
        next(line for line in process.stdout if line.startswith(f"{FIRST}:"))
        process.send_signal(signal.SIGINT)
        assert "Saved to regicide-played.txt" in process.stdout.read()
        assert process.wait() == 130
    assert Game.load("regicide-played.txt").moves == (FIRST,)


OPENING = ("a210c 37s5h8d9H", "s")


def test_play_alone_asks_for_the_cards_and_enter_takes_the_hint(play):
    said = play("", "ac 2c", "kc2c3s5h7s8d9htc", OPENING[0], "qs", "s", "10c", "h", "?", "why")
    assert said.err.count("Error: ") == 3
    assert said.out.count("Hint: ") == 2
    assert "The chance of gold" in said.out
    assert Game.load("regicide-played.txt") == Game.parse(TABLE).play("play 10C reveal JH")


def test_play_alone_seats_a_team_and_goes_on_with_a_saved_game(play):
    play("--players 2 --save t.txt", "3", "2", "2c3s5h7s8d9htc", "jd", "play 4S")
    assert Game.load("t.txt").view().seat == 2
    play("--save t.txt", "pay 10H")
    assert Game.load("t.txt").moves == ("play 4S", "pay 10H")
    assert "give a game file" in play("", status=2).err


def test_enter_makes_no_move_that_is_not_on_the_screen(play):
    assert "Moves:" not in play("--seed 42 --fair", "", "").out
    said = play("--seed 42 --fair", "hint all", "", "").out
    assert said.count("  gold ") == 16
    assert len(Game.load("regicide-played.txt").moves) == 1


def test_redo_makes_the_moves_again_with_their_cards(play):
    moves = ("10c reveal jh", "8d draw js 4c")
    said = play("--no-hints", *OPENING, *moves, "undo 2", "redo", "redo", "redo")
    assert "0 moves can be redone" in said.err
    assert Game.load("regicide-played.txt") == Game.parse(TABLE).play(*moves)


@pytest.mark.parametrize(("wrong", "right"), [("4C", "4D"), ("9H", "9D")])
def test_a_fix_keeps_the_later_moves_and_the_typed_file(play, wrong, right):
    Path("t.txt").write_text(TABLE)
    moves = ("10C reveal JH", "8D draw JS 4C", "pay JS")
    play("t.txt --save t.txt", *moves, f"fix {wrong} {right}")
    fixed = Game.load("t.txt" if wrong == "4C" else "t-played.txt")
    assert fixed == Game.parse(TABLE.replace(wrong, right)).play(
        ";".join(moves).replace(wrong, right)
    )
    assert Path("t.txt").read_text().startswith(TABLE)


@pytest.mark.parametrize("arguments", ["--seed 1 --goal win", "--players 2 --goal medal"])
def test_a_goal_that_does_not_apply_is_refused_at_once(play, arguments):
    assert "goal" in play(arguments, status=2).err


def test_a_whole_game_takes_under_5_keystrokes_a_move(play):
    lines = keystrokes(Game.from_seed(42).state)
    assert "The game is won" in play("", *lines).out
    assert sum(len(line) + 1 for line in ["regicide play", *lines]) < 5 * lines.count("")


def test_any_move_is_changed_inserted_or_removed(play):
    Path("t.txt").write_text(TABLE)
    moves = ("9H", "10C", "2C", "3S 7S")
    fixes = ("fix 2 pay 2C 8D", "remove 1 2", "insert 1 5H; 10C", "fix move 3 8D", "4C 4D 6S")
    said = play("t.txt --save t.txt", *moves, *fixes, "history", "remove 9")
    assert "move 3 no longer fits: 'play 2C'" in said.err
    assert "from 1 to 4, not 9" in said.err
    made = ("play 5H", "pay 10C", "play 8D draw 4C 4D 6S", "pay 3S 7S")
    assert Game.load("t.txt").moves == made
    assert "3. play 8D draw 4C 4D 6S\n4. pay 3S 7S" in said.out


def test_the_end_says_why_the_game_is_lost(play):
    Path("t.txt").write_text("jesters: 0\nhand: 2C 3C\nenemy: KS\ntavern: ?\n")
    said = " ".join(play("t.txt", "2C").out.split())
    assert "lost: the King of Spades attacks for 20, and your hand is worth only 3." in said
