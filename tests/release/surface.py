"""The public surface of the installed release: names, arguments, flags and JSON keys."""

import dataclasses
import enum
import importlib
import inspect
import json
import re
import subprocess
import sys
import tempfile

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
TABLE = "hand: AC 2C 3S 5H 7S 8D 9H 10C\nenemy: JS\ntavern: ?"
ORIGIN = {"rules": "origin", "seed": 2, "players": 3, "hand_size": 2}
NAMED_REQUESTS = {
    "hint heals": {"command": "hint", "game": ENDGAME, "heals": "unknown"},
    "hint reasons": {"command": "hint", "seed": 42, "moves": "9C", "fair": True, "nodes": 1},
    "review mistakes": {"command": "review", "seed": 42, "moves": "flip", "fair": True, "nodes": 1},
    "fix": {"command": "fix", "game": TABLE, "typed": "2C", "meant": "2D"},
    "daily edition 2": {"command": "daily", "date": "2027-01-04", "kind": "endgame", "edition": 2},
    "daily deal": {"command": "daily", "date": "2027-01-04", "edition": 2, "nodes": 1000},
    **{f"origin {name}": {"command": name, **ORIGIN} for name in ("show", "solve", "hint")},
    **{
        f"origin {name}": {"command": name, **ORIGIN, "moves": "12S"}
        for name in ("verify", "review")
    },
}
COMPARE = ("compare", "--seeds", "0..1", "--hand-size", "8,7", "--by", "both", "--fair-nodes", "1")
MODULES = ("regicide", "regicide.agents", "regicide.games.hero", "regicide.games.origin")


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
        if dataclasses.is_dataclass(given.default):  # It may gain fields.
            default = f"={type(given.default).__name__}()"
        found.append(f"{prefix}{stars}{given.name}{default}")
    return found


def public_things():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            yield f"{module.__name__}.{name}".removeprefix("regicide."), getattr(module, name)


def python_surface():
    for name, thing in public_things():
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
            if not member.startswith("_") and not is_borrowed(thing, member):
                yield f"{name}.{member}"
                if inspect.isfunction(method := getattr(thing, member)):
                    yield from (f"{name}.{member}({given})" for given in arguments_of(method))


def is_borrowed(kind, member):
    """Whether it comes from Gymnasium or PettingZoo, which are free to change it."""
    home = next(base for base in kind.__mro__ if member in vars(base))
    return home.__module__.startswith(("gymnasium", "pettingzoo"))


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
    named = [
        (" ".join([asked["command"], *(key for key in ("fair", "rules") if key in asked)]), asked)
        for asked in REQUESTS
    ]
    named += NAMED_REQUESTS.items()
    answers = run("batch", stdin="\n".join(json.dumps(asked) for _, asked in named)).splitlines()
    for (name, _), answer in zip(named, answers, strict=True):
        yield from key_paths(json.loads(answer), name)
    records = run("survey", "--seeds", "0..0", "--json")
    yield from key_paths(json.loads(records), "survey")
    yield from key_paths(json.loads(run("summary", "-", "--json", stdin=records)), "summary")
    yield from key_paths(json.loads(run("selfplay", "--seeds", "0..0", "--json")), "selfplay")
    yield from key_paths(json.loads(run(*COMPARE, "--json")), "compare")
    with tempfile.TemporaryDirectory() as folder:
        asked = ("--date", "2027-01-04", "--nodes", "1000", "--out", folder, "--json")
        yield from key_paths(json.loads(run("daily", *asked)), "daily --out")


def surface():
    return sorted({*python_surface(), *flags(), *json_keys()})
