"""The public surface of the installed release: names, arguments, flags and JSON keys.

`python -m tests.release.surface` prints it, to pin a new release.
"""

import dataclasses
import enum
import inspect
import json
import re
import subprocess
import sys

import regicide

ENDGAME = "jesters: 0\nhand: 2D 10H 5C 5S\ntavern: 9C\ncastle: JS\ndiscard: rest\nmoves: 2D"
REQUESTS = [
    {"command": "show", "game": ENDGAME},
    {"command": "show", "seed": 1, "rules": "pool"},
    {"command": "verify", "game": ENDGAME, "turns": 0},
    {"command": "perft", "game": ENDGAME, "depth": 1},
    {"command": "solve", "game": ENDGAME, "count": 2, "reshuffles": 1},
    {"command": "hint", "game": ENDGAME, "all": True},
    {"command": "hint", "game": ENDGAME, "fair": True},
    {"command": "discard", "game": ENDGAME, "then": "play 9C"},
    {"command": "review", "game": ENDGAME},
    {"command": "review", "game": ENDGAME, "fair": True},
    {"command": "daily", "date": "2026-01-05", "kind": "endgame"},
    {"command": "perft"},
]


def run(*arguments, stdin=""):
    line = [sys.executable, "-m", "regicide", *arguments]
    return subprocess.run(line, input=stdin, capture_output=True, text=True, check=True).stdout


def arguments_of(function):
    """Each argument as `name`, `name=default`, or either behind its place if it has one."""
    found = []
    for place, given in enumerate(inspect.signature(function).parameters.values()):
        prefix = f"{place}:" if given.kind <= given.POSITIONAL_OR_KEYWORD else ""
        stars = {given.VAR_KEYWORD: "**", given.VAR_POSITIONAL: "*"}.get(given.kind, "")
        default = "" if given.default is given.empty else f"={given.default}"
        found.append(f"{prefix}{stars}{given.name}{default}")
    return found


def python_surface():
    for name in regicide.__all__:
        thing = getattr(regicide, name)
        yield name
        if inspect.isfunction(thing):
            yield from (f"{name}({argument})" for argument in arguments_of(thing))
            continue
        yield from (f"{name} is a {base.__name__}" for base in thing.__mro__ if is_public(base))
        if issubclass(thing, enum.Enum):
            yield from (f"{name}.{member.name} == {member.value}" for member in thing)
            continue
        if dataclasses.is_dataclass(thing):
            yield from (f"{name}.{f.name}" for f in dataclasses.fields(thing) if f.name[0] != "_")
            yield from (f"{name}({a})" for a in arguments_of(thing) if not re.match(r"(\d:)?_", a))
        for member in set(dir(thing)) - set(dir(str)) - set(dir(ValueError)):
            if not member.startswith("_"):
                yield f"{name}.{member}"
                if inspect.isfunction(method := getattr(thing, member)):
                    yield from (f"{name}.{member}({given})" for given in arguments_of(method))


def is_public(base):
    return base.__name__ in (*regicide.__all__, "str", "ValueError")


def flags():
    for command in re.findall(r"^  (\w+)  ", run("--help").partition("Commands:")[2], re.M):
        options = run(command, "--help").partition("Options:")[2]
        for flag, words in re.findall(r"^  (?:-\w, )?(--[\w-]+)(?: \[(\S+)\])?", options, re.M):
            yield from (f"{command} {flag} {word}".strip() for word in ["", *words.split("|")])


def key_paths(value, path):
    if isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from key_paths(item, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from key_paths(item, f"{path}[]")


def json_keys():
    answers = run("batch", stdin="\n".join(map(json.dumps, REQUESTS))).splitlines()
    for request, answer in zip(REQUESTS, answers, strict=True):
        name = " ".join([request["command"], *(key for key in ("fair", "rules") if key in request)])
        yield from key_paths(json.loads(answer), name)
    records = run("survey", "--seeds", "0..0", "--json")
    yield from key_paths(json.loads(records), "survey")
    yield from key_paths(json.loads(run("summary", "-", "--json", stdin=records)), "summary")
    yield from key_paths(json.loads(run("selfplay", "--seeds", "0..0", "--json")), "selfplay")


def surface():
    return sorted({*python_surface(), *flags(), *json_keys()})


if __name__ == "__main__":
    print("\n".join(surface()))
