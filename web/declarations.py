"""TypeScript types for requests and answers, made from the commands and the JSON Schemas."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..api.commands import COMMANDS
from ..api.requests import keys_of
from ..engine.variants import DEFAULT_RULES, RULES_NAMES

_SCHEMAS = Path(__file__).parent.parent / "cli/schemas"
_MARK = "// The rest is declared when the package is written.\n"
_SEED = "string | number | bigint"
_OF_KEYS: dict[object, str] = {
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    Mapping: "GameFile | string",
    Sequence[str]: "string | readonly string[]",
}
# An app may want to name these.
_NAMED = {"move_data": "MoveData", "game": "SavedGame", "card": "Card"}
Schema = Mapping[str, Any]


def declarations(template: str) -> str:
    game, answers = (
        json.loads((_SCHEMAS / f"{name}.schema.json").read_text("utf-8"))
        for name in ("game", "answers")
    )
    schemas = answers["$defs"] | game["$defs"]
    given = {key: _type(it, schemas, "readonly ") for key, it in game["properties"].items()}
    declared = [
        f"export type Rules = {_words(RULES_NAMES)};\n",
        f"export type MoveData = {_type(schemas['move_data'], schemas)};\n",
        "/** A game file as the solver writes it. */\n"
        f"export type SavedGame = {_type(schemas['game'], schemas)};\n",
        "/** A seed or a position, any table options, and the moves made. */\n"
        + _interface("GameFile", given | {"seed": _SEED}, "?"),
        _interface("Requests", {name: _request(name) for name in COMMANDS}),
    ]
    for rules in RULES_NAMES:
        own = {name: schemas.get(f"{rules}_{name}", schemas[name]) for name in COMMANDS}
        title = "Answers" if rules == DEFAULT_RULES else f"{rules.title()}Answers"
        declared.append(_interface(title, {name: _type(it, schemas) for name, it in own.items()}))
    return template[: template.index(_MARK)] + "\n".join(declared)


def _interface(title: str, fields: Mapping[str, str], mark: str = "") -> str:
    lines = "".join(f"  {name}{mark}: {kind};\n" for name, kind in fields.items())
    return f"export interface {title} {{\n{lines}}}\n"


def _words(choices: Sequence[object]) -> str:
    return " | ".join(map(json.dumps, choices))


def _request(command: str) -> str:
    kinds = {
        key: _words(kind) if isinstance(kind, tuple) else _OF_KEYS[kind]
        for key, kind in keys_of(command).items()
        if kind is not None
    }
    if "seed" in kinds:
        kinds["seed"] = _SEED
    return "{\n" + "".join(f"    {key}?: {kind} | null;\n" for key, kind in kinds.items()) + "  }"


def _type(schema: Schema, schemas: Mapping[str, Schema], lists: str = "") -> str:
    """`lists` is the modifier of its arrays."""

    def of(inner: Schema) -> str:
        return _type(inner, schemas, lists)

    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        if name in _NAMED and not schema.keys() & {"properties", "required"}:
            return _NAMED[name]
        return of(_merged(schemas[name], schema))
    if "properties" in schema:
        fields = (
            f"{name}{'' if name in schema.get('required', ()) else '?'}: {of(field)}; "
            for name, field in schema["properties"].items()
        )
        return f"{{ {''.join(fields)}[key: string]: unknown }}"
    if "anyOf" in schema:
        return " | ".join(map(of, schema["anyOf"]))
    if "enum" in schema or "const" in schema:
        return _words(schema.get("enum") or [schema["const"]])
    inner = schema.get("items") or schema.get("additionalProperties")
    held = of(inner) if inner else "unknown"
    array = f"{lists}({held})[]" if " " in held else f"{lists}{held}[]"
    names = {"integer": "number", "object": f"Record<string, {held}>", "array": array}
    kinds = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
    return " | ".join(names.get(kind, kind) for kind in kinds)


def _merged(base: Schema, addition: Schema) -> Schema:
    """What stands beside a reference adds to it."""
    merged = {**{key: value for key, value in addition.items() if key != "$ref"}, **base}
    if "properties" in merged:
        merged["properties"] = base.get("properties", {}) | addition.get("properties", {})
    return merged | {"required": base.get("required", []) + addition.get("required", [])}
