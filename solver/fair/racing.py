"""The fair player's search: a race between its likeliest moves, over deals that fit its view."""

from dataclasses import dataclass, field
from threading import Event

from ...engine.hidden.view import View
from ...engine.official.moves import Move, encode
from ..budget import Budget
from ..limit import Limit, with_defaults
from .network import FairNet
from .rollout import SURE, Rollouts
from .shipped import shipped_curve, shipped_net

DEFAULT_NODES = 40_000  # For a move, divided by the players.
CANDIDATES = 6
FAR_BEHIND = 3  # A move whose odds the net puts this many times lower gets no trial.
BATCH_SIZE = 16
MAX_ROLLOUTS = 2_048
SOLO_HORIZON, TEAM_HORIZON = 3, 2  # Further decisions of the mover in a trial.
PRIOR_WEIGHT = 12  # The net's own opinion counts as this many trials.
NEGLIGIBLE = SURE // 1_000
FLIP_COST = 500  # A flip costs a medal, so its chance is counted one part in this many short.


@dataclass
class _Candidate:
    move: Move
    prior: int
    trials: list[int] = field(default_factory=list)

    @property
    def chance(self) -> int:
        total = PRIOR_WEIGHT * self.prior + sum(self.trials)
        chance = total // (PRIOR_WEIGHT + len(self.trials))
        return chance - chance // FLIP_COST * self.move.is_flip

    def is_out(self, leader: "_Candidate") -> bool:
        """Whether more trials are unlikely to show that this move is better by much."""
        if not self.trials:
            return _odds_ratio_exceeds(leader.chance, self.chance, FAR_BEHIND)
        count, gap = len(self.trials), leader.chance - self.chance
        gaps = list(map(int.__sub__, leader.trials, self.trials))
        variance = (sum(map(int.__mul__, gaps, gaps)) - sum(gaps) ** 2 // count) // count
        # Out when 1.5 standard errors would not take it noticeably ahead.
        return 4 * (gap + NEGLIGIBLE) ** 2 * (PRIOR_WEIGHT + count) > 9 * variance


def ranked_moves(
    view: View, limit: Limit | None = None, stop: Event | None = None
) -> list[tuple[Move, float]]:
    """Every legal move with its chance of winning, best first."""
    ranked, curve = race(shipped_net(view.players), view, limit, stop), shipped_curve(view.players)
    return [(move, curve.chance(rating, view.enemies)) for move, rating in ranked]


def race(
    net: FairNet, view: View, limit: Limit | None = None, stop: Event | None = None
) -> list[tuple[Move, float]]:
    """Every legal move with its rating, best first: its chance if instinct played on."""
    budget = Budget(with_defaults(limit, DEFAULT_NODES // view.players), stop)
    horizon = SOLO_HORIZON if view.players == 1 else TEAM_HORIZON
    moves = view.legal_moves()
    if not moves:
        return []
    rollouts = Rollouts(net, view)
    # The net is shown the discard pile, so one deal is enough unless some of it is unseen.
    priors = rollouts.priors(list(map(encode, moves)), 8 if None in view.discard else 1)
    candidates = list(map(_Candidate, moves, priors))

    # A move that drops out keeps the share of the leader's chance that it had then.
    dropped: list[tuple[Move, float]] = []
    while True:
        leader, *others = sorted(candidates, key=lambda candidate: -candidate.chance)
        over = not budget.charge(rollouts.nodes - budget.nodes) or len(leader.trials) >= MAX_ROLLOUTS
        candidates = [leader]
        for candidate in others:
            if over or len(candidates) == CANDIDATES or candidate.is_out(leader):
                dropped.append((candidate.move, candidate.chance / max(leader.chance, 1)))
            else:
                candidates.append(candidate)
        if over or (leader.trials and len(candidates) == 1):
            break
        codes = [encode(candidate.move) for candidate in candidates]
        results = rollouts.trials(codes, BATCH_SIZE, horizon)
        for candidate, trials in zip(candidates, results, strict=True):
            candidate.trials += trials
    ranked = [(leader.move, 1.0), *sorted(dropped, key=lambda pair: -pair[1])]
    return [(move, share * leader.chance / SURE) for move, share in ranked]


def _odds_ratio_exceeds(chance: int, other: int, ratio: int) -> bool:
    return chance * (SURE - other) > ratio * other * (SURE - chance)
