"""The argument for the turns that each enemy takes, step by step."""

from functools import cache

from hypothesis import assume

from regicide import Options
from regicide.engine.cards import ROYALS
from regicide.engine.official.state import arranged_state
from regicide.engine.official.validation import cards_in_game
from tests import model
from tests.arguments.coarse_model import play_of
from tests.arguments.inspecting import cards_in, inspector_of, mask, plain, sampled
from tests.arguments.positions import any_position, random_cards
from tests.strategies import random_limits

CLUBS = mask(model.CARDS[:52:4])


def hit(rules, cards, immune_to=None):
    return play_of(rules, cards, immune_to).hit


def random_castle(random):
    """Any order of royals, at any strength. The bound knows nothing of the other cards."""
    options = Options(
        random.choice([1, 1, 2]),
        jesters=random.choice([0, 0, 0, 1]),
        health_bonus=random.choice([0, 0, random.randint(-15, 5), random.randint(-15, 40)]),
        **random_limits(random),
    )
    castle = random.sample(ROYALS, random.choice([3, 4, 6, 9, 12]))
    cards = [card for card in cards_in_game(options) if card not in castle]
    hands = [[card] for card in random.sample(cards, options.players)]
    discard = [card for card in cards if [card] not in hands]
    return arranged_state(options, hands=hands, tavern=[], castle=castle, discard=discard)


@sampled(20)
def test_no_play_beats_the_hardest_hit(random):
    state, cards = any_position(random), random_cards(random)
    inspector, rules = inspector_of(state), plain(state).rules
    for immune_to, doubling in (("C", 0), (None, CLUBS)):
        hits = [hit(rules, play, immune_to) for play in model.plays_from(rules, cards)]
        assert max(hits) <= inspector.hardest_hit(mask(cards), doubling)


def first_plays(root, at):
    """Against the enemy `at` places behind the current one. Only a flip fetches the one before."""
    absent = root.castle[at - (not model.flips_left(root)) :]
    return model.plays_from(root.rules, set(model.CARDS[:52]) - set(absent))


def kills(root, at):
    enemy = root.castle[at]
    health = model.full_health(root.rules, enemy)
    return [play for play in first_plays(root, at) if hit(root.rules, play, enemy[-1]) >= health]


@sampled(2)
def test_every_play_that_defeats_an_unhurt_enemy_has_a_killer(random):
    state = random_castle(random)
    inspector, root = inspector_of(state), plain(state)
    for at in range(1, state.enemies):
        killers = cards_in(inspector.killers(state.enemies - at))
        assert all(play & killers for play in kills(root, at))


def fewest_turns_behind(root, spared):
    """In a game where every card is at hand, but for those of the two latest one-play kills.

    Those of the latest are in the discards. Those of the one before are back only if the latest
    both healed and drew. With a flip left, any card is.
    """
    rules, last = root.rules, len(root.castle) - spared
    quick = {at: kills(root, at) for at in range(1, last)}

    @cache
    def slowly(at):
        enemy, cards = root.castle[at], set(model.CARDS[:52]) - set(root.castle[at:])
        immune_to = enemy[-1] if rules.players == 1 else None
        hardest = max(hit(rules, play, immune_to) for play in model.plays_from(rules, cards))
        return max(2, -(-model.full_health(rules, enemy) // hardest))

    @cache
    def fewest(at, latest, gone):
        if at == last:
            return 0
        if fewest.cache_info().currsize > 3000:
            raise model.TooLargeError
        best = slowly(at) + fewest(at + 1, frozenset(), frozenset())
        for play in quick[at]:
            if best > last - at and (model.flips_left(root) or not play & gone):
                effect = play_of(rules, play, root.castle[at][-1])
                away = play if effect.heals and effect.draws else play | latest
                best = min(best, 1 + fewest(at + 1, play, away))
        return best

    return fewest(1, frozenset(), frozenset())


@sampled(4)
def test_the_turns_for_later_enemies_are_at_most_the_plain_models(random):
    state = random_castle(random)
    spared = max(state.enemies - random.randint(2, 5), 0)
    root = plain(state)
    try:
        fewest = fewest_turns_behind(root, spared)
    except model.TooLargeError:
        assume(False)
    last_breath = model.full_health(root.rules, root.castle[0]) - 1
    assert inspector_of(state, spared).turns_needed(state.enemies, last_breath) <= 1 + fewest


@sampled(2)
def test_the_current_enemy_takes_no_more_than_its_hardest_hits(random):
    state = random_castle(random)
    inspector, root = inspector_of(state, state.enemies - 1), plain(state)
    plays = model.plays_from(root.rules, set(model.CARDS[:52]) - set(root.castle))
    immune_to = model.immune_to(root) if root.rules.players == 1 else None
    hardest = max(hit(root.rules, play, immune_to) for play in plays)
    for health in range(1, (full := model.full_health(root.rules, root.castle[0])) + 1):
        assert inspector.turns_needed(state.enemies, full - health) <= -(-health // hardest)
