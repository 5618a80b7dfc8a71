"""The player that does not peek: one decision, from a view or from a state with unknown heals."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from threading import Event
from typing import NamedTuple

from ...engine.base import Status
from ...engine.errors import OptionError, quoted
from ...engine.hidden.view import View, after_quiet_move, determinized
from ...engine.official.moves import Move, decode, encode
from ...engine.official.state import State
from ..budget import Budget
from ..limit import MAX_NODES, Limit, with_defaults
from ..nets.shipped import win_net
from ..solution import Goal, Verdict
from .appraisal import Appraiser, Trials
from .common_sense import looks_odd, most_obvious
from .curve import Forecast
from .every_shuffle import EveryShuffle
from .known_order import KnownOrderRollouts
from .network import TeamNet
from .racing import Plan, Race, RaceSettings, Rollouts, Value, scaled
from .rollout import SURE, TeamRollouts
from .shipped import net_name, shipped_curves, shipped_net
from .solo.planning import SoloRollouts
from .solo.value_net import SoloNet

SOLO_NODES = 160_000  # For a move.
TEAM_NODES = 40_000  # Divided by the players.
KNOWN_ORDER_NODES = 300_000
DEFAULT_NODES = f"{SOLO_NODES:,} a move; for a team, {TEAM_NODES:,} divided by the players"

# Of a gold win, a silver one or better, and any win. Even for a win, a flip is not spent idly.
_WEIGHTS = {Goal.MEDAL: (450, 100, 450), Goal.WIN: (2, 2, 996)}
_SOLO = RaceSettings(
    candidates=12, batch=8, prior_weight=4, negligible=SURE // 1_100, far_behind=6, caution=20
)
_TEAM = RaceSettings(
    candidates=6, batch=16, prior_weight=12, negligible=SURE // 1_000, far_behind=3
)
_KNOWN_ORDER = RaceSettings(
    candidates=4, batch=2, prior_weight=1, negligible=SURE // 300, far_behind=None, most_trials=16
)
_AS_GOOD = SURE // 5_000  # Among moves this near the best, common sense decides.
_FEWEST_NODES = 500  # Under this limit there is no search, only the net's opinion.
_NODES_TO_PROVE = 300_000
_TRIALS = Trials(brief=8, full=40, most=160)
_SHUFFLES = Trials(brief=4, full=24, most=24)
_MOST_APPRAISED = 24
_RIVALS_SHARE = 14  # The other moves' chances get the nodes of the race divided by this.
_DOUBT = SURE // 40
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
        self._position, self._net = position, net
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
        self._plans: dict[Move, Plan] = {}
        self._sequels: dict[Move, Decision] = {}
        self._is_thorough = False
        if moves := position.legal_moves():
            self._rollouts, settings = self._rollouts_for(position, net)
            self._race = Race(self._rollouts, _WEIGHTS[self.goal], settings, self._budget)
            trials = _SHUFFLES if self.sees_all else _TRIALS
            self._appraiser = Appraiser(self._rollouts, trials, self._limit.nodes or MAX_NODES)
            for plan, rating in self._race.run(list(map(encode, moves))).items():
                self._plans[decode(plan[0])], self.ratings[decode(plan[0])] = plan, rating
            self._searches &= self._race.has_tried
            self._seek_a_sure_win()
            self.is_cut_short = self._was_interrupted or not self._searches

    @cached_property
    def best(self) -> Move | None:
        """None if there is no move."""
        if self.line or not self.ratings:
            return next(iter(self.line), None)
        top, leader = self._race.utility(self._top), next(iter(self.ratings))
        slack = (
            _AS_GOOD // min(self.stand_in.players, 2) * (1 + 3 * looks_odd(self.stand_in, leader))
        )
        enough = top - min(slack, top // 200) * (top < SURE)
        ties = [move for move, it in self.ratings.items() if self._race.utility(it) >= enough]
        return self._checked(ties[0] if len(ties) == 1 else most_obvious(self.stand_in, ties))

    @cached_property
    def verdict(self) -> Verdict:
        """Only what holds for every shuffle. From a view nothing is proved."""
        if self.line or (self.sees_all and self.stand_in.status is Status.WON):
            return Verdict.WINNABLE
        if not self.sees_all:
            return Verdict.UNKNOWN
        if self.best is not None:
            if not self._searches or self._value(self.best)[-1] > SURE // 1_000:
                return Verdict.UNKNOWN
            if not self._every_shuffle().refutes(self.stand_in.flips_left):
                return Verdict.UNKNOWN
        return Verdict.UNWINNABLE

    @cached_property
    def prospect(self) -> Chances:
        """With the best move, or at the end of the game."""
        state = self.stand_in
        if self.best is None:
            return Chances(*(float(not state.enemies and state.flips <= n) for n in range(3)))
        if self.line:
            flips = state.flips + sum(move.is_flip for move in self.line)
            return Chances(*(1.0 if flips <= n else 0.0 for n in range(3)))
        return self._chances(self.best, self._value(self.best))

    def chances(self, known: Sequence[PairedTrial] = ()) -> dict[Move, Chances]:
        """Of every legal move, best first. Those that are not `known` are appraised briefly."""
        if self.best is None:
            return {}
        others = self._roughly | {paired.rival: paired.chances for paired in known}
        ranked = sorted(others.items(), key=lambda pair: -self.worth(pair[1]))
        return {self.best: self.prospect, **{m: it for m, it in ranked if m != self.best}}

    def worth(self, chances: Chances) -> float:
        """What the player makes of these chances, from 0 to 1."""
        if self.goal is Goal.WIN:
            return chances.win
        return sum(w * c for w, c in zip(_WEIGHTS[self.goal], chances, strict=True)) / 1_000

    def paired_trial(self, rival: Move, thorough: bool = False) -> PairedTrial:
        """A move that uncovers nothing has the chances of the next decision, if it is risky.

        With `thorough` it has them in any case.
        """
        assert self.best is not None
        sequel = None
        if rival != self.best and self._may_appraise:
            is_risky = self._appraiser.is_risky(self._replanned(rival)) and not self.sees_all
            sequel = self.after(rival) if thorough or is_risky or self._is_thorough else None
        chances = sequel.prospect if sequel else self._chances(rival, self._value(rival))
        mine, theirs = (
            self._appraiser.results.get(self._plans[it], []) for it in (self.best, rival)
        )
        trials, flips = min(len(mine), len(theirs)), self.stand_in.flips
        stuck = (sum(value[flips] <= 1 for value in found[:trials]) for found in (mine, theirs))
        self.is_cut_short |= self._was_interrupted
        return PairedTrial(rival, self._capped(chances), trials, *stuck)

    def weigh_all(self) -> None:
        """From now on, weigh each move thoroughly."""
        self._is_thorough = True

    def after(self, move: Move) -> "Decision | None":
        """The same seat's next decision, if the move uncovers nothing."""
        if move not in self._sequels:
            if not self._is_quiet(move):
                return None
            now = self._position
            later = after_quiet_move(now, move) if isinstance(now, View) else now.apply(move)
            self._sequels[move] = Decision(later, self._limit, self._stop, self.goal, self._net)
        return self._sequels[move]

    def forecasts(self) -> list[Forecast]:
        """What the curves turn into `prospect`."""
        assert self.best is not None
        return self._forecasts(self.best, self._value(self.best))

    @property
    def _may_appraise(self) -> bool:
        return self._searches and not self._was_interrupted

    @property
    def _was_interrupted(self) -> bool:
        """A limit on time is how long the caller wants it to think, but a stop is not."""
        return self._stop is not None and self._stop.is_set()

    @property
    def _top(self) -> Value:
        return next(iter(self.ratings.values()))

    @cached_property
    def _roughly(self) -> dict[Move, Chances]:
        assert self.best is not None
        top = self._value(self.best)
        values = {move: scaled(rating, self._top, top) for move, rating in self.ratings.items()}
        rivals = [it for it in values if it != self.best and self._may_appraise][:_MOST_APPRAISED]
        if rivals and not self._is_thorough:
            # The race gives few of these a plan of more than one move.
            plans = (self._replanned(move) for move in rivals if self._is_quiet(move))
            nodes = (self._limit.nodes or MAX_NODES) // _RIVALS_SHARE
            found = self._appraiser.values_beside(plans, self._plans[self.best], nodes)
            values |= {decode(plan[0]): value for plan, value in found.items()}
        chances = {move: self._capped(self._chances(move, it)) for move, it in values.items()}
        return chances | {it: self.paired_trial(it).chances for it in rivals * self._is_thorough}

    def _replanned(self, move: Move) -> Plan:
        self._plans[move] = self._rollouts.plans([encode(move)])[0][0]
        return self._plans[move]

    def _is_quiet(self, move: Move) -> bool:
        """Whether it uncovers nothing, and the same seat moves next."""
        now, later = self.stand_in, self.stand_in.apply(move)
        same = ("seat", "heals") + ("enemies", "tavern", "flips") * (not self.sees_all)
        return all(getattr(now, name) == getattr(later, name) for name in same)

    def _value(self, move: Move) -> Value:
        if self._plans[move] not in self._appraiser.results and not self._may_appraise:
            return self.ratings[move]
        # Trials that all win are no certainty.
        pairs = zip(self._appraiser.value(self._plans[move]), self.ratings[move], strict=True)
        return tuple(min(part, SURE - (rated < SURE)) for part, rated in pairs)

    def _checked(self, move: Move) -> Move:
        """With every card known, a race looks only some turns ahead, so it may miss a dead end."""
        rollouts, utility = self._rollouts, self._race.utility
        if not isinstance(rollouts, KnownOrderRollouts) or not self._may_appraise:
            return move
        enough = utility(self._value(move)) + _DOUBT
        flips = self.stand_in.flips
        if enough >= utility([SURE * (n >= flips) for n in range(3)]):
            return move
        if utility(self._appraiser.value(())) <= enough:
            return move
        others = [decode(code) for code, _ in Counter(rollouts.openings).most_common(3)]
        return max([move, *others], key=lambda it: utility(self._value(it)))

    def _forecasts(self, move: Move, rating: Value) -> list[Forecast]:
        state = self.stand_in
        used = state.flips + sum(decode(code).is_flip for code in self._plans[move])
        names = ["known_order" if self.sees_all else "team"] * 3
        if state.players == 1 and not self.sees_all:
            spare = (min(flips, state.options.flips) > used for flips in range(3))
            names = [net_name(state.options) + "_no_flips" * (not it) for it in spare]
        return [
            Forecast(*it, state.enemies)
            for it in zip(names, (n / SURE for n in rating), strict=True)
        ]

    def _chances(self, move: Move, rating: Value) -> Chances:
        if self.verdict is Verdict.UNWINNABLE:
            return Chances(0.0, 0.0, 0.0)
        found = [
            shipped_curves()[name].chance(part, enemies)
            for name, part, enemies in self._forecasts(move, rating)
        ]
        if self.sees_all:  # No player wins more than the shuffles that can be won.
            found = [min(it, part / SURE) for it, part in zip(found, rating, strict=True)]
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
            open_net = win_net(position.players)
            # The sooner a healed card is drawn, the more the shuffle matters.
            batch = 8 if position.enemies <= 2 else 4 if len(position.tavern) < 10 else 2
            settings = _KNOWN_ORDER._replace(batch=batch, most_trials=8 * batch)
            return KnownOrderRollouts(open_net, position, self._searches), settings
        net = net or shipped_net(net_name(position.options))
        if isinstance(net, TeamNet):
            return TeamRollouts(net, position), _TEAM
        return SoloRollouts(net, position, _WEIGHTS[self.goal], self._searches), _SOLO

    def _every_shuffle(self) -> EveryShuffle:
        nodes = min(self._limit.nodes or MAX_NODES, _NODES_TO_PROVE)
        budget = Budget(Limit(nodes, self._limit.time, self._limit.memory), self._stop)
        return EveryShuffle(self.stand_in, budget)

    def _seek_a_sure_win(self) -> None:
        if not self.sees_all or not self._searches:
            return
        # For a medal, a sure win that takes a flip is no reason to give up one that may not.
        state, search = self.stand_in, self._every_shuffle()
        in_reach = next((flips for flips, part in enumerate(self._top) if part > SURE // 100), 2)
        most = state.flips_left if self.goal is Goal.WIN else in_reach - state.flips
        for flips in range(min(most, state.flips_left) + 1):
            if line := search.sure_win(flips, briefly=True):
                self.line = line
                return
