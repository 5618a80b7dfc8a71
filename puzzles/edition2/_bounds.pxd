# An admissible bound: whether the cards within reach can still deal the damage that is asked for.

from ...engine.core.bitboard cimport (
    ACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    JESTERS,
    bit,
    count,
    highest,
    lowest,
    u64,
    value,
)
from ...engine.core.makemove cimport seat_after
from ...engine.core.position cimport (
    Position,
    Setup,
    all_hands,
    blocked_suit,
    health_left,
    tavern_card,
)

cdef enum:
    MOST_CARDS_SUMMED = 12  # With more the sum is slow, and seldom short.

cdef struct Task:
    int left  # The enemies that may be left.
    int spare  # The health that the last enemy to be defeated may keep: less than its full health.


cdef inline bint is_done(const Setup *setup, const Position *position, Task task) noexcept nogil:
    return position.enemies <= task.left or (
        position.enemies == task.left + 1 and health_left(setup, position) <= task.spare
    )


cdef inline int strongest(const Setup *setup, u64 cards, u64 suit) noexcept nogil:
    """No play from `cards` that holds a card of `suit` is worth more."""
    cdef u64 group
    cdef int best, rank
    cards &= ~JESTERS
    if not cards & suit:
        return 0
    best = value(highest(cards if cards & ACES & suit else cards & suit)) + (cards & ACES != 0)
    for rank in range(1, setup.combo_ranks if best < setup.combo_limit else 0):
        group = cards & ACES << 4 * rank
        if group & suit:
            best = max(best, min(setup.combo_limit, value(4 * rank) * count(group)))
    return best


cdef inline int hardest_hit(const Setup *setup, u64 cards, u64 blocked) noexcept nogil:
    return max(strongest(setup, cards, cards), 2 * strongest(setup, cards, CLUBS & ~blocked))


cdef inline int most_damage(const Setup *setup, u64 cards, int plays) noexcept nogil:
    """No `plays` plays that use each of `cards` at most once deal more."""
    cdef int total = 2 * count(cards & ACES)
    cdef int hit, best, card, chosen
    cdef u64 rest, group
    cards &= ~JESTERS
    if cards & ACES & CLUBS:
        total += value(highest(cards))  # It doubles one card.
    cards &= ~ACES
    while plays and cards:
        best = chosen = 0
        rest = cards
        while rest:
            card = lowest(rest)
            rest &= rest - 1
            hit = value(card) << (bit(card) & CLUBS != 0)
            if card >> 2 < setup.combo_ranks:
                # A set stands for one of its cards. Its Club goes first, so the rest are plain.
                group = cards & ACES << (card & ~3)
                hit = min(setup.combo_limit, value(card) * count(group))
                hit <<= bit(card) & CLUBS != 0
            if hit > best:
                best, chosen = hit, card
        total += best
        cards ^= bit(chosen)
        plays -= 1
    return total


cdef inline bint is_hopeless(
    const Setup *setup, const Position *position, Task task, int turns
) noexcept nogil:
    """With no flips only a Diamond draws, and the last play's draw comes too late."""
    cdef int seat = seat_after(setup, position.seat) if position.paying else position.seat
    cdef u64 hand = position.hands[seat]
    cdef u64 reach = all_hands(position)
    cdef u64 blocked = blocked_suit(setup, position)
    cdef int kills = position.enemies - task.left
    cdef int health = health_left(setup, position) - (task.spare if kills == 1 else 0)
    cdef int first = hardest_hit(setup, hand, blocked)
    cdef int room = setup.players * setup.hand_size
    cdef int depth = 0
    cdef int needed, hit, total, more, i

    # 1. Each enemy takes a turn, and the next play comes from the next hand.
    if turns < kills or turns == kills and health > first:
        return True
    if turns == 1:
        return False

    # 2. The cards that can be drawn in time: Tavern cards, recruited royals, and healed cards.
    if turns == 2:
        depth = min(room, strongest(setup, hand, DIAMONDS & ~blocked))
    elif reach & DIAMONDS:
        depth = (turns - 1) * room
        for i in range(task.left + 2, position.enemies + 1):
            reach |= bit(setup.castle[i].card)
    for i in range(min(depth, position.size)):
        reach |= bit(tavern_card(position, i))
    cdef bint recycles = depth > position.size and reach & HEARTS != 0
    if recycles:
        reach |= position.discard | position.table

    # 3. The hits that each enemy takes.
    hit = max(1, hardest_hit(setup, reach, 0))
    needed = 1 + (max(0, health - first) + hit - 1) // hit
    total = health
    for i in range(task.left + 1, position.enemies):
        more = setup.castle[i].health - (task.spare if i == task.left + 1 else 0)
        needed += (more + hit - 1) // hit
        total += more
    if needed > turns:
        return True

    # 4. The damage of all plays together, unless a card can be played twice.
    if recycles or count(reach) > MOST_CARDS_SUMMED:
        return False
    return total > first + most_damage(setup, reach, turns - 1)
