"""The fair player: how often it wins, how well it knows its chances, and how long it takes.

python -m benchmarks.fair [--games 2000] [--first 0] [--nodes N] [--goal win]
    [--sight view] [--spoilt N] [TABLE ...]

A TABLE is like `players=2,hand_size=6`. With `--sight table` a solo game is played through a
real-table file, and with `--sight order` every card is known but no heal's order. `--spoilt` tries
to put so many more games in doubt by bad moves; those count only for the chances.
"""

import argparse
import json
import statistics
import time
from itertools import pairwise

import regicide
from regicide.solver.fair.player import Chances, Decision
from regicide.solver.shares import Share
from regicide.solver.training.dealers import DEALERS, spoil

TABLES = ["players=1", "hand_size=7", "hand_size=6", "players=2", "players=3", "players=4"]
TIMED_GAMES = 5


def played(dealer, limit, goal):
    """What the player saw and said at each move, and whether that move uncovered nothing."""
    while (decision := Decision(seen := dealer.seen(), limit, goal=goal)).best:
        before, said = dealer.state, decision.prospect
        dealer.play(decision.best)
        piles = [(it.tavern, it.enemies, it.heals, it.seat) for it in (before, dealer.state)]
        yield seen, said, piles[0] == piles[1]


def measure(table, seeds, spoilt, limit, goal, sight):
    pairs = (pair.split("=") for pair in table.split(","))
    options = {key: value if key == "yielding" else json.loads(value) for key, value in pairs}
    wins, golds, winnable, seconds, timed, jumps = [], [], [], [], [], []
    forecasts = {name: [] for name in Chances._fields}
    for seed in (*seeds, *range(seeds.stop, seeds.stop + spoilt)):
        start, began = regicide.Game.from_seed(seed, **options).state, time.process_time()
        dealer = DEALERS[sight](start)
        if seed not in seeds and not spoil(dealer, seed):
            continue
        steps, end = list(played(dealer, limit, goal)), dealer.state
        for flips, name in enumerate(Chances._fields):
            if name == "win" or flips < start.flips_left:
                came = not end.enemies and end.flips <= flips
                # A medal that the flips have ruled out is no forecast.
                open_ones = (said for seen, said, _ in steps if seen.flips <= flips)
                forecasts[name] += [(said[flips], came, seed) for said in open_ones]
        jumps += [
            max(abs(one - other) for one, other in zip(said, then, strict=True))
            for (_, said, is_quiet), (_, then, _) in pairwise(steps)
            if is_quiet
        ]
        if seed in seeds:
            seconds.append(time.process_time() - began)
            timed += [seen for seen, _, _ in steps] if len(seconds) <= TIMED_GAMES else ()
            wins.append(not end.enemies)
            golds.append(wins[-1] and not end.flips)
            if sight == "order" and regicide.solve(start, "win").verdict != "unwinnable":
                winnable.append(wins[-1])

    print(f"\n{table}, {sight}, {len(wins):,} games: won {share(wins)}", end="")
    print(f", gold {share(golds)}" if forecasts["gold"] else "")
    if winnable:
        print(f"  of the {len(winnable):,} deals that a known order can win: {share(winnable)}")
    print(f"  a game: mean {statistics.mean(seconds):.2f} s, longest {max(seconds):.2f} s")
    hints = [hint_time(position, limit, goal) for position in timed]
    print(f"  a hint: median {statistics.median(hints):.1f} ms, longest {max(hints):.1f} ms")
    if jumps:
        large = statistics.fmean(jump > 0.05 for jump in jumps)
        print(
            f"  after a move that uncovers nothing, a chance moves {statistics.fmean(jumps):.2%}",
            end="",
        )
        print(f" on average, and over 5 points after {large:.2%} of {len(jumps):,}")
    for name, found in forecasts.items():
        print_calibration(name, found)


def share(results):
    low, high = Share(sum(results), 0, len(results)).interval
    return f"{statistics.fmean(results):.2%} ({low:.1%} to {high:.1%})"


def hint_time(position, limit, goal):
    heals = "unknown" if isinstance(position, regicide.State) else None
    began = time.process_time()
    regicide.hint(position, limit, goal=goal, heals=heals)
    return 1000 * (time.process_time() - began)


def print_calibration(name, forecasts):
    for fifth in range(5):
        if found := [row for row in forecasts if min(int(5 * row[0]), 4) == fifth]:
            said, came, seeds = zip(*found, strict=True)
            misses = dict.fromkeys(seeds, 0)
            bias = statistics.fmean(came) - statistics.fmean(said)
            for chance, outcome, seed in found:  # The moves of one game share their luck.
                misses[seed] += outcome - chance - bias
            error = sum(miss**2 for miss in misses.values()) ** 0.5 / len(found)
            size = f"{len(found):>7,} moves of {len(misses):>5,} games"
            shares = f"said {statistics.fmean(said):5.1%}, came true {statistics.fmean(came):5.1%}"
            print(f"  {name}, fifth {fifth + 1}: {size}, {shares} (s.e. {error:.1%})", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=TABLES)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--spoilt", type=int, default=0)
    parser.add_argument("--nodes", type=int)
    parser.add_argument("--goal", choices=["medal", "win"])
    parser.add_argument("--sight", choices=DEALERS, default="view")
    given = parser.parse_args()
    seeds, limit = range(given.first, given.first + given.games), regicide.Limit(given.nodes)
    for table in given.tables:
        measure(table, seeds, given.spoilt, limit, given.goal, given.sight)


if __name__ == "__main__":
    main()
