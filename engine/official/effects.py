"""What a move of the official rules does, as data and in words."""

from dataclasses import dataclass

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


def phrases(effects: Effects) -> list[str]:
    """In the order of the rules, each starting with a verb: `heals 3`, `draws 3C 9H`, `deals 9`.

    They name the cards drawn by every seat, so they are not for a player who must not peek.
    """
    move, after = effects.move, effects.after
    if move.kind is MoveKind.PAY:
        return [f"covers {effects.before.attack} with {worth(move.cards)}"]
    if move.is_flip:
        return [f"discards {' '.join(effects.before.hand) or 'nothing'}", *_draws(effects)]
    if move.next_seat:
        return [f"ends the immunity of {effects.enemy}", f"passes to seat {move.next_seat}"]
    said = [f"heals {len(effects.healed)}"] if effects.healed else []
    said += _draws(effects)
    if effects.shielded and effects.blocked is not Suit.SPADES:
        said.append(f"shields {effects.shielded}")
    if effects.damage:
        left = "" if effects.kill else f" ({after.health} left)"
        immune = f" with {effects.blocked.name.title()} blocked" if effects.blocked else ""
        said.append(f"deals {effects.damage}{immune}{left}")
    if effects.kill:
        said.append(f"kills {effects.enemy}{' exactly' if effects.exact else ''}")
    else:
        said.append(f"owes {effects.owed or 'nothing'}")
    return said


def _draws(effects: Effects) -> list[str]:
    solo = len(effects.drawn) == 1
    shares = [
        " ".join(cards) + ("" if solo else f" to seat {seat}")
        for seat, cards in enumerate(effects.drawn, 1)
        if cards
    ]
    return [f"draws {', '.join(shares)}"] if shares else []


def explanation(effects: Effects) -> str:
    """One phrase that starts with a verb. Unlike `phrases`, it names no hidden card."""
    move, before, after = effects.move, effects.before, effects.after
    if move.is_flip:
        return f"swaps your hand for {counted(len(after.hand), 'new card')}"
    if move.kind is MoveKind.PAY:
        spare = worth(move.cards) - before.attack
        kept = len(before.hand) - len(move.cards)
        how = f"with {spare} to spare" if spare else "exactly"
        keeps = counted(kept, "card") if kept else "no card"
        return f"covers the attack of {before.attack} {how} and keeps {keeps}"
    if move.next_seat:
        ends = [f"ends the immunity of the {effects.enemy.name}"] if before.immune else []
        return listed([*ends, "avoids the attack", f"hands the turn to seat {move.next_seat}"])
    said = ["plays no card"] if move.kind is MoveKind.YIELD else []
    if effects.healed:
        said.append(f"heals {counted(len(effects.healed), 'card')} back into the Tavern")
    if drawn := sum(map(len, effects.drawn)):
        said.append(f"draws {counted(drawn, 'card')}")
    return listed([*said, *_the_fight(effects)])


def _the_fight(effects: Effects) -> list[str]:
    enemy, after = f"the {effects.enemy.name}", effects.after
    if effects.exact and after.enemies:
        draw = "your next draw" if after.players == 1 else "the next card drawn"
        return [f"kills {enemy} exactly, so it is {draw}"]
    if effects.kill:
        return [f"kills {enemy}"]
    said = [f"takes {enemy} down to {after.health} health"] if effects.damage else []
    if effects.shielded and effects.blocked is not Suit.SPADES and effects.before.attack:
        return [*said, f"cuts its attack to {after.attack}"]
    return [*said, f"leaves {effects.owed or 'nothing'} to pay"]
