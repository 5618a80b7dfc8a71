"""Validation of a described position, since the compiled rules check nothing."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from ..cards import DECK, JESTERS, ROYALS, Card, to_mask
from ..core.board import Board
from ..errors import OptionError, PositionError, quoted, whole_number
from ..placement import check_each_once, check_hands
from ..seeds import MAX_SEED
from .options import Options

# The limits on `shield` and `heals` make room for play, so that every position reached from a valid
# one is valid too. A play adds no more to the shield than to the damage, and deals some to heal.
MAX_SHIELD = 100  # Above the damage.
MAX_HEALS = 1_000_000  # With the castle at its strongest.
_ENEMY_HEALTH = 80  # At most.
_CASTLE_HEALTH = len(ROYALS) * _ENEMY_HEALTH
MAX_HEAL_ORDERS = 1_000

HealOrders = tuple[tuple[int, tuple[Card, ...]], ...]


def cards_in_game(options: Options) -> tuple[Card, ...]:
    """A solo player's Jesters are flips, not cards."""
    return DECK[: len(DECK) - len(JESTERS) + options.jesters - options.flips]


def arrange(
    options: Options,
    *,
    hands: Sequence[Sequence[Card]],
    tavern: Sequence[Card],
    castle: Sequence[Card],
    discard: Sequence[Card] = (),
    table: Sequence[Card] = (),
    damage: int = 0,
    shield: int = 0,
    flips: int = 0,
    heals: int = 0,
    seat: int = 1,
    step: str = "play",
    yielded: Iterable[int] = (),
    key: int = 0,
    heal_orders: Mapping[int, Sequence[Card]] | None = None,
) -> tuple[Board, HealOrders]:
    """The board that the keys of a game file describe. Raises PositionError."""
    check_hands(hands, options.players, options.hand_size)
    held = [card for hand in hands for card in hand]
    piles = {"hands": held, "tavern": tavern, "castle": castle, "discard": discard, "table": table}
    _check_jesters(options, piles)
    check_each_once(piles, cards_in_game(options))
    if commoners := [card for card in castle if card not in ROYALS]:
        message = f"castle holds {commoners[0]}; only Jacks, Queens and Kings belong there"
        raise PositionError(message, "castle")
    if step not in ("play", "pay"):
        raise PositionError(f"step must be play or pay, not {quoted(step)}", "step")
    damage = _number("damage", damage, 0, 255)
    most_heals = MAX_HEALS + _CASTLE_HEALTH - len(castle) * _ENEMY_HEALTH + damage
    orders = _checked_orders(heal_orders or {})
    board = Board.arranged(
        options,
        hands=[to_mask(hand) for hand in hands],
        tavern=[card.number for card in tavern],
        castle=[card.number for card in castle],
        discard=to_mask(discard),
        table=to_mask(table),
        damage=damage,
        shield=_number("shield", shield, 0, MAX_SHIELD + min(damage, _ENEMY_HEALTH)),
        seat=_number("seat", seat, 1, options.players) - 1,
        paying=step == "pay",
        yielded=sum({1 << _number("yielded", who, 1, options.players) - 1 for who in yielded}),
        flips=_number("flips", flips, 0, options.flips),
        heals=_number("heals", heals, 0, most_heals),
        key=_number("key", key, 0, MAX_SEED),
        heal_orders={heal: [card.number for card in cards] for heal, cards in orders},
    )
    _check_fight(board)
    return board, orders


def _number(key: str, given: object, lowest: int, highest: int) -> int:
    try:
        return whole_number(key, given, lowest, highest)
    except OptionError as error:
        raise PositionError(str(error), key) from None


def _check_jesters(options: Options, piles: Mapping[str, Sequence[Card]]) -> None:
    wanted = cards_in_game(options)
    for key, pile in piles.items():
        if strays := [card for card in pile if card not in wanted]:
            reason = (
                "a solo player's Jesters are flips, not cards; remove it"
                if options.players == 1
                else f"jesters is {options.jesters}; remove it, or raise jesters"
            )
            raise PositionError(f"{strays[0]} is not in this game: {reason}", key)


def _checked_orders(orders: Mapping[int, Sequence[Card]]) -> HealOrders:
    if len(orders) > MAX_HEAL_ORDERS:
        raise PositionError(f"heal_orders lists over {MAX_HEAL_ORDERS:,} heals", "heal_orders")
    for heal, cards in orders.items():
        _number("heal_orders", heal, 0, MAX_HEALS + _CASTLE_HEALTH)
        if doubled := [card for card, times in Counter(cards).items() if times > 1]:
            raise PositionError(f"heal {heal} names {doubled[0]} more than once", f"heal {heal}")
    return tuple((heal, tuple(orders[heal])) for heal in sorted(orders) if orders[heal])


def _check_fight(board: Board) -> None:
    if not board.enemies:
        for key in ("damage", "shield"):
            if getattr(board, key):
                raise PositionError(f"{key} must be 0 when the castle is empty", key)
    elif board.damage >= board.health:
        raise PositionError(
            f"damage is {board.damage}, but {DECK[board.castle[0]]} has only "
            f"{board.health} health; lower the damage, or take that enemy out of the castle",
            "damage",
        )
    if board.paying and not board.attack:
        raise PositionError("step is pay, but there is no attack to pay; write 'play'", "step")
