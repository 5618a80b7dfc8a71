"""Flat rollouts for a team: every seat plays by the policy, from its own view of a made-up deal."""

cimport cython

from ...engine.core.movegen cimport MAX_MOVES, Move, list_moves
from ...engine.core.position cimport Position
from .belief cimport Belief, SeatBelief, look, play_and_remember
from .deals cimport Deals
from .features cimport Features
from .network cimport CERTAIN, TeamNet
from .policy cimport Choice, best_of, chance_of, odds_after

SURE = CERTAIN

cdef int HORIZON = 2  # Further decisions of the mover in a trial.


@cython.final
cdef class TeamRollouts(Deals):
    """See `Rollouts` in racing.py. Each plan is one move, and a team has no flips."""

    cdef TeamNet net
    cdef bint sees_discards

    def __init__(self, TeamNet net not None, view):
        Deals.__init__(self, view)
        self.net, self.sees_discards = net, None not in view.discard

    def plans(self, list moves):
        # The net is shown the discard pile, so one deal is enough unless some of it is unseen.
        cdef int deals = 1 if self.sees_discards else 8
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
        return [((move,), (total // deals,) * 3) for move, total in zip(moves, totals)]

    def trials(self, list plans, int deals):
        cdef Move move
        cdef int chance
        results = [[] for _ in plans]
        for _ in range(deals):
            self.redeal()
            for i, (move,) in enumerate(plans):
                with nogil:
                    chance = self.play_on(move, HORIZON)
                results[i].append((chance,) * 3)
        return results

    cdef int play_on(self, Move first, int horizon) noexcept nogil:
        """The chance that the mover sees `horizon` decisions of its own after `first`.

        Until then every seat plays by the policy, from what it would see of this deal.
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
