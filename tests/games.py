"""Games with facts known from outside, and random ones, written as a user would write them."""

from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from regicide.engine.base import Status

SOLVED = (1, 2, 3, 4, 5, 6, 7, 8, 0)
HARDEST = [(8, 6, 7, 2, 5, 4, 3, 0, 1), (6, 4, 7, 8, 5, 0, 3, 2, 1)]


def steps_between(a, b):
    return abs(a // 3 - b // 3) + abs(a % 3 - b % 3)


NEIGHBOURS = [[b for b in range(9) if steps_between(a, b) == 1] for a in range(9)]


class BlindSlide(NamedTuple):
    """The 8-puzzle. A move is the tile that slides."""

    tiles: tuple

    @property
    def status(self):
        return Status.WON if self.tiles == SOLVED else Status.PLAYING

    def legal_moves(self):
        return [self.tiles[place] for place in NEIGHBOURS[self.tiles.index(0)]]

    def apply(self, move):
        return type(self)(tuple(0 if tile == move else tile or move for tile in self.tiles))


class Slide(BlindSlide):
    __slots__ = ()

    def lower_bound(self):
        return sum(steps_between(at, tile - 1) for at, tile in enumerate(self.tiles) if tile)


class Hanoi(NamedTuple):
    pegs: tuple  # Of each disc, the smallest first.

    @property
    def status(self):
        return "won" if set(self.pegs) == {2} else "playing"

    def legal_moves(self):
        tops = [(*self.pegs, peg).index(peg) for peg in range(3)]
        return [(a, b) for a in range(3) for b in range(3) if tops[a] < tops[b]]

    def apply(self, move):
        disc = self.pegs.index(move[0])
        return Hanoi((*self.pegs[:disc], move[1], *self.pegs[disc + 1 :]))


HOLES = frozenset((row, place) for row in range(5) for place in range(row + 1))
JUMPS = [
    ((r, p), (r + dr, p + dp), (r + 2 * dr, p + 2 * dp))
    for r, p in sorted(HOLES)
    for dr, dp in [(0, 1), (1, 0), (1, 1), (0, -1), (-1, 0), (-1, -1)]
    if (r + 2 * dr, p + 2 * dp) in HOLES
]


class Pegs(NamedTuple):
    """The 15-hole triangle."""

    pegs: frozenset

    @property
    def status(self):
        return Status.WON if len(self.pegs) == 1 else Status.PLAYING

    def legal_moves(self):
        return [
            j for j in JUMPS if j[0] in self.pegs and j[1] in self.pegs and j[2] not in self.pegs
        ]

    def apply(self, move):
        return Pegs(self.pegs ^ set(move))


@dataclass(frozen=True)
class Walk:
    """Steps along a line with no end, to reach `goal`."""

    goal: float
    at: int = 0

    @property
    def status(self):
        return Status.WON if self.at == self.goal else Status.PLAYING

    def legal_moves(self):
        return (-1, 1)

    def apply(self, move):
        return replace(self, at=self.at + move)


@dataclass(frozen=True)
class Maze:
    """`exits[room]` holds (next room, cost). Room 1 wins. A move is the number of an exit."""

    exits: tuple
    bounds: tuple
    room: int = 0

    @property
    def status(self):
        return Status.WON if self.room == 1 else Status.PLAYING

    def legal_moves(self):
        return range(len(self.exits[self.room]))

    def apply(self, move):
        return replace(self, room=self.exits[self.room][move][0])

    def cost(self, move):
        return self.exits[self.room][move][1]

    def lower_bound(self):
        return self.bounds[self.room]

    def __hash__(self):
        return self.room


def least_costs(exits):
    """Of a win from each room, by relaxing every exit until nothing changes."""
    costs = [0 if room == 1 else float("inf") for room in range(len(exits))]
    for _ in exits:
        for room, ways in enumerate(exits):
            costs[room] = min([costs[room], *(cost + costs[to] for to, cost in ways)])
    return costs


def random_maze(seed, rooms=12, cheapest=0):
    """With cycles, dead ends, and lower bounds that are true but jump about."""
    random = Random(seed)
    exits = tuple(
        tuple(
            (random.randrange(rooms), random.randint(cheapest, 3))
            for _ in range(random.choice([0, 1, 2, 2, 3, 4]))
        )
        for _ in range(rooms)
    )
    bounds = tuple(random.randint(0, min(cost, 9)) for cost in least_costs(exits))
    return Maze(exits, bounds)


@dataclass(frozen=True)
class Disguised:
    """Hides a state's type, so that it gets the search for any game."""

    state: object

    @property
    def status(self):
        return self.state.status

    def legal_moves(self):
        return self.state.legal_moves()

    def apply(self, move):
        return Disguised(self.state.apply(move))


def end_of(state, line):
    for move in line:
        assert move in state.legal_moves()
        state = state.apply(move)
    return state


def all_wins(state, turns):
    """Every winning line within `turns`, by trying every move."""
    if turns < 0 or state.status != Status.PLAYING:
        return [()] if turns >= 0 and state.status == Status.WON else []
    return [
        (move, *rest)
        for move in state.legal_moves()
        for rest in all_wins(state.apply(move), turns - cost_of(state, move))
    ]


def cost_of(state, move):
    return state.cost(move) if hasattr(state, "cost") else getattr(move, "is_turn", 1)
