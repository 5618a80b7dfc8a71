"""`regicide site`."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from ...api import commands
from ...engine.text import counted, printable
from ...engine.variants import RuleSet
from ...puzzles.daily import PAR_NODES
from ...puzzles.day_folder import MAX_DAYS, stored_json
from ..arguments import WHOLE_NUMBER, flags, limits, table_options, warn_of_empty_salt, worker_count
from ..command import Reply, command, note
from ..progress import progress_bar


@command(
    examples="""
    regicide site --serve
    regicide site --out site --days 30 --title "Our Regicide" --salt "our secret"
    regicide site --out site --url https://example.org/regicide/ --custom our-look
    regicide site --out site --serve
    """
)
@click.option(
    "--out",
    type=click.Path(file_okay=False),
    metavar="DIR",
    help="Write the site here. Days that are there already are kept.",
)
@click.option("--serve", is_flag=True, help="Show the site on 127.0.0.1, until Ctrl-C.")
@click.option("--port", type=WHOLE_NUMBER, help="For --serve; 0 takes any.  [default: 8000]")
@click.option("--date", metavar="YYYY-MM-DD", help="The first day.  [default: today, UTC]")
@click.option(
    "--days", type=WHOLE_NUMBER, default=1, show_default=True, help=f"1 to {MAX_DAYS:,} days."
)
@flags(commands.daily, "salt")
@click.option("--title", help="The site's name.  [default: the folder's, or Regicide]")
@click.option(
    "--today",
    type=click.Choice(["local", "utc"], case_sensitive=False),
    help="Whether a day starts at the visitor's midnight.  [default: the folder's, or local]",
)
@click.option("--url", help="The site's address, for a link's preview.  [default: the folder's]")
@click.option(
    "--custom",
    type=click.Path(exists=True, file_okay=False),
    metavar="DIR",
    help="Your style.css, icon.svg, head.html and footer.html.  [default: the folder's]",
)
@click.option(
    "--edition", type=WHOLE_NUMBER, help="Of the puzzles.  [default: the folder's, or the newest]"
)
@click.option(
    "--runtime",
    type=click.Path(exists=True, file_okay=False),
    metavar="DIR",
    help="The unpacked npm package pyodide.  [default: fetched once with npm]",
)
@worker_count
@table_options
@limits(f"{PAR_NODES:,}")
def site(out: str | None, serve: bool, port: int | None, **asked: Any) -> Reply | None:
    """Write a static site on which people play each day's deal and endgame.

    It also plays any seed, and advises at a real table. DIR/solver is an npm package for other
    apps. With --serve and no --out, the site is written to a temporary folder.
    """
    from tempfile import TemporaryDirectory

    from ...web.manifest import MANIFEST
    from ...web.serving import site_server

    if not serve:
        if out is None or port is not None:
            raise click.UsageError("--port needs --serve" if out else "give --out DIR, or --serve")
        return _write(out, **asked)
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory()) if out is None else out
        server = stack.enter_context(site_server(folder, 8000 if port is None else port))
        if _has_settings() or not (stored_json(Path(folder, MANIFEST)) or {}).get("days"):
            note("\n".join(_write(folder, **asked).text()))
        print(f"Serving http://127.0.0.1:{server.server_port}/ until Ctrl-C.", flush=True)
        server.serve_forever()
    return None


def _has_settings() -> bool:
    context = click.get_current_context()
    names = set(context.params) - {"out", "serve", "port"}
    return any(context.get_parameter_source(name) is ParameterSource.COMMANDLINE for name in names)


def _write(out: str, rules: RuleSet[Any], options: dict[str, Any], **asked: Any) -> Reply:
    from ...web.custom import NAMES
    from ...web.site import write_site

    warn_of_empty_salt(asked["salt"])
    with progress_bar("Days", asked["days"]) as advance:
        made = write_site(
            out, progress=lambda day: advance(1, str(day)), rules=rules.name, **asked, **options
        )
    lines = [
        f"Wrote {counted(made['written'], 'day')} of edition {made['edition']}, "
        f"kept {made['kept']:,}.",
        f"The site is {printable(made['index'])}; it needs a web server, such as --serve.",
    ]
    if made["mended"]:
        lines.append(f"Mended {counted(made['mended'], 'day')} with a torn or missing file.")
    if made["rebuilt"]:
        lines.append("site.json was torn or missing, and is made again. Repeat any --today utc.")
    lines += _replacements(made["replaced"], made["edited"])
    if asked["custom"] is not None:
        lines.append(f"Your own files: {', '.join(made['custom']) or 'none'}.")
    if made["ignored"]:
        lines.append(f"Ignored {_some(made['ignored'])}: --custom takes {', '.join(NAMES)}.")
    if not made["bytecode"]:
        lines.append("Its solver would start twice as fast if it were written with Node.js here.")
    return Reply(made, lambda: lines)


def _replacements(replaced: list[str], edited: dict[str, str]) -> Iterator[str]:
    if replaced:
        yield f"Replaced {_some(replaced)}."
    for name, copy in edited.items():
        yield f"{printable(name)} may have had edits of yours; it is kept as {printable(copy)}."
    if edited:
        yield "Only changes that are made through --custom last."


def _some(names: list[str], most: int = 6) -> str:
    rest = f" and {counted(len(names) - most, 'other file')}" if len(names) > most else ""
    return ", ".join(map(printable, names[:most])) + rest
