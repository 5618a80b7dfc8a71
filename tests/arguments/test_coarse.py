"""The argument for the coarse game, step by step."""

from hypothesis import assume

from regicide import Game
from regicide.solver.prover.lazy import MOST_TURNS
from tests import model
from tests.arguments import coarse_model
from tests.arguments.coarse_model import TRACKED, coarse_of, stands_for
from tests.arguments.inspecting import fields, in_order, inspector_of, mask, plain, sampled
from tests.arguments.positions import any_position, random_line, random_wounded, small_position


def fewest_turns(inspector, c):
    return next(turns for turns in range(MOST_TURNS) if inspector.coarse_allows(fields(c), turns))


def used(c):
    return in_order(TRACKED - c.pool - c.on_top - c.healed - {*c.tavern, *c.castle})


def improvements(random, c):
    """For each thing that is said never to hurt, the state with more of it."""

    def one_of(cards):
        return frozenset(random.sample(in_order(cards), min(1, len(cards))))

    spare, lifted, raised = one_of(used(c)), one_of(c.healed), one_of(c.on_top)
    return {
        "damage": c._replace(damage=c.damage + random.randrange(coarse_model.health(c))),
        "a card healed": c._replace(healed=c.healed | spare),
        "a card in hand": c._replace(pool=c.pool | spare),
        "a healed card on top": c._replace(healed=c.healed - lifted, on_top=c.on_top | lifted),
        "a top card in hand": c._replace(on_top=c.on_top - raised, pool=c.pool | raised),
        "a draw": coarse_model.draw(c, random.randint(1, 3)),
        "a flip": c._replace(flips=min(c.flips + 1, 2)),
        "a Jester": c._replace(jested=c.rules.players > 1),
    }


def improved(random, c):
    for _ in range(random.choice([0, 0, 1, 3, 6])):
        c = random.choice(list(improvements(random, c).values()))
    return c


def random_state(random, positions=(any_position, random_wounded)):
    """A state of the coarse game, and an inspector for it."""
    state = random.choice(positions)(random)
    spared = max(state.enemies - random.choice([2, 3, 4, 4]), 0)
    return improved(random, coarse_of(plain(state))), inspector_of(state, spared), spared


@sampled(4)
def test_every_real_move_has_a_match(random):
    start = plain(any_position(random))
    c = improved(random, coarse_of(start))
    assert stands_for(c, start)
    for move, position in random_line(random, start, 12):
        matches = (
            child
            for taken, child in [(0, c), *coarse_model.moves(c)]
            if taken <= model.is_turn(move) and stands_for(child, position)
        )
        c = next(matches, None)
        assert c, move


@sampled(1)
def test_its_value_is_the_plain_models(random):
    c, inspector, spared = random_state(random, (small_position, random_wounded))
    turns, wins = fewest_turns(inspector, c), coarse_model.solver(inspector.turns_needed, spared)
    try:
        assert (wins(c, turns - 1), wins(c, turns)) == (False, True)
    except model.TooLargeError:
        assume(False)


@sampled(10)
def test_its_value_is_the_best_of_all_its_moves(random):
    """One step of the comparison above, so it can be made on states of any size."""
    c, inspector, _ = random_state(random)
    best = min(taken + fewest_turns(inspector, child) for taken, child in coarse_model.moves(c))
    assert fewest_turns(inspector, c) == max(best, inspector.turns_needed(len(c.castle), c.damage))


@sampled(20)
def test_more_of_a_good_thing_never_hurts(random):
    c, inspector, _ = random_state(random)
    turns = fewest_turns(inspector, c)
    for name, better in improvements(random, c).items():
        assert inspector.coarse_allows(fields(better), turns), name


@sampled(10)
def test_no_amount_of_damage_hurts(random):
    c, inspector, _ = random_state(random, [random_wounded])
    damages = range(c.damage + coarse_model.health(c))
    turns = [fewest_turns(inspector, c._replace(damage=damage)) for damage in damages]
    assert turns == sorted(turns, reverse=True)


@sampled(3)
def test_more_turns_never_hurt_and_the_table_changes_nothing(random):
    state = any_position(random)
    spared, c = max(state.enemies - 4, 0), coarse_of(plain(state))
    shared = inspector_of(state, spared)
    for _ in range(8):
        other = improved(random, c)
        turns = fewest_turns(inspector_of(state, spared), other)
        for asked in random.sample(range(max(turns - 2, 0), turns + 3), 3):
            assert shared.coarse_allows(fields(other), asked) == (asked >= turns)


@sampled(10)
def test_a_play_is_cut_only_if_it_fails_by_itself(random):
    c, inspector, _ = random_state(random)
    plays = model.plays_from(c.rules, coarse_model.at_hand(c))
    plays = random.sample(plays, min(len(plays), 60))
    effects = (coarse_model.play_of(c.rules, cards, coarse_model.immune_to(c)) for cards in plays)
    needs = [1 + fewest_turns(inspector, coarse_model.after(c, play)) for play in effects]
    for turns in set(needs):
        useful = [mask(cards) for cards, need in zip(plays, needs, strict=True) if need <= turns]
        assert inspector.useful_plays(fields(c), turns, list(map(mask, plays))) == useful


def check_each_move(state):
    inspector, c = inspector_of(state), coarse_of(plain(state))
    bound = fewest_turns(inspector, c)
    if bound > inspector.turns_needed(state.enemies, state.damage):
        for move in state.legal_moves():
            position = plain(state.apply(move))
            child = coarse_model.coarse_beneath(c, position)
            assert stands_for(child, position), move
            assert bound <= 1 + fewest_turns(inspector, child), move
    return bound


@sampled(40)  # Only one position in 400 shows a forced kill.
def test_no_real_move_lowers_the_bound_by_more_than_its_turn(random):
    """On aimed positions, and with no model of the coarse game's moves."""
    check_each_move(random_wounded(random))


def test_royals_that_a_draw_uncovers_keep_their_places():
    game = Game.parse(
        "jesters: 0\nhand size: 2\nhand: 9S JD\ntavern: AH QD KD KS\n"
        "castle: QS QH KH\ndamage: 11\ndiscard: rest"
    )
    assert check_each_move(game.state) == 5
