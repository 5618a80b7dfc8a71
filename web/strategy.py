"""How to win: the rules of thumb with their measured figures, for the site and for the manual."""

import json
from pathlib import Path
from typing import Any

from ..engine.game import Game
from ..engine.official.diagram import diagram_of
from ..engine.official.effects import effects_of, explanation
from ..engine.official.state import State
from ..engine.text import counted, percent, points
from ..puzzles.pages.rendering import render
from ..solver.coach.rules_of_thumb import RULES, Rule

_TEMPLATES = Path(__file__).with_name("templates")
FIGURES = _TEMPLATES / "strategy.json"
"""benchmarks/strategy.py writes it."""


def guide(template: str) -> str:
    return render(template, _TEMPLATES, **strategy())


def strategy() -> dict[str, Any]:
    """What the templates take."""
    figures = json.loads(FIGURES.read_bytes())
    rules = [_section(rule, figures["rules"][rule.code], figures["scripted"]) for rule in RULES]
    return {"figures": figures, "rules_of_thumb": rules}


def _section(rule: Rule, row: dict[str, Any], scripted: dict[str, float]) -> dict[str, Any]:
    example = row["example"]
    state: State = Game.from_dict(example["game"]).state
    assert state.enemy is not None
    (good, bad), (better, worse) = example["moves"], map(percent, example["chances"])
    does, other = (explanation(effects_of(state, move)) for move in (good, bad))
    due = f"You must pay {state.attack}." if state.step == "pay" else "You are to play."
    cost = f"Breaking it costs {points(row['cost'])} of gold on average."
    if row["cost"] <= 0:
        cost = "On average, breaking it costs nothing if the rest of the game is played well."
    return {
        "rule": rule,
        "diagram": diagram_of(state.view()),
        "position": (
            f"The {state.enemy.name} has {state.health} health and attacks for {state.attack}. "
            f"You hold {' '.join(state.hand)}, and the Tavern has "
            f"{counted(len(state.tavern), 'card')}. {due}"
        ),
        "good": f"{good}: it {does}. The chance of gold is {better}.",
        "bad": f"{bad}: it {other}. The chance of gold is {worse}.",
        "cost": (
            f"{cost} The solver keeps it in {row['kept']:.0%} of "
            f"{counted(row['cases'], 'choice')}. The scripted player wins "
            f"{row['without']['won']:.1%} without this rule, and {scripted['won']:.1%} with it."
        ),
    }
