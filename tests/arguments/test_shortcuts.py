"""The arguments for dominated payments, lenient yield marks and partial keys."""

from dataclasses import replace

from hypothesis import assume

from regicide.engine.official.state import replaced
from regicide.solver.prover.tt import TranspositionTable
from tests import model
from tests.arguments.inspecting import inspector_of, mask, plain, sampled
from tests.arguments.positions import any_position, random_healing, random_line, small_position
from tests.solver.test_soundness import search


def best_result(position):
    try:
        return model.best_result(position, most_positions=1000)
    except model.TooLargeError:
        assume(False)


@sampled(3)
def test_a_dominated_payment_is_no_better_than_one_that_is_tried(random):
    state = small_position(random)
    assume(state.attack)
    state = replaced(state, replace(state.options, overpay=random.random() < 0.5), step="pay")
    inspector, position = inspector_of(state), plain(state)
    payments = [frozenset(m.split()[1:]) for m in model.legal_moves(position) if m != "flip"]
    tried = [paid for paid in payments if not inspector.is_dominated_payment(mask(paid))]

    def result(paid):
        return best_result(model.apply(position, " ".join(["pay", *paid])))

    for paid in payments:
        if paid not in tried:
            assert any(result(smaller) <= result(paid) for smaller in tried if smaller < paid)


@sampled(10)
def test_fewer_yield_marks_allow_every_move(random):
    """So what fails where a play clears all marks fails under the rules."""
    real = plain(any_position(random))
    lenient = real._replace(yielded=frozenset(s for s in real.yielded if random.random() < 0.5))
    for move, position in random_line(random, real, 12):
        assert move in model.legal_moves(lenient)
        lenient = model.apply(lenient, move)
        if move.startswith("play") and random.random() < 0.5:
            lenient = lenient._replace(yielded=frozenset())
        assert lenient.yielded <= position.yielded
        assert lenient._replace(yielded=position.yielded) == position


@sampled(5)
def test_a_failure_is_shared_only_where_the_heals_cannot_matter(random):
    """These positions have one partial key. Aimed, so that they often differ in their verdicts."""
    state, shared = random_healing(random), TranspositionTable(1 << 20)
    spent = [*state.discard, *(card for card in state.table if not card.is_jester)]
    jesters = [card for card in state.table if card.is_jester]
    turns, spared = random.choice([None, 3, 4, 5]), random.randrange(state.enemies)
    for heals in range(6):
        random.shuffle(spent)
        pile = random.choice([0, 2, 5, len(spent)])
        other = replaced(state, heals=heals, discard=spent[:pile], table=spent[pile:] + jesters)
        unpruned = search(other, TranspositionTable(1 << 20), turns, spared, pruned=False)
        for lazy in (False, True):
            assert unpruned is None or search(other, shared, turns, spared, lazy=lazy) == unpruned


@sampled(3)
def test_a_failure_in_some_turns_does_not_rule_out_one_more(random):
    """For the depth-first search, which counts turns that are too many for the lazy one."""
    state, shared = random_healing(random), TranspositionTable(1 << 20)
    spared = random.randrange(state.enemies)
    for turns in range(1, 6):
        unpruned = search(state, TranspositionTable(1 << 20), turns, spared, pruned=False)
        assert unpruned is None or search(state, shared, turns, spared, lazy=False) == unpruned
