"""The bounds of the editions' frozen provers, on tasks that leave no damage to spare.

Their searches are compared with the plain model in tests/puzzles/.
"""

from dataclasses import replace

from regicide.engine.official.state import board_of, replaced
from regicide.puzzles.edition1._prover import Prover as FirstProver
from regicide.puzzles.edition2._prover import Prover as SecondProver
from tests import model
from tests.arguments.coarse_model import play_of
from tests.arguments.inspecting import plain, sampled
from tests.arguments.positions import any_position, random_healing, random_last_draw

MOST_TURNS = 5
WIDTH = 25


def without_flips(random):
    make = random.choice([any_position, random_healing, random_last_draw, random_last_draw])
    state = make(random)
    return replaced(state, flips=state.options.flips)


def progress(position):
    return -len(position.castle), position.damage


def promise(position):
    """What a position has dealt, and can deal next."""
    plays = model.plays_from(position.rules, position.hands[position.seat - 1] - set(model.JESTERS))
    hits = (play_of(position.rules, play, model.immune_to(position)).hit for play in plays)
    return -len(position.castle), position.damage + max(hits, default=0)


def furthest(random, root):
    """For each number of turns, the position that a beam in the plain model gets furthest to."""

    def children(positions, step):
        found = [position for position in positions if position.step != step]
        for position in (position for position in positions if position.step == step):
            moves = model.legal_moves(position)
            found += (model.apply(position, m) for m in random.sample(moves, min(len(moves), 20)))
        return found

    beam = [root]
    for turns in range(1, MOST_TURNS + 1):
        ready = [position for position in children(beam, "pay") if position.castle]
        beam = children(sorted(ready, key=promise)[-WIDTH:], "play")
        beam = sorted(beam, key=progress)[-WIDTH:]
        if beam:
            yield turns, beam[-1]


def first_gives_up(state, turns):
    """With one node, it can give a list only if its bound cuts the root."""
    return FirstProver(1, 1000).wins(board_of(state), turns) == []


@sampled(15)
def test_the_first_edition_allows_a_win_with_no_damage_to_spare(random):
    """What a line deals to a very strong enemy defeats one with just that health."""
    state = without_flips(random)
    enemy, *others = state.castle
    strong = replace(state.options, health_bonus=40)
    state = replaced(state, strong, castle=[enemy], damage=0, discard=[*state.discard, *others])
    for turns, end in furthest(random, plain(state)):
        damage = state.health - end.damage if end.castle else 0
        assert damage == state.health or not first_gives_up(replaced(state, damage=damage), turns)


@sampled(10)
def test_the_first_edition_allows_the_fastest_wins_that_are_found(random):
    state = without_flips(random)
    state = replaced(state, replace(state.options, health_bonus=random.randint(-15, 0)), damage=0)
    for turns, end in furthest(random, plain(state)):
        assert end.castle or not first_gives_up(state, turns)


@sampled(25)
def test_the_second_edition_allows_a_task_with_no_damage_to_spare(random):
    state, prover = without_flips(random), SecondProver()
    if random.random() < 0.3:
        state = replaced(state, replace(state.options, health_bonus=40))
    for turns, end in furthest(random, root := plain(state)):
        left, spare = len(end.castle), 0
        if end.castle and end.damage:
            left, spare = left - 1, model.full_health(root.rules, end.castle[0]) - end.damage
        prover.nodes = 100_000
        assert prover.reaches(board_of(state), left, spare, turns) is not False
