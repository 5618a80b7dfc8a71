"""Writes web/app/jobs.d.ts from the annotations of the jobs: `python -m tests.web.job_types`."""

import json
from collections.abc import Mapping, Sequence
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from regicide.puzzles.pages.endgames import Endgame
from regicide.puzzles.pages.scenes import Scene
from regicide.web.answering import JOBS
from regicide.web.days import Day

PATH = Path(__file__).parents[2] / "web/app/jobs.d.ts"
HEAD = (
    "// What Python sends to the pages. Do not edit: `python -m tests.web.job_types` writes it.\n"
)
PLAIN = {bool: "boolean", int: "number", float: "number", NoneType: "null", object: "unknown"}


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
            fields = (
                f"  {name}{'?' * (name in kind.__optional_keys__)}: {of(field)};\n"
                for name, field in get_type_hints(kind).items()
            )
            text = f"export interface {kind.__name__} {{\n{''.join(fields)}}}\n"
            assert named.setdefault(kind.__name__, text) == text, "two types have one name"
            return kind.__name__
        if issubclass(kind, Enum):
            return " | ".join(json.dumps(member.value) for member in kind)
        return "string" if issubclass(kind, str) else PLAIN[kind]

    def job(function):
        hints = {name: of(kind) for name, kind in get_type_hints(function).items()}
        answer = hints.pop("return")
        given = "; ".join(f"{name}: {kind}" for name, kind in hints.items())
        return (
            f"  {function.__name__}: {{\n    given: {{ {given} }};\n    answer: {answer};\n  }};\n"
        )

    jobs = f"export interface Jobs {{\n{''.join(map(job, JOBS))}}}\n"
    for kind in (Day, Endgame, Scene):
        of(kind)
    return "\n".join([HEAD, jobs, *(named[name] for name in sorted(named))])


if __name__ == "__main__":
    PATH.write_text(declarations(), encoding="utf-8")
