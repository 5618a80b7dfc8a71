"""The answer to "why not my move?"."""

from dataclasses import dataclass
from typing import Generic

from ..solution import MoveT_co, Verdict


@dataclass(frozen=True)
class Versus(Generic[MoveT_co]):
    """A move that was compared with a hint."""

    move: MoveT_co
    is_worse: bool | None
    """None if the search could not tell."""
    why: str
    line: tuple[MoveT_co, ...] = ()
    """From the move on, how it goes wrong. In a fair hint, it is played on a made-up deal."""
    verdict: Verdict = Verdict.UNKNOWN
    """In a hint that sees every card: whether the game can be won after the move."""
    flips: int | None = None
    """Of the best such win that was found, this move included."""
    measure: str | None = None
    """In a fair hint: `gold`, `silver` or `win`."""
    cost: float | None = None
    """In a fair hint: the chance of `measure` that the move gives up."""

    def to_dict(self) -> dict[str, object]:
        """What `regicide hint --versus MOVE --json` writes as `versus`."""
        texts = {"move": str(self.move), "line": list(map(str, self.line))}
        return {**vars(self), **texts, "verdict": self.verdict.value}
