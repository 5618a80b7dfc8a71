import psutil
import pytest
from click.testing import CliRunner

from regicide import Game, Limit
from regicide.engine.official.state import board_of
from regicide.solver.budget import Budget
from regicide.solver.nets.movepick import MovePicker
from regicide.solver.nets.network import Net
from regicide.solver.nets.payments import Payments
from regicide.solver.nets.shipped import load_net, load_small_net
from regicide.solver.nets.small_net import SmallNet
from regicide.solver.official.beam import BYTES_PER_WIDTH, BeamSearch
from regicide.solver.official.greedy import GreedySearch
from regicide.solver.prover.problem import Problem
from regicide.solver.training import open_nets as _training


def beam_of(net, seed, players=1, width=1, nodes=None):
    state = Game.from_seed(seed, players=players, jesters=0).state
    picker = MovePicker(net, Payments(), 300)
    beam = BeamSearch(Problem(board_of(state), 0), picker, Budget(Limit(nodes=nodes)), width)
    beam.run()
    return beam


@pytest.mark.parametrize("name", [name for name in _training.RECIPES if "small" not in name])
def test_vector_and_plain_code_choose_the_same_lines(name):
    fast = load_net(name)
    plain = Net(fast.to_bytes(), vectorised=False)
    assert not plain.vectorised
    for seed in range(3):
        players = 1 if "solo" in name else 2 + seed
        assert beam_of(fast, seed, players, 8).line == beam_of(plain, seed, players, 8).line


def greedy_of(net, seed, players=1, positions=100):
    problem = Problem(board_of(Game.from_seed(seed, players=players).state), 0)
    search = GreedySearch(problem, net, Budget(Limit()), positions)
    search.run()
    return search


def test_this_processor_has_vector_instructions():
    """Or else the tests of their results would compare the plain code with itself."""
    assert load_net("win-solo").vectorised
    assert load_small_net("small-solo").vectorised


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_vector_and_plain_code_choose_the_same_lines_with_a_small_net(players):
    fast = load_small_net("small-solo" if players == 1 else "small-team")
    plain = SmallNet(fast.to_bytes(), vectorised=False)
    for seed in range(10):
        lines = (greedy_of(net, seed, players, 300).line for net in (fast, plain))
        assert next(lines) == next(lines)


@pytest.mark.parametrize("players", [1, 2, 4])
def test_the_greedy_search_wins_most_deals_within_a_few_lines(players):
    """It fails if the features and the weights have drifted apart."""
    net = load_small_net("small-solo" if players == 1 else "small-team")
    won = sum(not greedy_of(net, seed, players, 300).fewest_enemies for seed in range(200))
    assert won > (160 if players == 1 else 190)


def test_weights_of_another_size_are_refused():
    with pytest.raises(ValueError, match="other features"):
        Net(b"\0\0")


def test_the_training_command_is_repeatable_and_teaches(tmp_path):
    def trained(games):
        arguments = [str(tmp_path), "--net", "win-solo", "--games", str(games)]
        assert CliRunner().invoke(_training.main, arguments).exit_code == 0
        return (tmp_path / "win-solo.bin").read_bytes()

    def enemies_left(weights):
        net = Net(weights)
        return sum(beam_of(net, seed).fewest_enemies for seed in range(50))

    novice = trained(5)
    assert trained(5) == novice
    assert enemies_left(trained(3000)) < 0.8 * enemies_left(novice)


def test_the_training_of_a_small_net_is_repeatable_and_teaches():
    def trained(games):
        return _training.train(_training.RECIPES["small-team"], games)

    def enemies_left(net):
        return sum(greedy_of(net, seed, 2).fewest_enemies for seed in range(50))

    assert trained(400).to_bytes() == trained(400).to_bytes()
    assert enemies_left(trained(8000)) < 0.8 * enemies_left(trained(1))


def test_a_finished_beam_holds_no_memory():
    net, width = load_net("win-solo"), 50_000
    before = psutil.Process().memory_info().vms
    beams = [beam_of(net, 0, width=width, nodes=1_000) for _ in range(8)]
    assert all(beam.fewest_enemies > 0 for beam in beams)
    assert psutil.Process().memory_info().vms - before < 2 * width * BYTES_PER_WIDTH
