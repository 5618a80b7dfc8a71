"""Tries moves on made-up deals that fit a view."""

cimport cython

from ...engine.core.bitboard cimport CARD_COUNT, bit, count, u64, u8
from ...engine.core.board cimport Board
from ...engine.core.deal cimport make_enemy
from ...engine.core.movegen cimport MAX_MOVES, Move, list_moves
from ...engine.core.position cimport MAX_PLAYERS, Position, Setup
from ...engine.core.rng cimport next_number
from ...engine.hidden.determinization cimport SlotSets, fill_slots, read_slots
from .belief cimport Belief, SeatBelief, look, play_and_remember
from .features cimport Features
from .network cimport CERTAIN, FairNet
from .policy cimport Choice, best_of, chance_of, odds_after

from ...engine.official.state import board_of
from ...engine.hidden.view import information_set_in, determinized

SURE = CERTAIN


@cython.final
cdef class Rollouts:
    """Chances are whole numbers, from 0 to SURE. They depend on nothing but the view."""

    cdef FairNet net
    cdef SlotSets slots
    cdef int discards
    cdef int hand_sizes[MAX_PLAYERS]
    cdef int health_bonus, attack_bonus
    cdef u64 generator
    cdef Setup setup
    cdef Position position
    cdef Belief belief
    cdef readonly long long nodes

    def __cinit__(self, FairNet net not None, view):
        cdef Board board = board_of(determinized(view))
        knowledge = information_set_in(view)
        self.net, self.setup, self.position = net, board.layout.setup, board.position
        self.setup.ready_count = self.setup.listed_count = 0
        self.setup.overpay = False  # Later in a trial, needless payments are not worth the time.
        self.health_bonus, self.attack_bonus = view.options.health_bonus, view.options.attack_bonus
        self.discards = count(self.position.discard)
        for seat in range(MAX_PLAYERS):
            self.hand_sizes[seat] = count(self.position.hands[seat])
        read_slots(knowledge.slots, &self.slots)

    def priors(self, list moves, int deals):
        """The net's own chance for each legal move, as a mean over some deals."""
        cdef SeatBelief seen
        cdef Features features
        cdef int odds
        totals = [0] * len(moves)
        for _ in range(deals):
            self.redeal()
            look(&self.setup, &self.position, &self.belief, &seen)
            for i, move in enumerate(moves):
                odds = odds_after(self.net, &self.setup, &self.position, &seen, move, &features)
                totals[i] += chance_of(self.net, odds)
        self.nodes += deals * len(moves)
        return [total // deals for total in totals]

    def trials(self, list moves, int deals, int horizon):
        """For each legal move, what `play_on` makes of it on each of the same new deals."""
        cdef Move move
        cdef int chance
        results = [[] for _ in moves]
        for _ in range(deals):
            self.redeal()
            for i, move in enumerate(moves):
                with nogil:
                    chance = self.play_on(move, horizon)
                results[i].append(chance)
        return results

    cdef int play_on(self, Move first, int horizon) noexcept nogil:
        """The chance that the mover sees `horizon` decisions of its own after `first`.

        Until then every seat plays by instinct, from what it would see of this deal.
        """
        cdef Position position = self.position
        cdef Belief belief = self.belief
        cdef Choice choice = Choice(first, 0)
        cdef Move moves[MAX_MOVES]
        cdef SeatBelief seen
        cdef int found
        while horizon:
            play_and_remember(&self.setup, &position, &belief, choice.move)
            found = list_moves(&self.setup, &position, moves)
            if not found:
                return 0 if position.enemies else CERTAIN
            look(&self.setup, &position, &belief, &seen)
            choice = best_of(self.net, &self.setup, &position, &seen, moves, found)
            horizon -= position.seat == self.position.seat
            self.nodes += found
        return chance_of(self.net, choice.odds)

    cdef void redeal(self) noexcept:
        """Draw new hidden cards. Slots are in the order Tavern, castle, discard pile, hands."""
        cdef u8 cards[CARD_COUNT]
        cdef Position *position = &self.position
        cdef int slot = 0
        cdef int i, seat
        fill_slots(&self.slots, &self.generator, cards)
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
        cdef u64 kinds[CARD_COUNT]
        cdef int first_held = self.position.size + self.position.enemies + self.discards
        cdef int slot, batch
        cdef int largest = 0
        belief.size = belief.batches[0] = 0
        for slot in range(self.slots.size):
            if self.position.size <= slot < first_held or own & bit(cards[slot]):
                continue
            batch = 0
            while batch < belief.size and kinds[batch] != self.slots.could_be[slot]:
                batch += 1
            if batch == belief.size:
                kinds[batch], belief.batches[batch] = self.slots.could_be[slot], 0
                belief.size += 1
            belief.batches[batch] |= bit(cards[slot])
            if count(belief.batches[batch]) > count(belief.batches[largest]):
                largest = batch
        # The mover's hand is hidden from its partners, so it hides among the most cards.
        belief.batches[largest] |= own
        belief.size = max(belief.size, <int>(own != 0))


cdef u64 take(const u8 *cards, int *slot, int size) noexcept:
    cdef u64 pile = 0
    for _ in range(size):
        pile |= bit(cards[slot[0]])
        slot[0] += 1
    return pile
