"""A request of `batch`: a command and its flags as JSON, answered by the command itself."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

import click

from ..engine.errors import OptionError, RegicideError, did_you_mean, quoted
from ..engine.formats.decoding import BrokenJsonError, decoded, parse_json
from ..engine.formats.game_json import read_mapping
from ..engine.game import parse_fields
from .app import command_names, find_command, message_of
from .command import Command, Reply

_LEADING_ID = re.compile(rb'\s*\{\s*"id"\s*:\s*(-?[0-9]{1,30}|"[^"]{0,200}")\s*,')


@dataclass(frozen=True)
class _Offer:
    """A command, looked over once for all its requests."""

    command: Command
    parameters: Mapping[str, click.Parameter]
    """By the key of a request."""
    defaults: Mapping[str, Any]


def answer(line: bytes) -> dict[str, object]:
    """Never raises for a bad request: the answer is then `{id, error}`."""
    request_id = _leading_id(line)
    try:
        request = parse_json(decoded(line).strip(), first_line=0)
        if not isinstance(request, dict):
            raise OptionError(f"a request is a JSON object, not {quoted(request)}")
        request_id = request.pop("id", None)
        return {"id": request_id, **_reply(request).data}
    except BrokenJsonError as error:
        return {"id": None, "error": str(error)}
    except (RegicideError, click.ClickException, OSError, MemoryError) as error:
        return {"id": request_id, "error": message_of(error)}
    except Exception as error:  # A fault of ours must not cost the caller its other requests.
        return {"id": request_id, "error": f"internal error: {type(error).__name__}: {error}"}


def _leading_id(line: bytes) -> object:
    """So that a request that is refused unread, such as one too long, still gets its id back."""
    with suppress(ValueError):
        if found := _LEADING_ID.match(line):
            return json.loads(found[1])
    return None


def _reply(request: dict[str, object]) -> Reply:
    name = request.pop("command", None)
    if not isinstance(name, str):
        raise OptionError(f'a request needs a "command": one of {", ".join(_offered())}')
    offer = _offer(name)
    context = click.Context(offer.command, click.get_current_context(), name)
    context.params = dict(offer.defaults)
    for typed, value in request.items():
        key = typed.removeprefix("--").replace("-", "_")
        if (parameter := offer.parameters.get(key)) is None:
            advice = did_you_mean(key, offer.parameters)
            raise OptionError(f"{name} has no flag {quoted(typed)}{advice}")
        if value is not None and key != "json":
            try:
                context.params[str(parameter.name)] = _converted(key, value, parameter, context)
            except click.BadParameter as error:
                raise OptionError(f"{key}: {error.message}") from None
    for key, parameter in offer.parameters.items():
        if parameter.required and context.params[str(parameter.name)] is None:
            raise OptionError(f"{name} needs {key}")
    assert offer.command.callback is not None
    reply: Reply = context.invoke(offer.command.callback, **context.params)
    return reply


def _offered() -> list[str]:
    return [name for name in command_names() if getattr(find_command(name), "in_batch", False)]


@cache
def _offer(name: str) -> _Offer:
    command = find_command(name)
    if not isinstance(command, Command) or not command.in_batch:
        raise OptionError(f"batch does not run {name}; it runs {', '.join(_offered())}")
    parameters = {p.opts[0].removeprefix("--").replace("-", "_"): p for p in command.params}
    defaults = command.make_context(name, [], resilient_parsing=True).params
    names = {parameter.name for parameter in command.params} - {"json"}
    return _Offer(command, parameters, {str(key): defaults.get(str(key)) for key in names})


def _converted(key: str, value: object, parameter: click.Parameter, context: click.Context) -> Any:
    if key == "game":
        # Text is the content of a game file, never its path.
        return parse_fields(value, key) if isinstance(value, str) else read_mapping(value, key)
    if isinstance(parameter.type, click.Path | click.File):
        raise OptionError(f"{key} names a file, and a request can neither read nor write one")
    if isinstance(parameter, click.Option) and parameter.is_flag:
        if not isinstance(value, bool):
            raise OptionError(f"{key} must be true or false, not {quoted(value)}")
        return value
    items = value if isinstance(value, list) else [value]
    is_text = parameter.type is click.STRING
    for item in items if parameter.multiple or (is_text and key != "seed") else [value]:
        if type(item) not in ((str, int) if is_text else (str, int, float)):
            raise OptionError(f"{key} cannot be {quoted(item)}")
    if parameter.multiple:
        return tuple(parameter.type.convert(str(item), parameter, context) for item in items)
    # A list stands for text that lists things: cards between spaces, or moves between newlines.
    return parameter.type.convert("\n".join(map(str, items)), parameter, context)
