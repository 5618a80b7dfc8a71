"""The player that does not peek: one decision, from a view or from a state with unknown heals."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from threading import Event
from typing import NamedTuple

from ...engine.base import Status
from ...engine.errors import OptionError, quoted
from ...engine.hidden.view import View, determinized
from ...engine.official.moves import Move, decode, encode
from ...engine.official.state import State, board_of
from ..budget import Budget
from ..limit import Limit, with_defaults
from ..nets.shipped import load_net
from ..solution import Goal, Verdict
from .common_sense import looks_odd, most_obvious
from .curve import Curve
from .known_order import KnownOrderRollouts
from .network import TeamNet
from .racing import Race, RaceSettings, Rollouts, Value, scaled
from .rollout import SURE, TeamRollouts
from .shipped import shipped_curves, shipped_net
from .solo.planning import SoloRollouts
from .solo.value_net import SoloNet

SOLO_NODES = 40_000  # For a move.
TEAM_NODES = 40_000  # Divided by the players.
KNOWN_ORDER_NODES = 300_000
DEFAULT_NODES = f"{SOLO_NODES:,} a move; for a team, {TEAM_NODES:,} divided by the players"

# Of a gold win, a silver one or better, and any win. Even for a win, a flip is not spent idly.
_WEIGHTS = {Goal.MEDAL: (450, 100, 450), Goal.WIN: (2, 2, 996)}
_SOLO = RaceSettings(candidates=8, batch=8, prior_weight=6, negligible=SURE // 2_500, far_behind=3)
_TEAM = RaceSettings(
    candidates=6, batch=16, prior_weight=12, negligible=SURE // 1_000, far_behind=3
)
_KNOWN_ORDER = RaceSettings(
    candidates=4, batch=2, prior_weight=1, negligible=SURE // 300, far_behind=None, most_trials=16
)
_AS_GOOD = SURE // 5_000  # Among moves this near the best, common sense decides.
_FEWEST_NODES = 500  # Under this limit there is no search, only the net's opinion.
_PAIRED_BATCHES = 8
_NODES_TO_PROVE_A_LOSS = 300_000
_DIGITS = 4


class Chances(NamedTuple):
    """Of a win with no flip in the whole game, with one at most, and with any number."""

    gold: float
    silver: float
    win: float


@dataclass(frozen=True)
class PairedTrial:
    """The best move against another, on the same made-up deals."""

    rival: Move
    chances: Chances
    """The rival's."""
    trials: int
    stuck: int
    """The trials in which the best move soon needed a flip, or lost."""
    rival_stuck: int


def checked_goal(goal: object, players: int) -> Goal:
    """By default a solo player goes for the best medal."""
    if goal is None:
        return Goal.MEDAL if players == 1 else Goal.WIN
    if goal not in (Goal.MEDAL, Goal.WIN):
        raise OptionError(f"the fair player's goal is 'medal' or 'win', not {quoted(goal)}")
    if goal == Goal.MEDAL and players > 1:
        raise OptionError(f"only a solo game has medals; with {players} players the goal is 'win'")
    return Goal(str(goal))


class Decision:
    """Equal views get equal decisions, as do states that differ only in their heal orders."""

    def __init__(
        self,
        position: View | State,
        limit: Limit | None = None,
        stop: Event | None = None,
        goal: str | None = None,
        net: TeamNet | SoloNet | None = None,
    ) -> None:
        self.goal = checked_goal(goal, position.players)
        self.sees_all = isinstance(position, State)
        self.stand_in = position if isinstance(position, State) else determinized(position)
        """Only what the player may see of it is to be read."""
        self.line: tuple[Move, ...] = ()
        """With every card known: a win that holds for every shuffle, if one was found."""
        self.ratings: dict[Move, Value] = {}
        """Of every legal move, in the order of the race."""
        self._limit = with_defaults(limit, self._default_nodes())
        self._budget, self._stop = Budget(self._limit, stop), stop
        nodes = self._limit.nodes or _FEWEST_NODES
        self._searches = nodes >= _FEWEST_NODES and not self._budget.is_stopped
        self.is_cut_short = False
        """Whether it was stopped, or had too few nodes to search."""
        if moves := position.legal_moves():
            self._rollouts, settings = self._rollouts_for(position, net)
            self._race = Race(self._rollouts, _WEIGHTS[self.goal], settings, self._budget)
            _, ratings = self._race.run(list(map(encode, moves)))
            self.ratings = {decode(code): rating for code, rating in ratings.items()}
            self._seek_a_sure_win()
            self.is_cut_short = self._was_interrupted or not (
                self._searches and self._race.has_tried
            )

    @cached_property
    def best(self) -> Move | None:
        """None if there is no move."""
        if self.line or not self.ratings:
            return next(iter(self.line), None)
        top = self._race.utility(self._top)
        leader = next(iter(self.ratings))
        slack = (
            _AS_GOOD // min(self.stand_in.players, 2) * (1 + 3 * looks_odd(self.stand_in, leader))
        )
        enough = top - min(slack, top // 200) * (top < SURE)
        ties = [move for move, it in self.ratings.items() if self._race.utility(it) >= enough]
        return ties[0] if len(ties) == 1 else most_obvious(self.stand_in, ties)

    @cached_property
    def verdict(self) -> Verdict:
        """Only what holds for every shuffle. From a view nothing is proved."""
        if self.line or (self.sees_all and self.stand_in.status is Status.WON):
            return Verdict.WINNABLE
        if not self.ratings:
            return Verdict.UNWINNABLE if self.sees_all else Verdict.UNKNOWN
        hopeless = isinstance(self._rollouts, KnownOrderRollouts) and (
            self._top[-1] < SURE // 1_000 and self._rollouts.surely_lost(_NODES_TO_PROVE_A_LOSS)
        )
        return Verdict.UNWINNABLE if hopeless else Verdict.UNKNOWN

    @cached_property
    def prospect(self) -> Chances:
        """With the best move, or at the end of the game."""
        state = self.stand_in
        if not self.ratings:
            return Chances(*(float(not state.enemies and state.flips <= n) for n in range(3)))
        if self.line:
            flips = state.flips + sum(move.is_flip for move in self.line)
            return Chances(*(1.0 if flips <= n else 0.0 for n in range(3)))
        return self._chances(self._top)

    def chances(self, paired: PairedTrial | None = None) -> dict[Move, Chances]:
        """Of every legal move, best first. `paired` has a closer estimate of its rival's."""
        if self.best is None:
            return {}
        others = {move: self._capped(self._chances(it)) for move, it in self.ratings.items()}
        others |= {paired.rival: paired.chances} if paired else {}
        del others[self.best]
        ranked = sorted(others.items(), key=lambda pair: -self.worth(pair[1]))
        return {self.best: self.prospect, **dict(ranked)}

    def worth(self, chances: Chances) -> float:
        """What the player makes of these chances, from 0 to 1."""
        if self.goal is Goal.WIN:
            return chances.win
        return sum(w * c for w, c in zip(_WEIGHTS[self.goal], chances, strict=True)) / 1_000

    def paired_trial(self, rival: Move) -> PairedTrial:
        """Fresh trials, since the race drops a move as soon as it can. They may take half again."""
        race, rollouts = self._race, self._rollouts
        rating, trials, stuck = self.ratings[rival], 0, [0, 0]
        last = rollouts.nodes + (self._limit.nodes or self._default_nodes()) // 2
        if self._searches and not self._budget.is_stopped:
            moves = [encode(self.best or rival), encode(rival)]
            entrants = [race.entrant(*rollouts.plans([move])[0]) for move in moves]
            for _ in range(_PAIRED_BATCHES):
                if rollouts.nodes >= last or self._budget.is_stopped:
                    break
                for side, found in enumerate(race.try_out(entrants)):
                    stuck[side] += sum(not value[self.stand_in.flips] for value in found)
            trials = len(entrants[0].trials)
            rating = scaled(entrants[1].value, entrants[0].value, self._top)
        self.is_cut_short |= self._was_interrupted
        return PairedTrial(rival, self._capped(self._chances(rating)), trials, *stuck)

    def curve_name(self, flips: int) -> str:
        """Of the curve for a win with at most `flips` in the whole game."""
        state = self.stand_in
        if self.sees_all or state.players > 1:
            return "known_order" if self.sees_all else "team"
        return "solo" if min(flips, state.options.flips) > state.flips else "solo_no_flips"

    @property
    def _was_interrupted(self) -> bool:
        """A limit on time is how long the caller wants it to think, but a stop is not."""
        return self._stop is not None and self._stop.is_set()

    @property
    def _top(self) -> Value:
        return next(iter(self.ratings.values()))

    def _chances(self, rating: Value) -> Chances:
        if self.verdict is Verdict.UNWINNABLE:
            return Chances(0.0, 0.0, 0.0)
        curves: Mapping[str, Curve] = shipped_curves()
        found = (
            curves[self.curve_name(flips)].chance(part / SURE, self.stand_in.enemies)
            for flips, part in enumerate(rating)
        )
        # An estimate is never rounded up to a certainty.
        rising = accumulate(found, max)
        return Chances(*(1.0 if it == 1 else min(round(it, _DIGITS), 0.9999) for it in rising))

    def _capped(self, chances: Chances) -> Chances:
        """Noise must not make another move look better than the one that is advised."""
        if self.worth(chances) <= self.worth(self.prospect):
            return chances
        return Chances(*map(min, chances, self.prospect))

    def _default_nodes(self) -> int:
        if self.sees_all:
            return KNOWN_ORDER_NODES
        return SOLO_NODES if self.stand_in.players == 1 else TEAM_NODES // self.stand_in.players

    def _rollouts_for(
        self, position: View | State, net: TeamNet | SoloNet | None
    ) -> tuple[Rollouts, RaceSettings]:
        if isinstance(position, State):
            open_net = load_net("win-solo" if position.players == 1 else "win-team")
            # The sooner a healed card is drawn, the more the shuffle matters.
            batch = 8 if position.enemies <= 2 else 4 if len(position.tavern) < 10 else 2
            settings = _KNOWN_ORDER._replace(batch=batch, most_trials=8 * batch)
            return KnownOrderRollouts(open_net, position, self._searches), settings
        net = net or shipped_net(position.players)
        if isinstance(net, TeamNet):
            return TeamRollouts(net, position), _TEAM
        return SoloRollouts(net, position, _WEIGHTS[self.goal], self._searches), _SOLO

    def _seek_a_sure_win(self) -> None:
        if not isinstance(self._rollouts, KnownOrderRollouts) or not self._searches:
            return
        # For a medal, a sure win that takes a flip is no reason to give up one that may not.
        in_reach = (flips for flips, part in enumerate(self._top) if part > SURE // 100)
        for flips in range(
            self.stand_in.flips, 3 if self.goal is Goal.WIN else next(in_reach, 2) + 1
        ):
            if codes := self._rollouts.sure_win(flips):
                end = board_of(self.stand_in).replay(codes)
                if end is None or end.enemies or end.drew_healed:
                    raise RuntimeError("a sure win does not replay; please report this bug")
                self.line = tuple(map(decode, codes))
                return
