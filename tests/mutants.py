"""Shows that the tests catch each pruning rule when it is too strong by one.

    python -m tests.mutants [NAME ...]

It builds one copy of the package in which every rule has a switch, then runs the tests with one
switch on at a time. In a replacement below, ONE is 1 for that mutant and 0 for all others.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parent.parent
SWITCH = """
cdef extern from * nogil:
    '''static int rg_mutant(void) {
        static int chosen = -1;
        return chosen < 0 ? (chosen = atoi(getenv("MUTANT"))) : chosen;
    }'''
    int mutant "rg_mutant" ()
"""
# By how a file's path starts: the tests that are run, until one fails.
TESTS = {
    "solver/prover/pr": "arguments/test_resources arguments/test_enemies arguments/test_shortcuts",
    "solver/prover/dfs": "arguments/test_shortcuts",
    "solver/prover/dominance": "arguments/test_drought",
    "solver/prover/drought": "arguments/test_drought",
    "solver/prover/heals": "arguments/test_heals",
    "solver/prover/coarse": "arguments/test_coarse",
    "solver/prover/debts": "arguments/test_lazy",
    "solver/prover/horizon": "arguments/test_lazy",
    "solver/prover/lazy": "arguments/test_lazy solver/test_endings",
    "solver/prover/wall": "arguments/test_wall",
    "solver/prover/": "solver/test_bounds",
    "solver/pool/": "arguments/test_pool solver/pool/test_search",
    "puzzles/": "arguments/test_editions",
    "puzzles/edition1": "puzzles/test_edition1",
    "puzzles/edition2": "puzzles/test_edition2",
}
# For each file: the rule, the text to find, and what is added right after it.
MUTANTS = {
    "solver/prover/pruning.pxd": [
        ("resource bound", "if position.paying else 0)", " + ONE"),
        ("cards that Diamonds draw", "    return drawn", " - ONE"),
        ("doubled worth", "return worth(doubled)", " - ONE * (doubled != 0)"),
        ("shielded worth", "total += powers[place]", " - ONE"),
        ("attack after one play", "if attack > 0 and health", " + ONE"),
        ("dominated payment", "value(lowest(paid)))", " + ONE"),
        (
            "immunity, one more enemy",
            "position, held, 0, 0, enemies",
            " - ONE * (enemies > target)",
        ),
        ("immunity, a flip", "    if position.flips", " + ONE"),
        ("immunity, a Jester", "(held | position.table) & JESTERS", " * (1 - ONE)"),
    ],
    "solver/prover/dominance.pxd": [
        ("dominance, a card", "for i in range(1", " + ONE"),
        ("dominance, shield", "for i in range(columns[size - 1]", " - ONE * (holding >> 54 < 3)"),
    ],
    "solver/prover/drought.pyx": [
        ("drought, enemies", "self.known - 1", " - ONE * (self.known > 1)"),
        ("drought, shield", "position.shield = waiting.holding >> CARD_COUNT", " + ONE"),
        ("drought, payments", "value(lowest(paid)) < owed", " - ONE"),
        ("drought, cards thrown", "-bit(highest(thrown | 1))", " * (1 - ONE * (thrown != 0))"),
        ("drought, a draw that digs", "        if child.dug", " and not ONE"),
        ("drought, a last Diamond", "if is_dry(setup, position)", " or ONE"),
        (
            "drought, Tavern in a key",
            "absorb_tavern(&key, position, 0, position.size",
            " * (1 - ONE)",
        ),
    ],
    "solver/prover/wall.pyx": [
        ("wall, room", "room = problem.setup.hand_size", " - ONE"),
        ("wall, a play behind it", "(wall.stop > problem.target", " - ONE"),
        (
            "wall, cards",
            "bounds_of[wall.start + 1",
            " + ONE * (wall.start + 1 < problem.root.enemies)",
        ),
        ("wall, a flip", "    if problem.root.flips", " + ONE"),
        ("wall, unpaid attacks", "left < unpaid + behind", " + ONE"),
        ("wall, worth", "worth(paying) < owed + attack", " + ONE * (owed > 0)"),
        ("wall, payments", "list_payments(hand, attacks[0]", " + ONE"),
        ("wall, later enemies", "self.fewest[enemies] = needed", " + ONE"),
    ],
    "solver/prover/problem.pxd": [
        ("turns for each enemy", "return bounds.turns_behind", " + ONE"),
        ("hardest hit", "cdef int power = value(card)", " - ONE"),
        ("hardest set", "min(setup.combo_limit", " - ONE"),
    ],
    "solver/prover/problem.pyx": [
        ("killers", "count(killers) <= first - enemies", " + ONE"),
        ("a killer's return", "2 * problem.setup.combo_limit)", " - ONE"),
    ],
    "solver/prover/dfs.pyx": [
        ("table, partial key", "probe(self.table, partial)", " + ONE"),
        ("table, full key", "probe(self.table, full)", " + ONE"),
        ("a draw of healed cards", "if child.dug", " and not ONE"),
    ],
    "solver/prover/heals.pyx": [
        ("heals, turns", "fewest_turns(self.problem, position)", " + ONE"),
        ("heals, partial key", "probe(self.table, partial)", " + ONE"),
        ("heals, full key", "probe(self.table, full)", " + ONE"),
        ("heals, a draw of healed cards", "FAILS if position.dug", " and not ONE"),
        ("heals, the last choice", "while count(allowed) >= count(alike)", " + ONE"),
        ("heals, cards of an earlier heal", "taken, discard | placed", " * (1 - ONE)"),
        ("heals, choices in the key", "absorb(&key, healed.could_be[i]", " * (1 - ONE)"),
    ],
    "solver/prover/coarse.pyx": [
        ("coarse hit", "child.damage += play.hit", " - ONE"),
        ("coarse draw", "draw(&child, play.draws", " - ONE"),
        ("coarse flip", "draw(&child, setup.hand_size", " - ONE"),
        ("coarse return of healed cards", "if cards > size", " + ONE"),
        ("coarse Jester", "        return search(game, level, &child, turns - 1", " - ONE"),
        ("dominated play", "and play.hit", " + ONE"),
        ("a forced kill", "if play.hit >= health", " and not ONE"),
        ("a kill that spares no enemy", "sparing.hit = health - 1", " + ONE"),
        ("coarse table", "return outcome_of(known, damage", " - ONE * (damage > 1)"),
        ("answers for a state", "pack(self, state, turns, state.damage", " & ~ONE"),
        ("answers for a pair", "return 64 * (first + 1) + highest(cards)", " | ONE"),
    ],
    "solver/prover/debts.pyx": [
        ("an earlier debt", "list_payments(hand ^ outlays[i], owed", " + ONE"),
        ("the latest debt", "list_payments(hand, debts & LATEST", " | ONE"),
        ("an outlay seen before", "while seen[slot] and seen[slot] != cards", " and not ONE"),
    ],
    "solver/prover/horizon.pxd": [
        ("a passed horizon", "if beyond > cards_in_sight(view)", " + ONE"),
        ("cards beyond a horizon", "    if beyond > 0", " + ONE"),
        ("a draw past a horizon", "(position.dug and view.has_beyond", " and not ONE"),
        ("window of a heal", "    while power", " > ONE"),
        ("key of a closed view", "target | VIEW | view.has_beyond", " * (1 - ONE)"),
        ("key of an open view", "absorb(&key, position.table", " & <u64>(ONE - 1)"),
        ("heals in a key", "absorb(&key, position.heals", " * (1 - ONE)"),
    ],
    "solver/prover/lazy.pyx": [
        ("worth of the debts", "if state.spare[seat] < 0", " + ONE"),
        (
            "number of the debts",
            "(count(position.hands[seat]) - 1",
            " - ONE * (state.debts[seat] > 0)",
        ),
        (
            "cards sure to be paid",
            "worth_over(state.spare[seat]",
            " - ONE * (state.spare[seat] > 0)",
        ),
        ("a play that can be spared", "found += worth(listed[i])", " + ONE"),
        ("damage with no Diamond", "and 2 * spare", " - ONE"),
        ("a flip before paying", "        if position.flips", " + ONE"),
        ("outlays of one size", "== count(first[0])", " - ONE * (first + 1 < end)"),
        ("coarse game after an outlay", "pool & ~outlays[i]", " & ~(<u64>ONE * (pool & -pool))"),
        (
            "an ending cut short",
            "search.last_node:\n        return UNDECIDED",
            " - ONE * (UNDECIDED - FAILS)",
        ),
        ("lazy table", "outcome = outcome_of(known, state.turns", " - ONE"),
    ],
    "solver/pool/relaxation.pyx": [
        ("pool attack of a Jack", "missing <= self.jack_from", " - ONE"),
        ("pool attack of a Queen", "missing <= self.queen_from", " - ONE"),
        ("pool doubling", "return total + gain", " - ONE * (gain > 0)"),
        ("pool mills", "range(count(played & CLUBS) + 1", " - ONE * (played & CLUBS != 0)"),
        ("pool draws", "team.taken + draws", " - ONE"),
        ("pool lives", "1 + (team.health - 1", " - ONE"),
        ("pool plays before a deck-out", "team.taken - 1 + self.deal.hand_size", " - ONE"),
        ("pool doubled cards", "self.most_damage // 2", " - ONE"),
        ("pool table", "if won else fact", " + ONE"),
    ],
    "solver/pool/dfs.py": [
        ("pool damage needed", "[: kills - last])", " + ONE"),
        ("pool step", "return self._needed - sum(self._healths[:step])", " - ONE"),
        ("pool waste", "allows(after, missing + wasted", " + ONE"),
    ],
    "solver/pool/targeting.py": [
        ("pool health to spare", "return health >= self._least_health", " + ONE"),
        ("pool waste of a kill", "[: self._kills - front])", " - ONE"),
        ("pool last blow", "min(blow - 1", " - ONE"),
    ],
    "solver/pool/covering.py": [
        ("pool waste of a cover", "if attacks[last] - health", " + ONE"),
        ("pool sum of a cover", "for attack in attacks) >= sum(healths)", " + ONE"),
    ],
    "puzzles/edition1/_prover.pyx": [
        ("edition 1 hardest hit", "best = (value(highest(cards)) + ace", " - ONE"),
        ("edition 1 hardest Club", "(value(highest(cards & CLUBS)) + ace", " - ONE"),
        ("edition 1 hardest set", "min(setup.combo_limit", " - ONE"),
        ("edition 1 draw", "range(min(room", " - ONE"),
        ("edition 1 healed cards", "if room > position.size", " + ONE"),
        ("edition 1 turns with a Diamond", "if turns > 2", " + ONE"),
        ("edition 1 later enemies", "(setup.castle[i].health + hit - 1", " + ONE"),
    ],
    "puzzles/edition2/_bounds.pxd": [
        ("edition 2 strongest card", "+ (cards & ACES != 0)", " - ONE"),
        ("edition 2 strongest set", "max(best, min(setup.combo_limit", " - ONE"),
        ("edition 2 one draw", "DIAMONDS & ~blocked))", " - ONE"),
        ("edition 2 draws", "depth = (turns - 1", " - ONE"),
        ("edition 2 recruits", "range(task.left + 2", " + ONE"),
        ("edition 2 healed cards", "depth > position.size", " + ONE"),
        ("edition 2 later enemies", "(more + hit - 1", " + ONE"),
        ("edition 2 sum of damage", "most_damage(setup, reach, turns - 1)", " - ONE"),
    ],
    "puzzles/edition2/_prover.pyx": [
        ("edition 2 table", "and failure.turns", " + ONE"),
    ],
}


SWITCHES = [(file, *mutant) for file, mutants in MUTANTS.items() for mutant in mutants]


def with_switches(file):
    """The text of a file. The switches are numbered from 1."""
    text = (ROOT / file).read_text()
    for number, (home, name, found, added) in enumerate(SWITCHES, 1):
        if home == file:
            assert text.count(found) == 1, f"the mutant '{name}' no longer fits {file}"
            text = text.replace(found, found + added.replace("ONE", f"(mutant() == {number})"))
    if file.endswith(".py"):
        return f"{text}\nimport os\nmutant = lambda on=int(os.environ['MUTANT']): on\n"
    return text.replace("\nfrom ", "\nfrom regicide.engine.switch cimport mutant\nfrom ", 1)


def build(source, site):
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "node_*", "*.so"))
    for file in MUTANTS:
        (source / file).write_text(with_switches(file))
    (source / "engine/switch.pxd").write_text(SWITCH)
    install = ["pip", "install", "--quiet", "--no-deps", "--target", site, source]
    subprocess.run([sys.executable, "-m", *install], check=True)


def tests_for(file):
    names = " ".join(tests for start, tests in TESTS.items() if file.startswith(start))
    return [f"tests/{name}.py" for name in names.split()]


def first_failure(site, number, tests):
    """The test that fails with this switch on, if any."""
    settings = {**os.environ, "PYTHONPATH": str(site), "MUTANT": str(number)}
    line = [sys.executable, "-m", "pytest", "-xq", "--tb=no", *tests]
    done = subprocess.run(line, cwd=ROOT, env=settings, capture_output=True, text=True)
    failed = re.search(r"^FAILED (\S+)", done.stdout, re.MULTILINE)
    assert failed or not done.returncode, f"switch {number} broke the run itself:\n{done.stdout}"
    return failed and failed[1]


def main(names):
    unknown = set(names) - {name for _, name, *_ in SWITCHES}
    assert not unknown, f"there is no such mutant: {unknown}"
    chosen = [(n, *it[:2]) for n, it in enumerate(SWITCHES, 1) if not names or it[1] in names]
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as threads:
        build(Path(folder, "source"), site := Path(folder, "site"))
        every_test = {test for _, file, _ in chosen for test in tests_for(file)}
        failures = threads.map(lambda test: first_failure(site, 0, [test]), sorted(every_test))
        assert not any(failures), "the tests fail with no switch on"
        survivors = 0
        failures = threads.map(lambda it: first_failure(site, it[0], tests_for(it[1])), chosen)
        for (_, _, name), failure in zip(chosen, failures, strict=True):
            survivors += not failure
            print(f"{name:<32}", failure or "SURVIVES", flush=True)
    return survivors


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
