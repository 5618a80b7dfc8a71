"""The ideas in an endgame's solution."""

from collections.abc import Iterator, Sequence

from ..engine.cards import Card, Suit
from ..engine.official.effects import Effects, effects_of
from ..engine.official.moves import MoveKind
from ..engine.official.state import State


def themes_of(state: State, line: Sequence[str], wins: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """The themes of `line`, in alphabetical order. `wins` is every win, `line` among them."""
    themes: set[str] = set()
    castle = state.castle
    for made, move in enumerate(line):
        effects = effects_of(state, move)
        if effects.move.kind is MoveKind.PAY:
            holding = {win[made] for win in wins if win[:made] == line[:made]}
            if len(holding) == 1 < state.legal_count():
                themes.add("one right discard")
        else:
            themes.update(_of_turn(effects, castle))
        state = effects.after
    return tuple(sorted(themes))


def _of_turn(effects: Effects, castle: Sequence[Card]) -> Iterator[str]:
    move, before = effects.move, effects.before
    others = [effects_of(before, other) for other in before.legal_moves()]
    could_kill = any(other.kill for other in others)
    has_ace = any(card.rank == "A" for card in move.cards)
    found = {
        "ace pair": len(move.cards) > 1 and has_ace,
        "combo": len(move.cards) > 1 and not has_ace,
        "declined kill": could_kill and not effects.kill,
        "exact kill": effects.exact and effects.after.enemies > 0,
        "full shield": effects.shielded and effects.blocked is not Suit.SPADES and not effects.owed,
        "immunity": effects.blocked and effects.after.enemies > 0,
        "jester": move.next_seat,
        "quiet move": not could_kill and effects.damage < max(other.damage for other in others),
        "royal recruit": any(card in castle for card in move.cards),
        "yield": move.kind is MoveKind.YIELD,
    }
    return (theme for theme, applies in found.items() if applies)
