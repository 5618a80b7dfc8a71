"""A second, plain model of the official rules. It shares no code with the product.

Cards and moves are strings, and a position is a named tuple. Clarity comes before speed.
"""

from functools import cache
from itertools import combinations, groupby
from typing import NamedTuple

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
CARDS = [rank + suit for rank in RANKS for suit in "CDHS"] + ["X1", "X2"]
VALUES = dict(zip(RANKS, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 15, 20], strict=True))
ROYALS, JESTERS = frozenset(CARDS[40:52]), frozenset(CARDS[52:])
HEALTH = {"J": 20, "Q": 30, "K": 40}
ATTACK = {"J": 10, "Q": 15, "K": 20}


class Table(NamedTuple):
    players: int
    jesters: int
    hand_size: int
    health_bonus: int
    attack_bonus: int
    yielding: str
    overpay: bool
    combo_limit: int = 10
    companion_limit: int = 20


class Position(NamedTuple):
    rules: Table
    hands: tuple
    tavern: tuple
    castle: tuple
    key: int
    discard: frozenset = frozenset()
    table: frozenset = frozenset()
    damage: int = 0
    shield: int = 0
    flips: int = 0
    heals: int = 0
    seat: int = 1
    step: str = "play"
    yielded: frozenset = frozenset()
    heal_orders: tuple = ()


def table_of(options):
    players = options.get("players", 1)
    usual = Table(players, [2, 0, 1, 2][players - 1], 9 - players, 0, 0, "standard", False)
    return usual._replace(**{key: options[key] for key in Table._fields if key in options})


def splitmix(state):
    while True:
        state = (state + 0x9E3779B97F4A7C15) % 2**64
        z = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        yield z ^ z >> 31


def shuffled(items, generator):
    items = list(items)
    for i in range(len(items) - 1, 0, -1):
        j = next(generator) % (i + 1)
        items[i], items[j] = items[j], items[i]
    return items


def deal(seed, **options):
    """The deal of a numeric seed."""
    rules, generator = table_of(options), splitmix(seed)
    castle = [card for at in (40, 44, 48) for card in shuffled(CARDS[at : at + 4], generator)]
    deck = shuffled(CARDS[:40] + CARDS[52:][: rules.jesters if rules.players > 1 else 0], generator)
    size = rules.hand_size
    hands = tuple(frozenset(deck[i * size : (i + 1) * size]) for i in range(rules.players))
    tavern = tuple(deck[rules.players * size :])
    return Position(rules, hands, tavern, tuple(castle), next(generator))


def from_dict(game):
    """The position of a game file that has every position key, as `State.to_dict` writes it."""
    return Position(
        rules=table_of(game),
        hands=tuple(frozenset(hand) for hand in game["hands"]),
        tavern=tuple(game["tavern"]),
        castle=tuple(game["castle"]),
        key=int(game["key"], 16),
        heal_orders=tuple((int(heal), tuple(cards)) for heal, cards in game["heal_orders"].items()),
        **{key: frozenset(game[key]) for key in ("discard", "table", "yielded")},
        **{key: game[key] for key in ("damage", "shield", "flips", "heals", "seat", "step")},
    )


def value(card):
    return 0 if card[0] == "X" else VALUES[card[:-1]]


def worth(cards):
    return sum(map(value, cards))


def held(p):
    return frozenset().union(*p.hands)


def flips_left(p):
    return p.rules.jesters - p.flips if p.rules.players == 1 else 0


def full_health(rules, enemy):
    return HEALTH[enemy[0]] + rules.health_bonus


def full_attack(rules, enemy):
    return ATTACK[enemy[0]] + rules.attack_bonus


def immune_to(p):
    return None if p.table & JESTERS else p.castle[0][-1]


def attack(p):
    return max(0, full_attack(p.rules, p.castle[0]) - (0 if immune_to(p) == "S" else p.shield))


def is_play(rules, cards):
    ranks = [card[:-1] for card in cards]
    if "X" in ranks:
        return False
    if len(cards) == 1:
        return True
    if len(cards) == 2 and "A" in ranks:
        return worth(cards) - 1 <= rules.companion_limit
    return len(set(ranks)) == 1 and ranks[0] != "A" and worth(cards) <= rules.combo_limit


def plays_from(rules, cards):
    """Each play with no Jester, as a set. It is quick enough for the whole deck."""
    cards = sorted(cards, key=CARDS.index)
    groups = [*combinations(cards, 1), *combinations(cards, 2)]
    for _, alike in groupby(cards, lambda card: card[:-1]):
        alike = list(alike)
        groups += [*combinations(alike, 3), *combinations(alike, 4)]
    return [frozenset(group) for group in groups if is_play(rules, group)]


def is_payment(p, cards):
    without_dearest = worth(cards) - max(map(value, cards))
    return worth(cards) >= attack(p) and (p.rules.overpay or without_dearest < attack(p))


def may_yield(p):
    others = set(range(1, p.rules.players + 1)) - {p.seat}
    if p.rules.yielding == "never":
        return False
    if p.rules.yielding == "consecutive" and not others:
        return not p.yielded
    return bool(others - p.yielded) or (p.rules.yielding == "free" and attack(p) > 0)


def legal_moves(p):
    if not p.castle:
        return []
    hand = sorted(p.hands[p.seat - 1], key=CARDS.index)
    largest = len(hand) if p.step == "pay" else 4
    groups = [group for size in range(1, largest + 1) for group in combinations(hand, size)]
    if p.step == "pay":
        moves = ["pay " + " ".join(group) for group in groups if is_payment(p, group)]
    else:
        moves = ["play " + " ".join(group) for group in groups if is_play(p.rules, group)]
        seats = range(1, p.rules.players + 1)
        moves += [f"play {card} next {seat}" for card in hand if card[0] == "X" for seat in seats]
        moves += ["yield"] * may_yield(p)
    return moves + ["flip"] * (flips_left(p) > 0)


def status(p):
    return "won" if not p.castle else "playing" if legal_moves(p) else "lost"


def with_hand(p, seat, cards):
    return p._replace(hands=(*p.hands[: seat - 1], frozenset(cards), *p.hands[seat:]))


def next_turn(p):
    return p._replace(step="play", seat=p.seat % p.rules.players + 1)


def enemy_attacks(p):
    return p._replace(step="pay") if attack(p) else next_turn(p)


@cache
def heal_order(key, heal_orders, heal):
    listed = dict(heal_orders).get(heal, ())
    keyed = shuffled(CARDS, splitmix(next(splitmix(key + heal))))
    return [*listed, *(card for card in keyed if card not in listed)]


def heal(p, amount):
    order = heal_order(p.key, p.heal_orders, p.heals)
    cards = [card for card in order if card in p.discard][:amount]
    return p._replace(tavern=(*p.tavern, *cards), discard=p.discard - set(cards), heals=p.heals + 1)


def draw(p, amount):
    seat = p.seat
    while amount and p.tavern and any(len(hand) < p.rules.hand_size for hand in p.hands):
        if len(p.hands[seat - 1]) < p.rules.hand_size:
            p = with_hand(p, seat, p.hands[seat - 1] | {p.tavern[0]})._replace(tavern=p.tavern[1:])
            amount -= 1
        seat = seat % p.rules.players + 1
    return p


def play(p, cards):
    amount = worth(cards)
    suits = {card[-1] for card in cards}
    active = suits - {immune_to(p)}
    if "H" in active and p.discard:
        p = heal(p, amount)
    if "D" in active:
        p = draw(p, amount)
    p = p._replace(
        shield=p.shield + (amount if "S" in suits else 0),
        damage=p.damage + (2 * amount if "C" in active else amount),
    )
    enemy = p.castle[0]
    health = full_health(p.rules, enemy)
    if p.damage < health:
        return enemy_attacks(p)
    exact = p.damage == health
    return p._replace(
        tavern=(enemy, *p.tavern) if exact else p.tavern,
        discard=p.discard | p.table | (set() if exact else {enemy}),
        castle=p.castle[1:],
        table=frozenset(),
        damage=0,
        shield=0,
    )


def apply(p, move):
    verb, *words = move.split()
    cards = frozenset(word for word in words if word in CARDS)
    hand = p.hands[p.seat - 1]
    if verb == "flip":
        p = with_hand(p, 1, ())._replace(discard=p.discard | hand, flips=p.flips + 1)
        return draw(p, p.rules.hand_size)
    if verb == "yield":
        return enemy_attacks(p._replace(yielded=p.yielded | {p.seat}))
    p = with_hand(p, p.seat, hand - cards)
    if verb == "pay":
        return next_turn(p._replace(discard=p.discard | cards))
    p = p._replace(table=p.table | cards, yielded=p.yielded - {p.seat})
    if p.rules.yielding == "consecutive":
        p = p._replace(yielded=frozenset())
    return p._replace(seat=int(words[-1])) if "next" in words else play(p, cards)


def replay(p, line):
    for move in line:
        assert move in legal_moves(p), move
        p = apply(p, move)
    return p


def is_turn(move):
    return move.split()[0] in ("play", "yield")


class TooLargeError(Exception):
    """An exhaustive search met more positions than it was allowed."""


def best_result(start, turns=None, most_positions=20_000):
    """By trying every line: (enemies left, flips, turns) of the best one within `turns`."""
    known = {}

    def best(p, left):
        if (p, left) not in known:
            if len(known) > most_positions:
                raise TooLargeError
            results = [(len(p.castle), 0, 0)]
            for move in legal_moves(p):
                if left != 0 or not is_turn(move):
                    rest = None if left is None else left - is_turn(move)
                    enemies, flips, taken = best(apply(p, move), rest)
                    results.append((enemies, flips + (move == "flip"), taken + is_turn(move)))
            known[p, left] = min(results)
        return known[p, left]

    return best(start, turns)


def winning_plays(start, turns, most_positions=20_000, spared=0):
    """By trying every line: the wins within `turns`, each as its moves without the payments.

    It is a win to leave only `spared` enemies.
    """
    known = {}

    def wins(p, left):
        if len(p.castle) <= spared:
            return {()}
        if (p, left) not in known:
            if len(known) > most_positions:
                raise TooLargeError
            known[p, left] = {
                rest if move.startswith("pay") else (move, *rest)
                for move in (legal_moves(p) if left else ())
                for rest in wins(apply(p, move), left - is_turn(move))
            }
        return known[p, left]

    return wins(start, turns)
