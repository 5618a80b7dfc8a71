# What a search is asked: can play from `root` get down to `target` enemies at all, or in time?
# And two quick proofs that it cannot. Neither looks at the Tavern, so each is a blind failure.

cimport cython

from regicide.engine._board cimport Layout
from regicide.engine._cardsets cimport ACES, CLUBS, JESTERS, highest, u64, value, worth
from regicide.engine._position cimport (
    MAX_ENEMIES,
    Position,
    Setup,
    all_hands,
    attack_of,
    health_left,
)
from regicide.solver._fingerprint cimport is_dry


@cython.final
cdef class Question:
    cdef Layout layout  # Keeps alive the heal orders that `setup` points to.
    cdef Setup setup  # With only the flips that the question allows.
    cdef Position root
    cdef readonly int target
    # Indexed by the number of enemies left. They hold whatever cards are drawn.
    cdef int health_behind[MAX_ENEMIES + 1]  # Of the later enemies that must be defeated.
    cdef int hardest_hit[MAX_ENEMIES + 1]  # Of any one play against this enemy.
    cdef int turns_behind[MAX_ENEMIES + 1]  # The fewest turns for the later enemies.
    cdef u64 killers[MAX_ENEMIES + 1]  # Any play that defeats it from full health has one of these.


cdef inline int fewest_turns(Question question, const Position *position) noexcept nogil:
    """Each enemy takes at least its health over the hardest hit that it could ever be dealt."""
    return (
        (health_left(&question.setup, position) - 1) // question.hardest_hit[position.enemies] + 1
        + question.turns_behind[position.enemies]
    )


cdef inline bint is_spent(Question question, const Position *position) noexcept nogil:
    """Whether the hands can never be refilled, and cannot deal the damage still to go.

    A card deals its value, and as much again if it is played with a Club. That doubles the Clubs,
    the Aces, the cards that form sets (2 to 5), and one other card beside the Ace of Clubs.
    """
    cdef u64 cards, doubled
    cdef int damage
    if not is_dry(&question.setup, position):
        return False
    cards = all_hands(position) & ~JESTERS
    damage = worth(cards)
    if position.paying:
        damage -= attack_of(&question.setup, position)
    if cards & CLUBS:
        doubled = cards & (CLUBS | 0xFFFFFULL)
        damage += min(
            damage, worth(doubled) + (value(highest(cards)) if cards & CLUBS & ACES else 0)
        )
    damage -= question.health_behind[position.enemies]
    return damage < health_left(&question.setup, position)
