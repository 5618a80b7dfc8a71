"""Solo rollouts: a best-first search as far as the next hidden card, then play on made-up deals."""

from heapq import heappop, heappush

cimport cython

from ....engine.core.bitboard cimport bit, count, u64
from ....engine.core.makemove cimport apply_move
from ....engine.core.movegen cimport MAX_MOVES, Move, list_moves
from ....engine.core.position cimport Position, enemy_of, forget_heals
from ..belief cimport Belief, play_and_remember
from ..deals cimport APPRAISAL_SEED, Deals
from ..features cimport Features
from ..network cimport CERTAIN
from .policy cimport Value, even_value, rate_moves, rate_position, uncovers
from .shortlist cimport shortlist
from .sight cimport Sight, look
from .value_net cimport HEADS, SoloNet

cdef enum:
    LONGEST_PLAN = 4
    BRANCHES = 5  # Moves that may follow a plan.
    EXPANSIONS = 50
    FINALISTS = 18
    HORIZON = 8  # Decisions in a trial, after its plan.
    STRATA = 8
    # The net knows the odds of play by the policy. Search raises them, by about this many 256ths of
    # their logarithm for each enemy left. Without it, risks and progress are overrated.
    SKILL = 24


@cython.final
cdef class SoloRollouts(Deals):
    """See `Rollouts` in racing.py. Only the last move of a plan uncovers anything."""

    cdef SoloNet net
    cdef int weights[HEADS]
    cdef u64 placed  # The cards whose place the view knows.
    cdef bint looks_ahead
    cdef Position now  # With `memory`, where the plan in hand has got to.
    cdef Belief memory

    def __init__(self, SoloNet net not None, view, weights, bint looks_ahead=True):
        Deals.__init__(self, view)
        self.net, self.weights, self.looks_ahead = net, weights, looks_ahead
        forget_heals(&self.position)
        for slot in range(self.slots.size):
            if count(self.slots.could_be[slot]) == 1:
                self.placed |= self.slots.could_be[slot]

    def plans(self, list moves):
        self.redeal()
        return self.best_first(moves)

    def trials(self, list plans, int deals):
        return self.results(plans, deals, True)

    def appraise(self, tuple plan, int deals, bint briefly=False):
        self.generator = APPRAISAL_SEED
        return self.results([plan], deals, False)[0]

    cdef list results(self, list plans, int deals, bint damped):
        cdef Value value
        results = [[] for _ in plans]
        for deal in range(deals):
            if deal % STRATA:
                self.rotate(STRATA)
            else:
                self.redeal()
            for plan, found in zip(plans, results):
                self.follow(plan)
                with nogil:
                    value = self.play_on(damped)
                found.append(as_tuple(value))
        return results

    cdef list best_first(self, list moves):
        """Expand the best plan that can go on, until enough have ended."""
        cdef int expansions = EXPANSIONS * self.looks_ahead
        reached = set()
        queue, ended = [], []
        self.follow(())
        self.extend((), moves, len(moves), queue, reached)
        firsts = list(queue)
        while queue and len(ended) < (FINALISTS if len(moves) > 1 else 1):
            entry = heappop(queue)
            _, plan, _, is_open = entry
            if not is_open or not expansions or len(plan) == LONGEST_PLAN:
                ended.append(entry)
                continue
            expansions -= 1
            self.follow(plan)
            self.extend(plan, None, BRANCHES, queue, reached)
        # Every move gets a plan, if only itself.
        begun = {entry[1][0] for entry in ended}
        for entry in sorted(queue) + firsts:
            if entry[1][0] not in begun:
                begun.add(entry[1][0])
                ended.append(entry)
        return [(plan, chances) for _, plan, chances, _ in ended]

    cdef extend(self, tuple plan, list given, int most, list queue, set reached):
        """Queue the `most` best moves after `plan`, which was just followed."""
        cdef Move moves[MAX_MOVES]
        cdef Value values[MAX_MOVES]
        cdef int utilities[MAX_MOVES]
        cdef Position after
        cdef int i, best
        cdef int found = len(given) if given else list_moves(&self.setup, &self.now, moves)
        for i in range(found if given else 0):
            moves[i] = given[i]
        self.rate(moves, found, values)
        if not found:
            heappush(queue, (0, plan, (0, 0, 0), False))
        for i in range(found):
            utilities[i] = self.utility(values[i])
        for _ in range(min(most, found)):
            best = 0
            for i in range(found):
                best = i if utilities[i] > utilities[best] else best
            after = self.now
            apply_move(&self.setup, &after, moves[best])
            # Two ways to one position need only one plan, unless they start differently.
            key = (plan[:1], after.hands[0], after.table, after.discard, after.damage, after.paying)
            if not plan or key not in reached:
                reached.add(key)
                entry = plan + (moves[best],), as_tuple(values[best]), self.shows_nothing(&after)
                heappush(queue, (-utilities[best], *entry))
            utilities[best] = -1

    cdef bint shows_nothing(self, const Position *after) noexcept:
        """Whether play can go on from `after` in the same way on every deal."""
        cdef u64 healed = self.now.discard & ~after.discard
        return (
            after.enemies
            and not after.drew_healed
            and not (after.hands[0] | bit(enemy_of(&self.setup, after).card)) & ~self.placed
            and (self.memory.unseen_heals or healed in (0, self.now.discard))
        )

    cdef follow(self, tuple plan):
        self.now, self.memory = self.position, self.belief
        for move in plan:
            play_and_remember(&self.setup, &self.now, &self.memory, move)

    cdef Value play_on(self, bint damped) noexcept nogil:
        """The value after HORIZON more decisions by the policy.

        If `damped`, half of the luck on the way is taken out, as a control variate. Taking out all
        of it would trust the net too far.
        """
        cdef Move moves[MAX_MOVES]
        cdef Value values[MAX_MOVES]
        cdef Value value
        cdef Value luck = even_value(0)
        cdef Position before
        cdef int found, step, head
        cdef int best = 0
        for step in range(HORIZON):
            if step:
                before = self.now
                play_and_remember(&self.setup, &self.now, &self.memory, moves[best])
                if damped and self.now.enemies and uncovers(&before, &self.now):
                    self.add_luck(&luck, values[best])
            found = list_moves(&self.setup, &self.now, moves)
            if not found:
                value = self.by_medal(even_value(0 if self.now.enemies else CERTAIN))
                break
            found = shortlist(&self.setup, &self.now, moves, found)
            self.rate(moves, found, values)
            best = self.best_of(values, found)
            value = values[best]
        for head in range(HEADS):
            value.within[head] -= luck.within[head] // 2
        return value

    cdef void add_luck(self, Value *luck, Value expected) noexcept nogil:
        cdef Features features
        cdef Value seen = self.by_medal(
            rate_position(self.net, &self.setup, &self.now, &self.memory, &features, SKILL)
        )
        cdef int head
        for head in range(HEADS):
            luck.within[head] += seen.within[head] - expected.within[head]

    cdef inline int best_of(self, const Value *values, int found) noexcept nogil:
        cdef int i
        cdef int best = 0
        for i in range(1, found):
            if self.utility(values[i]) > self.utility(values[best]):
                best = i
        return best

    cdef void rate(self, const Move *moves, int found, Value *values) noexcept nogil:
        cdef Sight sight
        cdef int i
        if found:
            look(&sight, &self.setup, &self.now, &self.memory)
            rate_moves(self.net, &sight, moves, found, values, SKILL)
        for i in range(found):
            values[i] = self.by_medal(values[i])
        self.nodes += found

    cdef inline Value by_medal(self, Value ahead) noexcept nogil:
        """Count the flips from the start of the game, and only those that the table allows."""
        cdef Value value
        cdef int flips, more
        for flips in range(HEADS):
            more = min(flips, self.setup.flips) - self.now.flips
            value.within[flips] = ahead.within[more] if more >= 0 else 0
        return value

    cdef inline int utility(self, Value value) noexcept nogil:
        return (
            self.weights[0] * value.within[0]
            + self.weights[1] * value.within[1]
            + self.weights[2] * value.within[2]
        )


cdef inline tuple as_tuple(Value value):
    return value.within[0], value.within[1], value.within[2]
