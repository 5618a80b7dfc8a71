import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from threading import Event

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regicide import Game, Limit, OptionError, Options, Status
from regicide.engine.official.moves import encode
from regicide.solver.coach.fair_hint import fair_hint
from regicide.solver.coach.fair_review import fair_review
from regicide.solver.fair.network import TeamNet
from regicide.solver.fair.rollout import TeamRollouts
from regicide.solver.fair.shipped import load_net, net_name, save_net, shipped_net
from regicide.solver.fair.solo.planning import SoloRollouts
from regicide.solver.fair.solo.value_net import SoloNet
from regicide.solver.survey.selfplay import fair_game, selfplay
from regicide.solver.training.dealers import TableDealer
from regicide.solver.training.fair_nets import train, train_solo
from tests.views import at_a_real_table, played_games, with_hidden_cards_shuffled

NO_SEARCH = Limit(nodes=1)
LAST_KING = "hand: 2H 5D 10C KD\ntavern: 3S 4S\ncastle: KH\ndamage: 18\ndiscard: rest\njesters: 0\n"


def rollouts_of(net, view):
    return TeamRollouts(net, view) if view.players > 1 else SoloRollouts(net, view, (450, 100, 450))


@given(played_games(), st.randoms(use_true_random=False))
def test_positions_that_look_the_same_get_the_same_hint(game, rng):
    state, limit = game.state, Limit(nodes=3000)
    hint = fair_hint(state.view(), limit)
    assert fair_hint(with_hidden_cards_shuffled(state, state.seat, rng).view(), limit) == hint
    assert fair_hint(state.view().sample(rng.getrandbits(64)).view(), limit) == hint


@given(played_games())
def test_a_hint_ranks_every_legal_move(game):
    hint = fair_hint(game.view(), Limit(nodes=3000), goal="win")
    chances = [entry.win_chance for entry in hint.moves]
    assert sorted(entry.move for entry in hint.moves) == sorted(game.state.legal_moves())
    assert chances == sorted(chances, reverse=True)
    assert all(0 <= (entry.gold_chance or 0) <= entry.win_chance <= 1 for entry in hint.moves)
    assert (hint.gold_chance is None) == (game.state.players > 1)
    assert (hint.move is None) == (game.state.status is not Status.PLAYING)
    assert json.loads(json.dumps(hint.to_dict()))["move"] == hint.move
    assert pickle.loads(pickle.dumps(hint)) == hint


@given(played_games())
def test_the_net_is_shown_nothing_that_differs_between_samples(game):
    """Else it would peek in training, and at the partners' turns of a trial."""
    view = game.view()
    moves = [encode(move) for move in view.legal_moves()[:40]]
    rollouts = rollouts_of(shipped_net(net_name(view.options)), view)
    assert len({tuple(rollouts.plans(moves)) for _ in range(8 if moves else 0)}) <= 1


@pytest.mark.parametrize("seed", range(3))
def test_at_a_real_table_the_net_is_shown_nothing_that_differs_between_samples(seed):
    dealer, unseen = TableDealer(Game.from_seed(seed).state), 0
    while legal := (view := dealer.view()).legal_moves():
        moves = list(map(encode, legal))
        rollouts = SoloRollouts(shipped_net("solo"), view, (450, 100, 450), looks_ahead=False)
        assert len({tuple(rollouts.plans(moves)) for _ in range(4)}) == 1
        unseen += None in view.discard
        dealer.play(fair_hint(view, NO_SEARCH).move)
    assert unseen or dealer.state.enemies > 9


def test_a_win_at_once_is_certain_and_so_is_a_loss():
    game = Game.parse(LAST_KING.replace("18", "20"))
    hint = fair_hint(game.view())
    assert (game.play(hint.move).state.status, hint.win_chance) == ("won", 1)
    assert fair_hint(game.play(hint.move).view()).why == "The game is won."
    lost = Game.parse(LAST_KING.replace("2H 5D 10C KD", "2H"))
    assert [(m.move, m.win_chance) for m in fair_hint(lost.view()).moves] == [("play 2H", 0)]


def test_a_hint_takes_only_a_view_and_only_of_the_seat_to_move():
    game = Game.from_seed(1, players=2)
    with pytest.raises(OptionError, match="takes a View"):
        fair_hint(game.state)
    with pytest.raises(OptionError, match="seat 1 is to move"):
        fair_hint(game.view(2))


def test_a_stopped_hint_is_the_nets_own():
    view, stop = Game.from_seed(2).view(), Event()
    stop.set()
    assert fair_hint(view, stop=stop) == fair_hint(view, NO_SEARCH) != fair_hint(view)


def test_threads_get_the_same_hints():
    views = [Game.from_seed(seed, players=1 + seed % 4).view() for seed in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(fair_hint, views)) == list(map(fair_hint, views))


def test_play_is_the_same_on_every_machine():
    moves = [move for players in range(1, 5) for move in fair_game(3, {"players": players}).moves]
    assert sha256(";".join(moves).encode()).hexdigest()[:16] == "d132db86af889687"


@pytest.mark.parametrize(
    ("options", "least"),
    [
        ({"players": 1}, 12),
        ({"players": 2}, 12),
        ({"players": 3}, 12),
        ({"players": 4}, 10),
        ({"players": 2, "hand_size": 8, "health_bonus": 5, "overpay": True}, 10),
        ({"players": 1, "hand_size": 7, "attack_bonus": -5, "yielding": "free"}, 10),
    ],
)
def test_it_wins_most_of_15_games_even_with_no_search(options, least):
    games = list(selfplay(range(15), limit=NO_SEARCH, **options))
    assert sum(game.state.status is Status.WON for game in games) >= least
    assert all(game.state.status is not Status.PLAYING for game in games)


def test_selfplay_follows_the_hints_so_its_review_finds_no_fault():
    game = fair_game(4, {"players": 2})
    assert fair_hint(game.undo(9).view()).move == game.moves[-9]
    review = fair_review(game)
    assert [step.move for step in review.moves] == list(game.moves)
    assert all(step.win_chance == step.best_chance for step in review.moves)
    assert review.costliest_move is None


def test_a_review_finds_the_blunder():
    game = Game.parse(LAST_KING.replace("2H 5D 10C KD", "AS 2H 10C KD")).play("play KD")
    review = fair_review(game)
    assert (review.costliest_move, review.moves[0].best_chance) == (1, 1)
    assert review.moves[0].better == "play AS 10C"
    assert review.to_dict()["moves"][0]["better"] == "play AS 10C"


def test_a_review_at_a_real_table_judges_only_the_writers_moves():
    game = Game.from_dict(at_a_real_table(fair_game(5, {"players": 2}, NO_SEARCH), {2}))
    steps = fair_review(game, NO_SEARCH).moves
    assert {(step.seat, step.win_chance is None) for step in steps} == {(1, True), (2, False)}


@pytest.mark.parametrize("players", [1, 2])
def test_training_learns_and_is_repeatable(players, tmp_path, monkeypatch):
    def trained(games):
        return train_solo(False, games, print) if players == 1 else train(2, games, None, print)

    def defeated(net):
        monkeypatch.setattr("regicide.solver.fair.player.shipped_net", lambda name: net)
        return sum(
            12 - game.state.enemies for game in selfplay(range(10), players, limit=NO_SEARCH)
        )

    save_net(net := trained(2500), name := net_name(Options(players)), tmp_path)
    assert load_net(name, tmp_path).to_bytes() == trained(2500).to_bytes()
    assert defeated(net) > 1.5 * defeated(trained(0))


@pytest.mark.parametrize(("players", "kind"), [(1, SoloNet), (3, TeamNet)])
def test_vector_instructions_change_nothing(players, kind):
    view, weights = (
        Game.from_seed(6, players).view(),
        shipped_net(net_name(Options(players))).to_bytes(),
    )
    plans = [(encode(move),) for move in view.legal_moves()]
    first, *others = (
        rollouts_of(kind(weights, level), view).trials(plans, 4) for level in range(3)
    )
    assert others == [first, first]


def test_going_for_the_medal_gets_more_gold_than_going_for_the_win():
    def golds(goal):
        games = selfplay(range(40), limit=NO_SEARCH, goal=goal)
        return sum(game.state.status is Status.WON and not game.state.flips for game in games)

    assert golds(None) == golds("medal") > golds("win")


def test_at_a_real_table_the_same_view_gets_the_same_hint_however_it_was_typed():
    one = Game.parse("hand: AC 2C 3S 5H 7S 8D 9H 10C\nenemy: JS\ntavern: ?")
    other = Game.parse("hand: 10C 9H 8D 7S 5H 3S 2C AC\ncastle: JS ?x11\ntavern: ?x32")
    assert fair_hint(one.view()) == fair_hint(other.view())
