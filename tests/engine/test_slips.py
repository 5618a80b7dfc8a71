"""Files as people type them: each gives the game that was meant, or a message with the cause."""

import json
import random
import warnings
from pathlib import Path

import pytest

from regicide.engine.errors import GameFileWarning, RegicideError
from regicide.engine.game import Game

pytestmark = pytest.mark.filterwarnings("error")

CASES = json.loads((Path(__file__).parents[1] / "data" / "slips.json").read_text("utf-8"))
REST = "jesters: 0\ntavern: 9C\ncastle: JS\ndiscard: rest\n"
TABLE = "hand: AC 2C 3S 5H\nenemy: QH\ntavern: ?\n"
PAIR = "hand 1: AC 2C 5H 7S 8D 9H 10C\nenemy: JS\ntavern: ?\n"


def said_of(content):
    """The game, or None if it is refused, and all that was said about it."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", GameFileWarning)
        try:
            game, error = Game.parse(content), ""
        except RegicideError as refusal:
            game, error = None, str(refusal)
    return game, " ".join([*(str(warning.message) for warning in caught), error]).strip()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_known_slips(case):
    if "means" in case:
        assert Game.parse(case["text"]) == Game.parse(case["means"])
    else:
        assert case["mentions"] in said_of(case["text"])[1]


@pytest.mark.parametrize(
    "hand",
    [
        *("2D;10H", "2D | 10H", "2D/10H", "2D + 10H", "2D and 10H.", "2D & 10H", "2D-10H"),
        *("(2D) (10H)", "{2D, 10H}", "['2D', '10H']", '"2D" “10H”', "[2♦][10♥]", "2D，10H"),  # noqa: RUF001
        *("\n- 2D\n- 10H", "\n* 2D\n• 10H", "\n1. 2D\n2) 10H", "2D 10H (2)", "2D 10H // mine"),
        *("2 D 10 H", "♦ 2 ♥ 10", "2-D 10-H", "D_2 H_10", "2 diamonds, 10 hearts", "02D 0H"),
        *("two_of_diamonds TEN-OF-HEARTS", "TwoOfDiamonds HeartsTen", "2dTh", "2♦10❤️"),
        *("\U0001f0c2\U0001f0ba", "\uff12\uff24 \uff11\uff10\uff28", "DIAMOND_2 HEARTS.TEN"),
    ],
)
def test_ways_to_write_a_pile(hand):
    assert Game.parse(f"{REST}hand: {hand}").state.hand == ("2D", "10H")


@pytest.mark.parametrize(
    ("card", "meant"),
    [
        ({"Suit": "Hearts", "Rank": "Queen", "value": 15}, "QH"),
        ({"code": "0H", "value": "10", "suit": "HEARTS"}, "10H"),
        ({"suit": "♠", "value": 1}, "AS"),
        ({"suit": "D", "rank": 13}, "KD"),
        ({"code": "5C"}, "5C"),
        ([2, "clubs"], "2C"),
    ],
)
def test_cards_as_json(card, meant):
    data = {"hand": [card], "deck": [], "Castle": ["JS"], "discardPile": "rest"}
    game = Game.from_dict({**data, "moves": [{"type": "play", "cards": [card]}]})
    assert game.moves == (f"play {meant}",)


@pytest.mark.parametrize(
    "moves",
    [
        *("play 9D, pay 10H, flip", "play 9D pay 10H flip.", "9D then 10H, then joker"),
        *("play 9D, pay 10H, jester", "\n+ I hit 9D\n- [x] sacrifice 10H\n+ solo joker"),
        *("9D -> 10H -> jester", "play 9D | pay 10H / flip", "[play 9D, pay 10H, play joker]"),
        *('["9D", "10H", "jester"]', "1. play 9D 2. pay 10H 3. flip", "1) 9D 2) 10H 3) redraw"),
        "\n* attack with the 9 of diamonds\n* defend with 10♥\n* use a jester",
        "\nTurn 1: played 9D and discarded 10H\n(2) jester flip",
        "\nplay: 9D\nnote: risky\n---\npay: 10H // all we had\n3 - flip (joker)",
    ],
)
def test_ways_to_write_moves(moves):
    assert Game.parse(f"seed: 42\nmoves: {moves}").moves == ("play 9D", "pay 10H", "flip")


@pytest.mark.parametrize(
    "move", ["joker next seat 2", "P1: jester to 2", "red joker -> 2", "seat 1 plays JK, next: p2"]
)
def test_ways_to_name_a_seat(move):
    text = f"hands: [[joker, 2C], [3C]]\n{REST.replace('jesters: 0', 'jesters: 1')}"
    assert Game.parse(f"{text}moves:\n{move}\nskip").moves[:1] == ("play X1 next 2",)


@pytest.mark.parametrize(
    "text",
    [
        "seed = 42\nplayers = two",
        '- seed: 42\n- **Players**: "2",\nmoves: []',
        "```\nRound 2: Ann and Bob\ndate: 2027-01-01\nseed: 42\nplayers: 2 players\n```",
        "Friday, 2 players\nseed: 42 #lucky\nplayers: 2\nmoves: none",
        "title: 3 players wanted\nseed: 42\nnumber of players: 2",
    ],
)
def test_ways_to_write_keys(text):
    assert Game.parse(text) == Game.from_seed(42, 2)


@pytest.mark.parametrize("hand", ["? x 7", "7x?", "7 unknown", "[?, ?, ?, ?, ?, ?, ?]", "???????"])
def test_ways_to_write_unseen_cards(hand):
    assert Game.parse(f"{PAIR}player 2: {hand}") == Game.parse(f"{PAIR}hand 2: ?x7")


def test_the_pool_rules_and_real_tables_take_the_same_spellings():
    pool = Game.from_seed(3, rules="pool")
    assert pool.play("- attack A ♥ @ jack_of_clubs + 9D.") == pool.play("play AH@JC 9D")
    table = Game.parse("hand: 8D 10C\nenemy: JS\ntavern: 4C ?x20\ndiscard: ?\nhand size: 2")
    typed = table.play("10C (revealed J♥), play 8D then drew JS + 4C")
    assert typed.moves == ("play 10C reveal JH", "play 8D draw JS 4C")


@pytest.mark.parametrize(
    ("seed", "cause"),
    [
        *((f"42{rest}", "players") for rest in (" players=2", " (2 players)", " --players 2")),
        ("42; moves: play 9D", "moves"),
        ("42, hand size: 7", "hand_size"),
        ("friday 2 players", "players"),
        ("42 lucky", "digits"),
        ("42 overpay", "overpay"),
        ("friday, no jokers", "jesters"),
        *((seed, "quotes") for seed in ("'42'", "“friday”", "[42]")),
        *((seed, "digits") for seed in ("42.", "42,", "1,000", "4.2E+10", "0x2A", "42 // ours")),
    ],
)
def test_an_odd_seed_keeps_its_meaning_with_a_warning(seed, cause):
    game, said = said_of(f"seed: {seed}")
    assert game == Game.from_seed(seed)
    assert said.startswith("line 1: ")
    assert cause in said
    assert Game.parse(game.to_text()).seed == seed


@pytest.mark.parametrize("seed", ["friday night", "2027-01-01", "7th son", "-1", "Game 12: Ann"])
def test_an_ordinary_seed_gives_no_warning(seed):
    assert Game.parse(f"seed: {seed}  # ours").seed == seed


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Two-player game\nseed: 1", "players: 2"),
        ("Friday, no jokers\nseed: 1", "jesters: 0"),
        ("with a hand of 7\nseed: 1", "hand_size: 7"),
        ("combo limit 12\nseed: 1", "combo_limit: 12"),
        ("no yielding\nseed: 1", "yielding"),
        ("pool rules\nseed: 1", "rules"),
        ("play 9D\nseed: 42", "moves"),
        ("status: playing, players: 2\nseed: 1", "players"),
        ("seed: 42\nmoves:\n#1 play 9D", "line 3"),
        ("seed: 42\nmoves:\nplay 9D\ndamage: 9", "before the first move"),
        ("seed: 42\nflips: 2", "jesters: 2"),
        ("seed: 42\nstep: pay", "nothing has been played"),
        (f"{REST}hands:\n2C 3C\n4C 5C", "one hand"),
        (f"{TABLE}table: 4C\ndamage: 4", "damage: 8"),
        (f"{TABLE}table: 4D AS\ndamage: 5\nshield: 6", "1 to 5"),
        (f"{TABLE}shield: 6", "no card is on the table"),
        (f"{TABLE}discard: ?", "one card"),
        (f"{PAIR}hand 2: ?", "one card"),
        ("hand: 2C\ntavern: ?\ncastle: JH ?", "enemy:"),
        ("hand: 2C\ntavern: ?\ncastle: KC KD KH KS QC QD QH QS JC", "current enemy first"),
    ],
)
def test_a_slip_is_read_with_a_warning(text, cause):
    game, said = said_of(text)
    assert game is not None
    assert cause in said


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{REST}hand: 2D-5D", "range"),
        (f"{REST}hand: 2D 3D ...", "'...' is not a card"),
        (f"{REST}hand: 2D 3D (3)", "the count is 3"),
        (f"{REST}hand: D ♠", "did you mean QS"),
        (f"{REST}hand: 13H", "did you mean KH"),
        (f"{PAIR}hand 2: 7 cards", "?x"),
        (f"{TABLE}attack: 5", "shield"),
        ("seed: #12", "'#' starts a comment"),
        ("players: 2, seed: 42", "its own line"),
        ("seed: 42\nmoves: 9D, 10H", "';' between moves"),
        ("seed: 42\nmoves: play 9D\ndiscard: 10H", "'pay' with no colon"),
        ("seed: 42\nplayers: 2\nmoves:\nseat 2: yield", "seat 1 is to move"),
        ('{"seed": 1, "jokers": 1, "jesters": 0}', "given twice"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(text, cause):
    game, said = said_of(text)
    assert game is None
    assert cause in said


def test_a_warning_points_at_its_caller_and_can_be_answered():
    with pytest.warns(GameFileWarning) as caught:
        game = Game.parse("2 players\nseed: 1")
    assert caught[0].filename == __file__
    assert Game.parse(game.to_text()).title == "2 players"
    assert Game.parse(f"{TABLE}table: 10D  # as written").view().damage == 0


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_no_position_that_play_reaches_gives_a_warning(players):
    rng = random.Random(players)
    for seed in range(8):
        state = Game.from_seed(seed, players, jesters=2, attack_bonus=-8, health_bonus=10).state
        while moves := state.legal_moves():
            state = state.apply(rng.choice(moves))
            assert Game.parse(Game.from_state(state).to_text()).state == state
