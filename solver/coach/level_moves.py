"""When moves are level: what the good ones have in common, and which to avoid."""

from collections.abc import Iterator, Sequence

from ...engine.cards import Suit, worth
from ...engine.official.moves import Move
from ...engine.official.state import State
from ...engine.text import counted
from .choice import Choice, Sequel
from .facts import Fact, fact
from .reasons import contrasts, has_a_use


def as_good(state: State, move: Move, others: Sequence[Move], bad: Move | None, claim: str) -> Fact:
    """`others` are level with `move`, the most tempting first. `claim` is such as `as good`."""
    rival, more = others[0], len(others) - 1
    text = f"'{rival}' is {claim}"
    if more:
        text = f"'{rival}' and {counted(more, 'other move')} are {claim}"
    good = [set(_traits(state, it)) for it in (move, *others)]
    lacking = set(_traits(state, bad)) if bad else set()
    shared = (it for it in _traits(state, move) if all(it in own for own in good))
    trait = next((it for it in shared if it not in lacking), "") if bad else ""
    text += f": {'they all' if more else 'both'} {trait}." if trait else "."
    return fact("no_difference", text, over=rival, count=len(others), shared=trait or None)


def avoid(state: State, move: Move, level: Move, bad: Move, sequel: Sequel, cost: str) -> Fact:
    """`cost` is a phrase that starts with a verb. A fault that `level` shares is not the reason."""
    codes = {it.code for it in contrasts(state, level, bad)}
    spared = set(bad.cards) - set(level.cards)
    faults = contrasts(state, move, bad, sequel)
    found = next(
        (it for it in faults if it.code in codes or it.details.get("card") in spared), None
    )
    text = f"Avoid '{bad}': it {f'{found.fault}, and ' if found else ''}{cost}."
    return fact("avoid", text, over=bad, because=found.code if found else None)


def _traits(state: State, move: Move) -> Iterator[str]:
    """What is plain to see of a move, the weightiest first, each after `they all`."""
    choice = Choice(state, move)
    effects, keepable = choice.effects, choice.keepable
    if choice.is_stuck or move.is_flip:
        return
    if effects.kill:
        yield from ["kill exactly"] * effects.exact
        yield "kill"
    yield from ["draw"] * bool(choice.drawn)
    yield from ["heal"] * bool(effects.healed)
    yield from ["shield"] * (effects.after.attack < state.attack and not effects.kill)
    if any(card.suit is Suit.DIAMONDS for card in keepable):
        yield "keep a Diamond"
    if choice.finishers(exact=False):
        yield "leave a kill for the next turn"
    for card in sorted(choice.kept, key=lambda card: -card.value):
        if has_a_use(state, card):
            yield f"keep the {card}"
    yield from ["leave enough to pay"] * (move.is_turn and worth(choice.kept) >= choice.owed)
