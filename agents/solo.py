"""Solo play as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ..engine.errors import OptionError
from ..engine.game import Game
from ..engine.official.state import State
from ._episodes import Actions, Array, Episodes, array_space


class SoloEnv(gymnasium.Env[Array, Any]):
    """One player. `options` are table options, such as `jesters=0`.

    An observation is `state.view().to_array()`, and `info["action_mask"]` marks the legal actions.
    A win earns 1, and each enemy defeated `enemy_reward`. An illegal action loses the game.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self, *, enemy_reward: float = 0.0, render_mode: str | None = None, **options: object
    ) -> None:
        if options.get("players", 1) != 1:
            raise OptionError("SoloEnv is for 1 player; for more players, use TeamEnv")
        self._episodes = Episodes(options, enemy_reward, render_mode)
        self.render_mode = render_mode
        self.observation_space = array_space()
        self.action_space = Actions(self._episodes.action_count)

    @property
    def game(self) -> Game[State]:
        """The episode so far, with every card. It is for you, not for the agent."""
        return self._episodes.game()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Deal the game of `seed`. With none, deal the next of the series that the last began.

        With `options={"game": game}`, go on from that `Game` or `State`.
        """
        super().reset(seed=seed)
        self._episodes.start(seed, self.np_random, options)
        return self._episodes.array(0), {"action_mask": self._episodes.mask()}

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        episodes = self._episodes
        reward, is_legal = episodes.step(action)
        info = {"action_mask": episodes.mask(), "illegal": not is_legal}
        return episodes.array(0), reward, episodes.stepper.is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that sb3-contrib's MaskablePPO asks for."""
        return self._episodes.mask().view(np.bool_)

    def render(self) -> Any:
        return self._episodes.text() if self.render_mode else None
