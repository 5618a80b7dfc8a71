"""What a move of the official rules does, as data and in words."""

from dataclasses import dataclass

from ..cards import Card, Suit, to_mask, worth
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
