"""Determinization for rollouts: made-up deals that fit a view."""

from ...engine.core.bitboard cimport bit, count
from ...engine.core.board cimport Board
from ...engine.core.deal cimport make_enemy
from ...engine.core.rng cimport next_number
from ...engine.hidden.determinization cimport fill_slots, read_slots

from ...engine.hidden.view import determinized, information_set_in
from ...engine.official.state import board_of


cdef class Deals:
    """Holds one deal at a time. Which deals come depends on nothing but the view."""

    def __init__(self, view):
        cdef Board board = board_of(determinized(view))
        self.setup, self.position = board.layout.setup, board.position
        self.setup.ready_count = self.setup.listed_count = 0
        self.setup.overpay = False  # Later in a trial, needless payments are not worth the time.
        self.health_bonus, self.attack_bonus = view.options.health_bonus, view.options.attack_bonus
        self.discards = count(self.position.discard)
        for seat in range(MAX_PLAYERS):
            self.hand_sizes[seat] = count(self.position.hands[seat])
        read_slots(information_set_in(view).slots, &self.slots)

    def appraise(self, tuple plan, int deals, bint briefly=False):
        self.generator = APPRAISAL_SEED
        return self.trials([plan], deals)[0]

    cdef void redeal(self) noexcept:
        """Draw new hidden cards."""
        fill_slots(&self.slots, &self.generator, self.cards)
        self.lay_out()

    cdef void rotate(self, int steps) noexcept:
        """Move the cards round within each run of like slots, by one of `steps` in a full turn.

        This is stratified sampling: in a full turn every card comes near the top about as often.
        """
        cdef u8 run[CARD_COUNT]
        cdef int start = 0
        cdef int size, stride, i
        while start < self.slots.size:
            size = 0
            while (
                start + size < self.slots.size
                and self.slots.could_be[start + size] == self.slots.could_be[start]
            ):
                run[size] = self.cards[start + size]
                size += 1
            stride = max(1, (size + steps // 2) // steps)
            for i in range(size):
                self.cards[start + i] = run[(i + stride) % size]
            start += size
        self.lay_out()

    cdef void lay_out(self) noexcept:
        cdef const u8 *cards = self.cards
        cdef Position *position = &self.position
        cdef int slot = 0
        cdef int i, seat
        self.setup.key = next_number(&self.generator)
        for i in range(position.size - 1, -1, -1):
            position.tavern[i] = cards[slot]
            slot += 1
        for i in range(position.enemies, 0, -1):
            make_enemy(&self.setup.castle[i], cards[slot], self.health_bonus, self.attack_bonus)
            slot += 1
        position.discard = take(cards, &slot, self.discards)
        for seat in range(self.setup.players):
            position.hands[seat] = take(cards, &slot, self.hand_sizes[seat])
        self.recall(cards)

    cdef void recall(self, const u8 *cards) noexcept:
        """Put cards that the view cannot tell apart in one batch."""
        cdef Belief *belief = &self.belief
        cdef u64 own = self.position.hands[self.position.seat]
        cdef int first_held = self.position.size + self.position.enemies + self.discards
        cdef int place, slot, batch
        cdef int largest = 0
        belief.size = belief.batches[0] = belief.could_be[0] = belief.pool = 0
        for slot in range(first_held - self.discards, first_held):
            if count(self.slots.could_be[slot]) > 1:
                belief.pool |= self.slots.could_be[slot]
        for place in range(self.slots.size):
            slot = self.slots.narrowest_first[place] if self.setup.players == 1 else place
            if self.position.size <= slot < first_held or own & bit(cards[slot]):
                continue
            batch = 0
            while batch < belief.size and belief.could_be[batch] != self.slots.could_be[slot]:
                batch += 1
            if batch == belief.size:
                belief.could_be[batch], belief.batches[batch] = self.slots.could_be[slot], 0
                belief.size += 1
            belief.batches[batch] |= bit(cards[slot])
            if count(belief.batches[batch]) > count(belief.batches[largest]):
                largest = batch
        belief.unseen_heals = belief.pool != 0
        for batch in range(belief.size):
            belief.unseen_heals |= belief.could_be[batch] != belief.batches[batch]
        # The mover's hand is hidden from its partners, so it hides among the most cards.
        belief.batches[largest] |= own
        belief.size = max(belief.size, <int>(own != 0))


cdef u64 take(const u8 *cards, int *slot, int size) noexcept:
    cdef u64 pile = 0
    for _ in range(size):
        pile |= bit(cards[slot[0]])
        slot[0] += 1
    return pile
