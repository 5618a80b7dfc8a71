"""Bin covering: sharing out attacks among royals so that each dies, with no regard to when."""

from collections.abc import Callable, Iterator

# Amounts of damage or health, largest first.
Amounts = tuple[int, ...]
# Tried in Python, a cover takes as long as this many positions of the compiled search.
NODES_A_STEP = 20


def amounts(*groups: Amounts) -> Amounts:
    return tuple(sorted(sum(groups, ()), reverse=True))


def covers(
    attacks: Amounts, health: int, waste: int, thrifty: bool = False
) -> Iterator[tuple[Amounts, Amounts]]:
    """Each way to deal `health`, and at most `waste` more, with no attack to spare; and the rest.

    `thrifty` ends each with the least attack that will do. A larger one could swap with it.
    """
    if health <= 0:
        yield (), attacks
        return
    place = 0
    while place < len(attacks) and attacks[place] >= health:
        place += 1
    for last in range(place - 1, -1, -1):
        if attacks[last] - health > waste or (thrifty and last < place - 1):
            break
        if last == place - 1 or attacks[last] != attacks[last + 1]:
            yield (attacks[last],), attacks[:last] + attacks[last + 1 :]
            if thrifty and attacks[last] == health:
                return  # Smaller attacks that add up to it could swap with it too.
    for first in range(place, len(attacks) - 1):
        if first == place or attacks[first] != attacks[first - 1]:
            for more, rest in covers(attacks[first + 1 :], health - attacks[first], waste, thrifty):
                yield (attacks[first], *more), attacks[:first] + rest


class BinCovering:
    """Remembers what it has worked out, up to `most` answers."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._known: dict[tuple[Amounts, Amounts, int], tuple[Amounts, ...] | None] = {}
        self.spend: Callable[[int], object] = int

    def share(
        self, attacks: Amounts, healths: Amounts, waste: int | None = None
    ) -> tuple[Amounts, ...] | None:
        """A cover for each of `healths` that overshoot by at most `waste` in all, if any."""
        spare = sum(attacks) - sum(healths)
        waste = spare if waste is None else min(waste, spare)
        if waste < 0 or len(attacks) < len(healths):
            return None
        if not healths:
            return ()
        key = attacks, healths, waste
        if key in self._known:
            return self._known[key]
        shares = None
        if sum(min(attack, healths[0]) for attack in attacks) >= sum(healths):
            shares = self._share(attacks, healths, waste)
        if len(self._known) >= self._most:
            self._known.clear()
        self._known[key] = shares
        return shares

    def _share(self, attacks: Amounts, healths: Amounts, waste: int) -> tuple[Amounts, ...] | None:
        """The largest attack has the fewest uses, so it is placed first."""
        largest, smaller = attacks[0], attacks[1:]
        for place, health in enumerate(healths):
            if (place and health == healths[place - 1]) or largest - health > waste:
                continue
            others = healths[:place] + healths[place + 1 :]
            lacking = health - largest
            for more, rest in covers(smaller, lacking, waste, thrifty=True):
                self.spend(NODES_A_STEP)
                shares = self.share(rest, others, waste - (sum(more) - lacking))
                if shares is not None:
                    return (*shares[:place], (largest, *more), *shares[place:])
        # It could stand in for any attack of a cover, so only waste is a reason to leave it out.
        is_free = waste == sum(attacks) - sum(healths)
        return None if is_free else self.share(smaller, healths, waste)

    def least_waste(self, attacks: Amounts, healths: Amounts) -> int | None:
        shares = self.share(attacks, healths)
        if shares is None:
            return None
        while True:
            waste = sum(map(sum, shares)) - sum(healths)
            shares = self.share(attacks, healths, waste - 1)
            if shares is None:
                return waste
