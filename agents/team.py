"""Team play as a PettingZoo environment, in which the seats take turns."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils.seeding import np_random
from pettingzoo import AECEnv  # type: ignore[import-untyped,unused-ignore]

from ..engine.errors import whole_number
from ..engine.game import Game
from ..engine.official.state import State
from ._episodes import Actions, Array, Episodes, array_space


class TeamEnv(AECEnv):  # type: ignore[misc,type-arg,unused-ignore]
    """2 to 4 players, named `seat_1` and so on. `options` are table options.

    A seat observes `{"observation": state.view(seat).to_array(), "action_mask": ...}`. Every seat
    earns 1 for a win, and `enemy_reward` for each enemy. An illegal action loses the game.
    """

    metadata = {"name": "regicide_v0", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        players: int = 2,
        *,
        enemy_reward: float = 0.0,
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        super().__init__()
        players = whole_number("players", players, 2, 4)
        self._episodes = Episodes({"players": players, **options}, enemy_reward, render_mode)
        self._seats = {f"seat_{seat + 1}": seat for seat in range(players)}
        self._generator = np_random()[0]
        self.render_mode = render_mode
        self.possible_agents = list(self._seats)
        actions = self._episodes.action_count
        self.action_spaces = {agent: Actions(actions) for agent in self._seats}
        self.observation_spaces = {agent: _observation_space(actions) for agent in self._seats}
        self.state_space = array_space(copies=players)

    @property
    def game(self) -> Game[State]:
        """The episode so far, with every card. It is for you, not for the agents."""
        return self._episodes.game()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal the game of `seed`. With none, deal the next of the series that the last began.

        With `options={"game": game}`, go on from that `Game` or `State`.
        """
        if seed is not None:
            self._generator = np_random(seed)[0]
        self._episodes.start(seed, self._generator, options)
        self.agents = agents = list(self._seats)
        self.agent_selection = agents[self._episodes.stepper.seat]
        self.rewards, self._cumulative_rewards = (dict.fromkeys(agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}

    def observe(self, agent: str) -> dict[str, Any]:
        episodes, seat = self._episodes, self._seats[agent]
        is_to_move = seat == episodes.stepper.seat
        mask = episodes.mask() if is_to_move else np.zeros(episodes.action_count, np.int8)
        return {"observation": episodes.array(seat), "action_mask": mask}

    def state(self) -> Array:
        """Every seat's array, one after another, for a critic that sees all the hands."""
        return np.concatenate([self._episodes.array(seat) for seat in self._seats.values()])

    def step(self, action: Any) -> None:
        agent, stepper = self.agent_selection, self._episodes.stepper
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        reward, is_legal = self._episodes.step(action)
        self._cumulative_rewards[agent] = 0.0
        self.rewards = dict.fromkeys(self.agents, reward)
        if reward:
            self._accumulate_rewards()
        if stepper.is_over:
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos[agent] = {"illegal": not is_legal}
        self.agent_selection = self.possible_agents[stepper.seat]

    def render(self) -> str | None:
        return self._episodes.text() if self.render_mode else None

    def close(self) -> None:
        """There is nothing to give back."""


def _observation_space(actions: int) -> spaces.Dict:
    mask = spaces.Box(0, 1, (actions,), np.int8)
    return spaces.Dict({"observation": array_space(), "action_mask": mask})
