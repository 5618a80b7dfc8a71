"""The Hero duel: its economy and limits, forced wins against a plain minimax, and card files."""

import random
from functools import cache

import pytest

import regicide
from regicide.games.hero import CardFileError, CardSet, Duel, forced_win
from regicide.games.hero.forcing import Race

CARDS = CardSet.sample()
SCOUT = {"heroes": ["Scout"]}


def played(duel, *moves):
    for move in moves:
        duel = duel.apply(move)
    return duel


def offered(duel):
    return [str(move) for move in duel.legal_moves()]


def stock(army):
    return army.water, army.food, army.gold


def test_income_upkeep_and_the_third_turn():
    player = {"heroes": ["Warden"], "spells": ["Mend"] * 9, "reinforcements": ["Hound"] * 3}
    duel, seen = Duel.start(CARDS, player, SCOUT), []
    for _ in range(5):
        seen.append((*stock(duel.mover), len(duel.mover.spells), len(duel.mover.units)))
        duel = played(duel, "end turn", "end turn")
    assert seen == [
        (2, 4, 5, 1, 1),
        (4, 8, 10, 2, 1),
        (5, 12, 15, 3, 2),
        (7, 16, 20, 4, 2),
        (8, 16, 25, 5, 2),
    ]


def test_a_player_loses_by_thirst_by_hunger_by_forfeit_and_with_no_hero():
    thirsty = played(Duel.start(CARDS, {"heroes": ["Giant", "Scout"]}, SCOUT), *["end turn"] * 2)
    assert played(thirsty, "end turn").winner == 2
    assert played(thirsty, "buy water", "end turn").winner is None
    hungry = Duel.start(CARDS, {"heroes": ["Giant"] * 3, "water": 99}, SCOUT)
    assert [played(hungry, *["end turn"] * n).winner for n in (6, 7)] == [None, 2]
    assert played(hungry, "forfeit").score == -1
    assert played(hungry, "Giant #2 attacks Scout").score == 1


def test_prices_and_the_limits_of_a_turn():
    decks = {"spells": ["Mend"] * 9, "reinforcements": ["Hound"] * 2, "equipment": ["Sword"] * 3}
    duel = Duel.start(CARDS, {"heroes": ["Scout", "Warden"], "gold": 50, **decks}, SCOUT)
    bought = ["buy spell"] * 3 + ["buy reinforcement", "buy equipment for Scout", "buy food"]
    duel = played(duel, *bought)
    assert (stock(duel.mover), duel.mover.units[0].attack) == ((2, 5, 55 - 6 - 6 - 10 - 1), 4)
    assert [move for move in offered(duel) if "buy" in move] == ["buy water", "buy food"]
    later = offered(played(duel, "end turn", "end turn"))
    assert [move for move in later if "equipment" in move] == ["buy equipment for Warden"]


def test_the_reserve_cannot_be_used_until_a_place_is_free():
    spells = ["Mend"] * 5 + ["Spark"] * 9
    player = {**SCOUT, "gold": 99, "spells": spells, "reinforcements": ["Hound"] * 5 + ["Militia"]}
    duel = Duel.start(CARDS, player, {"heroes": ["Warden"]})
    for _ in range(5):
        duel = played(duel, "buy reinforcement", "end turn", "end turn")
    assert not [move for move in offered(duel) if "Spark" in move or "Militia" in move]
    assert "cast Spark at Warden" in offered(duel.apply("cast Mend on Scout"))
    assert "Militia attacks Warden" in offered(
        played(duel, "end turn", "Warden attacks Hound #3", "end turn")
    )


def test_events_and_abilities_act_at_the_start_of_a_turn():
    duel = Duel.start(CARDS, {"heroes": ["Dowser"]}, SCOUT, ["Drought", "Fever"])
    assert stock(duel.mover) == (1, 4, 5)
    assert duel.apply("end turn").mover.units[0].health == 2


def drawn_duel(chance):
    def some(section, most):
        return chance.choices(list(CARDS.sections[section]), k=chance.randint(0, most))

    first, second = (
        {
            "heroes": some("heroes", 1) + chance.choices(["Scout", "Archer", "Dowser"]),
            **{deck: some(deck, 2) for deck in ("spells", "reinforcements", "equipment")},
        }
        for _ in range(2)
    )
    return Duel.start(CARDS, {**first, "gold": chance.choice([0, 1, 5])}, second, some("events", 4))


def test_forced_wins_agree_with_a_plain_minimax_and_the_bound_holds_everywhere():
    @cache
    def wins(race):
        # Water and Food are bought only when upkeep is due, which keeps this small.
        moves = [m for m in race.legal_moves() if m.kind != "food" and m.kind != "forfeit"]
        moves = [m for m in moves if m.kind != "water" or race.duel.turn == 2]
        children = (wins(race.apply(move)) for move in moves)
        result = (any if race.maximizing else all)(children) if moves else race.score
        assert result <= race.value_bounds()[1]
        return result

    seen = set()
    for seed in range(25):
        duel = drawn_duel(random.Random(seed))
        expected = next(
            (n for n in (1, 2)[: 1 + (seed < 8)] if wins(Race(duel, 1, 2 * n - 1))), None
        )
        found = forced_win(duel, 1 + (seed < 8))
        assert (found.wins, found.turns) == (bool(expected), expected), seed
        assert played(duel, *found.line).winner == (1 if expected else None)
        seen.add(expected)
    assert seen == {None, 1, 2}


def test_a_win_may_need_every_point_that_the_bound_counts():
    cards = CardSet.parse(
        "[heroes]\nA = {health = 1, attack = 1}\nB = {health = 9, attack = 0}\n"
        "[reinforcements]\nR = {health = 1, attack = 1}\n[equipment]\nE = 'attack +1'\n"
        "[spells]\nS = ['attack +1 all', 'health -1']\n[events]\nCalm = []\nF = 'damage 3'"
    )
    player = {
        "heroes": ["A"],
        "gold": 11,
        "spells": ["S"],
        "reinforcements": ["R"],
        "equipment": ["E"],
    }
    assert forced_win(Duel.start(cards, player, {"heroes": ["B"]}, ["Calm", "F"]), 1).wins
    poorer = Duel.start(cards, {**player, "gold": 10}, {"heroes": ["B"]}, ["Calm", "F"])
    assert forced_win(poorer, 1).wins is False
    assert forced_win(poorer, 1, regicide.Limit(nodes=3)).wins is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "there is no Hero"),
        ("[heroes\n", "not valid TOML.*line 1"),
        ("a = " + "[" * 5_000, "not valid TOML"),
        ("[heros]", "did you mean 'heroes'"),
        ("[heroes]\nBlack Knight = {health = 1}", "line 2: a name with a space.*'Black Knight'"),
        ("[heroes.Zo\u00eb]\nhealth = 1", "line 1: a name with a space, an accent.*'Zo\u00eb'"),
        ("[heroes]\nD'Or = {health = 1}", "line 2: a name with a space.*D'Or"),
        ("[heroes]\nMr. X = {health = 1, attack = 1}", "a name with a dot needs quotes"),
        ("[spells]\nA = \u201cdamage 2\u201d\nB = 1", "line 2: curly quotes"),
        ("[spells]\nA = damage 2 # Hot.", "line 2: text needs .quotes. around it: 'damage 2'"),
        ("[spells]\nA =\u00a0'damage 2'", "line 2: a non-breaking"),
        ("```toml\n[heroes]\n```", "line 1: a code fence"),
        ("[heroes]\nA = {helth = 1, attack = 1}", "'helth' is not one of"),
        ("[heroes]\nA = {attack = 1}", "it needs its health"),
        ("[heroes]\nA = {health = 1, Health = 1}", "'Health' is given twice"),
        pytest.param("a." * 20_000 + "a = 1", "over 20 dotted parts", id="deep key"),
        pytest.param("[" + '"a".' * 20_000 + "a]", "over 20 dotted parts", id="deep table"),
        ("[heroes]\nA = 3", "in 'A' of .heroes., it needs its figures"),
        ("[heroes]\nA = {health = 0, attack = 1}", "health must be a whole number from 1"),
        ("[heroes]\nA = {health = 1, attack = 1, mana = 2}", "'mana' is not one of"),
        ("[heroes]\nA = {health = 1, attack = 1, ability = 'fly 2'}", "'fly 2' is not an effect"),
        ("[heroes]\nA = {health = 1, attack = 1}\n[equipment]\nB = 'gold 2'", "Equipment raises"),
        ("[heroes]\nA = {health = 1, attack = 1}\nA = {health = 2, attack = 1}", "line 3|end of"),
    ],
)
def test_a_bad_card_file_gets_a_clear_error(text, message):
    with pytest.raises(CardFileError, match=f"the card file: .*{message}"):
        CardSet.parse(text)


def test_capitals_accents_and_dots_in_text_read_as_in_a_clean_file():
    clean = CardSet.parse('[heroes]\n"Zo\u00eb" = {health = 6, attack = 1}')
    typed = CardSet.parse(f'# {"." * 50}\n[Heroes]\n"Zoe\u0308" = {{Health = 6, ATTACK = 1}}')
    assert typed == clean
    duel = Duel.start(typed, {"heroes": ["Zo\u00eb"]}, {"heroes": ["Zoe\u0308"]})
    assert duel.apply("Zoe\u0308 attacks Zo\u00eb").waiting.units[0].health == 5


@pytest.mark.parametrize("nodes", [1, 100, 10_000])
def test_a_search_that_is_cut_short_does_not_advise_a_forfeit(nodes):
    side = {"heroes": list(CARDS.sections["heroes"])[:5]}
    duel, limit = Duel.start(CARDS, side, side), regicide.Limit(nodes=nodes)
    assert str(regicide.hint(duel, limit).moves[-1].move) == "forfeit"
    assert "forfeit" not in map(str, regicide.solve(duel, limit=limit).line)


def test_a_bad_duel_gets_a_clear_error():
    with pytest.raises(CardFileError, match="'Sparc' is not among the spells"):
        Duel.start(CARDS, {**SCOUT, "spells": ["Sparc"]}, SCOUT)
    with pytest.raises(regicide.OptionError, match="1 to 5 heroes, not 6"):
        Duel.start(CARDS, {"heroes": ["Scout"] * 6}, SCOUT)
    with pytest.raises(regicide.IllegalMoveError, match="did you mean 'buy food'"):
        Duel.start(CARDS, SCOUT, SCOUT).apply("buy fod")
