"""The two games that bound every shuffle, each against a plain model that tries every line."""

import math
from dataclasses import replace
from functools import cache
from itertools import permutations
from random import Random

from hypothesis import assume

from regicide import Card, Limit, solve
from regicide.engine.cards import ROYALS
from regicide.engine.official.options import Options
from regicide.engine.official.state import arranged_state, replaced
from regicide.engine.official.validation import cards_in_game
from regicide.solver.budget import Budget
from regicide.solver.fair.every_shuffle import EveryShuffle, wins_any_shuffle
from tests import model
from tests.arguments.inspecting import plain, sampled

MOST_POSITIONS = 1_500


def healing_fight(random):
    """A long fight in which few cards go round. The rest lie on the table, safe from heals."""
    players = random.choice([1, 1, 1, 2, 3])
    options = Options(
        players,
        jesters=random.choice([0, 0, 0, 1]),
        hand_size=random.randint(2, 4) if players == 1 else 2,
        health_bonus=random.randint(-12, 6),
        attack_bonus=random.choice([-10, -10, -9, -8]),
        yielding=random.choice(["standard", "never"]),
    )
    castle = random.sample([ROYALS[0], ROYALS[3]], random.choice([1, 1, 1, 2]))
    cards = [card for card in cards_in_game(options) if card not in castle]
    cards.sort(key=lambda it: random.random() * (it.value + 2) * (3 - 2 * (it.suit in ("D", "H"))))

    def take(count):
        return [cards.pop(0) for _ in range(count)]

    hands = [take(random.randint(1 + (players == 1), options.hand_size)) for _ in range(players)]
    tavern = take(random.randint(0, 2))
    discard = [cards.pop(random.randrange(20)) for _ in range(random.randint(1, 3))]
    piles = {"hands": hands, "tavern": tavern, "castle": castle, "discard": discard}
    return arranged_state(options, **piles, table=cards, key=random.getrandbits(64))


def every_outcome(p, move):
    """The positions after a move, for every order in which a heal could take its cards."""
    healed = len(p.discard - model.apply(p, move).discard)
    if math.perm(len(p.discard), healed) > 60:
        raise model.TooLargeError
    for cards in permutations(sorted(p.discard), healed):
        after = model.apply(p._replace(heal_orders=((p.heals, cards),)), move)
        yield after._replace(heal_orders=(), heals=0), frozenset(cards)


def fewest_turns(start, chosen):
    """Of a win in which the player chooses each heal, or else uses no card that a heal took."""

    @cache
    def turns(p, blanks):
        if turns.cache_info().currsize > MOST_POSITIONS:
            raise model.TooLargeError
        found = [math.inf if p.castle else 0]
        for move in model.legal_moves(p):
            if not blanks & set(move.split()):
                for after, healed in every_outcome(p, move):
                    rest = turns(after, blanks if chosen else blanks | healed)
                    found.append(model.is_turn(move) + rest)
                    if not chosen:
                        break
        return min(found)

    try:
        return turns(plain(start), frozenset())
    except (model.TooLargeError, RecursionError):
        assume(False)


def search_of(state):
    return EveryShuffle(state, Budget(Limit(nodes=10**7, memory=4)))


@sampled(6)
def test_a_refutation_is_exactly_the_game_with_chosen_heals(random):
    state = healing_fight(random)
    turns, search, flips = fewest_turns(state, chosen=True), search_of(state), state.flips_left
    if turns < math.inf:
        assert search.refutes(flips, turns - 1)
        assert not search.refutes(flips, turns)
    assert search.refutes(flips) == (turns == math.inf)


def check_the_win_with_chosen_heals(turns, options, *piles):
    *hands, tavern, discard = ([Card(name) for name in pile.split()] for pile in piles)
    table = sorted(set(cards_in_game(options)).difference(*hands, tavern, discard, [Card("JS")]))
    state = arranged_state(
        options, hands=hands, tavern=tavern, castle=[Card("JS")], discard=discard, table=table
    )
    assert fewest_turns(state, chosen=True) == turns
    for key in range(8):  # It decides which cards hold the places of the healed ones.
        assert not search_of(replaced(state, key=key)).refutes(state.flips_left)
        assert not search_of(replaced(state, key=key)).refutes(state.flips_left, turns)


def test_a_failure_after_a_draw_of_healed_cards_says_nothing_of_other_discards():
    options = Options(jesters=1, hand_size=4, health_bonus=-4, attack_bonus=-9)
    check_the_win_with_chosen_heals(2, options, "4D 4H", "", "QS")


def test_a_heal_may_take_a_card_that_an_earlier_one_could_have_taken():
    options = Options(3, jesters=0, hand_size=2, health_bonus=1, attack_bonus=-10, yielding="never")
    check_the_win_with_chosen_heals(5, options, "AD", "AH", "8H", "4D 7H", "2H 7C")


@sampled(3)
def test_a_sure_win_is_exactly_the_game_with_blank_heals(random):
    state = healing_fight(random)
    turns, search, flips = fewest_turns(state, chosen=False), search_of(state), state.flips_left
    assert (search.sure_win(flips) is None) == (turns == math.inf)
    if turns < math.inf:
        assert search.sure_win(flips, turns - 1) is None
        line = search.sure_win(flips, turns)
        for key in range(8):
            assert not model.replay(plain(replaced(state, key=key)), line).castle


@sampled(2)
def test_no_shuffle_does_better_than_chosen_heals_or_worse_than_blank_ones(random):
    state = healing_fight(random)
    state = replaced(
        state, replace(state.options, jesters=state.options.jesters * (state.players > 1))
    )
    found = solve(replaced(state, key=random.getrandbits(64)))
    turns = found.turns if found.at_least else math.inf
    assert fewest_turns(state, chosen=True) <= turns <= fewest_turns(state, chosen=False)


def test_the_fights_are_of_every_kind():
    kinds = set()
    for seed in range(300):
        state = healing_fight(Random(seed))
        found, search = solve(state, "win"), search_of(state)
        is_sure = bool(found.at_least) and wins_any_shuffle(state, found.line)
        kinds.add((found.verdict, search.refutes(state.flips_left), is_sure))
    assert kinds == {
        ("winnable", False, True),
        ("winnable", False, False),
        ("unwinnable", False, False),
        ("unwinnable", True, False),
    }
