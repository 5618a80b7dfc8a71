"""Games and look-alike positions, for the tests of views, real tables and the fair player."""

import random

from hypothesis import strategies as st

from regicide import Game
from regicide.engine.cards import DECK
from regicide.engine.official.state import board_of, replaced
from tests.strategies import tables


@st.composite
def played_games(draw, **fixed):
    """A seeded game after some random moves. Weak enemies make many of them last."""
    table = draw(tables()) | draw(st.sampled_from([{}, {"health_bonus": -12, "attack_bonus": -8}]))
    table |= fixed
    game = Game.from_seed(draw(st.integers(0, 10**6)), **table)
    rng = random.Random(draw(st.integers(0, 10**6)))
    state, moves = game.state, []
    for _ in range(rng.randrange(60)):
        if legal := state.legal_moves():
            moves.append(rng.choice(legal))
            state = state.apply(moves[-1])
    return game.play(*moves)


def with_hidden_cards_shuffled(state, seat, rng):
    """Another state that looks the same from `seat`, made without the code under test."""
    others = [hand for who, hand in enumerate(state.hands, 1) if who != seat]
    hidden = [*state.castle[1:], *state.tavern, *sum(others, ())]
    rng.shuffle(hidden)

    def take(rank):
        return hidden.pop(next(at for at, card in enumerate(hidden) if card.rank == rank))

    castle = [*state.castle[:1], *(take(card.rank) for card in state.castle[1:])]
    hands = [
        hand if who == seat else [hidden.pop() for _ in hand]
        for who, hand in enumerate(state.hands, 1)
    ]
    return replaced(state, hands=hands, tavern=hidden, castle=castle, key=rng.getrandbits(64))


def at_a_real_table(game, seats):
    """The file of a seeded game, as written by someone who sees the hands of `seats`."""
    start = game.start
    hands = [
        list(hand) if seat in seats else [f"?x{len(hand)}"]
        for seat, hand in enumerate(start.hands, 1)
    ]
    moves = []
    for before, move, after in zip(game.states, game.moves, game.states[1:], strict=False):
        order = [DECK[number] for number in board_of(before).heal_order(before.heals)]
        healed = [card for card in order if card in before.discard]
        held = {card for seat in seats for card in after.hands[seat - 1]}
        drawn = [card for card in (*before.tavern, *healed) if card in held]
        turned_up = 0 < after.enemies < before.enemies
        moves.append(
            move
            + (f" draw {' '.join(drawn)}" if drawn else "")
            + f" reveal {after.enemy}" * turned_up
        )
    position = {"hands": hands, "tavern": ["?"], "enemy": start.enemy, "moves": moves}
    return {**start.options.to_dict(), **position}
