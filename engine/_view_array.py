"""A view as numbers. People's trained agents depend on the layout, so it never changes."""

from typing import TYPE_CHECKING

from regicide.engine._cards import DECK
from regicide.engine._knowledge import CASTLE, DISCARD, TAVERN, Knowledge
from regicide.engine._options import Yielding
from regicide.engine._slots import chances, numbers_in
from regicide.engine._state import State, Step

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_SEATS, _PLANES, _COUNTERS = 4, 10, 32
ARRAY_SIZE = _PLANES * len(DECK) + _COUNTERS


def as_array(knowledge: Knowledge, seat: int, stand_in: State) -> "NDArray[np.float32]":
    """Ten planes that give each card's chance of being in a place, then the counters."""
    import numpy as np

    options = knowledge.options
    # From this seat round the table; 0 stands for a chair that nobody sits on.
    seats = [(seat - 1 + turn) % options.players + 1 for turn in range(options.players)]
    seats += [0] * (_SEATS - options.players)
    hands = [knowledge.pile(DISCARD + who) if who else () for who in seats]
    tavern, castle, discard = map(knowledge.pile, (TAVERN, CASTLE, DISCARD))

    planes = np.zeros((_PLANES, len(DECK)))
    by_slot = chances(knowledge.slots)
    piles = (*hands, tavern[:1], tavern[1:], castle[:1], castle[1:], discard)
    for plane, pile in zip(planes, piles, strict=False):
        for mask in set(pile):
            for number, chance in by_slot[mask].items():
                plane[number] += pile.count(mask) * chance
    planes[-1, numbers_in(knowledge.table)] = 1

    counters = [
        *map(len, hands),
        *(who == knowledge.seat for who in seats),
        *(who in knowledge.yielded for who in seats),
        *(len(tavern), len(castle), len(discard)),
        *(stand_in.health, stand_in.attack, knowledge.damage, knowledge.shield, stand_in.immune),
        *(knowledge.step is Step.PAY, stand_in.flips_left, knowledge.heals, seat),
        *(options.players, options.jesters, options.hand_size),
        *(options.health_bonus, options.attack_bonus, options.overpay),
        *(options.yielding is Yielding.NEVER, options.yielding is Yielding.FREE),
    ]
    return np.concatenate([planes.ravel().clip(0, 1), counters], dtype=np.float32)
