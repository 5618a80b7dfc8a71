"""Move ordering: the promising ways to finish a turn, each with the net's value of its end."""

cimport cython
from libc.stdlib cimport free, realloc
from libc.string cimport memset

from ...engine.core.bitboard cimport DECK, DIAMONDS, count, worth
from ...engine.core.makemove cimport apply_payment
from ...engine.core.movegen cimport MAX_MOVES, MAX_PLAYS, cards_of, list_turns
from ...engine.core.position cimport tavern_card
from ...engine.core.rng cimport mix
from .features cimport (
    MAX_FEATURES,
    FeatureContext,
    card_features,
    closing_features,
    fight_features,
    last_seat,
    tavern_features,
)
from .network cimport add_rows, score_rows
from .simd cimport Row

cdef enum:
    CARDS_IN_SIGHT = 8  # Of the Tavern, for diversity.

cdef Row NOTHING
memset(&NOTHING, 0, sizeof(Row))

cdef struct TavernSum:
    Row total
    FeatureContext context
    u64 diversity


cdef void sum_tavern(Net net, const Position *position, TavernSum *tavern) noexcept nogil:
    cdef int rows[MAX_FEATURES]
    cdef int depth
    add_rows(net, &tavern.total, &NOTHING, rows, tavern_features(position, &tavern.context, rows))
    tavern.diversity = position.size
    for depth in range(min(position.size, CARDS_IN_SIGHT)):
        tavern.diversity = tavern.diversity << 6 | tavern_card(position, depth)


cdef inline u64 hand_key(u64 hand, u64 telling) noexcept nogil:
    return hand & telling | <u64>count(hand & ~telling) << 56


cdef inline u64 diversity_key(
    const Setup *setup, const Position *position, const FeatureContext *context, u64 tavern,
    u64 telling
) noexcept nogil:
    """Of all but the hand that pays."""
    cdef int payer = last_seat(setup, position)
    cdef int seat
    cdef u64 fight = (
        position.enemies | context.health << 4 | context.attack << 12 | position.seat << 20
        | position.yielded << 22 | position.flips << 26
    )
    cdef u64 diversity = mix(mix(tavern) + fight)
    for seat in range(setup.players):
        if seat != payer:
            diversity = mix(diversity + hand_key(position.hands[seat], telling))
    return diversity


cdef int make_room(MovePicker picker) except -1 nogil:
    cdef Turn *turns
    if picker.found + MAX_MOVES > picker.room:
        turns = <Turn *>realloc(picker.turns, 2 * (picker.room + MAX_MOVES) * sizeof(Turn))
        if not turns:
            raise MemoryError
        picker.turns, picker.room = turns, 2 * (picker.room + MAX_MOVES)
    return 0


cdef inline void put_likeliest_first(Move *payments, int found) noexcept nogil:
    cdef int least = 1 << 30
    cdef int i
    cdef u64 paid
    for i in range(found):
        paid = cards_of(payments[i])
        least = min(least, (worth(paid) + 3 * count(paid) + 4 * count(paid & DIAMONDS)) << 10 | i)
    payments[0], payments[least & 1023] = payments[least & 1023], payments[0]


cdef int add_endings(
    MovePicker picker, const Setup *setup, Position *played, TavernSum *tavern, Turn *turn
) except -1 nogil:
    """Add `turn` once for each payment, or once if nothing is owed. It changes `played`."""
    cdef Move payments[MAX_MOVES]
    cdef int on[MAX_FEATURES]
    cdef int off[MAX_FEATURES]
    cdef FeatureContext context = tavern.context
    cdef Row shared
    cdef u64 hand, paid, diversity
    cdef int hand_worth, on_count, off_count, i
    cdef int found = 1
    cdef bint needs_cards
    payments[0] = NO_MOVE
    if played.paying:
        found = picker.payments.fill(setup, played, payments)
        if not found:
            return 0
        put_likeliest_first(payments, found)
        apply_payment(setup, played, 0)
    make_room(picker)
    picker.scored += 1
    add_rows(picker.net, &shared, &tavern.total, on, fight_features(setup, played, &context, on))
    hand = played.hands[last_seat(setup, played)]
    hand_worth = worth(hand)
    diversity = diversity_key(setup, played, &context, tavern.diversity, picker.telling)
    needs_cards = setup.players == 1 and played.flips == setup.flips
    for i in range(found):
        paid = cards_of(payments[i])
        if needs_cards and paid == hand:
            continue
        on_count = closing_features(setup, played, &context, paid, hand_worth - worth(paid), on)
        off_count = card_features(setup, &context, paid, setup.players - 1, off)
        turn.score = score_rows(
            picker.net, &shared, on, on_count, off, off_count, played.enemies, context.health
        )
        picker.scored += 1
        if turn.score >= picker.floor:
            turn.payment = payments[i]
            turn.diversity = diversity + hand_key(hand ^ paid, picker.telling)
            picker.turns[picker.found] = turn[0]
            picker.found += 1
            picker.floor = max(picker.floor, turn.score - picker.spread)
        elif i == 0 and turn.score + picker.margin < picker.floor:
            break
    return 0


cdef int add_flips_and_endings(
    MovePicker picker, const Setup *setup, Position *played, TavernSum *tavern, Turn turn
) except -1 nogil:
    cdef Position flipped
    cdef TavernSum shorter
    cdef bint may_flip = played.paying and played.flips < setup.flips
    if may_flip:
        flipped = played[0]
    add_endings(picker, setup, played, tavern, &turn)
    if may_flip:
        apply_flip(setup, &flipped)
        sum_tavern(picker.net, &flipped, &shorter)
        turn.flips_after += 1
        add_flips_and_endings(picker, setup, &flipped, &shorter, turn)
    return 0


cdef int add_plays(
    MovePicker picker, const Setup *setup, const Position *position, int target, Turn turn
) except -1 nogil:
    cdef Move plays[MAX_PLAYS]
    cdef Position played
    cdef TavernSum before, after
    cdef TavernSum *tavern
    cdef int i
    sum_tavern(picker.net, position, &before)
    for i in range(list_turns(setup, position, plays) - 1, -1, -1):  # Strong plays lift the floor.
        turn.play = plays[i]
        played = position[0]
        apply_move(setup, &played, plays[i])
        if played.enemies <= target:
            make_room(picker)
            turn.score = WINNING_SCORE
            picker.turns[picker.found] = turn
            picker.found += 1
            continue
        tavern = &before
        if (
            played.size != position.size or played.heals != position.heals
            or played.enemies != position.enemies
        ):
            tavern = &after
            sum_tavern(picker.net, &played, tavern)
        add_flips_and_endings(picker, setup, &played, tavern, turn)
    return 0


@cython.final
cdef class MovePicker:
    """Lists turns into one buffer, which each call reuses.

    Hands that differ only in cards outside `telling` get the same diversity key.
    """

    def __init__(self, Net net not None, Payments payments not None, int margin, u64 telling=DECK):
        self.margin, self.telling = margin, telling
        self.net = net
        self.payments = payments

    def __dealloc__(self):
        free(self.turns)

    cdef int fill(self, const Setup *setup, const Position *position, int target) except -1 nogil:
        """List the turns of a position with over `target` enemies, and return how many.

        A turn that leaves `target` enemies has WINNING_SCORE. The list is not complete, so it
        proves nothing: turns that score below `floor` are left out, and so is every payment of
        a play whose likeliest one falls short of `floor` by more than `margin`.
        """
        cdef Position start = position[0]
        cdef TavernSum tavern
        cdef Turn turn
        memset(&turn, 0, sizeof(Turn))
        self.found = self.scored = 0
        if start.paying:
            sum_tavern(self.net, &start, &tavern)
            add_flips_and_endings(self, setup, &start, &tavern, turn)
            return self.found
        add_plays(self, setup, &start, target, turn)
        while start.flips < setup.flips:
            apply_flip(setup, &start)
            turn.flips_before += 1
            add_plays(self, setup, &start, target, turn)
        return self.found
