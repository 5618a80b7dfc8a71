"""Cards and positions as HTML, for notebooks and pages. No text of a user's passes through here."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from ..base import Status
from ..cards import ROYALS, Card, Suit
from .state import State, Step

if TYPE_CHECKING:
    from ..hidden.view import View

Draw = Callable[[Card | None], str]
"""Gives the HTML of a card; None is one that lies face down."""

PIPS = dict(zip(Suit, "♣♦♥♠", strict=True))

_FIGURES = {
    "J": "M12 2a8 8 0 0 0-8 8v9l6 3v-8H6.5v-3h11v3H14v8l6-3v-9a8 8 0 0 0-8-8z",
    "Q": "M1 7l5.5 6L7 4l3.3 8L12 2l1.7 10L17 4l.5 9L23 7l-4 11H5zM5 19.5h14V22H5z",
    "K": "M11 1h2v2h2v2h-2v2.6L16 12l6-5-2 11H4L2 7l6 5 3-4.4V5H9V3h2zM4 19.5h16V22H4z",
    "X": "M12 2c-2 3-3 6-3 9C7 7 4 7 1 11c3 0 4 3 4 7h14c0-4 1-7 4-7-3-4-6-4-8 0 0-3-1-6-3-9z"
    "M5 19.5h14V22H5z",
}
STYLE = """
.rg{background:#14402f;color:#f4f1e6;border-radius:14px;padding:14px;box-sizing:border-box;
 font:15px/1.3 system-ui,sans-serif;text-align:left;display:flex;flex-wrap:wrap;gap:10px 18px;
 align-items:flex-start;align-content:flex-start}
.rg-wide,.rg-turn,.rg-foe{flex-basis:100%}
.rg-pile{flex:1 1 11em;max-width:max-content}
.rg-label{font-size:12px;color:#cfe3d8;margin-bottom:3px}
.rg-cards{display:flex;flex-wrap:wrap;gap:3px;font-size:var(--rg-small,12px)}
.rg-empty{display:grid;place-items:center;width:2.6em;height:3.6em;box-sizing:border-box;
 border:1px dashed #ffffff55;border-radius:.3em}
.rg-turn .rg-label{color:#ffd977;font-weight:700}
.rg-turn .rg-cards{font-size:20px;gap:6px}
.rg-card{display:inline-flex;flex:none;flex-direction:column;justify-content:space-between;
 position:relative;box-sizing:border-box;width:2.6em;height:3.6em;padding:.18em .2em;
 border-radius:.3em;background:#fffdf7;color:#1b1b22;box-shadow:0 1px 3px #0009;
 font-family:Georgia,"Liberation Serif",serif;font-variant-numeric:lining-nums;line-height:1;
 text-align:left;overflow-wrap:normal}
.rg-card b{font-size:1.3em;letter-spacing:-.05em}
.rg-card i{font:normal 1.9em/1 system-ui,sans-serif;align-self:flex-end}
.rg-red{color:#b3141f}
.rg-royal,.rg-jester{background:#fdf0c8;box-shadow:inset 0 0 0 .08em #c9a23e,0 1px 3px #0009}
.rg-royal i{position:absolute;top:.1em;right:.1em;font-size:1.3em}
.rg-jester{color:#5b2a8c}
.rg-jester b{font-size:.72em;letter-spacing:0;text-align:center;margin-top:.35em}
.rg-royal:before,.rg-jester:before{content:"";position:absolute;inset:1.45em .3em .25em;
 background:currentColor;mask:var(--figure) center/contain no-repeat}
.rg-back{background:repeating-linear-gradient(45deg,#6d1f2b 0 .25em,#822937 .25em .5em);
 box-shadow:inset 0 0 0 .12em #e9d9a8,0 1px 3px #0009;color:#fff;justify-content:center;
 text-align:center}
.rg-stack{box-shadow:inset 0 0 0 .12em #e9d9a8,2px 2px 0 #b9a874,3px 3px 3px #0009;margin-right:3px}
.rg-tag{display:grid;gap:2px;text-align:center}
.rg-foe{display:flex;gap:14px;align-items:center}
.rg-foe>.rg-card{font-size:var(--rg-large,26px)}
.rg-stats{flex:0 1 24rem;display:grid;gap:5px;min-width:0}
.rg-name{display:flex;flex-wrap:wrap;justify-content:space-between;align-items:center;gap:0 8px;
 font:700 1.2em/1.1 Georgia,"Liberation Serif",serif}
.rg-track{display:flex;gap:2px}
.rg-track i{width:5px;height:10px;border-radius:2px;background:#ffffff40}
.rg-track i:nth-child(4n){margin-right:3px}
.rg-track .rg-done{background:#ffd977}
.rg-health{position:relative;overflow:hidden;padding:2px 9px;border-radius:7px;background:#08201a}
.rg-health i{position:absolute;inset:0 auto 0 0;background:#b02a33}
.rg-health span{position:relative}
.rg-chips{display:flex;flex-wrap:wrap;gap:4px;font-size:.88em}
.rg-chips>*{padding:2px 8px;border-radius:1em;background:#08201a}
.rg-chips>b{background:#ffd977;color:#1b1b22}
""" + "".join(
    f".rg-card[data-card^={rank}]{{--figure:url(\"data:image/svg+xml,%3Csvg viewBox='0 0 24 24' "
    f"xmlns='http://www.w3.org/2000/svg'%3E%3Cpath d='{path}'/%3E%3C/svg%3E\")}}\n"
    for rank, path in _FIGURES.items()
)


def card_html(card: Card | None) -> str:
    if card is None:
        return '<span class="rg-card rg-back" role="img" aria-label="unseen card"></span>'
    red = " rg-red" * (card.suit in (Suit.DIAMONDS, Suit.HEARTS))
    kind = " rg-jester" if card.is_jester else " rg-royal" * (card in ROYALS)
    # U+FE0E keeps a phone from drawing the pip as an emoji.
    pip = f"<i>{PIPS[card.suit]}\ufe0e</i>" if card.suit else ""
    return (
        f'<span class="rg-card{red}{kind}" role="img" aria-label="{card.name}" '
        f'data-card="{card}" data-value="{card.value}"><b>{card.rank or card.name}</b>{pip}</span>'
    )


def state_html(state: "State | View") -> str:
    """A position that brings its own style."""
    return f"<style>{STYLE}</style>{position_html(state)}"


def position_html(state: "State | View", draw: Draw = card_html, own: int | None = None) -> str:
    """A position, for a document that has STYLE. It shows large the `own` hand, or the mover's."""
    task = f"to pay {state.attack}" if state.step is Step.PAY else "to play"
    zones = [_enemy(state, draw) if state.enemies else _victory()]
    if state.enemies > 1:
        zones.append(pile_html("Castle", state.castle[1:], draw))
    if state.table:
        zones.append(pile_html("Played", state.table, draw))
    seat = state.seat if isinstance(state, State) else state.to_move
    moving = seat if state.status is Status.PLAYING else None
    notes = dict.fromkeys(state.yielded, "yielded") | ({moving: task} if moving else {})
    if state.options.flips:
        notes[1] = f"{notes.get(1, 'game over')}; flips left: {state.flips_left}"
    own_hand, *others = hands_html(state.hands, own or seat, notes, draw)
    piles = {"Tavern": state.tavern, "Discard": state.discard}
    others += (pile_html(name, pile, draw, "rg-pile") for name, pile in piles.items())
    return felt_html([*zones, *others, own_hand])


def felt_html(zones: Iterable[str]) -> str:
    return f'<div class="rg">{"".join(zones)}</div>'


def hands_html(
    hands: Sequence[Sequence[Card | None]], first: int, notes: dict[int, str], draw: Draw
) -> list[str]:
    """The hand of the `first` seat, drawn large, then the others in the order of play."""
    zones = []
    for seat in sorted(range(1, len(hands) + 1), key=lambda seat: (seat - first) % len(hands)):
        name = "Hand" if len(hands) == 1 else f"Seat {seat}"
        label = f"{name}, {notes[seat]}" if seat in notes else name
        kind = "rg-turn" if seat == first else "rg-hand"
        zones.append(zone_html(label, _stacked(hands[seat - 1], draw), kind))
    return zones


def pile_html(label: str, cards: Sequence[Card | None], draw: Draw, kind: str = "") -> str:
    ordered = ", top first" if label == "Tavern" and len(cards) > 1 and any(cards) else ""
    return zone_html(f"{label} ({len(cards)}){ordered}", _stacked(cards, draw), kind)


def zone_html(label: str, drawn: Iterable[str], kind: str = "") -> str:
    cards = "".join(drawn) or '<span class="rg-empty" role="img" aria-label="no cards"></span>'
    return (
        f'<div class="{kind}"><div class="rg-label">{label}</div>'
        f'<div class="rg-cards">{cards}</div></div>'
    )


def _stacked(cards: Sequence[Card | None], draw: Draw) -> Iterable[str]:
    """Unseen cards that lie together are drawn as one stack."""
    for card, run in groupby(cards):
        if (count := len(list(run))) == 1:
            yield draw(card)
        else:
            yield (
                f'<span class="rg-card rg-back rg-stack" role="img" '
                f'aria-label="{count} unseen cards"><b>{count}</b></span>'
            )


def _enemy(state: "State | View", draw: Draw) -> str:
    enemy, full = state.castle[0], state.health + state.damage
    assert enemy is not None
    chips = [f"<b>Attack {state.attack}</b>"]
    if state.shield and state.immune and enemy.suit is Suit.SPADES:
        chips.append(f"<span><s>Shield {state.shield}</s> is blocked</span>")
    elif state.shield:
        chips.append(f"<span>after shield {state.shield}</span>")
    suit = enemy.name.split()[-1]
    chips.append(f"<span>{f'Immune to {suit}' if state.immune else 'No longer immune'}</span>")
    return (
        f'<div class="rg-foe">{draw(enemy)}<div class="rg-stats">'
        f'<div class="rg-name">{enemy.name}{_track(state.enemies)}</div>'
        f'<div class="rg-health"><i style="width:{state.health / full:.0%}"></i>'
        f"<span><b>Health {state.health}</b> of {full}</span></div>"
        f'<div class="rg-chips">{"".join(chips)}</div></div></div>'
    )


def _victory() -> str:
    return (
        f'<div class="rg-foe"><div class="rg-name">Every enemy is defeated.{_track(0)}</div></div>'
    )


def _track(left: int) -> str:
    marks = '<i class="rg-done"></i>' * (len(ROYALS) - left) + "<i></i>" * left
    return f'<span class="rg-track" role="img" aria-label="enemies left: {left}">{marks}</span>'
