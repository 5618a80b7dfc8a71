"""The CP-SAT models against the engine, which they must agree with exactly."""

from unittest import mock

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from regicide import Game, InvalidCardError, Limit, OptionError, discard, solve
from regicide.engine.cards import DECK
from regicide.engine.official.moves import encode
from regicide.engine.official.state import board_of, replaced
from regicide.solver.budget import Budget
from regicide.solver.cpsat import search_hook
from regicide.solver.cpsat.plan import Plan
from regicide.solver.cpsat.search_hook import CpSatPayments
from tests.reference import reference
from tests.strategies import endgames, played_states

randoms = st.randoms(use_true_random=True)
# The hand is AC 7S 9C 9D 9S 10D 10H, and 10 is owed.
OWING = Game.from_seed(42).play("play 5C")


def owing(state):
    assume(state.attack)
    return replaced(state, step="pay")


@given(played_states(8) | endgames)
def test_the_payments_are_exactly_the_engines(state):
    state = owing(state)
    found = [option.move for option in discard(state.view()).options]
    assert sorted(found) == sorted(move for move in state.legal_moves() if move.kind == "pay")


@given(played_states(8), randoms)
def test_constraints_filter_the_engines_payments(state, random):
    state = owing(state)
    keep = random.sample(state.hand, min(len(state.hand), random.randint(0, 2)))
    whole, one = random.sample("CDHS", 2)

    def meets(move):
        kept = set(state.hand) - set(move.cards)
        spares_suit = all(card.suit != whole for card in move.cards)
        return kept >= set(keep) and spares_suit and any(card.suit == one for card in kept)

    answer = discard(state.view(), keep=keep, keep_suits=whole, keep_one_of=one)
    wanted = {move for move in state.legal_moves() if move.kind == "pay" and meets(move)}
    assert {option.move for option in answer.options} == wanted
    assert answer.complete


def can_make(state, plays):
    """By trying every payment."""
    if not plays:
        return True
    if state.step == "pay":
        payments = (move for move in state.legal_moves() if move.kind == "pay")
        return any(can_make(state.apply(move), plays) for move in payments)
    return plays[0] in state.legal_moves() and can_make(state.apply(plays[0]), plays[1:])


def likely_plays(state, random):
    """The plays of a random line that leans to healing and drawing, now and then with one more."""
    plays = []
    while len(plays) < 5 and (
        moves := [m for m in state.legal_moves() if state.step == "play" or not m.is_flip]
    ):
        move = max(random.choices(moves, k=3), key=lambda move: move.count("D") + move.count("H"))
        plays += [] if move.kind == "pay" else [move]
        state = state.apply(move)
    if random.random() < 0.4:
        plays.append(state.parse_move(f"play {random.choice([*state.tavern[:3], *DECK[:2]])}"))
    return plays


@settings(max_examples=settings().max_examples * 2 // 3)
@given(endgames | played_states(6, hand_sizes=st.integers(2, 4)), randoms)
def test_a_plan_exists_exactly_where_trying_every_payment_finds_one(state, random):
    state = owing(state)
    assume(len(state.hand) <= 5)
    plays = likely_plays(state, random)
    assume(plays)
    answer = discard(state, Limit(nodes=1), then=plays)
    payments = [move for move in state.legal_moves() if move.kind == "pay"]
    assert answer.complete
    assert {option.move for option in answer.options} == {
        move for move in payments if can_make(state.apply(move), plays)
    }
    for option in answer.options:
        assert [move for move in option.line if move.kind != "pay"] == plays
        assert Game.from_state(state).play(*option.line).moves == option.line


def test_a_long_plan_is_found_where_hearts_meet_an_empty_discard_pile():
    state = Game.from_seed(3, attack_bonus=-10, jesters=0).state
    plays = [move for move in solve(state, "win").line if move.kind != "pay"][:20]
    assert Plan(state, plays, Budget(Limit())).line() is not None


@settings(max_examples=25)
@given(endgames)
def test_both_ways_of_paying_give_the_same_verdict_and_optimum(state):
    native, model = (solve(state, payments=method) for method in ("native", "cp-sat"))
    assume(native.optimal)
    assert (model.verdict, model.defeated, model.optimal) == (native.verdict, native.defeated, True)
    assert model.at_least == native.at_least


def test_cp_sat_lists_the_payments_only_when_it_is_asked_to():
    with mock.patch.object(
        search_hook, "legal_payments", wraps=search_hook.legal_payments
    ) as model:
        solve(OWING, "win", payments="native")
        assert not model.called
        solve(OWING, "win", payments="cp-sat")
        assert model.called
    with mock.patch.object(search_hook, "legal_payments", return_value=[]):
        assert solve(OWING, "win", Limit(300_000), payments="cp-sat").verdict != "winnable"


def test_a_plan_that_is_too_long_for_its_time_is_left_open(monkeypatch):
    monkeypatch.setattr("regicide.solver.analysis.discard.PLAN_SECONDS", 1e-9)
    plays = [move for move in solve(OWING, "win").line if move.kind != "pay"]
    answer = discard(OWING, then=plays)
    assert len(plays) > 25
    assert (answer.options, answer.complete) == ((), False)
    assert "there may be one" in answer.why


def test_the_model_finds_payments_for_the_plays_of_a_shortest_line():
    case = next(case for case in reference("endgames") if case["enemies"] == 3)
    state = Game.from_dict(case["game"]).state
    plays = [encode(move) for move in solve(state).line if move.kind != "pay"]
    line = CpSatPayments(state, Budget(Limit())).complete(plays)
    assert board_of(state).replay(line).enemies == 0
    assert solve(state, payments="cp-sat").turns == case["at_most"]


def test_verdicts_rank_first_and_agree_with_the_solver():
    state = Game.from_seed(42, jesters=0).play("play 5C").state
    options = discard(state).options
    verdicts = [option.verdict for option in options]
    assert verdicts == [solve(state.apply(option.move), "win").verdict for option in options]
    assert verdicts == sorted(verdicts, key=["winnable", "unwinnable"].index)
    assert set(verdicts) == {"winnable", "unwinnable"}
    assert discard(state, top=2).options == options[:2]


def test_without_the_deal_the_strongest_hand_ranks_first():
    best = discard(OWING.view()).options[0]
    assert (best.move, best.verdict) == ("pay 10H", None)
    assert best.why == "It keeps AC 7S 9C 9D 9S 10D, worth 45, with a Diamond to draw with."


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        ({"keep": "AC 9C 9S 10H", "keep_suits": "D"}, "keeps 9C, 9S, 10H and all Diamonds"),
        ({"keep": "10H 10D 9C 9D 9S", "keep_one_of": "S"}, "keeps 10H, 10D, 9C, 9D and 9S."),
        ({"then": "play 9S; play 2C"}, "allows 'play 2C' (play 2)"),
        ({"then": "play KS"}, "KS is still in the castle"),
        ({"then": "play 9C 9D"}, "cards go together only"),
        ({"keep": "AC 7S 9C 9D 9S 10D", "then": "10H"}, "allows 'play 10H'"),
    ],
)
def test_constraints_that_cannot_be_met_are_named(asked, why):
    answer = discard(OWING.state, **asked)
    assert (answer.options, answer.complete) == ((), True)
    assert why in answer.why


def test_a_fair_plan_counts_on_no_unseen_card():
    game = Game.from_seed(42, health_bonus=20).play("play 7S")
    drawn = game.state.tavern[0]
    then = f"play 9D; play {drawn}"
    assert discard(game.state, Limit(nodes=1), then=then).options
    assert "cards that can be seen" in discard(game.view(), then=then).why


@pytest.mark.parametrize(
    ("asked", "error", "message"),
    [
        ({"keep": "2C"}, OptionError, "2C cannot be kept: it is not in the hand"),
        ({"keep": "11S"}, InvalidCardError, "'11S' is not a card"),
        ({"keep": 5}, OptionError, "keep must be text"),
        ({"keep_suits": "cups"}, InvalidCardError, "'cups' is not a suit"),
        ({"then": "pay 9C"}, OptionError, "plays alone"),
        ({"then": ["yield"] * 61}, OptionError, "the limit is 60"),
        ({"top": 0}, OptionError, "top must be"),
    ],
)
def test_bad_constraints_are_refused(asked, error, message):
    with pytest.raises(error, match=message):
        discard(OWING.state, **asked)


def test_a_fair_plan_does_not_guess_the_next_enemy():
    assert discard(OWING.view(), then="play 10D; play 9S").options
    answer = discard(OWING.view(), then="play 10D; play 9S; play 9C")
    assert "an enemy not yet seen" in answer.why


def test_discard_needs_an_attack_to_pay():
    with pytest.raises(OptionError, match="nothing is owed"):
        discard(Game.from_seed(42).state)
