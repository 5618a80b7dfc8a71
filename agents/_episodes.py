"""What both environments share: the spaces, the deal of each episode, and its rewards."""

import math
import warnings
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..engine.base import Status
from ..engine.core.board import Board
from ..engine.errors import OptionError, as_integer, quoted, whole_number
from ..engine.game import Game
from ..engine.hidden.encoding import (
    ACTION_COUNT,
    ARRAY_SIZE,
    action_numbers,
    larger_sets,
)
from ..engine.official.moves import decode, encode
from ..engine.official.state import State, board_of
from ..engine.official.text import describe
from ..engine.official.variant import OFFICIAL
from ..engine.seeds import seed_number
from ..engine.variants import table_text
from ._stepper import Stepper

Array = NDArray[np.float32]
Mask = NDArray[np.int8]

_PLANES_END, _BONUSES = 540, slice(567, 569)
_LARGEST_COUNT = 1_000  # Each heal deals some damage, and no castle has this much health.
_LOWEST_BONUS = -15


class Actions(spaces.Discrete):  # type: ignore[type-arg,unused-ignore]
    """Gymnasium's own masked `sample` checks so much that it takes as long as four steps."""

    def sample(self, mask: Any = None, *others: Any, **named: Any) -> Any:
        is_usual = isinstance(mask, np.ndarray) and mask.shape == (self.n,) and mask.itemsize == 1
        if others or named or not is_usual:
            return super().sample(mask, *others, **named)
        legal = mask.view(np.bool_).nonzero()[0]
        return legal[int(self.np_random.random() * len(legal))] if len(legal) else self.start


def array_space(copies: int = 1) -> spaces.Space[Any]:
    low, high = np.zeros(ARRAY_SIZE, np.float32), np.ones(ARRAY_SIZE, np.float32)
    low[_BONUSES], high[_PLANES_END:] = _LOWEST_BONUS, _LARGEST_COUNT
    return spaces.Box(np.tile(low, copies), np.tile(high, copies))


class Episodes:
    """One game after another at one table."""

    def __init__(self, table: dict[str, Any], enemy_reward: float, render_mode: str | None) -> None:
        self.options = OFFICIAL.deal(0, table).options
        if not isinstance(enemy_reward, float | Real) or not math.isfinite(enemy_reward):
            raise OptionError(f"enemy_reward must be a number, not {quoted(enemy_reward)}")
        if render_mode not in (None, "ansi"):
            raise OptionError(f"render_mode must be 'ansi' or None, not {quoted(render_mode)}")
        self._table, self._enemy_reward = table, float(enemy_reward)
        self._start: int | Game[State] = 0
        self._actions: list[int] = []
        numbers = {encode(move): number for move, number in action_numbers().items()}
        for number, move in enumerate(larger_sets(self.options.combo_limit), ACTION_COUNT):
            numbers[encode(move)] = number
        self.stepper = Stepper(self.options, numbers)
        self.action_count = self.stepper.action_count

    def __reduce__(self) -> tuple[object, ...]:
        """Vector environments and checkers copy an environment."""
        return Episodes, (self._table, self._enemy_reward, None), (self._start, self._actions)

    def __setstate__(self, state: tuple[int | Game[State], list[int]]) -> None:
        self._begin(state[0])
        self._actions = list(state[1])
        for action in self._actions:
            self.stepper.step(action)

    def start(self, seed: int | None, generator: np.random.Generator, options: object) -> None:
        """The game in `options`, or the deal of `seed`, or of a seed that `generator` draws."""
        if (game := self._game_in(options)) is not None:
            self._begin(game)
        else:
            self._begin(generator.bit_generator.random_raw() if seed is None else seed)

    def step(self, action: object) -> tuple[float, bool]:
        """The reward, and whether the action was legal."""
        number = as_integer(action)
        if number is None or not 0 <= number < self.action_count:
            number = whole_number("action", action, 0, self.action_count - 1)
        stepper = self.stepper
        self._actions.append(number)
        before, is_legal = stepper.enemies, stepper.step(number)
        if stepper.enemies == before:
            return 0.0, is_legal
        return self._enemy_reward + (not stepper.enemies), is_legal

    def array(self, seat: int) -> Array:
        self.stepper.write_array(seat, array := np.empty(ARRAY_SIZE, np.float32))
        return array

    def mask(self) -> Mask:
        self.stepper.write_mask(mask := np.empty(self.action_count, np.int8))
        return mask

    def game(self) -> Game[State]:
        start = self._start
        game: Game[State] = (
            start if isinstance(start, Game) else Game.from_seed(start, **self._table)
        )
        return game.play(*map(decode, self.stepper.line))

    def text(self) -> str:
        return "\n".join(describe(self.game().state.view()))

    def _begin(self, start: int | Game[State]) -> None:
        if isinstance(start, Game):
            self.stepper.start(board_of(start.state))
        else:
            self.stepper.start(Board.dealt(self.options, seed_number(start)))
        self._start, self._actions = start, []

    def _game_in(self, options: object) -> Game[State] | None:
        if options is None:
            return None
        if not isinstance(options, Mapping):
            raise OptionError(f"options must be such as {{'game': game}}, not {quoted(options)}")
        for key in options:
            if key not in ("game", "options"):  # PettingZoo's own checker passes the second.
                warnings.warn(
                    f"reset ignores the option {quoted(key)}; it takes 'game'", stacklevel=4
                )
        if (given := options.get("game")) is None:
            return None
        game = Game.from_state(given) if isinstance(given, State) else given
        if not isinstance(game, Game):
            raise OptionError(f"game must be a Game or a State, not {quoted(given)}")
        if game.rules != OFFICIAL.name or game.is_real_table:
            raise OptionError(
                "an episode starts from a game of the official rules with every card known"
            )
        if game.state.options != self.options:
            ours, theirs = (
                table_text(game.rules, it.to_dict()) for it in (self.options, game.state.options)
            )
            raise OptionError(f"the game's table ({theirs}) is not this environment's ({ours})")
        if game.state.status is not Status.PLAYING:
            raise OptionError(f"the game is already {game.state.status}")
        return game
