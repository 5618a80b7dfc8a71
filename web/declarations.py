"""TypeScript types for requests and answers, made from the commands and the JSON Schema."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..api.commands import COMMANDS
from ..api.requests import keys_of

_SCHEMA = Path(__file__).parent.parent / "cli/schemas/answers.schema.json"
_MARK = "// Each command's requests and answers are declared here when the package is written.\n"
_OF_KEYS: dict[object, str] = {
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    Mapping: "GameFile | string",
    Sequence[str]: "string | readonly string[]",
}
_OF_SCHEMAS = {"integer": "number", "object": "Record<string, unknown>", "array": "unknown[]"}


def declarations(template: str) -> str:
    schemas = json.loads(_SCHEMA.read_text("utf-8"))["$defs"]
    requests = "".join(f"  {name}: {_request(name)};\n" for name in COMMANDS)
    answers = "".join(f"  {name}: {_type(schemas[name], schemas)};\n" for name in COMMANDS)
    declared = (
        f"export interface Requests {{\n{requests}}}\nexport interface Answers {{\n{answers}}}"
    )
    return f"{template[: template.index(_MARK)]}{declared}\n"


def _request(command: str) -> str:
    kinds = {
        key: _OF_KEYS.get(kind, "string")
        for key, kind in keys_of(command).items()
        if kind is not None
    }
    if "seed" in kinds:
        kinds["seed"] = "string | number | bigint"
    return "{\n" + "".join(f"    {key}?: {kind} | null;\n" for key, kind in kinds.items()) + "  }"


def _type(schema: dict[str, Any], schemas: dict[str, Any]) -> str:
    if "$ref" in schema:  # What stands beside a reference adds to it.
        base = schemas[schema["$ref"].rpartition("/")[2]]
        merged = {**{key: value for key, value in schema.items() if key != "$ref"}, **base}
        if "properties" in merged:
            merged["properties"] = base.get("properties", {}) | schema.get("properties", {})
            merged["required"] = base.get("required", []) + schema.get("required", [])
        return _type(merged, schemas)
    if "properties" in schema:
        fields = (
            f"{name}{'' if name in schema.get('required', ()) else '?'}: {_type(field, schemas)}"
            for name, field in schema["properties"].items()
        )
        return f"{{ {'; '.join(fields)}; [key: string]: unknown }}"
    if "anyOf" in schema:
        return " | ".join(_type(choice, schemas) for choice in schema["anyOf"])
    if "enum" in schema or "const" in schema:
        return " | ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if "items" in schema:
        return f"Array<{_type(schema['items'], schemas)}>"
    kinds = schema.get("type", "unknown")
    return " | ".join(
        _OF_SCHEMAS.get(k) or k for k in ([kinds] if isinstance(kinds, str) else kinds)
    )
