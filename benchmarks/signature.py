"""The node count of a fixed set of searches: `python -m benchmarks.signature`.

It is the same on every machine. A change that should not alter the search leaves it as it is.
"""

from regicide import Game, Limit, solve


def signature():
    nodes = 0
    for players in (1, 2, 3, 4):
        for seed in range(10, 30):
            nodes += solve(Game.from_seed(seed, players=players).state, "medal").stats.nodes
        game = Game.from_seed(1, players=players)
        line = solve(game.state, limit=Limit(nodes=300_000)).line
        ending = next(state for state in game.play(*line).states if state.enemies == 2)
        nodes += solve(ending).stats.nodes
    return nodes


if __name__ == "__main__":
    print(signature())
