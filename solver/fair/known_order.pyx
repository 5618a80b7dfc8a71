"""Perfect-information Monte Carlo, for a player who sees every card but no heal's order.

Each trial draws a new key, and looks some turns ahead with a beam search on the open-card net.
"""

cimport cython
from libc.stdint cimport int32_t

from ...engine.core.bitboard cimport u64
from ...engine.core.board cimport Board
from ...engine.core.deal cimport prepare_heals
from ...engine.core.makemove cimport apply_move
from ...engine.core.movegen cimport FLIP, Move, make_move
from ...engine.core.position cimport Position, Setup, forget_heals
from ...engine.core.rng cimport next_number
from ..nets.movepick cimport NO_FLOOR, WINNING_SCORE, MovePicker, Turn, apply_turn
from ..nets.network cimport SCORE_UNIT, Net
from ..nets.payments cimport Payments
from .deals cimport APPRAISAL_SEED
from .network cimport CERTAIN

from ...engine.official.state import board_of

cdef enum:
    WIDEST = 128
    DEEPEST = 80  # Turns.
    CASTLE_HEALTH = 360
    DEPTH = 6  # Turns that a trial looks ahead.
    NARROWEST = 2
    GROWTH = 8
    EASY = 85  # A line that the net rates this many hundredths needs no wider beam.
    PATIENCE = 6  # An appraisal gives up a medal once so many shuffles have all missed it.

# The widths of an appraisal's beams, and in thousandths what a win by each is worth. A win that is
# hard to find is less likely to be played.
cdef tuple EFFORTS = ((1, 999), (6, 970), (48, 900))

cdef struct Step:
    Turn turn
    int parent


@cython.final
cdef class KnownOrderRollouts:
    """See `Rollouts` in racing.py. The state's key and listed heal orders are never read."""

    cdef MovePicker picker
    cdef Setup setup
    cdef Position position
    cdef int flips_allowed
    cdef int width
    cdef bint looks_ahead
    cdef u64 generator
    cdef Position beams[2][WIDEST]
    cdef Step steps[DEEPEST][WIDEST]  # Each row is sorted, best first.
    cdef int depth  # Of the latest search.
    cdef readonly long long nodes
    cdef readonly list openings  # The first move of each win of the latest appraisal.

    def __init__(self, Net net not None, state, bint looks_ahead=True):
        cdef Board board = board_of(state)
        self.setup, self.position = board.layout.setup, board.position
        self.setup.listed_count = 0
        self.flips_allowed, self.looks_ahead = self.setup.flips, looks_ahead
        forget_heals(&self.position)
        self.picker = MovePicker(net, Payments(), SCORE_UNIT // 50)
        self.picker.spread = SCORE_UNIT * 12 // 100
        self.width = NARROWEST
        self.reshuffle()

    def plans(self, list moves):
        """Also sets the width of the trials: no wider than it takes to find a good line."""
        found = {move: self.value(move, 1, 1) for move in moves}
        if self.looks_ahead and len(moves) > 1:
            self.setup.flips = self.position.flips
            while self.rating(&self.position, self.width, DEPTH) < CERTAIN // 100 * EASY:
                if self.width * GROWTH > WIDEST:
                    break
                self.width *= GROWTH
            if self.depth:
                first = self.line()[0]
                found[first] = max(found[first], self.value(first, self.width, DEPTH))
        return [((move,), value) for move, value in found.items()]

    def trials(self, list plans, int deals):
        results = [[] for _ in plans]
        for _ in range(deals):
            self.reshuffle()
            for (move,), found in zip(plans, results):
                found.append(self.value(move, self.width, DEPTH))
        return results

    def appraise(self, tuple plan, int deals, bint briefly=False):
        """Each shuffle is searched to the end, so no value exceeds the share that can be won."""
        cdef Position start
        cdef int flips, value
        self.generator, self.openings = APPRAISAL_SEED, []
        results, wins = [], [0, 0, 0]
        for deal in range(deals):
            self.reshuffle()
            start, value, values = self.position, 0, []
            for move in plan:
                apply_move(&self.setup, &start, move)
            for flips in range(3):
                self.setup.flips = flips
                if not value and start.flips <= flips <= self.flips_allowed:
                    if wins[flips] or deal < PATIENCE:
                        value = self.win_from(&start, EFFORTS[:2] if briefly else EFFORTS)
                wins[flips] += value > 0
                values.append(value or <int>(start.flips <= flips))
            results.append(tuple(values))
        return results

    def sure_win(self, int flips, int width):
        """A win with at most `flips` in all that draws no card of its own heals, or None."""
        self.setup.flips = min(flips, self.flips_allowed)
        if self.search(&self.position, min(width, WIDEST), DEEPEST, True) == WINNING_SCORE:
            return self.line()
        return None

    cdef int win_from(self, const Position *start, tuple efforts) except -1:
        if not start.enemies:
            return CERTAIN
        for width, worth in efforts:
            if self.search(start, width, DEEPEST, False) == WINNING_SCORE:
                self.openings.append(self.line()[0])
                return CERTAIN // 1000 * worth
        return 0

    cdef void reshuffle(self) noexcept:
        # Counting heals from 0 keeps the advice the same however many there have been.
        self.position.heals = 0
        self.setup.key = next_number(&self.generator)
        prepare_heals(&self.setup, 0, 4)

    cdef tuple value(self, Move move, int width, int depth):
        cdef Position after = self.position
        cdef int rating = 0
        cdef int flips
        apply_move(&self.setup, &after, move)
        ratings = []
        for flips in range(3):
            if after.flips <= flips <= self.flips_allowed and rating < CERTAIN // 100 * 97:
                self.setup.flips = flips
                rating = max(rating, self.rating(&after, width, depth))
                width = min(width, NARROWEST)  # Flips make the way wide.
            ratings.append(rating)
        return tuple(ratings)

    cdef int rating(self, const Position *start, int width, int depth) except -1:
        """The net's values are costs, and a loss here and now has the greatest."""
        cdef long long score = self.search(start, width, depth, False)
        cdef long long worst = self.cost_of_loss(&self.position) + SCORE_UNIT // 50
        if score == WINNING_SCORE:
            return CERTAIN - CERTAIN // 1000 * (start.enemies > 0)  # It may have been a lucky key.
        if score == NO_FLOOR:
            return self.depth  # A loss, and the later the better.
        return max(DEEPEST, min(CERTAIN + CERTAIN * score // worst, CERTAIN - CERTAIN // 500))

    cdef int cost_of_loss(self, const Position *position) noexcept:
        cdef int health = -position.damage
        cdef int enemies
        for enemies in range(1, position.enemies + 1):
            health += self.setup.castle[enemies].health
        return SCORE_UNIT * 3 // 10 + SCORE_UNIT * min(health, CASTLE_HEALTH) // CASTLE_HEALTH

    cdef int32_t search(
        self, const Position *start, int width, int depth, bint heal_proof
    ) except? -1 nogil:
        """The best score after `depth` turns, or NO_FLOOR if every line in the beam has lost."""
        cdef Position *beam = self.beams[0]
        cdef Position *grown = self.beams[1]
        cdef Position after
        cdef Step *row
        cdef const Turn *turn
        cdef int size = 1
        cdef int kept, parent, i
        self.depth = 0
        if not start.enemies:
            return WINNING_SCORE
        beam[0] = start[0]
        while self.depth < depth:
            row, kept = self.steps[self.depth], 0
            self.picker.floor = NO_FLOOR
            for parent in range(size):
                for i in range(self.picker.fill(&self.setup, &beam[parent], 0)):
                    turn = &self.picker.turns[i]
                    if kept == width and turn.score <= row[kept - 1].turn.score:
                        continue
                    if heal_proof:
                        after = beam[parent]
                        apply_turn(&self.setup, &after, turn)
                        if after.drew_healed:
                            continue
                    kept = insert(row, kept, width, Step(turn[0], parent))
                self.nodes += self.picker.scored
                if kept == width:
                    self.picker.floor = max(self.picker.floor, row[kept - 1].turn.score)
            if not kept:
                return NO_FLOOR
            self.depth += 1
            if row[0].turn.score == WINNING_SCORE:
                break
            for i in range(kept):
                grown[i] = beam[row[i].parent]
                apply_turn(&self.setup, &grown[i], &row[i].turn)
            beam, grown, size = grown, beam, kept
        return row[0].turn.score

    cdef list line(self):
        """The moves to the best position of the latest search."""
        cdef const Step *step
        cdef int place = 0
        flip, moves = [make_move(FLIP, 0)], []
        for depth in reversed(range(self.depth)):
            step = &self.steps[depth][place]
            moves[:0] = (
                flip * step.turn.flips_before + [step.turn.play]
                + flip * step.turn.flips_after + [step.turn.payment]
            )
            place = step.parent
        return list(filter(None, moves))


cdef inline int insert(Step *row, int size, int width, Step step) noexcept nogil:
    """Keep the `width` best steps in order, and of those that end alike only the best."""
    cdef int place = min(size, width - 1)
    cdef int i
    for i in range(size if step.turn.score != WINNING_SCORE else 0):
        if row[i].turn.diversity == step.turn.diversity:
            if row[i].turn.score >= step.turn.score:
                return size
            place = i
            break
    size = max(size, place + 1)
    while place and row[place - 1].turn.score < step.turn.score:
        row[place] = row[place - 1]
        place -= 1
    row[place] = step
    return size
