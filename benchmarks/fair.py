"""The fair player: how often it wins, how well it knows its chances, and how long it takes.

python -m benchmarks.fair [--games 2000] [--first 0] [--nodes N] [--goal win]
    [--sight view] [TABLE ...]

A TABLE is like `players=2,hand_size=6`. With `--sight table` a solo game is played through a
real-table file, and with `--sight order` every card is known but no heal's order.
"""

import argparse
import json
import statistics
import time
from random import Random

import regicide
from regicide.engine.official.effects import effects_of
from regicide.engine.official.state import replaced
from regicide.solver.fair.player import Decision
from regicide.solver.survey.selfplay import fair_moves
from regicide.solver.survey.shares import Share

TABLES = ["players=1", "hand_size=7", "hand_size=6", "players=2", "players=3", "players=4"]
TIMED_GAMES = 5


def by_view(state, limit, goal):
    """Each way to play gives what the player sees, its chances, and the next state."""
    for view, move, chances in fair_moves(state, limit, goal):
        yield view, chances, (state := state.apply(move))


def at_a_table(state, limit, goal):
    start = {"hands": [list(state.hand)], "enemy": state.enemy, "tavern": ["?"]}
    game = regicide.Game.from_dict({**state.options.to_dict(), **start})
    while state.status == "playing":
        decision = Decision(view := game.view(), limit, goal=goal)
        effects = effects_of(state, decision.best)
        state = effects.after
        drawn = state.hand if decision.best.is_flip else effects.drawn[0]
        notes = f" draw {' '.join(drawn)}" * bool(drawn)
        notes += f" reveal {state.enemy}" * bool(effects.kill and state.enemies)
        game = game.play(decision.best + notes)
        yield view, decision.prospect, state


def by_order(state, limit, goal):
    """The dealer takes a new key of its own for every move."""
    dealer = Random(state.key)
    while (decision := Decision(seen := state, limit, goal=goal)).best:
        state = replaced(state, key=dealer.getrandbits(64)).apply(decision.best)
        yield seen, decision.prospect, state


SIGHTS = {"view": by_view, "table": at_a_table, "order": by_order}


def measure(table, seeds, limit, goal, sight):
    pairs = (pair.split("=") for pair in table.split(","))
    options = {key: value if key == "yielding" else json.loads(value) for key, value in pairs}
    wins, golds, winnable, seconds, timed = [], [], [], [], []
    forecasts = {"win_chance": [], "gold_chance": []}
    for seed in seeds:
        start, began = regicide.Game.from_seed(seed, **options).state, time.process_time()
        seen, chances, (*_, end) = zip(*SIGHTS[sight](start, limit, goal), strict=True)
        seconds.append(time.process_time() - began)
        timed += seen if len(seconds) <= TIMED_GAMES else ()
        wins.append(end.status == "won")
        golds.append(wins[-1] and not end.flips)
        forecasts["win_chance"] += [(said.win, wins[-1], seed) for said in chances]
        if start.flips_left:
            forecasts["gold_chance"] += [(said.gold, golds[-1], seed) for said in chances]
        if sight == "order" and regicide.solve(start, "win").verdict != "unwinnable":
            winnable.append(wins[-1])

    print(f"\n{table}, {sight}, {len(wins):,} games: won {share(wins)}", end="")
    print(f", gold {share(golds)}" if forecasts["gold_chance"] else "")
    if winnable:
        print(f"  of the {len(winnable):,} deals that a known order can win: {share(winnable)}")
    print(f"  a game: mean {statistics.mean(seconds):.2f} s, longest {max(seconds):.2f} s")
    hints = [hint_time(position, limit, goal) for position in timed]
    print(f"  a hint: median {statistics.median(hints):.1f} ms, longest {max(hints):.1f} ms")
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
            size = f"{len(found):>7,} moves of {len(set(seeds)):>5,} games"
            shares = f"said {statistics.fmean(said):5.1%}, came true {statistics.fmean(came):5.1%}"
            print(f"  {name}, fifth {fifth + 1}: {size}, {shares}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=TABLES)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--nodes", type=int)
    parser.add_argument("--goal", choices=["medal", "win"])
    parser.add_argument("--sight", choices=SIGHTS, default="view")
    given = parser.parse_args()
    seeds, limit = range(given.first, given.first + given.games), regicide.Limit(given.nodes)
    for table in given.tables:
        measure(table, seeds, limit, given.goal, given.sight)


if __name__ == "__main__":
    main()
