import json
import re
from itertools import count
from pathlib import Path

import pytest

from regicide.engine.errors import RegicideError
from regicide.engine.game import Game

TYPED = Path(__file__).parents[1] / "data" / "typed"
CLEAN = (TYPED / "clean.txt").read_text()
POSITION = "tavern: 2H\ncastle: KS\ndiscard: rest\n"

# Format 1, as users have stored it. It must open in every later release.
STORED = """{"format": 1, "players": 2,
 "hands": [["2C", "9D"], ["AS", "KH"]], "tavern": ["4H", "JD"], "castle": ["KC", "KS"],
 "table": ["6S"], "discard": "rest", "damage": 6, "shield": 6, "seat": 2, "step": "play",
 "key": "00000000000000ff", "heals": 3, "moves": ["play AS KH"]}"""


def refusal(content):
    with pytest.raises(RegicideError) as caught:
        Game.parse(content)
    return str(caught.value)


def test_a_stored_file_opens():
    state = Game.parse(STORED).state
    assert (state.damage, state.shield, state.heals, state.key) == (27, 27, 4, 255)
    assert state.hands == (("2C", "9D"), ())


def test_the_clean_file_gives_its_position():
    state = Game.parse(CLEAN).state
    assert state.hand == ("2C", "5S", "7H", "8D", "9C", "10S")
    assert (state.enemy, state.damage, state.shield, state.flips_left) == ("QH", 21, 4, 1)


@pytest.mark.parametrize("path", sorted(TYPED.glob("*.txt")), ids=lambda path: path.stem)
def test_each_way_of_typing_gives_the_same_game(path):
    assert Game.load(path) == Game.parse(CLEAN)


@pytest.mark.parametrize(
    ("name", "line", "fix"),
    [
        ("colon-forgotten", 2, "did you mean 'shield: 4'"),
        ("doubled-card", 8, "remove a copy"),
        ("enemy-already-dead", 9, "lower the damage"),
        ("illegal-play", 12, "an Ace and one other card"),
        ("joker-in-solo-game", 4, "remove it"),
        ("missing-card", 8, "add to a pile"),
        ("misspelt-key", 10, "did you mean 'shield'"),
        ("nine-cards-held", 4, "move a card elsewhere"),
        ("payment-too-small", 13, "pay more"),
        ("unknown-card", 8, "such as 10H"),
    ],
)
def test_a_refusal_gives_the_word_the_line_and_the_fix(name, line, fix):
    text = (TYPED / "refused" / f"{name}.txt").read_text()
    message = refusal(text)
    assert message.startswith(f"line {line}: ")
    assert text.splitlines()[0].removeprefix("# says: ") in message
    assert fix in message


@pytest.mark.parametrize(
    "content",
    [
        *(f"\ufeff{CLEAN}".encode(name) for name in ("utf-16-be", "utf-16-le", "utf-32-le")),
        CLEAN.encode("utf-16-le"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\r\n"),
        CLEAN.replace(" ", "\xa0\t\u3000"),
        CLEAN.replace(":", " \uff1a"),
        CLEAN.replace("\n", "\u200b # a: b\n"),
        CLEAN.upper() + "\x1a",
        CLEAN.replace("hand:", "Hand 1:") + "Hand Size: 8\noverpay: No\nyielded: none",
        CLEAN.replace("play AD 10H\npay", "1) AD 10H; 2.discard"),
        CLEAN.replace("9H\ncastle", "9 of\n\n# torn\nhearts\ncastle"),
        "[draft] Friday\n" + CLEAN,
        "status: playing\nlegal_count: 3\n" + CLEAN,
    ],
    ids=count(),
)
def test_harmless_differences_are_ignored(content):
    assert Game.parse(content) == Game.parse(CLEAN)


def test_a_seed_keeps_its_case_and_its_colons():
    assert Game.parse("SEED:  Friday: a#1  # comment").seed == "Friday: a#1"


def test_a_joker_is_the_lowest_that_is_not_named():
    game = Game.parse(f"jokers: 2\nhand 2: joker\nhand 1: 2C X1\nseat: 2\n{POSITION}")
    assert game.state.hands == (("2C", "X1"), ("X2",))
    assert game.play("Jester next 1").moves == ("play X2 next 1",)


def test_json_takes_the_typed_spellings():
    data = {"hands": [["th", "ace of spades"]], "tavern": ["D2"], "castle": ["k\u2660\ufe0f"]}
    state = Game.from_dict({**data, "discard": "rest", "moves": []}).state
    assert (state.hand, state.tavern, state.castle) == (("AS", "10H"), ("2D",), ("KS",))


def test_a_whole_number_may_have_a_point():
    assert Game.parse('{"seed": 1, "players": 2.0}') == Game.from_seed(1, 2)


def test_wounds_are_typed_as_cards_with_numbers():
    game = Game.parse("rules: pool\nseed: 1\nwounds: King of Spades 12, qh=3")
    assert game.state.to_dict()["wounds"] == {"QH": 3, "KS": 12}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "there is no game here"),
        ("Friday\nnight\nseed: 1", "line 2: 'night' has no colon"),
        ("seed: 1\nplay 9D", "line 2: 'play 9D' has no colon.*below 'moves:'"),
        ("seed: 1\nmoves:\nhand size 7", "line 3: .*did you mean 'hand size: 7'"),
        ("seed: 1\nSeed: 2", "line 2: seed is given twice, first on line 1"),
        ("jokers: 1\njesters: 1\nseed: 1", "line 2: jesters is given twice"),
        ("seed: 1\nplayers: 5", "line 2: players must be .* 1 to 4, not 5"),
        ("seed: 1\nplayers: us", "line 2: players must be a whole number, not 'us'"),
        ("seed: 1\nyielding: fre", "line 2: .*did you mean 'free'"),
        ("seed: 1\noverpay: maybe", "line 2: overpay must be true or false"),
        ("seed:", "line 1: seed must not be empty"),
        ("seed: 1\nhand: 2C", "line 2: hand 1 cannot go with seed"),
        ("seed: 1\nkey: 00000000000000ff", "line 2: key cannot go with seed"),
        ("seed: 1\ncourt: KS", "line 2: 'court' does not apply to the official rules"),
        ("seed: 1\nheal: 2C", "line 2: 'heal' needs its number"),
        ("seed: 1\nheal 0: 2C ?", "line 2: heal 0 holds a '\\?'"),
        ("colour: red\nformat: 2", "line 2: format 2 .* upgrade"),
        ("rules: poker", "line 1: rules must be one of"),
        ("players: 2", "no seed and no hand"),
        ("hand: 2C\ncastle: KS\ndiscard: rest", "no seed and no tavern"),
        (f"{POSITION}hand: 2C\nhand 3: 3C", "line 5: hand 3 is given, but hand 2 is not"),
        (f"{POSITION}hand: 2C\n\n3C\n1C", "line 7: in hand 1, '1C' .* did you mean AC"),
        (f"{POSITION}hand: 2C\ntable: 3C\n2C", "line 6: 2C is named more than once"),
        (f"{POSITION}hand: 2C\nkey: ff", "line 5: key must be 16 hex digits"),
        ("seed: 42\nshield: 10\nstep: pay", "line 3: step is pay"),
        (f"{POSITION}hand: ?x999999999", "line 4: .* more cards than a deck"),
        ('Friday\n{"seed": 1}', "line 2: .*JSON takes nothing before"),
        ('```json\n{\n"seed": 1}', "line 2: JSON takes nothing before"),
        ('{"seed": 1,\n players: 2}', "line 2: this is not valid JSON"),
        ('{\n"seed": 1,}', "line 2: this is not valid JSON"),
        ('{"seed": 1, "seed": 2}', "'seed' is given twice"),
        ('{"seed": 1,\n "sheild": 2}', "line 2: 'sheild' is not a key"),
        ('{"seed": NaN}', "NaN is not a number"),
        ('{"seed": 1e999}', "too large"),
        ('{"seed": 1.5}', "seed must be a whole number or text"),
        ('{"seed": "\\ud800"}', "not valid Unicode"),
        ('{"seed": 1, "players": true}', "players must be a whole number"),
        ('{"seed": 1, "moves": [7]}', "move 1 must be text"),
        ('{"seed": 1, "heal_orders": {"0": [], "00": []}}', "each heal's number once"),
        ('{"hands": ["2C", "9D"]}', "hands must hold a list for each"),
        ("[1, 2]", "a game is an object"),
        ("seed: 1\n# caf\xe9".encode("latin-1"), "line 2: this is not UTF-8"),
        ("seed: 1\0", "this is not text"),
        ("\x1b[2J: 1", re.escape(r"'\x1b[2J' is not a key")),
    ],
)
def test_bad_files_are_refused_with_their_cause(content, message):
    assert re.search(message, refusal(content))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("seed: 1\n" + "#" * (1 << 20), "over 1 MB"),
        ("[" * 500_000, "nested over 20 deep"),
        ('{"a":' * 21 + "1" + "}" * 21, "nested over 20 deep"),
        ('{"seed": ' + "9" * 900_000 + "}", "over 4,000 digits"),
        ("seed: " + "9" * 4_001, "longer than 4,000"),
        ("seed: 1\nmoves: " + "flip;" * 10_001, "over 10,000 moves"),
        (json.dumps({"seed": 1, "moves": ["flip"] * 10_001}), "over 10,000 moves"),
        ("seed: 1\nmoves:\n" + "flip\n" * 100_000, "limit is 10,000 moves"),
        ("seed: 1\n" + "".join(f"heal {n}: 2C\n" for n in range(1_001)), "over 1,000 heals"),
        (POSITION + "players: 4\n" + "".join(f"hand {n}:\n" for n in range(1, 7)), "over 5 hands"),
        (f"{POSITION}hand: " + "2C " * 300_000, "far more cards"),
    ],
    ids=count(),
)
def test_input_past_a_limit_is_refused(content, message):
    assert message in refusal(content)


def test_brackets_in_text_are_not_nesting():
    seed = '["\\' * 50
    assert Game.parse(json.dumps({"seed": seed})).seed == seed
