"""Whatever a file holds, it is refused with a RegicideError or read as a game that works.

Set REGICIDE_FUZZ_ROUNDS for a longer run.
"""

import json
import os
import random
import re
from pathlib import Path

import pytest

from regicide.engine.errors import RegicideError
from regicide.engine.game import Game, positions_of

pytestmark = pytest.mark.filterwarnings("ignore::regicide.engine.errors.GameFileWarning")

ROUNDS = int(os.environ.get("REGICIDE_FUZZ_ROUNDS", "1500"))
TEXTS = [
    (Path(__file__).parents[1] / "data" / "typed" / "clean.txt").read_text(),
    "Friday\nseed: 42\nplayers: 4\nheal 0: 3C 9H\nyielded: 2\nmoves:\nyield",
    "hand 1: AD 8D Joker\nhand 2: ?x3\nhand 3: ? ?\ntavern: ?\nenemy: JH\nmoves: joker next 1",
    "hand: AD 8D 10C\ntavern: ?\nenemy: JH\nmoves: 10C reveal JS; 8D draw JH 2C 3C 4C 5C 6C 7C",
    "rules: pool\nseed: 3\nhealth: 20\nwounds: KS 12\nmoves: play AH@JC 9D",
    "rules: pool\nhand: 2C 3S\ntavern: 4D\ncourt: JH KS\ndiscard: rest",
]
WORDS = [
    *re.findall(r"[^\s:]+", " ".join(TEXTS)),
    *"\n:;,#? \t\0\u00b2\u0663\u0130\ud800\u2028",
    *("-1", "0", "255", "256", "9" * 25, "X2", "of", "flip", "pay", "true", "?x54", "\nkey:"),
    *("\nstep: pay", "\nhand size: 10", "\nheals: 1000000", "\nflips: 2", "\nseat: 2"),
]
VALUES = [None, True, -1, 0, 2, 256, 2**64, 1.5, [], {}, [[]], [None], {"0": 1}, {"KS": -1}]


def read_or_refused(content):
    try:
        game = Game.parse(content)
    except RegicideError as error:
        assert str(error).isprintable(), repr(content)  # noqa: PT017
        return False
    positions_of(game)[-1].legal_count()
    assert Game.parse(game.to_text()) == game, repr(content)
    assert Game.parse(json.dumps(game.to_dict())) == game, repr(content)
    return True


def with_words_changed(rng):
    words = re.split(r"(\s+|:)", rng.choice(TEXTS))
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(words) + 1)
        words[at : at + rng.randint(0, 2)] = rng.choices(WORDS, k=rng.randint(0, 2))
    return "".join(words)


def with_values_changed(rng):
    data = Game.parse(rng.choice(TEXTS)).to_dict()
    holder, key = data, rng.choice([*data, "seed", "enemy", "overpay", "hand_size", "wounds"])
    while isinstance(holder, list) or key in holder:
        if not (isinstance(holder[key], list) and holder[key] and rng.random() < 0.6):
            break
        holder, key = holder[key], rng.randrange(len(holder[key]))
    holder[key] = rng.choice(rng.choice([VALUES, WORDS]))
    return json.dumps(data)


def with_bytes_changed(rng):
    text = rng.choice([*TEXTS, '{"seed": "a\\u00e9", "players": 2, "moves": ["yield"]}'])
    data = bytearray(text.encode(rng.choice(["utf-8", "utf-8", "utf-16"])))
    at = rng.randrange(len(data))
    data[at : at + rng.choice([0, 1, 1, 500])] = rng.randbytes(rng.randint(0, 2))
    return bytes(data)


@pytest.mark.parametrize("damaged", [with_words_changed, with_values_changed, with_bytes_changed])
def test_a_damaged_file_is_read_or_refused(damaged):
    rng = random.Random(0)
    outcomes = {read_or_refused(damaged(rng)) for _ in range(ROUNDS)}
    assert outcomes == {True, False}
