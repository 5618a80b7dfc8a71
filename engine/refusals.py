"""Why a move is refused, as data, for a reader who taps cards as well as one who types."""

from typing import NamedTuple

from .errors import IllegalMoveError

_KEPT_AS = "_reason"  # The error's class is public, and this is not.


class Reason(NamedTuple):
    code: str
    text: str
    """It assumes nothing about how the move was entered."""
    if_typed: str = ""
    """What the error adds to `text`, with its punctuation."""


def refusal(lead: str, reason: Reason) -> IllegalMoveError:
    error = IllegalMoveError(f"{lead}: {reason.text}{reason.if_typed}")
    setattr(error, _KEPT_AS, reason)
    return error


def reason_of(error: BaseException | None) -> Reason | None:
    """Of a `refusal`, or of an error that was raised in its place to say where it happened."""
    while error is not None and not hasattr(error, _KEPT_AS):
        error = error.__context__
    return getattr(error, _KEPT_AS, None)
