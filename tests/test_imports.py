"""The shape of the source: imports run one way, and a reader can follow each one to its file.

It reads the text, since the usual tools see neither `cimport` nor compiled modules.
"""

import re
from pathlib import Path

import networkx as nx
import pytest

ROOT = Path(__file__).parent.parent
# Lowest first. Each imports only from earlier lines; those on one line do not import each other.
LAYERS = """
    engine/core
    engine
    solver
    solver/parallel solver/nets
    solver/prover
    solver/pool solver/generic solver/fair solver/adversarial
    solver/coach
    solver/official
    solver/cpsat
    solver/dispatch
    solver/analysis solver/graph
    solver/survey
    solver/training
    games
    puzzles
    api
    web agents
    cli
"""
RANKS = {name: rank for rank, line in enumerate(LAYERS.split("\n")) for name in line.split()}
# `State.view` and `View.sample` are released, and each returns the other's class.
UPWARDS = {("engine/official/state", "engine/hidden/observer")}
IMPORT = re.compile(r"^ *from (\.+|regicide\b)([\w.]*) c?import (\([^)]*\)|.*)", re.MULTILINE)
FOR_TYPES_ALONE = re.compile(r"^if TYPE_CHECKING:\n(?:(?: .*)?\n)*", re.MULTILINE)

SOURCES = [
    path
    for folder in {name.partition("/")[0] for name in RANKS}
    for path in (ROOT / folder).rglob("*.p*")
    if path.suffix in (".py", ".pyx", ".pxd", ".pyi") and (path.parent / "__init__.py").exists()
]


def module_of(path):
    return path.relative_to(ROOT).with_suffix("").as_posix()


MODULES = set(map(module_of, SOURCES))


def imports_in(path, text):
    """The module that each import leads to, with the names that it takes."""
    for dots, dotted, taken in IMPORT.findall(text):
        assert dots != "regicide", f"{path} must import by a relative path"
        target = path.parents[len(dots) - 1].joinpath(*dotted.split(".")).relative_to(ROOT)
        names = re.findall(r"(\w+)(?: as \w+)?", taken.partition("#")[0])
        for name in names:
            places = [(target / name).as_posix(), target.as_posix()]
            choices = (place + ending for place in places for ending in ("", "/__init__"))
            found = next((module for module in choices if module in MODULES), None)
            assert found, f"{path} imports {dots}{dotted}, which is no file"
            yield found, name


def edges():
    return {
        (module_of(path), target)
        for path in SOURCES
        if path.suffix != ".pyi"
        for target, _ in imports_in(path, FOR_TYPES_ALONE.sub("", path.read_text("utf-8")))
    }


def graph():
    return nx.DiGraph(sorted(edges() - UPWARDS))


def layer_of(module):
    return max((name for name in RANKS if f"{module}/".startswith(f"{name}/")), key=len)


def test_imports_go_down_the_layers():
    layers = {(layer_of(a), layer_of(b), a, b) for a, b in graph().edges}
    assert [edge for a, b, *edge in layers if a != b and RANKS[a] <= RANKS[b]] == []


def test_there_is_no_circle_lazy_or_not():
    assert next(nx.simple_cycles(graph()), None) is None


def test_each_exemption_is_still_needed():
    whole = nx.DiGraph(sorted(edges()))
    assert [
        (a, b) for a, b in UPWARDS if not (whole.has_edge(a, b) and nx.has_path(whole, b, a))
    ] == []


@pytest.mark.parametrize("path", sorted(SOURCES), ids=lambda path: str(path.relative_to(ROOT)))
def test_an_underscore_means_this_folder_only(path):
    for target, name in imports_in(path, path.read_text("utf-8")):
        if (ROOT / target).parent != path.parent:
            assert not re.search(r"/_[^_]", f"{target}/{name}")
