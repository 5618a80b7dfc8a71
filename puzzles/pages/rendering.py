"""What all pages share: templates, drawn positions, and the steps of a replay."""

from collections.abc import Mapping, Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ...engine.base import BaseMove, BaseState
from ...engine.cards import DECK, Card
from ...engine.official.html import STYLE, card_html
from ...engine.variants import rule_set
from .boards import board_html


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def render_board(template: str, state: BaseState, **values: object) -> str:
    """A page that opens on `state`, and can draw other frames."""
    cards = {card or "?": card_html(card) for card in (*DECK, None)}
    return render(template, board=Markup(board_html(state, card_html)), cards=cards, **values)


def frame_of(state: BaseState) -> str:
    """A position with `[8D]` for each card, which keeps a page of many positions small."""
    return board_html(state, _token)


def steps_of(
    state: BaseState, line: Sequence[BaseMove], notes: Sequence[str] = ()
) -> list[dict[str, str]]:
    """`state`, then each move of `line` with the position that it leaves."""
    rules = rule_set(state.rules)
    steps = [{"frame": frame_of(state)}]
    for move, note in zip(line, notes or [""] * len(line), strict=True):
        says = "" if rules.hides_cards(state) else f"{rules.narrate(state, move)}."
        state = state.apply(move)
        steps.append({"move": move, "says": says, "note": note, "frame": frame_of(state)})
    return steps


def table_facts(rules: str, table: Mapping[str, object]) -> list[str]:
    facts = ["solo" if table["players"] == 1 else f"{table['players']} players", f"{rules} rules"]
    for name, value in table.items():
        if name != "players":
            facts.append(name.replace("_", " ") + ("" if value is True else f" {value}"))
    return facts


def _token(card: Card | None) -> str:
    return f"[{card or '?'}]"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("regicide.puzzles.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals["card_style"] = Markup(STYLE)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment
