"""Writes web/app/jobs.d.ts from the annotations of the jobs: `python -m tests.web.job_types`."""

import ast
import inspect
import json
from collections.abc import Mapping, Sequence
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from regicide.web.answering import JOBS, function_of
from regicide.web.days import Day

PATH = Path(__file__).parents[2] / "web/app/jobs.d.ts"
HEAD = (
    "// What Python sends to the pages. Do not edit: `python -m tests.web.job_types` writes it.\n"
)
PLAIN = {bool: "boolean", int: "number", float: "number", NoneType: "null", object: "unknown"}


def bases_of(kind):
    """From the source, since a TypedDict forgets its bases before Python 3.12."""
    [definition] = ast.parse(inspect.getsource(kind)).body
    bases = (getattr(inspect.getmodule(kind), base.id) for base in definition.bases)
    return list(filter(is_typeddict, bases))


def declarations():
    named = {}

    def of(kind):
        """Raises for a type that it does not know, so that no job can return `Any`."""
        origin, parts = get_origin(kind), get_args(kind)
        if origin in (Union, UnionType):
            return " | ".join(map(of, parts))
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin in (list, Sequence):
            return f"({item})[]" if " " in (item := of(parts[0])) else f"{item}[]"
        if origin in (dict, Mapping):
            return f"Record<{of(parts[0])}, {of(parts[1])}>"
        if is_typeddict(kind):
            bases = bases_of(kind)
            inherited = {name for base in bases for name in get_type_hints(base)}
            fields = (
                f"  {name}{'?' * (name in kind.__optional_keys__)}: {of(field)};\n"
                for name, field in get_type_hints(kind).items()
                if name not in inherited
            )
            extends = f" extends {', '.join(map(of, bases))}" * bool(bases)
            text = f"export interface {kind.__name__}{extends} {{\n{''.join(fields)}}}\n"
            assert named.setdefault(kind.__name__, text) == text, "two types have one name"
            return kind.__name__
        if issubclass(kind, Enum):
            return " | ".join(json.dumps(member.value) for member in kind)
        return "string" if issubclass(kind, str) else PLAIN[kind]

    def job(function):
        optional = {
            name
            for name, it in inspect.signature(function).parameters.items()
            if it.default is not it.empty
        }
        hints = {name: of(kind) for name, kind in get_type_hints(function).items()}
        answer = hints.pop("return")
        given = [f"{name}{'?' * (name in optional)}: {kind}" for name, kind in hints.items()]
        line = f"    given: {{ {'; '.join(given)} }};\n"
        if len(line) > 101:  # As the formatter breaks it.
            line = "    given: {\n" + "".join(f"      {it};\n" for it in given) + "    };\n"
        return f"  {function.__name__}: {{\n{line}    answer: {answer};\n  }};\n"

    jobs = f"export interface Jobs {{\n{''.join(map(job, map(function_of, JOBS)))}}}\n"
    of(Day)
    return "\n".join([HEAD, jobs, *(named[name] for name in sorted(named))])


if __name__ == "__main__":
    PATH.write_text(declarations(), encoding="utf-8")
