"""The keys that a solo player presses in `regicide play`, taking every hint.

python -m benchmarks.keystrokes [--games 20]
"""

import argparse
import statistics

import regicide
from regicide.engine.official.effects import effects_of


def keystrokes(state):
    """The lines typed in a game with the cards of `state`."""
    game = regicide.Game.from_dict({"hands": [state.hand], "enemy": state.enemy, "tavern": ["?"]})
    lines = [short(state.hand), state.enemy[-1]]
    while move := regicide.hint(view := game.view()).move:
        effects = effects_of(state, move)
        state = effects.after
        drawn = state.hand if move.is_flip else effects.drawn[0]
        unknown = [card for card in drawn if card not in view.tavern]
        revealed = effects.kill and state.enemies
        lines += ["", *[short(unknown)] * bool(unknown)]
        lines += [state.enemy[-1]] if revealed and view.castle[1] is None else []
        notes = f" draw {' '.join(drawn)}" * bool(drawn) + f" reveal {state.enemy}" * bool(revealed)
        game = game.play(move + notes)
    return lines


def short(cards):
    ranks = ("".join(card.rank for card in cards if card[-1] == suit) for suit in "CDHS")
    runs = (run + suit for run, suit in zip(ranks, "CDHS", strict=True) if run)
    return "".join(runs).replace("10", "t").lower()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    seeds = range(parser.parse_args().games)
    games = (["regicide play", *keystrokes(regicide.Game.from_seed(s).state)] for s in seeds)
    counts = [sum(len(line) + 1 for line in lines) for lines in games]
    print(f"median {statistics.median(counts):.0f}, from {min(counts)} to {max(counts)}")


if __name__ == "__main__":
    main()
