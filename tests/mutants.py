"""Shows that the tests catch each pruning rule when it is too strong by one.

    python -m tests.mutants [NAME ...]

It builds one copy of the package in which every rule has a switch, then runs the tests with one
switch on at a time. In a replacement below, ONE is 1 for that mutant and 0 for all others.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
TESTS = ["tests/solver/test_bounds.py", "-k", "nothing_to_spare"]
SWITCH = """
cdef extern from * nogil:
    '''static int rg_mutant(void) {
        static int chosen = -1;
        return chosen < 0 ? (chosen = atoi(getenv("MUTANT"))) : chosen;
    }'''
    int mutant "rg_mutant" ()
"""
# For each file of solver/prover/: the rule, the text to find, and what is added right after it.
MUTANTS = {
    "pruning.pxd": [
        ("resource bound", "if position.paying else 0)", " + ONE"),
        ("cards that Diamonds draw", "    return drawn", " - ONE"),
        ("doubled worth", "return worth(doubled)", " - ONE * (doubled != 0)"),
        ("shielded worth", "total += powers[place]", " - ONE"),
        ("attack after one play", "if attack > 0 and health", " + ONE"),
        ("dominated payment", "value(lowest(paid)))", " + ONE"),
    ],
    "problem.pxd": [
        ("turns for each enemy", "return bounds.turns_behind", " + ONE"),
        ("hardest hit", "cdef int power = value(card)", " - ONE"),
        ("hardest set", "min(setup.combo_limit", " - ONE"),
    ],
    "problem.pyx": [
        ("killers", "count(killers) <= first - enemies", " + ONE"),
        ("a killer's return", "2 * problem.setup.combo_limit)", " - ONE"),
    ],
    "dfs.pyx": [
        ("table, partial key", "probe(self.table, partial)", " + ONE"),
        ("table, full key", "probe(self.table, full)", " + ONE"),
    ],
    "coarse.pyx": [
        ("coarse hit", "child.damage += play.hit", " - ONE"),
        ("coarse draw", "draw(&game.tavern, &child, play.draws", " - ONE"),
        ("coarse flip", "draw(&game.tavern, &child, setup.hand_size", " - ONE"),
        ("coarse return of healed cards", "if cards > state.size", " + ONE"),
        ("coarse Jester", "        return search(game, level, &child, turns - 1", " - ONE"),
        ("dominated play", "and play.hit", " + ONE"),
    ],
    "relaxed_state.pxd": [
        ("cards that the worth allows", "worth_over(state.held", " - ONE * (state.held > 0)"),
        ("cards kept over a draw", "worth_over(state.old_held", " - ONE * (state.old_held > 0)"),
        ("number kept over a draw", "min(state.old_most", " - ONE * (state.old_most > 0)"),
        ("worth of a payment", "state.held -= owed", " + ONE"),
        ("shortest payment", "        state.most -= 1", " + ONE * (total >= owed)"),
        ("longest payment", "state.fewest -= total", " + ONE"),
    ],
    "relaxed_heals.pxd": [
        ("cards absent from a heal", "(state.loose - state.most)", " - ONE"),
        ("earliest place in a heal", "earliest = max(surely_ahead", " + ONE"),
        ("latest place in a heal", "start + min(ahead", " - ONE"),
        ("worth of a healed draw", "state.held += value(highest(possible))", " - ONE"),
    ],
    "relaxation.pyx": [
        ("damage with no Diamond", "2 * state.held", " - ONE"),
        ("room to draw", "search.capacity - state.fewest", " - ONE"),
        ("relaxed table", "probe(search.table, full)", " + ONE"),
    ],
}


def build(source, site):
    """Returns the names of the rules, in the order of their switches from 1."""
    names = []
    for file, mutants in MUTANTS.items():
        path = source / "solver" / "prover" / file
        text = path.read_text()
        for name, found, added in mutants:
            names.append(name)
            assert text.count(found) == 1, name
            text = text.replace(found, found + added.replace("ONE", f"(mutant() == {len(names)})"))
        path.write_text(text.replace("\nfrom ", "\nfrom .switch cimport mutant\nfrom ", 1))
    (source / "solver" / "prover" / "switch.pxd").write_text(SWITCH)
    install = ["pip", "install", "--quiet", "--no-deps", "--target", site, source]
    subprocess.run([sys.executable, "-m", *install], check=True)
    return names


def passes(site, switch):
    settings = {**os.environ, "PYTHONPATH": str(site), "MUTANT": str(switch)}
    line = [sys.executable, "-m", "pytest", "-x", *TESTS]
    return not subprocess.run(line, cwd=ROOT, env=settings, capture_output=True).returncode


def main():
    with tempfile.TemporaryDirectory() as folder:
        source, site = Path(folder, "source"), Path(folder, "site")
        left_out = shutil.ignore_patterns(".*", "build", "node_modules", "*.so")
        names = build(shutil.copytree(ROOT, source, ignore=left_out), site)
        assert passes(site, 0), "the tests fail with no switch on"
        survivors = 0
        for switch, name in enumerate(names, 1):
            if name in (sys.argv[1:] or names):
                survivors += (survives := passes(site, switch))
                print("SURVIVES" if survives else "caught  ", name, flush=True)
    sys.exit(survivors)


if __name__ == "__main__":
    main()
