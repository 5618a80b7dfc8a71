"""How a command's flags are declared: in the annotations of its keyword-only parameters."""

from collections.abc import Callable, Iterator
from inspect import Parameter, signature
from types import UnionType
from typing import Annotated, Any, get_args, get_origin


class Flag:
    """What `--help` says of a parameter, and the words that it takes, if it takes one of some."""

    def __init__(self, help: str, choices: tuple[str, ...] = (), metavar: str | None = None):
        self.help, self.choices, self.metavar = help, choices, metavar


def flags_of(command: Callable[..., Any]) -> Iterator[tuple[Parameter, Any, Flag | None]]:
    """Each keyword-only parameter, with its kind: a type without None, or the tuple of choices."""
    for parameter in signature(command).parameters.values():
        if parameter.kind is Parameter.KEYWORD_ONLY:
            kind, flag = parameter.annotation, None
            if get_origin(kind) is Annotated:
                kind, flag = get_args(kind)
            kind = get_args(kind)[0] if isinstance(kind, UnionType) else kind
            yield parameter, (flag and flag.choices) or kind, flag
