"""The argument for the search under the pool rules, step by step."""

from functools import cache
from math import inf

from regicide import Game, Limit
from regicide.engine.pool.state import team_of
from regicide.solver.budget import Budget
from regicide.solver.pool.dfs import Tables, _Search, find_line
from regicide.solver.pool.relaxation import ANY_TURNS, PoolRelaxation
from tests import pool_model
from tests.arguments import heap_model
from tests.arguments.heap_model import heap_of
from tests.arguments.inspecting import sampled
from tests.pool_strategies import pool_endgame


def plain(state):
    return pool_model.from_file(state.to_dict())


def random_heap(random):
    """The team of an endgame, against a heap that its cards may just defeat."""
    state = pool_endgame(random.getrandbits(32), most_cards=8)
    position = plain(state)
    worth = sum(pool_model.VALUES[c] for cards in (*position.hands, position.tavern) for c in cards)
    jack_from, queen_from = sorted(random.choice([0, 511, random.randint(0, worth)]) for _ in "JQ")
    limits = random.choice([20, 20, random.randint(1, 20)]), queen_from, jack_from
    return team_of(state), heap_of(position, random.randint(1, worth + 5), *limits)


def relaxation_for(team, heap):
    relaxation = PoolRelaxation(1)
    relaxation.pursue(team, heap.most_damage, heap.queen_from, heap.jack_from, int)
    return relaxation


@sampled(3)
def test_its_value_is_the_plain_models_whatever_its_table_holds(random):
    """Neighbouring questions, in any order, so that each may be answered from another's entry."""
    team, heap = random_heap(random)
    shared = relaxation_for(team, heap)
    asked = [heap._replace(missing=missing) for missing in range(1, heap.missing + 1)]
    asked += [heap._replace(health=health) for health in range(1, heap.health + 1)]
    for other in random.sample(asked, len(asked)):
        fewest, holder = heap_model.fewest_turns(other), team.with_health(other.health)
        assert shared.fewest_turns(holder, other.missing) <= fewest
        for turns in random.sample([*range(1, 7), ANY_TURNS], 7):
            assert shared.allows(holder, other.missing, turns) == (fewest <= turns)


@sampled(10)
def test_more_health_and_less_to_deal_never_hurt(random):
    _, heap = random_heap(random)
    fewest, more = heap_model.fewest_turns(heap), random.choice([1, 1, 2, 5])
    assert heap_model.fewest_turns(heap._replace(health=heap.health + more)) <= fewest
    assert heap_model.fewest_turns(heap._replace(missing=max(heap.missing - more, 0))) <= fewest


@sampled(10)
def test_every_real_move_has_a_match(random):
    table = {"shuffled_court": random.random() < 0.5, "hand_size": 2, "health_bonus": -8}
    deal = Game.from_seed(random.getrandbits(32), rules="pool", health=200, **table).state
    state = random.choice([deal, pool_endgame(random.getrandbits(32), most_cards=10)])
    position = plain(state)
    strengths = [pool_model.VALUES[royal] for royal, _ in position.court]
    steps = [at for at, it in enumerate(strengths) if it < min(strengths[:at], default=inf)]
    search = _Search(state, state.enemies, steps, Tables(1), Budget(Limit()))
    limits = search._most_damage, search._missing_when(15), search._missing_when(10)
    heap = heap_of(position, search._needed, *limits)
    while moves := pool_model.moves(position):
        aimed = [m for m in moves if all(use[1] == position.court[0][0] for use in m)]
        move = random.choice(random.choice([moves, aimed, aimed]))
        position = pool_model.apply(position, move)
        heap = heap_model.after(heap, [use[0] for use in move], sum(use[3] for use in move))
        if pool_model.status(position) == "lost" or not heap.missing:
            return
        assert heap.missing <= sum(health for _, health in position.court)
        assert heap.health >= position.health
        assert heap[2:5] == (position.hands, position.tavern, position.seat)


def least_health(root):
    """By trying every move: a function of the royals to defeat, and the turns."""
    plenty = 1000

    @cache
    def children(position):
        return {pool_model.apply(position, move) for move in pool_model.moves(position)}

    @cache
    def least(position, left, turns):
        def after(child):
            if len(child.court) <= left:
                return 1
            rest = least(child._replace(health=plenty), left, turns - 1)
            return max(1, rest + plenty - child.health)

        return min(map(after, children(position)), default=inf) if turns else inf

    return lambda kills, turns: least(root._replace(health=plenty), len(root.court) - kills, turns)


@sampled(2)
def test_a_line_is_found_with_no_health_and_no_turn_to_spare(random):
    state = pool_endgame(random.getrandbits(32), most_cards=5)
    needed = least_health(plain(state))
    for kills in range(1, state.enemies + 1):
        for turns in range(1, 6):
            least = needed(kills, turns)
            for health in {min(least, 200), max(min(least, 200) - 1, 1)}:
                other = Game.from_dict({**state.to_dict(), "health": health}).state
                line = find_line(other, kills, turns, Tables(1), Budget(Limit()))
                assert (line is not None) == (health >= least), (kills, turns, health)
