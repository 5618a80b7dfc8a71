"""A day's puzzle."""

import datetime
from dataclasses import dataclass
from typing import Any

from ..engine.base import BaseMove
from ..engine.cards import DECK
from ..engine.game import Game, rules_for
from ..engine.official.state import State, board_of
from .series import PuzzleKind as PuzzleKind  # Stored pickles look for it here.

LISTED_HEALS = 40  # Several times as many as a usual game has.


@dataclass(frozen=True)
class TemptingMove:
    """A move that a greedy player makes in an endgame, and that is proved to fail."""

    after: tuple[BaseMove, ...]
    """The moves of the solution before it."""
    move: BaseMove
    why: str

    def to_dict(self) -> dict[str, object]:
        return {"after": list(map(str, self.after)), "move": str(self.move), "why": self.why}


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """What `daily` returns. Its `game` and `difficulty` never change within an edition."""

    date: datetime.date
    edition: int
    kind: PuzzleKind
    series: str
    """The same for all puzzles with one edition, kind, table and salt. It hides the salt."""
    difficulty: int
    """From 1 to 5."""
    game: Game[Any]
    line: tuple[BaseMove, ...]
    """A win, which has been replayed."""
    optimal: bool
    """Whether it is proved that no line is better. If not, a later release may improve it."""
    turns: int | None = None
    """An endgame's limit."""
    themes: tuple[str, ...] = ()
    """The ideas in an endgame's solution."""
    origin: Game[Any] | None = None
    """The seeded game whose moves reach an endgame."""
    defeat: int | None = None
    """From edition 2, like the fields below: how many enemies an endgame asks to be defeated."""
    theme: str | None = None
    """The main one, which is the first of `themes`."""
    idea: str | None = None
    """How the theme works here, to read after solving."""
    tempting: TemptingMove | None = None

    @property
    def par(self) -> int:
        """The turns that `line` takes."""
        return sum(move.is_turn for move in self.line)

    @property
    def flips(self) -> int:
        """The flips that `line` uses."""
        return sum(move.is_flip for move in self.line)

    @property
    def task(self) -> str:
        """What the player is asked to do, as a sentence or two."""
        if self.defeat is not None:
            which = "last" if self.defeat == self.game.state.enemies else "next"
            return (
                f"Defeat the {which} {self.defeat} enemies in {self.turns} turns. "
                "Only one sequence of plays does it."
            )
        if self.turns is not None:
            return f"Win in {self.turns} turns. Only one sequence of plays does it."
        medal = rules_for(self.game).medal(self.game.state, self.flips)
        return (
            f"Defeat all {self.game.state.enemies} royals. Par is {self.par} turns"
            f"{f', for {medal}' if medal else ''}{'; no line is better' * self.optimal}."
        )

    def to_dict(self, *, line: bool = True) -> dict[str, object]:
        """The puzzle as the command writes it with `--json`, with or without its solution."""
        answer: dict[str, object] = {
            "date": self.date.isoformat(),
            "edition": self.edition,
            "kind": self.kind.value,
            "series": self.series,
            "difficulty": self.difficulty,
            "game": self.game.to_dict(),
            "par": self.par,
            "flips": self.flips,
            "optimal": self.optimal,
        }
        if self.origin is not None:
            answer |= {
                "turns": self.turns,
                "heal_proof": True,  # No other endgame is accepted.
                "themes": list(self.themes),
                "origin": self.origin.to_dict(),
            }
        else:
            answer["position"] = _spelt_out(self.game.state)
        if self.defeat is not None:
            answer |= {"defeat": self.defeat, "theme": self.theme}
        if line:
            answer["line"] = [str(move) for move in self.line]
        if line and self.tempting:
            answer |= {"idea": self.idea, "tempting": self.tempting.to_dict()}
        return answer

    def to_html(self, *, line: bool = True, title: str | None = None) -> str:
        """One self-contained page. Without `line` it does not offer the solution."""
        from .pages.puzzles import puzzle_page

        return puzzle_page(self, line, title)


def _spelt_out(state: Any) -> dict[str, object]:
    """A game file that needs no shuffle: it lists every card, and the order of each heal."""
    position: dict[str, object] = state.to_dict()
    if isinstance(state, State):
        cards = {*state.tavern, *state.castle, *(card for hand in state.hands for card in hand)}
        orders = map(board_of(state).heal_order, range(LISTED_HEALS))
        position["heal_orders"] = {
            str(heal): [str(DECK[card]) for card in order if DECK[card] in cards]
            for heal, order in enumerate(orders)
        }
    return position
