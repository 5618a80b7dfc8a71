"""Positions for the tests of arguments. The aimed ones lean to where a bound has least to spare."""

from regicide import Game, Options
from regicide.engine.cards import ROYALS
from regicide.engine.official.state import arranged_state
from regicide.engine.official.validation import cards_in_game
from tests import model
from tests.strategies import random_drought, random_endgame, random_limits, random_showdown


def random_line(random, position, most_moves):
    """In the plain model: each move, with the position that it leads to."""
    for _ in range(most_moves):
        if moves := model.legal_moves(position):
            move = random.choice(moves)
            yield move, (position := model.apply(position, move))


def played_on(random, state, most_moves):
    """A position that is not over, up to so many random moves later."""
    for _ in range(random.randint(0, most_moves)):
        moves = state.legal_moves()
        children = map(state.apply, random.sample(moves, min(len(moves), 4)))
        state = next((child for child in children if child.status == "playing"), state)
    return state


def random_midgame(random):
    """From a deal, with gentle enemies, so that random play goes on for long."""
    table = {
        "attack_bonus": random.choice([0, -4, -7, -9]),
        "health_bonus": random.choice([0, 0, -10]),
        "overpay": random.random() < 0.1,
        **random_limits(random),
    }
    deal = Game.from_seed(random.getrandbits(32), random.choice([1, 1, 1, 2, 3, 4]), **table)
    return played_on(random, deal.state, 30)


def random_wounded(random):
    """A wounded enemy before two of one immunity, whose killers are not yet in hand.

    What must be drawn or healed for those two must be so now, and a kill would end the chance.
    """
    options = Options(1, jesters=0, hand_size=random.randint(2, 8), **random_limits(random))
    suit = random.choice("DDHHCS")
    behind = random.sample([royal for royal in ROYALS[4:] if royal.suit == suit], 2)
    enemy = random.choice([royal for royal in ROYALS if royal.suit != suit])
    cards = [card for card in cards_in_game(options) if card not in (enemy, *behind)]
    strong = [card for card in cards if card.rank in ("A", "Q", "K")]
    weak = [card for card in cards if card not in strong]
    hand = random.sample(weak, options.hand_size)
    tavern = random.sample([card for card in weak if card not in hand], random.randint(0, 6))
    tavern += random.sample(strong, random.randint(0, 4))
    return arranged_state(
        options,
        hands=[hand],
        tavern=tavern,
        castle=[enemy, *behind],
        discard=[card for card in cards if card not in (*hand, *tavern)],
        damage=2 * enemy.value - random.randint(1, 19),
        shield=random.choice([0, 20]),
        key=random.getrandbits(64),
        heal_orders={0: random.sample(strong, 6)},
    )


def random_healing(random):
    """Hearts and Diamonds over a Tavern that is nearly empty, so that healed cards soon come."""
    players = random.choice([1, 1, 1, 2, 3])
    options = Options(
        players,
        jesters=random.choice([0, 0, 0, 1]),
        hand_size=random.randint(2, 6 // players),
        health_bonus=random.choice([-10, 0, 0]),
        attack_bonus=random.choice([-10, -9, -7, -5]),
        overpay=random.random() < 0.1,
    )
    castle = random.sample(ROYALS[: random.choice([4, 8])], random.randint(2, 4))
    cards = [card for card in cards_in_game(options) if card not in castle]
    cards.sort(key=lambda card: random.random() ** (4 if card.suit in ("D", "H") else 1))
    hands = [[cards.pop(0) for _ in range(options.hand_size)] for _ in range(players)]
    tavern = [cards.pop(0) for _ in range(random.choice([0, 0, 1, 3]))]
    # With most cards on the table, a heal has few to choose from, and takes those just paid.
    pile = random.choice([0, 2, 5, 10, len(cards)])
    return arranged_state(
        options,
        hands=hands,
        tavern=tavern,
        castle=castle,
        discard=cards[:pile],
        table=cards[pile:],
        key=random.getrandbits(64),
    )


def random_short_hand(random, draws):
    """Weak enemies, no flips, and a hand of a few cards. With `draws`, one or two are Diamonds."""
    players = random.choice([1, 1, 1, 2, 3])
    options = Options(
        players,
        jesters=random.choice([0, 1]) if players > 1 else 0,
        hand_size=random.randint(2, 6 // players),
        health_bonus=random.randint(-15, -5),
        attack_bonus=random.randint(-10, -3),
        yielding=random.choice(["standard", "never"]),
        **random_limits(random),
    )
    castle = random.sample(ROYALS[: random.choice([4, 4, 8])], random.randint(1, 4))
    cards = [card for card in cards_in_game(options) if card not in castle]
    cards.sort(key=lambda card: random.random() ** (3 if card.is_jester or card.value < 4 else 1))
    diamonds = [card for card in cards if card.suit == "D"]
    others = [card for card in cards if card.suit != "D"]
    held = [diamonds.pop(0) for _ in range(draws * random.choice([1, 1, 2]))]
    held += [others.pop(0) for _ in range(players * options.hand_size - len(held))]
    random.shuffle(held)
    random.shuffle(others)
    tavern = [others.pop(0) for _ in range(random.randint(0, 8))] + diamonds[:1]
    return arranged_state(
        options,
        hands=[held[seat::players] for seat in range(players)],
        tavern=tavern,
        castle=castle,
        discard=others + diamonds[1:],
        damage=random.randint(0, 4),
        shield=random.choice([0, 0, 2]),
    )


def random_last_draw(random):
    """Solo, with nothing to pay: weak cards, and a strong one where a draw may only just reach.

    That is at the bottom of a short Tavern, on top of the first heal, or in a wounded Jack.
    """
    options = Options(
        1,
        jesters=0,
        hand_size=random.choice([1, 2, 2, 3, 4]),
        attack_bonus=-10,
        health_bonus=random.choice([-10, 0, 40]),
    )
    castle = random.sample(ROYALS[:4], random.randint(1, 3))
    cards = [card for card in cards_in_game(options) if card not in castle]
    weak, strong = cards[: random.choice([8, 12, 20])], random.sample(cards[-8:], 2)
    weak.sort(key=lambda card: random.random() ** (3 if card.suit in ("D", "H") else 1))
    hand = [weak.pop(0) for _ in range(options.hand_size)]
    tavern = random.sample(weak, random.randint(0, 4)) + strong[: random.randint(0, 1)]
    return arranged_state(
        options,
        hands=[hand],
        tavern=tavern,
        castle=castle,
        discard=[card for card in cards if card not in (*hand, *tavern)],
        damage=random.choice([0, 20 + options.health_bonus - random.randint(1, 5)]),
        heal_orders={0: strong[1:]},
    )


def random_cards(random):
    """One to seven cards with no Jester, often low ones that go together."""
    return frozenset(
        random.sample(model.CARDS[: random.choice([12, 20, 52])], random.randint(1, 7))
    )


def small_position(random):
    makers = (random_endgame, random_showdown, random_drought, random_wounded)
    return played_on(random, random.choice(makers)(random), random.choice([0, 0, 3]))


def any_position(random):
    return random_midgame(random) if random.random() < 0.25 else small_position(random)


def random_small(random):
    """A position that the plain models can search, and how many enemies may be left."""
    makers = (small_position, random_healing, random_healing, random_last_draw)
    start = random.choice([*makers, lambda random: random_short_hand(random, 0)])(random)
    return start, random.choice([0, start.enemies - 1, max(start.enemies - 2, 0)])
