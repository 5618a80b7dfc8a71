"""The public names. One that has been released stays for good, so this list only grows."""

import subprocess
import sys
from pathlib import Path

import pytest

import regicide

RELEASED = """
Bounds Card DiscardOption Discards FairHint FairReview FairStep Game GameFileError
GameProtocolError GameState Goal GraphLimitError Hint IllegalMoveError InvalidCardError
InvalidMoveError Limit Move MoveChance MoveKind MoveVerdict NoPuzzleError OptionError Options
PaymentMethod PoolMove PoolState Puzzle PuzzleKind RegicideError Review ReviewedMove Solution State
Stats Status Step Suit Tally Verdict View WinGraph Yielding ask daily discard hint review selfplay
solve survey win_graph
"""


def test_the_public_names_are_the_released_ones():
    assert sorted(regicide.__all__) == sorted(RELEASED.split())
    assert set(dir(regicide)) >= set(regicide.__all__)


@pytest.mark.parametrize("name", regicide.__all__)
def test_each_is_there_and_documented(name):
    assert getattr(regicide, name).__doc__
    assert f"`{name}" in (Path(__file__).parent.parent / "docs" / "python.md").read_text("utf-8")


def test_a_solve_imports_nothing_heavy():
    program = (
        "import sys, regicide; regicide.solve(regicide.Game.from_seed(42).state, 'win');"
        "print({'numpy', 'ortools', 'networkx', 'rich', 'jinja2'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("folder", "above"),
    [("engine", "solver puzzles cli"), ("solver", "puzzles cli"), ("puzzles", "cli")],
)
def test_imports_go_one_way(folder, above):
    sources = list((Path(__file__).parent.parent / folder).rglob("*.p[yx]*"))
    assert sources
    for source in sources:
        if source.suffix not in (".pyc", ".pyd"):
            text = source.read_text("utf-8")
            assert not [layer for layer in above.split() if f"from regicide.{layer}" in text], (
                source
            )
