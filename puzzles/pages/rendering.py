"""Templates, styles and scripts: what the single pages and the site are both made from."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ...engine.cards import DECK
from ...engine.official.html import STYLE, diagram_html
from .house_rules import house_rules

TEMPLATES = Path(__file__).with_name("templates")
_SCRIPTS = Path(__file__).parents[2] / "web/app"
_IMPORT = re.compile(r'^import \{[^}]*\} from "(?:\./|(?=\.\./))([\w./]+\.js)";\n', re.MULTILINE)
_UNNEEDED = re.compile(r"^export |^ */\*\*(?:(?!\*/)[\s\S])*\*/\n", re.MULTILINE)


def render(template: str, *folders: Path, **values: object) -> str:
    """`folders` hold further templates."""
    return _environment(folders).get_template(template).render(values)


@cache
def bundled(entry: str) -> Markup:
    """A script and those that it imports, as one. Their top-level names must all differ."""
    found: dict[str, str] = {}

    def add(name: str) -> None:
        source = (_SCRIPTS / name).read_text("utf-8")
        for imported in _IMPORT.findall(source):
            if imported not in found:
                add(imported)
        found[name] = _UNNEEDED.sub("", _IMPORT.sub("", source))

    add(entry)
    return Markup("".join(found.values()))


@cache
def _environment(folders: tuple[Path, ...]) -> Environment:
    environment = Environment(
        loader=FileSystemLoader([*folders, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals["card_style"] = Markup(STYLE)
    environment.globals["card_names"] = {card: card.name for card in DECK}
    environment.globals["drawn"] = lambda diagram: Markup(diagram_html(diagram))
    environment.globals["house_rules"] = house_rules()
    environment.globals["bundled"] = bundled
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment
