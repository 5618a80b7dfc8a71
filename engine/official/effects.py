"""What a move of the official rules does, as data and in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..cards import Card, Suit, to_mask, worth
from ..text import counted, listed
from .moves import Move, MoveKind
from .state import State, Step, board_of


@dataclass(frozen=True)
class Effects:
    """Read off the positions before and after a move, so it holds no rule of its own."""

    move: Move
    before: State
    after: State
    enemy: Card
    damage: int
    """Dealt by this move."""
    blocked: Suit | None
    """The suit of the play whose power the enemy was immune to."""
    healed: tuple[Card, ...]
    """In number order."""
    drawn: tuple[tuple[Card, ...], ...]
    """For each seat, in the order of drawing."""
    shielded: int
    """Added to the shield, blocked or not; 0 on a kill."""
    kill: bool
    exact: bool
    owed: int
    """The attack that is to be paid next, or 0."""


def effects_of(state: State, move: str) -> Effects:
    """Raises IllegalMoveError."""
    parsed = state.parse_move(move)
    after = state.apply(parsed)
    enemy = state.castle[0]
    played = parsed.cards if parsed.kind is MoveKind.PLAY else ()
    damage = board_of(state).damage_of(to_mask(played))
    kill = after.enemies < state.enemies
    is_blocked = state.immune and any(card.suit is enemy.suit for card in played)
    depths = {card: depth for depth, card in enumerate(state.tavern)}
    remaining = after.discard
    return Effects(
        move=parsed,
        before=state,
        after=after,
        enemy=enemy,
        damage=damage,
        blocked=enemy.suit if is_blocked else None,
        healed=tuple(card for card in state.discard if card not in remaining),
        drawn=tuple(
            tuple(sorted(set(now) - set(was), key=lambda c: (depths.get(c, 99), c.number)))
            for was, now in zip(state.hands, after.hands, strict=True)
        ),
        shielded=0 if kill else after.shield - state.shield,
        kill=kill,
        exact=kill and damage == state.health,
        owed=after.attack if after.step is Step.PAY else 0,
    )


class Effect(NamedTuple):
    """One thing that a move does, with each way to say it. Any of those may be empty."""

    code: str
    details: dict[str, str | int]
    """The code and these are public, as a hint's `effects`."""
    log: str = ""
    """Terse, for a move that was made. It alone may name hidden cards."""
    hint: str = ""
    """Part of a full sentence."""
    preview: str = ""
    """Terse, for a play that is about to be made."""


def listed_effects(effects: Effects, seat: int | None = None) -> Iterator[Effect]:
    """In the order of the rules. With `seat`, the log names no card that another seat drew."""
    move, before, after, enemy = effects.move, effects.before, effects.after, effects.enemy
    if move.is_flip:
        log = f"discards {' '.join(before.hand) or 'nothing'}; {_draws(effects, seat)}"
        hint = f"swaps your hand for {counted(len(after.hand), 'new card')}"
        yield Effect("flips", {"count": len(after.hand)}, log.removesuffix("; "), hint)
    elif move.kind is MoveKind.PAY:
        attack, paid, kept = before.attack, worth(move.cards), len(before.hand) - len(move.cards)
        how = f"with {paid - attack} to spare" if paid > attack else "exactly"
        keeps = counted(kept, "card") if kept else "no card"
        yield Effect(
            "pays",
            {"attack": attack, "spare": paid - attack, "kept": kept},
            f"covers {attack} with {paid}",
            f"covers the attack of {attack} {how} and keeps {keeps}",
        )
    elif move.next_seat:
        if before.immune:
            ends = "ends the immunity"
            said = f"{ends} of {enemy}", f"{ends} of the {enemy.name}", ends
            yield Effect("ends_immunity", {"enemy": enemy}, *said)
        to, avoids = f"to seat {move.next_seat}", "avoids the attack"
        said = f"passes {to}", f"{avoids} and hands the turn {to}", avoids
        yield Effect("passes", {"seat": move.next_seat}, *said)
    else:
        yield from _powers(effects, seat)
        yield from _blows(effects)


def narration(effects: Effects, seat: int | None = None) -> str:
    """Such as `heals 3; draws 3C 9H; deals 9 (11 left); owes 10`."""
    return "; ".join(effect.log for effect in listed_effects(effects, seat) if effect.log)


def explanation(effects: Effects) -> str:
    """One phrase that starts with a verb, and names no hidden card."""
    hints = {effect.code: effect.hint for effect in listed_effects(effects) if effect.hint}
    if "shields" in hints:  # It follows the damage, and already says what is owed.
        hints["owes"] = hints.pop("shields")
    return ", ".join(hints.values()) if "passes" in hints else listed(list(hints.values()))


def preview(effects: Effects) -> str:
    """What a play would do, as a sentence that names no hidden card."""
    said = {effect.code: effect.preview for effect in listed_effects(effects) if effect.preview}
    ending = said.pop("kills", "") or said.pop("owes", "")
    return f"{listed(list(said.values())).capitalize()}{ending}."


def _powers(effects: Effects, seat: int | None) -> Iterator[Effect]:
    if effects.move.kind is MoveKind.YIELD:
        yield Effect("yields", {}, hint="plays no card")
    if effects.blocked:
        yield Effect("blocked", {"suit": effects.blocked.value})
    if count := len(effects.healed):
        hint = f"heals {counted(count, 'card')} back into the Tavern"
        yield Effect("heals", {"count": count}, f"heals {count}", hint, f"heals {count}")
    if count := sum(map(len, effects.drawn)):
        hint = f"draws {counted(count, 'card')}"
        yield Effect("draws", {"count": count}, _draws(effects, seat), hint, f"draws {count}")
    if not effects.kill and (attack := effects.after.attack) < effects.before.attack:
        terse = f"shields {effects.shielded}"
        yield Effect("shields", {"attack": attack}, terse, f"cuts its attack to {attack}", terse)


def _blows(effects: Effects) -> Iterator[Effect]:
    enemy, after, kill, exact = effects.enemy, effects.after, effects.kill, effects.exact
    if effects.damage:
        deals, health = f"deals {effects.damage}", 0 if kill else after.health
        immune = f" with {effects.blocked.name.title()} blocked" if effects.blocked else ""
        log = deals + immune + f" ({health} left)" * (not kill)
        hint = f"takes the {enemy.name} down to {health} health" * (not kill)
        yield Effect("damages", {"amount": effects.damage, "health": health}, log, hint, deals)
    if kill:
        draw = "your next draw" if after.players == 1 else "the next card drawn"
        yield Effect(
            "kills",
            {"enemy": enemy, "exact": exact},
            f"kills {enemy}" + " exactly" * exact,
            f"kills the {enemy.name}"
            + f" exactly, so it is {draw}" * (exact and after.enemies > 0),
            ": an exact kill" if exact else ": a kill",
        )
    else:
        owed = effects.owed or "nothing"
        said = f"owes {owed}", f"leaves {owed} to pay", f"; then pay {owed}"
        yield Effect("owes", {"amount": effects.owed}, *said)
    if not after.enemies:
        yield Effect("wins", {})


def _draws(effects: Effects, seat: int | None) -> str:
    solo = len(effects.drawn) == 1
    seen = {to: cards for to, cards in enumerate(effects.drawn, 1) if seat in (None, to)}
    shares = [
        " ".join(cards) + f" to seat {to}" * (not solo) for to, cards in seen.items() if cards
    ]
    unseen = sum(map(len, effects.drawn)) - sum(map(len, seen.values()))
    said = [f"draws {', '.join(shares)}"] * bool(shares) + [f"others draw {unseen}"] * bool(unseen)
    return "; ".join(said)
