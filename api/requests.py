"""Requests and answers: a command and its flags as JSON in, the command's JSON out."""

import json
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cache
from inspect import Parameter, signature
from threading import Event
from typing import Any

from ..engine.errors import (
    OptionError,
    RegicideError,
    did_you_mean,
    quoted,
    true_or_false,
    warnings_to,
)
from ..engine.formats.decoding import BrokenJsonError, decoded, parse_json
from ..engine.formats.game_json import read_mapping
from ..engine.game import parse_fields, played, rules_for
from ..engine.variants import RULES_NAMES
from ..solver.limit import Limit
from . import inputs
from .answers import with_move_data
from .commands import COMMANDS, FILE_FLAGS
from .flags import flags_of

Request = Mapping[str, object] | str | bytes
_Stopping = Callable[[], AbstractContextManager[Event | None]]
_LEADING_ID = re.compile(r'\s*\{\s*"id"\s*:\s*(-?[0-9]{1,30}|"[^"]{0,200}")\s*,')


def ask(request: Request, *, stop: Event | None = None) -> dict[str, Any]:
    """Answer a request of `regicide batch`, given as a mapping or as JSON text.

    A bad request raises nothing: its answer is `{id, error}`. Setting `stop` ends a search early.
    """
    return answer(request, lambda: nullcontext(stop))


def answer(request: Request, stopping: _Stopping) -> dict[str, Any]:
    """`stopping()` surrounds any search that can be stopped, and gives its `stop` event."""
    warnings: list[str] = []
    with warnings_to(warnings.append):
        found = _answer(request, stopping)
    return {**found, "warnings": warnings} if warnings else found


def _answer(request: Request, stopping: _Stopping) -> dict[str, Any]:
    request_id, given = None, request
    try:
        if isinstance(request, str | bytes):
            request_id = _leading_id(request)
            given = parse_json(decoded(request).strip(), first_line=0)  # type: ignore[assignment]
        if not isinstance(given, Mapping):
            raise OptionError(f"a request is a JSON object, not {quoted(given)}")
        request_id = given.get("id")
        return {"id": request_id, **_run(given, stopping)}
    except BrokenJsonError as error:
        return {"id": None, "error": str(error)}
    except (RegicideError, OSError, MemoryError) as error:
        return {"id": request_id, "error": inputs.message_of(error)}
    except ModuleNotFoundError as error:
        library = str(error.name).partition(".")[0].replace("ortools", "OR-Tools")
        lacking = "the npm package lacks" if sys.platform == "emscripten" else "is not installed"
        return {"id": request_id, "error": f"this request needs {library}, which {lacking}"}
    except Exception as error:  # A fault of ours must not cost the caller its other requests.
        return {"id": request_id, "error": f"internal error: {type(error).__name__}: {error}"}


@cache
def keys_of(command: str) -> dict[str, Any]:
    """The type of each key that a command's requests may hold, or the tuple of its choices."""
    parameters, keys = _parameters(command), dict[str, Any]({"json": bool})
    keys |= {parameter.name: kind for parameter, kind, _ in flags_of(COMMANDS[command])}
    for name, by_rules in inputs.TABLE_OPTIONS.items():
        keys[name] = next(iter(by_rules.values())).kind
    keys |= {"players": int, "rules": RULES_NAMES, **dict.fromkeys(FILE_FLAGS.get(command, ()))}
    if "rules" not in parameters:
        keys |= {"game": Mapping, "seed": str, "moves": Sequence[str]}
    # An app sets `memory` once, for all that it asks.
    return keys | (inputs.LIMIT_KEYS if "limit" in parameters else {"memory": int})


@cache
def _parameters(command: str) -> Mapping[str, Parameter]:
    return signature(COMMANDS[command]).parameters


def _leading_id(line: str | bytes) -> object:
    """So that a request that is refused unread, such as one too long, still gets its id back."""
    start = line[:1_000] if isinstance(line, str) else line[:1_000].decode(errors="replace")
    with suppress(ValueError):
        if found := _LEADING_ID.match(start):
            return json.loads(found[1])
    return None


def _run(request: Mapping[str, object], stopping: _Stopping) -> Mapping[str, object]:
    command, offered = request.get("command"), ", ".join(COMMANDS)
    if not isinstance(command, str):
        raise OptionError(f'a request needs a "command": one of {offered}')
    if command not in COMMANDS:
        advice = did_you_mean(command, COMMANDS) or f"; batch runs {offered}"
        raise OptionError(f"{quoted(command)} is not a command that batch runs{advice}")
    flags, parameters = _flags(command, request), _parameters(command)
    table, made = inputs.take_table(flags), dict[str, Any]()
    if "rules" in parameters:
        made["rules"], made["options"] = inputs.checked_table(table)
    else:
        source = flags.pop("game", None), flags.pop("seed", None), flags.pop("moves", ())
        made["start"], made["moves"] = inputs.unplayed_game(*source, table)
    inputs.refuse_lacking(made.get("rules") or rules_for(made["start"]), command, flags)
    made["limit"] = Limit(**{key: flags.pop(key) for key in inputs.LIMIT_KEYS if key in flags})
    if "game" in parameters:
        made["game"] = played(made["start"], made["moves"])
    with stopping() if "stop" in parameters else nullcontext() as made["stop"]:
        found = COMMANDS[command](**flags, **{key: made[key] for key in made if key in parameters})
    return with_move_data(command, flags, found if isinstance(found, dict) else found.to_dict())


def _flags(command: str, request: Mapping[str, object]) -> dict[str, Any]:
    keys, flags = keys_of(command), {}
    for typed, value in request.items():
        key = str(typed).removeprefix("--").replace("-", "_")
        if key not in keys and typed not in ("id", "command"):
            raise OptionError(f"{command} has no flag {quoted(typed)}{did_you_mean(key, keys)}")
        if key in keys and key != "json" and value is not None:
            flags[key] = _converted(key, value, keys[key])
    for key, parameter in _parameters(command).items():
        is_flag = parameter.kind is Parameter.KEYWORD_ONLY
        if is_flag and parameter.default is Parameter.empty and key not in flags:
            raise OptionError(f"{command} needs {key}")
    return flags


def _converted(key: str, value: object, kind: Any) -> object:
    if kind is None:
        raise OptionError(f"{key} names a file, and a request can neither read nor write one")
    if kind is Mapping:  # Text is the content of a game file, never its path.
        return parse_fields(value, key) if isinstance(value, str) else read_mapping(value, key)
    if kind is bool:
        return true_or_false(key, value)
    kind = str if isinstance(kind, tuple) else kind  # The command checks the word.
    is_number, items = kind in (int, float), [value]
    if isinstance(value, list | tuple) and not is_number and key != "seed":
        items = list(value)
    for item in items:
        if isinstance(item, bool) or not isinstance(
            item, str | (float | int if is_number else int)
        ):
            raise OptionError(f"{key} cannot be {quoted(item)}")
    if not is_number:
        return "\n".join(map(str, items)) if kind is str else tuple(map(str, items))
    try:
        return inputs.parse_whole(value) if kind is int else float(str(value))
    except ValueError:
        whole = "whole " * (kind is int)
        raise OptionError(f"{key}: {quoted(value)} is not a {whole}number") from None
