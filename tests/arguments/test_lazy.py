"""The argument for lazy payments and horizons, step by step."""

from itertools import combinations

from hypothesis import assume

from regicide import Game, solve
from regicide.engine.official.moves import encode
from regicide.engine.official.state import board_of, replaced
from regicide.solver.prover.problem import Problem
from tests import model
from tests.arguments import coarse_model, horizon_model
from tests.arguments.coarse_model import TRACKED, coarse_of
from tests.arguments.horizon_model import HORIZONS, NO_HORIZON, View, tidied
from tests.arguments.inspecting import cards_in, fields, inspector_of, mask, plain, sampled
from tests.arguments.positions import (
    any_position,
    random_healing,
    random_midgame,
    random_small,
    small_position,
)


def view_of(root, inspector, state):
    """A compiled state that follows from the real position `root`, as the plain model has it."""
    shown = inspector.shown(state)
    given = shown["position"]
    position = root._replace(
        hands=tuple(map(cards_in, given["hands"][: root.rules.players])),
        tavern=tuple(model.CARDS[card] for card in shown["tavern"]),
        castle=root.castle[len(root.castle) - given["enemies"] :],
        discard=cards_in(given["discard"]),
        table=cards_in(given["table"]),
        seat=given["seat"] + 1,
        step="pay" if given["paying"] else "play",
        yielded=frozenset(seat + 1 for seat in range(4) if given["yielded"] >> seat & 1),
        **{name: given[name] for name in ("damage", "shield", "flips", "heals")},
    )
    return tidied(View(position, shown["horizon"], shown["followed"], shown["has_beyond"]))


def follow(random, start, inspector, most_moves):
    """Play a real game, and now and then bring the horizon nearer.

    Gives the compiled state, the plain view and the real position, until the horizon is passed.
    """
    real, state, v = start, inspector.root, View(plain(start), NO_HORIZON)
    for _ in range(most_moves):
        if random.random() < 0.25:
            nearer = random.choice([horizon for horizon in HORIZONS if horizon <= v.horizon][:3])
            state, v = inspector.with_horizon(state, nearer), horizon_model.with_horizon(v, nearer)
            assert (state is None) == (v is None)
        if v is None or not real.enemies:
            return
        assert view_of(plain(start), inspector, state) == v
        yield state, v, plain(real)
        if not real.legal_moves():
            return
        move = random.choice(real.legal_moves())
        assert str(move) in model.legal_moves(v.p)
        real, v = real.apply(move), horizon_model.after(v, str(move))
        state = inspector.moved(state, encode(move))
        assert (state is None) == (v is None)
        if v is None:
            return


def without_coarse_game(start, spared):
    inspector = inspector_of(start, spared)
    inspector.pose_coarse(Problem(board_of(start), 0, start.enemies))
    return inspector


@sampled(5)
def test_an_outlay_is_one_payment_for_each_debt(random):
    start = Game.from_seed(0, 4, overpay=random.random() < 0.2).state
    rules, cards = plain(start), model.CARDS[: random.choice([12, 40, 52])]
    hand = frozenset(random.sample([*cards, *model.CARDS[52:]], random.randint(0, 8)))
    debts = [random.randint(1, random.choice([3, 10, 40])) for _ in range(random.randint(0, 3))]
    outlays = {frozenset()}
    for owed in debts:
        owing = rules._replace(castle=("JC",), rules=rules.rules._replace(attack_bonus=owed - 10))
        outlays = {
            paid | set(more)
            for paid in outlays
            for size in range(1, len(hand) + 1)
            for more in combinations(hand - paid, size)
            if model.is_payment(owing, frozenset(more))
        }
    listed = list(map(cards_in, inspector_of(start).outlays(mask(hand), debts)))
    assert (set(listed), len(listed)) == (outlays, len(outlays))
    assert listed == sorted(listed, key=len)


@sampled(15)
def test_every_real_move_is_a_move_of_the_view_until_it_passes_the_horizon(random):
    start = random.choice([any_position, random_healing, random_midgame])(random)
    inspector = inspector_of(start)
    for state, v, position in follow(random, start, inspector, 24):
        assert horizon_model.shows(v, position)
        used = TRACKED - model.held(v.p) - {*v.p.tavern, *v.p.castle}
        c = coarse_of(v.p)._replace(healed=used if v.has_beyond else frozenset())
        assert inspector.coarsened(state) == fields(c)
        assert coarse_model.stands_for(c, position)


@sampled(1)
def test_views_share_a_key_only_if_they_play_alike(random):
    start = random.choice([small_position, random_healing, random_healing])(random)
    inspector, views = inspector_of(start), {}
    for _ in range(30):
        for state, v, _ in follow(random, start, inspector, 8):
            p = v.p._replace(
                shield=min(v.p.shield, model.full_attack(v.p.rules, v.p.castle[0])),
                flips=model.flips_left(v.p),
            )
            alike = (p, v.horizon - v.followed, v.has_beyond)
            assert views.setdefault(str(inspector.key(state)), alike) == alike


@sampled(1)
def test_the_number_of_heals_is_in_the_key_until_the_view_closes(random):
    """It picks the next heal order. Random games seldom differ in nothing else."""
    start = random_healing(random)
    inspectors = [inspector_of(replaced(start, heals=heals)) for heals in range(4)]
    for horizon in HORIZONS:
        keys = {str(it.key(it.with_horizon(it.root, horizon))) for it in inspectors}
        assert len(keys) == (4 if horizon else 1)


def is_hopeless(v, spared):
    """The search need not go on from such a view."""
    p = v.p
    health = sum(model.full_health(p.rules, enemy) for enemy in p.castle[: len(p.castle) - spared])
    is_dry = not model.flips_left(p) and not any(card[-1] == "D" for card in model.held(p))
    return is_dry and 2 * model.worth(model.held(p)) < health - p.damage


@sampled(10)
def test_settling_late_reaches_what_paying_at_once_does(random):
    start, spared = random_small(random) if random.random() < 0.7 else (any_position(random), 0)
    root, inspector = plain(start), without_coarse_game(start, spared)
    try:
        for state, v, _ in follow(random, start, inspector, 5):
            if len(v.p.castle) <= spared:
                break
            turns = random.randint(1, 4)
            plainly = horizon_model.next_settled(v, turns, spared)
            lazily = inspector.next_settled(state, turns)
            assert (lazily is None) == (plainly is None)
            if plainly is not None:
                reached = {(left, view_of(root, inspector, child)) for left, child in lazily}
                assert reached <= plainly
                assert all(is_hopeless(missed, spared) for _, missed in plainly - reached)
    except model.TooLargeError:
        assume(False)


@sampled(6)
def test_its_value_is_the_plain_models(random):
    """With one table for every horizon. The coarse game may cut more, but never a real win."""
    start, spared = random_small(random)
    alone, helped = without_coarse_game(start, spared), inspector_of(start, spared)
    wins = horizon_model.solver(spared)
    try:
        for state, v, position in follow(random, start, alone, 5):
            for turns in random.sample(range(1, 7), 6) if len(v.p.castle) > spared else ():
                really, plainly = wins(View(position, NO_HORIZON), turns), wins(v, turns)
                assert alone.lazy_allows(state, turns) == plainly
                assert really <= helped.lazy_allows(state, turns) <= plainly
    except model.TooLargeError:
        assume(False)


def test_a_hand_owes_no_more_debts_than_it_has_cards():
    """Seat 2 is worth twenty attacks, but its one card pays only the first."""
    text = """
        attack_bonus: -9
        health_bonus: 40
        hand size: 10
        hand 1: AH AS 2H 2S 3H 3S 4H 4S 5H 5S
        hand 2: KS
        tavern:
        castle: JS
        discard: rest
    """
    state = Game.parse(text).state
    assert solve(state, turns=40).verdict == solve(state).verdict == "unwinnable"
