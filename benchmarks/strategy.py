"""The rules of thumb: how often the solver keeps each, what breaking it costs, and how they win.

python -m benchmarks.strategy [--games 2000] [--studied 80] [--write]

`--write` stores the figures and an example of each rule for the site and docs/strategy.md.
"""

import argparse
import json
import statistics
from pathlib import Path

import regicide
from regicide.solver.coach.rules_of_thumb import RULES, Glance, scripted_move
from regicide.solver.fair.common_sense import most_obvious
from regicide.solver.fair.player import Decision
from regicide.solver.training.dealers import Dealer
from regicide.web.strategy import FIGURES, guide

MANUAL = Path(__file__).parents[1] / "docs/strategy.md"
CLEAR = 0.08  # An example costs at least this, so that the estimates' error cannot explain it.


def scripted(rules, games):
    ends = []
    for seed in range(games):
        state = regicide.Game.from_seed(seed).state
        while state.legal_count():
            state = state.apply(scripted_move(state, rules))
        ends.append(state)
    return {
        "won": statistics.fmean(not end.enemies for end in ends),
        "defeated": round(statistics.fmean(12 - end.enemies for end in ends), 2),
    }


def dilemmas(state):
    """Each rule that splits the moves which the earlier rules allow, with its two sides."""
    moves = [Glance(state, move) for move in state.legal_moves()]
    for rule in RULES:
        kept = [it for it in moves if rule.holds(it)]
        if 0 < len(kept) < len(moves):
            yield rule, [it.move for it in kept], [it.move for it in moves if it not in kept]
        moves = kept or moves


def studied(games):
    """For each rule, its dilemmas in the solver's own games while gold is in reach."""
    found = {rule: [] for rule in RULES}
    for seed in range(games):
        dealer = Dealer(regicide.Game.from_seed(seed).state)
        while (decision := Decision(dealer.seen())).best and decision.prospect.gold > 0.05:
            state = dealer.state
            for rule, keeping, breaking in dilemmas(state):
                good, bad = (most_obvious(state, side) for side in (keeping, breaking))
                better, worse = (decision.paired_trial(move).chances.gold for move in (good, bad))
                is_kept = rule.holds(Glance(state, decision.best))
                found[rule].append((is_kept, better - worse, state, good, bad))
            dealer.play(decision.best)
    return found


def example(rule, cases):
    """The smallest position with a clear and typical cost, judged as a position by itself."""
    clear = [case for case in cases if case[1] >= CLEAR and len(case[2].hand) >= 4]
    typical = statistics.median(case[1] for case in clear)
    ranked = sorted(clear, key=lambda case: len(case[2].hand) / 20 + abs(case[1] - typical))
    for _, _, state, _, bad in ranked:
        found = regicide.hint(state.view(), versus=bad)
        good = Glance(state, found.move)
        # A kill would be reason enough, and so hide any other rule's.
        is_plain = rule.code == "plan_the_kill" or not good.kills
        if found.versus.cost >= CLEAR / 2 and rule.holds(good) and is_plain:
            worse = next(it.gold_chance for it in found.moves if it.move == bad)
            moves = [str(found.move), str(bad)]
            return {"game": state.to_dict(), "moves": moves, "chances": [found.gold_chance, worse]}
    raise SystemExit(f"No clear example of {rule.code}; study more games.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--studied", type=int, default=80)
    parser.add_argument("--write", action="store_true")
    given = parser.parse_args()
    figures = {"games": given.games, "studied": given.studied, "rules": {}}
    figures |= {"scripted": scripted(RULES, given.games), "obvious": scripted((), given.games)}
    print(f"All the rules: {figures['scripted']}. The obvious move: {figures['obvious']}.")
    for rule, cases in studied(given.studied).items():
        row = {
            "cases": len(cases),
            "kept": round(statistics.fmean(case[0] for case in cases), 3),
            "cost": round(statistics.fmean(case[1] for case in cases), 3),
            "without": scripted([other for other in RULES if other != rule], given.games),
        }
        print(rule.code, row, flush=True)
        figures["rules"][rule.code] = row | {"example": example(rule, cases)}
    if given.write:
        FIGURES.write_text(json.dumps(figures) + "\n", "utf-8")
        MANUAL.write_text(guide("strategy.md"), "utf-8")


if __name__ == "__main__":
    main()
