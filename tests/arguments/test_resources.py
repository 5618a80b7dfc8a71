"""The argument for the resource bound and the immunity bound, step by step."""

from dataclasses import replace
from functools import cache

from hypothesis import assume

from regicide import Game
from regicide.engine.cards import Card
from regicide.engine.official.state import replaced
from tests import model
from tests.arguments.inspecting import in_order, inspector_of, mask, plain, sampled
from tests.arguments.positions import any_position, random_cards, random_line, random_short_hand
from tests.strategies import random_drought


def best_plays(rules, cards, gain, most_plays):
    """The most that some plays gain together, if no card is in two."""

    @cache
    def best(cards, left):
        plays = model.plays_from(rules, cards) if left else ()
        return max([0, *(gain(p) + best(cards - p, left - 1) for p in plays if gain(p))])

    return best(cards, most_plays)


def power_of(suit, play):
    return model.worth(play) if any(card[-1] == suit for card in play) else 0


@sampled(10)
def test_no_plays_gain_more_than_the_bound_allows(random):
    state, cards = any_position(random), random_cards(random)
    inspector, rules = inspector_of(state), plain(state).rules
    for play in model.plays_from(rules, cards):
        for card in play:
            assert model.worth(play) <= inspector.power_with(Card(card).number, mask(cards))
    doubled = best_plays(rules, cards, lambda play: power_of("C", play), len(cards))
    assert doubled <= inspector.most_doubled(mask(cards))
    plays, attack = random.randint(0, 4), random.randint(1, 25)
    shielded = best_plays(rules, cards, lambda play: min(power_of("S", play), attack), plays)
    assert shielded <= inspector.most_shielded(mask(cards), plays, attack)


@sampled(20)
def test_no_line_draws_more_than_the_bound_allows(random):
    """Until a royal of Diamonds falls, which the bound deals with apart."""
    state = random_drought(random)
    state = replaced(state, flips=state.options.flips)
    root, most = plain(state), inspector_of(state).most_drawn()
    for _ in range(0 if most is None else 5):
        before, drawn = root, 0
        for _, position in random_line(random, root, 12):
            new = model.held(position) - model.held(before)
            assert new <= {*root.tavern[:most], *root.castle}
            assert (drawn := drawn + len(new)) <= most
            if position.castle != before.castle and before.castle[0][-1] == "D":
                break
            before = position


def least_spent(root, spared):
    """By trying every line: the least worth of what is played and paid. None if no line wins."""

    @cache
    def least(p):
        if len(p.castle) == spared:
            return 0
        if least.cache_info().currsize > 1500:
            raise model.TooLargeError
        costs = (
            model.worth(set(move.split()) & set(model.CARDS)) + rest
            for move in model.legal_moves(p)
            if (rest := least(model.apply(p, move))) is not None
        )
        return min(costs, default=None)

    try:
        return least(root)
    except model.TooLargeError:
        assume(False)


@sampled(4)
def test_no_line_spends_less_than_the_least_cost(random):
    state = random_short_hand(random, draws=False)
    for spared in range(state.enemies):
        if (spent := least_spent(plain(state), spared)) is not None:
            cards = mask(model.held(plain(state)))
            assert inspector_of(state, spared).least_cost(cards) <= spent


def tightened(random, state, spared):
    """Ever harder positions that can still be won: with fewer cards, then with less damage."""
    for card in random.sample(held := in_order(model.held(plain(state))), len(held)):
        hands = [[other for other in hand if other != card] for hand in state.hands]
        poorer = replaced(state, hands=hands, discard=[*state.discard, Card(card)])
        if least_spent(plain(poorer), spared) is not None:
            yield (state := poorer)
    for damage in reversed(range(state.damage)):
        if least_spent(plain(harder := replaced(state, damage=damage)), spared) is not None:
            yield harder


@sampled(2)
def test_it_allows_a_hand_that_is_only_just_enough(random):
    state = random_short_hand(random, draws=True)
    for spared in range(state.enemies):
        if least_spent(plain(state), spared) is not None:
            for position in (state, *tightened(random, state, spared)):
                assert not inspector_of(position, spared).fails_resource_bound()
            return


def before_diamonds(random):
    """The first enemies, and maybe all, are of Diamonds."""
    state = random_short_hand(random, draws=True)
    cards = {*state.castle, *state.discard}
    first = [card for card in map(Card, ("JD", "QD")[: random.randint(1, 2)]) if card in cards]
    castle = [*first, *(card for card in state.castle if card not in first)][:3]
    options = replace(state.options, jesters=random.choice([state.options.jesters] * 3 + [1]))
    options = options if state.players == 1 else state.options
    return replaced(state, options, castle=castle, discard=in_order(cards - {*castle}))


@sampled(3)
def test_the_immunity_bound_allows_a_hand_that_is_only_just_enough(random):
    state = before_diamonds(random)
    for spared in range(state.enemies):
        if least_spent(plain(state), spared) is not None:
            for position in (state, *tightened(random, state, spared)):
                assert not inspector_of(position, spared).fails_immunity_bound()
            return


@sampled(5)
def test_nothing_is_drawn_where_the_immunity_bound_says_so(random):
    state = before_diamonds(random)
    if inspector_of(state).fails_immunity_bound():
        for _, position in random_line(random, root := plain(state), 12):
            assert model.held(position) <= model.held(root)
            assert position.castle[0][-1] == "D"


def test_the_immunity_bound_cuts_what_the_resource_bound_cannot():
    game = Game.parse("jesters: 0\nhand: 9D 10D 10H\ntavern: 2D\ncastle: QD KD\ndiscard: rest")
    inspector = inspector_of(game.state)
    assert (inspector.fails_resource_bound(), inspector.fails_immunity_bound()) == (False, True)
