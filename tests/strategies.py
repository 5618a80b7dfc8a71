"""Hypothesis strategies for tables, games and small endgames."""

from hypothesis import strategies as st

from regicide import Game, Options
from regicide.engine.cards import ROYALS
from regicide.engine.official.state import arranged_state, replaced
from regicide.engine.official.validation import cards_in_game

seeds = st.integers(0, 2**64 - 1)


def tables(hand_sizes=None):
    """Keywords for `Game.from_seed`, over the whole range of every option."""
    return st.fixed_dictionaries(
        {"players": st.integers(1, 4)},
        optional={
            "jesters": st.integers(0, 2),
            "hand_size": st.integers(1, 10) if hand_sizes is None else hand_sizes,
            "health_bonus": st.integers(-15, 40),
            "attack_bonus": st.integers(-10, 20),
            "yielding": st.sampled_from(["standard", "never", "free", "consecutive"]),
            "overpay": st.booleans(),
            "combo_limit": st.integers(0, 20),
            "companion_limit": st.integers(0, 20),
        },
    )


@st.composite
def played_states(draw, most_moves=40, hand_sizes=None):
    """A position that random play reaches."""
    state = Game.from_seed(draw(seeds), **draw(tables(hand_sizes))).state
    random = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(0, most_moves))):
        if moves := state.legal_moves():
            state = state.apply(random.choice(moves))
    return state


def random_limits(random):
    return {
        "combo_limit": random.choice([10, 10, 10, 20, 20, random.randint(0, 20)]),
        "companion_limit": random.choice([20, 20, 20, random.randint(0, 20)]),
    }


def random_endgame(random):
    """A position with few cards in play, so that every line can be tried."""
    players = random.choice([1, 1, 1, 2, 2, 3, 4])
    options = Options(
        players,
        jesters=random.choice([0, 0, 1, 2]),
        hand_size=random.randint(1, {1: 5, 2: 3, 3: 2, 4: 2}[players]),
        health_bonus=random.choice([-15, -15, -12, -10, -5, 0, 5]),
        attack_bonus=random.choice([-10, -10, -8, -7, -5, 0, 2]),
        yielding=random.choice(["standard", "standard", "never", "free", "consecutive"]),
        overpay=random.random() < 0.2,
        **random_limits(random),
    )
    castle = random.sample(ROYALS[: random.choice([4, 8, 12])], random.randint(1, 4))
    cards = [card for card in cards_in_game(options) if card not in castle]
    # The cards taken first lean to those that make the rules hard: Jesters, Aces and Diamonds.
    cards.sort(
        key=lambda card: (
            random.random()
            ** (4 if card.is_jester else 1.6 if card.rank == "A" or card.suit == "D" else 1)
        )
    )
    if options.combo_limit > 10:  # Keep ranks together, so that the larger sets turn up.
        order = [card.rank for card in cards]
        cards.sort(key=lambda card: order.index(card.rank) + 3 * random.random())

    def take(most):
        return [cards.pop(0) for _ in range(random.choice([most, random.randint(0, most)]))]

    hands = [take(options.hand_size) for _ in range(players)]
    tavern = take(random.randint(0, 7))
    table = take(random.choice([0, 0, 0, 2]))
    fresh = random.random() < 0.6
    state = arranged_state(
        options,
        hands=hands,
        tavern=tavern,
        castle=castle,
        table=table,
        discard=cards,
        damage=0 if fresh else random.randint(0, 4),
        shield=0 if fresh else random.randint(0, 6),
        flips=random.randint(0, options.flips) if random.random() < 0.3 else 0,
        seat=random.randint(1, players),
        yielded=[seat for seat in range(1, players + 1) if random.random() < 0.2],
        heals=random.choice([0, 3, 500]),
        key=random.getrandbits(64),
        heal_orders={0: random.sample(cards, 3)} if random.random() < 0.2 else {},
    )
    return replaced(state, step="pay") if state.attack and random.random() < 0.15 else state


endgames = st.randoms(use_true_random=True).map(random_endgame)


def random_drought(random):
    """Fuller hands with two Diamonds at most, over a Tavern whose top may have none."""
    players = random.choice([1, 2, 2, 3, 3, 4])
    options = Options(
        players,
        jesters=random.choice([0, 0, 0, 1] if players == 1 else [0, 1, 2]),
        hand_size=random.randint(2, {1: 8, 2: 5, 3: 3, 4: 3}[players]),
        health_bonus=random.choice([-15, -12, -10, -8, -5, 0]),
        attack_bonus=random.choice([-10, -8, -7, -5, -3, 0]),
        yielding=random.choice(
            ["standard", "standard", "standard", "never", "free", "consecutive"]
        ),
        overpay=random.random() < 0.15,
        **random_limits(random),
    )
    castle = random.sample(ROYALS[: random.choice([4, 4, 8])], random.randint(2, 4))
    cards = [card for card in cards_in_game(options) if card not in castle]
    cards.sort(
        key=lambda card: random.random() ** (6 if card.is_jester else 40 / (card.value + 25))
    )
    diamonds = [card for card in cards if card.suit == "D"]
    plain = [card for card in cards if card.suit != "D"]
    held = [diamonds.pop(0) for _ in range(random.choice([0, 1, 1, 1, 2]))]
    held += [plain.pop(0) for _ in range(players * options.hand_size - random.randint(2, 3))]
    random.shuffle(held)
    tavern = [plain.pop(0) for _ in range(random.randint(0, 12))] + diamonds[:2]
    return arranged_state(
        options,
        hands=[held[seat::players] for seat in range(players)],
        tavern=tavern,
        castle=castle,
        discard=plain + diamonds[2:],
        seat=random.randint(1, players),
        yielded=[seat for seat in range(1, players + 1) if random.random() < 0.4],
        key=random.getrandbits(64),
    )


droughts = st.randoms(use_true_random=True).map(random_drought)


def random_showdown(random):
    """Royals, Aces and Clubs in hand, with flips left and a tiny Tavern: cards soon come back."""
    players = random.choice([1, 1, 1, 1, 2, 3])
    options = Options(
        players,
        jesters=random.choice([0, 0, 1, 2]),
        hand_size=random.randint(2, {1: 6, 2: 3, 3: 2}[players]),
        health_bonus=random.choice([0, 0, 0, -9, -10, -15]),
        attack_bonus=random.choice([0, -5, -8, -10, -10]),
        yielding=random.choice(["standard", "standard", "free", "consecutive"]),
        overpay=random.random() < 0.1,
        **random_limits(random),
    )
    castle = random.sample(ROYALS, random.randint(2, 4))
    cards = [card for card in cards_in_game(options) if card not in castle]

    def strong_first():
        def appeal(card):
            is_strong = card in ROYALS or card.rank == "A" or card.is_jester
            return (5 if is_strong else 1) * (2 if card.suit in ("C", "D", "H") else 1)

        return sorted(cards, key=lambda card: -(random.random() ** (1 / appeal(card))))

    cards = strong_first()
    hands = [[cards.pop(0) for _ in range(options.hand_size)] for _ in range(players)]
    tavern = [cards.pop(0) for _ in range(random.choice([0, 0, 1, 2, 4]))]
    # Cards on the table leave a short discard pile, which one heal can take whole.
    table = [card for card in cards[random.randint(0, 6) :] if not card.is_jester]
    table = table if random.random() < 0.3 else []
    cards = [card for card in cards if card not in table]
    return arranged_state(
        options,
        hands=hands,
        tavern=tavern,
        castle=castle,
        table=table,
        discard=cards,
        damage=random.choice([0, 0, 4]),
        key=random.getrandbits(64),
        heal_orders={heal: [*castle, *hands[0], *cards[:4]][:: 1 + heal] for heal in range(2)}
        if random.random() < 0.5
        else {},
    )


showdowns = st.randoms(use_true_random=True).map(random_showdown)
