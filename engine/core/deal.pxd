# Setting up a game: the castle, heal orders, and the deal that a seed stands for.

from libc.string cimport memset

from .bitboard cimport CARD_COUNT, CLUBS, FIRST_JESTER, FIRST_ROYAL, bit, u32, u64, u8
from .position cimport MAX_ENEMIES, Enemy, HealOrder, Position, Setup
from .rng cimport next_number, shuffle


cdef inline void make_enemy(
    Enemy *enemy, int card, int health_bonus, int attack_bonus
) noexcept nogil:
    cdef int tier = (card - FIRST_ROYAL) >> 2
    enemy.card = card
    enemy.suit = CLUBS << (card & 3)
    enemy.health = 20 + 10 * tier + health_bonus
    enemy.attack = 10 + 5 * tier + attack_bonus


cdef inline void index_order(HealOrder *order) noexcept nogil:
    cdef int place
    for place in range(CARD_COUNT):
        order.places[order.cards[place]] = place


cdef inline void keyed_order(u64 key, u32 heal, HealOrder *order) noexcept nogil:
    cdef u64 seeder = key + heal
    cdef u64 generator = next_number(&seeder)
    cdef int card
    for card in range(CARD_COUNT):
        order.cards[card] = card
    shuffle(&generator, order.cards, CARD_COUNT)
    order.heal = heal
    index_order(order)


cdef inline const HealOrder *heal_order(
    const Setup *setup, u32 heal, HealOrder *spare
) noexcept nogil:
    """The order of a heal. It is written to `spare` if the setup does not hold it."""
    cdef int i
    if heal - setup.first_ready < setup.ready_count:
        return &setup.ready[heal - setup.first_ready]
    for i in range(setup.listed_count):
        if setup.listed[i].heal == heal:
            return &setup.listed[i]
    keyed_order(setup.key, heal, spare)
    return spare


cdef inline void prepare_heals(Setup *setup, u32 first, u32 how_many) noexcept nogil:
    """Work out up to READY_HEALS orders ahead. Call it whenever the key changes."""
    cdef HealOrder spare
    cdef u32 i
    setup.ready_count = 0
    for i in range(how_many):
        setup.ready[i] = heal_order(setup, first + i, &spare)[0]
    setup.first_ready = first
    setup.ready_count = how_many


cdef inline void deal(
    Setup *setup, Position *position, u64 seed, int jesters, int health_bonus, int attack_bonus
) noexcept nogil:
    """Fill in the castle, the key and the first position. The table options are already set."""
    cdef u8 royals[MAX_ENEMIES]
    cdef u8 deck[CARD_COUNT]
    cdef int i
    cdef int size = FIRST_ROYAL + (jesters if setup.players > 1 else 0)
    cdef int held = setup.players * setup.hand_size
    for i in range(MAX_ENEMIES):
        royals[i] = FIRST_ROYAL + i
    for i in range(0, MAX_ENEMIES, 4):
        shuffle(&seed, royals + i, 4)
    for i in range(MAX_ENEMIES):
        make_enemy(&setup.castle[MAX_ENEMIES - i], royals[i], health_bonus, attack_bonus)
    for i in range(size):
        deck[i] = i if i < FIRST_ROYAL else i - FIRST_ROYAL + FIRST_JESTER
    shuffle(&seed, deck, size)
    setup.key = next_number(&seed)

    memset(position, 0, sizeof(Position))
    position.enemies = MAX_ENEMIES
    position.size = size - held
    for i in range(held):
        position.hands[i // setup.hand_size] |= bit(deck[i])
    for i in range(held, size):
        position.tavern[size - 1 - i] = deck[i]
