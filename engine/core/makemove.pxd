# Making a move: what a legal move does to a position.

from libc.string cimport memmove

from .bitboard cimport CLUBS, DIAMONDS, HEARTS, SPADES, bit, count, lowest, u64, worth
from .deal cimport heal_order
from .movegen cimport FLIP, JEST, PAY, PLAY, Kind, Move, cards_of, kind_of, named_seat
from .position cimport Enemy, HealOrder, Position, Setup, attack_of, blocked_suit, enemy_of


cdef inline int seat_after(const Setup *setup, int seat) noexcept nogil:
    return 0 if seat + 1 == setup.players else seat + 1


cdef inline int take_from_tavern(Position *position, int wanted) noexcept nogil:
    """How many of the `wanted` cards the Tavern has. The caller then draws exactly those."""
    if wanted > position.size - position.healed:
        position.dug = True
        position.drew_healed |= position.healed > 0
        wanted = min(wanted, position.size)
        position.healed = position.size - wanted
    return wanted


cdef inline void draw_card(Position *position, int seat) noexcept nogil:
    position.size -= 1
    position.hands[seat] |= bit(position.tavern[position.size])
    position.tavern[position.size] = 0


cdef inline void draw_round(const Setup *setup, Position *position, int wanted) noexcept nogil:
    cdef int room = setup.players * setup.hand_size
    cdef int seat
    for seat in range(setup.players):
        room -= count(position.hands[seat])
    wanted = take_from_tavern(position, min(wanted, room))
    seat = position.seat
    while wanted:
        if count(position.hands[seat]) < setup.hand_size:
            draw_card(position, seat)
            wanted -= 1
        seat = seat_after(setup, seat)


cdef inline void heal(const Setup *setup, Position *position, int wanted) noexcept nogil:
    cdef HealOrder spare
    cdef const HealOrder *order = heal_order(setup, position.heals, &spare)
    cdef u64 rest = position.discard
    cdef u64 places = 0
    cdef int slot, card
    wanted = min(wanted, count(rest))
    while rest:
        places |= bit(order.places[lowest(rest)])
        rest &= rest - 1
    memmove(position.tavern + wanted, position.tavern, position.size)
    for slot in range(wanted - 1, -1, -1):
        card = order.cards[lowest(places)]
        places &= places - 1
        position.tavern[slot] = card
        position.discard ^= bit(card)
    position.size += wanted
    position.healed += wanted
    position.heals += 1


cdef inline int damage_of(u64 cards, u64 blocked) noexcept nogil:
    return worth(cards) << (cards & CLUBS & ~blocked != 0)


cdef inline void defeat(Position *position, const Enemy *enemy) noexcept nogil:
    if position.damage == enemy.health:
        position.tavern[position.size] = enemy.card
        position.size += 1
    else:
        position.discard |= bit(enemy.card)
    position.discard |= position.table
    position.table = position.damage = position.shield = 0
    position.enemies -= 1


cdef inline void enemy_attacks(const Setup *setup, Position *position) noexcept nogil:
    if attack_of(setup, position):
        position.paying = True
    else:
        position.seat = seat_after(setup, position.seat)


cdef inline void apply_play(const Setup *setup, Position *position, u64 cards) noexcept nogil:
    cdef u64 blocked = blocked_suit(setup, position)
    cdef int power = worth(cards)
    position.hands[position.seat] ^= cards
    position.table |= cards
    position.yielded &= setup.kept_marks & ~(1 << position.seat)
    if cards & HEARTS & ~blocked and position.discard:
        heal(setup, position, power)
    if cards & DIAMONDS & ~blocked:
        draw_round(setup, position, power)
    if cards & SPADES:
        position.shield += power
    position.damage += damage_of(cards, blocked)
    if position.damage >= enemy_of(setup, position).health:
        defeat(position, enemy_of(setup, position))
    else:
        enemy_attacks(setup, position)


cdef inline void apply_payment(const Setup *setup, Position *position, u64 cards) noexcept nogil:
    position.hands[position.seat] ^= cards
    position.discard |= cards
    position.paying = False
    position.seat = seat_after(setup, position.seat)


cdef inline void apply_flip(const Setup *setup, Position *position) noexcept nogil:
    position.discard |= position.hands[0]
    position.hands[0] = 0
    position.flips += 1
    draw_round(setup, position, setup.hand_size)


cdef inline void apply_move(const Setup *setup, Position *position, Move move) noexcept nogil:
    cdef Kind kind = kind_of(move)
    if kind == PAY:
        apply_payment(setup, position, cards_of(move))
    elif kind == PLAY:
        apply_play(setup, position, move)
    elif kind == FLIP:
        apply_flip(setup, position)
    elif kind == JEST:
        position.hands[position.seat] ^= cards_of(move)
        position.table |= cards_of(move)
        position.yielded &= setup.kept_marks & ~(1 << position.seat)
        position.seat = named_seat(move)
    else:
        position.yielded |= 1 << position.seat
        enemy_attacks(setup, position)
