"""Depth-first search over kinds of moves, for a line that defeats a given number of royals."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from ...engine.base import Status
from ...engine.cards import Card, Suit, from_mask, to_mask
from ...engine.pool.moves import Action, PoolMove, make_pool_move
from ...engine.pool.state import PoolState, team_of
from ...engine.pool.team import Team, doublable_cards
from ..budget import Budget
from ..limit import MAX_NODES
from .covering import NODES_A_STEP, Amounts, BinCovering, amounts
from .relaxation import ANY_TURNS, PoolRelaxation
from .targeting import Kill, Play, TargetAssignment

_JACK, _QUEEN = 10, 15
_ALWAYS = 511  # More damage than any court can take.
_BYTES_A_COVER = 600
_PATIENCE = (10_000, 200_000, MAX_NODES)  # Nodes for aiming one line, in each pass.


class Tables:
    """What the searches of one game's positions share."""

    def __init__(self, megabytes: int) -> None:
        self.relaxation = PoolRelaxation(max(1, megabytes * 3 // 4))
        self.covering = BinCovering((megabytes << 20) // 4 // _BYTES_A_COVER)


def find_line(
    state: PoolState, kills: int, turns: int | None, tables: Tables, budget: Budget
) -> tuple[PoolMove, ...] | None:
    """A line that defeats at least `kills` royals, from 1, within `turns`.

    None is a proof that there is no such line. Raises OutOfBudget.
    """
    if state.status is not Status.PLAYING or turns == 0:
        return None
    # Killing the royals before a step lowers the attack. Whoever wins kills them anyway; in a lost
    # game they may be a waste, so each choice of the last step is searched.
    strengths = [royal.value for royal in state.court]
    steps = [at for at in range(kills) if all(strengths[at] < s for s in strengths[:at])]
    for taken in range(len(steps), 0 if kills < state.enemies else len(steps) - 1, -1):
        search = _Search(state, kills, steps[:taken], tables, budget)
        if line := search.run(ANY_TURNS if turns is None else min(turns, ANY_TURNS)):
            return line
    return None


def fewest_turns(state: PoolState, tables: Tables) -> int:
    """A quick lower bound on the turns of a win."""
    tables.relaxation.pursue(team_of(state), max(state.court_health), _ALWAYS, _ALWAYS, int)
    return tables.relaxation.fewest_turns(team_of(state), sum(state.court_health))


class _Search:
    """Tries every line of plays that the easier game of `PoolRelaxation` allows.

    It takes the attack to be that of the latest of `steps` whose predecessors the attacks so far
    can have killed. No real attack is lower, so no real line is missed. `TargetAssignment` then
    decides whether a line really works.
    """

    def __init__(
        self,
        state: PoolState,
        kills: int,
        steps: list[int],
        tables: Tables,
        budget: Budget,
    ) -> None:
        self._state, self._kills, self._steps = state, kills, steps
        self._budget, self._spend = budget, budget.spend
        self._strengths = [royal.value for royal in state.court]
        self._healths = healths = state.court_health
        last = steps[-1]
        self._needed = sum(healths[:last]) + sum(sorted(healths[last:])[: kills - last])
        self._most_damage = max(healths)
        self._relaxation, self._covering = tables.relaxation, tables.covering
        self._covering.spend = budget.spend
        self._patience, self._gave_up = _PATIENCE[0], False

    def run(self, turns: int) -> tuple[PoolMove, ...] | None:
        team = team_of(self._state)
        thresholds = self._missing_when(_QUEEN), self._missing_when(_JACK)
        self._relaxation.pursue(team, self._most_damage, *thresholds, self._spend)
        if not self._relaxation.allows(team, self._needed, turns):
            return None
        # Targets can be slow to find for a line with no damage to spare, but quick for the next.
        for self._patience in _PATIENCE:
            self._gave_up = False
            if (line := self._extend(team, (), (), 0, 0, turns)) or not self._gave_up:
                break
        return line

    def _missing_when(self, strength: int) -> int:
        """The most damage that can be missing while the attack is `strength` or less."""
        for step in self._steps:
            if self._strengths[step] <= strength:
                return self._needed - sum(self._healths[:step]) if step else _ALWAYS
        return 0

    def _extend(
        self, team: Team, plays: tuple[Play, ...], made: Amounts, step: int, waste: int, turns: int
    ) -> tuple[PoolMove, ...] | None:
        """`made` holds the attacks of `plays`, of which at least `waste` is lost."""
        left = turns - (turns != ANY_TURNS)
        in_doubt = step > 0  # The steps were checked one at a time, and may not go together.
        for play, clubs in _plays_of(team.hand, self._most_damage):
            self._spend(NODES_A_STEP)
            attacks = amounts(made, play.attacks)
            missing = self._needed - sum(attacks)
            if missing + waste <= 0 and (line := self._aimed((*plays, play))):
                return line
            for next_step, wasted in self._steps_after(attacks, step, waste) if left else ():
                for mills in range(min(clubs, len(team.tavern)) + 1):
                    after = team.after(play.cards, mills, self._strengths[next_step])
                    if after.lost or not self._relaxation.allows(after, missing + wasted, left):
                        continue
                    longer = (*plays, play._replace(mills=mills))
                    if line := self._extend(after, longer, attacks, next_step, wasted, left):
                        return line
                    if in_doubt:
                        real = self._real(team, plays, self._needed - sum(made) + waste, turns)
                        if real is None:
                            return None
                        team, in_doubt = real, False
        return None

    def _real(self, team: Team, plays: tuple[Play, ...], missing: int, turns: int) -> Team | None:
        """The team with the most health that any targets leave it.

        None if that is too little, or is left to a later pass.
        """
        killing_all = Play(0, 0, (self._most_damage,) * self._kills)
        while not (kills := self._aim((*plays, killing_all), team.health)):
            if kills is not None:
                return None
            team = team.with_health(team.health - 1)
            if team.lost or not self._relaxation.allows(team, missing, turns):
                return None
        return team

    def _steps_after(self, attacks: Amounts, step: int, waste: int) -> Iterator[tuple[int, int]]:
        """Each step that may attack next, with the least damage that getting there wastes."""
        for later in reversed(self._steps):
            if later == step:
                yield step, waste
                return
            wasted = self._covering.least_waste(attacks, amounts(self._healths[:later]))
            if wasted is not None:
                yield later, max(waste, wasted)
                if wasted <= waste:
                    return  # Waiting could save nothing.

    def _aimed(self, plays: tuple[Play, ...]) -> tuple[PoolMove, ...] | None:
        kills = self._aim(plays)
        return tuple(self._moves(plays, self._targets(plays, kills))) if kills else None

    def _aim(self, plays: tuple[Play, ...], least_health: int = 1) -> list[Kill] | None:
        """None is a proof that no targets will do. An empty list leaves that to a later pass."""
        search = TargetAssignment(
            self._strengths, self._healths, self._kills, plays, self._covering
        )
        with self._budget.at_most(self._patience):
            return search.find(self._state.health, least_health)
        self._spend(0)
        self._gave_up = True
        return []

    def _targets(self, plays: tuple[Play, ...], kills: list[Kill]) -> dict[Card, Card]:
        """Of equal attacks each kill takes the latest, so that its royal lives as long as meant."""
        targets: dict[Card, Card] = {}
        for kill in kills:
            for attack in kill.attacks:
                card = next(
                    card
                    for play in plays[kill.by_turn :: -1]
                    for card in from_mask(play.cards)
                    if card not in targets
                    and _attack_of(card, play.doubled, self._most_damage) == attack
                )
                targets[card] = self._state.court[kill.royal]
        return targets

    def _moves(self, plays: tuple[Play, ...], targets: dict[Card, Card]) -> Iterator[PoolMove]:
        """A card to spare hits the strongest royal: its early death cannot raise an attack."""
        state = self._state
        for play in plays:
            cards = from_mask(play.cards)
            milling = [card for card in cards if card.suit is Suit.CLUBS][: play.mills]
            strongest = max(reversed(state.court), key=lambda royal: royal.value)
            move = make_pool_move(
                Action(
                    card,
                    targets[card] if targets.get(card) in state.court else strongest,
                    card in from_mask(play.doubled),
                    card in milling,
                )
                for card in cards
            )
            yield move
            state = state.apply(move)
            if self._state.enemies - state.enemies >= self._kills:
                return
        raise AssertionError(f"the targets chosen from {self._state.to_dict()} do not work")


def _attack_of(card: Card, doubled: int, most_damage: int) -> int:
    """Attacks that would kill any royal are all alike."""
    return min(card.value << (doubled >> card.number & 1), most_damage)


@lru_cache(maxsize=1 << 10)
def _plays_of(hand: int, most_damage: int) -> list[tuple[Play, int]]:
    """Each kind of play with its number of Clubs, the hardest hitting first."""
    plays: dict[tuple[int, Amounts], tuple[Play, int]] = {}
    held = from_mask(hand)
    for cards in (c for size in range(len(held)) for c in combinations(held, size + 1)):
        played, clubs = to_mask(cards), sum(card.suit is Suit.CLUBS for card in cards)
        for doubled in (0, *(1 << card.number for card in from_mask(doublable_cards(played)))):
            attacks = amounts(tuple(_attack_of(card, doubled, most_damage) for card in cards))
            plays.setdefault((played, attacks), (Play(played, doubled, attacks), clubs))
    return sorted(plays.values(), key=lambda pair: -sum(pair[0].attacks))
