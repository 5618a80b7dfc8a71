# What a search is asked: can play from `root` get down to `target` enemies at all, or in time?
# And the fewest turns that it could take, whatever is in the Tavern.

cimport cython

from ...engine.core.bitboard cimport ACES, bit, count, highest, lowest, u64, value
from ...engine.core.board cimport Layout
from ...engine.core.position cimport MAX_ENEMIES, Position, Setup

cdef enum:
    MAX_POOLED_PLAYS = 384  # From the whole deck: 52 singles, 198 pairs with Aces, and the sets.

cdef struct EnemyBounds:
    # Facts about one enemy that hold whatever cards are drawn.
    u64 killers  # Any play that defeats it from full health is led by one of these.
    u64 castle  # It, and the enemies behind it.
    int hardest_hit  # Of any one play against it.
    int slow_turns  # The fewest turns that it takes if one play does not do.
    int health_behind  # Of the later enemies that must be defeated.
    int turns_behind  # The fewest turns for those.


@cython.final
cdef class Problem:
    cdef Layout layout  # Keeps alive the heal orders that `setup` points to.
    cdef Setup setup  # With only the flips that the problem allows.
    cdef Position root
    cdef readonly int target
    cdef bint has_jesters  # As cards.
    cdef EnemyBounds bounds_of[MAX_ENEMIES + 1]  # Indexed by the number of enemies left.


cdef inline u64 low_cards(const Setup *setup) noexcept nogil:
    """The Aces, and the ranks that form sets: 2 to 5 at a standard table."""
    return bit(4 * max(setup.combo_ranks, 1)) - 1


cdef inline int hit_led_by(const Setup *setup, int card, u64 cards, u64 doubling) noexcept nogil:
    """No play from `cards` deals more, if `card` is its doubling Club, or else its highest card."""
    cdef int power = value(card) + (cards & ACES != 0)
    if bit(card) & ACES & doubling:
        power = value(highest(cards)) + 1
    elif bit(card) & low_cards(setup) & ~ACES:
        power = max(power, min(setup.combo_limit, value(card) * count(cards & ACES << (card & ~3))))
    return 2 * power if bit(card) & doubling else power


cdef inline int hardest_hit(const Setup *setup, u64 cards, u64 doubling) noexcept nogil:
    """No play from `cards`, which has no Jester, deals more."""
    cdef u64 clubs = cards & doubling
    cdef u64 leaders
    cdef int hardest = 0
    if not cards:
        return 0
    # A low card may do better than a higher one: in a set, or as the Ace that doubles.
    leaders = bit(highest(cards)) | bit(highest(clubs or cards))
    leaders |= (clubs if value(highest(cards)) >= setup.combo_limit else cards) & low_cards(setup)
    while leaders:
        hardest = max(hardest, hit_led_by(setup, lowest(leaders), cards, doubling))
        leaders &= leaders - 1
    return hardest


cdef inline int turns_needed(Problem problem, int enemies, int damage) noexcept nogil:
    """Each enemy takes at least its health over the hardest hit that it could ever be dealt."""
    cdef const EnemyBounds *bounds = &problem.bounds_of[enemies]
    cdef int health = problem.setup.castle[enemies].health - damage
    return bounds.turns_behind + (
        1 if health <= bounds.hardest_hit else (health - 1) // bounds.hardest_hit + 1
    )


cdef inline int fewest_turns(Problem problem, const Position *position) noexcept nogil:
    return turns_needed(problem, position.enemies, position.damage)
