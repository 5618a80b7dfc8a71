# A game in compiled form: what is fixed (Setup), what changes (Position), and what is derived.

from .bitboard cimport CARD_COUNT, JESTERS, SPADES, u32, u64, u8

cdef enum:
    MAX_PLAYERS = 4
    MAX_ENEMIES = 12
    TAVERN_ROOM = 56  # The whole deck, rounded up to whole words.
    READY_HEALS = 24  # More than a usual game has; later orders are worked out when asked for.

cdef enum Yielding:
    STANDARD_YIELDS
    NO_YIELDS
    FREE_YIELDS
    CONSECUTIVE_YIELDS

cdef struct HealOrder:
    u32 heal
    u8 cards[CARD_COUNT]
    u8 places[CARD_COUNT]  # The inverse of `cards`.

cdef struct Enemy:
    u64 suit  # Every card of its suit.
    int card
    int health
    int attack

cdef struct Setup:
    int players
    int hand_size
    int flips  # Allowed in the whole game.
    Yielding yielding
    bint overpay
    int combo_limit  # The most that cards of one rank, played together, may be worth.
    int companion_limit  # The most that the card played with an Ace may be worth.
    int combo_ranks  # The ranks from 1 (the Twos) up to, not including, this one have a pair.
    u64 companions  # The cards within `companion_limit`.
    u8 kept_marks  # The other seats' yield marks that outlast a play: all bits, or none.
    Enemy castle[MAX_ENEMIES + 1]  # Indexed by the number of enemies left, so 0 is unused.
    u64 key
    u32 first_ready
    u32 ready_count
    HealOrder ready[READY_HEALS]  # The orders of the heals from `first_ready` on.
    int listed_count
    HealOrder *listed  # The orders that the game spells out.

cdef struct Position:
    u64 hands[MAX_PLAYERS]
    u64 discard
    u64 table
    u8 tavern[TAVERN_ROOM]  # Bottom card first; zero above the top card.
    u32 heals
    u8 size  # Of the Tavern.
    u8 enemies  # Left, the current one included.
    u8 damage
    u8 shield
    u8 seat  # From 0.
    u8 paying
    u8 yielded  # One bit for each seat.
    u8 flips  # Used.
    # Not part of the position: how play since some chosen start depends on heal orders.
    u8 healed  # Cards at the bottom of the Tavern that those heals put there.
    u8 dug  # Set when a draw wants more than the Tavern holds above them.
    u8 drew_healed  # Set when one of them is drawn.


cdef inline const Enemy *enemy_of(const Setup *setup, const Position *position) noexcept nogil:
    return &setup.castle[position.enemies]


cdef inline u64 blocked_suit(const Setup *setup, const Position *position) noexcept nogil:
    """The cards whose power the enemy is immune to."""
    return 0 if position.table & JESTERS else enemy_of(setup, position).suit


cdef inline int attack_of(const Setup *setup, const Position *position) noexcept nogil:
    cdef int attack = enemy_of(setup, position).attack
    if blocked_suit(setup, position) != SPADES:
        attack -= position.shield
    return attack if attack > 0 else 0


cdef inline int health_left(const Setup *setup, const Position *position) noexcept nogil:
    return enemy_of(setup, position).health - position.damage


cdef inline int tavern_card(const Position *position, int depth) noexcept nogil:
    """The card under `depth` others."""
    return position.tavern[position.size - 1 - depth]


cdef inline u64 all_hands(const Position *position) noexcept nogil:
    return position.hands[0] | position.hands[1] | position.hands[2] | position.hands[3]


cdef inline void forget_heals(Position *position) noexcept nogil:
    """Make this position the start from which `healed`, `dug` and `drew_healed` count."""
    position.healed = position.dug = position.drew_healed = 0
