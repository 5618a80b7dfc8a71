"""What both environments share: the spaces, the deal of each episode, and its rewards."""

import math
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..engine.core.board import Board
from ..engine.errors import OptionError, as_integer, quoted, whole_number
from ..engine.game import Game
from ..engine.hidden.encoding import (
    ACTION_COUNT,
    ARRAY_SIZE,
    action_numbers,
    check_array_fits,
)
from ..engine.official.moves import decode, encode
from ..engine.official.state import State
from ..engine.official.text import describe
from ..engine.official.variant import OFFICIAL
from ..engine.seeds import seed_number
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


def array_space() -> spaces.Space[Any]:
    low, high = np.zeros(ARRAY_SIZE, np.float32), np.ones(ARRAY_SIZE, np.float32)
    low[_BONUSES], high[_PLANES_END:] = _LOWEST_BONUS, _LARGEST_COUNT
    return spaces.Box(low, high)


class Episodes:
    """One game after another at one table."""

    def __init__(self, table: dict[str, Any], enemy_reward: float, render_mode: str | None) -> None:
        self.options = OFFICIAL.deal(0, table).options
        check_array_fits(self.options)
        if not isinstance(enemy_reward, int | float) or not math.isfinite(enemy_reward):
            raise OptionError(f"enemy_reward must be a number, not {quoted(enemy_reward)}")
        if render_mode not in (None, "ansi"):
            raise OptionError(f"render_mode must be 'ansi' or None, not {quoted(render_mode)}")
        self._table, self._enemy_reward, self._seed = table, float(enemy_reward), 0
        numbers = {encode(move): number for move, number in action_numbers().items()}
        self.stepper = Stepper(self.options, numbers)

    def __reduce__(self) -> tuple[object, ...]:
        """Vector environments and checkers copy an environment."""
        return Episodes, (self._table, self._enemy_reward, None), (self._seed, self._actions())

    def __setstate__(self, state: tuple[int, list[int]]) -> None:
        self._deal(state[0])
        for action in state[1]:
            self.stepper.step(action)

    def start(self, seed: int | None, generator: np.random.Generator) -> None:
        """The deal of `seed`, or else of a seed that `generator` draws."""
        self._deal(generator.bit_generator.random_raw() if seed is None else seed)

    def step(self, action: object) -> tuple[float, bool]:
        """The reward, and whether the action was legal."""
        number = as_integer(action)
        if number is None or not 0 <= number < ACTION_COUNT:
            whole_number("action", action, 0, ACTION_COUNT - 1)
        stepper = self.stepper
        before, is_legal = stepper.enemies, stepper.step(number or 0)
        if stepper.enemies == before:
            return 0.0, is_legal
        return self._enemy_reward + (not stepper.enemies), is_legal

    def array(self, seat: int) -> Array:
        self.stepper.write_array(seat, array := np.empty(ARRAY_SIZE, np.float32))
        return array

    def mask(self) -> Mask:
        self.stepper.write_mask(mask := np.empty(ACTION_COUNT, np.int8))
        return mask

    def game(self) -> Game[State]:
        start: Game[State] = Game.from_seed(self._seed, **self._table)
        return start.play(*map(decode, self.stepper.line))

    def text(self) -> str:
        return "\n".join(describe(self.game().state.view()))

    def _deal(self, seed: int) -> None:
        self._seed = seed
        self.stepper.start(Board.dealt(self.options, seed_number(seed)))

    def _actions(self) -> list[int]:
        game = self.game()
        pairs = zip(game.states, game.moves, strict=False)
        actions = [state.view().action_of(move) for state, move in pairs]
        return actions + [-1] * self.stepper.is_over  # An illegal action may have ended it.
