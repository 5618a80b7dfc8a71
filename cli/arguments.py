"""Arguments that several commands share. Each decorator hands its command finished objects."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from ..api import inputs
from ..api.flags import flags_of
from ..engine.errors import OptionError, quoted, warn
from ..engine.formats.decoding import read_limited
from ..engine.formats.fields import Fields
from ..engine.formats.files import refuse_foreign
from ..engine.game import Game, load_fields, parse_fields, played, rules_for
from ..engine.variants import DEFAULT_RULES, RULES_NAMES, RuleSet
from ..solver.limit import DEFAULT_MEMORY, Limit
from ..solver.solution import Goal
from ..solver.survey.seed_ranges import checked_seeds

MAX_GAMES = 1_000

_Result = TypeVar("_Result")
_Callback = Callable[..., _Result]


class _OutputFile(click.Path):
    """Refuses now what would fail only after the work is done."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not value or not os.path.isdir(os.path.dirname(value) or "."):
            self.fail(f"{quoted(value)} is not in a folder that exists", param, ctx)
        return super().convert(value, param, ctx)


class _ReplacedFile(_OutputFile):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        refuse_foreign(path := super().convert(value, param, ctx))
        return path


OUTPUT_FILE = _OutputFile(dir_okay=False, readable=False)
"""For a file whose writer checks what it holds already."""
REPLACED_FILE = _ReplacedFile(dir_okay=False, readable=False)
"""For a page or a graph, which replaces an earlier one and no other file."""


def _whole_number(given: object) -> int:
    try:
        return inputs.parse_whole(given)
    except OptionError as error:
        raise click.BadParameter(str(error)) from None


def _seeds(given: str) -> range:
    if not (match := re.fullmatch(r"\s*([0-9]{1,40})(?:\s*\.\.\s*([0-9]{1,40}))?\s*", given)):
        raise click.BadParameter(f"{quoted(given)} is not a range of seeds, such as 0..999")
    first, last = int(match[1]), int(match[2] or match[1])
    if last < first:
        raise click.BadParameter(f"{first}..{last} is empty; did you mean {last}..{first}?")
    try:
        return checked_seeds(range(first, last + 1))
    except OptionError as error:
        raise click.BadParameter(str(error)) from None


WHOLE_NUMBER = click.types.FuncParamType(_whole_number)
WHOLE_NUMBER.name = "n"
_SETTINGS_BY_KIND: dict[object, dict[str, Any]] = {
    bool: {"is_flag": True},
    int: {"type": WHOLE_NUMBER},
    str: {},
    Sequence[str]: {"multiple": True},
}

seed_range = click.option(
    "--seeds",
    type=_seeds,
    metavar="FIRST..LAST",
    required=True,
    help="The seeds to deal, both ends included.",
)
"""Gives `seeds: range`."""

worker_count = click.option(
    "--workers", type=WHOLE_NUMBER, help="Processes to use.  [default: one for each core]"
)
"""Gives `workers: int | None`."""


def flags(
    function: Callable[..., Any], *only: str, **defaults: object
) -> Callable[[_Callback[_Result]], _Callback[_Result]]:
    """The flags that a function of api/commands.py declares: all, or `only` some."""
    options = []
    for parameter, kind, flag in flags_of(function):
        if flag and (parameter.name in only or not only):
            default = defaults.get(parameter.name, parameter.default)
            settings: dict[str, Any] = {"required": True}
            if default is not parameter.empty:
                settings = {"default": default, "show_default": bool(default)}
            options.append(
                _option(parameter.name, kind, flag.help, metavar=flag.metavar, **settings)
            )
    return lambda callback: _with(callback, *options)


class _NodesOption(click.Option):
    """Works out its default only for `--help`, since that may import every search."""

    def __init__(self, *args: Any, stated: str | Callable[[], str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._stated = stated

    def get_help_record(self, ctx: click.Context) -> tuple[str, str]:
        default = self._stated if isinstance(self._stated, str) else self._stated()
        return "--nodes N", f"{self.help}  [default: {default}]"


def solve_nodes() -> str:
    """The default node limits of `solve`, for `limits`."""
    from ..solver.analysis.solve import SOLVE_NODES

    by_goal = ", ".join(f"{nodes.official:,} for {goal}" for goal, nodes in SOLVE_NODES.items())
    return f"{by_goal}; {SOLVE_NODES[Goal.WIN].pool:,} under the pool rules"


def limits(default: str | Callable[[], str]) -> Callable[[_Callback[_Result]], _Callback[_Result]]:
    """Gives `limit: Limit`. `default` states the command's default node limit, for its help."""

    def decorate(callback: _Callback[_Result]) -> _Callback[_Result]:
        @wraps(callback)
        def with_limit(**others: Any) -> _Result:
            limit = Limit(**{key: others.pop(key) for key in inputs.LIMIT_KEYS})
            return callback(limit=limit, **others)

        return _with(
            with_limit,
            click.option(
                "--nodes",
                type=WHOLE_NUMBER,
                cls=_NodesOption,
                stated=default,
                help="Positions to look at, for each deal.",
            ),
            click.option(
                "--time",
                type=float,
                metavar="SECONDS",
                help="Time for each deal. Alone, it lifts the default node limit. With it, "
                "answers can differ between machines.  [default: no limit]",
            ),
            click.option(
                "--memory",
                type=WHOLE_NUMBER,
                metavar="MB",
                help=f"Memory for each search.  [default: {DEFAULT_MEMORY}]",
            ),
        )

    return decorate


def table_options(callback: _Callback[_Result]) -> _Callback[_Result]:
    """Gives `rules: RuleSet`, and `options: dict`: `players` and the table options that were given.

    Both are checked, and `rules.deal(seed, options)` makes a deal.
    """

    @wraps(callback)
    def with_table(**arguments: Any) -> _Result:
        rules, options = inputs.checked_table(inputs.take_table(arguments))
        _refuse_lacking(rules)
        return callback(rules=rules, options=options, **arguments)

    return _with(with_table, *_table_flags())


def game_input(callback: _Callback[_Result]) -> _Callback[_Result]:
    """Gives `game: Game`, after all its moves. Refuses a command or flag that its rules lack."""

    @wraps(callback)
    def with_game(start: Game[Any], moves: Any, **others: object) -> _Result:
        return callback(game=played(start, moves), **others)

    return unplayed_game_input(with_game)


def games_input(callback: _Callback[_Result]) -> _Callback[_Result]:
    """Like `game_input`, for one or more. Gives `games: dict[str, Game]`, by their file names."""

    @wraps(callback)
    def with_games(game: tuple[str, ...], seed: str | None, moves: Any, **others: Any) -> _Result:
        if len(game) > 1 and (seed is not None or moves):
            raise click.UsageError("--seed and --moves are for one game; give only one GAME")
        if len(game) > MAX_GAMES:
            raise click.UsageError(f"give at most {MAX_GAMES:,} games")
        table = inputs.take_table(others)
        paths: Iterable[str | None] = dict.fromkeys(game) or [None]
        games = {path or "": played(*_unplayed(path, seed, moves, table)) for path in paths}
        return callback(games=games, **others)

    return _with(with_games, *_game_arguments(nargs=-1))


def unplayed_game_input(callback: _Callback[_Result]) -> _Callback[_Result]:
    """Gives `start: Game`, with no moves, and `moves: tuple[WrittenMove, ...]`."""

    @wraps(callback)
    def with_start(game: str | None, seed: str | None, moves: Any, **others: Any) -> _Result:
        start, moves = _unplayed(game, seed, moves, inputs.take_table(others))
        return callback(start=start, moves=moves, **others)

    return _with(with_start, *_game_arguments(required=False))


def _unplayed(path: str | None, seed: str | None, moves: Any, table: Any) -> tuple[Game[Any], Any]:
    file = None if path is None else _read(path)
    start, moves = inputs.unplayed_game(file, seed, moves, table)
    _refuse_lacking(rules_for(start))
    return start, moves


def _game_arguments(**settings: Any) -> Iterable[Callable[[Any], Any]]:
    yield click.argument("game", type=click.Path(allow_dash=True, readable=False), **settings)
    yield click.option("--seed", metavar="SEED", help="Deal this number or text, in place of GAME.")
    yield click.option(
        "--moves",
        multiple=True,
        metavar="MOVES",
        help="Play these first, such as 'play 9D; pay 10H'.",
    )
    yield from _table_flags()


def game_path() -> str | None:
    """The GAME argument of the running command, if it is a file."""
    path = click.get_current_context().params.get("game")
    return path if isinstance(path, str) and path != "-" else None


def _read(path: str) -> Fields:
    if path != "-":
        return load_fields(path)
    return parse_fields(read_limited(sys.stdin.buffer) if sys.stdin else b"", "standard input")


def _with(callback: _Callback[_Result], *decorators: Callable[[Any], Any]) -> _Callback[_Result]:
    for decorator in reversed(decorators):
        callback = decorator(callback)
    return callback


def _table_flags() -> Iterable[Callable[[Any], Any]]:
    yield _option("players", int, "1 to 4. Origin rules: 1 to 5.  [default: 1]")
    yield _option("rules", RULES_NAMES, f"[default: {DEFAULT_RULES}]")
    for name, by_rules in inputs.TABLE_OPTIONS.items():
        kind = next(iter(by_rules.values())).kind
        help_text = " ".join(
            option.help if rules == DEFAULT_RULES else f"{rules.title()} rules: {option.help}"
            for rules, option in by_rules.items()
        )
        yield _option(name, kind, help_text)


def _option(key: str, kind: Any, help_text: str, **settings: Any) -> Callable[[Any], Any]:
    if isinstance(kind, tuple):
        settings["type"] = click.Choice(kind, case_sensitive=False)
    else:
        settings |= _SETTINGS_BY_KIND[kind]
    return click.option(inputs.flag_of(key), help=help_text, **settings)


def _refuse_lacking(rules: RuleSet[Any]) -> None:
    context = click.get_current_context()
    inputs.refuse_lacking(rules, str(context.command.name), context.params)


def warn_of_empty_salt(salt: str) -> None:
    source = click.get_current_context().get_parameter_source("salt")
    if source is ParameterSource.COMMANDLINE and not salt.strip():
        warn("the salt is empty, as an unset secret gives, so anyone can work out future puzzles")
