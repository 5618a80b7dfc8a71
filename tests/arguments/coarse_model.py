"""A plain model of the coarse game: every play is tried, and no state is compared with another."""

from functools import cache
from typing import NamedTuple

from tests import model

TRACKED = frozenset(card for card in model.CARDS if card[0] in "AQK")


class Coarse(NamedTuple):
    rules: model.Table
    castle: tuple
    tavern: tuple  # Its known part, top card first.
    pool: frozenset  # This set and the next two hold tracked cards only.
    on_top: frozenset
    healed: frozenset
    damage: int
    flips: int  # Left.
    jested: bool


class Play(NamedTuple):
    needs: frozenset
    hit: int
    draws: int
    heals: bool


def coarse_of(p):
    """The state that a search from a real position starts in."""
    return Coarse(
        p.rules, p.castle, p.tavern, TRACKED & model.held(p), frozenset(), frozenset(),
        p.damage, model.flips_left(p), model.immune_to(p) is None,
    )  # fmt: skip


def coarse_beneath(c, p):
    """The state for `p`, one real move after the root `c`, over what is left of its Tavern."""
    known = tuple(card for card in c.tavern if card in p.tavern)
    others = TRACKED & set(p.tavern) - set(known)
    on_top = others & (c.on_top | {c.castle[0]})
    return coarse_of(p)._replace(tavern=known, on_top=on_top, healed=others - on_top)


def stands_for(c, p):
    """Whether `c` is as far on as the real position, with each tracked card as near to hand."""

    def depth(card):
        if card in c.pool | c.on_top:
            return 0
        if card in c.tavern:
            return c.tavern.index(card)
        return len(c.tavern) if card in c.healed else len(model.CARDS)

    return c.castle == p.castle and (
        not p.castle
        or (
            c.damage >= p.damage
            and c.flips >= model.flips_left(p)
            and (c.jested or model.immune_to(p) is not None)
            and TRACKED & model.held(p) <= c.pool
            and len(c.tavern) <= len(p.tavern)
            and all(depth(card) <= at for at, card in enumerate(p.tavern) if card in TRACKED)
        )
    )


def health(c):
    return model.full_health(c.rules, c.castle[0]) - c.damage


def play_of(rules, cards, immune_to):
    suits, power = {card[-1] for card in cards} - {immune_to}, model.worth(cards)
    draws = min(power, rules.players * rules.hand_size) if "D" in suits else 0
    return Play(TRACKED & cards, power * (2 if "C" in suits else 1), draws, "H" in suits)


def immune_to(c):
    return None if c.jested else c.castle[0][-1]


@cache
def _plays(rules, cards, immune_to):
    plays = {play_of(rules, play, immune_to) for play in model.plays_from(rules, cards)}
    return sorted(plays, key=lambda play: -play.hit)


def at_hand(c):
    return frozenset(model.CARDS[:52]) - TRACKED - set(c.castle) | c.pool


def draw(c, amount):
    pool = c.pool | c.on_top | TRACKED & set(c.tavern[:amount])
    c = c._replace(pool=pool, on_top=frozenset())
    if amount > len(c.tavern):
        c = c._replace(pool=c.pool | c.healed, healed=frozenset())
    return c._replace(tavern=c.tavern[amount:])


def after(c, play):
    if play.heals:
        c = c._replace(healed=TRACKED - c.pool - c.on_top - {*c.tavern, *c.castle})
    c = c._replace(pool=c.pool - play.needs)
    if play.draws:
        c = draw(c, play.draws)
    if play.hit < health(c):
        return c._replace(damage=c.damage + play.hit)
    on_top = c.on_top | TRACKED & {c.castle[0]}
    return c._replace(castle=c.castle[1:], on_top=on_top, damage=0, jested=False)


def moves(c):
    """The turns that each move takes, and the state that it leads to."""
    for play in _plays(c.rules, at_hand(c), immune_to(c)):
        yield 1, after(c, play)
        if play.hit >= health(c):
            yield 1, after(c, play._replace(hit=health(c) - 1))
    if c.flips:
        yield 0, draw(c._replace(flips=c.flips - 1), c.rules.hand_size)
    if c.rules.players > 1 and c.rules.jesters and not c.jested:
        yield 1, c._replace(jested=True)


def solver(turns_needed, spared=0, most_states=2_000):
    """Says whether a state is won in some turns. The game includes the bound `turns_needed`."""

    def wins(c, turns):
        if len(c.castle) <= spared:
            return True
        return turns >= turns_needed(len(c.castle), c.damage) and any_move_wins(c, turns)

    @cache
    def any_move_wins(c, turns):
        if any_move_wins.cache_info().currsize > most_states:
            raise model.TooLargeError
        return any(wins(child, turns - taken) for taken, child in moves(c))

    return wins
