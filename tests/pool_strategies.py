"""Pool games and endgames for Hypothesis."""

from random import Random

from hypothesis import strategies as st

from regicide.engine.game import Game
from tests.pool_model import CARDS, VALUES


def pool_tables(largest_hand=5):
    return st.fixed_dictionaries(
        {
            "players": st.integers(1, 4),
            "health": st.integers(1, 200),
            "hand_size": st.integers(1, largest_hand),
            "health_bonus": st.integers(-9, 20),
            "shuffled_court": st.booleans(),
            "individual_hands": st.booleans(),
            "deck_out": st.sampled_from(["continue", "lose"]),
        }
    )


def pool_endgame(seed, most_cards=6):
    """Small enough to try every move, with about as much health in the court as the cards deal."""
    random = Random(seed)
    seats, hand_size = random.choice([(1, 1), (1, 2), (1, 2), (1, 3), (2, 1), (2, 2)])
    cards = random.sample(CARDS[:40], random.randint(seats * hand_size + 1, most_cards))
    court = random.sample(CARDS[40:52], random.randint(2, 3 if hand_size == 3 else 4))
    share = sum(VALUES[card] for card in cards) / len(court)
    bonus = random.choice([0, 0, 10, -5])
    full = {royal: VALUES[royal] + bonus for royal in court}
    left = {r: min(full[r], max(1, round(share * random.uniform(0.2, 1.5)))) for r in court}
    return Game.from_dict(
        {
            "rules": "pool",
            "players": seats,
            "individual_hands": seats > 1,
            "hand_size": hand_size,
            "health_bonus": bonus,
            "deck_out": random.choice(["continue", "continue", "continue", "lose"]),
            "court": court,
            "wounds": {royal: full[royal] - left[royal] for royal in court},
            "hands": [cards[seat * hand_size :][:hand_size] for seat in range(seats)],
            "tavern": cards[seats * hand_size :],
            "discard": "rest",
            "health": random.randint(1, 14 * len(cards) // hand_size),
            "seat": random.randint(1, seats),
        }
    ).state


def pool_endgames(most_cards=6):
    return st.integers(0, 2**32).map(lambda seed: pool_endgame(seed, most_cards))
