"""Full eight-card rounds of Origin Story: CPU time, nodes and memory at the default limits.

python benchmarks/origin.py [DEALS [PLAYERS...]]
"""

import resource
import statistics
import sys
import time

import regicide
from regicide.games.origin import choose


def measure(players: int, deals: int) -> str:
    """Each deal is solved as a hero and as a villain, as the command does, with every leader."""
    leaders = {1: [1, 2, 3], 2: [1, 3]}.get(players, range(1, players + 1))
    seconds, nodes, solved = [], [], 0
    for seed in range(1_000, 1_000 + deals):
        leader = leaders[seed % len(leaders)]
        game = regicide.Game.from_seed(seed, players, rules="origin", leader=leader)
        started = time.process_time()
        choice = choose(game)
        seconds.append(time.process_time() - started)
        nodes.append(choice.hero.stats.nodes + choice.villain.stats.nodes)
        solved += choice.hero.optimal and choice.villain.optimal
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    return (
        f"| {players} | {solved} of {deals} | {statistics.median(seconds) * 1000:,.0f} ms "
        f"| {max(seconds):.1f} s | {statistics.median(nodes):,.0f} | {megabytes} MB |"
    )


if __name__ == "__main__":
    deals, *tables = map(int, sys.argv[1:] or ["100"])
    print("| Players | Solved | Median | Slowest | Median nodes | Peak memory so far |")
    print("|---|---|---|---|---|---|")
    for players in tables or range(1, 6):
        print(measure(players, deals), flush=True)
