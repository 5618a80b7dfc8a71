"""A plain model of the relaxed game, with heals followed, and of what its states stand for."""

from functools import cache
from itertools import accumulate
from typing import NamedTuple

from tests import model


class Placed(NamedTuple):
    """A card that a heal may have taken. A place counts all the healed cards above it."""

    card: str
    earliest: int
    latest: int
    is_certain: bool


class Relaxed(NamedTuple):
    """The fields are those of solver/prover/relaxed_state.pxd, but for the last six."""

    pool: frozenset
    old: frozenset
    table: frozenset
    maybe_discarded: frozenset
    surely_discarded: frozenset
    maybe_healed: frozenset
    held: int
    old_held: int
    fewest: int
    most: int
    old_most: int
    damage: int
    shield: int
    flips: int
    has_healed: bool
    loose: int
    dug: int
    heals: int
    rules: model.Table
    orders: tuple  # The key and the listed heal orders.
    castle: tuple
    tavern: tuple  # Its known part, with the royals on top, top card first.
    placed: frozenset
    healed: int  # How many cards, drawn or not.


def stands_for_hands(r, p):
    """All that the rough game knows of a real position."""
    hands, known = model.held(p), len(r.tavern)
    return (
        (r.castle, r.table, r.damage) == (p.castle, p.table, p.damage)
        and (not p.castle or r.shield == min(p.shield, model.full_attack(p.rules, p.castle[0])))
        and r.flips == model.flips_left(p)
        and hands <= r.pool
        and model.worth(hands) <= r.held
        and r.fewest <= len(hands) <= r.most
        and model.worth(hands & r.old) <= r.old_held
        and len(hands & r.old) <= r.old_most
        and r.tavern == p.tavern[:known]
        and (r.has_healed or len(p.tavern) == known)
    )


def stands_for(r, p):
    """The discards and the healed cards as well."""
    places = {card: r.dug + at for at, card in enumerate(p.tavern[len(r.tavern) :])}

    def is_at(entry):
        return entry.earliest <= places.get(entry.card, -1) <= entry.latest

    return (
        stands_for_hands(r, p)
        and r.heals == p.heals
        and r.loose == len(model.held(p) | p.discard)
        and r.surely_discarded <= p.discard <= r.maybe_discarded | r.pool
        and r.dug + len(places) == r.healed
        and set(places) <= r.maybe_healed & {entry.card for entry in r.placed if is_at(entry)}
        and all(is_at(entry) for entry in r.placed if entry.is_certain and entry.earliest >= r.dug)
    )


def values(cards):
    """Cheapest first, with no Jester."""
    return sorted(filter(None, map(model.value, cards)))


def dearest(cards, number):
    return sum(values(cards)[::-1][:number])


def drop(r, cards):
    return r._replace(
        pool=r.pool - cards,
        old=r.old - cards,
        maybe_discarded=r.maybe_discarded | cards,
        surely_discarded=r.surely_discarded | cards - r.maybe_healed,
    )


def tighten(r):
    def beyond(cards, number, amount):
        return {card for card in cards if not number or model.value(card) > amount}

    r = drop(r, beyond(r.old, r.old_most, r.old_held) | beyond(r.pool, r.most, r.held))
    held, most = min(r.held, dearest(r.pool, r.most)), min(r.most, len(r.pool))
    return r._replace(
        held=held,
        most=most,
        fewest=min(r.fewest, most),
        old_held=min(r.old_held, held) if r.old else 0,
        old_most=min(r.old_most, most, len(r.old)),
    )


def attack(r):
    shield = 0 if model.immune_to(r) == "S" else r.shield
    return model.full_attack(r.rules, r.castle[0]) - shield


def pay(r, owed):
    """No payment is worth less, or has fewer cards or more, than these."""
    cheapest_first, sums = values(r.pool), {0}
    for value in cheapest_first:
        sums |= {total + value for total in sums}
    if max(sums) < owed:
        return
    least = min(total for total in sums if total >= owed)
    shortest = 1 + sum(total < owed for total in accumulate(cheapest_first[::-1]))
    longest = 1 + sum(total < owed for total in accumulate(cheapest_first))
    longest += len(r.pool & model.JESTERS)
    if least <= r.held and shortest <= r.most:
        fewest = 0 if r.rules.overpay else max(r.fewest - longest, 0)
        yield tighten(r._replace(held=r.held - least, most=r.most - shortest, fewest=fewest))


def heal(r, size):
    possible = r.maybe_discarded | r.pool
    order = [card for card in model.heal_order(*r.orders, r.heals) if card in possible]
    absent = max(len(possible) - (r.loose - r.most), 0)
    placed = set()
    for ahead, card in enumerate(order):
        earliest = max(len(r.surely_discarded.intersection(order[:ahead])), ahead - absent)
        if earliest < size:
            is_certain = card in r.surely_discarded and ahead < size
            latest = min(ahead, size - 1)
            placed.add(Placed(card, r.healed + earliest, r.healed + latest, is_certain))
    taken = {entry.card for entry in placed}
    return r._replace(
        placed=r.placed | placed,
        healed=r.healed + size,
        maybe_healed=r.maybe_healed | taken,
        surely_discarded=r.surely_discarded - taken,
        maybe_discarded=r.maybe_discarded - set(order[:size]),
        heals=r.heals + 1,
        loose=r.loose - size,
    )


def draw(r, wanted):
    known = r.tavern[:wanted]
    start, end = r.dug, min(r.dug + wanted - len(known), r.healed)
    entries = [entry for entry in r.placed if entry.card in r.maybe_healed and start < end]
    possible = {card for card, first, last, _ in entries if first < end and last >= start}
    certain = {
        card for card, first, last, sure in entries if sure and start <= first and last < end
    }
    drawn, gain = len(known) + end - start, model.worth(known) + model.worth(certain)
    return r._replace(
        tavern=r.tavern[wanted:],
        dug=end,
        pool=r.pool | {*known, *possible},
        maybe_healed=r.maybe_healed - certain,
        held=r.held + gain + dearest(possible - certain, end - start - len(certain)),
        old=r.pool - possible,
        old_held=r.held,
        old_most=r.most,
        fewest=r.fewest + drawn,
        most=r.most + drawn,
        loose=r.loose + drawn,
    )


def flip(r):
    r = drop(r, r.pool)._replace(held=0, fewest=0, most=0, flips=r.flips - 1)
    return draw(r, r.rules.hand_size)


def hearts(r, power):
    """A short pile is healed whole, so each number of cards in hand gives a heal of its own."""
    r = r._replace(has_healed=True)
    for in_hand in range(r.most, r.fewest - 1, -1):
        if r.loose - in_hand >= power:
            yield heal(tighten(r._replace(most=in_hand)), power)
            return
        exact = tighten(r._replace(most=in_hand, fewest=in_hand))
        yield heal(exact, r.loose - in_hand) if r.loose > in_hand else exact


def diamonds(r, power):
    """Only full hands cut a draw short."""
    capacity = r.rules.players * r.rules.hand_size
    for wanted in {min(power, capacity - in_hand) for in_hand in range(r.fewest, r.most + 1)}:
        most = min(r.most, capacity - wanted)
        fewest = most if wanted < power else r.fewest
        yield draw(tighten(r._replace(most=most, fewest=fewest)), wanted)


def enemy_answers(r):
    enemy = r.castle[0]
    if (beyond := r.damage - model.full_health(r.rules, enemy)) >= 0:
        gone = r.table | {enemy} if beyond else r.table
        yield r._replace(
            castle=r.castle[1:],
            tavern=r.tavern if beyond else (enemy, *r.tavern),
            maybe_discarded=r.maybe_discarded | gone,
            surely_discarded=r.surely_discarded | gone,
            loose=r.loose + len(gone),
            table=frozenset(),
            damage=0,
            shield=0,
        )
    elif attack(r):
        yield from enemy_answers(flip(r)) if r.flips else ()
        yield from pay(r, attack(r))
    else:
        yield r


def take(r, cards):
    r = r._replace(
        held=r.held - model.worth(cards),
        most=r.most - len(cards),
        old_held=r.old_held - model.worth(cards & r.old),
        old_most=r.old_most - len(cards & r.old),
        fewest=max(r.fewest - len(cards), 0),
        loose=r.loose - len(cards),
        pool=r.pool - cards,
        old=r.old - cards,
        table=r.table | cards,
        maybe_healed=r.maybe_healed - cards,
        maybe_discarded=r.maybe_discarded - cards,
    )
    return [tighten(r)] if min(r.held, r.most, r.old_held, r.old_most) >= 0 else []


def play(r, cards):
    power, suits = model.worth(cards), {card[-1] for card in cards}
    active = suits - {model.immune_to(r)}
    shield = min(r.shield + power * ("S" in suits), model.full_attack(r.rules, r.castle[0]))
    r = r._replace(damage=r.damage + power * (2 if "C" in active else 1), shield=shield)
    states = take(r, cards)
    if "H" in active:
        states = [healed for state in states for healed in hearts(state, power)]
    if "D" in active:
        states = [drawn for state in states for drawn in diamonds(state, power)]
    return [(1, answered) for state in states for answered in enemy_answers(state)]


def others(r):
    """A Jester, a yield or a flip: the turns that each takes, and the state that it leads to."""
    found = [(1, state) for jester in r.pool & model.JESTERS for state in take(r, {jester})]
    may_yield = r.rules.yielding in ("free", "consecutive") or r.rules.players > 1
    if may_yield and r.rules.yielding != "never" and attack(r):
        found += [(1, state) for state in enemy_answers(r)]
    return found + ([(0, flip(r))] if r.flips else [])


def solver(may_win, may_play, spared=0, most_states=1_000):
    """Says whether a state is won in some turns, by the states and plays that others allow."""

    @cache
    def wins(r, turns):
        if len(r.castle) <= spared:
            return True
        if wins.cache_info().currsize > most_states:
            raise model.TooLargeError
        if not may_win(r, turns):
            return False
        plays = (cards for cards in model.plays_from(r.rules, r.pool) if may_play(r, cards, turns))
        moves = [*(move for cards in plays for move in play(r, cards)), *others(r)]
        return any(wins(child, turns - taken) for taken, child in moves)

    return wins
