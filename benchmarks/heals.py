"""The warning for apps that shuffle their own heals: how early it comes, and how often falsely.

python -m benchmarks.heals [--games 100] [--first 0] [--nodes 1000000]

A player who slips now and then plays deals with no flips, and every heal is shuffled anew. After
each move the recipe of docs/other-languages.md is asked. A warning is false if one of 200 other
shuffles can be won. The hint of every fifth position is held against the share.
"""

import argparse
import statistics
import time
from random import Random

import regicide
from regicide.engine.official.state import replaced
from regicide.solver.fair.player import Decision
from regicide.solver.training.dealers import ShufflingDealer

SLIP = 0.04
UNLIKELY = 0.05


def positions(seed):
    dealer, random = ShufflingDealer(regicide.Game.from_seed(seed, jesters=0).state), Random(seed)
    while moves := dealer.state.legal_moves():
        yield dealer.state
        slips = random.random() < SLIP
        dealer.play(
            random.choice(moves) if slips else Decision(dealer.view(), regicide.Limit(1)).best
        )
    yield dealer.state


def warnings_in(state, limit):
    found = regicide.solve(state, "win", limit, heals="unknown").to_dict()
    return {
        "proved": found["verdict"] == "unwinnable",
        "unlikely": found["interval"][1] < UNLIKELY,
    }, found


def can_be_won(state, limit):
    others = regicide.solve(replaced(state, key=state.key ^ 1), "win", limit, reshuffles=200)
    return others.reshuffles.winnable


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--nodes", type=int, default=1_000_000)
    given = parser.parse_args()
    limit, lost, seconds, excess = regicide.Limit(given.nodes), 0, [], []
    leads, false = {"proved": [], "unlikely": []}, {"proved": 0, "unlikely": 0}
    for seed in range(given.first, given.first + given.games):
        *states, end = positions(seed)
        lost += end.status == "lost"
        warned = set()
        for place, state in enumerate(states):
            began = time.process_time()
            said, found = warnings_in(state, limit)
            seconds.append(time.process_time() - began)
            if place % 5 == 0:
                chance = regicide.hint(state, heals="unknown").win_chance
                excess.append(chance - found["interval"][1])
            for kind in {kind for kind, warns in said.items() if warns} - warned:
                warned.add(kind)
                leads[kind].append(len(states) - place)
                false[kind] += end.status == "won" or can_be_won(state, limit) > 0
    print(f"{lost} of {given.games} games were lost")
    for kind, found in leads.items():
        low, median, high = statistics.quantiles(found, n=4)
        early = (
            f"a median of {median:.0f} moves before the end (quartiles {low:.0f} and {high:.0f})"
        )
        print(f"  {kind}: {len(found)} games warned, {early}; {false[kind]} could still be won")
    median = 1000 * statistics.median(seconds)
    print(f"  a question: median {median:.0f} ms, longest {max(seconds):.2f} s")
    over, most = sum(gap > 0 for gap in excess), max(0, *excess)
    print(f"  {over} of {len(excess):,} hints lay above the interval, by at most {most:.1%}")


if __name__ == "__main__":
    main()
