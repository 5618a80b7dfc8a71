"""A diagram as HTML, for where no script runs. No text of a user's passes through here.

The pages draw the same markup with web/app/board.js, and a test compares the two.
"""

from typing import TYPE_CHECKING

from ..cards import ROYALS, Card, Suit
from .diagram import Diagram, Zone, diagram_of

if TYPE_CHECKING:
    from ..hidden.view import View
    from .state import State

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
.rg-court,.rg-turn,.rg-foe{flex-basis:100%}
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
 background:currentColor;-webkit-mask:var(--figure) center/contain no-repeat;
 mask:var(--figure) center/contain no-repeat}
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
.rg-health b{position:relative}
.rg-chips{display:flex;flex-wrap:wrap;gap:4px;font-size:.88em}
.rg-chips>*{padding:2px 8px;border-radius:1em;background:#08201a}
.rg-chips>.rg-attack{background:#ffd977;color:#1b1b22;font-weight:700}
""" + "".join(
    f".rg-card[data-card^={rank}]{{--figure:url(\"data:image/svg+xml,%3Csvg viewBox='0 0 24 24' "
    f"xmlns='http://www.w3.org/2000/svg'%3E%3Cpath d='{path}'/%3E%3C/svg%3E\")}}\n"
    for rank, path in _FIGURES.items()
)


def state_html(state: "State | View") -> str:
    """A position that brings its own style."""
    return f"<style>{STYLE}</style>{diagram_html(diagram_of(state))}"


def diagram_html(diagram: Diagram) -> str:
    """For a document that has STYLE."""
    zones = "".join(_zone(zone, zone["code"]) for zone in diagram["zones"])
    return f'<div class="rg">{_foe(diagram)}{zones}{_zone(diagram["hand"], "turn")}</div>'


def _foe(diagram: Diagram) -> str:
    left, enemy = diagram["enemies"], diagram["enemy"]
    marks = '<i class="rg-done"></i>' * (len(ROYALS) - left) + "<i></i>" * left
    track = _picture("rg-track", f"enemies left: {left}", marks)
    name = f'<div class="rg-name">{diagram["heading"]}{track}</div>'
    if enemy is None:
        return f'<div class="rg-foe">{name}</div>'
    chips = "".join(f'<span class="rg-{it["code"]}">{it["text"]}</span>' for it in enemy["chips"])
    bar = f'<i style="width:{100 * enemy["health"] // enemy["full_health"]}%"></i>'
    return (
        f'<div class="rg-foe">{_card(enemy["card"])}<div class="rg-stats">{name}'
        f'<div class="rg-health">{bar}<b>{enemy["label"]}</b></div>'
        f'<div class="rg-chips">{chips}</div></div></div>'
    )


def _zone(zone: Zone, kind: str) -> str:
    cards = list(map(_card, zone["cards"]))
    if "health" in zone:
        tagged = zip(cards, zone["health"], strict=True)
        cards = [f'<div class="rg-tag">{card}{health}</div>' for card, health in tagged]
    return (
        f'<div class="rg-zone rg-{kind}"><div class="rg-label">{zone["label"]}</div>'
        f'<div class="rg-cards">{"".join(cards) or _picture("rg-empty", "no cards")}</div></div>'
    )


def _card(card: Card | int) -> str:
    if card == 1:
        return _picture("rg-card rg-back", "unseen card")
    if isinstance(card, int):
        return _picture("rg-card rg-back rg-stack", f"{card} unseen cards", f"<b>{card}</b>")
    red = " rg-red" * (card.suit in (Suit.DIAMONDS, Suit.HEARTS))
    kind = " rg-jester" if card.is_jester else " rg-royal" * (card in ROYALS)
    # U+FE0E keeps a phone from drawing the pip as an emoji.
    pip = f"<i>{PIPS[card.suit]}\ufe0e</i>" if card.suit else ""
    face = f"<b>{card.rank or card.name}</b>{pip}"
    return _picture(f"rg-card{red}{kind}", card.name, face, f' data-card="{card}"')


def _picture(kind: str, label: str, content: str = "", more: str = "") -> str:
    return f'<span class="{kind}" role="img" aria-label="{label}"{more}>{content}</span>'
