"""Edition 2 of the puzzles: how varied a year of endgames is, and what the grades mean.

python -m benchmarks.edition2 endgames FOLDER    writes a solo year there, if it is not there yet
python -m benchmarks.edition2 deals [FIELDS]
"""

import datetime
import json
import os
import random
import sys
import time
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import count, pairwise
from pathlib import Path
from statistics import mean, median, stdev

import regicide
from benchmarks.puzzles import ATTEMPTS, dabbler_wins, fair_player_ends
from regicide.puzzles.edition2.deals import graded_deals
from tests import model

FIRST_DAY = datetime.date(2027, 1, 1)
SAMPLE_EVERY = 9  # Days between the endgames that the plain model is given.


def endgames(folder: str) -> None:
    stamps = [sum(os.times()[:4])]
    regicide.publish(
        folder,
        FIRST_DAY,
        365,
        "endgame",
        edition=2,
        workers=1,
        progress=lambda _: stamps.append(sum(os.times()[:4])),
    )
    days = sorted(later - earlier for earlier, later in pairwise(stamps))
    print(f"CPU: {sum(days):.0f} s; a day {median(days):.1f} s (median), {days[346]:.1f} s (95%),")
    print(f"{days[-1]:.1f} s (most)")
    puzzles = [json.loads(path.read_text()) for path in sorted(Path(folder).glob("*-*.json"))]
    for name, key in {
        "First enemy": lambda puzzle: puzzle["game"]["castle"][0][0],
        "Last play": lambda puzzle: puzzle["line"][-1],
        "Main theme": lambda puzzle: puzzle["theme"],
        "Turns": lambda puzzle: puzzle["turns"],
        "Enemies": lambda puzzle: puzzle["defeat"],
    }.items():
        print(f"{name}: {Counter(map(key, puzzles)).most_common(10)}")

    rates, counts = defaultdict(list), Counter()
    for number, puzzle in enumerate(puzzles):
        state, chance = regicide.Game.from_dict(puzzle["game"]).state, random.Random(number)
        turns, defeat = puzzle["turns"], puzzle["defeat"]
        checked = regicide.verify(puzzle["game"], *puzzle["line"], turns=turns, defeat=defeat)
        counts["replay"] += checked.valid and checked.status == "won"
        found = regicide.solve(state, turns=turns, defeat=defeat, count=2)
        counts["solver confirms"] += bool(found.complete and len(found.lines) == 1)
        tries = (dabbler_wins(state, turns, defeat, chance) for _ in range(ATTEMPTS))
        rates[puzzle["difficulty"]].append(mean(tries))
        if number % SAMPLE_EVERY == 0:
            counts["sampled"] += 1
            with suppress(model.TooLargeError):
                start = model.from_dict(state.to_dict())
                wins = model.winning_plays(start, turns, 60_000, state.enemies - defeat)
                counts["model finishes"] += 1
                counts["model confirms"] += wins == {tuple(filter(model.is_turn, puzzle["line"]))}
    print(dict(counts))
    for grade in sorted(rates):
        print(f"| {grade} | {len(rates[grade])} | {_with_interval(rates[grade])} |")


def deals(fields: str = "100") -> None:
    """Each field gives one deal of each grade."""
    wins, golds, picking = defaultdict(list), defaultdict(list), 0.0
    stream = ((seed, regicide.Game.from_seed(seed, jesters=0).state) for seed in count(10**9))
    for _ in range(int(fields)):
        began = time.process_time()
        picks = graded_deals(stream, lambda seed: regicide.Game.from_seed(seed).state)
        picking += time.process_time() - began
        for grade, found in enumerate(picks, 1):
            start, chance = regicide.Game.from_seed(found.seed).state, random.Random(found.seed)
            ends = [fair_player_ends(start, chance) for _ in range(4)]
            wins[grade].append(mean(not end.enemies for end in ends))
            golds[grade].append(mean(not end.enemies and not end.flips for end in ends))
    print(f"{picking / int(fields):.1f} s of CPU to pick a deal\n| Grade | Wins | Gold |")
    for grade in wins:
        print(f"| {grade} | {_with_interval(wins[grade])} | {_with_interval(golds[grade])} |")


def _with_interval(rates: list[float]) -> str:
    return f"{mean(rates):.1%} ± {196 * stdev(rates) / len(rates) ** 0.5:.1f}"


if __name__ == "__main__":
    {"endgames": endgames, "deals": deals}[sys.argv[1]](*sys.argv[2:])
