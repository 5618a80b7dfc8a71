"""Cards and positions as HTML, for notebooks and pages. No text of a user's passes through here."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from ..base import Status
from ..cards import Card, Suit
from .state import State, Step

if TYPE_CHECKING:
    from ..hidden.view import View

Draw = Callable[[Card | None], str]
"""Gives the HTML of a card; None is one that lies face down."""

PIPS = dict(zip(Suit, "♣♦♥♠", strict=True))

STYLE = """
.rg{background:#17493a;color:#f4f1e6;border-radius:14px;padding:14px;max-width:52rem;
 box-sizing:border-box;font:15px/1.3 system-ui,sans-serif;text-align:left}
.rg,.rg-foe{display:flex;flex-wrap:wrap;gap:12px 22px;align-items:flex-start}
.rg-foe{gap:12px;flex-wrap:nowrap}
.rg-wide{flex-basis:100%}
.rg-label{font-size:12px;letter-spacing:.05em;text-transform:uppercase;color:#cfe3d8;
 margin-bottom:5px}
.rg-cards{display:flex;flex-wrap:wrap;gap:4px;font-size:12px;min-height:1.5em}
.rg-hand .rg-cards{font-size:14px}
.rg-turn{flex-basis:100%}
.rg-turn .rg-label{color:#ffd977;font-weight:700}
.rg-turn .rg-cards,.rg-foe>.rg-card{font-size:20px;gap:6px}
.rg-card{display:inline-flex;flex:none;flex-direction:column;justify-content:space-between;
 box-sizing:border-box;width:2.6em;height:3.6em;padding:.15em .22em;border-radius:.3em;
 background:#fffdf7;color:#1b1b22;border:1px solid #0006;box-shadow:0 1px 2px #0007;
 font-family:Georgia,serif;line-height:1;text-align:left}
.rg-card b{font-size:1.1em}
.rg-card i{font:normal 1.65em/1 system-ui,sans-serif;align-self:flex-end}
.rg-red{color:#b3141f}
.rg-royal{background:#fdf0c8;box-shadow:inset 0 0 0 .12em #c9a23e,0 1px 2px #0007}
.rg-back{background:repeating-linear-gradient(45deg,#33477a 0 .3em,#4b62a0 .3em .6em)}
.rg-tag{display:grid;gap:2px;text-align:center}
.rg-foe meter{display:block;width:9em;height:1em}
"""


def card_html(card: Card | None) -> str:
    if card is None:
        return '<span class="rg-card rg-back" role="img" aria-label="unseen card"></span>'
    red = " rg-red" * (card.suit in (Suit.DIAMONDS, Suit.HEARTS))
    royal = " rg-royal" * (card.rank in ("J", "Q", "K"))
    # U+FE0E keeps a phone from drawing the pip as an emoji.
    pip = PIPS[card.suit] + "\ufe0e" if card.suit else "★"
    return (
        f'<span class="rg-card{red}{royal}" role="img" aria-label="{card.name}" '
        f'data-card="{card}"><b>{card.rank or card}</b><i>{pip}</i></span>'
    )


def state_html(state: "State | View") -> str:
    """A position that brings its own style."""
    return f"<style>{STYLE}</style>{position_html(state)}"


def position_html(state: "State | View", draw: Draw = card_html) -> str:
    """A position, for a document that has STYLE."""
    task = f"to pay {state.attack}" if state.step is Step.PAY else "to play"
    zones = [_enemy(state, draw)] if state.enemies else ["<b>Every enemy is defeated.</b>"]
    if state.enemies > 1:
        zones.append(pile_html("Then", state.castle[1:], draw))
    if state.table:
        zones.append(pile_html("Table", state.table, draw))
    seat = state.seat if isinstance(state, State) else state.to_move
    moving = seat if state.status is Status.PLAYING else None
    notes = dict.fromkeys(state.yielded, "yielded") | ({moving: task} if moving else {})
    zones.append(hands_html(state.hands, moving, notes, draw))
    zones.append(pile_html("Tavern, top first", state.tavern, draw, "rg-wide"))
    zones.append(pile_html("Discard", state.discard, draw, "rg-wide"))
    if state.options.flips:
        zones.append(f'<div class="rg-label">Flips left: {state.flips_left}</div>')
    return felt_html(zones)


def felt_html(zones: Iterable[str]) -> str:
    return f'<div class="rg">{"".join(zones)}</div>'


def hands_html(
    hands: Sequence[Sequence[Card | None]], moving: int | None, notes: dict[int, str], draw: Draw
) -> str:
    """The hand of the `moving` seat comes first, and the others in the order of play."""
    seats = sorted(range(1, len(hands) + 1), key=lambda seat: (seat - (moving or 1)) % len(hands))
    zones = []
    for seat in seats:
        name = "Hand" if len(hands) == 1 else f"Seat {seat}"
        label = f"{name}, {notes[seat]}" if seat in notes else name
        kind = "rg-turn" if seat == moving else "rg-hand"
        zones.append(zone_html(label, map(draw, hands[seat - 1]), kind))
    return "".join(zones)


def pile_html(label: str, cards: Sequence[Card | None], draw: Draw, kind: str = "") -> str:
    return zone_html(f"{label} ({len(cards)})", map(draw, cards), kind)


def zone_html(label: str, drawn: Iterable[str], kind: str = "") -> str:
    return (
        f'<div class="{kind}"><div class="rg-label">{label}</div>'
        f'<div class="rg-cards">{"".join(drawn) or "empty"}</div></div>'
    )


def _enemy(state: "State | View", draw: Draw) -> str:
    enemy, full = state.castle[0], state.health + state.damage
    shield = f", shield {state.shield}" if state.shield else ""
    suit = enemy.name.split()[-1] if enemy else "its suit"
    immunity = f"Immune to {suit}" if state.immune else "No longer immune"
    return (
        f'<div><div class="rg-label">Enemy</div><div class="rg-foe">{draw(enemy)}<div>'
        f"<b>Health {state.health}</b> of {full}"
        f'<meter aria-hidden="true" max="{full}" value="{state.health}"></meter>'
        f"<b>Attack {state.attack}</b>{shield}<br>{immunity}</div></div></div>"
    )
