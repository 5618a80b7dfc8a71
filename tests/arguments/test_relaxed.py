"""The argument for the relaxed game, step by step."""

from functools import cache
from itertools import count

from hypothesis import assume

from tests import model
from tests.arguments import coarse_model, relaxed_model
from tests.arguments.coarse_model import TRACKED, Coarse, coarse_of
from tests.arguments.inspecting import cards_in, fields, inspector_of, mask, plain, sampled
from tests.arguments.positions import any_position, random_healing, random_line, small_position
from tests.arguments.relaxed_model import Placed, Relaxed, stands_for, stands_for_hands

SETS, NUMBERS = Relaxed._fields[:6], Relaxed._fields[6:18]


def relaxed(root, state):
    """A compiled state that follows from the real position `root`, as the plain model has it."""
    nibbles = (state["top_order"] >> at & 15 for at in range(0, 64, 4))
    placed = (
        Placed(model.CARDS[card], earliest, latest, bool(heal["certain"] >> card & 1))
        for heal in state["heal_list"]
        for card, earliest, latest in zip(
            heal["cards"][: heal["size"]], heal["earliest"], heal["latest"], strict=False
        )
    )
    return Relaxed(
        *(cards_in(state[name]) for name in SETS),
        *(state[name] for name in NUMBERS),
        rules=root.rules,
        orders=(root.key, root.heal_orders),
        castle=last(root.castle, state["enemies"]),
        tavern=(*(model.CARDS[39 + n] for n in nibbles if n), *last(root.tavern, state["size"])),
        placed=frozenset(placed),
        healed=state["heal_list"][-1]["end"],
    )


def coarse(root, state):
    return Coarse(
        root.rules,
        last(root.castle, state["enemies"]),
        last(root.tavern, state["size"]),
        *(TRACKED & cards_in(state[name]) for name in ("pool", "on_top", "healed")),
        *(state[name] for name in ("damage", "flips", "jested")),
    )


def last(items, number):
    return items[len(items) - number :]


def follow(random, is_rough):
    """Play a real game. Each time that a turn begins, some state must stand for its position."""
    start = random.choice([any_position, random_healing])(random)
    root, inspector = plain(start), inspector_of(start)
    holds = stands_for_hands if is_rough else stands_for
    states = [{**state, "is_rough": is_rough} for state in inspector.first_states]
    position = root
    for move, after in random_line(random, root, 24):
        if position.step == "play":
            states = [state for state in states if holds(relaxed(root, state), position)]
            assert states, position
            state = random.choice(states)
            yield inspector, root, state, position
            cards = mask(move.split()[1:]) if move.startswith("play") and "X" not in move else 0
            if (children := inspector.relaxed_after(state, cards)) is None:
                assert is_rough
                return
            states = [child for taken, child in children if taken == model.is_turn(move)]
            states += [state] * (move == "yield" and not model.attack(position))
        position = after
    if position.step == "play":
        assert not model.legal_moves(position) or states
        assert not states or any(holds(relaxed(root, state), position) for state in states)


@sampled(25)
def test_every_real_turn_has_a_match(random):
    for inspector, root, state, position in follow(random, is_rough=False):
        c = coarse(root, inspector.coarsened(state))
        assert coarse_model.stands_for(c, position)
        healed = TRACKED & cards_in(state["maybe_healed"])
        assert coarse_model.stands_for(c._replace(healed=healed), position)


@sampled(10)
def test_every_real_turn_has_a_match_until_the_rough_game_gives_up(random):
    for inspector, root, state, position in follow(random, is_rough=True):
        assert coarse_model.stands_for(coarse(root, inspector.coarsened(state)), position)


def walk(random, start, inspector, most_moves):
    """States of the relaxed game, whether or not they stand for any real position."""
    states, root = inspector.first_states, plain(start)
    for _ in range(most_moves):
        if states := [state for state in states if state["enemies"]]:
            state = random.choice(states)
            yield state, (r := relaxed(root, state))
            plays = [0, *map(mask, model.plays_from(r.rules, r.pool))]
            chosen = random.sample(plays, min(len(plays), 3))
            states = [
                child for cards in chosen for _, child in inspector.relaxed_after(state, cards)
            ]


@sampled(5)
def test_its_moves_are_the_plain_models(random):
    start = random.choice([any_position, random_healing])(random)
    root, inspector = plain(start), inspector_of(start)

    def compiled(state, cards):
        children = inspector.relaxed_after(state, mask(cards))
        return {(taken, relaxed(root, child)) for taken, child in children}

    for state, r in walk(random, start, inspector, 8):
        assert compiled(state, ()) == set(relaxed_model.others(r))
        plays = model.plays_from(r.rules, r.pool)
        for cards in random.sample(plays, min(len(plays), 3)):
            assert compiled(state, cards) == set(relaxed_model.play(r, cards))


def plain_solver(inspector, root, spared):
    """The plain relaxed game, cut where the coarse game fails. test_coarse.py checks that one."""
    known = coarse_of(root).tavern

    def coarsened(r):
        tavern = next(r.tavern[at:] for at in count() if is_end_of_known(r.tavern[at:]))
        on_top = TRACKED & set(r.tavern) - set(tavern)
        used = TRACKED - r.pool - {*r.tavern, *r.castle} if r.has_healed else frozenset()
        jested = model.immune_to(r) is None
        return Coarse(
            r.rules, r.castle, tavern, TRACKED & r.pool, on_top, used, r.damage, r.flips, jested
        )

    def is_end_of_known(cards):
        return cards == last(known, len(cards))

    @cache
    def allows(c, turns):
        return inspector.coarse_allows(fields(c), turns)

    def may_win(r, turns):
        return allows(coarsened(r)._replace(healed=TRACKED & r.maybe_healed), turns)

    def may_play(r, cards, turns):
        play = coarse_model.play_of(r.rules, cards, model.immune_to(r))
        return allows(coarse_model.after(coarsened(r), play), turns - 1)

    return relaxed_model.solver(may_win, may_play, spared)


@sampled(3)
def test_its_value_is_the_plain_models(random):
    """The rough game, the table's two keys and the bound for no Diamond cut nothing."""
    start = random.choice([small_position, random_healing])(random)
    spared = random.choice([0, start.enemies - 1, max(start.enemies - 2, 0)])
    inspector = inspector_of(start, spared)
    wins = plain_solver(inspector, plain(start), spared)
    try:
        for state, r in walk(random, start, inspector, 3):
            for turns in range(1, 7):
                assert inspector.relaxed_allows(state, turns) == wins(r, turns), (r, turns)
    except model.TooLargeError:
        assume(False)
