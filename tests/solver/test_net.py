import psutil
import pytest
from click.testing import CliRunner

from regicide import Game, Limit
from regicide.engine.official.state import board_of
from regicide.solver.budget import Budget
from regicide.solver.nets.movepick import MovePicker
from regicide.solver.nets.network import Net
from regicide.solver.nets.payments import Payments
from regicide.solver.nets.shipped import load_net
from regicide.solver.official.beam import BYTES_PER_WIDTH, BeamSearch
from regicide.solver.prover.problem import Problem
from regicide.solver.training import open_nets as _training


def beam_of(net, seed, players=1, width=1, nodes=None):
    state = Game.from_seed(seed, players=players, jesters=0).state
    picker = MovePicker(net, Payments(), 300)
    beam = BeamSearch(Problem(board_of(state), 0), picker, Budget(Limit(nodes=nodes)), width)
    beam.run()
    return beam


@pytest.mark.parametrize("name", _training.RECIPES)
def test_vector_and_plain_code_choose_the_same_lines(name):
    fast = load_net(name)
    plain = Net(fast.to_bytes(), vectorised=False)
    assert not plain.vectorised
    for seed in range(3):
        players = 1 if "solo" in name else 2 + seed
        assert beam_of(fast, seed, players, 8).line == beam_of(plain, seed, players, 8).line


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


def test_a_finished_beam_holds_no_memory():
    net, width = load_net("win-solo"), 50_000
    before = psutil.Process().memory_info().vms
    beams = [beam_of(net, 0, width=width, nodes=1_000) for _ in range(8)]
    assert all(beam.fewest_enemies > 0 for beam in beams)
    assert psutil.Process().memory_info().vms - before < 2 * width * BYTES_PER_WIDTH
