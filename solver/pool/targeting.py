"""Backtracking search for the targets of a line whose cards are fixed.

Targets touch the rest of the game in one way: they decide which royal is leftmost after each
turn. So the royals are taken from the left. Each gets a turn to die in and a cover of attacks made
by then, one of them in that turn if it is to stay alive and attack until then. Those behind the
last attacker may die at any time.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...engine.pool.team import team_health_after
from .covering import NODES_A_STEP, Amounts, BinCovering, amounts, covers


class Play(NamedTuple):
    """A kind of move: all but its targets, and which of its Clubs mill."""

    cards: int
    doubled: int
    """A set of one card, or of none."""
    attacks: Amounts
    mills: int = 0


class Kill(NamedTuple):
    royal: int
    """Its place in the court."""
    attacks: Amounts
    by_turn: int


class TargetAssignment:
    """The search for targets with which `plays` kill `kills` royals before the team falls."""

    def __init__(
        self,
        strengths: Sequence[int],
        healths: Sequence[int],
        kills: int,
        plays: Sequence[Play],
        covering: BinCovering,
    ) -> None:
        self._strengths, self._healths, self._kills = strengths, tuple(healths), kills
        self._plays, self._last = plays, len(plays) - 1
        self._covering, self._least_health = covering, 1
        self._failed: set[tuple[int, int, Amounts, int]] = set()
        self._endings: dict[tuple[int, int, Amounts], list[Kill] | None] = {}

    def find(self, health: int, least_health: int = 1) -> list[Kill] | None:
        """Targets with which the team goes into the last turn with `least_health`.

        None proves that there are none, unless a shorter line has them too.
        """
        self._least_health = least_health
        attacks = amounts(*(play.attacks for play in self._plays))
        weakest = amounts(tuple(sorted(self._healths)[: self._kills]))
        if self._covering.share(attacks, weakest) is None:
            return None
        return self._from(0, 0, self._plays[0].attacks, health)

    def _from(self, front: int, turn: int, unspent: Amounts, health: int) -> list[Kill] | None:
        """The royals before `front` are dead, and the attack after `turn` is still to come."""
        if (front, turn, unspent, health) in self._failed:
            return None
        self._covering.spend(NODES_A_STEP)
        attacks = amounts(unspent, *(play.attacks for play in self._plays[turn + 1 :]))
        for attacker in range(front, self._kills):
            if not self._survives(front, attacker, turn, unspent, health):
                continue
            if (key := (front, attacker, attacks)) not in self._endings:
                self._endings[key] = self._ending(*key)
            ending = self._endings[key]
            if ending and attacker == front:
                return ending
            if ending:
                waste = sum(attacks) - sum(sorted(self._healths[front:])[: self._kills - front])
                for kill, rest, left in self._deaths(front, turn, unspent, health, waste):
                    if later := self._from(front + 1, kill.by_turn, rest, left):
                        return [kill, *later]
                break
        self._failed.add((front, turn, unspent, health))
        return None

    def _deaths(
        self, royal: int, start: int, unspent: Amounts, health: int, waste: int
    ) -> Iterator[tuple[Kill, Amounts, int]]:
        """Each way for the leftmost royal to die before the last turn, and what it leaves."""
        for turn in range(start, self._last):
            play = self._plays[turn]
            if turn > start:
                unspent = amounts(unspent, play.attacks)
            for cover, rest in covers(unspent, self._healths[royal], waste):
                if turn == start or not set(cover).isdisjoint(play.attacks):
                    yield Kill(royal, cover, turn), rest, health
            health = team_health_after(health, play.cards, self._strengths[royal])
            if health <= 0:
                return

    def _survives(
        self, front: int, attacker: int, start: int, unspent: Amounts, health: int
    ) -> bool:
        """Whether the team may live if `attacker` makes the last attack. Exact for `front`."""
        strength = self._strengths[front]
        for turn in range(start, self._last):
            if turn > start:
                unspent = amounts(unspent, self._plays[turn].attacks)
            for royal in range(front + 1, attacker + 1):
                if self._strengths[royal] < strength:
                    if self._covering.share(unspent, amounts(self._healths[front:royal])) is None:
                        break
                    strength = self._strengths[royal]
            attack = strength if turn < self._last - 1 else self._strengths[attacker]
            health = team_health_after(health, self._plays[turn].cards, attack)
            if health <= 0:
                return False
        return health >= self._least_health

    def _ending(self, front: int, attacker: int, attacks: Amounts) -> list[Kill] | None:
        """Kills of the royals from `front` on, where `attacker` lives until the last turn. When
        those before it die is not checked."""
        before = list(range(front, attacker))
        behind = sorted(range(attacker + 1, len(self._healths)), key=self._healths.__getitem__)
        wanted = self._kills - attacker
        if wanted <= len(behind) and (kills := self._any_time(before + behind[:wanted], attacks)):
            return kills
        others, health = before + behind[: wanted - 1], self._healths[attacker]
        needs = tuple(self._healths[royal] for royal in others)
        for blow in sorted(set(self._plays[-1].attacks), reverse=True):
            place = attacks.index(blow)
            earlier = attacks[:place] + attacks[place + 1 :]
            lacking = (health - blow,) if blow < health else ()
            if self._covering.share(earlier, amounts(needs, lacking)) is None:
                continue
            # What comes before the last blow must leave the royal alive.
            waste = min(blow - 1, sum(attacks) - sum(needs) - health)
            for cover, rest in covers(earlier, health - blow, waste):
                self._covering.spend(NODES_A_STEP)
                if (kills := self._any_time(others, rest)) is not None:
                    return [Kill(attacker, (blow, *cover), self._last), *kills]
        return None

    def _any_time(self, royals: list[int], attacks: Amounts) -> list[Kill] | None:
        royals = sorted(royals, key=self._healths.__getitem__, reverse=True)
        shares = self._covering.share(attacks, tuple(self._healths[royal] for royal in royals))
        if shares is None:
            return None
        return [Kill(royal, cover, self._last) for royal, cover in zip(royals, shares, strict=True)]
