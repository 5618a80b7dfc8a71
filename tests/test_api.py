"""The public names. tests/release/ checks that none goes missing."""

import ast
import inspect
import subprocess
import sys
from pathlib import Path

import pytest

import regicide
from regicide.api.requests import keys_of
from regicide.engine.pool.options import DeckOut
from regicide.engine.variants import OPTIONS_BY_RULES
from regicide.games.origin.options import Alignment


def test_the_names_at_run_time_are_those_that_type_checkers_see():
    stub = ast.parse(Path(regicide.api.__file__).with_name("names.pyi").read_text("utf-8"))
    imports = [node for node in stub.body if isinstance(node, ast.ImportFrom)]
    exported = sorted(alias.asname for node in imports for alias in node.names)
    assert regicide.__all__ == exported
    assert set(dir(regicide)) == {*exported, "__version__"}


@pytest.mark.parametrize("name", regicide.__all__)
def test_each_is_there_and_documented(name):
    # From the source, since a dataclass makes up a docstring and a class may inherit one.
    (definition,) = ast.parse(inspect.getsource(getattr(regicide, name))).body
    assert ast.get_docstring(definition)
    assert f"`{name}" in (Path(__file__).parent.parent / "docs" / "python.md").read_text("utf-8")


def test_a_solve_imports_nothing_heavy():
    program = (
        "import sys, regicide; regicide.solve(regicide.Game.from_seed(42).state, 'win');"
        "print({'numpy', 'ortools', 'networkx', 'rich', 'jinja2'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_the_words_of_each_flag_are_those_of_its_option():
    options = (option for listed in OPTIONS_BY_RULES.values() for option in listed)
    words = [option.kind for option in options if isinstance(option.kind, tuple)]
    assert words == [tuple(regicide.Yielding), tuple(DeckOut), tuple(Alignment)]
    words = keys_of("solve")["goal"], keys_of("solve")["payments"], keys_of("daily")["kind"]
    assert words == tuple(map(tuple, (regicide.Goal, regicide.PaymentMethod, regicide.PuzzleKind)))
