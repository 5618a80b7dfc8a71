"""The pages' scripts, without a browser. `npm test` runs their own tests alone."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from regicide import Game, solve
from regicide.engine.cards import DECK
from regicide.engine.game import positions_of
from regicide.engine.official.html import diagram_html
from regicide.puzzles.pages.diagrams import any_diagram
from tests.browsing import needs
from tests.web import job_types

HERE = Path(__file__).parent


def node(*arguments, given="", cwd=None):
    needs(shutil.which("node"), "Node.js is not installed")
    done = subprocess.run(
        ["node", *arguments], input=given, cwd=cwd, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("path", sorted(HERE.glob("*.test.js")), ids=lambda path: path.name)
def test_the_unit_tests_pass(path):
    assert "\nok 1 " in node("--test", "--test-reporter=tap", path)


def test_the_types_of_the_jobs_are_those_of_python():
    assert job_types.PATH.read_text("utf-8") == job_types.declarations()


def test_a_script_draws_a_diagram_as_python_does():
    real = "hand 1: AC 2C 5H 7S 8D X1\nhand 2: ?x6\nhand 3: ?x1\nenemy: JS\ntavern: ?"
    states = [*positions_of(Game.parse(real))]
    for table in ({}, {"players": 4}, {"rules": "pool"}):
        game = Game.from_seed(42, **table)
        states += game.play(*solve(game.state, "win").line).states
    diagrams = list(map(any_diagram, states))
    given = {"names": {card: card.name for card in DECK}, "diagrams": diagrams}
    drawn = json.loads(node(HERE / "markup.js", given=json.dumps(given)))
    assert drawn == list(map(diagram_html, diagrams))
