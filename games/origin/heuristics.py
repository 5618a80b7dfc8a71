"""What makes a round quick to search: bounds, equivalent cards and positions, and move ordering."""

from functools import lru_cache

from .cards import FIRST_EXTRA, LOVE, OTHER_SUITS, STRENGTH, SUIT, VALUE, Play
from .options import VILLAIN_POINTS
from .position import Position

_NOT_LOVE = OTHER_SUITS[LOVE]
_RANKS = bytes(range(256))
_AS_PRINTED = bytes(card - 13 * (card >= FIRST_EXTRA) for card in range(256))
_CACHED = 1 << 14


class GuidedPosition(Position):
    """The optional members of the protocol. None of them changes a value."""

    __slots__ = ()

    def moves_left(self) -> int:
        return len(self.rows[0]) if self.table.players == 1 else sum(map(len, self.rows))

    def value_bounds(self) -> tuple[int, int]:
        table, rows, trick, turn, winner, best, taken, stock = self
        players, seats, _, villain = table
        if villain and taken:
            return 0, 0
        mine = rows[0]
        has_played = 0 < turn <= len(trick)
        sure, possible = 0, len(mine)

        # Every card is played in the end, and a trump loses only to a trump that is no lower.
        if trumps := mine.translate(None, _NOT_LOVE):
            rivals = b"".join(rows[1:]) if has_played else b"".join(rows[1:]) + trick
            if players == 1:
                rivals = (rivals + stock.deck + stock.discard).translate(_AS_PRINTED)
            sure = _unbeaten(trumps, rivals.translate(None, _NOT_LOVE))

        # This trick is safe if no seat that is still to play can beat seat 0's card.
        holds_trick = has_played and winner == 0
        if holds_trick:
            possible += 1
            led = SUIT[trick[0]]
            for seat in range(turn, turn + seats - len(trick)):
                row = rows[seat][:2] if players == 2 and seat & 1 else rows[seat]
                if _strongest(row, led) > best:
                    break
            else:
                sure += 1

        if villain:
            if sure:
                return 0, 0
            # With sidekicks, seat 0 can get the lead without taking a trick.
            is_safe = players > 2 and turn and not (trumps or trick) and _can_duck(rows)
            return VILLAIN_POINTS if is_safe or not possible else 0, VILLAIN_POINTS

        # The trumps of one other seat fall in different tricks, which only a higher trump wins.
        if players > 1 and not trick:
            possible -= max([_unbeaten(row.translate(None, _NOT_LOVE), trumps) for row in rows[1:]])
        return taken + sure, taken + possible

    def position_key(self) -> object:
        """Between tricks, only the order of the cards that are left matters, not their values."""
        table, rows, trick, turn = self[:4]
        if table.players == 1:
            return self[1:]
        if trick:
            return None
        cards = b"".join(rows)
        in_order = bytes(sorted(cards))
        owners = in_order.translate(bytes.maketrans(cards, _owners(table.seats, len(rows[0]))))
        key = owners + in_order.translate(SUIT) + bytes((turn, self.taken))
        if table.players == 2:
            ranks = bytes.maketrans(in_order, _RANKS[: len(cards)])
            return key + (rows[1] + rows[3]).translate(ranks)
        return key

    def move_class(self, move: Play) -> object:
        """Two cards of a suit are alike if no card that could still meet them lies between."""
        table, rows, trick, turn = self[:4]
        card = move.card
        if table.players == 1 or (table.players == 2 and turn & 1):
            return card
        return SUIT[card], _rivals(rows, turn, trick) & ((1 << card) - 1)

    def priority(self, move: Play) -> int:
        table, rows, trick, turn, winner, best = self[:6]
        card = move.card
        suit = SUIT[card]
        cost = STRENGTH[suit][card]
        led = SUIT[trick[0]] if trick else suit
        strength = STRENGTH[led][card]
        if turn == 0:
            if table.villain:
                # The highest card that loses, or else the lowest.
                return -cost if strength < best else cost
            if strength < best:
                return 30 + cost
            waiting = rows[1 : table.seats - len(trick)]
            is_master = all(_strongest(row, led) < strength for row in waiting)
            return cost - 30 if is_master else 32 + cost if trick else -VALUE[card]
        has_played = turn <= len(trick)
        if table.villain != (table.players == 2 and turn == 3):
            # Stay under seat 0's card, and get rid of high cards.
            if has_played:
                return 30 + cost if winner == 0 and strength > best else -cost
            floor = _weakest(rows[0], led)
            if not trick:
                return VALUE[card] - 30 if strength < floor else VALUE[card]
            return 30 + cost if best < floor < strength else -cost
        # Beat seat 0 as cheaply as can be, or else keep the high cards.
        if has_played:
            return cost - 30 if winner == 0 and strength > best else cost
        threat = _strongest(rows[0], led)
        if not trick:
            return (-30 if strength > threat else 0) + cost
        return cost - 30 if best < threat < strength else cost


@lru_cache(_CACHED)
def _unbeaten(trumps: bytes, rivals: bytes) -> int:
    """How many of `trumps` are left when each rival has taken one that is no higher."""
    left = sorted(trumps)
    for rival in sorted(rivals):
        if left and left[0] <= rival:
            del left[0]
    return len(left)


@lru_cache(_CACHED)
def _strongest(row: bytes, led: int) -> int:
    return max((row.translate(None, OTHER_SUITS[led]) or row).translate(STRENGTH[led]), default=0)


@lru_cache(_CACHED)
def _weakest(row: bytes, led: int) -> int:
    return min((row.translate(None, OTHER_SUITS[led]) or row).translate(STRENGTH[led]), default=0)


def _can_duck(rows: tuple[bytes, ...]) -> bool:
    """Whether seat 0, with no trump and no lead, has a lower card for whatever is led."""
    others = b"".join(rows[1:])
    for suit in range(LOVE):
        mine = sorted(rows[0].translate(None, OTHER_SUITS[suit]))
        theirs = sorted(others.translate(None, OTHER_SUITS[suit]))
        if any(card > rival for card, rival in zip(mine, theirs, strict=False)):
            return False
    return True


@lru_cache(4)
def _rivals(rows: tuple[bytes, ...], seat: int, trick: bytes) -> int:
    """As bits: the other seats' cards, and the best of the trick."""
    cards = sum(map(_bits, rows)) - _bits(rows[seat])
    if trick:
        cards |= 1 << max(trick, key=STRENGTH[SUIT[trick[0]]].__getitem__)
    return cards


@lru_cache(_CACHED)
def _bits(row: bytes) -> int:
    return sum(1 << card for card in row)


@lru_cache(64)
def _owners(seats: int, cards: int) -> bytes:
    return bytes(seat for seat in range(seats) for _ in range(cards))
