"""Steps a second of the training environments, beside the same play through views.

python -m benchmarks.agents [--steps 200000]

These are the loops of docs/python.md. Each new deal, and each random choice, counts in the time.
"""

import argparse
from random import Random
from time import process_time

import gymnasium

from regicide import Game
from regicide.agents import SoloEnv, TeamEnv

random = Random(0)


def chosen(mask):
    return random.choice(mask.view(bool).nonzero()[0])


def through_views(steps, players):
    state, seed = Game.from_seed(0, players).state, 0
    for _ in range(steps):
        view = state.view()
        view.to_array()
        state = state.apply(view.move_of(chosen(view.action_mask())))
        if state.status != "playing":
            state = Game.from_seed(seed := seed + 1, players).state


def solo(steps, env):
    _, info = env.reset(seed=0)
    for _ in range(steps):
        _, _, is_over, _, info = env.step(env.action_space.sample(info["action_mask"]))
        if is_over:
            _, info = env.reset()


def team(steps, env):
    env.reset(seed=0)
    while steps > 0:
        for agent in env.agent_iter():
            seen, _, is_over, _, _ = env.last()
            env.step(None if is_over else env.action_space(agent).sample(seen["action_mask"]))
            steps -= not is_over
        env.reset()


def rate(loop, steps, subject):
    started = process_time()
    loop(steps, subject)
    return steps / (process_time() - started)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=200_000)
    steps = parser.parse_args().steps
    rows = [
        ("SoloEnv", 1, solo, SoloEnv()),
        ("gymnasium.make", 1, solo, gymnasium.make("Regicide-v0")),
    ]
    rows += [(f"TeamEnv({players})", players, team, TeamEnv(players)) for players in (2, 3, 4)]
    print(f"{'':<16}{'steps a second':>16}{'through views':>16}{'ratio':>8}")
    for name, players, loop, env in rows:
        fast, slow = rate(loop, steps, env), rate(through_views, steps // 100, players)
        print(f"{name:<16}{fast:>16,.0f}{slow:>16,.0f}{fast / slow:>8.0f}")


if __name__ == "__main__":
    main()
